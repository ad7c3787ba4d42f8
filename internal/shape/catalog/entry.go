package catalog

import (
	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/hooks"
	"terraform-provider-kustomization/internal/shape/crd"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stage"
)

// Entry is one object, and what it takes to apply it.
type Entry struct {
	ID     manifest.ID
	Object manifest.Object
	JSON   string
	normalize.Result
	// Definition is its CRD, if that is in the build.
	Definition crd.Definition
	Stage      stage.Stage
	Tier       int
	// Condition must be true before later stages start, whatever the module's settings.
	Condition              string
	Rollout, BuiltIn, Keep bool

	// ManifestStops and KubectlStops stop the plan of one module. Each names the object, the difference and the line to write.
	ManifestStops, KubectlStops []string
	// OnlyOn is install or upgrade for a hook that must not run on the other, unless that is accepted.
	OnlyOn string
	// Uses are the ConfigMaps and Secrets of the build that its pods use.
	Uses []manifest.ID
	// Hashed maps each of those that its config-hash covers to whether stable_names has renamed it.
	Hashed map[manifest.ID]bool
}

func describe(object manifest.Object, result normalize.Result, definition crd.Definition, options Options) (entry Entry, err error) {
	id := object.ID()
	entry = Entry{
		ID:         id,
		Object:     object,
		Result:     result,
		Definition: definition,
		Stage:      stageOf(object, options),
		Rollout:    hasRollout(object),
		BuiltIn:    kubeapi.ScopeOf(id.GroupKind) != "",
		Keep:       hooks.Keeps(object),
	}
	entry.Tier = entry.Stage.Tier()
	if options.KbstTiers {
		entry.Tier = stage.KbstTier(id.GroupKind)
	}
	switch {
	case id.GroupKind == manifest.CRD:
		entry.Condition = "Established"
	case id.GroupKind == manifest.Job && entry.Stage.RunsJobs():
		entry.Condition = "Complete"
	}
	entry.JSON, err = manifest.JSON(object.Fields)
	return entry, err
}

// hasRollout reports whether a rollout wait can end. On any other object it fails.
func hasRollout(object manifest.Object) bool {
	switch object.ID().GroupKind {
	case manifest.Deployment:
		return !manifest.Get[bool](object.Fields, "spec", "paused")
	case manifest.DaemonSet, manifest.StatefulSet:
		return manifest.Get[string](object.Fields, "spec", "updateStrategy", "type") != "OnDelete"
	default:
		return false
	}
}
