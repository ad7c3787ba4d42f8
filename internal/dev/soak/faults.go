package main

// Applies that fail halfway.

import (
	"errors"
	"strings"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/manifest"
)

// rejectUpdate follows the failure with no edit, which would send the object again whatever the module remembers.
func (r *run) rejectUpdate(p *part) {
	r.edit(p)
	r.applyUnderBan("UPDATE", p)
	r.applyAndCheck()
}

func (r *run) rejectUpdateAndEdit(p *part) {
	before := p.clone()
	r.edit(p)
	r.applyUnderBan("UPDATE", p)
	if r.oneIn(2) {
		r.undo(p, before)
	} else {
		r.edit(p)
	}
	r.applyAndCheck()
}

func (r *run) rejectKeyRemoval(secret *part) {
	const key = "data.revoked"
	if secret.values[key] == nil {
		r.set(secret, key, secret.Fields[key][0])
		r.applyAndCheck()
	}
	r.set(secret, key, nil)
	r.applyUnderBan("UPDATE", secret)
	r.applyAndCheck()
}

func (r *run) rejectRename(p *part) {
	r.release(p)
	rename(r, p)
	r.applyUnderBan(pick(r, "CREATE", "DELETE"), p)
	r.applyAndCheck()
}

// interrupt has a new object among its changes, since an interrupt leaves that one tainted or unrecorded.
func (r *run) interrupt(p *part) {
	if p.mayBeRemoved() {
		r.release(p)
		rename(r, p)
	}
	r.edit(r.partBeside(p, anyPart))
	r.mustSucceed(r.savePlan())
	change := 1 + r.random.IntN(3)
	r.say("press Ctrl-C as change %d starts", change)
	r.applySavedPlan(change)
	r.recoverFromInterrupt()
}

func (r *run) applyUnderBan(operation string, p *part) {
	r.say("the server rejects each %s of a %s", operation, p.kind())
	r.ban(manifest.Fields{operation + "." + p.kind(): "", "CREATE.LimitRange": ""})
	// It may succeed: false in place of a missing field, for one, needs no request.
	if result := r.apply(); !strings.Contains(result.stderr, "banned") {
		r.mustSucceed(result)
	}
	r.ban(manifest.Fields{})
}

// ban sets the requests that the policy in cluster.yaml rejects, and waits until the server acts on that.
func (r *run) ban(requests manifest.Fields) {
	if r.err != nil {
		return
	}
	object := func(kind, name string) manifest.Fields {
		return manifest.Fields{"apiVersion": "v1", "kind": kind, "metadata": manifest.Fields{"namespace": r.namespace, "name": name}}
	}
	list, probe := object("ConfigMap", "ban"), object("LimitRange", "probe")
	list["data"] = requests
	_, err := r.client.Apply(r.ctx, list)
	r.must(err)
	r.await("the ban", func() bool {
		_, err := r.client.Apply(r.ctx, probe, "dryRun=All")
		return len(requests) == 0 && err == nil || len(requests) > 0 && errors.Is(err, apiclient.ErrInvalid)
	})
}
