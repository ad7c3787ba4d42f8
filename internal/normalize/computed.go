package normalize

import (
	"fmt"

	"terraform-provider-kustomization/internal/crd"
	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

var (
	autoscaler   = manifest.GroupKind{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}
	scaledObject = manifest.GroupKind{Group: "keda.sh", Kind: "ScaledObject"}
	node         = manifest.GroupKind{Kind: "Node"}
)

// autoscaledIn finds the targets of the autoscalers among objects.
func autoscaledIn(objects []manifest.Object) map[manifest.ID]bool {
	targets := map[manifest.ID]bool{}
	for _, object := range objects {
		id := object.ID()
		if id.GroupKind != autoscaler && id.GroupKind != scaledObject {
			continue
		}
		target := manifest.Fields{}
		fill(target, manifest.Get[manifest.Fields](object.Fields, "spec", "scaleTargetRef"))
		fill(target, manifest.Fields{"apiVersion": "apps/v1", "kind": "Deployment"})
		kind := manifest.KindOf(manifest.Get[string](target, "apiVersion"), manifest.Get[string](target, "kind"))
		targets[manifest.ID{GroupKind: kind, Namespace: id.Namespace, Name: manifest.Get[string](target, "name")}] = true
	}
	return targets
}

// computedFields returns the paths at which the cluster may change what the
// object sets. Each hides drift, so each is as narrow as will work. A field
// that the object leaves unset needs none.
func (s *subject) computedFields(autoscaled bool) []string {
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
	if autoscaled {
		computed = append(computed, "spec.replicas")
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

// withNodePorts returns a copy of a Service that spells out the node ports which
// the server is to allocate, and their paths. It returns no path for any other object.
//
// kubernetes_manifest pins an unset node port to the one at the same position,
// or to none. A computed one it lets the server choose, but only when its value
// in the manifest changes. So each asks for port 0, written as 0e<its own port>:
// the same number, in a spelling that changes when another port takes the position.
func withNodePorts(object manifest.Object) (manifest.Fields, []string) {
	if object.ID().GroupKind != manifest.Service || !hasNodePorts(manifest.Get[manifest.Fields](object.Fields, "spec")) {
		return nil, nil
	}
	service := manifest.Clone(object.Fields)
	spec := manifest.Get[manifest.Fields](service, "spec")

	var paths []string
	for i, port := range manifest.Items(spec, "ports") {
		if port["nodePort"] == nil {
			port["nodePort"] = fmt.Sprintf("0e%d", manifest.Get[int64](port, "port"))
			paths = append(paths, fmt.Sprintf("spec.ports[%d].nodePort", i))
		}
	}
	if spec["type"] == "LoadBalancer" && spec["externalTrafficPolicy"] == "Local" && spec["healthCheckNodePort"] == nil {
		spec["healthCheckNodePort"] = int64(0)
		paths = append(paths, "spec.healthCheckNodePort")
	}
	return service, paths
}
