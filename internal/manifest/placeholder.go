package manifest

import (
	"encoding/base64"
	"regexp"
	"slices"
)

// The modules' values.tf holds the same pattern.
var placeholder = regexp.MustCompile(`__TF__([A-Za-z0-9_.:/-]+?)__TF__`)

// Placeholder is the text that the module replaces with values[key].
func Placeholder(key string) string { return "__TF__" + key + "__TF__" }

// HasPlaceholder reports whether part of text is known only at apply.
func HasPlaceholder(text string) bool { return placeholder.MatchString(text) }

// PlaceholderKeys returns the distinct keys of the placeholders in texts, sorted.
func PlaceholderKeys(texts ...string) []string {
	var keys []string
	for _, text := range texts {
		for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
			keys = append(keys, match[1])
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// SecretTexts returns a Secret's decoded values, which may hold placeholders too.
func (o Object) SecretTexts() []string {
	if o.ID().GroupKind != Secret {
		return nil
	}
	var texts []string
	data := Get[Fields](o.Fields, "data")
	for key := range data {
		if decoded, err := base64.StdEncoding.DecodeString(Get[string](data, key)); err == nil {
			texts = append(texts, string(decoded))
		}
	}
	return texts
}
