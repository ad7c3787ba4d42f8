//go:build integration

package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/read/chartcheck"
)

func TestOurOwnCharts(t *testing.T) {
	dir := t.TempDir()
	provider, err := testbed.BuildProvider(t.Context(), testbed.Root(), dir)
	testkit.Must(t, err)
	terraform, err := testbed.NewTerraform(filepath.Join(dir, "home"), testbed.Current, "terraform", provider)
	testkit.Must(t, err)
	charts, err := chartsIn(filepath.Join(testbed.Root(), "testdata", "charts"), "")
	testkit.Must(t, err)
	// The chart shop prints the answer for each, so the cluster checks the provider's list.
	for i := range charts {
		charts[i].values += "\napis: " + testkit.JSON(t, append(chartcheck.BuiltInAPIs(), "policy/v1beta1", "autoscaling/v2beta2"))
	}

	var out strings.Builder
	err = check(t.Context(), testbed.Scratch{Terraform: terraform, Dir: dir, Checkout: testbed.Root()}, charts, []string{"kustomization", "kubectl"}, &out)
	testkit.WantError(t, err, "some charts are wrong")
	for _, module := range []string{"kustomization", "kubectl"} {
		for _, want := range []string{
			`shop +MODULE +right +\d objects, Jobs run: 2 and 1; delete hooks left out: 1`,
			`password +MODULE +stopped +at the install: Chart renders differently each time`,
			`accepted +MODULE +wrong +after the install:\s+_/ConfigMap/trial/cluster differs`,
			`MODULE: 1 right, 1 stopped, 1 wrong, 0 unknown`,
		} {
			if want = strings.Replace(want, "MODULE", module, 1); !regexp.MustCompile(want).MatchString(out.String()) {
				t.Errorf("the output lacks %s:\n%s", want, &out)
			}
		}
	}
}
