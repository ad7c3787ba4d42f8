//go:build integration

package e2e

import (
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

func TestRecipesWithoutAModulePrintNoSecret(t *testing.T) {
	t.Parallel()
	for example, namespace := range map[string]string{"kbst-tiers": "tiers", "without-module": "mailbox"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			dir, err := testbed.CopyExample(t.TempDir(), example)
			must(t, err)
			s := openStack(t, terraform, shared, dir)
			s.name = namespace
			s.init()
			quietly := func(command, summary string) {
				t.Helper()
				output := s.run(command, "-auto-approve")
				wantHidden(t, output, "first-password", "second-password")
				if !strings.Contains(output, summary) {
					t.Fatalf("want %q:\n%s", summary, output)
				}
			}

			quietly("apply", "0 to change")
			s.edit("manifests/app.yaml", "first-password", "second-password")
			s.edit("manifests/app.yaml", "maxUnavailable: 1", "maxUnavailable: 2")
			// Whatever had not converged would change here too.
			quietly("apply", "0 to add, 2 to change, 0 to destroy")
			s.wantLive("secret/login", ".data.password", encode("second-password"))
			quietly("destroy", "Destroy complete")
		})
	}
}
