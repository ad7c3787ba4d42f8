package reach

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
)

// chartValues is a part of the arguments that a chart may get as values.
type chartValues struct {
	part
	finding
}

// followThroughCharts takes values to reach everything, since a chart may compute
// anything from them. But that would hide an app for the sake of its password. So if
// a value is in a Secret, it builds once more with other values, and sees what differs.
func (t tracer) followThroughCharts(all []chartValues) {
	arguments := t.Arguments
	var tried []chartValues
	for _, values := range all {
		if other, differs := t.otherValues(values); differs && slices.ContainsFunc(values.values, t.isInSecret) {
			arguments, tried = values.in(arguments, other), append(tried, values)
		} else {
			maps.Copy(values.places, t.everywhere())
		}
	}
	if len(tried) == 0 {
		return
	}
	changed := t.everywhere()
	if again, err := t.Again(arguments); err == nil {
		changed = t.differences(again.Objects)
	}
	for _, values := range tried {
		maps.Copy(values.places, changed)
		for _, text := range values.values {
			if t.isChoice(text) && !t.isName(text) && text != "true" && text != "false" {
				t.findWord(values.places, text)
			}
		}
	}
}

func (t tracer) isInSecret(text string) bool {
	return text != "" && !manifest.HasPlaceholder(text) && !t.isName(text) && slices.ContainsFunc(t.all(), func(l leaf) bool {
		// A short text is in many a longer one.
		return l.inSecret && (l.text == text || len(text) >= 6 && strings.Contains(l.text, text))
	})
}

var word = regexp.MustCompile(`^[A-Za-z]{1,16}$`)

// isChoice reports a value that a chart may refuse to take otherwise, such as ClusterIP or true, or that names its objects.
func (t tracer) isChoice(text string) bool {
	return manifest.HasPlaceholder(text) || t.isName(text) || word.MatchString(text) && !t.isInSecret(text)
}

// findWord looks for a choice in any case, and in base64.
func (t tracer) findWord(found places, text string) {
	for _, form := range []string{text, strings.ToLower(text), strings.ToUpper(text), base64.StdEncoding.EncodeToString([]byte(text))} {
		t.findText(found, form)
	}
}

// otherValues scrambles a template's variable, or the values in a text of YAML.
func (t tracer) otherValues(values chartValues) (_ cty.Value, differs bool) {
	if values.isVariable() {
		return scrambled(values.value), true
	}
	if values.value.Type() != cty.String {
		return values.value, false
	}
	var other strings.Builder
	encoder, done := yaml.NewEncoder(&other), map[*yaml.Node]bool{}
	for _, doc := range parse(values.value.AsString()) {
		scalars(doc, clue{}, func(c clue, node *yaml.Node) {
			if !done[node] && slices.Contains(values.values, c.text) && !t.isChoice(c.text) {
				node.Value, done[node] = scramble(c.text), true
			}
		})
		if encoder.Encode(doc) != nil {
			return values.value, false
		}
	}
	return cty.StringVal(other.String()), len(done) > 0
}

// differences returns the places that are not the same in the other objects.
func (t tracer) differences(others []manifest.Object) places {
	byID := map[manifest.ID]manifest.Object{}
	for _, object := range others {
		byID[object.ID()] = object
	}
	unchanged := map[leaf]int{}
	for i, object := range t.Objects {
		for _, l := range leavesOf(byID[object.ID()], i) {
			unchanged[l]++
		}
	}
	found := places{}
	for _, l := range t.all() {
		if unchanged[l]--; unchanged[l] < 0 {
			found.add(l)
		}
	}
	return found
}
