package stablenames

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

// apply takes the first object for a generated one, and returns the last as JSON, with the warnings.
func apply(t *testing.T, hash, user string) (json, warnings string) {
	t.Helper()
	objects := testkit.Objects(t, "{apiVersion: v1, kind: Secret, metadata: {name: tls-"+hash+", namespace: a}}\n---\n"+strings.ReplaceAll(user, "HASH", hash))
	objects[0].Hashed = true
	problems, err := Apply(objects, "")
	testkit.Must(t, err)
	if name := objects[0].ID().Name; name != "tls" {
		t.Errorf("the Secret is named %s", name)
	}
	return testkit.JSON(t, objects[1].Fields), fmt.Sprint(problems)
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
	for user, want := range map[string]struct{ restarts, warns bool }{
		fmt.Sprintf(custom, "a", template("volumes: [{secret: {secretName: tls-HASH}}]")):       {restarts: true},
		fmt.Sprintf(custom, "a", template("initContainers: [{args: [--secret=tls-HASH.pem]}]")): {restarts: true},
		fmt.Sprintf(custom, "a", template("imagePullSecrets: [{name: tls}]")):                   {restarts: true},
		fmt.Sprintf(custom, "b", template("imagePullSecrets: [{name: tls}]")):                   {},
		fmt.Sprintf(custom, "a", template("volumes: [{configMap: {name: tls}}]")):               {},
		fmt.Sprintf(custom, "a", "{secrets: [tls-HASH]}"):                                       {warns: true},

		fmt.Sprintf(custom, "a", "{rules: [{validate: {pattern: {spec: "+uses+"}}}]}"):                                      {},
		policy("{mutate: {foreach: [{patch: " + uses + "}]}}"):                                                              {},
		policy("{generate: {data: {spec: " + uses + "}}}"):                                                                  {restarts: true},
		strings.Replace(fmt.Sprintf(custom, "a", uses), "name: a,", "name: a, annotations: {"+Annotation+": disabled},", 1): {},

		withSchema("properties: {spec: {}}"):                                                                                {warns: true},
		withSchema("properties: {spec: {}, metadata: {type: object}}"):                                                      {warns: true},
		withSchema("properties: {spec: {}, metadata: {properties: {annotations: {additionalProperties: {type: string}}}}}"): {restarts: true},
		withSchema("properties: {spec: {}}, x-kubernetes-preserve-unknown-fields: true"):                                    {restarts: true},
		withSchema("properties: {spec: {}, metadata: {type: object}}, x-kubernetes-embedded-resource: true"):                {restarts: true},

		"{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{envFrom: [{secretRef: {name: tls-HASH}}]}]}}": {warns: true},
		"{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {tls: [{secretName: tls-HASH}]}}":      {},
	} {
		before, warnings := apply(t, "2222222222", user)
		after, _ := apply(t, "4444444444", user)
		if strings.Contains(before, "tls-") || (before != after) != want.restarts || strings.Contains(warnings, "uses _/Secret/a/tls") != want.warns {
			t.Errorf("%s gives\n%s\n%s\n%s", user, before, after, warnings)
		}
	}
}

// hashWith is the hash on a pod template that uses one generated object of the kind.
func hashWith(t *testing.T, kind, data, salt string, substituted bool) string {
	t.Helper()
	objects := testkit.Objects(t, "{apiVersion: v1, kind: "+kind+", metadata: {name: a-2222222222}, data: {a: "+data+"}}\n---\n"+
		"{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{args: [a-2222222222]}]}}}}")
	objects[0].Hashed, objects[0].Substituted = true, substituted
	_, err := Apply(objects, salt)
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
