package build

import (
	"context"
	"encoding/json"
	"os"
	"runtime"
	"time"

	"github.com/mitchellh/go-ps"
)

// programs looks after the helm, git and plugin processes of one build, which
// kustomize starts with no way to stop them.
type programs struct {
	// helm is what kustomize should run as helm.
	helm string
	// tempDir takes their temporary files, some of which hold values and Secrets.
	tempDir string
	// earlier are the processes that were there before the build.
	earlier map[int]bool
	restore []func()
}

// supervisePrograms ends the build's programs and removes their files once ctx ends.
func supervisePrograms(ctx context.Context, helm standIn) (_ *programs, err error) {
	settings, err := json.Marshal(helm)
	if err != nil {
		return nil, err
	}
	p := &programs{earlier: map[int]bool{}}
	if p.helm, err = os.Executable(); err != nil {
		return nil, err
	}
	if p.tempDir, err = os.MkdirTemp("", "kustomization-"); err != nil {
		return nil, err
	}
	all, _ := ps.Processes() // Where there is no such list, the build can still run.
	for _, process := range all {
		p.earlier[process.Pid()] = true
	}
	p.setenv(helmVariable, string(settings))
	if runtime.GOOS == "windows" {
		p.setenv("TMP", p.tempDir)
	} else {
		p.setenv("TMPDIR", p.tempDir)
	}

	closing, ended := make(chan struct{}), make(chan struct{})
	p.restore = append(p.restore, func() { close(closing); <-ended })
	go func() {
		defer close(ended)
		// Again and again, since kustomize may be about to start the next one.
		for {
			select {
			case <-closing:
				return
			case <-time.After(20 * time.Millisecond):
				if ctx.Err() != nil {
					p.end()
				}
			}
		}
	}()
	return p, nil
}

// The environment is the whole process's, but builds take turns.
func (p *programs) setenv(name, value string) {
	before, wasSet := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	p.restore = append(p.restore, func() {
		if _ = os.Unsetenv(name); wasSet {
			_ = os.Setenv(name, before)
		}
	})
}

// end kills all that descends from this process and is new, and removes its files.
func (p *programs) end() {
	all, _ := ps.Processes()
	var killChildren func(parent int)
	killChildren = func(parent int) {
		for _, child := range all {
			if child.PPid() != parent || p.earlier[child.Pid()] {
				continue
			}
			if process, err := os.FindProcess(child.Pid()); err == nil {
				_ = process.Kill()
				_ = process.Release()
			}
			killChildren(child.Pid())
		}
	}
	killChildren(os.Getpid())
	_ = os.RemoveAll(p.tempDir)
}

// close also ends a git that kustomize has given up waiting for.
func (p *programs) close() {
	for _, restore := range p.restore {
		restore()
	}
	p.end()
}
