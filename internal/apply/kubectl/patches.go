package kubectl

import (
	"cmp"
	"maps"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// SentAnnotation has its last word replaced by the module, with a hash of all that it sends.
//
// Version 2 of alekc/kubectl records an update that the server has rejected. But
// it also records which of the manifest's fields were live. After a rejected
// update this key is not, so the next plan has the update again.
const SentAnnotation = "terraform-provider-kustomization/sent-__HASH__"

// Patches are JSON objects whose fields take the place of the object's own. They
// spare the outputs another copy of each object.
type Patches struct {
	Patch string `json:"patch"`
	// AutoscaledPatch is Patch for when an autoscaler sets the replica count. It is "" if there can be none.
	AutoscaledPatch string `json:"autoscaled_patch,omitempty"`
	// CountPatch has the replica count alone, or is {} if that is unset. It is "" unless the kind is known to scale.
	CountPatch string `json:"count_patch,omitempty"`
	// CountIsDefault means that the server would come back to the same count if nobody sent one.
	CountIsDefault bool `json:"count_is_default,omitempty"`
}

func patchesOf(s Subject, serverSide bool) (patches Patches, err error) {
	printed := func(fields manifest.Fields) string {
		text, printErr := manifest.JSONForYAML(fields)
		err = cmp.Or(err, printErr)
		return text
	}

	patch := manifest.Fields{"metadata": manifest.Clone(s.Fields["metadata"])}
	maps.Copy(patch, s.WithEmpties)
	manifest.Annotate(patch, SentAnnotation, "")
	if s.HoldsData {
		// The provider reports on the fields that it is given. So the module sees a delete that a finalizer holds up.
		manifest.Get[manifest.Fields](patch, "metadata")["deletionTimestamp"] = nil
	}
	if nulls := unsendableNulls(s); len(nulls) > 0 {
		spec := maps.Clone(manifest.Get[manifest.Fields](s.Fields, "spec"))
		for _, name := range nulls {
			delete(spec, name)
		}
		patch["spec"] = spec
	}
	patches.Patch = printed(patch)

	path := s.Replicas.Path
	count := manifest.Get[any](s.Fields, path...)
	if s.Replicas.Required || s.Replicas.Assumed && !s.Autoscaled && count == nil {
		return patches, err
	}
	if !s.Replicas.Assumed && serverSide {
		patches.CountPatch = printed(only(count, path))
		patches.CountIsDefault = count == int64(1) && kubeapi.ScopeOf(s.ID().GroupKind) != ""
	}
	if count != nil {
		if patch[path[0]] == nil {
			patch[path[0]] = s.Fields[path[0]]
		}
		patch = manifest.Clone(patch)
		delete(manifest.Get[manifest.Fields](patch, path[:len(path)-1]...), path[len(path)-1])
	}
	// The provider would take over all the fields of whoever owns this annotation, the count included.
	manifest.Annotate(patch, "kubectl.kubernetes.io/last-applied-configuration", "")
	patches.AutoscaledPatch = printed(patch)
	return patches, err
}

// only returns an object that has nothing but a value at a path.
func only(value any, path []string) manifest.Fields {
	switch {
	case value == nil:
		return manifest.Fields{}
	case len(path) == 1:
		return manifest.Fields{path[0]: value}
	default:
		return manifest.Fields{path[0]: only(value, path[1:])}
	}
}
