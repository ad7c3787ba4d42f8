package normalize

import (
	"reflect"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// checkCustomShapes finds where a custom resource does not fit the Terraform
// type that kubernetes_manifest derives from its schema.
func checkCustomShapes(s *subject) error {
	if s.schema == nil {
		return nil
	}
	if len(s.schema.Properties()) == 0 {
		s.report(schemaless, nil)
		return nil
	}
	stored := s.schema.WithDefaults(s.Fields)
	s.schema.Walk(stored, manifest.Root(), func(value any, described crd.Schema, at manifest.Path) bool {
		items, isTuple := asTuple(value, described)
		if isTuple && len(items) == 1 {
			s.reportUnevenTuples(nestedLists, items[0], described.Items(), at.Index(0))
		}
		// A tuple of any other length takes its type from its items, so all within it is safe.
		return !isTuple
	})
	s.schema.EachObject(stored, func(fields manifest.Fields, described crd.Schema, at manifest.Path) {
		if described.MapValues() == nil {
			return
		}
		var shapes []any
		for key, value := range fields {
			s.reportUnevenTuples(listInMap, value, described.MapValues(), at.Key(key))
			s.reportEmptyObjects(value, at.Key(key))
			shapes = append(shapes, freeFormShapes(value, described.MapValues()))
		}
		if len(slices.CompactFunc(shapes, reflect.DeepEqual)) > 1 {
			s.report(mixedMap, at)
		}
	})
	return nil
}

// asTuple returns the items of a list that kubernetes_manifest types as a tuple
// of one. It does so when the items' schema has a free-form field, set or not.
func asTuple(value any, described crd.Schema) ([]any, bool) {
	items, isList := value.([]any)
	return items, isList && described.Items().Contains(crd.Schema.IsFreeForm)
}

// reportUnevenTuples is for a value that is held to the schema's own type, in
// which each tuple has exactly one item.
func (s *subject) reportUnevenTuples(hazard *hazard, value any, described crd.Schema, at manifest.Path) {
	described.Walk(value, at, func(value any, described crd.Schema, at manifest.Path) bool {
		items, isTuple := asTuple(value, described)
		if isTuple && len(items) != 1 {
			s.report(hazard, at)
			return false
		}
		return true
	})
}

// reportEmptyObjects is for a map's value, where kubernetes_manifest takes {} for its own scaffolding.
func (s *subject) reportEmptyObjects(value any, at manifest.Path) {
	manifest.Walk(value, at, func(value any, at manifest.Path) bool {
		if fields, ok := value.(manifest.Fields); ok && len(fields) == 0 {
			s.report(emptyInMap, at)
		}
		return true
	})
}

// freeFormShapes returns the shape of each free-form part of a value, by its path.
func freeFormShapes(value any, described crd.Schema) map[string]any {
	shapes := map[string]any{}
	// The path starts below the root, where metadata is a field like any other.
	described.Walk(value, manifest.Root().Key(""), func(value any, described crd.Schema, at manifest.Path) bool {
		if described.IsFreeForm() {
			shapes[at.String()] = shapeOf(value)
		}
		return true
	})
	return shapes
}

func shapeOf(value any) any {
	switch value := value.(type) {
	case manifest.Fields:
		shape := manifest.Fields{}
		for key, child := range value {
			shape[key] = shapeOf(child)
		}
		return shape
	case []any:
		shape := make([]any, len(value))
		for i, item := range value {
			shape[i] = shapeOf(item)
		}
		return shape
	case int64, uint64, float64:
		return "number"
	default:
		return reflect.TypeOf(value)
	}
}
