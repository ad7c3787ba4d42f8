// Command soak looks for histories in which a module loses an object, undoes
// others' work, prints a secret, or has an empty plan although the cluster differs.
//
// It takes random steps with the app in app.yaml, and each ends in a checked apply.
// It judges by the cluster and by what the CLI prints, never by a module's own records.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"time"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// appliers maps each module to the provider that it applies with.
var appliers = map[string]string{"kustomization": "hashicorp/kubernetes", "kubectl": "alekc/kubectl"}

type options struct {
	seed              uint64
	applies           int
	steps             []step
	keepGoing, review bool
	log               io.Writer
}

func main() {
	o := options{log: os.Stdout}
	flag.Uint64Var(&o.seed, "seed", rand.Uint64N(1e6), "the history to run; a random one unless set")
	flag.IntVar(&o.applies, "applies", 50, "the least number of checked applies through each module")
	flag.BoolVar(&o.keepGoing, "keep-going", false, "after a failure, install the app afresh and go on")
	flag.BoolVar(&o.review, "review", true, "check scripts/review on each saved plan")
	only := flag.String("only", "", "a regular expression for the names of the steps to take")
	module := flag.String("module", "", "kustomization or kubectl; both unless set")
	cli := flag.String("cli", "terraform", "terraform, tofu, or the path of another binary of either name")
	at := flag.String("at", "", "another checkout, or a commit, whose provider and modules to run")
	flag.Parse()

	testbed.Main(func(ctx context.Context, scratch testbed.Scratch) error {
		modules := slices.Sorted(maps.Keys(appliers))
		if *module != "" {
			modules = []string{*module}
		}
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return err
		}
		o.steps = stepsNamed(wanted)
		if appliers[modules[0]] == "" || len(o.steps) == 0 || o.applies < 1 || flag.NArg() > 0 {
			flag.Usage()
			return errors.New("there is no such module, step or number of applies")
		}
		if scratch, err = scratch.WithCLI(*cli); err == nil && *at != "" {
			scratch, err = scratch.At(ctx, *at)
		}
		if err != nil {
			return err
		}
		cluster, err := startCluster(ctx)
		if err != nil {
			return err
		}
		defer cluster.Stop()

		var errs []error
		for _, module := range modules {
			errs = append(errs, soak(ctx, scratch, cluster, module, o))
		}
		return errors.Join(errs...)
	})
}

// soak prints each step as it takes it, so a failure comes after all that led to it.
func soak(ctx context.Context, scratch testbed.Scratch, cluster *testbed.Cluster, module string, o options) error {
	fmt.Fprintf(o.log, "modules/%s, seed %d\n", module, o.seed)
	began, history := time.Now(), &history{options: o}
	var failures []error
	for history.checked+len(failures) < o.applies && ctx.Err() == nil && (failures == nil || o.keepGoing) {
		r := newRun(ctx, scratch, cluster, module, history)
		for r.err == nil && history.checked < o.applies {
			r.takeNextStep()
		}
		r.stopResidents()
		if r.err != nil {
			failures = append(failures, fmt.Errorf("modules/%s FAILED in step %d of seed %d, after %d checked applies: %w", module, history.taken, o.seed, history.checked, r.err))
			fmt.Fprintf(o.log, "      FAILED: %.200s\n", oneLine(r.err.Error()))
		}
	}
	if failures == nil && ctx.Err() == nil {
		fmt.Fprintf(o.log, "modules/%s passed %d checked applies in %d steps of seed %d, in %s\n", module, history.checked, history.taken, o.seed, time.Since(began).Round(time.Second))
	}
	return errors.Join(failures...)
}
