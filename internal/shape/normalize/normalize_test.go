package normalize

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/shape/crd"
)

// object completes "v1 Kind, more: fields" to a manifest.
func object(short string) string {
	apiVersion, rest, _ := strings.Cut(short, " ")
	if !strings.Contains(rest, "metadata:") {
		rest += ", metadata: {name: a}"
	}
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s}\n", apiVersion, rest)
}

// run normalizes objects that bring their own CRDs, and returns the warnings.
func run(objects []manifest.Object, options Options) ([]*problem.Problem, error) {
	results, err := Objects(objects, crd.In(objects), &options)
	var findings Findings
	for _, result := range results {
		findings = append(findings, result.Findings...)
	}
	return findings.Problems(), err
}

func podWith(container string) string {
	return object("v1 Pod, spec: {containers: [{name: a, " + container + "}]}")
}

var widgetCRD = object(`apiextensions.k8s.io/v1 CustomResourceDefinition, spec: {group: example.com, scope: Cluster, names: {kind: Widget}, versions: [
	{name: v1, schema: {openAPIV3Schema: {properties: {spec: {properties: {
		top: {default: 1}, text: {type: string}, flag: {type: boolean}, parts: {items: {properties: {mode: {default: fast}, deep: {default: {}, properties: {n: {default: 2}}}}}}}}}}}}]}`)

// at follows a path in which 0 is the first item.
func at(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		if items, ok := value.([]any); ok {
			value = items[0]
		} else {
			fields, _ := value.(manifest.Fields)
			value = fields[key]
		}
	}
	return value
}

const (
	digest = "@sha256:1111111111111111111111111111111111111111111111111111111111111111"
	first  = "spec.containers.0."
)

// The real server checks the defaults; see internal/e2e.
func TestRewrites(t *testing.T) {
	for name, test := range map[string]struct{ manifests, path, want string }{
		"server metadata": {object("v1 ConfigMap, metadata: {name: a, uid: b, creationTimestamp: null, labels: {}}"), "metadata", `{"name":"a","namespace":"fallback"}`},
		"status":          {object("example.com/v1 Other, status: {ok: true}"), "status", "null"},
		"own namespace":   {object("v1 ConfigMap, metadata: {name: a, namespace: own}"), "metadata.namespace", `"own"`},
		"cluster scope":   {object("v1 Namespace, metadata: {name: a, namespace: b}"), "metadata", `{"name":"a"}`},
		"well-known kind": {object("cert-manager.io/v1 ClusterIssuer, metadata: {name: a, namespace: b}"), "metadata", `{"name":"a"}`},
		"scope from CRD":  {widgetCRD + object("example.com/v1 Widget, metadata: {name: a, namespace: b}"), "metadata", `{"name":"a"}`},
		"given scope":     {object("example.com/v1 Given"), "metadata.namespace", `"fallback"`},
		"unknown scope":   {object("example.com/v1 Other"), "metadata", `{"name":"a"}`},

		"null entry":     {object("v1 ConfigMap, data: {a: null}"), "data", `{"a":""}`},
		"null item":      {podWith("args: [a, null]"), first + "args", `["a",""]`},
		"omitted zeros":  {podWith(`volumeMounts: [{name: a, mountPath: /, readOnly: false, subPath: ""}]`), first + "volumeMounts.0", `{"mountPath":"/","name":"a"}`},
		"pointer zeros":  {podWith("securityContext: {runAsUser: 0, privileged: false, capabilities: {add: []}}"), first + "securityContext", `{"capabilities":{},"privileged":false,"runAsUser":0}`},
		"unknown fields": {podWith("newer: {a: 0, b: [], c: 1000m, d: null}"), first + "newer", `{"a":0,"b":[],"c":"1000m"}`},
		"quantities": {
			podWith(`resources: {limits: {a: 1000m, b: 0.5, c: 1024Mi, d: 17179869184, e: 100u, f: 1e6, g: "1e6", h: __TF__h__TF__}}`), first + "resources.limits",
			`{"a":"1","b":"500m","c":"1Gi","d":"17179869184","e":"1m","f":"1M","g":"1e6","h":"__TF__h__TF__"}`,
		},
		"quoted number": {object(`v1 Service, spec: {ports: [{port: "80"}]}`), "spec.ports.0", `{"port":80,"protocol":"TCP","targetPort":80}`},
		"Secret data":   {object(`v1 Secret, data: {a: "YW\nJj\n", b: b2xk, c: __TF__c__TF__}, stringData: {b: new, d: 5}`), "data", `{"a":"YWJj","b":"bmV3","c":"__TF__c__TF__","d":"NQ=="}`},

		"pull untagged":    {podWith("image: app"), first + "imagePullPolicy", `"Always"`},
		"pull digest":      {podWith("image: app" + digest), first + "imagePullPolicy", `"IfNotPresent"`},
		"pull placeholder": {podWith(`image: "app:__TF__tag__TF__"`), first + "imagePullPolicy", "null"},
		"shadowed env":     {podWith("env: [{name: A, value: a}, {name: B}, {name: A, value: b}]"), first + "env", `[{"name":"B"},{"name":"A","value":"b"}]`},
		"env in use":       {podWith("env: [{name: A, value: a}, {name: A, value: $(A)b}]"), first + "env", `[{"name":"A","value":"a"},{"name":"A","value":"$(A)b"}]`},
		"repeated item":    {object("v1 Pod, spec: {imagePullSecrets: [{name: a}, {name: a}]}"), "spec.imagePullSecrets", `[{"name":"a"}]`},
		"repeated port":    {podWith("ports: [{containerPort: 1}, {containerPort: 1, protocol: TCP}]"), first + "ports", `[{"containerPort":1,"protocol":"TCP"}]`},
		"aggregated rules": {object("rbac.authorization.k8s.io/v1 ClusterRole, aggregationRule: {}, rules: [{verbs: [get]}]"), "rules", "null"},
		"stand-in CA":      {object("apiregistration.k8s.io/v1 APIService, spec: {caBundle: Cg==}"), "spec.caBundle", "null"},
		"real CA":          {object("apiregistration.k8s.io/v1 APIService, spec: {caBundle: " + pemBundle + "}"), "spec.caBundle", `"` + pemBundle + `"`},

		"custom spec":     {object(`example.com/v1 Other, spec: {a: 0, b: "", c: [], d: {}, e: 1000m, f: null, g: yes}`), "spec", `{"a":0,"b":"","c":[],"d":{},"e":"1000m","g":"yes"}`},
		"custom defaults": {widgetCRD + object("example.com/v1 Widget, spec: {flag: yes, parts: [{}, {mode: slow}]}"), "spec", `{"flag":true,"parts":[{"deep":{"n":2},"mode":"fast"},{"deep":{"n":2},"mode":"slow"}]}`},
	} {
		t.Run(name, func(t *testing.T) {
			objects := testkit.Objects(t, test.manifests)
			_, err := run(objects, Options{DefaultNamespace: "fallback", Scopes: map[manifest.GroupKind]kubeapi.Scope{{Group: "example.com", Kind: "Given"}: kubeapi.Namespaced}})
			testkit.Must(t, err)
			if got := testkit.JSON(t, at(objects[len(objects)-1].Fields, test.path)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

// pemBundle is the base64 of an empty PEM block.
const pemBundle = "LS0tLS1CRUdJTiBBLS0tLS0KLS0tLS1FTkQgQS0tLS0tCg=="

func TestSpecHashFollowsTheSpecAlone(t *testing.T) {
	hashOf := func(fields string) string {
		objects := testkit.Objects(t, object("apps/v1 DaemonSet, "+fields))
		_, err := run(objects, Options{})
		testkit.Must(t, err)
		return manifest.Get[string](objects[0].Fields, "metadata", "annotations", SpecHashAnnotation)
	}
	base := hashOf("spec: {minReadySeconds: 1}")
	if base == hashOf("spec: {minReadySeconds: 2}") || base != hashOf("spec: {minReadySeconds: 1}, metadata: {name: b}") {
		t.Error("the hash does not follow the spec")
	}
	if hash := hashOf("spec: {minReadySeconds: __TF__n__TF__}"); !strings.HasSuffix(hash, " __TF__n__TF__") {
		t.Errorf("%q lacks the placeholder", hash)
	}
	module, err := os.ReadFile("../../../modules/kustomization/shared/values.tf")
	if err != nil || !strings.Contains(string(module), `"`+SpecHashAnnotation+`"`) {
		t.Errorf("the module does not name the annotation (%v)", err)
	}
}

func TestWarnings(t *testing.T) {
	for manifests, want := range map[string]string{
		object("apps/v1 deployment"):                                   "Unknown kind:   apps/deployment/_/a\n",
		object("v1 Deployment"):                                        "Unknown kind:   _/Deployment/_/a\n",
		podWith("imagePulPolicy: Always"):                              "Unknown field would be dropped:   _/Pod/default/a: spec.containers[0].imagePulPolicy\n",
		object("v1 Pod, spec: {hostNetwrok: true}"):                    "Unknown field:   _/Pod/default/a: spec.hostNetwrok\n",
		object("v1 Secret, stringdata: {a: b}"):                        "Unknown field would be dropped:   _/Secret/default/a: stringdata\n",
		podWith("env: [{name: A}, {name: A, value: $(A)}]"):            "Repeated list entry:   _/Pod/default/a: spec.containers[0].env[1]\n",
		object("v1 Secret, metadata: {name: a, finalizers: [a]}"):      "Secret metadata is not applied",
		object("example.com/v1 Other, spec: {a.b: 1e19}"):              `Number too large:   example.com/Other/_/a: spec["a.b"]`,
		widgetCRD + object("example.com/v1 Widget, spec: {text: 1.1}"): "Unquoted text in a custom resource",
		widgetCRD + object("example.com/v1 Widget, spec: {txet: a}"):   "Unknown field in a custom resource:   example.com/Widget/_/a: spec.txet",

		podWith("ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]"): "[]",
		object(`v1 Secret, stringData: {a: "e\u0301"}`):                             "[]",
		object("example.com/v1 Other, anything: {goes: here}"):                      "[]",
	} {
		warnings, err := run(testkit.Objects(t, manifests), Options{DefaultNamespace: "default"})
		if got := fmt.Sprint(warnings); err != nil || len(warnings) > 1 || !strings.Contains(got, want) || want == "[]" && got != want {
			t.Errorf("%s gives %v (%v), want %q", manifests, warnings, err, want)
		}
	}
}

func TestInvalidSecretNamesTheKeyAlone(t *testing.T) {
	for fields, cause := range map[string]string{
		"data: {key: pass word}":         `"key" in data is not base64`,
		"stringData: {key: [pass word]}": `"key" in stringData is not text`,
		"stringData: pass word":          "must be a mapping",
	} {
		_, err := run(testkit.Objects(t, object("v1 Secret, "+fields)), Options{})
		testkit.WantError(t, err, cause)
		if strings.Contains(err.Error(), "pass word") {
			t.Error(err)
		}
	}
}

func TestComputedFields(t *testing.T) {
	const restarts = "spec.template.metadata.annotations"
	web := object("apps/v1 Deployment, metadata: {name: web, namespace: shop}")
	scaler := func(kind, namespace string) string {
		return object(kind + ", metadata: {name: a, namespace: " + namespace + "}, spec: {scaleTargetRef: {name: web}}")
	}
	for manifests, want := range map[string][]string{
		object("v1 ConfigMap"): nil,
		web:                    {restarts},
		web + scaler("autoscaling/v2 HorizontalPodAutoscaler", "shop"):                                              {"spec.replicas", restarts},
		web + scaler("keda.sh/v1alpha1 ScaledObject", "shop"):                                                       {"spec.replicas", restarts},
		web + scaler("autoscaling/v2 HorizontalPodAutoscaler", "other"):                                             {restarts},
		object("storage.k8s.io/v1 CSIDriver, spec: {attachRequired: true, nodeAllocatableUpdatePeriodSeconds: 10}"): {"spec.nodeAllocatableUpdatePeriodSeconds"},
		object("batch/v1 Job"): {"spec.template.metadata.labels"},
		object("v1 Service, spec: {type: NodePort, ports: [{port: 1, nodePort: 30001}, {port: 2}]}"):                          {"spec.ports[1].nodePort"},
		object("admissionregistration.k8s.io/v1 MutatingWebhookConfiguration, webhooks: [{}, {clientConfig: {caBundle: a}}]"): {"webhooks[1].clientConfig.caBundle"},
	} {
		objects := testkit.Objects(t, manifests)
		want = slices.Concat([]string{"metadata.annotations", "metadata.labels"}, want)
		results, err := Objects(objects, crd.In(objects), nil)
		testkit.Must(t, err)
		if diff := cmp.Diff(want, results[0].ComputedFields); diff != "" {
			t.Errorf("%s%s", manifests, diff)
		}
	}
}

func TestEveryRuleNamesAType(t *testing.T) {
	for name := range typeRules {
		if kubeapi.Named(strings.Replace(name, ".", "/v1.", 1)) == nil && kubeapi.Named(strings.Replace(name, ".", "/v2.", 1)) == nil {
			t.Errorf("there is no %s", name)
		}
	}
}
