package catalog

import (
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/stage"
)

// switched reads objects with every switch on. A name that ends in a hash is generated, and a name of stray was given its namespace.
func switched(t *testing.T, text string, unset Switches) (*Catalog, error) {
	t.Helper()
	options := normalizing
	options.FollowHooks, options.StableNames, options.Unset = true, true, unset
	options.Stages = stage.Overrides{"batch/Job/default/staged": stage.Finish}
	objects := testkit.Objects(t, text)
	for i, object := range objects {
		objects[i].Hashed = strings.HasSuffix(object.ID().Name, "-2222222222")
		if object.ID().Name == "stray" {
			options.InReleaseNamespace = append(options.InReleaseNamespace, object.ID())
		}
	}
	return New(objects, options)
}

const (
	generated = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a-2222222222}}\n"
	release   = "---\n{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: a}, spec: {valuesFrom: [{name: a-2222222222}]}}\n"
)

func TestFormerDefaultsAreThoseThatChangeAnIDOrAStage(t *testing.T) {
	const namespaces, hooks, names = "chart_namespaces = false", "follow_hooks = false", "stable_names = false"
	for text, want := range map[string]string{
		annotated("v1 Service", "a, namespace: shop", ""): "",

		annotated("v1 Service", "stray, namespace: shop", ""):                       namespaces,
		annotated("v1 Service", "stray, namespace: default", ""):                    "",
		annotated("a.io/v1 OfUnknownScope", "stray, namespace: default", ""):        namespaces,
		annotated("cert-manager.io/v1 ClusterIssuer", "stray, namespace: shop", ""): "",

		annotated("batch/v1 Job", "a", "helm.sh/hook: pre-install"):         hooks,
		annotated("batch/v1 Job", "staged", "helm.sh/hook: pre-install"):    "",
		annotated("v1 Secret", "a", "helm.sh/hook: pre-install"):            "",
		annotated("v1 Pod", "stray, namespace: shop", "helm.sh/hook: test"): namespaces + ", " + hooks,

		generated:           names,
		generated + release: "",
	} {
		catalog, err := switched(t, text, Switches{true, true, true})
		testkit.Must(t, err)
		if got := strings.Join(catalog.FormerDefaults, ", "); got != want {
			t.Errorf("%sgot %q, want %q", text, got, want)
		}
		if catalog, err := switched(t, text, Switches{}); err == nil && len(catalog.FormerDefaults) > 0 {
			t.Errorf("%swith each switch set: %q", text, catalog.FormerDefaults)
		}
	}
}

func TestExplicitStableNamesStopAtAUserThatLearnsNothing(t *testing.T) {
	_, err := switched(t, generated+release, Switches{})
	testkit.WantError(t, err, "HelmRelease/_/a uses _/ConfigMap/_/a", "remove stable_names = true", `accept = ["helm.toolkit.fluxcd.io/HelmRelease/_/a"]`)

	objects := testkit.Objects(t, generated+release)
	objects[0].Hashed = true
	catalog, err := New(objects, Options{StableNames: true, Accept: manifest.Selection{"helm.toolkit.fluxcd.io/HelmRelease"}})
	testkit.Must(t, err)
	if name := catalog.Entries[0].ID.Name; name != "a" {
		t.Errorf("the ConfigMap is now %s", name)
	}
}
