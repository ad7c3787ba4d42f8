package catalog

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/hooks"
	"terraform-provider-kustomization/internal/shape/stage"
)

// withoutIdleHooks leaves out what is meant for a test, a delete or a rollback.
func withoutIdleHooks(objects []manifest.Object) []manifest.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(object manifest.Object) bool { return hooks.Of(object).Never })
}

func followsHook(id manifest.ID, options Options) bool {
	return options.FollowHooks && id.GroupKind == manifest.Job && !options.Stages.Has(id)
}

func stageOf(object manifest.Object, options Options) stage.Stage {
	if followsHook(object.ID(), options) {
		if hook := hooks.Of(object); hook.Before {
			return stage.Setup
		} else if hook.After {
			return stage.Finish
		}
	}
	return stage.Of(object.ID(), options.Stages)
}

// onlyOn is install or upgrade for a hook that runs a pod on one and not on the other, unless the user has settled that.
func onlyOn(object manifest.Object, options Options) string {
	if id := object.ID(); options.FollowHooks && runsToAnEnd(id) && !options.Stages.Has(id) && !options.Accept.Has(id) {
		return hooks.Of(object).OnlyOn
	}
	return ""
}

func runsToAnEnd(id manifest.ID) bool {
	return id.GroupKind == manifest.Job || id.GroupKind == manifest.Pod
}

// keepFinishedJobs removes the time after which the cluster deletes a Job. The finished
// Job is the record that it has run, and without it the next apply would run it again.
func keepFinishedJobs(objects []manifest.Object, options Options) {
	for _, object := range objects {
		if object.ID().GroupKind == manifest.Job && (options.Normalize != nil || stageOf(object, options).RunsJobs()) {
			delete(manifest.Get[manifest.Fields](object.Fields, "spec"), jobTTL)
		}
	}
}

// hookWarnings are for what is applied as kubectl would, because the user has turned a default off.
func hookWarnings(objects []manifest.Object, options Options) (warnings []*problem.Problem) {
	var idle, expiring []string
	for _, object := range objects {
		id := object.ID()
		if options.Accept.Has(id) {
			continue
		}
		if hooks.Of(object).Never {
			idle = append(idle, id.String())
		}
		if id.GroupKind == manifest.Job && manifest.Get[any](object.Fields, "spec", jobTTL) != nil {
			expiring = append(expiring, id.String())
		}
	}
	if len(idle) > 0 {
		warnings = append(warnings, problem.Listing("Hook is applied like any other object", idle,
			"It is a hook for a test, a delete or a rollback, or one to skip, but this apply will create it, and so run it. Set follow_hooks = true to leave it out."))
	}
	if len(expiring) > 0 {
		warnings = append(warnings, problem.Listing("Job will run again and again", expiring,
			"Its ttlSecondsAfterFinished deletes it, and the next apply then creates it again. Remove that field, or normalize = false."))
	}
	return warnings
}

// hookStops names the Jobs that would not run when they do under Helm or Argo CD.
func hookStops(objects []manifest.Object, options Options) []*problem.Problem {
	if !options.FollowHooks {
		return nil
	}
	// Before and after are the same moment unless something starts in between.
	hasBetween := slices.ContainsFunc(objects, func(object manifest.Object) bool {
		hook := hooks.Of(object)
		return !hook.Before && !hook.After && startsPods(object.ID())
	})
	twice := stop{accept: options.Accept}
	var entries []string
	for _, object := range objects {
		id, hook := object.ID(), hooks.Of(object)
		if hasBetween && followsHook(id, options) && hook.Before && hook.After && !options.Accept.Has(id) {
			twice.add(id, "")
			entries = append(entries, fmt.Sprintf("%q = %q", id, stage.Finish))
		}
	}
	return slices.Concat(
		twice.problems("Hook would run only before the workloads",
			"The Job is a hook for both before and after, but it can be in one stage only, which is setup. If it needs a workload of this build, run it after them:\n\n"+
				"  stages = { "+strings.Join(entries, ", ")+" }\n\nIf not, setup will do."),
		orderStops(objects, options),
	)
}

const jobTTL = "ttlSecondsAfterFinished"
