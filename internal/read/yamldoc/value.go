package yamldoc

import (
	"math"
	"time"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
)

// Value converts a node of the file to a JSON value. Going straight from the
// nodes is ten times faster than kustomize's way, which prints and parses them.
func (f *File) Value(node *yaml.Node) (any, error) {
	var err error
	switch node.Kind {
	case yaml.MappingNode:
		fields := make(manifest.Fields, len(node.Content)/2)
		for key, value := range Pairs(node) {
			if _, repeated := fields[key.Value]; repeated && !sameScalar(Lookup(node, key.Value), value) {
				return nil, f.invalid(key, "Duplicate key", "the key %q is set twice in one mapping. Remove one.", key.Value)
			}
			if fields[key.Value], err = f.Value(value); err != nil {
				return nil, err
			}
		}
		return fields, nil
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			if items[i], err = f.Value(item); err != nil {
				return nil, err
			}
		}
		return items, nil
	default:
		return f.scalar(node)
	}
}

func (f *File) scalar(node *yaml.Node) (any, error) {
	if node.Tag == tagString {
		return node.Value, nil
	}
	var value any
	if node.Decode(&value) != nil {
		return nil, f.invalid(node, "Invalid value", "a value is not the %s that its field was written as. If a replacement puts text there, quote the value that it replaces.", node.Tag)
	}
	switch typed := value.(type) {
	case int:
		return int64(typed), nil
	case time.Time:
		return typed.Format(time.RFC3339Nano), nil
	case float64:
		if math.IsInf(typed, 0) || math.IsNaN(typed) {
			return nil, f.invalid(node, "Invalid value", "JSON has no infinity or NaN. If the value is text, quote it.")
		}
	}
	return value, nil
}
