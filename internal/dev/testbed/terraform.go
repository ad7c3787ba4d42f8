package testbed

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	address = "terraform.local/local/kustomization"
	// The modules of old releases ask for this one, whatever the address is now.
	unpublishedAddress = "terraform.local/local/kustomization"
)

// Terraform is a CLI, with a mirror of this provider and those of its toolset.
type Terraform struct {
	// Program is terraform or tofu.
	Program string
	// Home holds the mirror and the CLI configuration.
	Home string
}

// BuildProvider compiles a checkout into dir, and returns the binary's path.
func BuildProvider(ctx context.Context, checkout, dir string) (string, error) {
	binary := filepath.Join(dir, "terraform-provider-kustomization")
	build := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-o", binary, ".")
	build.Dir = checkout
	_, err := Output(build)
	return binary, err
}

// NewTerraform prepares home for a toolset's program. provider is this provider's
// binary, or a zip with the name that goreleaser gives it.
func NewTerraform(home string, toolset Toolset, program, provider string) (Terraform, error) {
	mirror := filepath.Join(home, "mirror")
	own := filepath.Base(provider)
	if filepath.Ext(provider) != ".zip" {
		own = filepath.Join("0.0.1", platform, own)
	}
	source := address
	if strings.Count(source, "/") == 1 {
		source = defaultHosts[program] + "/" + source
	}
	links := map[string]string{filepath.Join(source, own): provider, filepath.Join(unpublishedAddress, own): provider}

	// conda-forge files every provider under hashicorp, whoever wrote it.
	installed, err := filepath.Glob(filepath.Join(toolset.dir(), "plugins/*/hashicorp/*/*", platform))
	if err != nil || len(installed) == 0 {
		return Terraform{}, fmt.Errorf("no providers in %s (has `make tools` run?)", toolset.dir())
	}
	for _, dir := range installed {
		version, name := filepath.Base(filepath.Dir(dir)), filepath.Base(filepath.Dir(filepath.Dir(dir)))
		owner := "hashicorp"
		if name == "kubectl" {
			owner = "alekc"
		}
		links[filepath.Join(defaultHosts[program], owner, name, version, platform)] = dir
	}
	for link, target := range links {
		link = filepath.Join(mirror, link)
		if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o750), os.Symlink(target, link)); err != nil {
			return Terraform{}, err
		}
	}
	config := fmt.Sprintf("provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", mirror)
	return Terraform{Program: toolset.Path(program), Home: home}, WriteFiles(home, map[string]string{".terraformrc": config})
}

// defaultHosts is what each CLI puts before a source such as hashicorp/kubernetes.
var defaultHosts = map[string]string{"terraform": "registry.terraform.io", "tofu": "registry.opentofu.org"}

// Workspace is a root module.
type Workspace struct {
	Terraform
	Dir string
	// Kubeconfig is the only cluster that the providers can reach.
	Kubeconfig string
	// Env is added to the CLI's environment.
	Env []string
}

// Command prepares a run of the CLI.
func (w Workspace) Command(ctx context.Context, args ...string) *exec.Cmd {
	command := Command(ctx, w.Home, w.Program, args...)
	command.Dir = w.Dir
	command.Env = slices.Concat(command.Env, w.Env, []string{"PWD=" + w.Dir, "KUBE_CONFIG_PATH=" + w.Kubeconfig})
	return command
}

// Run returns what the CLI prints for people.
func (w Workspace) Run(ctx context.Context, command string, args ...string) (string, error) {
	return Output(w.Command(ctx, append([]string{command, "-no-color"}, args...)...))
}

// QuickInit stands in for init, which reads each provider whole for its checksum.
// It locks every provider of the mirror without one, which spares later commands that too.
func (w Workspace) QuickInit(ctx context.Context) error {
	mirror := filepath.Join(w.Home, "mirror")
	releases, err := fs.Glob(os.DirFS(mirror), "*/*/*/*")
	var lock strings.Builder
	for _, release := range releases {
		fmt.Fprintf(&lock, "provider %q {\n  version = %q\n}\n", path.Dir(release), path.Base(release))
	}
	providers := filepath.Join(w.Dir, ".terraform", "providers")
	if err := errors.Join(err, os.RemoveAll(providers), os.MkdirAll(filepath.Dir(providers), 0o750), os.Symlink(mirror, providers),
		WriteFiles(w.Dir, map[string]string{".terraform.lock.hcl": lock.String()})); err != nil {
		return err
	}
	_, err = w.Run(ctx, "get")
	return err
}

// CopyExample lays the examples and the module out in dir as they are in the
// checkout, and returns the directory of one example.
func CopyExample(dir, example string) (string, error) {
	example = filepath.Join("examples", example)
	for _, tree := range []string{"modules", example} {
		if err := copyClean(filepath.Join(Root(), tree), filepath.Join(dir, tree)); err != nil {
			return "", err
		}
	}
	return filepath.Join(dir, example), nil
}

// copyClean leaves behind what a run in the checkout made. Its state above all
// belongs to another cluster.
func copyClean(from, to string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		source := filepath.Join(from, entry.Name())
		switch state, _ := filepath.Match("*.tfstate*", entry.Name()); {
		case state || entry.Name() == ".terraform" || entry.Name() == ".terraform.lock.hcl":
		case entry.IsDir():
			err = errors.Join(err, copyClean(source, filepath.Join(to, entry.Name())))
		default:
			content, readErr := os.ReadFile(source)
			err = errors.Join(err, readErr, WriteFiles(to, map[string]string{entry.Name(): string(content)}))
		}
	}
	return err
}
