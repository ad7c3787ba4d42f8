package build

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/limits"
)

// numbered repeats format, with each number below count in place of #.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return text.String()
}

// inspected runs the checks that come before kustomize.
func inspected(t *testing.T, tree files) error {
	t.Helper()
	session, err := newSession(t.Context(), Request{Path: t.TempDir(), Files: tree})
	testkit.Must(t, err)
	return session.prepareRoot()
}

var (
	mebibyte    = strings.Repeat("a", 1<<20)
	hundredMaps = numbered(100, "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: map#, namespace: team, labels: {number: n#}, annotations: {number: n#}}}\n")
	largePatch  = "- {op: add, path: /data, value: {a: " + mebibyte + "}}"
)

func TestExcessIsRefusedBeforeKustomizeStarts(t *testing.T) {
	for name, test := range map[string]struct {
		kustomization, file string
		limit               limits.Limit
	}{
		"an annotation":     {"commonAnnotations: {a: " + mebibyte + "}", "", limits.OutputSize},
		"a label":           {"labels: [{pairs: {a: " + mebibyte + "}}]", "", limits.OutputSize},
		"a patch":           {"patches: [{path: f, target: {kind: ConfigMap, name: map.*, namespace: team}}]", largePatch, limits.OutputSize},
		"an inline patch":   {"patches: [{patch: '" + largePatch + "', target: {labelSelector: number}}]", "", limits.OutputSize},
		"a component":       {"components: [component]", "", limits.OutputSize},
		"a long patch":      {"patches: [{path: f, target: {}}]", strings.Repeat("- {op: add, path: /a, value: b}\n", 3000), limits.AddedEntries},
		"escaped text":      {"bases: [f, f]", configMap("a", strings.Repeat("é", 9<<20)), limits.OutputSize},
		"an embedded file":  {"configMapGenerator:\n" + numbered(17, "- {name: g#, files: [f]}\n"), strings.Repeat("\x01", 1<<20), limits.OutputSize},
		"entries, twice":    {"bases: [f, f]", strings.Repeat("\n", 500_001), limits.Entries},
		"an env file":       {"secretGenerator: [{name: a, envs: [f]}]", strings.Repeat("a=b\n", 1_000_001), limits.Entries},
		"a later deep file": {"bases: [f]", "a: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), limits.Nesting},
	} {
		t.Run(name, func(t *testing.T) {
			err := inspected(t, files{
				"kustomization.yaml":           "resources: [base]\n" + test.kustomization,
				"base/kustomization.yaml":      "resources: [maps.yaml]",
				"base/maps.yaml":               hundredMaps,
				"component/kustomization.yaml": "kind: Component\ncommonAnnotations: {a: " + mebibyte + "}",
				"f":                            test.file,
			})
			testkit.WantError(t, err, "limit on "+test.limit.Name+",")
		})
	}
}

func TestAFileThatIsParsedTwiceCountsOnce(t *testing.T) {
	padding := strings.Repeat("\n", limits.Entries.Max*2/5)
	inDir(t, files{"a.yaml": configMap("a", "a") + padding, "b.yaml": configMap("b", "b") + padding})
	wantValues(t, Request{Overlay: overlayOf("a.yaml", "b.yaml")}, values{"a": "a", "b": "b"})
}

func TestAPatchCountsOnlyForWhatItSelects(t *testing.T) {
	for _, target := range []string{
		"null", "{kind: Secret}", "{group: apps}", "{name: map1}", "{namespace: other}", "{labelSelector: number=n1}", "{annotationSelector: number=n1}",
	} {
		err := inspected(t, files{"kustomization.yaml": "resources: [maps.yaml]\npatches: [{path: f, target: " + target + "}]", "maps.yaml": hundredMaps, "f": largePatch})
		if err != nil {
			t.Errorf("%s: %v", target, err)
		}
	}
}

func TestReplacementsThatFeedThemselves(t *testing.T) {
	replacement := func(from, source, to, target, options string) string {
		return fmt.Sprintf("- {source: {name: %s, fieldPath: %s}, targets: [{select: {name: %s}, fieldPaths: [%s], options: {%s}}]}\n", from, source, to, target, options)
	}
	const appending, creating = "delimiter: '-', index: -1", "create: true"
	for name, test := range map[string]struct {
		replacements string
		grows        bool
	}{
		"text added to itself":        {replacement("a", "data.a", "a", "data.a", appending), true},
		"text by way of another":      {replacement("a", "data.a", "b", "data.b", "") + replacement("b", "data.b", "a", "data.a", appending), true},
		"mappings put in each other":  {replacement("a", "x", "a", "z.k#", creating) + replacement("a", "z", "a", "x.k#", creating), true},
		"text that replaces itself":   {replacement("a", "data.a", "a", "data.a", ""), false},
		"a prefix for many names":     {replacement("a", "metadata.name", "b#", "metadata.name", appending), false},
		"a chain":                     {replacement("a", "data.a", "b", "data.b", appending) + replacement("b", "data.b", "c", "data.c", appending), false},
		"many fields, each only once": {replacement("a", "data.k#", "a", "data.k#", appending), false},
	} {
		t.Run(name, func(t *testing.T) {
			err := inspected(t, files{"kustomization.yaml": "replacements:\n" + numbered(limits.SelfCopies.Max+1, test.replacements)})
			if test.grows {
				testkit.WantError(t, err, "limit on "+limits.SelfCopies.Name)
			} else {
				testkit.Must(t, err)
			}
		})
	}
}
