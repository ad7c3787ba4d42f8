//go:build integration

package e2e

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// A stack keeps one hashicorp/kubernetes process for all its commands, which saves two fifths
// of a small apply. It does so only while the credentials and the kinds cannot change.
// Every other stack runs as it does for users.

// Run and Report hide those of the Workspace, so that no command meets a resident that is out of date.
func (s *stack) Run(ctx context.Context, command string, args ...string) (string, error) {
	return s.workspace().Run(ctx, command, args...)
}

func (s *stack) Report(ctx context.Context, command string, args ...string) (testbed.Report, error) {
	return s.workspace().Report(ctx, command, args...)
}

func (s *stack) workspace() testbed.Workspace {
	s.t.Helper()
	workspace := s.Workspace
	if s.Kubeconfig != s.cluster.Kubeconfig || !s.appliesMainModuleToFixedKinds() {
		s.stopResident()
		return workspace
	}
	if s.resident == nil {
		resident, err := workspace.StartResidents(s.t.Context(), "kubernetes")
		must(s.t, err)
		s.resident = resident
		s.t.Cleanup(s.stopResident)
	}
	return s.resident.Serving(workspace)
}

// These are the objects that change which kinds a cluster serves.
var servesKinds = regexp.MustCompile(`CustomResourceDefinition|APIService`)

// appliesMainModuleToFixedKinds allows the CRDs that installCRDs has applied, since that stops the resident.
func (s *stack) appliesMainModuleToFixedKinds() bool {
	s.t.Helper()
	var texts strings.Builder
	must(s.t, fs.WalkDir(os.DirFS(s.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path == "modules" || path == ".terraform":
			return fs.SkipDir
		case !entry.IsDir() && !slices.Contains(s.installedCRDs, path) && !strings.Contains(path, ".tfstate"):
			texts.WriteString(readFile(s.t, filepath.Join(s.Dir, path)))
		}
		return nil
	}))
	return strings.Contains(texts.String(), "modules/kustomization") && !servesKinds.MatchString(texts.String())
}

func (s *stack) stopResident() {
	if s.resident != nil {
		s.resident.Stop()
		s.resident = nil
	}
}
