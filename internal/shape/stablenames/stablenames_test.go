package stablenames

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

// apply takes the first object for a generated one, and returns its name, the last as JSON, and who is not restarted.
func apply(t *testing.T, mode Mode, hash, user string) (name, json string, unrestarted []Use) {
	t.Helper()
	objects := testkit.Objects(t, "{apiVersion: v1, kind: Secret, metadata: {name: tls-"+hash+", namespace: a}}\n---\n"+strings.ReplaceAll(user, "HASH", hash))
	objects[0].Hashed = true
	outcome, err := Apply(objects, Options{Mode: mode})
	testkit.Must(t, err)
	if name = objects[0].ID().Name; outcome.Renamed != (name == "tls") {
		t.Errorf("the Secret is named %s, with %+v", name, outcome)
	}
	return name, testkit.JSON(t, objects[1].Fields), outcome.Unrestarted
}

func TestUsers(t *testing.T) {
	const custom = "{apiVersion: a.io/v1, kind: A, metadata: {name: a, namespace: %s}, spec: %s}"
	template := func(pod string) string { return "{template: {spec: {containers: [{name: a}], " + pod + "}}}" }
	uses := template("imagePullSecrets: [{name: tls-HASH}]")
	policy := func(rule string) string {
		return "{apiVersion: kyverno.io/v1, kind: Policy, metadata: {name: a}, spec: {rules: [" + rule + "]}}"
	}
	withSchema := func(schema string) string {
		return fmt.Sprintf(custom, "a", uses) + "\n---\n{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.a.io}, spec: {group: a.io, names: {kind: A}, " +
			"versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {properties: {template: {" + schema + "}}}}}}}]}}"
	}
	// The first two are for All. With keepsHash, WhereCarried changes nothing, and otherwise it does as All.
	for user, want := range map[string]struct{ restarts, stops, keepsHash bool }{
		"{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: " + uses + "}": {restarts: true},

		fmt.Sprintf(custom, "a", template("volumes: [{secret: {secretName: tls-HASH}}]")):       {restarts: true, keepsHash: true},
		fmt.Sprintf(custom, "a", template("initContainers: [{args: [--secret=tls-HASH.pem]}]")): {restarts: true, keepsHash: true},
		fmt.Sprintf(custom, "a", template("imagePullSecrets: [{name: tls}]")):                   {restarts: true},
		fmt.Sprintf(custom, "b", template("imagePullSecrets: [{name: tls}]")):                   {},
		fmt.Sprintf(custom, "a", template("volumes: [{configMap: {name: tls}}]")):               {},
		fmt.Sprintf(custom, "a", "{valuesFrom: [{kind: Secret, name: tls-HASH}]}"):              {stops: true, keepsHash: true},

		fmt.Sprintf(custom, "a", "{rules: [{validate: {pattern: {spec: "+uses+"}}}]}"):                                                  {},
		policy("{mutate: {foreach: [{patch: " + uses + "}]}}"):                                                                          {},
		policy("{generate: {data: {spec: " + uses + "}}}"):                                                                              {restarts: true, keepsHash: true},
		"{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, annotations: {" + Annotation + ": disabled}}, spec: " + uses + "}": {keepsHash: true},

		withSchema("properties: {spec: {}}"):                                                                                {stops: true, keepsHash: true},
		withSchema("properties: {spec: {}, metadata: {type: object}}"):                                                      {stops: true, keepsHash: true},
		withSchema("properties: {spec: {}, metadata: {properties: {annotations: {additionalProperties: {type: string}}}}}"): {restarts: true},
		withSchema("properties: {spec: {}}, x-kubernetes-preserve-unknown-fields: true"):                                    {restarts: true},
		withSchema("properties: {spec: {}, metadata: {type: object}}, x-kubernetes-embedded-resource: true"):                {restarts: true},

		"{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{envFrom: [{secretRef: {name: tls-HASH}}]}]}}": {stops: true, keepsHash: true},
		"{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {tls: [{secretName: tls-HASH}]}}":      {},

		"{apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: a}}": {keepsHash: true},
		"{apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: b}}": {},
	} {
		name, before, unrestarted := apply(t, All, "2222222222", user)
		_, after, _ := apply(t, All, "4444444444", user)
		if name != "tls" || strings.Contains(before, "tls-") || (before != after) != want.restarts || (len(unrestarted) > 0) != want.stops {
			t.Errorf("%s gives\n%s\n%s\n%v", user, before, after, unrestarted)
		}
		if want.keepsHash {
			name, before, _ = apply(t, None, "2222222222", user)
		}
		if gotName, got, unrestarted := apply(t, WhereCarried, "2222222222", user); gotName != name || got != before || len(unrestarted) > 0 {
			t.Errorf("by default, %s gives %s\n%s\n%v", user, gotName, got, unrestarted)
		}
	}
}

func TestANewValueRestartsWhatReadsIt(t *testing.T) {
	const configs = `
- {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: __TF__password__TF__}}
- {apiVersion: v1, kind: Secret, metadata: {name: encoded, namespace: shop}, data: {token: X19URl9fdG9rZW5fX1RGX18=}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: login}, data: {url: "https://__TF__host__TF__/"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: fixed}, data: {a: b}}
`
	const login = "volumes: [{secret: {secretName: login}}]"
	user := func(kind, metadata, template, pod string) string {
		apiVersion, kind, _ := strings.Cut(kind, " ")
		return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a%s}, spec: {template: {%sspec: {containers: [{name: a}], %s}}}}", apiVersion, kind, metadata, template, pod)
	}
	for object, want := range map[string]string{
		user("apps/v1 Deployment", "", "", login): "password",
		user("apps/v1 StatefulSet", ", namespace: shop", "", "volumes: [{projected: {sources: [{secret: {name: encoded}}]}}]"): "token",
		user("apps/v1 DaemonSet", "", "", "initContainers: [{envFrom: [{configMapRef: {name: login}}]}]"):                      "host",
		user("argoproj.io/v1alpha1 Rollout", "", "metadata: {labels: {a: b}}, ", login):                                        "password",

		user("apps/v1 Deployment", ", namespace: other", "", login):                                       "",
		user("apps/v1 Deployment", "", "", "volumes: [{configMap: {name: fixed}}]"):                       "",
		user("apps/v1 Deployment", "", "", "imagePullSecrets: [{name: login}]"):                           "",
		user("apps/v1 Deployment", ", annotations: {"+Annotation+": disabled}", "", login):                "",
		user("batch/v1 Job", "", "", login):                                                               "",
		user("kubeflow.org/v1 TFJob", "", "metadata: {labels: {a: b}}, ", "restartPolicy: Never, "+login): "",
		user("a.io/v1 MayTakeNoMetadata", "", "", login):                                                  "",
	} {
		objects := testkit.Objects(t, "- "+object+configs)
		_, err := Apply(objects, Options{Namespace: "shop"})
		testkit.Must(t, err)
		got := manifest.Get[string](objects[0].Fields, "spec", "template", "metadata", "annotations", Annotation)
		if regexp.MustCompile(`^\w+ __TF__hash-[a-z0-9]{10}:(\w+)__TF__$`).ReplaceAllString(got, "$1") != want {
			t.Errorf("%s has the hash %q", object, got)
		}
	}
}

// hashWith is the hash on a pod template that uses one generated object of the kind.
func hashWith(t *testing.T, kind, data, salt string, substituted bool) string {
	t.Helper()
	objects := testkit.Objects(t, "{apiVersion: v1, kind: "+kind+", metadata: {name: a-2222222222}, data: {a: "+data+"}}\n---\n"+
		"{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{args: [a-2222222222]}]}}}}")
	objects[0].Hashed, objects[0].Substituted = true, substituted
	_, err := Apply(objects, Options{Mode: All, Salt: salt})
	testkit.Must(t, err)
	return manifest.Get[string](objects[1].Fields, "spec", "template", "metadata", "annotations", Annotation)
}

func TestTheHashChangesOnlyOnRequest(t *testing.T) {
	// Another hash here would restart users' pods when they upgrade.
	const released = "5250f662e839f1ff __TF__hash-2222222222:late__TF__"
	for _, got := range []string{hashWith(t, "Secret", "__TF__late__TF__", "", false), hashWith(t, "ConfigMap", "__TF__late__TF__", "salt", false)} {
		if got != released {
			t.Errorf("got %s", got)
		}
	}

	one, other := strings.Fields(hashWith(t, "Secret", "__TF__late__TF__", "one", false)), strings.Fields(hashWith(t, "Secret", "__TF__late__TF__", "other", false))
	if one[0] == other[0] || one[1] == other[1] || !regexp.MustCompile(`^__TF__hash-[a-z0-9]{10}:late__TF__$`).MatchString(one[1]) {
		t.Errorf("two salts give %s and %s", one, other)
	}
	if hashWith(t, "ConfigMap", "x", "", true) == hashWith(t, "ConfigMap", "z", "", true) {
		t.Error("a new value from substitute restarts nothing")
	}
}
