// Package testbed runs the real thing for tests, the demo and the benchmark:
// Terraform with this provider, and a throw-away control plane on loopback.
// Nothing that it starts can see the user's kubeconfig or CLI configuration.
package testbed

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// Root is the checkout that the working directory lies in.
var Root = sync.OnceValue(func() string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "GNUmakefile")); err == nil {
			return dir
		}
	}
	panic("testbed: run this from inside the checkout")
})

// Toolset is a folder in .tools, which `make tools` fills.
type Toolset string

// The toolsets.
const (
	Current Toolset = "current"
	Oldest  Toolset = "oldest"
)

func (t Toolset) dir() string { return filepath.Join(Root(), ".tools", string(t)) }

// Path is where a program lies.
func (t Toolset) Path(program string) string { return filepath.Join(t.dir(), "bin", program) }

const platform = runtime.GOOS + "_" + runtime.GOARCH

// Command runs a program in an environment whose home is the given directory.
// Once ctx ends, the program is interrupted, and then killed.
func Command(ctx context.Context, home, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Env = append(slices.DeleteFunc(os.Environ(), isUserSetting),
		"HOME="+home, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0",
		"PATH="+Current.Path("")+string(os.PathListSeparator)+os.Getenv("PATH"))
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 10 * time.Second
	dieWithParent(command)
	return command
}

func isUserSetting(variable string) bool {
	return slices.ContainsFunc([]string{"KUBE", "TF_", "TOFU_", "HELM_", "XDG_", "ETCD_", "GIT_"}, func(prefix string) bool {
		return strings.HasPrefix(variable, prefix)
	})
}

// Output runs a command and returns its standard output. An error holds the rest.
func Output(command *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if command.Process == nil {
		return "", fmt.Errorf("%w (has `make tools` run?)", err)
	} else if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(command.Path), strings.Join(command.Args[1:], " "), err, &stderr)
	}
	return stdout.String(), err
}

// WriteFiles writes each text to its path below dir.
func WriteFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// CommitAll makes dir a git repository, with all that it holds under a tag.
func CommitAll(ctx context.Context, dir, tag string) error {
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "--message", tag}, {"tag", tag}} {
		git := Command(ctx, dir, "git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
		if _, err := Output(git); err != nil {
			return err
		}
	}
	return nil
}
