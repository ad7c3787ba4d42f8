package catalog

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

func TestFluxMarksAgainstOverwritingStop(t *testing.T) {
	for metadata, want := range map[string]string{
		"annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}":  "_/Secret/default/a has kustomize.toolkit.fluxcd.io/ssa: IfNotPresent",
		"annotations: {kustomize.toolkit.fluxcd.io/ssa: ignore}":        "ssa: Ignore",
		"labels: {kustomize.toolkit.fluxcd.io/reconcile: Disabled}":     "reconcile: disabled",
		"annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}":         "",
		"annotations: {kustomize.toolkit.fluxcd.io/reconcile: enabled}": "",
	} {
		if _, stops := outcomeOf(t, "{apiVersion: v1, kind: Secret, metadata: {name: a, "+metadata+"}, stringData: {a: CHANGEME}}", normalizing); !says(stops, want) {
			t.Errorf("%s: %s", metadata, stops)
		}
	}
}

func TestWhatOneModuleCannotDoStopsThatOne(t *testing.T) {
	const (
		custom   = "- {apiVersion: a.io/v1, kind: A, metadata: {name: a, namespace: b}, spec: %s}\n"
		scaler   = "- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: z, namespace: b}, spec: {scaleTargetRef: {apiVersion: %s, kind: %s, name: a}}}\n"
		twoPorts = "- {apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: b}, spec: {template: {spec: {containers: [{ports: [{containerPort: 1, name: a}, {containerPort: 1, name: b}]}]}}}}\n"
	)
	defined := func(spec, schema string) string {
		return fmt.Sprintf(custom, spec) + "- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.a.io}, spec: {group: a.io, scope: Namespaced, names: {kind: A}, " +
			"versions: [{name: v1, subresources: {scale: {specReplicasPath: .spec.size}}, schema: {openAPIV3Schema: {properties: {spec: {" + schema + "}}}}}]}}\n"
	}
	text := func(value string) string {
		return `- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: "` + value + `"}}` + "\n"
	}
	scalesA := fmt.Sprintf(scaler, "a.io/v1", "A")
	for objects, want := range map[string]struct{ main, kubectl string }{
		defined("{databases: {bar: {}}}", "properties: {databases: {additionalProperties: {properties: {owner: {}}}}}"):       {main: "a.io/A/b/a: spec.databases.bar"},
		defined("{values: {probe: null}}", "properties: {values: {x-kubernetes-preserve-unknown-fields: true}}"):              {main: "spec.values.probe"},
		defined("{resources: null}", "properties: {resources: {nullable: true, x-kubernetes-preserve-unknown-fields: true}}"): {},
		fmt.Sprintf(custom, "{resources: null}"):                                {},
		fmt.Sprintf(custom, "{list: [null]}"):                                   {main: "spec.list[0]"},
		"- {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}\n": {main: "Object always exists"},

		twoPorts: {main: "Repeated list entry"},
		twoPorts + fmt.Sprintf(scaler, "apps/v1", "Deployment"):                    {main: "Repeated list entry", kubectl: "back to one replica"},
		fmt.Sprintf(custom, "{size: 3}") + scalesA:                                 {kubectl: "only its CRD says"},
		fmt.Sprintf(custom, "{image: a}") + scalesA:                                {},
		fmt.Sprintf(custom, "{replicas: 3}") + scalesA:                             {},
		defined("{size: 3}", "required: [size], properties: {size: {}}") + scalesA: {kubectl: "requires spec.size"},

		text(`e\u0301`):               {main: "Unicode form NFC"},
		text(`e\u0301 __TF__a__TF__`): {main: "Unicode form NFC", kubectl: "Unicode form NFC"},
		text(`\u0085`):                {kubectl: "data.a has one of the control characters"},
		text(`\\u0085`):               {},
	} {
		stopsWith := func(accept, unwarned manifest.Selection) (main, kubectl, warnings string) {
			options := normalizing
			options.Accept, options.Unwarned = accept, unwarned
			catalog, err := New(testkit.Objects(t, objects), options)
			testkit.Must(t, err)
			for _, entry := range catalog.Entries {
				main, kubectl = main+strings.Join(entry.ManifestStops, ""), kubectl+strings.Join(entry.KubectlStops, "")
			}
			return main, kubectl, strings.Trim(fmt.Sprint(catalog.Warnings), "[]")
		}
		// Whoever applies manifests with no module gets the warning.
		if main, kubectl, warnings := stopsWith(nil, nil); !says(main, want.main) || !says(kubectl, want.kubectl) || !says(warnings, want.main) {
			t.Errorf("%smain: %s\nkubectl: %s\nwarnings: %s", objects, main, kubectl, warnings)
		}
		if main, _, warnings := stopsWith(nil, manifest.Selection{"*"}); !says(main, want.main) || warnings != "" {
			t.Errorf("%swith no warnings, main: %s\nwarnings: %s", objects, main, warnings)
		}
		kind := manifest.Selection{testkit.Objects(t, objects)[0].ID().GroupKind.String()}
		if main, _, _ := stopsWith(nil, kind); main != "" {
			t.Errorf("%snamed in ignore_manifest_warnings: %s", objects, main)
		}
		if main, kubectl, warnings := stopsWith(kind, nil); main+kubectl+warnings != "" {
			t.Errorf("%saccepted: %s %s %s", objects, main, kubectl, warnings)
		}
	}
}

func TestAJobIsNotDeletedAndSoRunsOnce(t *testing.T) {
	const job = "{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {ttlSecondsAfterFinished: 0}}"
	if catalog, _ := outcomeOf(t, job, normalizing); strings.Contains(catalog.Entries[0].JSON, "ttl") || len(catalog.Warnings) > 0 {
		t.Errorf("%s %v", catalog.Entries[0].JSON, catalog.Warnings)
	}
	if catalog, _ := outcomeOf(t, job, Options{}); !strings.Contains(catalog.Entries[0].JSON, "ttl") || len(catalog.Warnings) != 1 {
		t.Errorf("without normalize: %s %v", catalog.Entries[0].JSON, catalog.Warnings)
	}
}

func TestUses(t *testing.T) {
	const objects = `
- {apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {imagePullSecrets: [{name: pull}],
    containers: [{envFrom: [{secretRef: {name: login}}, {configMapRef: {name: elsewhere}}], env: [{valueFrom: {secretKeyRef: {name: login}}}]}],
    volumes: [{configMap: {name: buckets}}]}}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: buckets, namespace: default}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: elsewhere, namespace: other}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: login}}
- {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: __TF__a__TF__}}
- {apiVersion: v1, kind: Secret, metadata: {name: pull}}
`
	for want, options := range map[string]Options{"[_/ConfigMap/default/buckets _/Secret/default/login]": normalizing, "[_/ConfigMap/default/buckets _/Secret/_/login]": {}} {
		catalog, _ := outcomeOf(t, objects, options)
		if job := catalog.Entries[len(catalog.Entries)-1]; fmt.Sprint(job.Uses) != want || strings.Contains(job.JSON, "config-hash") {
			t.Errorf("uses %v, and is %s", job.Uses, job.JSON)
		}
	}
}
