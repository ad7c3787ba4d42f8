package summary

import (
	"encoding/json"
	"maps"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// One unknown value makes a whole spec unknown to Terraform, and on modules/kubectl the
// whole object. So the modules' shared/review.tf records each object that has a
// placeholder, and a summary shows the rest of it from there.

// template is an object with its values, in which only those that are unknown are missing.
type template struct {
	object manifest.Fields
	marks  []any
}

// record is the triggers_replace of terraform_data.reviewed.
type record[Objects any] struct {
	Of struct {
		Objects Objects
		Values  any
	} `json:"triggers_replace"`
}

type recordedObject struct {
	Manifest, Patch string
	Hidden          []string
}

func (p plan) templates() map[place]template {
	templates := map[place]template{}
	for _, r := range p.ResourceChanges {
		if r.Type != "terraform_data" || r.Name != "reviewed" || r.idle() {
			continue
		}
		var after record[map[string]*recordedObject]
		var unknowns, marks record[any]
		if json.Unmarshal(r.Change.After, &after) != nil || json.Unmarshal(r.Change.AfterSensitive, &marks) != nil || marks.Of.Values == true {
			continue
		}
		// If a part of an object is unknown, that may be what it hides.
		if json.Unmarshal(r.Change.Unknown, &unknowns) != nil || hasMark(unknowns.Of.Objects) {
			continue
		}
		v := values{known: asFields(after.Of.Values), marks: asFields(marks.Of.Values)}
		for key, recorded := range after.Of.Objects {
			if id, err := manifest.ParseID(key); err == nil && recorded != nil {
				templates[place{lastModule.ReplaceAllString(r.Module, ""), id}] = v.templateOf(*recorded)
			}
		}
	}
	return templates
}

// values are the module's input of that name.
type values struct{ known, marks manifest.Fields }

func (v values) templateOf(recorded recordedObject) template {
	object := manifest.Fields{}
	for _, text := range []string{recorded.Manifest, recorded.Patch} {
		fields, _ := decode([]byte(text))
		maps.Copy(object, asFields(fields))
	}
	filled, mark := v.fill(object)
	t := template{asFields(filled), []any{mark}}
	for _, path := range recorded.Hidden {
		t.marks = append(t.marks, markAt(path))
	}
	return t
}

// fill returns a copy with the values in it, and the marks of those that are sensitive.
func (v values) fill(value any) (filled, mark any) {
	switch value := value.(type) {
	case manifest.Fields:
		fields, marks, hasSensitiveKey := manifest.Fields{}, manifest.Fields{}, false
		for key, child := range value {
			name, isSensitive := v.fillText(key)
			fields[name], marks[name] = v.fill(child)
			hasSensitiveKey = hasSensitiveKey || isSensitive
		}
		if hasSensitiveKey {
			return fields, true
		}
		return fields, marks
	case []any:
		items, marks := make([]any, len(value)), make([]any, len(value))
		for i, child := range value {
			items[i], marks[i] = v.fill(child)
		}
		return items, marks
	case string:
		text, isSensitive := v.fillText(value)
		if text != value && text == unknownText {
			return unknown, isSensitive
		}
		return text, isSensitive
	default:
		return value, false
	}
}

const unknownText = "(" + string(unknown) + ")"

func (v values) fillText(text string) (filled string, isSensitive bool) {
	var pairs []string
	for _, key := range manifest.PlaceholderKeys(text) {
		value, isKnown := v.known[key].(string)
		if !isKnown {
			value = unknownText
		}
		pairs, isSensitive = append(pairs, manifest.Placeholder(key), value), isSensitive || hasMark(v.marks[key])
	}
	return strings.NewReplacer(pairs...).Replace(text), isSensitive
}

// completed puts the template's parts in the place of those that are unknown.
func completed(planned, template any) any {
	if planned == unknown && template != nil {
		return template
	}
	for key, child := range asFields(planned) {
		asFields(planned)[key] = completed(child, asFields(template)[key])
	}
	return planned
}
