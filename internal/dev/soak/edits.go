package main

// What the user changes in the configuration. The next apply carries it.

import (
	"maps"
	"slices"
)

const replicas = "spec.replicas"

func (r *run) editSeveral(p *part) {
	r.edit(p)
	for range 4 {
		r.edit(r.partBeside(p, anyPart))
	}
	r.applyAndCheck()
}

func (r *run) changeEveryValue(*part) {
	for _, key := range valueKeys {
		r.changeValue(key)
	}
	r.applyAndCheck()
}

func (r *run) changeSensitivity(*part) {
	r.releaseIsSensitive = !r.releaseIsSensitive
	r.say("set sensitive of the value release to %t", r.releaseIsSensitive)
	r.applyAndCheck()
}

// applyWithWait leaves wait off again, since each wait takes seconds.
func (r *run) applyWithWait(p *part) {
	for _, r.wait = range []bool{true, false} {
		r.say("set wait to %t", r.wait)
		if r.oneIn(2) {
			r.edit(p)
		}
		r.applyAndCheck()
	}
}

func (r *run) changeAutoscaler(workload *part) {
	for range 2 {
		if autoscaler := r.autoscaler(); autoscaler.removed {
			r.add(autoscaler)
		} else {
			r.scale(workload)
			r.release(autoscaler)
			remove(r, autoscaler)
		}
		if r.oneIn(2) {
			r.edit(workload)
		}
		r.applyAndCheck()
	}
}

func (r *run) autoscaler() *part {
	return r.app[slices.IndexFunc(r.app, ofKind("HorizontalPodAutoscaler"))]
}

func (r *run) isAutoscaled(p *part) bool { return p.kind() == "Deployment" && !r.autoscaler().removed }

// changeBeside makes a change that no plan may stop at, and that leaves the subject's guard as it is.
func (r *run) changeBeside(subject *part) {
	switch r.random.IntN(8) {
	case 0:
		r.changeTimeout()
	case 1:
		r.changeValue(pick(r, valueKeys...))
	case 2:
		p := r.partBeside(subject, isNamespaced)
		r.setRecreated(p, !p.recreated)
	case 3:
		r.listsKinds = !r.listsKinds
		r.say("let protect and recreate name kinds: %t", r.listsKinds)
	default:
		r.edit(r.partBeside(subject, anyPart))
	}
}

// edit picks a field that an apply has to send.
func (r *run) edit(p *part) {
	path := pick(r, r.sentPaths(p)...)
	r.set(p, path, pickOther(r, p.Fields[path], p.values[path]))
}

func (r *run) sentPaths(p *part) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Fields)), func(path string) bool { return path == replicas && r.isAutoscaled(p) })
}

func (r *run) set(p *part, path string, value any) {
	p.values[path] = value
	r.say("set %s of %s to %s", path, p, asJSON(value))
}

func (r *run) add(p *part) {
	p.removed = false
	r.say("add %s", p)
}

// renameOthers gives the build as many IDs as it can that are not in state.
func (r *run) renameOthers(subject *part) {
	for _, p := range r.present() {
		if p != subject && isNamespaced(p) && p.mayBeRemoved() {
			r.release(p)
			rename(r, p)
		}
	}
}

func (r *run) changeValue(key string) {
	r.revisions[key]++
	r.say("change the value %s", key)
}

func (r *run) changeTimeout() {
	r.timeout = pickOther(r, []string{"1m", "70s", "80s"}, r.timeout)
	r.say("set timeout to %s", r.timeout)
}

func (r *run) setRecreated(p *part, listed bool) {
	if p.recreated != listed {
		p.recreated = listed
		r.say("%s recreate: %s", listing(listed), p)
	}
}

func (r *run) setProtected(p *part, listed bool) {
	if p.protected != listed {
		if p.protected = listed; !listed {
			r.removeStandIn(p)
		}
		r.say("%s protect: %s", listing(listed), p)
	}
}

func listing(listed bool) string {
	if listed {
		return "list in"
	}
	return "take out of"
}
