package immutable

import (
	"slices"

	"terraform-provider-kustomization/internal/manifest"
)

var sealable = []string{
	"_/ConfigMap", "_/Node", "_/PersistentVolume", "_/PersistentVolumeClaim", "_/Pod", "_/Service", "networking.k8s.io/ServiceCIDR",
}

// CanSeal reports whether Of finds sealed fields in any object of a kind.
func CanSeal(kind manifest.GroupKind) bool { return slices.Contains(sealable, kind.String()) }
