package crd

import (
	"maps"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
)

// Schema is the OpenAPI schema of a custom resource or a part of one. A nil
// Schema describes nothing.
type Schema manifest.Fields

// Properties are an object's declared fields.
func (s Schema) Properties() manifest.Fields { return manifest.Get[manifest.Fields](s, "properties") }

// Items describes the items of a list.
func (s Schema) Items() Schema { return manifest.Get[manifest.Fields](s, "items") }

// MapValues describes the values of a map.
func (s Schema) MapValues() Schema { return manifest.Get[manifest.Fields](s, "additionalProperties") }

// Is reports whether the type has this name, such as string.
func (s Schema) Is(typeName string) bool { return s["type"] == typeName }

// IsIntOrString reports whether it takes a whole number as well as text.
func (s Schema) IsIntOrString() bool { return s["x-kubernetes-int-or-string"] == true }

// KeepsUnknown reports whether the server stores fields that are not declared.
func (s Schema) KeepsUnknown() bool {
	return s["x-kubernetes-preserve-unknown-fields"] == true || s["additionalProperties"] == true
}

// IsFreeForm reports whether it says nothing about a value's shape.
func (s Schema) IsFreeForm() bool {
	if s.Is("object") {
		return len(s.Properties()) == 0 && s.MapValues() == nil
	}
	return s != nil && s["type"] == nil && !s.IsIntOrString()
}

// Child describes the value under a key, in an object or a map.
func (s Schema) Child(key string) Schema {
	if property := manifest.Get[manifest.Fields](s, "properties", key); property != nil {
		return property
	}
	return s.MapValues()
}

// Contains reports whether it, or any schema within it, matches.
func (s Schema) Contains(matches func(Schema) bool) bool {
	if s == nil {
		return false
	}
	for key := range s.Properties() {
		if s.Child(key).Contains(matches) {
			return true
		}
	}
	return matches(s) || s.Items().Contains(matches) || s.MapValues().Contains(matches)
}

// Envelope returns the fields for which the server's own rules hold, whatever the schema says.
func Envelope() []string { return []string{"apiVersion", "kind", "metadata"} }

// Walk visits each value that the schema describes, parents first. It stays out
// of a value for which visit returns false.
func (s Schema) Walk(value any, at manifest.Path, visit func(any, Schema, manifest.Path) bool) {
	if s == nil || !visit(value, s, at) {
		return
	}
	switch value := value.(type) {
	case manifest.Fields:
		isResource := len(at) == 0 || s["x-kubernetes-embedded-resource"] == true
		for key, child := range value {
			if !isResource || key != "metadata" {
				s.Child(key).Walk(child, at.Key(key), visit)
			}
		}
	case []any:
		for i, item := range value {
			s.Items().Walk(item, at.Index(i), visit)
		}
	}
}

// EachObject is Walk for the values that have fields.
func (s Schema) EachObject(root manifest.Fields, visit func(manifest.Fields, Schema, manifest.Path)) {
	s.Walk(root, manifest.Root(), func(value any, described Schema, at manifest.Path) bool {
		if fields, ok := value.(manifest.Fields); ok {
			visit(fields, described, at)
		}
		return true
	})
}

// EachUndeclared visits each field that the schema lacks, outside free-form objects.
func (s Schema) EachUndeclared(root manifest.Fields, visit func(parent manifest.Fields, key string, described Schema, at manifest.Path)) {
	s.EachObject(root, func(fields manifest.Fields, described Schema, at manifest.Path) {
		if described.IsFreeForm() && described.KeepsUnknown() || len(described.Properties()) == 0 && !described.Is("object") {
			return
		}
		for key, value := range fields {
			if value != nil && described.Child(key) == nil && (len(at) > 0 || !slices.Contains(Envelope(), key)) {
				visit(fields, key, described, at.Key(key))
			}
		}
	})
}

// Defaults returns the default of each field that fields leaves unset.
func (s Schema) Defaults(fields manifest.Fields) manifest.Fields {
	defaults := manifest.Fields{}
	for key := range s.Properties() {
		if preset := s.Child(key)["default"]; preset != nil && fields[key] == nil {
			defaults[key] = manifest.Clone(preset)
		}
	}
	return defaults
}

// WithDefaults returns a copy of an object as the server would store it, without a status.
func (s Schema) WithDefaults(root manifest.Fields) manifest.Fields {
	root = manifest.Clone(root)
	s.EachObject(root, func(fields manifest.Fields, described Schema, _ manifest.Path) {
		maps.Copy(fields, described.Defaults(fields))
	})
	delete(root, "status")
	return root
}
