package normalize

import (
	"cmp"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

var (
	autoscalers = []manifest.GroupKind{{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}, {Group: "keda.sh", Kind: "ScaledObject"}}
	scalable    = []manifest.GroupKind{manifest.Deployment, manifest.StatefulSet, {Group: "apps", Kind: "ReplicaSet"}, {Kind: "ReplicationController"}}
)

// Replicas is the field of an object that an autoscaler would set.
type Replicas struct {
	Path []string
	// Assumed means that Path is only the usual one: the kind cannot be scaled, or its CRD is not known.
	Assumed bool
	// Required means that no object can be created without it.
	Required bool
}

// ReplicasOf finds that field. The definition may be the zero value.
func ReplicasOf(object manifest.Object, definition crd.Definition) Replicas {
	if path := definition.ReplicasPath(object.APIVersion()); path != nil {
		parent, name := definition.Schema(object.APIVersion()), path[len(path)-1]
		for _, key := range path[:len(path)-1] {
			parent = parent.Child(key)
		}
		return Replicas{Path: path, Required: slices.Contains(manifest.Get[[]any](parent, "required"), any(name)) && parent.Child(name)["default"] == nil}
	}
	return Replicas{Path: []string{"spec", "replicas"}, Assumed: !slices.Contains(scalable, object.ID().GroupKind)}
}

// autoscaledIn returns a test for the targets of the autoscalers among objects.
func autoscaledIn(objects []manifest.Object, defaultNamespace string) func(manifest.ID) bool {
	// An object whose scope is unknown has not been given the default namespace yet.
	placed := func(id manifest.ID) manifest.ID {
		id.Namespace = cmp.Or(id.Namespace, defaultNamespace)
		return id
	}
	targets := map[manifest.ID]bool{}
	for _, object := range objects {
		id := object.ID()
		if !slices.Contains(autoscalers, id.GroupKind) {
			continue
		}
		target := manifest.Fields{}
		fill(target, manifest.Get[manifest.Fields](object.Fields, "spec", "scaleTargetRef"))
		fill(target, manifest.Fields{"apiVersion": "apps/v1", "kind": "Deployment"})
		kind := manifest.KindOf(manifest.Get[string](target, "apiVersion"), manifest.Get[string](target, "kind"))
		targets[placed(manifest.ID{GroupKind: kind, Namespace: id.Namespace, Name: manifest.Get[string](target, "name")})] = true
	}
	return func(id manifest.ID) bool { return targets[placed(id)] }
}
