package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"terraform-provider-kustomization/internal/dev/testbed"
)

const (
	// never is the change at which a command that runs to its end is interrupted.
	never    = -1
	planFile = "tfplan"
)

// outcome is what a command printed for people, which alone holds a plan's values.
type outcome struct {
	stdout, stderr string
	failed         bool
}

// summary is the start of the first error.
func (o outcome) summary() string {
	_, first, _ := strings.Cut(oneLine(o.stderr), "Error: ")
	return fmt.Sprintf("%.140s", first)
}

// oneLine undoes Terraform's wrapping.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (r *run) mustSucceed(result outcome) {
	if result.failed {
		r.fail("the command failed:\n%s", result.stderr)
	}
}

// applyAndCheck is an apply that has to succeed, with a saved plan as often as not.
func (r *run) applyAndCheck(args ...string) {
	apply := pick(r, r.apply, r.planAndApply)
	r.mustSucceed(r.mendingDrift(func() outcome { return apply(args...) }))
	r.check()
}

// apply may fail, but whatever comes of it, it must not have lost anything.
func (r *run) apply(args ...string) outcome {
	result := r.cli(slices.Concat([]string{"apply", "-auto-approve"}, args)...)
	r.checkNothingIsLost(false)
	return result
}

func (r *run) planAndApply(args ...string) outcome {
	if result := r.savePlan(args...); result.failed {
		return result
	}
	return r.applySavedPlan(never)
}

func (r *run) savePlan(args ...string) outcome {
	return r.cli(slices.Concat([]string{"plan", "-out=" + planFile}, args)...)
}

func (r *run) applySavedPlan(interruptAt int) outcome {
	r.say("terraform apply %s", planFile)
	result := r.reviewed(func() outcome { return r.execute(interruptAt, "apply", planFile) })
	r.checkNothingIsLost(interruptAt != never)
	return result
}

// cli runs a command on the configuration as it now is.
func (r *run) cli(args ...string) outcome {
	r.say("terraform %s", strings.Join(args, " "))
	r.expectConfig()
	if r.err == nil {
		r.must(testbed.WriteFiles(r.workspace.Dir, r.files(r.module)))
	}
	return r.execute(never, args...)
}

var objectChangeStarts = regexp.MustCompile(`\.(kubernetes|kubectl)_\w+\.\w+\[.*\]: (Creating|Modifying|Destroying)\.\.\.`)

func (r *run) execute(interruptAt int, args ...string) outcome {
	workspace := r.servedWorkspace()
	if r.err != nil {
		return outcome{}
	}
	// No wait is longer than the module's timeout, so this only ends a command that hangs.
	ctx, cancel := context.WithTimeoutCause(r.ctx, 10*time.Minute, errors.New("the command did not end"))
	var nodes sync.WaitGroup
	defer nodes.Wait()
	defer cancel()
	if args[0] == "apply" {
		nodes.Go(func() { r.standInForNodes(ctx) })
	}

	var stdout, stderr strings.Builder
	command := workspace.Command(ctx, args...)
	command.Stderr = &stderr
	pipe, err := command.StdoutPipe()
	if r.must(errors.Join(err, command.Start())); r.err != nil {
		return outcome{}
	}
	for lines, started := bufio.NewReader(pipe), 0; err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		stdout.WriteString(line)
		if objectChangeStarts.MatchString(line) {
			if started++; started == interruptAt {
				_ = command.Process.Signal(os.Interrupt)
			}
		}
	}
	err = command.Wait()
	result := outcome{stdout: stdout.String(), stderr: stderr.String(), failed: err != nil}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = nil
	}
	r.must(errors.Join(err, context.Cause(ctx), findSecret(result.stdout+result.stderr)))
	if result.stderr != "" && result.failed {
		r.say("  it failed: %s", result.summary())
	}
	if interruptAt != never {
		r.stopResidents() // Terraform has told it to stop its work.
	}
	return result
}

func (r *run) standInForNodes(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		r.client.CompleteJobs(ctx, r.namespace)
		if r.wait {
			r.client.FinishRollouts(ctx, r.namespace)
		}
	}
}

func (r *run) servedWorkspace() testbed.Workspace {
	if r.residents == nil && r.err == nil {
		r.residents, r.err = r.workspace.StartResidents(r.ctx, "kustomization", path.Base(appliers[r.module]))
	}
	if r.err != nil {
		return r.workspace
	}
	return r.residents.Serving(r.workspace)
}

func (r *run) stopResidents() {
	if r.residents != nil {
		r.residents.Stop()
		r.residents = nil
	}
}
