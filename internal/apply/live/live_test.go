package live

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

func parse(t *testing.T, text string) manifest.Object {
	t.Helper()
	json, err := yaml.YAMLToJSON([]byte("{" + text + "}"))
	testkit.Must(t, err)
	object, err := manifest.ParseJSON(string(json))
	testkit.Must(t, err)
	return object
}

func TestDifferences(t *testing.T) {
	for name, c := range map[string]struct{ manifest, live, fields, ignored, want string }{
		"an added label":   {`metadata: {labels: {a: b}}`, `metadata: {labels: {a: b, c: d}}`, "metadata.labels", "", ""},
		"lost labels":      {`metadata: {labels: {a: b, c: "", d: "1000m"}}`, `metadata: {labels: {a: x, d: "1"}}`, "metadata.labels", "", `metadata.labels["a"] metadata.labels["c"] metadata.labels["d"]`},
		"all labels lost":  {`metadata: {labels: {a: b}}`, `metadata: {labels: null}`, "metadata.labels", "", `metadata.labels["a"]`},
		"an ignored map":   {`metadata: {labels: {a: b}}`, `metadata: {}`, "metadata.labels", "metadata.labels", ""},
		"an ignored label": {`metadata: {labels: {a: b, c: d}}`, `metadata: {}`, "metadata.labels", `metadata.labels["a"]`, `metadata.labels["c"]`},
		"respelt values":   {`spec: {cpu: "0.5", every: 1h, port: 80, idle: false}`, `spec: {cpu: 500m, every: 1h0m0s, port: "80", idle: null}`, "spec", "", ""},
		"changed values":   {`spec: {cpu: "0.5", tls: true, deep: {a: 1}}`, `spec: {cpu: 600m, tls: null, deep: {a: 2}}`, "spec", "spec.deep", "spec.cpu spec.tls"},
		"an inserted item": {`spec: {l: [{a: 1}]}`, `spec: {l: [{a: 0}, {a: 1, b: 2}]}`, "spec", "", ""},
		"a changed item":   {`spec: {l: [{name: a, cpu: 1}]}`, `spec: {l: [{name: b}, {name: a, cpu: 2}]}`, "spec", "", "spec.l[0].cpu"},
		"a lost item":      {`spec: {l: [a, b], none: []}`, `spec: {l: [b], none: [c]}`, "spec", "", "spec.l[0] spec.none"},
		"empty and unset":  {`spec: {l: [{}]}`, `spec: {egress: null, l: [{on: false}]}`, "spec.egress spec.l[0].on", "", ""},
		"empty but set":    {`spec: {l: [{}]}`, `spec: {egress: [{}], l: [{v: x}]}`, "spec.egress spec.l[0].v", "", "spec.egress spec.l[0].v"},
	} {
		var got []string
		object := Applied{Manifest: parse(t, c.manifest).Fields, Live: parse(t, c.live).Fields, Fields: strings.Fields(c.fields), Ignored: strings.Fields(c.ignored)}
		for _, found := range object.differences() {
			got = append(got, found.at.String())
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestReadiness(t *testing.T) {
	const workload = "apiVersion: apps/v1, metadata: {generation: 2}, kind: "
	for live, want := range map[string]bool{
		`Deployment, spec: {replicas: 2}, status: {observedGeneration: 2, replicas: 2, updatedReplicas: 2, availableReplicas: 2}`:                                                   true,
		`Deployment, spec: {replicas: 2}, status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2, availableReplicas: 2}`:                                                   false,
		`Deployment, spec: {replicas: 2}, status: {observedGeneration: 2, replicas: 3, updatedReplicas: 2, availableReplicas: 2}`:                                                   false,
		`Deployment, spec: {replicas: 2}, status: {observedGeneration: 2, replicas: 2, updatedReplicas: 2, availableReplicas: 1}`:                                                   false,
		`Deployment, spec: {replicas: 0}, status: {observedGeneration: 2, replicas: null}`:                                                                                          true,
		`StatefulSet, spec: {replicas: 2}, status: {observedGeneration: 2, replicas: 2, updatedReplicas: 1, availableReplicas: 2}`:                                                  false,
		`StatefulSet, spec: {replicas: 2, updateStrategy: {rollingUpdate: {partition: 1}}}, status: {observedGeneration: 2, replicas: 2, updatedReplicas: 1, availableReplicas: 2}`: true,
		`DaemonSet, status: {observedGeneration: 2, desiredNumberScheduled: 3, updatedNumberScheduled: 2, numberAvailable: 3}`:                                                      false,
		`DaemonSet, status: {observedGeneration: 2, desiredNumberScheduled: 3, updatedNumberScheduled: 3, numberAvailable: 3}`:                                                      true,
	} {
		if got := hasRolledOut(parse(t, workload+live)); got != want {
			t.Errorf("%s: got %t", live, got)
		}
	}
}

func TestWarningsNameTheObjectAndNoValue(t *testing.T) {
	stops, warnings := Objects{
		Applied: map[string]Applied{"a/A/_/a": {Manifest: parse(t, `spec: {token: swordfish}`).Fields, Live: parse(t, `spec: {token: sesame}`).Fields, Fields: []string{"spec"}, IsRewritten: true}},
		Awaited: map[string]Awaited{"a/A/_/b": {Live: parse(t, `status: {conditions: [{type: Up, status: "True"}, {type: Ready, status: "False"}]}`), Conditions: []string{"Up", "Ready"}}},
		Scaled:  map[string]Scaled{"a/A/_/c": {Live: 2, Planned: 2}},
	}.Verdict()
	if len(stops) > 0 || len(warnings) != 2 || !strings.HasPrefix(warnings[0].Detail, "  a/A/_/a: spec.token\n\n") || !strings.HasPrefix(warnings[1].Detail, "  a/A/_/b is not Ready\n\n") {
		t.Errorf("stops: %v, warnings: %v", stops, warnings)
	}
}

func TestAnEditAfterAFailedInstallIsNoWebhooksWork(t *testing.T) {
	withHash := func(hash, spec string) manifest.Fields {
		return parse(t, `metadata: {annotations: {terraform-provider-kustomization/spec-hash: `+hash+`}}, spec: `+spec).Fields
	}
	for hash, want := range map[string]int{"sent": 1, "edited": 0} {
		object := Applied{Manifest: withHash(hash, "{cpu: 100m}"), Live: withHash("sent", "{cpu: 250m}"), Fields: []string{"spec"}}
		if _, warnings := (Objects{Retried: map[string]Applied{"apps/Deployment/a/b": object}}).Verdict(); len(warnings) != want {
			t.Errorf("%s: %v", hash, warnings)
		}
	}
}

func TestAStopGivesTheCommandThatMendsTheObject(t *testing.T) {
	for want, object := range map[string]Applied{
		`kubectl label --overwrite deployment.apps 'web' --namespace=shop 'team=it'\''s'`: {
			Manifest: parse(t, `metadata: {labels: {team: "it's"}}`).Fields, Fields: []string{"metadata.labels"}, Namespace: "shop",
		},
		`kubectl patch deployment.apps 'web' --type=merge --patch='{"metadata":{"annotations":{"note":"a\nb"}}}'`: {
			Manifest: parse(t, `metadata: {annotations: {note: "a\nb"}}`).Fields, Fields: []string{"metadata.annotations"},
		},
		`kubectl edit deployment.apps 'web'`: {
			Manifest: parse(t, `metadata: {annotations: {token: swordfish}}`).Fields, Fields: []string{"metadata.annotations"}, IsSensitive: true,
		},
	} {
		stops, _ := Objects{Applied: map[string]Applied{"apps/Deployment/shop/web": object}}.Verdict()
		if len(stops) != 1 || !strings.Contains(stops[0].Detail, "\n  "+want) {
			t.Errorf("want %s, got %v", want, stops)
		}
	}
}

// kubernetes_manifest sends a computed path only if the manifest has changed there.
func TestEachRepairSpellsAnEmptyValueAnotherWay(t *testing.T) {
	const service, path = "apiVersion: v1, kind: Service, ", "spec.publishNotReadyAddresses"
	for live, want := range map[string]any{
		`spec: {}`:                               nil,
		`spec: {publishNotReadyAddresses: true}`: false,
		`spec: {}, metadata: {annotations: {` + RepairsAnnotation + `: '{"` + path + `":1}'}}`:                               false,
		`spec: {publishNotReadyAddresses: true}, metadata: {annotations: {` + RepairsAnnotation + `: '{"` + path + `":1}'}}`: "false",
	} {
		repair, isNeeded := LookedUp{Manifest: parse(t, service+"metadata: {}, spec: {}"), Live: parse(t, service+live), Empties: manifest.Fields{path: false}}.Repair()
		if got := manifest.Get[manifest.Fields](repair.Manifest.Fields, "spec")["publishNotReadyAddresses"]; got != want || isNeeded != slices.Equal(repair.Computed, []string{path}) {
			t.Errorf("%s: got %#v in %+v", live, got, repair)
		}
	}
}
