//go:build integration

package build

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/source"
)

// chartRequest has the data sources' defaults.
func chartRequest(dir string) Request {
	options := source.Options{Helm: true, HelmPath: testbed.Current.Path("helm")}
	return Request{Request: input{Path: dir, Options: options, Typed: true}, ChartNamespaces: true, FollowHooks: true}
}

// appChart is a kustomization beside the chart app, which has one template.
func appChart(t *testing.T, kustomization, template string, more files) Request {
	t.Helper()
	tree := files{"kustomization.yaml": kustomization, "charts/app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}", "charts/app/templates/all.yaml": template}
	maps.Copy(tree, more)
	return chartRequest(testkit.Dir(t, tree))
}

func mustRun(t *testing.T, request Request) manifest.Result {
	t.Helper()
	result, err := Run(t.Context(), request)
	testkit.Must(t, err)
	return result
}

func namesIn(result manifest.Result) string {
	var names []string
	for _, object := range result.Objects {
		names = append(names, object.ID().Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestChartCases(t *testing.T) {
	for dir, want := range map[string]string{
		"chart-default-no": "c", "hooks-share-a-name": "c", "null-value": "web", "subchart-twice": "inner outer zones.shop.example.com",
	} {
		result := mustRun(t, chartRequest("../../../testdata/cases/charts/"+dir))
		if got := namesIn(result); got != want || strings.Contains(testkit.JSON(t, result.Objects), "cpu") {
			t.Errorf("%s gives %v", dir, result.Objects)
		}
	}
}

func TestValuesMeanWhatTheyDoToHelm(t *testing.T) {
	const (
		inline    = `{gone: null, deep: {gone: null, new: null}, items: [null, {}], empty: {}, both: inline, text: "no", big: 12345678}`
		generator = "{apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: a}, name: app, valuesInline: " + inline + "}"
	)
	more := files{
		"charts/app/values.yaml": "{debug: no, mode: 0644, blank: null, gone: 1, deep: {gone: 1, kept: 1, blank: null}, both: chart, filed: 1}",
		"file.yaml":              "{both: file, filed: null, flag: off}",
		"last.yaml":              "{both: last}",
		"inline.yaml":            inline,
		"generator.yaml":         generator,
	}
	for kustomization, valuesFiles := range map[string]string{
		"helmCharts: [{name: app}]":                                                                    "",
		"helmCharts: [{name: app, valuesFile: file.yaml}]":                                             "file.yaml",
		"helmCharts: [{name: app, valuesInline: INLINE}]":                                              "inline.yaml",
		"helmCharts: [{name: app, valuesInline: INLINE, valuesFile: file.yaml}]":                       "file.yaml inline.yaml",
		"helmCharts: [{name: app, valuesInline: INLINE, valuesFile: file.yaml, valuesMerge: merge}]":   "inline.yaml file.yaml",
		"helmCharts: [{name: app, valuesInline: INLINE, valuesFile: file.yaml, valuesMerge: replace}]": "inline.yaml",
		"helmCharts: [{name: app, valuesInline: INLINE, valuesMerge: merge}]":                          "inline.yaml charts/app/values.yaml",
		"helmCharts: [{name: app, valuesInline: INLINE, additionalValuesFiles: [last.yaml]}]":          "inline.yaml last.yaml",
		"helmChartInflationGenerator: [{chartName: app, valuesLocal: INLINE}]":                         "inline.yaml",
		"generators: [generator.yaml]":                                                                 "inline.yaml",
		"generators: ['" + generator + "']":                                                            "inline.yaml",
	} {
		request := appChart(t, strings.Replace(kustomization, "INLINE", inline, 1), configMap("a", "{{ toJson .Values | quote }}"), more)
		helm := testbed.Command(t.Context(), t.TempDir(), request.Options.HelmPath, "template", "charts/app")
		for file := range strings.FieldsSeq(valuesFiles) {
			helm.Args = append(helm.Args, "-f", file)
		}
		helm.Dir = request.Path
		printed, err := testbed.Output(helm)
		testkit.Must(t, err)
		if diff := cmp.Diff(testkit.Values(testkit.Objects(t, printed)), testkit.Values(mustRun(t, request).Objects)); diff != "" {
			t.Errorf("%s (-helm +build):\n%s", kustomization, diff)
		}
	}
}

func TestWithoutNormalizeAChartGivesWhatKustomizeDoes(t *testing.T) {
	request := chartRequest("../../../testdata/cases/charts/chart-default-no")
	request.Typed = false
	if got := namesIn(mustRun(t, request)); got != "c debug-console" {
		t.Errorf("got %s", got)
	}
}

func TestAChartIsToldWhatAClusterServes(t *testing.T) {
	want := map[string]bool{
		"policy/v1beta1": false, "extensions/v1beta1": false, "autoscaling/v2beta2": false, "batch/v1beta1/CronJob": false,
		"policy/v1": true, "policy/v1/PodDisruptionBudget": true, "v1/Service": true, "apiregistration.k8s.io/v1": true,
		"own.io/v1": true, "listed.io/v1/Thing": true, "kinds.io/v1": true, "kinds.io/v1/Other": false, "chart.io/v1": true, "unlisted.io/v1": false,
		"networking.k8s.io/v1beta1": true,
	}
	template := []byte("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  version: {{ .Capabilities.KubeVersion }}\n")
	for api := range want {
		template = fmt.Appendf(template, "  %s: '{{ .Capabilities.APIVersions.Has %[1]q }} {{ has %[1]q .Capabilities.APIVersions }}'\n", api)
	}
	request := appChart(t, "helmCharts: [{name: app, includeCRDs: true, apiVersions: [chart.io/v1], kubeVersion: 1.30.0}]", string(template), files{"charts/app/crds/a.yaml": crd})
	request.Options.HelmAPIVersions = []string{"listed.io/v1", "kinds.io/v1/Thing", "networking.k8s.io/v1beta1"}
	request.Options.HelmKubeVersion = "1.31.2"
	got := manifest.Get[manifest.Fields](byKind(mustRun(t, request))["ConfigMap"].Fields, "data")
	for api, isServed := range want {
		if got[api] != fmt.Sprint(isServed, isServed) {
			t.Errorf("%s: %v", api, got[api])
		}
	}
	if got["version"] != "v1.31.2" {
		t.Errorf("the version is %v", got["version"])
	}
}

func TestARemovedVersionIsNotRendered(t *testing.T) {
	const template = `{apiVersion: policy/v1{{ if .Capabilities.APIVersions.Has "policy/v1beta1" }}beta1{{ end }}, kind: PodDisruptionBudget, metadata: {name: a}}`
	if got := mustRun(t, appChart(t, "helmCharts: [{name: app}]", template, nil)).Objects[0].APIVersion(); got != "policy/v1" {
		t.Errorf("got %s", got)
	}
}

const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.own.io}
spec: {group: own.io, names: {kind: Thing}, versions: [{name: v1, served: true}]}
`

func TestNamesThatHelmTakes(t *testing.T) {
	object := func(kind, metadata, hook string) string {
		return fmt.Sprintf("---\napiVersion: v1\nkind: %s\nmetadata: {%s, annotations: {%s}}\n", kind, metadata, hook)
	}
	const one, two = "helmCharts: [{name: app}]", "helmCharts: [{name: app, releaseName: a, includeCRDs: true}, {name: app, releaseName: b, includeCRDs: true}]"
	pod, test := object("Pod", "name: web", "a: b"), "helm.sh/hook: test"
	for name, test := range map[string]struct{ kustomization, template, want string }{
		"a test with an object's name": {one, pod + object("Pod", "name: web", test), "web"},
		"a test without a name":        {one, pod + object("Pod", "generateName: test-", test), "web"},
		"an account for a hook":        {one, object("ServiceAccount", "name: web", "helm.sh/hook: pre-install") + object("ServiceAccount", "name: web", "a: b"), "web"},
		"two releases":                 {two, object("Pod", "name: test", test), "things.own.io"},
		"a patch to a test":            {one + "\npatches: [{patch: '{apiVersion: v1, kind: Pod, metadata: {name: test}, $patch: delete}'}]", pod + object("Pod", "name: test", test), "web"},
	} {
		result := mustRun(t, appChart(t, test.kustomization, test.template, files{"charts/app/crds/a.yaml": crd}))
		if got := namesIn(result); got != test.want || strings.Contains(testkit.JSON(t, result.Objects), "helm.sh/hook") {
			t.Errorf("%s gives %v", name, result.Objects)
		}
	}

	_, err := Run(t.Context(), appChart(t, one, object("Pod", "name: web", "helm.sh/hook: pre-install")+object("Pod", "name: web", "helm.sh/hook: post-install"), nil))
	testkit.WantError(t, err, "Duplicate object", "app/templates/all.yaml")
}

func TestTheBuildSaysWhichCRDsItLacks(t *testing.T) {
	more := files{"charts/app/crds/a.yaml": "---\n" + crd, "crd.yaml": crd}
	for kustomization, isLacking := range map[string]bool{
		"helmCharts: [{name: app}]":                        true,
		"helmCharts: [{name: app, includeCRDs: true}]":     false,
		"helmCharts: [{name: app}]\nresources: [crd.yaml]": false,
	} {
		warnings := fmt.Sprint(mustRun(t, appChart(t, kustomization, configMap("a", "a"), more)).Warnings)
		if isLacking != (strings.Contains(warnings, "things.own.io") && strings.Contains(warnings, "include_crds = true")) {
			t.Errorf("%s: %s", kustomization, warnings)
		}
	}
}

func TestAChartsErrorHoldsNoValue(t *testing.T) {
	const secret = "Hunter2  canary"
	for name, test := range map[string]struct{ settings, value string }{
		"inline":        {"valuesInline: {a: " + secret + "}", ".Values.a"},
		"in a list":     {"valuesInline: {a: [" + secret + "]}", "toJson .Values.a"},
		"a number":      {"valuesInline: {a: 220022}", "toString .Values.a"},
		"encoded":       {"valuesInline: {a: " + secret + "}", "b64enc .Values.a"},
		"in capitals":   {"valuesInline: {a: " + secret + "}", "upper .Values.a"},
		"in an address": {"valuesInline: {a: 'db://user:canary2@host'}", "(urlParse .Values.a).userinfo"},
		"in a file":     {"valuesFile: file.yaml", ".Values.a"},
		"in a last one": {"additionalValuesFiles: [file.yaml]", ".Values.a"},
		"in a template": {"valuesFile: template.yaml", `trimPrefix "a-" .Values.a`},
	} {
		request := appChart(t, "helmCharts: [{name: app, "+test.settings+"}]", `{{ fail (print "too weak: " (`+test.value+`)) }}`, files{"file.yaml": "a: " + secret, "template.yaml.tpl": "a: a-${x}"})
		request.Templates = templates
		_, err := Run(t.Context(), request)
		testkit.WantError(t, err, "too weak", "(hidden)")
		for _, part := range []string{"canary", "220022", "shvudgvy", "rendered"} {
			if strings.Contains(strings.ToLower(err.Error()), part) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
