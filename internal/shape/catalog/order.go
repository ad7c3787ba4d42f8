package catalog

import (
	"cmp"
	"slices"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/hooks"
	"terraform-provider-kustomization/internal/shape/stage"
)

// step is an object's place in two orders: that of its annotations, and that of the stages.
type step struct {
	id   manifest.ID
	hook hooks.Hook
	// phase is -1 for a hook before the release, 1 for one after it, and otherwise 0.
	phase int

	stage stage.Stage
	// usual is the stage of its kind.
	usual stage.Stage
	// isNamed is set if stages has an entry for it, and isMoved if that changes its stage.
	isNamed, isMoved bool
	isAccepted       bool
}

func stepOf(object manifest.Object, options Options) step {
	id := object.ID()
	s := step{id: id, hook: hooks.Of(object), stage: stageOf(object, options), usual: stage.Of(id, nil), isNamed: options.Stages.Has(id), isAccepted: options.Accept.Has(id)}
	s.isMoved = s.stage != stageOf(object, Options{FollowHooks: true})
	switch {
	case s.hook.After && (!s.hook.Before || s.stage == stage.Finish):
		s.phase = 1
	case s.hook.Before:
		s.phase = -1
	}
	return s
}

// orderStops names, for each object that has a hook or a wave, one object on
// either side of it with which the stages do not keep that order.
func orderStops(objects []manifest.Object, options Options) []*problem.Problem {
	var lines, ids []string
	steps := make([]step, len(objects))
	for i, object := range objects {
		steps[i] = stepOf(object, options)
	}
	// The nearest neighbour makes the clearest example.
	slices.SortFunc(steps, func(a, b step) int { return cmp.Or(a.compare(b), cmp.Compare(a.id.String(), b.id.String())) })
	for i, s := range steps {
		if !s.isAnnotated() {
			continue
		}
		if j := slices.IndexFunc(steps[i+1:], s.isOvertakenBy); j >= 0 {
			lines, ids = append(lines, s.id.String()+" should be done before "+steps[i+1+j].id.String()), append(ids, s.id.String())
		}
		for _, earlier := range slices.Backward(steps[:i]) {
			if earlier.isOvertakenBy(s) {
				lines, ids = append(lines, earlier.id.String()+" should be done before "+s.id.String()), append(ids, s.id.String())
				break
			}
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return []*problem.Problem{problem.Stop("Hook weights and sync waves would not be followed", lines,
		"Helm or Argo CD would keep this order. Here the objects of one stage start together, and a Job is awaited only in setup and finish. "+
			`Give a Job that must be first "setup" in stages, and one that must be last "finish". Give what a Job in setup needs "config". For a longer chain, use a second module instance with after.`, ids)}
}

func (s step) compare(other step) int {
	return cmp.Or(cmp.Compare(s.phase, other.phase), cmp.Compare(s.hook.Wave, other.hook.Wave))
}

func (s step) isAnnotated() bool { return s.phase != 0 || s.hook.Wave != 0 }

// isOvertakenBy reports whether later, which should wait for s, may start before s is done.
func (s step) isOvertakenBy(later step) bool {
	if s.compare(later) >= 0 || !s.mattersTo(later) || isSettled(s, later) {
		return false
	}
	isAwaited := s.id.GroupKind == manifest.Job && s.stage.RunsJobs()
	return slices.Index(stage.All, s.stage) >= slices.Index(stage.All, later.stage) || s.mustCompleteBefore(later) && !isAwaited
}

// mustCompleteBefore is false for an ordinary Job under Helm, which does not wait for it either.
func (s step) mustCompleteBefore(later step) bool {
	return s.id.GroupKind == manifest.Job && (s.phase != 0 || s.hook.IsArgo || later.hook.IsArgo) || s.id.GroupKind == manifest.Pod && s.phase != 0
}

// mattersTo reports whether the order can change the result. Controllers try again until all
// is there, so it takes a pod that runs once: one that must have completed, or one that may start too early.
func (s step) mattersTo(later step) bool {
	switch {
	case s.hook.OnlyOn != "" && later.hook.OnlyOn != "" && s.hook.OnlyOn != later.hook.OnlyOn:
		return false
	case s.mustCompleteBefore(later):
		return startsPods(later.id)
	default:
		return runsToAnEnd(later.id) && (startsPods(s.id) || s.usual == stage.Config || s.usual == stage.Definitions)
	}
}

// startsPods is true of a workload, and of a custom resource unless it is known to be only something for pods to use.
func startsPods(id manifest.ID) bool {
	usual := stage.Of(id, nil)
	return usual == stage.Workloads || usual == stage.Rest && kubeapi.ScopeOf(id.GroupKind) == ""
}

// isSettled reports whether the user has settled the order of two objects, by accepting one or by naming them in stages.
func isSettled(a, b step) bool {
	if a.isAccepted || b.isAccepted {
		return true
	}
	if a.isAnnotated() && b.isAnnotated() {
		return a.isNamed && b.isNamed && !a.isMoved && !b.isMoved
	}
	return a.isAnnotated() && a.isNamed || b.isAnnotated() && b.isNamed
}
