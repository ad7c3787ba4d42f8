package catalog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stage"
)

var normalizing = Options{Normalize: &normalize.Options{DefaultNamespace: "default"}}

func TestEntries(t *testing.T) {
	options := normalizing
	options.Stages = stage.Overrides{"example.com/Widget": stage.Config, "example.com/Wigdet": stage.Rest}
	catalog, err := New(testkit.Objects(t, `
- {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets}, spec: {group: example.com, scope: Cluster, names: {kind: Widget}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: paused}, spec: {paused: true}}
- {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: rolling}}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: manual}, spec: {updateStrategy: {type: OnDelete}}}
- {apiVersion: v1, kind: Secret, metadata: {name: a, labels: {b: __TF__label__TF__}}, stringData: {a: __TF__password__TF__}}
- {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort, ports: [{port: 80}]}}
`), options)
	testkit.Must(t, err)

	var got []string
	for _, e := range catalog.Entries {
		got = append(got, fmt.Sprintf("%s %s %d rollout=%t built-in=%t crd=%s override=%t", e.ID, e.Stage, e.Tier, e.Rollout, e.BuiltIn, e.Definition.ID().Name, e.ForManifest != nil))
	}
	if diff := cmp.Diff([]string{
		"_/Secret/default/a config 1 rollout=false built-in=true crd= override=false",
		"_/Service/default/a config 1 rollout=false built-in=true crd= override=true",
		"apiextensions.k8s.io/CustomResourceDefinition/_/widgets definitions 0 rollout=false built-in=true crd= override=false",
		"apps/DaemonSet/default/rolling workloads 1 rollout=true built-in=true crd= override=false",
		"apps/Deployment/default/paused workloads 1 rollout=false built-in=true crd= override=false",
		"apps/StatefulSet/default/manual workloads 1 rollout=false built-in=true crd= override=false",
		"example.com/Widget/_/a config 1 rollout=false built-in=false crd=widgets override=false",
	}, got); diff != "" {
		t.Error(diff)
	}
	if len(catalog.Warnings) != 1 || !strings.Contains(catalog.Warnings[0].Detail, "Wigdet") {
		t.Errorf("warnings: %v", catalog.Warnings)
	}
}

func TestHashFollowsTheIDsAlone(t *testing.T) {
	hash := func(manifests ...string) string {
		catalog, err := New(testkit.Objects(t, strings.Join(manifests, "---\n")), normalizing)
		testkit.Must(t, err)
		return catalog.Hash()
	}
	a, b := testkit.ConfigMap("a", "x"), testkit.ConfigMap("b", "x")
	if hash(a, b) != hash(b, a) || hash(a, b) != hash(a, testkit.ConfigMap("b", "y")) || hash(a, b) == hash(a) {
		t.Error("the hash is wrong")
	}
}

func TestDuplicateAfterNormalizingNamesBoth(t *testing.T) {
	_, err := New(testkit.Objects(t, testkit.ConfigMap("a", "x")+"---\n"+testkit.ConfigMap("a\n  namespace: default", "y")), normalizing)
	testkit.WantError(t, err, "_/ConfigMap/default/a", "test.yaml:2", "test.yaml:9")
}
