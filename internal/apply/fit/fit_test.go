package fit

import (
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
	"terraform-provider-kustomization/internal/shape/normalize"
)

const database = `
{apiVersion: example.com/v1, kind: Database, metadata: {name: a, namespace: b}, spec: {size: 1Gi, pool: {instances: 3, zone: a}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: databases.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Database, plural: databases}
  versions:
  - {name: v1, served: true, subresources: {scale: {specReplicasPath: .spec.pool.instances}}, schema: {openAPIV3Schema: {properties: {spec: {}}}}}
`

func TestComputedFieldsFollowWebhooksAndAutoscalers(t *testing.T) {
	const id = "example.com/Database/b/a"
	for _, c := range []struct {
		rule                  string
		autoscaled, rewritten manifest.Selection
		want                  string
	}{
		{rule: `apiGroups: [example.com], resources: [databases], operations: [CREATE]`, want: "spec"},
		{rule: `apiGroups: ["*"], resources: ["*/*"], operations: ["*"]`, want: "spec"},
		{rule: `apiGroups: [other.com], resources: ["*"], operations: ["*"]`},
		{rule: `apiGroups: [example.com], resources: [databases/status, backups], operations: ["*"]`},
		{rule: `apiGroups: [example.com], resources: [databases], operations: [DELETE]`},
		{rewritten: manifest.Selection{"example.com/Database"}, want: "spec"},
		{autoscaled: manifest.Selection{id}, want: "spec.pool.instances"},
		{autoscaled: manifest.Selection{id}, rewritten: manifest.Selection{id}, want: "spec.pool.instances spec.pool.zone spec.size"},
	} {
		objects := testkit.Objects(t, database+"---\n{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: a}, webhooks: [{rules: [{"+c.rule+"}]}]}")
		request := Request{
			Objects: map[string]manifest.Object{id: objects[0]}, Live: crd.In(objects), Webhooks: objects[2:],
			Autoscaled: c.autoscaled, Rewritten: c.rewritten, Normalize: &normalize.Options{},
		}
		if c.autoscaled != nil {
			_, err := Objects(request)
			testkit.WantError(t, err, id+": spec.pool.instances", `accept = ["`+id+`"]`)
			request.Accept = c.autoscaled
		}
		fitted, err := Objects(request)
		testkit.Must(t, err)
		if got := strings.Join(fitted[id].ComputedFields[2:], " "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
		if got := strings.Join(fitted[id].UnrepairedFields, " "); got != strings.TrimSpace(strings.TrimPrefix(c.want, "spec.pool.instances")) {
			t.Errorf("%+v: compares %q", c, got)
		}
	}
}

// Zalando's operator makes a database for each key, so to drop the {} loses one.
func TestWhatOnlyTheLiveCRDShowsStops(t *testing.T) {
	const id = "example.com/Database/b/a"
	objects := testkit.Objects(t, strings.NewReplacer(
		"spec: {size: 1Gi, pool: {instances: 3, zone: a}}", "spec: {prepared: {bar: {}}, resources: null}",
		"{spec: {}}", "{spec: {properties: {resources: {type: object, nullable: true}, prepared: {type: object, additionalProperties: {properties: {owner: {}}}}}}}",
	).Replace(database))
	for _, c := range []struct {
		accept, unwarned manifest.Selection
		stops            bool
	}{
		{stops: true},
		{unwarned: manifest.Selection{"*"}, stops: true},
		{unwarned: manifest.Selection{id}},
		{accept: manifest.Selection{"example.com/Database"}},
	} {
		_, err := Objects(Request{Objects: map[string]manifest.Object{id: objects[0]}, Live: crd.In(objects), Accept: c.accept, Unwarned: c.unwarned, Normalize: &normalize.Options{}})
		if !c.stops {
			testkit.Must(t, err)
		} else if testkit.WantError(t, err, id+": spec.prepared.bar", "modules/kubectl", `accept = ["`+id+`"]`); strings.Contains(err.Error(), "resources") {
			t.Errorf("an empty key stops the plan: %v", err)
		}
	}
}
