//go:build integration

package e2e

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
	before string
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
	return upgrade{s, s.live(upgradedKinds, lastingFields)}
}

// toThisRelease changes the provider and the modules together, as they are one release.
func (u upgrade) toThisRelease() {
	u.t.Helper()
	u.useCLI(terraform)
	u.useModules(testbed.Root())
}

// wantNothingLost applies. Records may come and go, but each object keeps its uid, its pods and its data.
func (u upgrade) wantNothingLost() {
	u.t.Helper()
	defer meanwhile(u.finishRollouts)()
	report := u.converge()
	u.wantOnlyUpdates(report)
	u.wantNoDrift(report)
	if diff := cmp.Diff(u.before, u.live(upgradedKinds, lastingFields)); diff != "" {
		u.t.Errorf("live objects (-before +after):\n%s", diff)
	}
}

func TestUpgradeFromFormat1(t *testing.T) {
	t.Parallel()
	checkout, provider := checkOutRelease(t, "ea2b564")
	u := applyWithRelease(t, checkout, provider, mainModule, testdataFiles(t, "upgrade"))
	u.toThisRelease()

	// The defaults of today would give its objects other IDs and stages.
	_, lines, _ := strings.Cut(u.wantError("apply", "now on by default", "follow_hooks", "stable_names").Errors[0].Detail, "data source:\n")
	lines, _, _ = strings.Cut(lines, "\n\n")
	u.edit("main.tf", "  resources =", lines+"\n  resources =")
	// Its pods now follow the values in their configuration, which restarts them once.
	u.edit("manifests/built-in.yaml", "  metadata: {name: web}\n  spec:\n    selector", "  metadata: {name: web, annotations: {terraform-provider-kustomization/config-hash: disabled}}\n  spec:\n    selector")
	u.wantNothingLost()
}

func TestUpgradeFromFormats2And3(t *testing.T) {
	t.Parallel()
	for _, commit := range []string{"67fd25f", "58b96fc"} {
		t.Run(commit, func(t *testing.T) {
			t.Parallel()
			checkout, provider := checkOutRelease(t, commit)
			throughEachModule(t, func(t *testing.T, m module) {
				content := testdataFiles(t, "upgrade")
				maps.Copy(content, testdataFiles(t, "upgrade-2"))
				if commit == "58b96fc" {
					maps.Copy(content, testdataFiles(t, "upgrade-3"))
				}
				content["main.tf"] = m.in(content["main.tf"])
				u := applyWithRelease(t, checkout, provider, m, content)
				u.toThisRelease()
				// This was a warning.
				const accept = `accept = ["batch/Job/{name}/notify"]`
				u.wantError("plan", accept)
				u.edit("main.tf", "  resources ", accept+"\n  resources ")
				u.wantStop([]string{"-replace=" + u.address(claimID)}, claimID)
				u.wantNothingLost()
			})
		})
	}
}
