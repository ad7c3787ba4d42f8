//go:build integration

package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/read/source"
)

func TestHelmChart(t *testing.T) {
	options := source.Options{Helm: true, HelmPath: testbed.Current.Path("helm")}
	inDir(t, files{
		"charts/app/Chart.yaml":             "{apiVersion: v2, name: app, version: 1.0.0}",
		"charts/app/values.yaml":            "{greeting: hello, audience: world}",
		"charts/app/templates/_helpers.tpl": `{{ define "text" }}{{ required "set audience" .Values.audience | printf "%s %s" .Values.greeting }}{{ end }}`,
		"charts/app/templates/a.yaml":       configMap("{{ .Release.Name }}", `{{ include "text" . }}`),
		"values.yaml.tpl":                   "greeting: ${x}",
		"bomb.yaml":                         "a: &a [*a]",
	})
	request := func(chart types.HelmChart) input {
		chart.Name, chart.ReleaseName = "app", "release"
		return input{Overlay: &types.Kustomization{HelmCharts: []types.HelmChart{chart}}, Options: options, Templates: templates}
	}
	wantValues(t, request(types.HelmChart{}), values{"release": "hello world"})
	wantValues(t, request(types.HelmChart{ValuesFile: "values.yaml", ValuesInline: map[string]any{"audience": "you"}}), values{"release": "rendered you"})

	_, err := run(t, request(types.HelmChart{ValuesInline: map[string]any{"audience": ""}}))
	testkit.WantError(t, err, "Helm failed", "set audience")
	_, err = run(t, request(types.HelmChart{AdditionalValuesFiles: []string{"values.yaml"}}))
	testkit.WantError(t, err, "Values file not on disk")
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
	wantValues(t, input{Path: ".", Options: source.Options{AlphaPlugins: true, Exec: true}}, values{"a": "after"})

	for missing, options := range map[string]source.Options{
		"enable_exec": {AlphaPlugins: true}, "enable_alpha_plugins": {Exec: true, Helm: true, LoadAnywhere: true},
	} {
		_, err := run(t, input{Path: ".", Options: options})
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
	wantValues(t, input{Path: ".", Options: source.Options{AlphaPlugins: true}}, values{"a": "generated"})
}

func TestWhatProgramsPrintIsGuarded(t *testing.T) {
	const emptyAllowList = "{apiVersion: example.com/v1, kind: AllowList, metadata: {name: a}, items: []}\n"
	const function = `{apiVersion: example.com/v1, kind: Print, metadata: {name: a, annotations: {config.kubernetes.io/function: "exec: {path: ./print}"}}}`
	const plugin = "plugins/example.com/v1/print/Print"
	nested := configMap("a", strings.Repeat("[", 201)+strings.Repeat("]", 201))
	for _, test := range []struct{ kustomization, printed, cause string }{
		{"helmCharts: [{name: app}]", emptyAllowList, "what helm printed for app/templates/a.yaml:1: kustomize takes any kind"},
		{"helmCharts: [{name: app}]", nested, "limit on nesting depth"},
		{"generators: [function.yaml]", configMap("a", "&a [*a]"), "an alias refers to the anchor"},
		{"generators: [plugin.yaml]", configMap("a", "&a [*a]"), "an alias refers to the anchor"},
		{"generators: [plugin.yaml]", strings.Repeat("{apiVersion: v1, kind: A, metadata: {name: a}}\n", 2), "Put a line with ---"},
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
			_, err := run(t, input{Path: ".", Options: source.Options{AlphaPlugins: true, Exec: true, Helm: true, HelmPath: testbed.Current.Path("helm")}})
			testkit.WantError(t, err, test.cause)
		})
	}
}

func TestAStoppedBuildLeavesNoProgramAndNoFile(t *testing.T) {
	const plugin = "plugins/example.com/v1/hang/Hang"
	// It holds the pipe open from a process of its own, as a wrapper script does.
	const script = "#!/bin/sh\n[ $1 = version ] && exec echo v3.0.0\nsleep 60 3>$PIPE\n"
	for name, kustomization := range map[string]string{
		"helm":     "helmCharts: [{name: app, valuesInline: {password: a}}]",
		"git":      "resources: ['file:///nowhere/repository.git']",
		"a plugin": "generators: ['{apiVersion: example.com/v1, kind: Hang, metadata: {name: a}}']",
	} {
		t.Run(name, func(t *testing.T) {
			dir, temp := inDir(t, files{"kustomization.yaml": kustomization, "charts/app/values.yaml": "a: b", "bin/helm": script, "bin/git": script, plugin: script}), t.TempDir()
			testkit.Must(t, errors.Join(os.Chmod("bin/helm", 0o700), os.Chmod("bin/git", 0o700), os.Chmod(plugin, 0o700), exec.Command("mkfifo", "pipe").Run()))
			t.Setenv("PATH", filepath.Join(dir, "bin")+":"+os.Getenv("PATH"))
			t.Setenv("PIPE", filepath.Join(dir, "pipe"))
			t.Setenv("KUSTOMIZE_PLUGIN_HOME", filepath.Join(dir, "plugins"))
			t.Setenv("TMPDIR", temp)

			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			failed := make(chan error)
			go func() {
				_, err := Run(ctx, Request{Request: input{Path: ".", Options: source.Options{Helm: true, AlphaPlugins: true}}})
				failed <- err
			}()
			pipe, err := os.Open("pipe") // It waits for the program.
			testkit.Must(t, err)
			defer pipe.Close()
			stop()
			testkit.WantError(t, <-failed, "Interrupted")

			if left := listing(t, temp)[1:]; len(left) > 0 {
				t.Errorf("left on disk: %v", left)
			}
			testkit.Must(t, pipe.SetReadDeadline(time.Now().Add(20*time.Second)))
			if _, err := pipe.Read([]byte{0}); !errors.Is(err, io.EOF) {
				t.Errorf("the program still runs: %v", err)
			}
		})
	}
}

func TestARemoteBaseCannotReadTheDisk(t *testing.T) {
	local := testkit.Dir(t, files{"key": password, "base/kustomization.yaml": password + ": a"})
	key := strconv.Quote(filepath.Join(local, "key"))
	repository := testkit.Dir(t, files{
		"fine/kustomization.yaml.tpl":  "resources: [../sibling]",
		"sibling/kustomization.yaml":   "resources: [a.yaml]",
		"sibling/a.yaml.tpl":           configMap("a", "${upper(x)}"),
		"file/kustomization.yaml.tpl":  "namePrefix: ${file(" + key + ")}",
		"upward/kustomization.yaml":    "resources: [../file]",
		"nested/kustomization.yaml":    "resources: [a.yaml]",
		"nested/a.yaml.tpl":            "${templatestring(" + strconv.Quote("$${core::filebase64("+key+")}") + ", {})}",
		"link/kustomization.yaml":      "configMapGenerator: [{name: a, files: [key]}]",
		"plugin/kustomization.yaml":    "generators: ['{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: a}, files: [key]}']",
		"directory/kustomization.yaml": "resources: [" + strings.Repeat("../", 20) + local + "/base]",
	})
	for _, link := range []string{"link/key.tpl", "plugin/key.tpl"} {
		testkit.Must(t, os.Symlink(filepath.Join(local, "key"), filepath.Join(repository, link)))
	}
	testkit.Must(t, testbed.CommitAll(t.Context(), repository, "v1"))
	inDir(t, files{"own.yaml.tpl": configMap("own", "${file("+key+")}")})
	request := func(dir string) input {
		return input{Overlay: overlayOf("file://"+repository+"//"+dir, "own.yaml"), Templates: templates, Options: source.Options{LoadAnywhere: true}}
	}

	wantValues(t, request("fine"), values{"a": "RENDERED", "own": password})
	for dir, cause := range map[string]string{
		"file": "reads the local disk", "upward": "reads the local disk", "nested": "reads the local disk",
		"link": "outside its repository", "plugin": "outside its repository", "directory": "outside its repository",
	} {
		_, err := run(t, request(dir))
		testkit.WantError(t, err, cause)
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

	wantValues(t, input{Path: address("base", "v1")}, values{"a": "remote"})
	wantValues(t, input{Overlay: overlayOf(address("base", "v1"))}, values{"a": "remote"})
	_, err := run(t, input{Path: address("base", "v2")})
	testkit.WantError(t, err, "Cannot fetch a remote base", "v2")
	_, err = run(t, input{Overlay: overlayOf(address("bad", "v1"))})
	testkit.WantError(t, err, "bad/a.yaml:1")

	if left := listing(t, clones)[1:]; len(left) > 0 {
		t.Errorf("clones were left behind: %s", strings.Join(left[:1], " "))
	}
}
