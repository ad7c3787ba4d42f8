package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/limits"
)

type files = testkit.Files

// open surveys app, in a new working directory.
func open(t *testing.T, onDisk, inMemory files) (*Tree, error) {
	t.Helper()
	t.Chdir(testkit.Dir(t, onDisk))
	return Open(t.Context(), Request{Path: "app", Files: inMemory, Typed: true}, func() {})
}

// read returns what kustomize would get for a file of app.
func read(t *testing.T, onDisk, inMemory files, name string) (string, error) {
	t.Helper()
	tree, err := open(t, onDisk, inMemory)
	if err != nil {
		return "", err
	}
	text, err := tree.FileSystem().ReadFile(filepath.Join(tree.Root, name))
	return string(text), err
}

// Only the check for its role refuses each of these files with this message.
func TestEachFileIsCheckedForItsRole(t *testing.T) {
	const twoDocuments, firstOnly, notAPatch = "a: 1\n---\nb: 2", "f:3: kustomize reads only the first", "f:1: a patch is an object"
	longLine := "a=" + strings.Repeat("x", 1<<16)
	plugin := func(field, kind, settings string) string {
		return fmt.Sprintf("%s: ['{apiVersion: builtin, kind: %s, metadata: {name: a}, %s}']", field, kind, settings)
	}
	for _, test := range []struct{ kustomization, file, cause string }{
		{"resources: [f]", "a: b", "f:1: the document has no kind"},
		{"bases: [f]", "a: b", "f:1: the document has no kind"},
		{"validators: [f]", "a: b", "f:1: the document has no kind"},
		{"patches: [{path: f}]", "text", notAPatch},
		{"patchesStrategicMerge: [f]", "text", notAPatch},
		{"patchesJson6902: [{path: f}]", "text", notAPatch},
		{"secretGenerator: [{name: a, envs: [f]}]", longLine, "f:1: kustomize drops a line"},
		{"configMapGenerator: [{name: a, env: f}]", longLine, "f:1: kustomize drops a line"},
		{"crds: [f]", "A: {schema: {properties: {kind: {}, apiVersion: {}, metadata: {$ref: A}}}}", "the type A refers to itself"},
		{"replacements: [{path: f}]", twoDocuments, firstOnly},
		{"configurations: [f]", twoDocuments, firstOnly},
		{"openapi: {path: f}", twoDocuments, firstOnly},
		{"helmCharts: [{valuesFile: f}]", "&a [*a]", "f:1: an alias"},
		{"helmChartInflationGenerator: [{values: f}]", "&a [*a]", "f:1: an alias"},
		{plugin("transformers", "ValueAddTransformer", "targetFilePath: f"), twoDocuments, firstOnly},
		{plugin("transformers", "PatchTransformer", "PATH: f"), "text", notAPatch},
		{plugin("transformers", "PatchStrategicMergeTransformer", "paths: [f]"), "text", notAPatch},
		{plugin("generators", "SecretGenerator", "envs: [f]"), "a: b", "f:1: the line is not of the form"},
		{"transformers: [../plugins]", "text", notAPatch},
		{"transformers: [f]", "{apiVersion: builtin, kind: A, metadata: {name: a}, jsonop: '&a [*a]'}", "the patch at app/f:1"},
	} {
		t.Run(test.kustomization, func(t *testing.T) {
			_, err := read(t, files{
				"app/kustomization.yaml": test.kustomization, "app/f": test.file,
				"plugins/kustomization.yaml": "resources: [p.yaml]", "plugins/p.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: f}",
			}, nil, "f")
			testkit.WantError(t, err, test.cause)
		})
	}
}

func TestAnEmptyCRDsFileDefinesNothing(t *testing.T) {
	if text, err := read(t, files{"app/kustomization.yaml": "crds: [f]", "app/f": ""}, nil, "f"); text != "{}" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestKustomizeGetsACRDsSchemaOnlyIfItMayLookThere(t *testing.T) {
	const crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a}, spec: {versions: [{schema: large}]}}"
	for settings, wantSchema := range map[string]bool{
		"namespace: a":                        false,
		"patches: [{path: other.yaml}]":       false,
		"patches: [{path: versions.yaml}]":    true,
		"components: [component]":             true,
		"configurations: [other.yaml]":        true,
		"bases: ['file:///a/repository.git']": true,
	} {
		text, err := read(t, files{
			"app/kustomization.yaml": "resources: [crd.yaml]\n" + settings, "app/crd.yaml": crd, "app/other.yaml": "a: b", "app/versions.yaml": "a: b",
			"app/component/kustomization.yaml": "patches: [{path: p.yaml}]", "app/component/p.yaml": "spec: {versions: []}",
		}, nil, "crd.yaml")
		if err != nil || strings.Contains(text, "large") != wantSchema {
			t.Errorf("%s: got %q, %v", settings, text, err)
		}
	}
}

func TestExcessIsRefusedBeforeKustomizeStarts(t *testing.T) {
	for _, test := range []struct {
		kustomization, file string
		limit               limits.Limit
	}{
		{"resources: [f, f]", strings.Repeat("\n", 500_001), limits.Entries},
		{"secretGenerator: [{name: a, envs: [f]}]", strings.Repeat("a=b\n", 1_000_001), limits.Entries},
		{"resources: [f]", "a: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), limits.Nesting},
		{"resources: [" + strings.Repeat("f,", 65) + "]", strings.Repeat("a", 1<<20), limits.InputSize},
	} {
		_, err := open(t, nil, files{"kustomization.yaml": test.kustomization, "f": test.file})
		testkit.WantError(t, err, "limit on "+test.limit.Name+",")
	}
}

func TestAFileIsCheckedAgainOnlyIfItChanges(t *testing.T) {
	// A second parse would pass the limit on entries.
	long := testkit.ConfigMap("a", "a") + strings.Repeat("\n", limits.Entries.Max*3/5)
	t.Chdir(testkit.Dir(t, files{"app/kustomization.yaml": "resources: [f]", "app/f": long}))
	tree, err := Open(t.Context(), Request{Path: "app", Options: Options{AlphaPlugins: true}}, nil)
	testkit.Must(t, err)
	_, err = tree.FileSystem().ReadFile(filepath.Join(tree.Root, "f"))
	testkit.Must(t, err)

	// A plugin's edit may leave the size as it was.
	testkit.Must(t, os.WriteFile("app/f", fmt.Appendf(nil, "%-*s", len(long), "&a [*a]"), 0o600))
	_, err = tree.FileSystem().ReadFile(filepath.Join(tree.Root, "f"))
	testkit.WantError(t, err, "an alias")
}

func TestKeysOfFilesThatCollide(t *testing.T) {
	onDisk := files{"app/kustomization.yaml": "configMapGenerator: [{name: a, files: [../a]}]", "app/base/b": ""}
	for cause, inMemory := range map[string]files{
		`"./a" and "a" of files both stand for app/a`:   {"a": "1", "./a": "2"},
		`"a" and "app/a" of files both stand for app/a`: {"a": "1", "app/a": "2"},
		"the directory app/base":                        {"base": "1"},
		"the directory app/new":                         {"new": "1", "new/a": "2"},
		"path = content":                                {"kind: Secret\ndata: {}": "a.yaml"},
	} {
		_, err := open(t, onDisk, inMemory)
		testkit.WantError(t, err, cause)
	}
	onDisk["app/kustomization.yaml"] = "namespace: a"
	// The key a could also stand for ../a, if no other key did.
	if text, err := read(t, onDisk, files{"a": "inner", "./a": "inner", "../a": "outer"}, "../a"); text != "outer" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestBrokenLinksInAPlainDirectory(t *testing.T) {
	for name, isRefused := range map[string]bool{"a.yaml": true, "a.yaml.tpl": true, "directory": true, "Kustomization": true, "loop": true, "v1.2": true, "notes.txt": false} {
		t.Run(name, func(t *testing.T) {
			dir := testkit.Dir(t, files{"fine.yaml": testkit.ConfigMap("a", "a")})
			testkit.Must(t, os.Symlink("loop", filepath.Join(dir, name)))
			_, err := Open(t.Context(), Request{Path: dir}, nil)
			if !isRefused {
				testkit.Must(t, err)
				return
			}
			testkit.WantError(t, err, "Broken link", strings.TrimSuffix(name, ".tpl"))
		})
	}
}

func TestReplacementsThatFeedThemselves(t *testing.T) {
	replacement := func(from, source, to, target, options string) string {
		return fmt.Sprintf("- {source: {%s, fieldpath: %s}, targets: [{select: {%s}, FIELDPATHS: [%s], options: {%s}}]}\n", from, source, to, target, options)
	}
	const a, b, appending, creating = "name: a", "name: b", "delimiter: '-', index: -1", "create: true"
	var manyFields strings.Builder
	for i := range limits.SelfCopies.Max {
		manyFields.WriteString(replacement("name: c", "data.a", a, fmt.Sprint("data.k#-", i), ""))
	}
	for name, test := range map[string]struct {
		replacements string
		doubles      bool
	}{
		"text added to itself":             {replacement(a, "data.a", "", "data.a", appending), true},
		"text by way of another":           {replacement(a, "data.a", b, "data.b", "") + replacement(b, "data.b", a, "data.a", appending), true},
		"mappings put in each other":       {replacement(a, "x", a, "z.k#", creating) + replacement(a, "z", a, "x.k#", creating), true},
		"text that replaces itself":        {replacement(a, "data.a", a, "data.a", ""), false},
		"a part of the text":               {replacement(a+", options: {delimiter: '-'}", "data.a", a, "data.a", appending), false},
		"a mapping, to one place":          {replacement(a, "x", a, "x.k", creating), false},
		"to other kinds":                   {replacement(a, "metadata.name", "kind: K#", "metadata.name", appending), false},
		"to other labels":                  {replacement(a, "metadata.name", "labelSelector: n=#", "metadata.name", appending), false},
		"to all but itself":                {replacement(a, "metadata.name", "}, reject: [{name: a}], x: {", "metadata.name", appending), false},
		"a mapping of many written fields": {manyFields.String() + replacement(a, "data", b, "data", ""), false},
		"many fields, each only once":      {replacement(a, "data.k#", a, "data.k#", appending), false},
	} {
		t.Run(name, func(t *testing.T) {
			var list strings.Builder
			for i := range 9 {
				list.WriteString(strings.ReplaceAll(test.replacements, "#", fmt.Sprint(i)))
			}
			_, err := open(t, nil, files{"kustomization.yaml": "replacements: [{path: f}]", "f": list.String()})
			if test.doubles {
				testkit.WantError(t, err, "app/f", "limit on "+limits.SelfCopies.Name)
			} else {
				testkit.Must(t, err)
			}
		})
	}
}
