package summary

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/manifest"
)

// remark stands in an object for a value that cannot be shown.
type remark string

const (
	unknown   remark = "known after apply"
	different remark = "another value in the cluster"
)

// versions are an object before and after the apply. Each is nil if there is no such object.
type versions struct {
	before, after manifest.Fields
	// marks have the shape of the object, with true at what is sensitive in either version.
	marks []any
	// drifted means that before has something from the cluster that the plan puts back.
	drifted bool
	// kept means that to delete the resource leaves the object.
	kept bool
}

func (v *versions) add(other versions) {
	if other.before != nil {
		v.before = other.before
	}
	if other.after != nil {
		v.after = other.after
	}
	v.marks, v.drifted = append(v.marks, other.marks...), v.drifted || other.drifted
}

// attributes are those of a resource, with unknown in the place of what is.
type attributes struct {
	before, after, marksBefore, marksAfter manifest.Fields
	imported                               bool
	template                               template
}

func versionsOf(r resource, t template) (versions, error) {
	var failed bool
	decoded := func(text json.RawMessage) any {
		value, err := decode(text)
		failed = failed || err != nil && len(text) > 0
		return value
	}
	a := attributes{imported: r.Change.Importing != nil, template: t}
	a.before, a.after = asFields(decoded(r.Change.Before)), asFields(withUnknowns(decoded(r.Change.After), decoded(r.Change.Unknown)))
	a.marksBefore, a.marksAfter = asFields(decoded(r.Change.BeforeSensitive)), asFields(decoded(r.Change.AfterSensitive))
	switch {
	case failed:
		return versions{}, errNoPlan
	case r.Type == "kubernetes_manifest":
		return a.ofManifest(), nil
	case r.Type == "kubernetes_secret_v1":
		return a.ofSecret(), nil
	default:
		return a.ofKubectl()
	}
}

// decode keeps numbers as they are written.
func decode(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return value, decoder.Decode(&value)
}

func asFields(value any) manifest.Fields {
	fields, _ := value.(manifest.Fields)
	return fields
}

func item(list any, i int) any {
	if items, _ := list.([]any); i < len(items) {
		return items[i]
	}
	return nil
}

func withUnknowns(value, unknowns any) any {
	switch unknowns := unknowns.(type) {
	case bool:
		if unknowns {
			return unknown
		}
	case manifest.Fields:
		if fields := asFields(value); fields != nil {
			for key, child := range unknowns {
				fields[key] = withUnknowns(fields[key], child)
			}
		}
	case []any:
		items, _ := value.([]any)
		for i := range items {
			items[i] = withUnknowns(items[i], item(unknowns, i))
		}
	}
	return value
}

// whollyUnknown is an object of which the plan knows nothing.
func whollyUnknown() manifest.Fields { return manifest.Fields{"content": unknown} }

func (a attributes) ofManifest() versions {
	v := versions{
		before: asFields(a.before["manifest"]), after: asFields(a.after["manifest"]),
		marks: append([]any{a.marksBefore["manifest"], a.marksAfter["manifest"]}, a.template.marks...),
	}
	spec := asFields(a.template.object["spec"])
	// The module keeps an autoscaled count as it is.
	if spec != nil && slices.Contains(manifest.Get[[]any](a.after, "computed_fields"), "spec.replicas") && v.before != nil {
		spec["replicas"] = manifest.Get[any](v.before, "spec", "replicas")
	}
	v.after = asFields(completed(v.after, a.template.object))
	if a.after["manifest"] == unknown {
		v.before, v.after = nil, whollyUnknown()
	} else if a.before != nil && a.after != nil {
		adopted := v.before == nil
		if adopted {
			v.before = v.after
		}
		var d drift
		v.before = asFields(d.asLive(v.before, a.before["object"], a.after["object"], a.marksBefore["object"] != true))
		v.drifted = d.found && !adopted
	}
	return v
}

func (a attributes) ofSecret() versions {
	v := versions{before: secretOf(a.before), after: secretOf(a.after)}
	// Left unset, data keeps the keys of others. It is also where an import reads every key.
	if data, isKnown := v.after["data"].(manifest.Fields); isKnown && (a.after["data"] == unknown || a.after["data"] == nil) {
		for key, value := range asFields(v.before["data"]) {
			if data[key] == nil && asFields(a.before["binary_data"])[key] == nil {
				data[key] = value
			}
		}
	}
	for _, marks := range []manifest.Fields{a.marksBefore, a.marksAfter} {
		v.marks = append(v.marks, manifest.Fields{"metadata": item(marks["metadata"], 0), "type": marks["type"]})
	}
	return v
}

func secretOf(attributes manifest.Fields) manifest.Fields {
	if attributes == nil {
		return nil
	}
	metadata, data := asFields(item(attributes["metadata"], 0)), manifest.Fields{}
	for key, value := range asFields(attributes["data"]) {
		if data[key] = value; value != unknown {
			text, _ := value.(string)
			data[key] = base64.StdEncoding.EncodeToString([]byte(text))
		}
	}
	maps.Copy(data, asFields(attributes["binary_data"]))
	secret := manifest.Fields{
		"metadata": manifest.Fields{"labels": metadata["labels"], "annotations": metadata["annotations"]},
		"type":     attributes["type"], "data": data,
	}
	if attributes["binary_data"] == unknown {
		secret["data"] = unknown
	}
	if attributes["immutable"] == true {
		secret["immutable"] = true
	}
	return secret
}

func (a attributes) ofKubectl() (v versions, err error) {
	v.kept = a.before["apply_only"] == true
	if v.before, err = bodyOf(a.before); err != nil {
		return v, err
	}
	if v.after, err = bodyOf(a.after); err != nil {
		return v, err
	}
	isUnknown, marksAfter := a.after["yaml_body"] == unknown, marksOfKubectl(a.after)
	if isUnknown && a.template.object != nil {
		isUnknown, v.after, marksAfter = false, a.template.object, a.template.marks
	}
	v.marks = append(marksOfKubectl(a.before), marksAfter...)
	switch {
	case isUnknown && v.before != nil:
		v.before = manifest.Fields{}
	case v.before == nil || v.after == nil:
	case a.imported:
		// The body is the whole live object.
		v.before = asFields(new(drift).asLive(v.after, v.before, unknown, false))
	default:
		v.drifted = markDrift(v.before, a.before)
	}
	return v, nil
}

func bodyOf(attributes manifest.Fields) (manifest.Fields, error) {
	switch body := attributes["yaml_body"].(type) {
	case remark:
		return whollyUnknown(), nil
	case string:
		// The modules write JSON, which is quicker to read, and in which they repeat fields. An import writes YAML.
		value, err := decode([]byte(body))
		if err != nil {
			converted, _ := yaml.YAMLToJSON([]byte(body))
			value, _ = decode(converted)
		}
		if asFields(value) == nil {
			return nil, errors.New("its yaml_body is no object")
		}
		return asFields(value), nil
	default:
		return nil, nil
	}
}

func marksOfKubectl(attributes manifest.Fields) (marks []any) {
	if attributes["sensitive_fields"] == unknown {
		return []any{true}
	}
	for _, field := range manifest.Get[[]any](attributes, "sensitive_fields") {
		// That of a CRD is there only to keep the plan short.
		if field == "spec.versions" && attributes["kind"] == manifest.CRD.Kind {
			continue
		}
		if path, isKnown := field.(string); isKnown {
			marks = append(marks, markAt(path))
		} else {
			marks = append(marks, true)
		}
	}
	return marks
}

func markAt(path string) (mark any) {
	mark = true
	for _, key := range slices.Backward(strings.Split(path, ".")) {
		mark = manifest.Fields{key: mark}
	}
	return mark
}
