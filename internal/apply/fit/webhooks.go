package fit

import (
	"slices"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// A mutating webhook may rewrite any field. kubernetes_manifest calls that
// inconsistent and taints the object, unless the field is computed.

func (r Request) isRewritten(id manifest.ID, definition crd.Definition) bool {
	for _, configuration := range r.Webhooks {
		for _, webhook := range manifest.Items(configuration.Fields, "webhooks") {
			for _, rule := range manifest.Items(webhook, "rules") {
				lists := func(field string, wanted ...any) bool {
					return slices.ContainsFunc(manifest.Get[[]any](rule, field), func(item any) bool { return item == "*" || slices.Contains(wanted, item) })
				}
				if lists("apiGroups", id.Group) && lists("resources", definition.Plural(), "*/*", definition.Plural()+"/*") && lists("operations", "CREATE", "UPDATE") {
					return true
				}
			}
		}
	}
	return r.Rewritten.Has(id)
}

// contentBeside returns the widest paths that cover an object's content, but not
// its replica count. A computed field is sent whole when any part of it changes.
func contentBeside(count []string, fields manifest.Fields, at manifest.Path) (paths []string) {
	for key := range fields {
		switch {
		case len(at) == 0 && slices.Contains(crd.Envelope(), key):
		case len(count) > 0 && key == count[0]:
			paths = append(paths, contentBeside(count[1:], manifest.Get[manifest.Fields](fields, key), at.Key(key))...)
		default:
			paths = append(paths, at.Key(key).String())
		}
	}
	return paths
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
