package normalize

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

var flowCRD = object(`apiextensions.k8s.io/v1 CustomResourceDefinition, spec: {group: example.com, scope: Cluster, names: {kind: Flow}, versions: [
	{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {
		tasks: {type: array, items: &task {type: object, properties: {
			names: {type: array, items: {type: string}},
			params: {type: array, items: {type: object, properties: {value: {x-kubernetes-preserve-unknown-fields: true}}}}}}},
		byName: {type: object, additionalProperties: *task},
		bare: {type: object},
		maybe: {type: string, nullable: true, default: a},
		resources: {type: object, nullable: true, x-kubernetes-preserve-unknown-fields: true, additionalProperties: {type: string, nullable: true}},
		config: {x-kubernetes-preserve-unknown-fields: true},
		values: {x-kubernetes-preserve-unknown-fields: true}}}}}}}]}`)

func TestCustomResourceWarnings(t *testing.T) {
	for spec, want := range map[string]string{
		"tasks: [{params: [{}, {}]}]":                         "Nested lists crash kubernetes_manifest:   example.com/Flow/_/a: spec.tasks[0].params",
		"tasks: [{params: []}]":                               "Nested lists crash",
		"tasks: [{params: [{}, {}]}, {}]":                     "[]",
		"tasks: [{params: [{value: [a, b]}], names: [a, b]}]": "[]",

		"byName: {a: {params: [{value: a}, {value: b}]}}":                  "List inside a map:   example.com/Flow/_/a: spec.byName.a.params",
		"byName: {a: {params: [{value: a}]}, b: {params: [{value: [b]}]}}": "Map values of different shapes",
		"byName: {a: {}}": "Empty object inside a map:   example.com/Flow/_/a: spec.byName.a",
		"byName: {a: {names: [a]}, b: {names: [b, c]}}": "[]",

		"bare: {a: b}":                      "Unknown field in a custom resource:   example.com/Flow/_/a: spec.bare.a",
		"maybe: null":                       "[]",
		"values: {a: [{b: null}]}":          "spec.values.a[0].b",
		"values: {creationTimestamp: null}": "[]",
		"resources: {mon: null}":            "Null removed from a custom resource:   example.com/Flow/_/a: spec.resources.mon",
		"resources: null":                   "[]",
		"config: {a: null}":                 "[]",
		"tasks: null":                       "[]",
	} {
		warnings, err := run(testkit.Objects(t, flowCRD+object("example.com/v1 Flow, spec: {"+spec+"}")), Options{})
		if got := fmt.Sprint(warnings); err != nil || len(warnings) > 1 || !strings.Contains(got, want) || want == "[]" && got != want {
			t.Errorf("%s gives %v (%v), want %q", spec, warnings, err, want)
		}
	}
}
