package catalog

import (
	"errors"
	"maps"
	"slices"

	"terraform-provider-kustomization/internal/crd"
	"terraform-provider-kustomization/internal/hooks"
	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/normalize"
	"terraform-provider-kustomization/internal/review"
	"terraform-provider-kustomization/internal/stage"
)

// Entry is one object, and what it takes to apply it.
type Entry struct {
	ID                   manifest.ID
	APIVersion, ImportID string
	JSON, ReviewJSON     string
	// ManifestJSON and KubectlJSON are what kubernetes_manifest and kubectl_manifest
	// should get in place of JSON, if anything.
	ManifestJSON, KubectlJSON string
	// JobSpec is the JSON of the fields whose change replaces a Job.
	JobSpec        string
	Stage          stage.Stage
	Tier           int
	ComputedFields []string
	Rollout        bool
	// Condition must be true before later stages start, whatever the module's settings.
	Condition string
	BuiltIn   bool
	// CRD names the object's definition, if that is in the build. CRDNames are
	// the names under which to look for it in the cluster.
	CRD          string
	CRDNames     []string
	Keep         bool
	RepeatedKey  bool
	Placeholders []string
}

// newStagePlaceholder stops a copy of the module from before setup and finish.
// It would leave their objects out without a word, but it refuses a placeholder
// that has no value. Newer modules give this one a value; see values.tf.
const newStagePlaceholder = "this-stage-needs-a-newer-copy-of-the-module"

func describe(object manifest.Object, result normalize.Result, definition crd.Definition, options Options) (Entry, error) {
	id := object.ID()
	entry := Entry{
		ID:             id,
		APIVersion:     object.APIVersion(),
		ImportID:       object.ImportID(),
		Stage:          stageOf(object, options),
		ComputedFields: result.ComputedFields,
		Rollout:        hasRollout(object),
		BuiltIn:        kubeapi.ScopeOf(id.GroupKind) != "",
		CRD:            definition.ID().Name,
		Keep:           hooks.Keeps(object),
		RepeatedKey:    result.Findings.HasRepeatedKey(),
	}
	entry.Tier = entry.Stage.Tier()
	if options.KbstTiers {
		entry.Tier = stage.KbstTier(id.GroupKind)
	}
	if entry.CRD != "" {
		entry.CRDNames = []string{entry.CRD}
	} else if !entry.BuiltIn {
		entry.CRDNames = crd.LikelyNames(id.GroupKind)
	}

	var jobSpec manifest.Fields
	switch spec := manifest.Get[manifest.Fields](object.Fields, "spec"); {
	case id.GroupKind == manifest.CRD:
		entry.Condition = "Established"
	case id.GroupKind == manifest.Job && entry.Stage.RunsJobs():
		// The finished Job is the record that it has run. Without it, the next apply would run it again.
		delete(spec, jobTTL)
		delete(manifest.Get[manifest.Fields](result.ForKubectl, "spec"), jobTTL)
		entry.Condition, jobSpec = "Complete", spec
	case id.GroupKind == manifest.Job:
		jobSpec = maps.Clone(spec)
		maps.DeleteFunc(jobSpec, func(name string, _ any) bool { return slices.Contains(mutableJobFields, name) })
	}

	err := entry.print(object, result, jobSpec)
	entry.Placeholders = manifest.PlaceholderKeys(append(object.SecretTexts(), entry.JSON)...)
	if entry.Stage.RunsJobs() {
		entry.Placeholders = append(entry.Placeholders, newStagePlaceholder)
	}
	return entry, err
}

const jobTTL = "ttlSecondsAfterFinished"

var mutableJobFields = []string{"activeDeadlineSeconds", "backoffLimit", "parallelism", "podReplacementPolicy", "suspend", jobTTL}

func (e *Entry) print(object manifest.Object, result normalize.Result, jobSpec manifest.Fields) error {
	var errs []error
	printed := func(fields manifest.Fields, as func(any) (string, error)) string {
		if fields == nil {
			return ""
		}
		text, err := as(fields)
		errs = append(errs, err)
		return text
	}
	e.JSON, e.ManifestJSON, e.JobSpec = printed(object.Fields, manifest.JSON), printed(result.ForManifest, manifest.JSON), printed(jobSpec, manifest.JSON)
	if result.ForKubectl != nil {
		object.Fields = result.ForKubectl
	}
	if result.ForKubectl != nil || !manifest.IsYAML(e.JSON) {
		e.KubectlJSON = printed(object.Fields, manifest.JSONForYAML)
	}
	shaped, err := review.Of(object)
	e.ReviewJSON = printed(shaped, manifest.JSON)
	return errors.Join(append(errs, err)...)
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
