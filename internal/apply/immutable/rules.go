package immutable

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

func configMap(object manifest.Fields) (fixed, sealed manifest.Fields) {
	if !manifest.Get[bool](object, "immutable") {
		return nil, nil
	}
	return nil, pick(object, "immutable", "data", "binaryData")
}

func secret(object manifest.Fields) (fixed, sealed manifest.Fields) {
	return manifest.Fields{"type": cmp.Or(manifest.Get[string](object, "type"), "Opaque")}, nil
}

func node(object manifest.Fields) (fixed, sealed manifest.Fields) {
	return pick(object, "spec.externalID"), onceSet(object, "spec.providerID")
}

// quota gives the scopes as a set, which is how the server compares them.
func quota(object manifest.Fields) (fixed, sealed manifest.Fields) {
	scopes := manifest.Fields{}
	for _, scope := range manifest.Get[[]any](object, "spec", "scopes") {
		scopes[fmt.Sprint(scope)] = true
	}
	return manifest.Fields{"spec.scopes": scopes}, nil
}

// service takes being headless as fixed, because a Service that names no address is given one.
func service(object manifest.Fields) (fixed, sealed manifest.Fields) {
	address := manifest.Get[string](object, "spec", "clusterIP")
	if addresses := manifest.Get[[]any](object, "spec", "clusterIPs"); address == "" && len(addresses) > 0 {
		address, _ = addresses[0].(string)
	}
	if address != "" && address != "None" {
		sealed = manifest.Fields{"spec.clusterIP": address}
	}
	return manifest.Fields{"headless": address == "None"}, sealed
}

// serviceCIDR lets a range of the other IP family be added.
func serviceCIDR(object manifest.Fields) (fixed, sealed manifest.Fields) {
	ranges := manifest.Get[[]any](object, "spec", "cidrs")
	if len(ranges) > 1 {
		ranges, sealed = ranges[:1], manifest.Fields{"spec.cidrs": ranges[1:]}
	}
	return manifest.Fields{"spec.cidrs": ranges}, sealed
}

func claim(object manifest.Fields) (fixed, sealed manifest.Fields) {
	spec := manifest.Get[manifest.Fields](object, "spec")
	// The server copies either name of the source to the other.
	if spec["dataSourceRef"] != nil {
		spec["dataSource"] = spec["dataSourceRef"]
	}
	fixed = pick(object, "spec.accessModes", "spec.selector", "spec.volumeMode", "spec.dataSource", "spec.resources.limits")

	class, hasClass := spec["storageClassName"].(string)
	if !hasClass {
		class, hasClass = manifest.Get[any](object, "metadata", "annotations", "volume.beta.kubernetes.io/storage-class").(string)
	}
	// The class and the volume may each be set later, in either order, so only the
	// one that decides where the data lies is sealed.
	switch {
	case class != "":
		sealed = manifest.Fields{"spec.storageClassName": class}
	case hasClass:
		sealed = onceSet(object, "spec.volumeName")
	}
	return fixed, sealed
}

var volumeFields = []string{
	"volumeMode",
	"awsElasticBlockStore", "azureDisk", "azureFile", "cephfs", "cinder", "csi", "fc", "flexVolume", "flocker", "gcePersistentDisk", "glusterfs",
	"hostPath", "iscsi", "local", "nfs", "photonPersistentDisk", "portworxVolume", "quobyte", "rbd", "scaleIO", "storageos", "vsphereVolume",
}

// renamedLabels are those that a volume's node affinity may move between.
var renamedLabels = map[string]string{
	"beta.kubernetes.io/arch":                  "kubernetes.io/arch",
	"beta.kubernetes.io/instance-type":         "node.kubernetes.io/instance-type",
	"beta.kubernetes.io/os":                    "kubernetes.io/os",
	"failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
	"failure-domain.beta.kubernetes.io/zone":   "topology.kubernetes.io/zone",
}

func volume(object manifest.Fields) (fixed, sealed manifest.Fields) {
	spec := manifest.Get[manifest.Fields](object, "spec")
	delete(manifest.Get[manifest.Fields](spec, "csi"), "controllerExpandSecretRef")
	for _, term := range manifest.Items(spec, "nodeAffinity", "required", "nodeSelectorTerms") {
		for _, expression := range manifest.Items(term, "matchExpressions") {
			if renamed, ok := renamedLabels[manifest.Get[string](expression, "key")]; ok {
				expression["key"] = renamed
			}
		}
	}
	return manifest.Fields{"spec": pick(spec, volumeFields...)}, onceSet(object, "spec.nodeAffinity")
}

// pod takes the whole spec as fixed, but for the few fields that can be edited.
func pod(object manifest.Fields) (fixed, sealed manifest.Fields) {
	spec := manifest.Get[manifest.Fields](object, "spec")
	// A pod's placement can be narrowed until its last gate goes.
	if spec["schedulingGates"] == nil {
		sealed = pick(object, "spec.nodeSelector", "spec.affinity.nodeAffinity")
	}
	fixed = pick(object, "spec", "spec.affinity.podAffinity", "spec.affinity.podAntiAffinity")
	for _, name := range []string{"activeDeadlineSeconds", "affinity", "nodeSelector", "overhead", "preemptionPolicy", "priority", "schedulingGates", "tolerations"} {
		delete(spec, name)
	}

	account := cmp.Or(manifest.Get[string](spec, "serviceAccountName"), manifest.Get[string](spec, "serviceAccount"), "default")
	fixed["spec.serviceAccountName"] = account
	delete(spec, "serviceAccountName")
	delete(spec, "serviceAccount")

	for _, container := range slices.Concat(manifest.Items(spec, "containers"), manifest.Items(spec, "initContainers")) {
		reduceContainer(container, manifest.Get[bool](spec, "hostNetwork"))
	}
	for _, volume := range manifest.Items(spec, "volumes") {
		dropImpliedPolicy(manifest.Get[manifest.Fields](volume, "image"), "pullPolicy")
	}
	for key, value := range manifest.Get[manifest.Fields](object, "metadata", "annotations") {
		if strings.HasPrefix(key, "container.apparmor.security.beta.kubernetes.io/") {
			fixed[key] = value
		}
	}
	return fixed, sealed
}

// reduceContainer drops the image, and settles the defaults that follow from other fields.
func reduceContainer(container manifest.Fields, onHostNetwork bool) {
	delete(container, "image")
	dropImpliedPolicy(container, "imagePullPolicy")
	if resources := manifest.Get[manifest.Fields](container, "resources"); resources["limits"] != nil {
		requests := manifest.Fields{}
		maps.Copy(requests, manifest.Get[manifest.Fields](resources, "limits"))
		maps.Copy(requests, manifest.Get[manifest.Fields](resources, "requests"))
		resources["requests"] = requests
	}
	// On the host's network, a host port can only be the container's own.
	if onHostNetwork {
		for _, port := range manifest.Items(container, "ports") {
			delete(port, "hostPort")
		}
	}
}

// dropImpliedPolicy keeps only Never, because either other pull policy may be the default for an image.
func dropImpliedPolicy(fields manifest.Fields, key string) {
	if fields[key] != "Never" {
		delete(fields, key)
	}
}
