//go:build integration

package main

import (
	"regexp"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
)

func TestAShortHistoryThroughEachModule(t *testing.T) {
	scratch, err := testbed.NewScratch(t.Context(), t.TempDir())
	testkit.Must(t, err)
	cluster, err := startCluster(t.Context())
	testkit.Must(t, err)
	t.Cleanup(cluster.Stop)
	for module, step := range map[string]string{"kustomization": "^rejected removal of a key$", "kubectl": "^rejected update$"} {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			o := options{seed: 1, applies: 2, steps: stepsNamed(regexp.MustCompile(step)), review: true, log: t.Output()}
			testkit.Must(t, soak(t.Context(), scratch, cluster, module, o))
		})
	}
}
