package catalog

import (
	"slices"

	"terraform-provider-kustomization/internal/hooks"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/stage"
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
	var idle, expiring, twice, weighted []string
	jobs, weights := map[stage.Stage][]string{}, map[stage.Stage]map[string]bool{stage.Setup: {}, stage.Finish: {}}
	for _, object := range objects {
		id, hook := object.ID(), hooks.Of(object)
		if hook.Never {
			idle = append(idle, id.String())
		}
		if id.GroupKind == manifest.Job && manifest.Get[any](object.Fields, "spec", jobTTL) != nil {
			expiring = append(expiring, id.String())
		}
		if at := stageOf(object, options); followsHook(id, options) && at.RunsJobs() {
			jobs[at], weights[at][hook.Weight] = append(jobs[at], id.String()), true
			if hook.Before && hook.After {
				twice = append(twice, id.String())
			}
		}
	}
	for at, ids := range jobs {
		if len(weights[at]) > 1 {
			weighted = append(weighted, ids...)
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
	warn(weighted, "Hook weights are not followed",
		"The Jobs of one stage start together. If one needs another, give it a module instance of its own. To end this warning, name them in stages.")
	return warnings
}
