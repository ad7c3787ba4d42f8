package normalize

import (
	"reflect"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// dropRepeats removes the items of a keyed list that mean nothing. kubectl lets
// them pass, but server-side apply refuses two items with one key.
func dropRepeats(s *subject) error {
	type keyedList struct {
		parent manifest.Fields
		name   string
	}
	var lists []keyedList
	eachStruct(s.Fields, s.apiType, manifest.Root(), func(fields manifest.Fields, apiType *kubeapi.Type, _ manifest.Path) {
		for name := range fields {
			if apiType.Fields[name].MergeKey != "" && len(manifest.Get[[]any](fields, name)) > 1 {
				lists = append(lists, keyedList{fields, name})
			}
		}
	})
	// Inner lists first, since that may make two outer items equal.
	for _, list := range slices.Backward(lists) {
		items := manifest.Get[[]any](list.parent, list.name)
		if list.name == "env" {
			list.parent[list.name] = withoutShadowed(items)
		} else {
			list.parent[list.name] = distinct(items)
		}
	}
	return nil
}

func distinct(items []any) []any {
	var kept []any
	for _, item := range items {
		if !slices.ContainsFunc(kept, func(earlier any) bool { return reflect.DeepEqual(earlier, item) }) {
			kept = append(kept, item)
		}
	}
	return kept
}

// withoutShadowed removes a variable that a later one of that name overrides,
// unless a value up to there reads it.
func withoutShadowed(env []any) []any {
	// From the end, because dropping a variable may drop the only reader of another.
	var kept []any
	for _, variable := range slices.Backward(env) {
		if !isShadowed(textOf(variable, "name"), kept) {
			kept = slices.Insert(kept, 0, variable)
		}
	}
	return kept
}

func isShadowed(name string, later []any) bool {
	for _, variable := range later {
		if strings.Contains(textOf(variable, "value"), "$("+name+")") {
			return false
		}
		if textOf(variable, "name") == name {
			return true
		}
	}
	return false
}

func textOf(item any, key string) string {
	fields, _ := item.(manifest.Fields)
	return manifest.Get[string](fields, key)
}
