//go:build integration

package build

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/read/source"
)

// chartWarnings builds dir, and returns the places that its warnings list, and how often helm rendered.
func chartWarnings(t *testing.T, dir string) (places []string, renders int) {
	t.Helper()
	log := filepath.Join(t.TempDir(), "log")
	helm := filepath.Join(testkit.Dir(t, files{"helm": fmt.Sprintf("#!/bin/sh\necho $1 >>%q\nexec %q \"$@\"\n", log, testbed.Current.Path("helm"))}), "helm")
	testkit.Must(t, os.Chmod(helm, 0o700))
	result, err := Run(t.Context(), Request{Request: input{Path: dir, Options: source.Options{Helm: true, HelmPath: helm}, Typed: true}, ChartNamespaces: true})
	testkit.Must(t, err)
	for _, warning := range result.Warnings {
		listing, _, _ := strings.Cut(warning.Detail, "\n\n")
		for line := range strings.Lines(listing) {
			places = append(places, strings.Fields(warning.Summary)[1]+": "+strings.TrimSpace(line))
		}
	}
	logged, err := os.ReadFile(log)
	testkit.Must(t, err)
	return places, strings.Count(string(logged), "template")
}

func TestChartsThatMoveIn(t *testing.T) {
	for dir, want := range map[string][]string{
		"random-chart":       {"renders: cache: Secret cache, data.password", `renders: cache: Secret cache-ca, data["ca.crt"]`},
		"capabilities-chart": {"asks: exporter was told that the cluster has no monitoring.coreos.com/v1, which decides ServiceMonitor exporter"},
	} {
		got, renders := chartWarnings(t, "../../../testdata/cases/moving-in/"+dir)
		if diff := cmp.Diff(want, got); diff != "" || renders != 2 {
			t.Errorf("%s, in %d renders (-want +got):\n%s", dir, renders, diff)
		}
	}
}

func TestWhatAChartDependsOn(t *testing.T) {
	const (
		unstable = "renders: app: ConfigMap a, data.key"
		denied   = "asks: app was told that the cluster has no a.io/v1, which decides ConfigMap a"
		random   = "{{ randAlphaNum 16 | quote }}"
		hasAPI   = `{{ .Capabilities.APIVersions.Has "a.io/v1" | quote }}`
		late     = ", valuesInline: {password: __TF__password__TF__}"
	)
	a := func(value string) string { return configMap("a", value) }
	secret := func(value string) string {
		return "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata:\n  key: " + value
	}
	for name, test := range map[string]struct {
		template, chart, kustomization string
		more                           files
		want                           []string
	}{
		"a stable chart":      {template: a("x")},
		"two lists":           {template: "{apiVersion: v1, kind: List, items: []}\n---\n{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {key: " + random + "}}]}", want: []string{unstable}},
		"today's date":        {template: a(`{{ now | date "2006" | quote }}`), want: []string{unstable}},
		"a patched field":     {template: a(random), kustomization: "patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {key: x}}'}]"},
		"a renamed object":    {template: a(random), kustomization: "namePrefix: p-", want: []string{unstable}},
		"a test's name":       {template: `{apiVersion: v1, kind: Pod, metadata: {name: {{ randAlpha 5 | lower }}, annotations: {helm.sh/hook: test}}}`},
		"chance and a brace":  {template: a(random) + `  other: { {{- "a: " }}` + hasAPI + "}", want: []string{unstable, denied}},
		"chance in that file": {template: a(random) + `{{ $unused := .Capabilities.APIVersions.Has "a.io/v1" }}`, want: []string{unstable}},

		"an API beside a lookup":  {template: `{{ $unused := lookup "v1" "ConfigMap" "shop" "a" }}` + "\n---\n" + a(hasAPI), want: []string{denied}},
		"an API that is given":    {template: a(hasAPI), chart: ", apiVersions: [v1]"},
		"an API that is unwanted": {template: `{{ if and (.Capabilities.APIVersions.Has "a.io/v1") .Values.off }}` + a("x") + "{{ end }}"},
		"an API that is gone":     {template: a(`{{ .Capabilities.APIVersions.Has "policy/v1beta1/PodSecurityPolicy" | quote }}`)},
		"an API in a list":        {template: a(`{{ has "a.io/v1" $.Capabilities.APIVersions | quote }}`), want: []string{denied}},
		"an API in a helper": {
			template: a(`{{ include "has" (dict "api" (print "a.io" "/v1") "context" $) | quote }}`),
			more:     files{"charts/app/templates/_helpers.tpl": `{{ define "has" }}{{ .api | .context.Capabilities.APIVersions.Has }}{{ end }}`},
			want:     []string{denied},
		},
		"an old version":          {template: a(`{{ semverCompare ">=1.19-0" .Capabilities.KubeVersion.Version | quote }}`)},
		"a version that is given": {template: a(`{{ .Capabilities.KubeVersion.Minor | quote }}`), chart: ", kubeVersion: 1.31.0"},
		"a recent version": {
			template: a(`{{ with .Capabilities.KubeVersion }}{{ semverCompare ">=1.32-0" .GitVersion | quote }}{{ end }}`),
			want:     []string{"asks: app was told that Kubernetes is v1.34.0, which decides ConfigMap a"},
		},

		"a lookup that is not reached":   {template: `{{ if .Values.off }}{{ lookup "v1" "Node" "" "" }}{{ end }}`},
		"a lookup that keeps a value":    {template: secret(`{{ ((lookup "v1" "Secret" "shop" "s").data).key | default "eA==" }}`)},
		"a lookup that leads nowhere":    {template: `{{ $unused := lookup "v1" "Secret" "shop" "theirs" }}`},
		"a lookup that makes an object":  {template: `{{ if lookup "v1" "Secret" "shop" "theirs" }}` + a("x") + "{{ end }}", want: []string{"asks: app used lookup for the Secret theirs, and got nothing, which decides ConfigMap a"}},
		"a lookup that creates once":     {template: `{{ if not (lookup "v1" "ConfigMap" "shop" "a") }}` + a("x") + "{{ end }}", want: []string{"asks: app used lookup for the ConfigMap a, and got nothing, which decides ConfigMap a"}},
		"a lookup of another's object":   {template: a(`{{ (lookup "v1" "Service" "dns" "dns").spec | quote }}`), want: []string{"asks: app used lookup for the Service dns/dns, and got nothing"}},
		"a lookup of a list":             {template: a(`{{ lookup "v1" "Node" "" "" | len | quote }}`), want: []string{"asks: app used lookup to list each Node, and got none"}},
		"a lookup in a helper's context": {template: secret(`{{ include "old" (dict "name" "s") | default "eA==" }}{{ define "old" }}{{ ((lookup "v1" "Secret" "shop" .name).data).key | default "" }}{{ end }}`)},

		"a placeholder in a Secret":   {template: secret(`{{ print "db://" .Values.password | b64enc }}`), chart: late},
		"a placeholder in a checksum": {template: `{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {sum: "{{ sha256sum .Values.password }}"}}}`, chart: late},
		"a placeholder in a hash":     {template: secret(`{{ sha256sum .Values.password | b64enc }}`), chart: late, want: []string{"computes: app: Secret s, data.key"}},
		"a placeholder in base64":     {template: a(`{{ b64enc .Values.password }}`), chart: late, want: []string{"computes: app: ConfigMap a, data.key"}},
	} {
		t.Run(name, func(t *testing.T) {
			tree := files{
				"kustomization.yaml":            "helmCharts: [{name: app, namespace: shop" + test.chart + "}]\n" + test.kustomization,
				"charts/app/Chart.yaml":         "{apiVersion: v2, name: app, version: 1.0.0}",
				"charts/app/values.yaml":        "password: ''",
				"charts/app/templates/all.yaml": test.template,
				"charts/app/templates/b.yaml":   configMap("b", "b"),
			}
			maps.Copy(tree, test.more)
			got, renders := chartWarnings(t, testkit.Dir(t, tree))
			if diff := cmp.Diff(test.want, got); diff != "" || renders != 2 {
				t.Errorf("in %d renders (-want +got):\n%s", renders, diff)
			}
		})
	}
}

func TestAPackedSubchartIsTraced(t *testing.T) {
	dir := testkit.Dir(t, files{
		"kustomization.yaml":     "helmCharts: [{name: app}]",
		"charts/app/Chart.yaml":  "{apiVersion: v2, name: app, version: 1.0.0, dependencies: [{name: part, alias: renamed, version: 1.0.0}]}",
		"charts/app/values.yaml": "renamed: {api: a.io/v1}",
		"part/Chart.yaml":        "{apiVersion: v2, name: part, version: 1.0.0}",
		"part/templates/a.yaml":  `{{ if .Capabilities.APIVersions.Has .Values.api }}` + configMap("a", "a") + "{{ end }}",
	})
	testkit.Must(t, exec.Command(testbed.Current.Path("helm"), "package", dir+"/part", "--destination", dir+"/charts/app/charts").Run())
	if got, _ := chartWarnings(t, dir); len(got) != 1 || !strings.HasSuffix(got[0], "no a.io/v1, which decides ConfigMap a") {
		t.Errorf("got %q", got)
	}
}

func TestAChartThatRefusesOtherAnswersIsStillCompared(t *testing.T) {
	got, _ := chartWarnings(t, testkit.Dir(t, files{
		"kustomization.yaml":          "helmCharts: [{name: app}]",
		"charts/app/Chart.yaml":       "{apiVersion: v2, name: app, version: 1.0.0}",
		"charts/app/values.yaml":      "",
		"charts/app/templates/a.yaml": `{{ if .Capabilities.APIVersions.Has "a.io/v1" }}{{ fail "no" }}{{ end }}` + configMap("a", "{{ uuidv4 }}"),
	}))
	if len(got) != 2 || got[0] != "renders: app: ConfigMap a, data.key" || !strings.Contains(got[1], "may depend") {
		t.Errorf("got %q", got)
	}
}
