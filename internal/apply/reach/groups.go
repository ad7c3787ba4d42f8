package reach

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/stablenames"
)

// Group is the parts of the arguments that reach the same fields, as all common labels do.
type Group struct {
	Paths [][]string `json:"paths"`
	// Fields maps an ID to paths in that object, with dots between their keys.
	Fields map[string][]string `json:"fields"`
}

// Groups takes the objects of the read, in its order, once the catalog has been made from them.
func (t Trace) Groups(objects []manifest.Object, built *catalog.Catalog) (groups []Group) {
	if !slices.ContainsFunc(t, func(part traced) bool { return len(part.places) > 0 }) {
		return nil
	}
	ids, byID := make([]manifest.ID, len(objects)), map[manifest.ID]manifest.Object{}
	for i, object := range objects {
		ids[i] = object.ID()
		byID[ids[i]] = object
	}
	hashes := hashesIn(built, byID)
	groupOf := map[string]int{}
	for _, part := range t {
		fields := map[string][]string{}
		for at := range part.places {
			id := ids[at.object]
			fields[id.String()] = append(fields[id.String()], at.field)
			if id.GroupKind != manifest.ConfigMap || strings.HasPrefix(at.field, "metadata.") {
				continue
			}
			for user, hashed := range hashes[id] {
				fields[user] = append(fields[user], hashed...)
			}
		}
		for id := range fields {
			fields[id] = slices.Compact(slices.Sorted(slices.Values(fields[id])))
		}
		key := fmt.Sprint(fields)
		if i, exists := groupOf[key]; exists {
			groups[i].Paths = append(groups[i].Paths, part.path)
		} else if len(fields) > 0 {
			groupOf[key], groups = len(groups), append(groups, Group{[][]string{part.path}, fields})
		}
	}
	return groups
}

// hashesIn maps a ConfigMap to the fields that have a hash of it, by their objects' IDs.
// Guesses at a sensitive value could be tested against those.
func hashesIn(built *catalog.Catalog, objects map[manifest.ID]manifest.Object) map[manifest.ID]map[string][]string {
	hashes := map[manifest.ID]map[string][]string{}
	for _, entry := range built.Entries {
		if len(entry.Uses) == 0 {
			continue
		}
		var fields []string
		for _, l := range leavesOf(objects[entry.ID], 0) {
			if l.key == stablenames.Annotation {
				fields = append(fields, l.field)
			}
		}
		for _, used := range entry.Uses {
			if hashes[used] == nil {
				hashes[used] = map[string][]string{}
			}
			if len(fields) > 0 {
				hashes[used][entry.ID.String()] = fields
			}
		}
	}
	return hashes
}
