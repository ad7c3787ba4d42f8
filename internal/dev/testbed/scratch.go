package testbed

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// Scratch is a temporary directory, and Terraform with a fresh build of the provider.
type Scratch struct {
	Terraform
	Dir string
	// Checkout is the source of the provider, and holds the modules.
	Checkout string

	provider string
}

// NewScratch builds this checkout's provider into dir.
func NewScratch(ctx context.Context, dir string) (Scratch, error) {
	provider, err := BuildProvider(ctx, Root(), dir)
	if err != nil {
		return Scratch{}, err
	}
	return Scratch{Dir: dir, Checkout: Root(), provider: provider}.WithCLI("terraform")
}

// Main runs a command in a Scratch, and cleans up after it, on Ctrl-C too.
func Main(command func(context.Context, Scratch) error) {
	if err := inScratch(command); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func inScratch(command func(context.Context, Scratch) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	dir, err := os.MkdirTemp("", "testbed-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	scratch, err := NewScratch(ctx, dir)
	if err == nil {
		err = command(ctx, scratch)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// At returns a Scratch with the provider and the modules of another checkout, or of a commit of this one.
func (s Scratch) At(ctx context.Context, checkoutOrCommit string) (Scratch, error) {
	dir, err := os.MkdirTemp(s.Dir, "other-")
	if err != nil {
		return s, err
	}
	s.Checkout = checkoutOrCommit
	if _, err := os.Stat(filepath.Join(s.Checkout, "go.mod")); err != nil {
		s.Checkout = filepath.Join(dir, "source")
		archive := s.Checkout + ".tar"
		for _, args := range [][]string{{"git", "-C", Root(), "archive", "--prefix=source/", "--output", archive, checkoutOrCommit}, {"tar", "-xf", archive, "-C", dir}} {
			if _, err := Output(exec.CommandContext(ctx, args[0], args[1:]...)); err != nil {
				return s, err
			}
		}
	}
	if s.provider, err = BuildProvider(ctx, s.Checkout, dir); err != nil {
		return s, err
	}
	return s.WithCLI(s.Program)
}

// WithCLI returns a Scratch that runs another binary, whose name is terraform or tofu.
func (s Scratch) WithCLI(program string) (Scratch, error) {
	name := filepath.Base(program)
	if defaultHosts[name] == "" {
		return s, fmt.Errorf("%s is named neither terraform nor tofu", program)
	}
	home, err := os.MkdirTemp(s.Dir, "home-")
	if err != nil {
		return s, err
	}
	if s.Terraform, err = NewTerraform(home, Current, name, s.provider); err == nil && program != name {
		s.Program, err = filepath.Abs(program)
	}
	return s, err
}

// RequiredProviders is what every root module needs.
const RequiredProviders = `
terraform {
  required_providers {
    kustomization = { source = "terraform.local/local/kustomization" }
  }
}
`

// RequiringAlso is RequiredProviders with one more source.
func RequiringAlso(source string) string {
	return strings.Replace(RequiredProviders, "kustomization =", fmt.Sprintf("%s = { source = %q }\n    kustomization =", path.Base(source), source), 1)
}

// NewWorkspace initialises a root module with these files, and with the module
// in modules/kustomization. kubeconfig may be empty.
func (s Scratch) NewWorkspace(ctx context.Context, kubeconfig string, files map[string]string) (Workspace, error) {
	dir, err := os.MkdirTemp(s.Dir, "root-")
	if err != nil {
		return Workspace{}, err
	}
	workspace := Workspace{Terraform: s.Terraform, Dir: dir, Kubeconfig: kubeconfig}
	if err := copyClean(filepath.Join(s.Checkout, "modules"), filepath.Join(dir, "modules")); err != nil {
		return workspace, err
	}
	for _, files := range []map[string]string{{"versions.tf": RequiredProviders}, files} {
		if err := WriteFiles(dir, files); err != nil {
			return workspace, err
		}
	}
	_, err = workspace.Run(ctx, "init")
	return workspace, err
}
