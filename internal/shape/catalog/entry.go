package catalog

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"terraform-provider-kustomization/internal/apply/immutable"
	"terraform-provider-kustomization/internal/apply/kubectl"
	"terraform-provider-kustomization/internal/apply/review"
	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/hooks"
	"terraform-provider-kustomization/internal/shape/crd"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stage"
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
	JobSpec string
	// FixedFields and SealedFields are the JSON of what immutable.Of finds, or "" if the kind has none.
	FixedFields, SealedFields string
	// Holders maps the kind of each object whose deletion would delete this one to that object's ID, or to "".
	Holders                          map[string]string
	Kubectl                          kubectl.Handling
	Stage                            stage.Stage
	Tier                             int
	ComputedFields, UnrepairedFields []string
	Rollout, Autoscaled              bool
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

	// ManifestStops and KubectlStops stop the plan of one module. Each names the object, the difference and the line to write.
	ManifestStops, KubectlStops []string
	// OnlyOn is install or upgrade for a hook that must not run on the other, unless that is accepted.
	OnlyOn string
	// Uses are the ConfigMaps and Secrets of the build that its pods use.
	Uses []manifest.ID
}

// newStagePlaceholder stops a copy of the module from before setup and finish.
// It would leave their objects out without a word, but it refuses a placeholder
// that has no value. Newer modules give this one a value; see values.tf.
const newStagePlaceholder = "this-stage-needs-a-newer-copy-of-the-module"

func describe(object manifest.Object, result normalize.Result, definition crd.Definition, options Options) (Entry, error) {
	id := object.ID()
	entry := Entry{
		ID:               id,
		APIVersion:       object.APIVersion(),
		ImportID:         object.ImportID(),
		Stage:            stageOf(object, options),
		ComputedFields:   result.ComputedFields,
		UnrepairedFields: result.UnrepairedFields,
		Holders:          holdersOf(id, definition, options),
		Rollout:          hasRollout(object),
		Autoscaled:       result.Autoscaled,
		BuiltIn:          kubeapi.ScopeOf(id.GroupKind) != "",
		CRD:              definition.ID().Name,
		Keep:             hooks.Keeps(object),
		RepeatedKey:      result.Findings.HasRepeatedKey(),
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
	fixed, sealed := immutable.Of(object)
	if e.ID.GroupKind == manifest.Secret && object.Fields["immutable"] == true {
		sealed = manifest.Fields{"immutable": true} // The modules add its data, which must not be printed.
	}
	e.JSON, e.ManifestJSON, e.JobSpec = printed(object.Fields, manifest.JSON), printed(result.ForManifest, manifest.JSON), printed(jobSpec, manifest.JSON)
	e.FixedFields = printed(fixed, manifest.JSON)
	if immutable.CanSeal(e.ID.GroupKind) || e.ID.GroupKind == manifest.Secret {
		e.FixedFields, e.SealedFields = cmp.Or(e.FixedFields, "{}"), cmp.Or(printed(sealed, manifest.JSON), "null")
	}

	if result.ForKubectl != nil {
		object.Fields = result.ForKubectl
	}
	if result.ForKubectl != nil || !manifest.IsYAML(e.JSON) {
		e.KubectlJSON = printed(object.Fields, manifest.JSONForYAML)
	}
	shaped, reviewErr := review.Of(object)
	e.ReviewJSON = printed(shaped, manifest.JSON)
	var err error
	e.Kubectl, err = kubectl.Of(kubectl.Subject{Object: object, Result: result, Stage: e.Stage, Foreign: !e.BuiltIn && e.CRD == ""})
	return errors.Join(append(errs, reviewErr, err)...)
}

// holdersOf has the same keys for an object whatever else is in the build, so that a module can see a holder leave.
func holdersOf(id manifest.ID, definition crd.Definition, options Options) map[string]string {
	holders, scope := map[string]string{}, kubeapi.ScopeOf(id.GroupKind)
	if scope == "" {
		holders[manifest.CRD.Kind], holders[manifest.Namespace.Kind] = "", ""
	}
	if definition.Exists() {
		holders[manifest.CRD.Kind], scope = definition.ID().String(), definition.Scope()
	}
	if scope != kubeapi.Cluster {
		namespace := cmp.Or(id.Namespace, options.Normalize.Namespace())
		holders[manifest.Namespace.Kind] = manifest.ID{GroupKind: manifest.Namespace, Name: namespace}.String()
	}
	return holders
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
