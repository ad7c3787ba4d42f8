// Package immutable finds the fields of built-in kinds that the API server of
// Kubernetes 1.34 will not change in place.
//
// For a Job, a Secret and what is in recreate, the modules keep a hash of the result
// in users' state, and replace the object when it changes. So the result for a given
// object must never change between releases, and a golden test holds it.
//
// A needless replacement loses data, and a hash cannot say in which direction a
// field moved. So these edits are left out, and the server may refuse them:
//
//   - PersistentVolumeClaim: shrinking it, resizing it while it is unbound or its
//     class forbids that, and volumeAttributesClassName. Also its volumeName unless
//     its class is "", and a class of "" while it has no volumeName.
//   - PersistentVolume: csi.controllerExpandSecretRef, and removing volumeAttributesClassName.
//   - Service: loadBalancerClass, healthCheckNodePort, ipFamilies and a second cluster IP.
//   - Pod: removing a toleration, raising or removing activeDeadlineSeconds, a gated
//     pod's gates and placement, imagePullPolicy between Always and IfNotPresent,
//     and the priority, preemptionPolicy and overhead that its classes give it.
//   - Node: podCIDR. CSINode: the entry of a driver.
//   - Any kind: setting a write-once field that the cluster has filled in with another value.
//
// A few edits change the result although the server accepts them, because their
// hashes are those of edits that it refuses. A Service loses its explicit cluster
// IP, or goes between headless and ExternalName. A Pod spells out what the cluster
// gave it, such as its nodeName.
package immutable

import (
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// Of returns the parts of an object that cannot be edited, in one spelling.
//
// Any change of fixed needs a new object. It is nil if the kind has no such
// fields. Sealed is written once: it may go from nil to a value in place, and any
// other change needs a new object. Neither holds a Secret's data, nor anything
// of a Job, because the modules replace those by their own rules.
func Of(object manifest.Object) (fixed, sealed manifest.Fields) {
	kind := object.ID().GroupKind
	split, isListed := kinds[kind.String()]
	if !isListed {
		return nil, nil
	}
	return split(canonicalFields(object.Fields, kubeapi.TypeOf(object.APIVersion(), kind.Kind)))
}

// rule splits a canonical copy of an object, which it may change.
type rule func(object manifest.Fields) (fixed, sealed manifest.Fields)

// kinds lacks those whose every field can be edited, such as APIService, CronJob and ReplicationController.
var kinds = map[string]rule{
	"_/ConfigMap":             configMap,
	"_/Node":                  node,
	"_/PersistentVolume":      volume,
	"_/PersistentVolumeClaim": claim,
	"_/Pod":                   pod,
	"_/ResourceQuota":         quota,
	"_/Secret":                secret,
	"_/Service":               service,

	// The group and the plural are part of the name.
	"apiextensions.k8s.io/CustomResourceDefinition": fixedAt("spec.scope", "spec.names.kind"),

	"apps/ControllerRevision": fixedAt("data"),
	"apps/DaemonSet":          fixedAt("spec.selector"),
	"apps/Deployment":         fixedAt("spec.selector"),
	"apps/ReplicaSet":         fixedAt("spec.selector"),
	"apps/StatefulSet":        fixedAt("spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"),

	// The server accepts an edit of these, and then ignores it.
	"certificates.k8s.io/CertificateSigningRequest": fixedAt("spec.request", "spec.signerName", "spec.usages", "spec.expirationSeconds"),

	"coordination.k8s.io/LeaseCandidate": fixedAt("spec.leaseName"),
	"discovery.k8s.io/EndpointSlice":     fixedAt("addressType"),

	// An Event of the core group can be edited.
	"events.k8s.io/Event": fixedAt("action", "eventTime", "note", "reason", "regarding", "related", "reportingController", "reportingInstance", "type"),

	"networking.k8s.io/IPAddress":    fixedAt("spec.parentRef"),
	"networking.k8s.io/IngressClass": fixedAt("spec.controller"),
	"networking.k8s.io/ServiceCIDR":  serviceCIDR,

	"node.k8s.io/RuntimeClass": fixedAt("handler"),

	"rbac.authorization.k8s.io/ClusterRoleBinding": fixedAt("roleRef"),
	"rbac.authorization.k8s.io/RoleBinding":        fixedAt("roleRef"),

	"resource.k8s.io/ResourceClaim":         fixedAt("spec"),
	"resource.k8s.io/ResourceClaimTemplate": fixedAt("spec"),
	"resource.k8s.io/ResourceSlice":         fixedAt("spec.driver", "spec.nodeName", "spec.pool.name"),

	"scheduling.k8s.io/PriorityClass": fixedAt("value", "preemptionPolicy"),

	"storage.k8s.io/CSIDriver":             fixedAt("spec.attachRequired", "spec.volumeLifecycleModes"),
	"storage.k8s.io/CSIStorageCapacity":    fixedAt("nodeTopology", "storageClassName"),
	"storage.k8s.io/StorageClass":          fixedAt("provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"),
	"storage.k8s.io/VolumeAttachment":      fixedAt("spec"),
	"storage.k8s.io/VolumeAttributesClass": fixedAt("driverName", "parameters"),

	"storagemigration.k8s.io/StorageVersionMigration": fixedAt("spec.resource"),
}

func fixedAt(paths ...string) rule {
	return func(object manifest.Fields) (fixed, sealed manifest.Fields) { return pick(object, paths...), nil }
}

// pick maps each dotted path that is set to its value.
func pick(object manifest.Fields, paths ...string) manifest.Fields {
	picked := manifest.Fields{}
	for _, path := range paths {
		if value := manifest.Get[any](object, strings.Split(path, ".")...); value != nil {
			picked[path] = value
		}
	}
	return picked
}

// onceSet is pick for a field that is written once. It takes one path, because
// setting a second field would change a result that is sealed already.
func onceSet(object manifest.Fields, path string) manifest.Fields {
	if picked := pick(object, path); len(picked) > 0 {
		return picked
	}
	return nil
}
