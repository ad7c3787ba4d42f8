package main

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
)

// step is one kind of event. Whatever it does, it ends in a checked apply.
type step struct {
	name string
	// fits chooses the object that the step is about.
	fits func(*part) bool
	take func(*run, *part)
}

var allSteps = []step{
	{"edit", anyPart, (*run).editSeveral},
	{"new values", ofKind("ConfigMap"), (*run).changeEveryValue},
	{"sensitive value in a Job", ofKind("Job"), (*run).changeSensitivity},
	{"wait", ofKind("Deployment"), (*run).applyWithWait},
	{"autoscaler comes and goes", ofKind("Deployment"), (*run).changeAutoscaler},

	{"drift", editableByHand, (*run).driftSeveral},
	{"deleted by hand", isNamespaced, (*run).loseByHand},
	{"others' fields", ofKind("Secret"), (*run).shareWithOthers},
	{"saved plan, and a controller's keys", ofKind("Secret"), (*run).applyStalePlanToSecret},
	{"saved plan, and an autoscaler", ofKind("Deployment"), (*run).applyStalePlanToWorkload},

	{"rejected update", editableByHand, (*run).rejectUpdate},
	{"rejected update, and a second edit", editableByHand, (*run).rejectUpdateAndEdit},
	{"rejected removal of a key", ofKind("Secret"), (*run).rejectKeyRemoval},
	{"rejected create or delete", ofKind("Job", "RoleBinding", "HorizontalPodAutoscaler"), (*run).rejectRename},
	{"interrupt", isOptional, (*run).interrupt},

	{"-target", anyPart, (*run).targetAnother},
	{"-target beside a Job", ofKind("Job"), (*run).targetBesideJob},
	{"-refresh=false", anyPart, (*run).applyUnrefreshed},
	{"-refresh-only", anyPart, (*run).refreshOnly},
	{"import command", isImportable, (*run).importByCommand},
	{"import blocks", ofKind("ConfigMap"), (*run).importByBlocks},
	{"moved block", hasStages, (*run).moveByBlock},

	{"taint", anyPart, threat(taint)},
	{"taint of data", holdsData, threat(taint)},
	{"-replace", isNamespaced, threat(replace)},
	{"new apiVersion", func(p *part) bool { return p.Versions != nil }, threat(newVersion)},
	{"new stage", hasStages, threat(newStage)},
	{"fixed field", hasFixedField, threat(editFixedField)},
	{"fixed field of data", func(p *part) bool { return hasFixedField(p) && p.HoldsData }, threat(editFixedField)},
	{"fixed field, and a change to recreate", isRecreatable, (*run).editFixedFieldAndList},
	{"removal", isOptional, threat(remove)},
	{"rename", isOptional, threat(rename)},
	{"protect in an apply that fails", ofKind("PersistentVolumeClaim", "ConfigMap"), (*run).protectInFailedApply},
	{"destroy of what is protected", isProtectable, (*run).destroyProtected},
}

func anyPart(*part) bool         { return true }
func isOptional(p *part) bool    { return p.Optional }
func holdsData(p *part) bool     { return p.HoldsData }
func hasStages(p *part) bool     { return len(p.Stages) > 1 }
func hasFixedField(p *part) bool { return p.Fixed != nil }

func ofKind(kinds ...string) func(*part) bool {
	return func(p *part) bool { return slices.Contains(kinds, p.kind()) }
}

// The Namespace is never meant to go, since it would take the whole app.
func isNamespaced(p *part) bool   { return p.kind() != "Namespace" }
func editableByHand(p *part) bool { return isNamespaced(p) && p.kind() != "Job" }
func isImportable(p *part) bool   { return p.kind() != "Job" && p.kind() != "Secret" }
func isRecreatable(p *part) bool  { return hasFixedField(p) && p.kind() != "Secret" }

var isProtectable = ofKind("ConfigMap", "PersistentVolumeClaim", "Secret", "StatefulSet", "Widget")

func stepsNamed(wanted *regexp.Regexp) []step {
	return slices.DeleteFunc(slices.Clone(allSteps), func(s step) bool { return !wanted.MatchString(s.name) })
}

// history deals the steps like cards, so that each comes once before any comes twice.
type history struct {
	options
	taken, checked int
	random         *rand.Rand
}

// next seeds each step afresh, so that an earlier one that went another way changes little.
func (h *history) next() step {
	deck := rand.New(rand.NewPCG(^h.seed, uint64(h.taken/len(h.steps)))).Perm(len(h.steps))
	next := h.steps[deck[h.taken%len(h.steps)]]
	h.taken++
	h.random = rand.New(rand.NewPCG(h.seed, uint64(h.taken)))
	return next
}

// takeNextStep lets a few other changes share the step's applies, as they do in a real change.
func (r *run) takeNextStep() {
	next := r.next()
	fmt.Fprintf(r.log, "%4d. %s\n", r.taken, next.name)
	subject := r.part(next.fits)
	// A pod's schema is a good part of each plan's cost, so this workload stays only for its own steps.
	if store := r.part(ofKind("StatefulSet")); store != subject && !store.removed {
		r.setProtected(store, false)
		r.release(store)
		remove(r, store)
	}
	if subject.removed {
		r.add(subject)
		r.changeBeside(subject)
		r.applyAndCheck()
	}
	for range r.random.IntN(3) {
		r.changeBeside(subject)
	}
	next.take(r, subject)
}

// part picks from the whole app, with the parts that have been removed.
func (r *run) part(fits func(*part) bool) *part {
	return pick(r, slices.DeleteFunc(slices.Clone(r.app), func(p *part) bool { return !fits(p) })...)
}

// partBeside picks one that the manifests have.
func (r *run) partBeside(subject *part, fits func(*part) bool) *part {
	return r.part(func(p *part) bool { return p != subject && !p.removed && fits(p) })
}

func (r *run) oneIn(n int) bool { return r.random.IntN(n) == 0 }

func pick[T any](r *run, choices ...T) T { return choices[r.random.IntN(len(choices))] }

func pickOther[T any](r *run, choices []T, current T) T {
	return pick(r, slices.DeleteFunc(slices.Clone(choices), func(choice T) bool { return reflect.DeepEqual(choice, current) })...)
}
