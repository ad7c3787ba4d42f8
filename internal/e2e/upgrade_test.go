//go:build integration

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// releases has the commit of each format of state that users have.
var releases = []string{"ea2b564"}

// checkOutRelease returns a directory with the source of a commit, and its provider.
func checkOutRelease(t *testing.T, commit string) (dir, provider string) {
	t.Helper()
	dir = t.TempDir()
	archive := filepath.Join(dir, "source.tar")
	for _, command := range []*exec.Cmd{
		exec.CommandContext(t.Context(), "git", "-C", testbed.Root(), "archive", "--output", archive, commit),
		exec.CommandContext(t.Context(), "tar", "-xf", archive, "-C", dir),
	} {
		_, err := testbed.Output(command)
		must(t, err)
	}
	provider, err := testbed.BuildProvider(t.Context(), dir, dir)
	must(t, err)
	return dir, provider
}

// useModules replaces the stack's copy of the modules with that of a checkout.
func (s *stack) useModules(checkout string) {
	s.t.Helper()
	must(s.t, os.RemoveAll(filepath.Join(s.Dir, "modules")))
	must(s.t, os.CopyFS(filepath.Join(s.Dir, "modules"), os.DirFS(filepath.Join(checkout, "modules"))))
	s.run("init")
}

func (s *stack) useCLI(cli testbed.Terraform) {
	s.t.Helper()
	s.Terraform = cli
	must(s.t, os.Remove(filepath.Join(s.Dir, ".terraform.lock.hcl")))
	s.run("init")
}

func TestUpgradeFromEachRelease(t *testing.T) {
	t.Parallel()
	for _, commit := range releases {
		t.Run(commit, func(t *testing.T) {
			checkout, provider := checkOutRelease(t, commit)
			released, err := testbed.NewTerraform(t.TempDir(), testbed.Current, "terraform", provider)
			must(t, err)

			s := newStackOn(t, released, shared, testdataFiles(t, "upgrade"))
			s.useModules(checkout)
			s.installCRDs("foreign-crds.yaml")
			s.do("apply")
			s.converge()
			s.kubectl("scale", "-n", s.name, "deployment/scaled", "--replicas=5")
			const kinds = "configmaps,secrets,services,deployments,daemonsets,statefulsets,cronjobs,jobs,hpa,widgets.{name}.example.com," +
				"looses.{name}.example.com,routes.foreign.{name}.example.com,blobs.foreign.{name}.example.com"
			const lasting = `range .items[*]}{.metadata.name} {.metadata.uid} {.spec.replicas} {.spec.template} {.spec.jobTemplate} {.spec.ports} {.data}{"\n"}{end`
			before := s.live(kinds, lasting)

			wantNothingLost := func(report testbed.Report) {
				t.Helper()
				s.wantOnlyUpdates(report)
				for address, action := range report.Changes {
					if action == "delete" || action == "replace" {
						t.Errorf("%s: %s", address, action)
					}
				}
				if diff := cmp.Diff(before, s.live(kinds, lasting)); diff != "" {
					t.Errorf("live objects (-before +after):\n%s", diff)
				}
			}

			s.useCLI(terraform)
			s.useModules(testbed.Root())
			wantNothingLost(s.do("plan"))

			// People copy the module, and upgrade the provider alone.
			s.useModules(checkout)
			wantNothingLost(s.converge())

			// Such a copy would leave out the objects of a stage that it lacks.
			s.edit("main.tf", "  resources =", "  follow_hooks = true\n  resources =")
			s.wantError("plan", "needs-a-newer-copy-of-the-module", "batch/Job/{name}/migrate")
			s.edit("main.tf", "  follow_hooks = true\n", "")

			s.useModules(testbed.Root())
			wantNothingLost(s.converge())
		})
	}
}
