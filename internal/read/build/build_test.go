package build

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/render"
	"terraform-provider-kustomization/internal/read/source"
)

type (
	files  = testkit.Files
	input  = source.Request
	values = map[string]string
)

var configMap = testkit.ConfigMap

// templates renders ${x}.
var templates, _ = render.New(cty.ObjectVal(map[string]cty.Value{"x": cty.StringVal("rendered")}))

func overlayOf(resources ...string) *types.Kustomization {
	return &types.Kustomization{Resources: resources}
}

// inDir makes the files the working directory.
func inDir(t *testing.T, tree files) string {
	t.Helper()
	dir := testkit.Dir(t, tree)
	t.Chdir(dir)
	return dir
}

func run(t *testing.T, request input) (manifest.Result, error) {
	t.Helper()
	request.Typed = true
	return Run(t.Context(), Request{Request: request})
}

func wantValues(t *testing.T, request input, want values) manifest.Result {
	t.Helper()
	result, err := run(t, request)
	testkit.Must(t, err)
	if diff := cmp.Diff(want, testkit.Values(result.Objects)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	return result
}

func listing(t *testing.T, dir string) (paths []string) {
	t.Helper()
	testkit.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths
}

func TestPathsAsPeopleWriteThem(t *testing.T) {
	dir := testkit.Dir(t, files{
		"my base@2/kustomization.yaml": "resources: [a.yaml]",
		"my base@2/a.yaml":             configMap("a", "base"),
		"live/kustomization.yaml":      "resources: [own.yaml]\nnamePrefix: own-",
		"live/own.yaml":                configMap("a", "own"),
		"live/inner/note.txt":          "",
		"elsewhere/note.txt":           "",
	})
	testkit.Must(t, os.Symlink(filepath.Join(dir, "live"), filepath.Join(dir, "elsewhere", "link")))
	before := listing(t, dir)

	base, own := values{"a": "base"}, values{"own-a": "own"}
	for name, test := range map[string]struct {
		request input
		want    values
	}{
		"relative path":            {input{Path: "../my base@2"}, base},
		"absolute path":            {input{Path: filepath.Join(dir, "my base@2") + "/"}, base},
		"working directory":        {input{Path: "."}, own},
		"relative base":            {input{Overlay: overlayOf("./../my base@2")}, base},
		"absolute base":            {input{Overlay: overlayOf(filepath.Join(dir, "my base@2"))}, base},
		"beside a kustomization":   {input{Overlay: overlayOf("own.yaml")}, values{"a": "own"}},
		"absolute file":            {input{Overlay: overlayOf(filepath.Join(dir, "live", "own.yaml"))}, values{"a": "own"}},
		"base is the root":         {input{Overlay: overlayOf(".")}, own},
		"base contains the root":   {input{Path: "inner", Overlay: overlayOf("..")}, own},
		"another root":             {input{Path: "../my base@2", Overlay: overlayOf("a.yaml")}, base},
		"without load restriction": {input{Overlay: overlayOf("../my base@2/a.yaml"), Options: source.Options{LoadAnywhere: true}}, base},
		"nothing":                  {input{Overlay: overlayOf()}, values{}},
	} {
		for _, workDir := range []string{"live", "elsewhere/link"} {
			t.Run(name+" in "+workDir, func(t *testing.T) {
				t.Chdir(filepath.Join(dir, workDir))
				wantValues(t, test.request, test.want)
			})
		}
	}
	if diff := cmp.Diff(before, listing(t, dir)); diff != "" {
		t.Errorf("the builds wrote files:\n%s", diff)
	}
}

func TestLocalPathsThatLookLikeGitAddresses(t *testing.T) {
	inDir(t, files{
		"team@prod/x/y/kustomization.yaml": "resources: [a.yaml]",
		"team@prod/x/y/a.yaml":             configMap("a", "1.10"),
		"team@prod/x/c/kustomization.yaml": "kind: Component\nnameSuffix: -c",
		"app/kustomization.yaml":           "resources: [team@prod/x/a.yaml]",
		"app/team@prod/x/a.yaml":           configMap("a", "1.10"),
	})
	t.Setenv("PATH", t.TempDir()) // No git.
	for _, path := range []string{"./team@prod/x/y", "team@prod/x/y"} {
		wantValues(t, input{Path: path}, values{"a": "1.10"})
		wantValues(t, input{Overlay: &types.Kustomization{Resources: []string{path}, Components: []string{path + "/../c"}}}, values{"a-c": "1.10"})
	}
	wantValues(t, input{Path: "app"}, values{"a": "1.10"})
}

func TestADirectoryNamedLikeAKustomization(t *testing.T) {
	inDir(t, files{
		"listed/kustomization.yaml": "resources: [Kustomization/a.yaml]", "listed/Kustomization/a.yaml": configMap("a", "a"),
		"plain/Kustomization/a.yaml": configMap("a", "a"), "plain/kustomization.yml/b.yaml": configMap("b", "b"), "plain/c.yaml.tpl/c.yaml": configMap("c", "c"),
		"Kustomization/kustomization.yaml": "resources: [a.yaml]", "Kustomization/a.yaml": configMap("a", "a"),
	})
	wantValues(t, input{Path: "listed"}, values{"a": "a"})
	wantValues(t, input{Path: "plain"}, values{"a": "a", "b": "b", "c": "c"})
	wantValues(t, input{Overlay: overlayOf("Kustomization")}, values{"a": "a"})
}

func TestPlainDirectory(t *testing.T) {
	inDir(t, files{
		"plain/a.yaml":                   configMap("a", "a"),
		"plain/deep/b.YML":               configMap("b", "b"),
		"plain/deep/c.json":              `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c"}}`,
		"plain/README.md":                "text",
		"plain/.hidden/x.yaml":           "not: a manifest",
		"plain/built/kustomization.yaml": "resources: [d.yaml]\nnamePrefix: built-",
		"plain/built/d.yaml":             configMap("d", "d"),
		"plain/built/unlisted.yaml":      "not: a manifest",
	})
	want := values{"a": "a", "b": "b", "c": "", "built-d": "d"}
	wantValues(t, input{Path: "plain"}, want)
	wantValues(t, input{Overlay: overlayOf("plain")}, want)
}

const patchOfA = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {key: 'patch-${x}'}"

func TestTemplatesAreFoundWhereverKustomizeLooks(t *testing.T) {
	inDir(t, files{
		"app/kustomization.yaml.tpl": `resources: [../base]
patches: [{path: patch.yaml}]
generatorOptions: {disableNameSuffixHash: true}
configMapGenerator:
- {name: file-${x}, files: [key]}
- {name: env, envs: [a.env]}
- {name: script, files: [key=run.sh]}`,
		"app/patch.yaml.tftpl":          patchOfA,
		"app/key.tpl":                   "${x}",
		"app/a.env.tpl":                 "key=${x}",
		"app/run.sh":                    "${x}",
		"app/charts/_helpers.tpl":       "${ never rendered",
		"base/kustomization.yaml.tftpl": "resources: [a.yaml]",
		"base/a.yaml.tpl":               configMap("a", "${x}"),
		"plain/b.yaml.tpl":              configMap("b", "${x}"),
	})
	wantValues(t, input{Path: "app", Templates: templates}, values{"a": "patch-rendered", "file-rendered": "rendered", "env": "rendered", "script": "${x}"})
	wantValues(t, input{Overlay: overlayOf("base", "plain"), Templates: templates}, values{"a": "rendered", "b": "rendered"})
}

func TestFilesInMemory(t *testing.T) {
	inDir(t, files{"app/kustomization.yaml": "resources: [a.yaml]", "app/a.yaml": configMap("a", "disk")})
	wantValues(t, input{Path: "app", Files: files{"a.yaml": configMap("a", "memory")}}, values{"a": "memory"})
	wantValues(t, input{Path: "app", Files: files{"app/a.yaml": configMap("a", "memory")}}, values{"a": "memory"})
	wantValues(t, input{Path: "virtual", Files: files{"virtual/b.yaml": configMap("b", "memory")}}, values{"b": "memory"})

	overlay := overlayOf("base")
	overlay.Patches = []types.Patch{{Path: "patch.yaml"}}
	overlay.ConfigMapGenerator = []types.ConfigMapArgs{{GeneratorArgs: types.GeneratorArgs{
		Name: "b", KvPairSources: types.KvPairSources{FileSources: []string{"key"}}, Options: &types.GeneratorOptions{DisableNameSuffixHash: true},
	}}}
	result := wantValues(t, input{Overlay: overlay, Files: files{
		"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": configMap("a", "a"), "patch.yaml": patchOfA, "key": "embedded", "typo.yaml": "",
	}}, values{"a": "patch-${x}", "b": "embedded"})
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Detail, "typo.yaml") {
		t.Errorf("warnings: %v", result.Warnings)
	}
}

func TestDeprecationsBecomeWarnings(t *testing.T) {
	inDir(t, files{"base/kustomization.yaml": "commonLabels: {a: b}\nresources: [a.yaml]", "base/a.yaml": configMap("a", "a")})
	result := wantValues(t, input{Overlay: overlayOf("base")}, values{"a": "a"})
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Detail, "base/kustomization.yaml, 'commonLabels' is deprecated") {
		t.Errorf("warnings: %v", result.Warnings)
	}
}

func TestALongTextInManyObjectsIsRefusedAsItLeavesKustomize(t *testing.T) {
	objects := []string{configMap("long", strings.Repeat("a", limits.OutputSize.Max/50))}
	for i := range 60 {
		objects = append(objects, configMap(fmt.Sprint("copy-", i), "short"))
	}
	inDir(t, files{"a.yaml": strings.Join(objects, "---\n"), "kustomization.yaml": `resources: [a.yaml]
replacements: [{source: {name: long, fieldPath: data.key}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.key]}]}]`})
	_, err := run(t, input{Path: "."})
	testkit.WantError(t, err, "total output size", "a.yaml:")
}
