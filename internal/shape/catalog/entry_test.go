package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/apply/kubectl"
	"terraform-provider-kustomization/internal/dev/testkit"
)

// entryOf describes the first of these objects, each of which is written as "v1 Kind, more: fields".
func entryOf(t *testing.T, objects ...string) Entry {
	t.Helper()
	var text strings.Builder
	for _, object := range objects {
		apiVersion, rest, _ := strings.Cut(object, " ")
		fmt.Fprintf(&text, "---\n{metadata: {name: a}, apiVersion: %s, kind: %s}\n", apiVersion, rest)
	}
	parsed := testkit.Objects(t, text.String())
	catalog, err := New(parsed, normalizing)
	testkit.Must(t, err)
	return catalog.Entries[slices.IndexFunc(catalog.Entries, func(e Entry) bool { return e.ID == parsed[0].ID() })]
}

func definition(scope string) string {
	return "apiextensions.k8s.io/v1 CustomResourceDefinition, spec: {group: a.io, names: {kind: A}, scope: " + scope +
		", versions: [{name: v1, subresources: {scale: {specReplicasPath: .spec.pool.size}}}]}"
}

func TestHolders(t *testing.T) {
	const crd = "apiextensions.k8s.io/CustomResourceDefinition/_/a"
	for want, objects := range map[string][]string{
		"map[]":                                {"v1 PersistentVolume"},
		"map[Namespace:_/Namespace/_/default]": {"v1 ConfigMap"},
		"map[CustomResourceDefinition: Namespace:_/Namespace/_/default]":            {"a.io/v1 A"},
		"map[CustomResourceDefinition:" + crd + " Namespace:_/Namespace/_/default]": {"a.io/v1 A", definition("Namespaced")},
		"map[CustomResourceDefinition:" + crd + " Namespace:]":                      {"a.io/v1 A", definition("Cluster")},
	} {
		if got := fmt.Sprint(entryOf(t, objects...).Holders); got != want {
			t.Errorf("%s: got %s, want %s", objects[0], got, want)
		}
	}
}

func TestImmutableFieldsHoldNoSecret(t *testing.T) {
	for object, want := range map[string]string{
		"v1 ServiceAccount":                                        " ",
		"v1 ConfigMap, data: {a: b}":                               "{} null",
		"v1 Secret, stringData: {a: b}":                            `{"type":"Opaque"} null`,
		"v1 Secret, immutable: true, stringData: {a: b}":           `{"type":"Opaque"} {"immutable":true}`,
		"networking.k8s.io/v1 IngressClass, spec: {controller: a}": `{"spec.controller":"a"} `,
	} {
		if entry := entryOf(t, object); entry.FixedFields+" "+entry.SealedFields != want {
			t.Errorf("%s: got %s %s", object, entry.FixedFields, entry.SealedFields)
		}
	}
}

func TestExplicitEmptiesReachKubectlAlone(t *testing.T) {
	for object, want := range map[string]string{
		"networking.k8s.io/v1 NetworkPolicy, spec: {egress: [], policyTypes: []}":                                   "spec.egress",
		"rbac.authorization.k8s.io/v1 ClusterRole, rules: []":                                                       "rules",
		"rbac.authorization.k8s.io/v1 ClusterRole, rules: [], aggregationRule: {}":                                  "",
		`v1 Service, spec: {clusterIP: "", ports: [{port: 1, nodePort: 0}]}`:                                        "",
		`v1 PersistentVolumeClaim, spec: {volumeName: ""}`:                                                          "",
		`v1 PodTemplate, template: {spec: {dnsPolicy: "", containers: [{env: [{name: A}, {name: A, value: ""}]}]}}`: "template.spec.containers[0].env[0].value",
	} {
		entry := entryOf(t, object)
		if got := strings.Join(entry.UnrepairedFields, " "); got != want {
			t.Errorf("%s: got %q", object, got)
		}
		field := `"` + want[strings.LastIndex(want, ".")+1:] + `":`
		if want != "" && (!strings.Contains(entry.Kubectl.Patch, field) || strings.Contains(entry.JSON+entry.KubectlJSON, field)) {
			t.Errorf("%s: the patch is %s, and the manifest %s", object, entry.Kubectl.Patch, entry.JSON)
		}
	}
}

func TestAutoscalersFindTheirTargets(t *testing.T) {
	keda := entryOf(t, "apps/v1 Deployment, spec: {replicas: 7}", "keda.sh/v1alpha1 ScaledObject, spec: {scaleTargetRef: {name: a}}")
	if !keda.Autoscaled || strings.Contains(keda.Kubectl.AutoscaledPatch, "replicas") || keda.Kubectl.CountPatch != `{"spec":{"replicas":7}}` {
		t.Errorf("without namespaces: %+v", keda)
	}

	own := entryOf(t, "a.io/v1 A, spec: {replicas: 1, pool: {size: 2}}", definition("Namespaced"),
		"autoscaling/v2 HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: a.io/v1, kind: A, name: a}}")
	if !slices.Contains(own.ComputedFields, "spec.pool.size") || slices.Contains(own.ComputedFields, "spec.replicas") ||
		!strings.HasSuffix(own.Kubectl.AutoscaledPatch, `"spec":{"pool":{},"replicas":1}}`) || own.Kubectl.CountPatch != `{"spec":{"pool":{"size":2}}}` {
		t.Errorf("with a scale path of its own: %+v", own)
	}

	required := entryOf(t, "a.io/v1 A, spec: {pool: {size: 2}}",
		strings.Replace(definition("Namespaced"), "subresources:", "schema: {openAPIV3Schema: {properties: {spec: {properties: {pool: {required: [size]}}}}}}, subresources:", 1),
		"autoscaling/v2 HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: a.io/v1, kind: A, name: a}}")
	if required.Kubectl.AutoscaledPatch != "" || len(required.KubectlStops) != 1 || !strings.Contains(required.KubectlStops[0], "requires spec.pool.size") {
		t.Errorf("with a count that is required: %+v", required)
	}

	unknown := entryOf(t, "a.io/v1 A, spec: {size: 2}", "autoscaling/v2 HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: a.io/v1, kind: A, name: a}}")
	if len(unknown.KubectlStops) != 1 || !strings.Contains(unknown.KubectlStops[0], "which field is scaled") {
		t.Errorf("without its CRD: %+v", unknown)
	}
}

func TestKubectlStagesAndDeletions(t *testing.T) {
	for object, want := range map[string]kubectl.Handling{
		"rbac.authorization.k8s.io/v1 Role":        {Stage: "roles", Deletion: kubectl.Awaited},
		"rbac.authorization.k8s.io/v1 RoleBinding": {Stage: "config", Deletion: kubectl.Awaited},
		"v1 Secret":                {Stage: "secrets", Deletion: kubectl.Awaited},
		"v1 PersistentVolumeClaim": {Stage: "config", Deletion: kubectl.Requested},
	} {
		if got := entryOf(t, object).Kubectl; got.Stage != want.Stage || got.Deletion != want.Deletion {
			t.Errorf("%s: got %+v", object, got)
		}
	}
}
