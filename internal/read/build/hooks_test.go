package build

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"terraform-provider-kustomization/internal/dev/testkit"
)

func TestAFatalLogLineIsAnError(t *testing.T) {
	inDir(t, files{
		"kustomization.yaml": "resources: [a.yaml]\nconfigMapGenerator: [{name: a, behavior: merge, literals: [b=c]}]",
		"a.yaml":             "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {'': a}}",
	})
	// Untyped, or the empty key would be refused first.
	_, err := Run(t.Context(), Request{Request: input{Path: "."}})
	testkit.WantError(t, err, "Kustomize crashed")
}

func TestALogLineIsAWarning(t *testing.T) {
	inDir(t, files{"kustomization.yaml": "resources: [a.yaml]\nvars: [{name: UNUSED, objref: {apiVersion: v1, kind: ConfigMap, name: a}}]", "a.yaml": configMap("a", "a")})
	result := wantValues(t, input{Path: "."}, values{"a": "a"})
	if want := "Warning from kustomize: well-defined vars that were never replaced: UNUSED"; !strings.Contains(fmt.Sprint(result.Warnings), want) {
		t.Errorf("warnings: %v", result.Warnings)
	}
}

func TestEndlessReplacements(t *testing.T) {
	replacement := func(path string) string {
		return "{source: {name: a}, targets: [{select: {name: a}, FieldPaths: ['" + path + "'], options: {create: true}}]}"
	}
	const pattern = "items.[name=a+b].owner"
	for kustomization, place := range map[string]string{
		"replacements: [" + replacement(pattern) + "]": pattern + " in kustomization.yaml",
		"replacements: [{path: one.yaml}]":             pattern + " in one.yaml",
		"transformers: [transformer.yaml]":             pattern + " in list.yaml",
	} {
		inDir(t, files{
			"kustomization.yaml": "resources: [a.yaml]\n" + kustomization,
			"a.yaml":             configMap("a", "a") + "items: [{name: c}]",
			"one.yaml":           replacement(pattern),
			"list.yaml":          "- " + replacement(pattern),
			"transformer.yaml":   "{apiVersion: builtin, kind: ReplacementTransformer, metadata: {name: a}, replacements: [{path: list.yaml}]}",
		})
		_, err := Run(t.Context(), Request{Request: input{Path: "."}, Timeout: 30 * time.Second})
		testkit.WantError(t, err, "Endless replacement", place)
	}
}

func TestAnAliasCycleThatOnlyAPatchMakes(t *testing.T) {
	inDir(t, files{
		"kustomization.yaml":   "transformers: [t]",
		"t/kustomization.yaml": "resources: [t.yaml]\npatches:\n- target: {name: t}\n  patch: |\n    - {op: add, path: /patch, value: 'a: &a [*a]'}",
		"t/t.yaml":             "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}}",
	})
	_, err := run(t, input{Path: "."})
	testkit.WantError(t, err, "an alias refers to the anchor")
}

func TestATimeoutStopsKustomize(t *testing.T) {
	// Minutes of work, in which no file is read.
	var objects strings.Builder
	for i := range 100 {
		objects.WriteString("---\n" + configMap(fmt.Sprint("a", i), strings.Repeat("a", 20_000)))
	}
	patches := strings.Repeat("- {target: {}, patch: '- {op: add, path: /data/b, value: c}'}\n", 1000)
	inDir(t, files{"slow/kustomization.yaml": "resources: [a.yaml]\npatches:\n" + patches, "slow/a.yaml": objects.String(), "fine/a.yaml": configMap("a", "a")})

	_, err := Run(t.Context(), Request{Request: input{Path: "slow"}, Timeout: 2 * time.Second})
	testkit.WantError(t, err, "Timed out")
	wantValues(t, input{Path: "fine"}, values{"a": "a"})
}
