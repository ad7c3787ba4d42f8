package handover

import (
	"maps"
	"slices"

	"terraform-provider-kustomization/internal/apply/reach"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
)

// Reach is what the modules do if one of some parts of the arguments is sensitive.
type Reach struct {
	reach.Group
	// Objects take the place of those in the Handover. Their pods would have a hash of a
	// ConfigMap that the parts reach, and here have its revision instead.
	Objects map[string]Object `json:"objects,omitempty"`
}

// hashedAndReached are the ConfigMaps of which pods have a hash, and whose data the groups reach.
func hashedAndReached(built *catalog.Catalog, groups ...reach.Group) map[manifest.ID]bool {
	found := map[manifest.ID]bool{}
	for _, entry := range built.Entries {
		for id := range entry.Hashed {
			for _, group := range groups {
				if fields := group.Fields[id.String()]; slices.Contains(fields, "data") || slices.Contains(fields, "binaryData") {
					found[id] = true
				}
			}
		}
	}
	return found
}

func reachOf(group reach.Group, built *catalog.Catalog, configs configs, defaultNamespace string) (_ Reach, err error) {
	described, reached := Reach{Group: group, Objects: map[string]Object{}}, hashedAndReached(built, group)
	if len(reached) == 0 {
		return described, nil
	}
	configs.revisesReached = true
	for _, entry := range built.Entries {
		// A Job would run again when a variable is marked as sensitive, so it has no such hash either way.
		if entry.ID.GroupKind != manifest.Job && slices.ContainsFunc(slices.Collect(maps.Keys(entry.Hashed)), func(id manifest.ID) bool { return reached[id] }) {
			if described.Objects[entry.ID.String()], err = describe(entry, configs, defaultNamespace); err != nil {
				return Reach{}, err
			}
		}
	}
	return described, nil
}
