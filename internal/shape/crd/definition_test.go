package crd

import (
	"slices"
	"testing"

	"terraform-provider-kustomization/internal/manifest"
)

func TestLikelyNames(t *testing.T) {
	for kind, plural := range map[string]string{
		"Gateway": "gateways", "ClusterPolicy": "clusterpolicies", "Prometheus": "prometheuses", "Redis": "redis", "Elasticsearch": "elasticsearches", "Route": "routes",
	} {
		if names := LikelyNames(manifest.GroupKind{Group: "example.com", Kind: kind}); !slices.Contains(names, plural+".example.com") {
			t.Errorf("%s gives %v", kind, names)
		}
	}
	for _, group := range []string{"apps", "route.openshift.io"} {
		if names := LikelyNames(manifest.GroupKind{Group: group, Kind: "Route"}); names != nil {
			t.Errorf("%s gives %v", group, names)
		}
	}
}
