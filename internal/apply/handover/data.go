package handover

import (
	"cmp"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
)

// Data is what the modules' guard needs: what would be lost with an object, and what it would be lost with.
type Data struct {
	HoldsData bool `json:"holds_data,omitempty"`
	// TakesClaims means that it is a StatefulSet whose claims are deleted with it.
	TakesClaims bool `json:"takes_claims,omitempty"`
	// InNamespace is the ID of its Namespace, unless it is known to have none. That need not be in the build.
	InNamespace string `json:"in_namespace,omitempty"`
}

// Custom resources hold data too.
var holdsData = manifest.Selection{
	"_/Namespace", "_/PersistentVolume", "_/PersistentVolumeClaim", "apiextensions.k8s.io/CustomResourceDefinition", "apps/StatefulSet",
}

func dataOf(entry catalog.Entry, defaultNamespace string) Data {
	whenDeleted := manifest.Get[string](entry.Object.Fields, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted")
	data := Data{
		HoldsData:   holdsData.Has(entry.ID) || !entry.BuiltIn,
		TakesClaims: entry.ID.GroupKind == manifest.StatefulSet && cmp.Or(whenDeleted, "Retain") != "Retain",
	}
	scope := kubeapi.ScopeOf(entry.ID.GroupKind)
	if entry.Definition.Exists() {
		scope = entry.Definition.Scope()
	}
	if scope != kubeapi.Cluster {
		data.InNamespace = manifest.ID{GroupKind: manifest.Namespace, Name: cmp.Or(entry.ID.Namespace, defaultNamespace)}.String()
	}
	return data
}
