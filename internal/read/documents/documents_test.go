package documents

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/read/render"
)

func inTree(t *testing.T) {
	t.Helper()
	t.Chdir(testkit.Dir(t, testkit.Files{
		"k8s/a.yaml":          testkit.ConfigMap("a", "${x}") + "---\n" + testkit.ConfigMap("b", "b"),
		"k8s/deep/er/c.yaml":  testkit.ConfigMap("c", "c"),
		"k8s/deep/d.json":     `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"d"},"data":{"key":"d"}}`,
		"k8s/dir.yaml/e.txt":  "",
		"templates/t.yml.tpl": testkit.ConfigMap("t", "${x}"),
		"blank/empty.yaml":    "# nothing\n",
	}))
}

// templates renders ${x}.
var templates, _ = render.New(cty.ObjectVal(map[string]cty.Value{"x": cty.StringVal("rendered")}))

func TestRead(t *testing.T) {
	inTree(t)
	type values = map[string]string
	for name, test := range map[string]struct {
		request Request
		want    values
	}{
		"one level":               {Request{Pattern: "k8s/*.yaml"}, values{"a": "${x}", "b": "b"}},
		"any depth":               {Request{Pattern: "./k8s/**/*.{yaml,json}"}, values{"a": "${x}", "b": "b", "c": "c", "d": "d"}},
		"exclude like pattern":    {Request{Pattern: "k8s/**/*.yaml", Exclude: []string{"./k8s/a.yaml"}}, values{"c": "c"}},
		"exclude from wildcards":  {Request{Pattern: "k8s/**/*.yaml", Exclude: []string{"deep/**"}}, values{"a": "${x}", "b": "b"}},
		"every match is rendered": {Request{Pattern: "{k8s,templates}/*.y*", Templates: templates}, values{"a": "rendered", "b": "b", "t": "rendered"}},
		"content":                 {Request{Content: testkit.ConfigMap("a", "${x}"), Templates: templates}, values{"a": "rendered"}},
		"allow_empty":             {Request{Pattern: "missing/*.yaml", AllowEmpty: true}, values{}},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := Read(t.Context(), test.request)
			testkit.Must(t, err)
			if diff := cmp.Diff(test.want, testkit.Values(result.Objects)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	inTree(t)
	testkit.Must(t, os.Symlink("gone", "blank/link.yml"))
	for cause, request := range map[string]Request{
		"k8s matches *.yml":              {Pattern: "k8s/*.yml"},
		"allow_empty":                    {Pattern: "blank/*.yaml"},
		"no object in content":           {Content: "# nothing"},
		"t.yml.tpl is a template":        {Pattern: "templates/*"},
		"not a valid pattern":            {Pattern: "k8s/*", Exclude: []string{"["}},
		"link.yml links to a file that ": {Pattern: "blank/*", AllowEmpty: true},
	} {
		_, err := Read(t.Context(), request)
		testkit.WantError(t, err, cause)
	}
}

func TestABlankFileGetsAWarning(t *testing.T) {
	inTree(t)
	result, err := Read(t.Context(), Request{Pattern: "k8s/**"})
	if err != nil || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Detail, "e.txt is empty") {
		t.Errorf("got %v, %v", result.Warnings, err)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, count := range []int{300, 3000} {
		var content strings.Builder
		for i := range count {
			content.WriteString("---\n" + testkit.ConfigMap(fmt.Sprint("name-", i), "value"))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				_, err := Read(b.Context(), Request{Content: content.String(), Typed: true})
				testkit.Must(b, err)
			}
		})
	}
}
