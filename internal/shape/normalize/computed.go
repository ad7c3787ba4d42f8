package normalize

import (
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

var node = manifest.GroupKind{Kind: "Node"}

// computedFields returns the paths at which the cluster may change what the
// object sets. Each hides drift, so each is as narrow as will work. A field
// that the object leaves unset needs none.
func (s *subject) computedFields() []string {
	// Setting computed_fields replaces kubernetes_manifest's own two.
	computed := []string{"metadata.annotations", "metadata.labels"}
	ifSet := func(fields manifest.Fields, at manifest.Path, keys ...string) {
		for _, key := range keys {
			if fields[key] != nil {
				computed = append(computed, at.Key(key).String())
			}
		}
	}

	spec, atSpec := manifest.Get[manifest.Fields](s.Fields, "spec"), manifest.Root().Key("spec")
	ifSet(s.metadata(), manifest.Root().Key("metadata"), "finalizers")
	if s.Autoscaled {
		computed = append(computed, manifest.PathOf(s.Replicas.Path...).String())
	}
	switch s.kind {
	case manifest.DaemonSet, manifest.Deployment, manifest.StatefulSet:
		computed = append(computed, "spec.template.metadata.annotations") // For kubectl rollout restart.
		// Else a gated default of the former RollingUpdate is sent along, and refused.
		if s.kind == manifest.StatefulSet && manifest.Get[string](spec, "updateStrategy", "type") == "OnDelete" {
			ifSet(spec, atSpec, "updateStrategy")
		}
	case manifest.Job:
		computed = append(computed, "spec.template.metadata.labels")
	case manifest.Namespace:
		ifSet(spec, atSpec, "finalizers")
	case node:
		ifSet(spec, atSpec, "taints")
	case manifest.Pod:
		// Admission adds to these, and nobody can change them afterwards.
		ifSet(spec, atSpec, "nodeSelector", "tolerations")
	}

	eachStruct(s.Fields, s.apiType, manifest.Root(), func(fields manifest.Fields, apiType *kubeapi.Type, at manifest.Path) {
		ifSet(fields, at, "caBundle")
		for key := range fields {
			if apiType.Fields[key].Gated {
				ifSet(fields, at, key)
			}
		}
		if s.kind == manifest.Pod && apiType.Name == "core/v1.Container" {
			ifSet(fields, at, "env", "resources", "volumeMounts")
		}
	})
	return append(computed, s.mapsOfObjects()...)
}

// hiddenByComputedFields returns those of the computed fields whose value in the manifest should still hold.
func (s *subject) hiddenByComputedFields() []string {
	hidden := s.mapsOfObjects()
	for _, path := range []string{"metadata.annotations", "metadata.labels", "spec", "spec.template.metadata.annotations"} {
		if slices.Contains(s.ComputedFields, path) && len(manifest.Get[manifest.Fields](s.Fields, strings.Split(path, ".")...)) > 0 {
			hidden = append(hidden, path)
		}
	}
	return hidden
}

// mapsOfObjects returns the outermost maps whose values have fields. Below a map,
// kubernetes_manifest does not see that a field left the manifest, and sends the
// live value again. A computed map it sends as it is written.
func (s *subject) mapsOfObjects() (paths []string) {
	s.schema.Walk(s.Fields, manifest.Root(), func(value any, described crd.Schema, at manifest.Path) bool {
		_, isMap := value.(manifest.Fields)
		if len(at) == 0 || !isMap || described.MapValues() == nil {
			return true
		}
		if described.MapValues().Contains(func(inner crd.Schema) bool { return len(inner.Properties()) > 0 }) {
			paths = append(paths, at.String())
		}
		return false
	})
	return paths
}
