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

const chartTemplate = `
apiVersion: v1
kind: Pod
metadata: {name: web}
spec: {containers: [{name: web, envFrom: [{configMapRef: {name: settings}}]}]}
---
{apiVersion: v1, kind: Service, metadata: {name: pinned, namespace: other}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}}
---
{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: listed, namespace: }}]}
`

// buildChart builds app, in a tree whose every kustomization can use the chart.
func buildChart(t *testing.T, tree files, chartNamespaces bool) manifest.Result {
	t.Helper()
	all := files{"charts/web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}", "charts/web/values.yaml": "", "charts/web/templates/all.yaml": chartTemplate}
	maps.Copy(all, tree)
	options := source.Options{Helm: true, HelmPath: testbed.Current.Path("helm"), LoadAnywhere: true}
	inDir(t, all)
	result, err := Run(t.Context(), Request{Request: input{Path: "app", Options: options, Typed: true}, ChartNamespaces: chartNamespaces})
	testkit.Must(t, err)
	return result
}

func byKind(result manifest.Result) map[string]manifest.Object {
	objects := map[string]manifest.Object{}
	for _, object := range result.Objects {
		objects[object.ID().Kind] = object
	}
	return objects
}

const (
	chart    = "\nhelmGlobals: {chartHome: ../charts}\nhelmCharts: [{name: web}]"
	settings = "\nconfigMapGenerator: [{name: settings, namespace: shop, literals: [a=b]}]"
)

func TestChartNamespaces(t *testing.T) {
	const patch = "\npatches: [{patch: '{apiVersion: v1, kind: Pod, metadata: {name: web%s}, spec: {hostname: a}}'}]"
	for name, tree := range map[string]files{
		"the chart's own":         {"app/kustomization.yaml": strings.Replace(chart, "web}", "web, namespace: shop}", 1) + settings},
		"its kustomization's":     {"app/kustomization.yaml": "namespace: shop" + chart + settings},
		"a parent's":              {"app/kustomization.yaml": "namespace: shop\nresources: [../base]" + settings, "base/kustomization.yaml": chart},
		"in a component":          {"app/kustomization.yaml": "namespace: shop\ncomponents: [../part]" + settings, "part/kustomization.yaml": "kind: Component" + chart},
		"a generator's":           {"app/kustomization.yaml": "generators: ['{apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: a}, name: web, namespace: shop, chartHome: ../charts}']" + settings},
		"patched as written":      {"app/kustomization.yaml": "namespace: shop" + chart + settings + fmt.Sprintf(patch, "")},
		"patched where it now is": {"app/kustomization.yaml": "namespace: shop" + chart + settings + fmt.Sprintf(patch, ", namespace: shop")},
	} {
		t.Run(name, func(t *testing.T) {
			result := buildChart(t, tree, true)
			objects, namespaces := byKind(result), map[string]string{}
			for kind, object := range objects {
				namespaces[kind] = object.ID().Namespace
			}
			if diff := cmp.Diff(map[string]string{"Pod": "shop", "ServiceAccount": "shop", "ConfigMap": "shop", "Service": "other", "ClusterRole": ""}, namespaces); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if pod := testkit.JSON(t, objects["Pod"].Fields); !strings.Contains(pod, objects["ConfigMap"].ID().Name) || strings.Contains(pod, "annotations") || len(result.Warnings) > 0 {
				t.Errorf("got %s, and the warnings %v", pod, result.Warnings)
			}
		})
	}
}

func TestOneChartInTwoNamespaces(t *testing.T) {
	result := buildChart(t, files{
		"charts/web/templates/all.yaml": configMap("a", "a"),
		"app/kustomization.yaml":        "namespace: parent\nresources: [../own, ../base]",
		"own/kustomization.yaml":        "namespace: own" + chart,
		"base/kustomization.yaml":       chart,
	}, true)
	if got := []string{result.Objects[0].ID().Namespace, result.Objects[1].ID().Namespace}; !slices.Equal(got, []string{"own", "parent"}) {
		t.Errorf("got %v", got)
	}
}

func TestWithoutChartNamespacesNothingMoves(t *testing.T) {
	result := buildChart(t, files{"app/kustomization.yaml": "namespace: shop" + chart}, false)
	if namespace := byKind(result)["Pod"].ID().Namespace; namespace != "" || result.InReleaseNamespace != nil {
		t.Errorf("the Pod is in %q, and these have moved: %v", namespace, result.InReleaseNamespace)
	}
}

func TestWhatHasMovedIsKnownAfterAnyPatch(t *testing.T) {
	const patches = `
namePrefix: p-
patches:
- {target: {kind: Pod}, patch: '[{"op": "add", "path": "/metadata/annotations", "value": {"a": "b"}}, {"op": "add", "path": "/metadata/name", "value": "other"}]'}
- {target: {kind: ServiceAccount}, patch: '[{"op": "add", "path": "/metadata/namespace", "value": "patched"}]'}`
	result := buildChart(t, files{"app/kustomization.yaml": "namespace: shop" + chart + patches}, true)
	if got := fmt.Sprint(result.InReleaseNamespace); got != "[_/Pod/shop/p-other]" || strings.Contains(testkit.JSON(t, result.Objects), "internal") {
		t.Errorf("got %s of %v", got, result.Objects)
	}
}
