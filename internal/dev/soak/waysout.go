package main

// After a failure that had a cause, the soak does what the error or the manual says to, and no more.

import (
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

var (
	saysToPlanAgain = regexp.MustCompile(`(?i)plan again`)
	kubectlCommand  = regexp.MustCompile(`(?m)^ +kubectl (label|annotate|patch) .*`)
	failedAddress   = regexp.MustCompile(`with (module\.\S+\["([^"]+)"\]),`)
)

// mendingDrift runs a command again after the kubectl commands that it asks for.
func (r *run) mendingDrift(command func() outcome) outcome {
	result := command()
	mends := kubectlCommand.FindAllString(result.stderr, -1)
	if !result.failed || !r.hasDrift || mends == nil {
		return result
	}
	r.say("run %s", oneLine(strings.Join(mends, ";")))
	shell := r.workspace
	shell.Program, shell.Env = "/bin/sh", []string{"KUBECONFIG=" + shell.Kubeconfig}
	_, err := testbed.Output(shell.Command(r.ctx, "-ec", strings.Join(mends, "\n")))
	r.must(err)
	return command()
}

func (r *run) recoverFromInterrupt() {
	for range 3 {
		result := r.apply()
		if !result.failed {
			r.check()
			return
		}
		if !r.untaintNamed(result) && !r.importExisting(result) {
			r.mustSucceed(result)
		}
	}
	r.applyAndCheck()
}

// untaintNamed reports whether the errors name a tainted object.
func (r *run) untaintNamed(result outcome) (found bool) {
	for _, p := range r.present() {
		if instance := r.findInstance(p); instance.isTainted && mentions(result.stderr, p.id().String()) {
			r.mustSucceed(r.cli("untaint", instance.address))
			found = true
		}
	}
	return found
}

// importExisting reports whether the errors name an object that was created, but not recorded.
func (r *run) importExisting(result outcome) (found bool) {
	for failure := range strings.SplitSeq(oneLine(result.stderr), "Error: ") {
		match := failedAddress.FindStringSubmatch(failure)
		for _, p := range r.present() {
			switch {
			case match != nil && match[2] == p.id().String() && strings.Contains(failure, "already exists"):
				r.mustSucceed(r.cli("import", match[1], r.importID(p)))
			case mentions(failure, p.id().String()) && strings.Contains(failure, "recreate only adopts it") && r.findInstance(p).address == "":
				r.setRecreated(p, true)
			default:
				continue
			}
			found = true
		}
	}
	return found
}
