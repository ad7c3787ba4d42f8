package build

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/source"
)

func TestEveryFileOfABaseMayBeUTF16(t *testing.T) {
	tree := files{
		"base/kustomization.yaml": "resources: [r.yaml]\npatches: [{path: p.yaml}]\nconfigMapGenerator: [{name: env, envs: [e], options: {disableNameSuffixHash: true}}]\n",
		"base/r.yaml":             configMap("a", "a") + "---\n" + configMap("b", "é"),
		"base/p.yaml":             configMap("a", "1.10"),
		"base/e":                  "other=1\n\ufeffkey=é\n",
	}
	for name, text := range tree {
		tree[name], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	}
	inDir(t, tree)
	wantValues(t, input{Overlay: overlayOf("base")}, values{"a": "1.10", "b": "é", "env": "é"})
}

// Kustomize gives only a path, so its reads of one file are told apart by their order.
func TestAFileWithTwoRoles(t *testing.T) {
	const embed = "\nconfigMapGenerator: [{name: b, files: [key], options: {disableNameSuffixHash: true}}]"
	text := "\ufeff" + strings.ReplaceAll(configMap("a", "1.10"), "\n", "\r\n")
	for _, kustomization := range []string{
		"resources: [key]" + embed,
		"resources: [a.yaml]\npatches: [{path: key}]" + embed,
		"resources: [a.yaml]\npatchesStrategicMerge: [key]" + embed,
		"resources: [a.yaml]\ncomponents: [lists]" + embed,
		"resources: [embeds, key]",
		"resources: [key, embeds]",
		"resources: [key]\ngenerators: [generator.yaml]",
		"resources: [a.yaml]\ntransformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}, path: key}']" + embed,
	} {
		t.Run(kustomization, func(t *testing.T) {
			inDir(t, files{
				"kustomization.yaml": kustomization, "key": text, "a.yaml": configMap("a", "a"),
				"lists/kustomization.yaml":  "kind: Component\npatches: [{path: ../key}]",
				"embeds/kustomization.yaml": strings.Replace(embed, "[key]", "[../key]", 1),
				"generator.yaml":            "{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: b}, files: [key], options: {disableNameSuffixHash: true}}",
			})
			wantValues(t, input{Path: ".", Options: source.Options{LoadAnywhere: true}}, values{"a": "1.10", "b": text})
		})
	}
}

func TestRulesForAppliedObjectsSpareTheOthers(t *testing.T) {
	inDir(t, files{
		"kustomization.yaml":       "resources: [a.yaml]\ntransformers: [names]\npatches: [{target: {kind: Gone}, patch: '{$patch: delete, kind: Gone, metadata: {name: any}}'}]",
		"names/kustomization.yaml": "resources: [t.yaml]",
		"names/t.yaml":             "{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: a/b}, prefix: p-, fieldSpecs: [{path: metadata/name}]}",
		"a.yaml": configMap("a", "a") + "---\n{kind: Gone, metadata: {name: a/b}}\n---\n" +
			"{apiVersion: v1, kind: ConfigMap, metadata: {name: local, annotations: {config.kubernetes.io/local-config: 'true'}}, data: {'': a}}",
	})
	wantValues(t, input{Path: "."}, values{"p-a": "a"})
}

// A file is rewritten for any of these, which must not show in the result.
func TestRewritingKeepsKustomizesFoldedText(t *testing.T) {
	folded := configMap("a", ">\n    first\n      indented\n    last")
	list := "kind: List\nitems:\n- " + strings.ReplaceAll(folded, "\n", "\n  ") + "\n"
	for _, text := range []string{
		folded, folded + "  anchor: &a b\n  alias: *a\n", folded + "--- # comment\n", list, "---\n" + list,
		list + "---\n" + configMap("b", "b"), strings.Replace(list, "List", "ConfigMapList", 1),
	} {
		dir := inDir(t, files{"kustomization.yaml": "resources: [a.yaml]", "a.yaml": text})
		wantValues(t, input{Path: dir}, testkit.Values(plainBuild(t, dir)))
	}
}

func TestDownloadsAreGuarded(t *testing.T) {
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(configMap("a", "a") + "---\n" + configMap("b", "b"))
	server := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/slow.yaml" {
			<-request.Context().Done()
		}
		if request.URL.Path == "/moved.yaml" {
			http.Redirect(response, request, "/both.yaml", http.StatusFound)
		}
		fmt.Fprint(response, text)
	}))
	defer server.Close()
	inDir(t, nil)

	_, err := Run(t.Context(), Request{Request: input{Overlay: overlayOf(server.URL + "/slow.yaml")}, Timeout: 50 * time.Millisecond})
	testkit.WantError(t, err, "Timed out")
	wantValues(t, input{Overlay: overlayOf(server.URL + "/both.yaml")}, values{"a": "a", "b": "b"})
	wantValues(t, input{Overlay: overlayOf(server.URL + "/moved.yaml")}, values{"a": "a", "b": "b"})
}

// No kustomization may crash the process, hang it, or fail without a Problem.
func FuzzKustomization(f *testing.F) {
	for _, mistake := range mistakes {
		f.Add(mistake.kustomization, mistake.file)
	}
	f.Add("resources: [f]\nnamePrefix: a", configMap("a", "a"))
	f.Add("resources: [f]", "{apiVersion: 1, kind: 2, metadata: {name: 3, namespace: 4}}")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, kustomization, file string) {
		// Stay in memory, and off the network.
		if strings.ContainsAny(kustomization+file, `@\`) || strings.Contains(kustomization, "/") || strings.Contains(kustomization, "..") ||
			strings.Contains(strings.ToLower(kustomization+file), "github") || strings.Contains(file, "://") {
			return
		}
		result, err := run(t, input{Path: dir, Files: files{"kustomization.yaml": kustomization, "f": file}})
		if p, ok := errors.AsType[*problem.Problem](err); err != nil && (!ok || p.Summary == "Internal error" || p.Summary == "Timed out") {
			t.Fatal(err)
		}
		for _, object := range result.Objects {
			if _, err := manifest.ParseID(object.ID().String()); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestDoubtfulFilesGetAWarning(t *testing.T) {
	inDir(t, files{
		"kustomization.yaml": "resources: [blank.yaml, commented.yaml, off.yaml]\nsecretGenerator: [{name: a, envs: [e]}]\npatches: [{path: patch.yaml}]",
		"patch.yaml":         "",
		"blank.yaml":         "\ufeff\r\n",
		"commented.yaml":     "# Nothing yet.",
		"off.yaml.tpl":       "",
		"e":                  "# a = 'b' \nplain=a#b \"c\"\nquoted=\"" + password + "\"\ncomment=a # b\nspace=a \n" + password,
	})
	result, err := run(t, input{Path: ".", Templates: templates})
	testkit.Must(t, err)
	want := []string{"blank.yaml is empty", "patch.yaml is empty", "e:3: kustomize keeps the quotes", "e:4: kustomize keeps the comment", "e:5: kustomize keeps the trailing space", "e:6: the line has no ="}
	if !slices.EqualFunc(result.Warnings, want, func(warning *problem.Problem, text string) bool {
		return strings.HasPrefix(warning.Detail, text) && !strings.Contains(warning.Detail, password)
	}) {
		t.Errorf("warnings: %v", result.Warnings)
	}
}
