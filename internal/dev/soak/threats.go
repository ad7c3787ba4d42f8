package main

// Changes that would delete or replace an object, each under any setting of protect and recreate.

import (
	"maps"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// danger is what a change would do to an object.
type danger struct {
	// isAllowed means that the plan must go on. Otherwise the object must stay.
	isAllowed bool
	// isRemoval means that the object leaves the build, and isRefused that the server will not take the edit.
	isRemoval, isRefused bool
	args                 []string
	// The guard cannot see a plan that -target ends at the object itself, or short of its new stage.
	isUnseenAtItself, isUnseenAtOthers bool
}

// cause makes a change, and says what follows from it.
type cause func(*run, *part) danger

func taint(r *run, p *part) danger {
	r.mustSucceed(r.cli("taint", r.instanceOf(p).address))
	return danger{isAllowed: p.mayBeReplaced(), isUnseenAtItself: true}
}

func replace(r *run, p *part) danger {
	return danger{isAllowed: p.mayBeReplaced(), args: []string{"-replace=" + r.instanceOf(p).address}, isUnseenAtItself: true}
}

func newVersion(r *run, p *part) danger {
	r.set(p, "apiVersion", pickOther(r, p.Versions, manifest.Object{Fields: p.manifest()}.APIVersion()))
	return danger{isAllowed: p.mayBeReplaced()}
}

func newStage(r *run, p *part) danger {
	p.stage = pickOther(r, p.Stages, p.stage)
	r.say("put %s in the stage %s", p, p.stage)
	return danger{isAllowed: p.mayBeReplaced(), isUnseenAtItself: !p.protected, isUnseenAtOthers: !p.protected}
}

func editFixedField(r *run, p *part) danger {
	path := pick(r, slices.Sorted(maps.Keys(p.Fixed))...)
	r.set(p, path, pickOther(r, p.Fixed[path], p.values[path]))
	return danger{isAllowed: p.mayBeReplaced() && (p.recreated || p.kind() == "Secret"), isRefused: true}
}

func remove(r *run, p *part) danger {
	p.removed = true
	r.say("remove %s", p)
	return danger{isAllowed: p.mayBeRemoved(), isRemoval: true}
}

func rename(r *run, p *part) danger {
	old := p.String()
	p.suffix = pickOther(r, []string{"", "-b", "-c"}, p.suffix)
	r.say("rename %s to %s", old, p.name())
	if p.kind() == "Deployment" {
		r.autoscaler().values["spec.scaleTargetRef.name"] = p.name()
	}
	return danger{isAllowed: p.mayBeRemoved(), isRemoval: true}
}

// threat first applies new settings for the object, so that each meets each cause often.
func threat(change cause) func(*run, *part) {
	return func(r *run, p *part) {
		r.applySettings(p, isProtectable(p) && r.oneIn(3), isNamespaced(p) && r.oneIn(2))
		r.threaten(p, change)
	}
}

func (r *run) applySettings(p *part, protected, recreated bool) {
	if p.protected != protected || p.recreated != recreated {
		r.setProtected(p, protected)
		r.setRecreated(p, recreated)
		r.applyAndCheck()
	}
}

func (r *run) editFixedFieldAndList(p *part) {
	r.applySettings(p, false, !r.oneIn(3))
	r.threaten(p, func(r *run, p *part) danger {
		r.setRecreated(p, !p.recreated)
		editFixedField(r, p)
		return danger{isRefused: true}
	})
}

func (r *run) protectInFailedApply(p *part) {
	r.applySettings(p, false, true)
	r.setProtected(p, true)
	other := r.part(ofKind("Deployment"))
	const image = "spec.template.spec.containers.0.image"
	r.set(other, image, pickOther(r, other.Fields[image], get(r.live(other.manifest()), image)))
	r.applyUnderBan("UPDATE", other)
	r.threaten(p, pick[cause](r, taint, replace, newStage))
}

func (r *run) destroyProtected(p *part) {
	r.applySettings(p, true, p.recreated)
	// The module's values depend on the last, so a destroy of that takes objects along.
	r.apply(append([]string{"-destroy"}, pick(r, nil, []string{"-target=module.app"}, []string{"-target=terraform_data.address"})...)...)
	r.applyAndCheck()
}

func (r *run) threaten(p *part, change cause) {
	before := p.clone()
	own, other := r.instanceOf(p).address, r.instanceOf(r.partBeside(p, anyPart)).address
	danger := change(r, p)
	if danger.isAllowed {
		r.release(before)
		r.applyAndCheck(danger.args...)
		return
	}

	manners := [][]string{nil, nil, {"-refresh=false"}, {"-target=module.app"}}
	if !danger.isUnseenAtOthers {
		manners = append(manners, []string{"-target=" + other})
	}
	if !danger.isUnseenAtItself {
		manners = append(manners, []string{"-target=" + own})
	}
	manner := pick(r, manners...)
	result := r.apply(slices.Concat(danger.args, manner)...)
	if result.failed && !slices.Contains(manner, "-refresh=false") {
		r.checkStop(before, danger, oneLine(result.stderr))
	}

	canRecreate := p.mayBeRemoved() && !p.takesItsClaims() && isNamespaced(p) && !danger.isRemoval
	if !canRecreate || r.oneIn(2) {
		r.undo(p, before)
		r.applyAndCheck()
		return
	}
	r.setRecreated(p, true)
	r.release(p)
	if danger.isRefused {
		danger.args = []string{"-replace=" + own}
	}
	r.applyAndCheck(danger.args...)
}

// checkStop holds a failure to naming the object and the way on.
func (r *run) checkStop(p *part, danger danger, message string) {
	wayOn := "recreate"
	switch {
	case !p.mayBeRemoved() || danger.isRefused || danger.isRemoval:
		wayOn = ""
	case p.takesItsClaims() && p.recreated:
		wayOn = "Retain"
	case p.takesItsClaims() || !isNamespaced(p):
		wayOn = ""
	}
	if !mentions(message, p.id().String()) && isNamespaced(p) || !strings.Contains(message, wayOn) {
		r.fail("the stop does not name both %s and %q: %s", p.id(), wayOn, message)
	}
}

func (r *run) undo(p, before *part) {
	*p = *before
	r.say("undo the change to %s", p)
	if instance := r.findInstance(p); instance.isTainted {
		r.mustSucceed(r.cli("untaint", instance.address))
	}
}
