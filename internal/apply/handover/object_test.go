package handover

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/apply/kubectl"
)

func definition(scope string) string {
	return "apiextensions.k8s.io/v1 CustomResourceDefinition, spec: {group: a.io, names: {kind: A}, scope: " + scope +
		", versions: [{name: v1, subresources: {scale: {specReplicasPath: .spec.pool.size}}}]}"
}

func TestImmutableFieldsHoldNoSecret(t *testing.T) {
	for object, want := range map[string]string{
		"v1 ServiceAccount":                                        " ",
		"v1 ConfigMap, data: {a: b}":                               "{} ",
		"v1 Secret, stringData: {a: b}":                            `{"type":"Opaque"} `,
		"v1 Secret, immutable: true, stringData: {a: b}":           `{"type":"Opaque"} {"immutable":true}`,
		"networking.k8s.io/v1 IngressClass, spec: {controller: a}": `{"spec.controller":"a"} `,
	} {
		if got := describedAs(t, object); got.Fixed+" "+got.Sealed != want {
			t.Errorf("%s: got %s %s", object, got.Fixed, got.Sealed)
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
		sent := describedAs(t, object)
		if got := strings.Join(slices.Collect(maps.Keys(sent.entry.Empties)), " "); got != want {
			t.Errorf("%s: got %q", object, got)
		}
		field := `"` + want[strings.LastIndex(want, ".")+1:] + `":`
		if want != "" && (!strings.Contains(sent.Kubectl.Patch, field) || strings.Contains(sent.entry.JSON+sent.ForKubectl, field)) {
			t.Errorf("%s: the patch is %s, and the manifest %s", object, sent.Kubectl.Patch, sent.entry.JSON)
		}
	}
}

func TestAutoscalersFindTheirTargets(t *testing.T) {
	keda := describedAs(t, "apps/v1 Deployment, spec: {replicas: 7}", "keda.sh/v1alpha1 ScaledObject, spec: {scaleTargetRef: {name: a}}")
	if !keda.entry.Autoscaled || strings.Contains(keda.Kubectl.AutoscaledPatch, "replicas") || keda.Kubectl.CountPatch != `{"spec":{"replicas":7}}` {
		t.Errorf("without namespaces: %+v", keda)
	}

	own := describedAs(t, "a.io/v1 A, spec: {replicas: 1, pool: {size: 2}}", definition("Namespaced"),
		"autoscaling/v2 HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: a.io/v1, kind: A, name: a}}")
	if !slices.Contains(own.entry.ComputedFields, "spec.pool.size") || slices.Contains(own.entry.ComputedFields, "spec.replicas") ||
		!strings.HasSuffix(own.Kubectl.AutoscaledPatch, `"spec":{"pool":{},"replicas":1}}`) || own.Kubectl.CountPatch != `{"spec":{"pool":{"size":2}}}` {
		t.Errorf("with a scale path of its own: %+v", own)
	}

	required := describedAs(t, "a.io/v1 A, spec: {pool: {size: 2}}",
		strings.Replace(definition("Namespaced"), "subresources:", "schema: {openAPIV3Schema: {properties: {spec: {properties: {pool: {required: [size]}}}}}}, subresources:", 1),
		"autoscaling/v2 HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: a.io/v1, kind: A, name: a}}")
	if required.Kubectl.AutoscaledPatch != "" || len(required.KubectlStops) != 1 || !strings.Contains(required.KubectlStops[0], "requires spec.pool.size") {
		t.Errorf("with a count that is required: %+v", required)
	}

	unknown := describedAs(t, "a.io/v1 A, spec: {size: 2}", "autoscaling/v2 HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: a.io/v1, kind: A, name: a}}")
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
		if got := describedAs(t, object).Kubectl; got.Stage != want.Stage || got.Deletion != want.Deletion {
			t.Errorf("%s: got %+v", object, got)
		}
	}
}

func TestWhatWouldBeLost(t *testing.T) {
	const inDefault = "_/Namespace/_/default"
	for _, c := range []struct {
		objects []string
		want    Data
	}{
		{[]string{"v1 PersistentVolume"}, Data{HoldsData: true}},
		{[]string{"v1 ConfigMap"}, Data{InNamespace: inDefault}},
		{[]string{"a.io/v1 A"}, Data{HoldsData: true, InNamespace: inDefault}},
		{[]string{"a.io/v1 A", definition("Cluster")}, Data{HoldsData: true}},
		{[]string{"apps/v1 StatefulSet"}, Data{HoldsData: true, InNamespace: inDefault}},
		{[]string{"apps/v1 StatefulSet, spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: __TF__policy__TF__}}"}, Data{HoldsData: true, TakesClaims: true, InNamespace: inDefault}},
	} {
		if got := describedAs(t, c.objects...).Data; got != c.want {
			t.Errorf("%s: got %+v", c.objects, got)
		}
	}
}

func TestKubectlGetsWhatWasWritten(t *testing.T) {
	for object, want := range map[string]string{
		"a.io/v1 A, spec: {a: null, b: [null]}": `"spec":{"a":null,"b":[null]}`,
		`a.io/v1 A, spec: "🙂 e\u0301 \x7f"`:     `"spec":"🙂 e\u0301 \u007f"`,
		"apps/v1 DaemonSet":                     `"metadata":{"name":"a","namespace":"default"}`,
		"v1 ConfigMap, data: {a: b}":            "",
	} {
		if got := describedAs(t, object).ForKubectl; !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gives %s", object, got)
		}
	}
}
