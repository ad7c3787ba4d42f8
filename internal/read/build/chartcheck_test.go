//go:build integration

package build

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
)

// chartStops builds dir, and returns the places that its stop lists, each after the start of its summary,
// and how often helm rendered. It also checks that the stop ends with the entries that it gives for accept.
func chartStops(t *testing.T, dir string) (places []string, renders int) {
	t.Helper()
	log := filepath.Join(t.TempDir(), "log")
	helm := filepath.Join(testkit.Dir(t, files{"helm": fmt.Sprintf("#!/bin/sh\necho $1 >>%q\nexec %q \"$@\"\n", log, testbed.Current.Path("helm"))}), "helm")
	testkit.Must(t, os.Chmod(helm, 0o700))
	request := chartRequest(dir)
	request.Options.HelmPath = helm
	_, stop := Run(t.Context(), request)
	logged, err := os.ReadFile(log)
	testkit.Must(t, err)
	if stop != nil {
		for _, section := range stopSection.FindAllStringSubmatch(stop.Error(), -1) {
			for line := range strings.Lines(section[2]) {
				places = append(places, section[1]+": "+strings.TrimSpace(line))
			}
			request.Accept = append(request.Accept, strings.Split(section[3], `", "`)...)
		}
		if _, err := Run(t.Context(), request); err != nil {
			t.Errorf("with accept = %q: %v", request.Accept, err)
		}
	}
	return places, strings.Count(string(logged), "template")
}

var stopSection = regexp.MustCompile(`(?ms)^Chart (\w+ \w+ \w+)[^:]*:\s+(.*?)\n\n.*?accept = \["(.*?)"\]`)

func TestChartsThatMoveIn(t *testing.T) {
	for dir, want := range map[string][]string{
		"random-chart":       {"renders differently each: cache: _/Secret/default/cache, data.password", `renders differently each: cache: _/Secret/default/cache-ca, data["ca.crt"]`},
		"capabilities-chart": {"asks which APIs: exporter: monitoring.coreos.com/ServiceMonitor/default/exporter depends on monitoring.coreos.com/v1"},
	} {
		got, _ := chartStops(t, "../../../testdata/cases/moving-in/"+dir)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", dir, diff)
		}
	}
}

func TestWhatAChartDependsOn(t *testing.T) {
	const (
		unstable     = "renders differently each: app: _/ConfigMap/shop/a, data.key"
		sought       = "looks for objects: app: _/ConfigMap/shop/a depends on "
		denied       = "asks which APIs: app: _/ConfigMap/shop/a, data.key depends on a.io/v1"
		random       = "{{ randAlphaNum 16 | quote }}"
		hasAPI       = `{{ .Capabilities.APIVersions.Has "a.io/v1" | quote }}`
		rendersValue = "{{ tpl .Values.text . | quote }}"
		late         = ", valuesInline: {password: __TF__password__TF__}"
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
		"a renamed object":    {template: a(random), kustomization: "namePrefix: p-", want: []string{strings.Replace(unstable, "/a,", "/p-a,", 1)}},
		"a patched number":    {template: a("{{ randInt 1 1000000000 }}"), kustomization: "patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {key: x}}'}]"},
		"a deleted object":    {template: a(random), kustomization: "patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, $patch: delete}'}]"},
		"a made-up name":      {template: configMap(`a-{{ randNumeric 12 }}`, "x"), want: []string{"renders differently each: app: _/ConfigMap/shop/a-N, its name"}},
		"a test's name":       {template: `{apiVersion: v1, kind: Pod, metadata: {name: {{ randAlpha 5 | lower }}, annotations: {helm.sh/hook: test}}}`},
		"chance and a brace":  {template: a(random) + `  other: { {{- "a: " }}` + hasAPI + "}", want: []string{unstable, strings.Replace(denied, "key", "other.a", 1)}},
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
		"an API in a helper that has no root": {
			template: a(`{{ include "outer" (dict "can" .Capabilities) | quote }}`),
			more:     files{"charts/app/templates/_helpers.tpl": `{{ define "outer" }}{{ include "inner" (dict "can" .can) }}{{ end }}{{ define "inner" }}{{ .can.APIVersions.Has "a.io/v1" }}{{ end }}`},
			want:     []string{denied},
		},
		"an API that only some releases have": {template: a(`{{ .Capabilities.APIVersions.Has "resource.k8s.io/v1" | quote }}`), want: []string{strings.Replace(denied, "a.io", "resource.k8s.io", 1)}},
		"an old version":                      {template: a(`{{ semverCompare ">=1.19-0" .Capabilities.KubeVersion.Version | quote }}`)},
		"a version that is given":             {template: a(`{{ .Capabilities.KubeVersion.Minor | quote }}`), chart: ", kubeVersion: 1.31.0"},
		"a recent version": {
			template: a(`{{ with .Capabilities.KubeVersion }}{{ semverCompare ">=1.32-0" .GitVersion | quote }}{{ end }}`),
			want:     []string{"asks for the: app: _/ConfigMap/shop/a, data.key"},
		},

		"a lookup that is not reached":   {template: `{{ if .Values.off }}{{ lookup "v1" "Node" "" "" }}{{ end }}`},
		"a lookup that keeps a value":    {template: secret(`{{ ((lookup "v1" "Secret" "shop" "s").data).key | default "eA==" }}`)},
		"a lookup that leads nowhere":    {template: `{{ $unused := lookup "v1" "Secret" "shop" "theirs" }}`},
		"a lookup that makes an object":  {template: `{{ if lookup "v1" "Secret" "shop" "theirs" }}` + a("x") + "{{ end }}", want: []string{sought + "the Secret theirs"}},
		"a lookup that creates once":     {template: `{{ if not (lookup "v1" "ConfigMap" "shop" "a") }}` + a("x") + "{{ end }}", want: []string{sought + "the ConfigMap a"}},
		"a lookup of another's object":   {template: a(`{{ (lookup "v1" "Service" "dns" "dns").spec | quote }}`), want: []string{sought + "the Service dns"}},
		"a lookup of a list":             {template: a(`{{ lookup "v1" "Node" "" "" | len | quote }}`), want: []string{sought + "each Node"}},
		"a lookup in a helper's context": {template: secret(`{{ include "old" (dict "name" "s") | default "eA==" }}{{ define "old" }}{{ ((lookup "v1" "Secret" "shop" .name).data).key | default "" }}{{ end }}`)},
		"a lookup that only checks":      {template: `{{ if lookup "v1" "Node" "" "" }}{{ if .Values.off }}{{ fail "no" }}{{ end }}{{ end }}`},
		"a lookup that copies": {
			template: `{{ with (lookup "v1" "Secret" "other" "theirs").data }}` + a("x") + "{{ end }}",
			want:     []string{"looks for objects: app: whether app/templates/all.yaml gives objects depends on the Secret theirs"},
		},

		"an install":                  {template: a(`{{ .Release.IsInstall | quote }}`), want: []string{"renders differently on: app: _/ConfigMap/shop/a, data.key"}},
		"a revision":                  {template: configMap("a-{{ $.Release.Revision }}", "x"), want: []string{"renders differently on: app: _/ConfigMap/shop/a-1"}},
		"an upgrade that only checks": {template: a("x") + `{{ if .Release.IsUpgrade }}{{ fail "give the password" }}{{ end }}`},

		"an API in a value":    {template: a(rendersValue), chart: `, valuesInline: {text: '{{ if $.Capabilities.APIVersions.Has "a.io/v1" }}x{{ end }}'}`, want: []string{denied}},
		"a version in a value": {template: a(rendersValue), chart: `, valuesInline: {text: '{{ .Capabilities.KubeVersion.Minor }}'}`, want: []string{"asks for the: app: _/ConfigMap/shop/a, data.key"}},
		"a lookup in a value":  {template: a(rendersValue), chart: `, valuesInline: {text: '{{ lookup "v1" "Node" "" "" | len }}'}`, want: []string{sought + "the Object that a value looks up"}},
		"a value that is text": {template: a(`{{ .Values.text | quote }}`), chart: `, valuesInline: {text: '{{ lookup "v1" "Node" "" "" }}'}`},
		"a revision in a default": {
			template: a(`{{ include "render" (dict "value" .Values.text "context" $) }}`),
			more:     files{"charts/app/values.yaml": "text: r{{ .Release.Revision }}", "charts/app/templates/_helpers.tpl": `{{ define "render" }}{{ tpl .value .context }}{{ end }}`},
			want:     []string{"renders differently on: app: _/ConfigMap/shop/a, data.key"},
		},

		"a placeholder in an annotation": {
			template: `{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {a: "{{ b64enc .Values.password }}"}}}`, chart: late,
			want: []string{"computes a field: app: _/Pod/shop/a, metadata.annotations.a"},
		},
		"a placeholder in a Secret":   {template: secret(`{{ print "db://" .Values.password | b64enc }}`), chart: late},
		"a placeholder in a checksum": {template: `{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {sum: "{{ sha256sum .Values.password }}"}}}`, chart: late},
		"a placeholder in a hash":     {template: secret(`{{ sha256sum .Values.password | b64enc }}`), chart: late, want: []string{"computes a field: app: _/Secret/shop/s, data.key"}},
		"a placeholder in base64":     {template: a(`{{ b64enc .Values.password }}`), chart: late, want: []string{"computes a field: app: _/ConfigMap/shop/a, data.key"}},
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
			got, renders := chartStops(t, testkit.Dir(t, tree))
			for i := range got {
				got[i] = regexp.MustCompile(`\d{12}`).ReplaceAllString(got[i], "N")
			}
			if diff := cmp.Diff(test.want, got); diff != "" || renders > 3 || got == nil && renders != 2 {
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
	if got, _ := chartStops(t, dir); len(got) != 1 || !strings.HasSuffix(got[0], "ConfigMap/default/a depends on a.io/v1") {
		t.Errorf("got %q", got)
	}
}

func TestAChartThatRefusesOtherAnswersIsStillCompared(t *testing.T) {
	got, _ := chartStops(t, testkit.Dir(t, files{
		"kustomization.yaml":          "helmCharts: [{name: app}]",
		"charts/app/Chart.yaml":       "{apiVersion: v2, name: app, version: 1.0.0}",
		"charts/app/values.yaml":      "",
		"charts/app/templates/a.yaml": `{{ if .Capabilities.APIVersions.Has "a.io/v1" }}{{ .Values.no.such }}{{ end }}` + configMap("a", "{{ uuidv4 }}"),
	}))
	if len(got) != 2 || got[0] != "renders differently each: app: _/ConfigMap/default/a, data.key" || got[1] != "could not be: app: each ConfigMap" {
		t.Errorf("got %q", got)
	}
}
