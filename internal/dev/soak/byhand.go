package main

// What people and controllers do to the cluster.

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"terraform-provider-kustomization/internal/manifest"
)

func (r *run) driftSeveral(subject *part) {
	for _, p := range r.present() {
		if p == subject || editableByHand(p) && r.oneIn(2) {
			r.drift(p)
		}
	}
	r.applyAndCheck()
}

func (r *run) loseByHand(p *part) {
	r.say("by hand, delete %s", p)
	r.release(p)
	if r.err == nil {
		r.must(r.client.Delete(r.ctx, p.manifest()))
	}
	r.awaitDeletion(p)
	r.applyAndCheck()
}

func (r *run) awaitDeletion(p *part) {
	r.await("the deletion of "+p.String(), func() bool { return r.live(p.manifest()) == nil })
}

func (r *run) shareWithOthers(secret *part) {
	r.writeKey(secret, "issued")
	for _, p := range []*part{secret, r.partBeside(secret, editableByHand)} {
		r.setAsController(p, "metadata.labels.foreign", fmt.Sprint("step-", r.taken))
		r.setAsController(p, "metadata.annotations.foreign", fmt.Sprint("step-", r.taken))
		r.edit(p)
	}
	r.applyAndCheck()
}

func (r *run) applyStalePlanToSecret(secret *part) {
	r.writeKey(secret, "issued")
	r.edit(secret)
	r.applyStalePlan(func() {
		r.writeKey(secret, "issued")
		r.writeKey(secret, fmt.Sprint("issued-", r.taken))
	})
}

func (r *run) applyStalePlanToWorkload(workload *part) {
	if autoscaler := r.autoscaler(); autoscaler.removed {
		r.add(autoscaler)
		r.applyAndCheck()
	}
	// The second plan has no other change, which could put off a read of the count.
	for _, change := range []func(*part){r.edit, pick(r, r.drift, func(*part) { r.changeTimeout() })} {
		change(workload)
		r.applyStalePlan(func() { r.scale(workload) })
	}
}

// applyStalePlan applies a saved plan after others have changed the cluster.
func (r *run) applyStalePlan(othersWork func()) {
	r.mustSucceed(r.mendingDrift(func() outcome { return r.savePlan() }))
	othersWork()
	result := r.applySavedPlan(never)
	if !result.failed {
		r.check()
		return
	}
	if !saysToPlanAgain.MatchString(oneLine(result.stderr)) {
		r.mustSucceed(result)
	}
	r.applyAndCheck()
}

// drift changes a field that the manifest sets. A field that it lacks would be the other manager's to keep.
func (r *run) drift(p *part) {
	paths := slices.DeleteFunc(r.sentPaths(p), func(path string) bool { return p.values[path] == nil })
	if len(paths) > 0 {
		path := pick(r, paths...)
		value := pickOther(r, p.Fields[path], p.values[path])
		r.say("by hand, set %s of %s to %s", path, p, asJSON(value))
		r.patch(p, "by-hand", path, value)
		r.hasDrift = true
	}
}

func (r *run) writeKey(secret *part, key string) {
	r.setAsController(secret, "data."+key, base64.StdEncoding.EncodeToString(fmt.Append(nil, "swordfish-", r.random.IntN(1e6))))
}

// setAsController sets a field that no apply may change afterwards.
func (r *run) setAsController(p *part, path, value string) {
	r.say("a controller sets %s of %s", path, p)
	r.patch(p, "controller", path, value)
	r.knownAs(p).othersFields[path] = value
}

// scale is an autoscaler's work.
func (r *run) scale(p *part) {
	known := r.knownAs(p)
	known.count = pickOther(r, []any{int64(2), int64(4), int64(5)}, known.count)
	r.say("the autoscaler scales %s to %d", p, known.count)
	if r.err == nil {
		_, err := r.client.Patch(r.ctx, p.manifest(), "/scale", "autoscaler", manifest.Fields{"spec": manifest.Fields{"replicas": known.count}})
		r.must(err)
	}
}

func (r *run) patch(p *part, manager, path string, value any) {
	live := r.live(p.manifest())
	if live == nil {
		r.fail("%s is missing", p)
		return
	}
	edited := manifest.Clone(live)
	set(edited, path, value)
	text, err := jsonpatch.CreateMergePatch([]byte(asJSON(live)), []byte(asJSON(edited)))
	patch, parseErr := manifest.ParseJSON(string(text))
	_, sendErr := r.client.Patch(r.ctx, live, "", manager, patch.Fields)
	r.must(errors.Join(err, parseErr, sendErr))
}
