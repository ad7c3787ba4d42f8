package summary

import (
	"maps"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
)

// veiled is a value that is compared, and never shown.
type veiled struct {
	shown remark
	value any
}

func veil(value any, shown remark) any {
	if _, isRemark := value.(remark); isRemark {
		return value
	}
	return veiled{shown, value}
}

// concealed veils what is marked as sensitive, a Secret's values, and what is not text.
func concealed(object manifest.Fields, id manifest.ID, marks []any) manifest.Fields {
	veilEntries := func(name string, shown remark) {
		entries := asFields(object[name])
		for key, value := range entries {
			entries[key] = veil(value, shown)
		}
		if entries == nil && object[name] != nil {
			object[name] = veil(object[name], shown)
		}
	}
	switch id.GroupKind {
	case manifest.Secret:
		veilEntries("data", "sensitive")
		veilEntries("stringData", "sensitive")
	case manifest.ConfigMap:
		veilEntries("binaryData", "binary")
	}
	for key, value := range object {
		// modules/kubectl marks a Secret's data whole, but its keys are no secret.
		if id.GroupKind == manifest.Secret && key == "data" || key == "apiVersion" || key == "kind" {
			continue
		}
		object[key] = veilMarked(value, marksAt(marks, key))
	}
	return object
}

func marksAt(marks []any, key string) (below []any) {
	for _, mark := range marks {
		if mark != true {
			mark = asFields(mark)[key]
		}
		if hasMark(mark) {
			below = append(below, mark)
		}
	}
	return below
}

// veilMarked veils a list whole, since an item may be at another index in the other version.
func veilMarked(value any, marks []any) any {
	fields := asFields(value)
	switch {
	case len(marks) == 0:
		return value
	case fields == nil || slices.Contains(marks, true):
		return veil(value, "sensitive")
	}
	for key, child := range fields {
		fields[key] = veilMarked(child, marksAt(marks, key))
	}
	return fields
}

func hasMark(mark any) bool {
	items, _ := mark.([]any)
	return mark == true || slices.ContainsFunc(items, hasMark) || slices.ContainsFunc(slices.Collect(maps.Values(asFields(mark))), hasMark)
}
