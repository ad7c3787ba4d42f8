//go:build integration

package e2e

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testbed"
)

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
	s.init()
}

func (s *stack) useCLI(cli testbed.Terraform) {
	s.t.Helper()
	s.Terraform = cli
	s.init()
}

// upgrade is a stack that a release has applied.
type upgrade struct {
	*stack
	checkout, before string
}

const (
	upgradedKinds = "configmaps,secrets,services,persistentvolumeclaims,deployments,daemonsets,statefulsets,cronjobs,jobs,hpa,widgets.{name}.example.com," +
		"looses.{name}.example.com,routes.foreign.{name}.example.com,blobs.foreign.{name}.example.com"
	lastingFields = `range .items[*]}{.metadata.name} {.metadata.uid} {.spec.replicas} {.spec.template} {.spec.jobTemplate} {.spec.ports} {.data}{"\n"}{end`
)

func applyWithRelease(t *testing.T, checkout, provider string, m module, content files) upgrade {
	t.Helper()
	released, err := testbed.NewTerraform(t.TempDir(), testbed.Current, "terraform", provider)
	must(t, err)
	s := newStackOn(t, released, shared, content)
	s.useModules(checkout)
	s.installCRDs("foreign-crds.yaml")
	defer meanwhile(func() {
		s.finishRollouts()
		s.completeJobs()
	})()
	m.install(s)
	s.kubectl("scale", "-n", s.name, "deployment/scaled", "--replicas=5")
	s.kubectl("rollout", "status", "-n", s.name, "deployment/scaled")
	return upgrade{s, checkout, s.live(upgradedKinds, lastingFields)}
}

func (u upgrade) wantNothingLost(report testbed.Report) {
	u.t.Helper()
	u.wantOnlyUpdates(report)
	for address, action := range report.Changes {
		if action == "delete" || action == "replace" {
			u.t.Errorf("%s: %s", address, action)
		}
	}
	if diff := cmp.Diff(u.before, u.live(upgradedKinds, lastingFields)); diff != "" {
		u.t.Errorf("live objects (-before +after):\n%s", diff)
	}
}

// upgradeProvider plans the direct switch, and then applies with the release's modules, as people who have copied them do.
func (u upgrade) upgradeProvider() {
	u.t.Helper()
	u.useCLI(terraform)
	u.useModules(testbed.Root())
	u.wantNothingLost(u.do("plan"))
	u.useModules(u.checkout)
	u.wantNothingLost(u.converge())
}

func (u upgrade) upgradeModules() {
	u.t.Helper()
	u.useModules(testbed.Root())
	report := u.converge()
	u.wantNothingLost(report)
	u.wantNoDrift(report)
}

func TestUpgradeFromFormat1(t *testing.T) {
	t.Parallel()
	checkout, provider := checkOutRelease(t, "ea2b564")
	u := applyWithRelease(t, checkout, provider, mainModule, testdataFiles(t, "upgrade"))
	u.upgradeProvider()

	// That copy of the module would leave out the objects of a stage that it lacks.
	u.edit("main.tf", "  resources =", "  follow_hooks = true\n  resources =")
	u.wantError("plan", "needs-a-newer-copy-of-the-module", "batch/Job/{name}/migrate")
	u.edit("main.tf", "  follow_hooks = true\n", "")
	u.upgradeModules()
}

func TestUpgradeFromFormat2(t *testing.T) {
	t.Parallel()
	checkout, provider := checkOutRelease(t, "67fd25f")
	throughEachModule(t, func(t *testing.T, m module) {
		content := testdataFiles(t, "upgrade")
		maps.Copy(content, testdataFiles(t, "upgrade-2"))
		content["main.tf"] = m.in(content["main.tf"])
		u := applyWithRelease(t, checkout, provider, m, content)
		u.upgradeProvider()
		u.upgradeModules()

		// The guards that the release made now watch their resources too.
		u.wantThreat([]string{"-replace=" + u.address(claimID)}, claimID)
	})
}
