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
)

// Only the guard for its role refuses each of these files with this message.
func TestEveryRoleIsRecognised(t *testing.T) {
	const twoDocuments, bomb = "a: 1\n---\nb: 2", "&a [*a]"
	for _, test := range []struct{ kustomization, file, cause string }{
		{"resources: [f]", "kind: A", "f:1: the A has no apiVersion"},
		{"patches: [{path: f}]", "text", "f:1: a patch is an object"},
		{"patchesStrategicMerge: [f]", "text", "f:1: a patch is an object"},
		{"patchesJson6902: [{path: f, target: {name: a}}]", "text", "f:1: a patch is an object"},
		{"secretGenerator: [{name: a, envs: [f]}]", "a=" + strings.Repeat("x", 1<<16), "f:1: kustomize drops a line"},
		{"configMapGenerator: [{name: a, files: [f]}]", "\tindented\nlines\n", "f starts with a tab"},
		{"crds: [f]", "", "f is listed under crds"},
		{"replacements: [{path: f}]", twoDocuments, "f:3: kustomize reads only the first"},
		{"configurations: [f]", twoDocuments, "f:3: kustomize reads only the first"},
		{"openapi: {path: f}", twoDocuments, "f:3: kustomize reads only the first"},
		{"transformers: [f]", bomb, "f:1: an alias"},
		{`transformers: ["{apiVersion: builtin, kind: ValueAddTransformer, metadata: {name: a}, targetFilePath: f}"]`, twoDocuments, "f:3: kustomize reads only the first"},
	} {
		t.Run(test.kustomization, func(t *testing.T) {
			inDir(t, files{"kustomization.yaml": test.kustomization, "f": test.file})
			_, err := run(t, Request{Path: "."})
			testkit.WantError(t, err, test.cause)
		})
	}
}

func TestEveryFileOfABaseMayBeUTF16(t *testing.T) {
	tree := files{
		"base/kustomization.yaml": "resources: [r.yaml]\npatches: [{path: p.yaml}]\nconfigMapGenerator: [{name: env, envs: [e], options: {disableNameSuffixHash: true}}]\n",
		"base/r.yaml":             configMap("a", "a") + "---\n" + configMap("b", "é"),
		"base/p.yaml":             configMap("a", "1.10"),
		"base/e":                  "other=1\nkey=é\n",
	}
	for name, text := range tree {
		tree[name], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	}
	inDir(t, tree)
	wantValues(t, Request{Overlay: overlayOf("base")}, values{"a": "1.10", "b": "é", "env": "é"})
}

func TestAFileIsEmbeddedAsItIsAndAlsoReadAsAResource(t *testing.T) {
	text := "\ufeff" + strings.ReplaceAll(configMap("a", "a"), "\n", "\r\n")
	inDir(t, files{"key": text, "kustomization.yaml": "resources: [key]\nconfigMapGenerator: [{name: b, files: [key], options: {disableNameSuffixHash: true}}]"})
	wantValues(t, Request{Path: "."}, values{"a": "a", "b": text})
}

func TestDownloadsAreGuarded(t *testing.T) {
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(configMap("a", "a") + "---\n" + configMap("b", "b"))
	server := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/slow.yaml" {
			<-request.Context().Done()
		}
		fmt.Fprint(response, text)
	}))
	defer server.Close()
	inDir(t, nil)

	_, err := run(t, Request{Overlay: overlayOf(server.URL + "/slow.yaml"), Timeout: 50 * time.Millisecond})
	testkit.WantError(t, err, "Timed out")
	wantValues(t, Request{Overlay: overlayOf(server.URL + "/both.yaml")}, values{"a": "a", "b": "b"})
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
		result, err := run(t, Request{Path: dir, Files: files{"kustomization.yaml": kustomization, "f": file}})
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
		"kustomization.yaml": "resources: [blank.yaml, commented.yaml, off.yaml]\nsecretGenerator: [{name: a, envs: [e]}]",
		"blank.yaml":         "\ufeff\r\n",
		"commented.yaml":     "# Nothing yet.",
		"off.yaml.tpl":       "",
		"e":                  "# a = 'b' \nplain=a#b \"c\"\nquoted=\"" + password + "\"\ncomment=a # b\nspace=a \n",
	})
	result, err := run(t, Request{Path: ".", Render: substitute})
	testkit.Must(t, err)
	want := []string{"blank.yaml is empty", "e:3: kustomize keeps the quotes", "e:4: kustomize keeps the comment", "e:5: kustomize keeps the trailing space"}
	if !slices.EqualFunc(result.Warnings, want, func(warning *problem.Problem, text string) bool {
		return strings.HasPrefix(warning.Detail, text) && !strings.Contains(warning.Detail, password)
	}) {
		t.Errorf("warnings: %v", result.Warnings)
	}
}
