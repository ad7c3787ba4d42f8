package catalog

import (
	"cmp"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/stablenames"
)

// configs are the ConfigMaps and Secrets of a build.
type configs struct {
	// ids maps what each is called in the cluster to its ID, which may lack the namespace.
	ids map[manifest.ID]manifest.ID
	// namespace is where an object without one goes.
	namespace string
}

func configsIn(objects []manifest.Object, options Options) configs {
	found := configs{map[manifest.ID]manifest.ID{}, options.Normalize.Namespace()}
	for _, object := range objects {
		if id := object.ID(); id.GroupKind == manifest.ConfigMap || id.GroupKind == manifest.Secret {
			found.ids[manifest.ID{GroupKind: id.GroupKind, Namespace: cmp.Or(id.Namespace, found.namespace), Name: id.Name}] = id
		}
	}
	return found
}

// readBy returns those that the object's pods read, sorted.
func (c configs) readBy(object manifest.Object) (ids []manifest.ID) {
	for _, named := range stablenames.ReadBy(object, cmp.Or(object.ID().Namespace, c.namespace)) {
		if id, exists := c.ids[named]; exists {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b manifest.ID) int { return cmp.Compare(a.String(), b.String()) })
	return slices.Compact(ids)
}

// hashedBy gives each user's Entry.Hashed. The objects have their final IDs by now.
func hashedBy(covers []stablenames.Cover) map[manifest.ID]map[manifest.ID]bool {
	hashed := map[manifest.ID]map[manifest.ID]bool{}
	for _, cover := range covers {
		if user := cover.User.ID(); hashed[user] == nil {
			hashed[user] = map[manifest.ID]bool{}
		}
		hashed[cover.User.ID()][cover.Config.ID()] = cover.IsGenerated
	}
	return hashed
}
