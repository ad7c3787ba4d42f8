package testbed

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Residents are providers' processes that serve a workspace's commands one after
// another. Terraform would start each provider up to four times for each command.
//
// hashicorp/kubernetes keeps the credentials and the schemas that it first saw,
// so it can stay only while those cannot change.
type Residents struct {
	processes []*exec.Cmd
	// listeners maps a provider's address to what TF_REATTACH_PROVIDERS needs to know of it.
	listeners map[string]listener
}

type listener struct {
	Protocol             string
	ProtocolVersion, Pid int
	// Test keeps Terraform from ending the process.
	Test bool
	Addr struct{ Network, String string }
}

// A provider only serves a program that sets this.
const pluginCookie = "TF_PLUGIN_MAGIC_COOKIE=d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"

// StartResidents runs providers of the mirror, by names such as kubernetes. The caller must Stop them.
func (w Workspace) StartResidents(ctx context.Context, names ...string) (*Residents, error) {
	w.Env = append(slices.Clone(w.Env), pluginCookie, "PLUGIN_PROTOCOL_VERSIONS=5,6", "TF_LOG_SDK=off", "TF_LOG_PROVIDER=off")
	residents := &Residents{listeners: map[string]listener{}}
	for _, name := range names {
		if err := residents.start(ctx, w, name); err != nil {
			residents.Stop()
			return nil, err
		}
	}
	return residents, nil
}

func (r *Residents) start(ctx context.Context, w Workspace, name string) error {
	mirror := filepath.Join(w.Home, "mirror")
	programs, _ := filepath.Glob(filepath.Join(mirror, "*", "*", name, "*", platform, "terraform-provider-*"))
	if len(programs) == 0 {
		return fmt.Errorf("%s has no provider %s", mirror, name)
	}
	w.Program = programs[0]
	process := w.Command(context.WithoutCancel(ctx))
	stdout, err := process.StdoutPipe()
	if err := errors.Join(err, process.Start()); err != nil {
		return err
	}
	r.processes = append(r.processes, process)

	// It greets with a line such as 1|5|unix|/tmp/plugin123|grpc|.
	greeting, _ := bufio.NewReader(stdout).ReadString('\n')
	parts := strings.Split(greeting, "|")
	if len(parts) < 5 {
		return fmt.Errorf("%s did not say where it listens: %q", name, greeting)
	}
	found := listener{Protocol: parts[4], Pid: process.Process.Pid, Test: true}
	found.Addr.Network, found.Addr.String = parts[2], parts[3]
	found.ProtocolVersion, err = strconv.Atoi(parts[1])
	// This provider is in the mirror under each address that it has had.
	for _, program := range programs {
		path := strings.Split(strings.TrimPrefix(program, mirror), string(filepath.Separator))
		r.listeners[strings.Join(path[1:4], "/")] = found
	}
	return err
}

// Serving returns the workspace with commands that use the residents.
func (r *Residents) Serving(w Workspace) Workspace {
	listeners, _ := json.Marshal(r.listeners)
	w.Env = append(slices.Clone(w.Env), "TF_REATTACH_PROVIDERS="+string(listeners))
	return w
}

// Stop ends the processes.
func (r *Residents) Stop() {
	for _, process := range r.processes {
		_ = process.Process.Kill()
		_ = process.Wait()
	}
	for _, listener := range r.listeners {
		_ = os.Remove(listener.Addr.String)
	}
}
