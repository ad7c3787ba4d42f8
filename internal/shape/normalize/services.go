package normalize

import (
	"fmt"

	"terraform-provider-kustomization/internal/manifest"
)

// withAllocations returns a copy of a Service that lets the server allocate and
// release its addresses and ports, and the paths to compute for that. It returns
// no path for any other object.
func withAllocations(object manifest.Object) (manifest.Fields, []string) {
	switch spec := manifest.Get[manifest.Fields](object.Fields, "spec"); {
	case object.ID().GroupKind != manifest.Service:
		return nil, nil
	case hasNodePorts(spec):
		return withNodePorts(manifest.Clone(object.Fields))
	case spec["type"] == "ExternalName":
		return withoutAddress(manifest.Clone(object.Fields))
	default:
		return nil, nil
	}
}

// withoutAddress is for an ExternalName. kubernetes_manifest expects an unset
// field to stay as it is, but the server clears these when a Service takes that
// type, and fills them in when it leaves it. A computed spec allows for the first,
// and having been in the manifest for the second.
func withoutAddress(service manifest.Fields) (manifest.Fields, []string) {
	fill(manifest.Get[manifest.Fields](service, "spec"), manifest.Fields{
		"clusterIP": nil, "clusterIPs": nil, "internalTrafficPolicy": nil, "ipFamilies": nil, "ipFamilyPolicy": nil,
	})
	return service, []string{"spec"}
}

// withNodePorts spells out the node ports which the server is to allocate.
//
// kubernetes_manifest pins an unset node port to the one at the same position,
// or to none. A computed one it lets the server choose, but only when its value
// in the manifest changes. So each asks for port 0, written as 0e<its own port>:
// the same number, in a spelling that changes when another port takes the position.
func withNodePorts(service manifest.Fields) (manifest.Fields, []string) {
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
