//go:build integration

package e2e

import (
	"bufio"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// resident is a hashicorp/kubernetes process that serves a stack's commands one after
// another. Terraform would start that provider up to four times for each command,
// and it would read the cluster's schemas each time, which is two fifths of a small apply.
//
// It keeps the credentials and the schemas that it first saw. So it serves a stack
// only while those cannot change, and every other stack runs as it does for users.
type resident struct {
	process *exec.Cmd
	// setting is the environment variable that leads Terraform to it.
	setting string
}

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
		s.startResident()
	}
	workspace.Env = append(slices.Clone(s.Env), s.resident.setting)
	return workspace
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

var reattachSetting = regexp.MustCompile(`(TF_REATTACH_PROVIDERS=)'(.*)'`)

func (s *stack) startResident() {
	s.t.Helper()
	programs, _ := filepath.Glob(filepath.Join(s.Home, "mirror/*/hashicorp/kubernetes/*/*/terraform-provider-*"))
	if len(programs) != 1 {
		s.t.Fatalf("hashicorp/kubernetes is at %v", programs)
	}
	provider := s.Workspace
	provider.Program = programs[0]
	process := provider.Command(s.t.Context(), "-debug")
	stdout, err := process.StdoutPipe()
	must(s.t, err)
	must(s.t, process.Start())
	s.resident = &resident{process: process}
	s.t.Cleanup(s.stopResident)

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if match := reattachSetting.FindStringSubmatch(lines.Text()); match != nil {
			s.resident.setting = match[1] + strings.Replace(match[2], "registry.terraform.io", s.DefaultHost(), 1)
			return
		}
	}
	s.t.Fatal("hashicorp/kubernetes did not say where it listens")
}

func (s *stack) stopResident() {
	if s.resident != nil {
		_ = s.resident.process.Cancel()
		_ = s.resident.process.Wait()
		s.resident = nil
	}
}
