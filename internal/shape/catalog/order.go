package catalog

import (
	"cmp"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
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
}

func stepOf(object manifest.Object, options Options) step {
	id := object.ID()
	s := step{id: id, hook: hooks.Of(object), stage: stageOf(object, options), usual: stage.Of(id, nil), isNamed: options.Stages.Has(id)}
	s.isMoved = s.stage != stageOf(object, Options{FollowHooks: true})
	switch {
	case s.hook.After && (!s.hook.Before || s.stage == stage.Finish):
		s.phase = 1
	case s.hook.Before:
		s.phase = -1
	}
	return s
}

// outOfOrder names, for each object that has a hook or a wave, one object on
// either side of it with which the stages do not keep that order.
func outOfOrder(objects []manifest.Object, options Options) (lines []string) {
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
			lines = append(lines, s.id.String()+" should be done before "+steps[i+1+j].id.String())
		}
		for _, earlier := range slices.Backward(steps[:i]) {
			if earlier.isOvertakenBy(s) {
				lines = append(lines, earlier.id.String()+" should be done before "+s.id.String())
				break
			}
		}
	}
	return lines
}

func (s step) compare(other step) int {
	return cmp.Or(cmp.Compare(s.phase, other.phase), cmp.Compare(s.hook.Wave, other.hook.Wave))
}

func (s step) isAnnotated() bool { return s.phase != 0 || s.hook.Wave != 0 }

// isOvertakenBy reports whether later, which should wait for s, may start before s is done.
func (s step) isOvertakenBy(later step) bool {
	if s.compare(later) >= 0 || !s.mattersTo(later) || isAccepted(s, later) {
		return false
	}
	// Helm does not wait for an ordinary Job either.
	mustComplete := s.id.GroupKind == manifest.Job && (s.phase != 0 || s.hook.IsArgo || later.hook.IsArgo) || s.id.GroupKind == manifest.Pod && s.phase != 0
	isAwaited := s.id.GroupKind == manifest.Job && s.stage.RunsJobs()
	return slices.Index(stage.All, s.stage) >= slices.Index(stage.All, later.stage) || mustComplete && !isAwaited
}

// mattersTo is false where later is only something for pods to use, such as a
// ConfigMap or a Role, which does no harm by being early. A wave that holds one back behind a workload still counts.
func (s step) mattersTo(later step) bool {
	switch later.usual {
	case stage.Definitions:
		return false
	case stage.Config:
		return later.phase == 0 && later.hook.Wave > 0 && s.phase == 0 && s.usual == stage.Workloads
	default:
		return true
	}
}

// isAccepted reports whether the user has settled the order of two objects, by naming them in stages.
func isAccepted(a, b step) bool {
	if a.isAnnotated() && b.isAnnotated() {
		return a.isNamed && b.isNamed && !a.isMoved && !b.isMoved
	}
	return a.isAnnotated() && a.isNamed || b.isAnnotated() && b.isNamed
}
