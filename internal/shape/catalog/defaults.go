package catalog

import (
	"slices"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
	"terraform-provider-kustomization/internal/shape/stablenames"
	"terraform-provider-kustomization/internal/shape/stage"
)

// Switches are the arguments that were off by default, and can change an ID or a stage.
type Switches struct {
	ChartNamespaces, FollowHooks, StableNames bool
}

// formerDefaults turns off those that are unset, and have changed something.
func formerDefaults(unset, changed Switches) (lines []string) {
	if unset.ChartNamespaces && changed.ChartNamespaces {
		lines = append(lines, "chart_namespaces = false")
	}
	if unset.FollowHooks && changed.FollowHooks {
		lines = append(lines, "follow_hooks = false")
	}
	if unset.StableNames && changed.StableNames {
		lines = append(lines, "stable_names = false")
	}
	return lines
}

// isMovedByChart reports whether an object would have another ID, had it not been put into its release's namespace.
func isMovedByChart(objects []manifest.Object, options Options) bool {
	if options.Normalize == nil {
		return len(options.InReleaseNamespace) > 0
	}
	definitions := crd.In(objects)
	return slices.ContainsFunc(objects, func(object manifest.Object) bool {
		id := object.ID()
		scope := options.Normalize.ScopeOf(id.GroupKind, definitions[id.GroupKind])
		// Only a kind of known scope gets the default namespace.
		isOtherID := scope == "" || scope == kubeapi.Namespaced && id.Namespace != options.Normalize.DefaultNamespace
		return isOtherID && slices.Contains(options.InReleaseNamespace, id)
	})
}

// isMovedByHook reports whether an object's annotations have changed its stage.
func isMovedByHook(objects []manifest.Object, options Options) bool {
	return slices.ContainsFunc(objects, func(object manifest.Object) bool {
		return stageOf(object, options) != stage.Of(object.ID(), options.Stages)
	})
}

// stabilize renames as the options say. An explicit stable_names has always meant every name, and IDs must not change under it.
func stabilize(objects []manifest.Object, options Options) (stablenames.Outcome, error) {
	mode := stablenames.None
	switch {
	case options.StableNames && options.Unset.StableNames:
		mode = stablenames.WhereCarried
	case options.StableNames:
		mode = stablenames.All
	case options.Normalize == nil:
		return stablenames.Outcome{}, nil
	}
	return stablenames.Apply(objects, stablenames.Options{Mode: mode, Salt: options.ConfigHashSalt, Namespace: options.Normalize.Namespace()})
}
