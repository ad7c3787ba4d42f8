package handover

import (
	"errors"
	"maps"
	"slices"

	"terraform-provider-kustomization/internal/apply/immutable"
	"terraform-provider-kustomization/internal/apply/kubectl"
	"terraform-provider-kustomization/internal/apply/review"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/crd"
)

// Object is what the modules need to know of one object. Its longer texts are JSON.
type Object struct {
	// ForManifest and ForKubectl are what each module sends, if that is not the text in manifests.
	ForManifest string `json:"for_manifest,omitempty"`
	ForKubectl  string `json:"for_kubectl,omitempty"`
	Review      string `json:"review"`
	// HasFiles means that Review lacks the data, which the manifest has.
	HasFiles bool `json:"has_files,omitempty"`
	// Placeholders are the keys of values that it needs.
	Placeholders []string `json:"placeholders,omitempty"`
	Config

	// Fixed has the fields that never change in place, and Sealed those that are
	// set and can never change again. Neither has a Secret's data.
	Fixed  string `json:"fixed,omitempty"`
	Sealed string `json:"sealed,omitempty"`
	OnlyOn string `json:"only_on,omitempty"`
	Data

	// CRDNames are the names under which to look for its CRD in the cluster.
	CRDNames []string `json:"crd_names,omitempty"`
	// Empties and UnrepairedFields are those of normalize.Result.
	Empties          string   `json:"empties,omitempty"`
	UnrepairedFields []string `json:"unrepaired_fields,omitempty"`
	ManifestStops    []string `json:"manifest_stops,omitempty"`

	Kubectl      kubectl.Handling `json:"kubectl"`
	KubectlStops []string         `json:"kubectl_stops,omitempty"`
}

// size counts the texts that grow with the object.
func (o Object) size() (size int) {
	for _, text := range []string{o.ForManifest, o.ForKubectl, o.Review, o.Fixed, o.Sealed, o.Empties, o.Kubectl.Patch, o.Kubectl.AutoscaledPatch} {
		size += len(text)
	}
	return size
}

func describe(entry catalog.Entry, configs configs, defaultNamespace string) (Object, error) {
	var errs []error
	printed := func(fields manifest.Fields, as func(any) (string, error)) string {
		if fields == nil {
			return ""
		}
		text, err := as(fields)
		errs = append(errs, err)
		return text
	}
	object := Object{
		Placeholders:     manifest.PlaceholderKeys(append(entry.Object.SecretTexts(), entry.JSON)...),
		OnlyOn:           entry.OnlyOn,
		Data:             dataOf(entry, defaultNamespace),
		CRDNames:         crdNamesOf(entry),
		Empties:          printed(entry.Empties, manifest.JSON),
		UnrepairedFields: entry.UnrepairedFields,
		ManifestStops:    entry.ManifestStops,
		KubectlStops:     entry.KubectlStops,
	}
	errs = append(errs, configs.follow(&entry, &object))

	fixed, sealed := immutableFieldsOf(entry)
	object.Fixed, object.Sealed = printed(fixed, manifest.JSON), printed(sealed, manifest.JSON)
	object.ForManifest = printed(entry.ForManifest, manifest.JSON)

	asWritten := entry.Object
	if entry.ForKubectl != nil {
		asWritten.Fields = entry.ForKubectl
	}
	if entry.ForKubectl != nil || !manifest.IsYAML(entry.JSON) {
		object.ForKubectl = printed(asWritten.Fields, manifest.JSONForYAML)
	}
	shaped, reviewErr := review.Of(asWritten)
	object.Review, object.HasFiles = printed(shaped, manifest.JSON), review.HasFiles(asWritten)
	var err error
	object.Kubectl, err = kubectl.Of(kubectl.Subject{
		Object: asWritten, Result: entry.Result, Stage: entry.Stage, Foreign: !entry.BuiltIn && !entry.Definition.Exists(), HoldsData: object.HoldsData,
	})
	return object, errors.Join(append(errs, reviewErr, err)...)
}

func crdNamesOf(entry catalog.Entry) []string {
	switch {
	case entry.Definition.Exists():
		return []string{entry.Definition.ID().Name}
	case entry.BuiltIn:
		return nil
	default:
		return crd.LikelyNames(entry.ID.GroupKind)
	}
}

var mutableJobFields = []string{"activeDeadlineSeconds", "backoffLimit", "parallelism", "podReplacementPolicy", "suspend", "ttlSecondsAfterFinished"}

func immutableFieldsOf(entry catalog.Entry) (fixed, sealed manifest.Fields) {
	if entry.ID.GroupKind == manifest.Job {
		fixed = manifest.Fields{}
		maps.Copy(fixed, manifest.Get[manifest.Fields](entry.Object.Fields, "spec"))
		// A Job that is waited for runs again on any change.
		maps.DeleteFunc(fixed, func(name string, _ any) bool {
			return !entry.Stage.RunsJobs() && slices.Contains(mutableJobFields, name)
		})
		return fixed, nil
	}
	fixed, sealed = immutable.Of(entry.Object)
	if entry.ID.GroupKind == manifest.Secret && entry.Object.Fields["immutable"] == true {
		sealed = manifest.Fields{"immutable": true} // The modules add its data.
	}
	if fixed == nil && immutable.CanSeal(entry.ID.GroupKind) {
		fixed = manifest.Fields{}
	}
	return fixed, sealed
}
