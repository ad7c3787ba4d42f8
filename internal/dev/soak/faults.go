package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/manifest"
)

func (r *run) applyUnderBan(ctx context.Context, parts app, requests []string) error {
	if err := r.ban(ctx, requests); err != nil {
		return err
	}
	_, err := r.applyWithFault(ctx, parts, never)
	return errors.Join(err, r.ban(ctx, nil))
}

func (r *run) applyInterrupted(ctx context.Context, parts app, change int) error {
	_, err := r.applyWithFault(ctx, parts, change)
	return err
}

// applyWithout leaves out a protected object, or what holds one.
func (r *run) applyWithout(ctx context.Context, parts app, lost part) error {
	if len(r.checked) == 0 {
		r.note("skipped: nothing is live")
		return nil
	}
	_, wasLive := r.uids[lost.String()]
	result, err := r.applyWithFault(ctx, slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.String() == lost.String() }), never)
	if err == nil && wasLive && !result.failed {
		return fmt.Errorf("protect let %s go", lost)
	}
	return err
}

// taint makes certain what an interrupt does only if it comes at the right moment.
func (r *run) taint(ctx context.Context, p part) error {
	instances, err := r.instances()
	for _, instance := range instances {
		if instance.id == p.id(subject).String() {
			_, err := r.workspace.Run(ctx, "taint", instance.address)
			return err
		}
	}
	r.note("skipped: it is not in state")
	return err
}

// applyWithFault takes a failure as expected, and notes what a protected object must keep from now on.
func (r *run) applyWithFault(ctx context.Context, parts app, interruptAt int) (outcome, error) {
	result, err := r.apply(ctx, parts, interruptAt)
	if result.failed {
		r.note("it failed: %s", result.summary())
	} else {
		r.note("it succeeded")
	}
	for _, p := range parts {
		// A Job runs again if its wait was cut short, or if the next edit undoes this one.
		if p.isJob() {
			delete(r.uids, p.String())
		}
		if live, err := r.client.Get(ctx, p.in(subject)); err == nil && p.Guarded != "" && r.uids[p.String()] == "" {
			r.uids[p.String()] = uidOf(live)
		}
	}
	return result, err
}

// ban sets the requests that the policy in cluster.yaml rejects, and waits until the server acts on that.
func (r *run) ban(ctx context.Context, requests []string) error {
	object := func(kind, name string) manifest.Fields {
		return manifest.Fields{"apiVersion": "v1", "kind": kind, "metadata": manifest.Fields{"namespace": "default", "name": name}}
	}
	list, probe := object("ConfigMap", "ban"), object("LimitRange", "probe")
	banned := manifest.Fields{}
	for _, request := range requests {
		banned[request], banned["CREATE.LimitRange"] = "", ""
	}
	list["data"] = banned
	if _, err := r.client.Apply(ctx, list); err != nil {
		return err
	}
	return await(ctx, "the ban", func() bool {
		_, err := r.client.Apply(ctx, probe, "dryRun=All")
		return len(requests) == 0 && err == nil || len(requests) > 0 && errors.Is(err, apiclient.ErrInvalid)
	})
}
