package build

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

const crdAndConfigMap = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: >
          folded
            and indented
          text
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a}
data:
  key: >
    folded
      and indented
    text
`

// plainBuild gives what kustomize's CLI does.
func plainBuild(t *testing.T, dir string) []manifest.Object {
	t.Helper()
	plain, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
	testkit.Must(t, err)
	printed, err := plain.AsYaml()
	testkit.Must(t, err)
	return testkit.Objects(t, string(printed))
}

func TestCarryingCRDSchemasAroundKustomizeNeverChangesTheResult(t *testing.T) {
	const target = "target: {kind: CustomResourceDefinition}"
	for name, settings := range map[string]string{
		"untouched":        "namespace: a",
		"other patch":      "patches: [{" + target + ", patch: '- {op: add, path: /spec/scope, value: Cluster}'}]",
		"copied spec":      "patches: [{" + target + ", patch: '- {op: copy, from: /spec, path: /copy}'}]",
		"inline patch":     "patches: [{" + target + ", patch: '- {op: add, path: /spec/versions/0/served, value: true}'}]",
		"patch file":       "patches: [{" + target + ", path: patch.yaml}]",
		"replacement file": "replacements: [{path: replacement.yaml}]",
		"transformer":      "transformers: [transformer.yaml]",
		"label fields":     "labels: [{pairs: {a: b}, fields: [{kind: CustomResourceDefinition, path: spec/versions/schema}]}]",
	} {
		t.Run(name, func(t *testing.T) {
			dir := inDir(t, files{
				"base/kustomization.yaml": "resources: [all.yaml]",
				"base/all.yaml":           crdAndConfigMap,
				"kustomization.yaml":      "resources: [base]\n" + settings,
				"patch.yaml":              "- {op: replace, path: /spec/versions/0/name, value: v2}",
				"replacement.yaml":        "{source: {kind: ConfigMap}, targets: [{select: {name: widgets.example.com}, fieldPaths: [spec.versions.0.name]}]}",
				"transformer.yaml":        "---\n{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: patch.yaml, " + target + "}",
			})
			result, err := run(t, input{Path: dir})
			testkit.Must(t, err)
			for i, want := range plainBuild(t, dir) {
				if diff := cmp.Diff(want.Fields, result.Objects[i].Fields); diff != "" {
					t.Errorf("(-kustomize +build):\n%s", diff)
				}
			}
		})
	}
}
