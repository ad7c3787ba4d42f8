package overlay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	goyaml "go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// Kustomization converts a configuration that has the Schema.
func Kustomization(config cty.Value) (*types.Kustomization, error) {
	fields, err := convertBlock(kustomization, config, "")
	if err != nil {
		return nil, err
	}
	// Kustomize would read a missing count as 0, and scale the workload away.
	if replicas, ok := fields["replicas"].([]any); ok {
		fields["replicas"] = slices.DeleteFunc(replicas, func(replica any) bool {
			fields, _ := replica.(map[string]any)
			return fields["count"] == nil
		})
	}

	encoded, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	var converted types.Kustomization
	return &converted, json.Unmarshal(encoded, &converted)
}

// convertBlock returns the fields that are set, under kustomize's keys.
func convertBlock(fields []field, config cty.Value, prefix string) (map[string]any, error) {
	converted := map[string]any{}
	for _, f := range fields {
		value, err := f.convert(config.GetAttr(f.name), prefix+f.name)
		if p, ok := errors.AsType[*problem.Problem](err); ok {
			return nil, p.At(f.name) // The outermost field has the last word.
		} else if err != nil {
			return nil, err
		}
		if value != nil {
			converted[f.key] = value
		}
	}
	return converted, nil
}

// isUnset holds for "" too, which is what dynamic blocks often have for null.
func isUnset(value cty.Value) bool { return value.IsNull() || value.RawEquals(cty.StringVal("")) }

// convert returns nil for a value that is unset, or that holds nothing that is set.
func (f field) convert(value cty.Value, path string) (any, error) {
	if isUnset(value) {
		return nil, nil
	}
	switch f.shape {
	case text:
		return value.AsString(), nil
	case flag:
		return value.True(), nil
	case number:
		return json.Number(value.AsBigFloat().Text('f', -1)), nil
	case yamlText:
		return convertYAML(value.AsString(), path)
	case textMap:
		entries := map[string]string{}
		for key, entry := range value.Elements() {
			if !entry.IsNull() {
				entries[key.AsString()] = entry.AsString()
			}
		}
		if len(entries) == 0 {
			return nil, nil
		}
		return entries, nil
	default:
		return f.convertList(value, path)
	}
}

func (f field) convertList(list cty.Value, path string) (any, error) {
	var items []any
	for i, item := range list.AsValueSlice() {
		if isUnset(item) {
			continue
		}
		if f.fields == nil {
			items = append(items, item.AsString())
			continue
		}
		block, err := convertBlock(f.fields, item, fmt.Sprintf("%s[%d].", path, i))
		if err != nil {
			return nil, err
		}
		if len(block) > 0 {
			items = append(items, block)
		}
	}
	switch {
	case len(items) == 0:
		return nil, nil
	case f.shape != oneBlock:
		return items, nil
	case len(items) > 1:
		return nil, problem.New("Too many blocks", "%s takes at most one block, but has %d. Merge them.", path, len(items))
	default:
		return items[0], nil
	}
}

func convertYAML(source, path string) (any, error) {
	const advice = "It takes one YAML mapping; yamlencode({ … }) always gives one."
	file, err := new(yamldoc.Reader).ParseLoosely(path, []byte(source))
	if p, ok := errors.AsType[*problem.Problem](err); ok {
		p.Detail += " " + advice
	}
	if err != nil || len(file.Docs) == 0 {
		return nil, err
	}
	// YAML 1.1, as helm reads it.
	encoded, err := file.Encode()
	encoded, conversionErr := yaml.YAMLToJSON(encoded)
	if cmp.Or(err, conversionErr) != nil || len(file.Docs) > 1 || file.Docs[0].Kind != goyaml.MappingNode {
		return nil, problem.New("Invalid chart values", "%s is not a mapping of values. %s", path, advice)
	}
	return json.RawMessage(encoded), nil
}
