package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// never is the change at which an apply that runs to its end is interrupted.
const never = -1

// outcome is what an apply printed for people, which alone holds the plan's values.
type outcome struct {
	stdout, stderr string
	failed         bool
}

// summary is the start of the first error.
func (o outcome) summary() string {
	_, first, _ := strings.Cut(oneLine(o.stderr), "Error: ")
	return fmt.Sprintf("%.160s", first)
}

// oneLine undoes Terraform's wrapping.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var objectChangeStarts = regexp.MustCompile(`\.(kubernetes|kubectl)_\w+\.\w+\[.*\]: (Creating|Modifying|Destroying)\.\.\.`)

// apply returns an error if the CLI could not run, or printed a Secret.
func (r *run) apply(ctx context.Context, parts app, interruptAt int) (outcome, error) {
	if err := r.writeManifests(parts); err != nil {
		return outcome{}, err
	}
	// No wait is longer than the module's timeout, so this only ends an apply that hangs.
	ctx, cancel := context.WithTimeoutCause(ctx, 10*time.Minute, errors.New("the apply did not end"))
	var jobs sync.WaitGroup
	defer jobs.Wait()
	defer cancel()
	jobs.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(300 * time.Millisecond) {
			r.client.CompleteJobs(ctx, subject)
		}
	})

	var stdout, stderr strings.Builder
	command := r.workspace.Command(ctx, "apply", "-no-color", "-auto-approve")
	command.Stderr = &stderr
	pipe, err := command.StdoutPipe()
	if err := errors.Join(err, command.Start()); err != nil {
		return outcome{}, err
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
	return result, errors.Join(err, context.Cause(ctx), findSecret(result.stdout+result.stderr))
}

func (r *run) writeManifests(parts app) error {
	var text strings.Builder
	for _, p := range parts {
		object := p.in(subject)
		if p.OmitNamespace {
			set(object, "metadata.namespace", nil)
		}
		text.WriteString("---\n" + asJSON(object) + "\n")
	}
	return testbed.WriteFiles(r.workspace.Dir, map[string]string{"app.yaml": text.String()})
}
