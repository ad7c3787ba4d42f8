package main

import (
	_ "embed"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/manifest"
)

//go:embed app.yaml
var appYAML string

// part is an object of the app at one moment of a history. app.yaml explains its settings.
type part struct {
	Object              manifest.Fields
	Fields, Fixed       map[string][]any
	Versions, Stages    []string
	Optional, HoldsData bool

	values        map[string]any
	suffix, stage string
	removed       bool
	// These say whether the module's protect and recreate list it.
	protected, recreated bool
}

func newApp(namespace string) ([]*part, error) {
	var parts []*part
	err := yaml.UnmarshalStrict([]byte(strings.ReplaceAll(appYAML, "APP", namespace)), &parts)
	for _, p := range parts {
		p.values = map[string]any{}
		for _, choices := range []map[string][]any{p.Fields, p.Fixed} {
			for path, values := range choices {
				p.values[path] = values[0]
			}
		}
		if p.Versions != nil {
			p.values["apiVersion"] = p.Versions[0]
		}
		if p.Stages != nil {
			p.stage = p.Stages[0]
		}
	}
	return parts, err
}

func (p *part) clone() *part {
	clone := *p
	clone.values = maps.Clone(p.values)
	return &clone
}

func (p *part) kind() string { return manifest.Get[string](p.Object, "kind") }

func (p *part) name() string { return manifest.Get[string](p.Object, "metadata", "name") + p.suffix }

func (p *part) String() string { return p.kind() + "/" + p.name() }

func (p *part) id() manifest.ID { return manifest.Object{Fields: p.manifest()}.ID() }

func (p *part) manifest() manifest.Fields {
	object := manifest.Clone(p.Object)
	set(object, "metadata.name", p.name())
	for path, value := range p.values {
		set(object, path, manifest.Clone(value))
	}
	return object
}

// The next three are the modules' promise of what no plan loses.

func (p *part) mayBeRemoved() bool {
	return !p.protected && manifest.Object{Fields: p.Object}.Annotation("helm.sh/resource-policy") != "keep"
}

func (p *part) mayBeReplaced() bool {
	return p.mayBeRemoved() && (!p.HoldsData || p.recreated) && !p.takesItsClaims()
}

func (p *part) takesItsClaims() bool {
	return p.values["spec.persistentVolumeClaimRetentionPolicy.whenDeleted"] == "Delete"
}

// asJSON prints a value that was read from JSON or YAML, which cannot fail.
func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// set writes a value at a dotted path, in which a number is a list's index. Nil removes the field.
func set(fields manifest.Fields, path string, value any) {
	key, rest, isNested := strings.Cut(path, ".")
	next, afterNext, _ := strings.Cut(rest, ".")
	switch index, err := strconv.Atoi(next); {
	case err == nil:
		set(manifest.Items(fields, key)[index], afterNext, value)
	case isNested:
		if fields[key] == nil && value != nil {
			fields[key] = manifest.Fields{}
		}
		set(manifest.Get[manifest.Fields](fields, key), rest, value)
	case value == nil:
		delete(fields, key)
	default:
		fields[key] = value
	}
}

// get is the inverse of set.
func get(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		fields, _ := value.(manifest.Fields)
		items, _ := value.([]any)
		if index, err := strconv.Atoi(key); err == nil && index < len(items) {
			value = items[index]
		} else {
			value = fields[key]
		}
	}
	return value
}
