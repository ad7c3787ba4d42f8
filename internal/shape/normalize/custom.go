package normalize

import (
	"maps"
	"regexp"
	"strconv"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/yamldoc"
	"terraform-provider-kustomization/internal/shape/crd"
)

// This file has the rules for a custom resource whose CRD is known.

// readBooleans follows kubectl, which reads YAML 1.1, where yes is a boolean.
func readBooleans(s *subject) error {
	read := func(value any, described crd.Schema) any {
		if text, isText := value.(string); isText && described.Is("boolean") {
			if truth, ok := yamldoc.ParseBool(text); ok {
				return truth
			}
		}
		return value
	}
	s.schema.Walk(s.Fields, manifest.Root(), func(value any, described crd.Schema, _ manifest.Path) bool {
		switch value := value.(type) {
		case manifest.Fields:
			for key, child := range value {
				value[key] = read(child, described.Child(key))
			}
		case []any:
			for i, item := range value {
				value[i] = read(item, described.Items())
			}
		}
		return true
	})
	return nil
}

// dropPrunedNulls removes the nulls that the server prunes from kubectl apply,
// but refuses in a server-side one: those of a declared field that is not nullable.
func dropPrunedNulls(s *subject) error {
	s.schema.Walk(s.Fields, manifest.Root(), func(value any, described crd.Schema, _ manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		maps.DeleteFunc(fields, func(key string, child any) bool {
			return child == nil && described.Child(key) != nil && described.Child(key)["nullable"] != true
		})
		return true
	})
	return nil
}

// writeCustomDefaults does for a custom resource what applyTypeRules does for a built-in kind.
func writeCustomDefaults(s *subject) error {
	s.schema.EachObject(s.Fields, func(fields manifest.Fields, described crd.Schema, at manifest.Path) {
		defaults := described.Defaults(fields)
		// The root and spec are always there, so their defaults never go stale. But
		// kubernetes_manifest does not expect an object's fields to return with it.
		maps.DeleteFunc(defaults, func(key string, _ any) bool {
			return len(at) == 0 || len(at) == 1 && len(described.Child(key).Properties()) == 0
		})
		if len(defaults) > 0 {
			s.diverge()
			maps.Copy(fields, defaults)
		}
	})
	return nil
}

// checkCustomValues finds the values that would not reach the cluster as they are written.
func checkCustomValues(s *subject) error {
	s.schema.EachUndeclared(s.Fields, func(_ manifest.Fields, _ string, described crd.Schema, at manifest.Path) {
		if described.KeepsUnknown() {
			s.report(undeclaredField, at)
		} else {
			s.report(unknownCustomField, at)
		}
	})
	s.schema.Walk(s.Fields, manifest.Root(), func(value any, described crd.Schema, at manifest.Path) bool {
		switch value := value.(type) {
		case manifest.Fields:
			for key, child := range value {
				// A null field means an unset one, to kubectl apply and to an operator. But a map's key is content.
				if child == nil && described.Child(key)["nullable"] == true && described.Properties()[key] == nil {
					s.report(nullValue, at.Key(key))
				}
			}
		case string:
			// A pattern marks a quantity, where 5 and "5" mean the same.
			if _, err := strconv.Atoi(value); err == nil && described.IsIntOrString() && described["pattern"] == nil {
				s.report(numericString, at)
			}
		case bool, int64, float64:
			if described.Is("string") {
				s.report(notText, at)
			}
		}
		if described.IsFreeForm() && described.KeepsUnknown() {
			s.reportNulls(value, at)
		}
		return true
	})
	return nil
}

// merged matches the paths of chart values and of patches, where a null removes a key. Elsewhere kubectl apply drops it too.
var merged = regexp.MustCompile(`(?i)values|patch|overrides`)

func (s *subject) reportNulls(freeForm any, at manifest.Path) {
	manifest.Walk(freeForm, at, func(value any, at manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		for key, child := range fields {
			// Generators leave a null timestamp in each template, which means nothing.
			if child == nil && key != "creationTimestamp" && merged.MatchString(at.String()) {
				s.report(nullValue, at.Key(key))
			}
		}
		return true
	})
}
