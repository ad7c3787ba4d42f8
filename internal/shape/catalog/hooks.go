package catalog

import (
	"slices"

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

// hookWarnings names the objects that will not run as they would under Helm or Argo CD.
func hookWarnings(objects []manifest.Object, options Options) (warnings []*problem.Problem) {
	var idle, expiring, twice, always []string
	for _, object := range objects {
		id, hook := object.ID(), hooks.Of(object)
		if hook.Never {
			idle = append(idle, id.String())
		}
		if id.GroupKind == manifest.Job && manifest.Get[any](object.Fields, "spec", jobTTL) != nil {
			expiring = append(expiring, id.String())
		}
		if followsHook(id, options) && hook.Before && hook.After {
			twice = append(twice, id.String())
		}
		runs := id.GroupKind == manifest.Job || id.GroupKind == manifest.Pod
		if options.FollowHooks && runs && hook.OnlyOn != "" && !options.Stages.Has(id) {
			always = append(always, id.String()+" is for an "+hook.OnlyOn+" only")
		}
	}

	warn := func(ids []string, summary, advice string) {
		if len(ids) > 0 {
			warnings = append(warnings, problem.Listing(summary, ids, advice))
		}
	}
	warn(idle, "Hook is applied like any other object",
		"It is a hook for a test, a delete or a rollback, or one to skip, but this apply will create it, and so run it. Set follow_hooks to leave it out.")
	warn(expiring, "Job will run again and again",
		"Its ttlSecondsAfterFinished deletes it, and the next apply then creates it again. Remove that field, or put the Job in the stage setup or finish, with follow_hooks or stages.")
	warn(twice, "Hook runs only before the workloads",
		"The Job is a hook for both before and after, but it can be in one stage only, which is setup. If it needs a workload of this build, the first apply will time out. Choose its stage with stages.")
	warn(always, "Hook runs on both install and upgrade",
		"An apply does not tell the two apart. The hook runs on the first apply, even of an app that Helm has installed, and again whenever its spec changes. "+
			"If that would do harm, delete it with a patch, or apply it from a second module instance when it is due. If not, name it in stages to end this warning.")
	if options.FollowHooks {
		warn(outOfOrder(objects, options), "Hook weights and sync waves are not followed",
			"Helm or Argo CD would keep this order. Here the objects of one stage start together, and a Job is awaited only in setup and finish. "+
				"Move one of the two with stages, or to a second module instance that depends on the first. If the order does not matter, name them in stages with the stages that they have.")
	}
	return warnings
}
