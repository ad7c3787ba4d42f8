//go:build integration

package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
)

func TestHelmChart(t *testing.T) {
	options := Options{Helm: true, HelmPath: testbed.Current.Path("helm")}
	inDir(t, files{
		"charts/app/Chart.yaml":             "{apiVersion: v2, name: app, version: 1.0.0}",
		"charts/app/values.yaml":            "{greeting: hello, audience: world}",
		"charts/app/templates/_helpers.tpl": `{{ define "text" }}{{ required "set audience" .Values.audience | printf "%s %s" .Values.greeting }}{{ end }}`,
		"charts/app/templates/a.yaml":       configMap("{{ .Release.Name }}", `{{ include "text" . }}`),
		"values.yaml.tpl":                   "greeting: ${x}",
		"bomb.yaml":                         "a: &a [*a]",
	})
	request := func(chart types.HelmChart) Request {
		chart.Name, chart.ReleaseName = "app", "release"
		return Request{Overlay: &types.Kustomization{HelmCharts: []types.HelmChart{chart}}, Options: options, Render: substitute}
	}
	wantValues(t, request(types.HelmChart{}), values{"release": "hello world"})
	wantValues(t, request(types.HelmChart{ValuesFile: "values.yaml", ValuesInline: map[string]any{"audience": "you"}}), values{"release": "rendered you"})

	_, err := run(t, request(types.HelmChart{ValuesInline: map[string]any{"audience": ""}}))
	testkit.WantError(t, err, "Helm failed", "set audience")
	_, err = run(t, request(types.HelmChart{ValuesFile: "bomb.yaml"}))
	testkit.WantError(t, err, "bomb.yaml:1: an alias")
}

func TestExecFunction(t *testing.T) {
	inDir(t, files{
		"kustomization.yaml": "resources: [a.yaml]\ntransformers: [function.yaml]",
		"a.yaml":             configMap("a", "before"),
		"function.yaml":      `{apiVersion: example.com/v1, kind: Edit, metadata: {name: e, annotations: {config.kubernetes.io/function: "exec: {path: ./edit.sh}"}}}`,
		"edit.sh":            "#!/bin/sh\nexec sed s/before/after/\n",
	})
	testkit.Must(t, os.Chmod("edit.sh", 0o700))
	wantValues(t, Request{Path: ".", Options: Options{AlphaPlugins: true, Exec: true}}, values{"a": "after"})

	for missing, options := range map[string]Options{
		"enable_exec": {AlphaPlugins: true}, "enable_alpha_plugins": {Exec: true, Helm: true, LoadAnywhere: true},
	} {
		_, err := run(t, Request{Path: ".", Options: options})
		testkit.WantError(t, err, missing+" = true")
	}
}

func TestExecPlugin(t *testing.T) {
	dir := inDir(t, files{
		"kustomization.yaml":                 "generators: [plugin.yaml]",
		"plugin.yaml":                        "{apiVersion: example.com/v1, kind: Greet, metadata: {name: a}}",
		"plugins/example.com/v1/greet/Greet": "#!/bin/sh\ncat <<END\n" + configMap("a", "generated") + "END\n",
	})
	testkit.Must(t, os.Chmod("plugins/example.com/v1/greet/Greet", 0o700))
	t.Setenv("KUSTOMIZE_PLUGIN_HOME", filepath.Join(dir, "plugins"))
	wantValues(t, Request{Path: ".", Options: Options{AlphaPlugins: true}}, values{"a": "generated"})
}

func TestWhatProgramsPrintIsGuarded(t *testing.T) {
	const emptyAllowList = "{apiVersion: example.com/v1, kind: AllowList, metadata: {name: a}, items: []}\n"
	const function = `{apiVersion: example.com/v1, kind: Print, metadata: {name: a, annotations: {config.kubernetes.io/function: "exec: {path: ./print}"}}}`
	const plugin = "plugins/example.com/v1/print/Print"
	nested := configMap("a", strings.Repeat("[", 201)+strings.Repeat("]", 201))
	for _, test := range []struct{ kustomization, printed, cause string }{
		{"helmCharts: [{name: app}]", emptyAllowList, "what helm printed for app/templates/a.yaml:3: kustomize takes any kind"},
		{"helmCharts: [{name: app}]", nested, "limit on nesting depth"},
		{"generators: [function.yaml]", configMap("a", "&a [*a]"), "an alias refers to the anchor"},
		{"generators: [plugin.yaml]", configMap("a", "&a [*a]"), "an alias refers to the anchor"},
		{"generators: [plugin.yaml]", configMap("a", "a") + "...\r---\r" + configMap("b", "b"), "kustomize would ignore this document"},
	} {
		t.Run(test.kustomization, func(t *testing.T) {
			script := "#!/bin/sh\nexec cat charts/app/templates/a.yaml\n"
			dir := inDir(t, files{
				"kustomization.yaml":          test.kustomization,
				"charts/app/Chart.yaml":       "{apiVersion: v2, name: app, version: 1.0.0}",
				"charts/app/values.yaml":      "",
				"charts/app/templates/a.yaml": test.printed,
				"function.yaml":               function,
				"plugin.yaml":                 "{apiVersion: example.com/v1, kind: Print, metadata: {name: a}}",
				"print":                       script,
				plugin:                        script,
			})
			testkit.Must(t, errors.Join(os.Chmod("print", 0o700), os.Chmod(plugin, 0o700)))
			t.Setenv("KUSTOMIZE_PLUGIN_HOME", filepath.Join(dir, "plugins"))
			_, err := run(t, Request{Path: ".", Options: Options{AlphaPlugins: true, Exec: true, Helm: true, HelmPath: testbed.Current.Path("helm")}})
			testkit.WantError(t, err, test.cause)
		})
	}
}

func TestRemoteBase(t *testing.T) {
	repository := testkit.Dir(t, files{
		"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": configMap("a", "remote"),
		"bad/kustomization.yaml": "resources: [a.yaml]", "bad/a.yaml": "&a [*a]",
	})
	testkit.Must(t, testbed.CommitAll(t.Context(), repository, "v1"))
	inDir(t, nil)
	clones := t.TempDir()
	t.Setenv("TMPDIR", clones)
	address := func(dir, ref string) string { return fmt.Sprintf("file://%s//%s?ref=%s", repository, dir, ref) }

	wantValues(t, Request{Path: address("base", "v1")}, values{"a": "remote"})
	wantValues(t, Request{Overlay: overlayOf(address("base", "v1"))}, values{"a": "remote"})
	_, err := run(t, Request{Path: address("base", "v2")})
	testkit.WantError(t, err, "Cannot fetch a remote base", "v2")
	_, err = run(t, Request{Overlay: overlayOf(address("bad", "v1"))})
	testkit.WantError(t, err, "bad/a.yaml:1")

	if left := listing(t, clones)[1:]; len(left) > 0 {
		t.Errorf("clones were left behind: %s", strings.Join(left[:1], " "))
	}
}
