// Package chartvalues carries a chart's values past kustomize, so that they mean
// what they do after helm -f.
//
// Kustomize merges the inline values with the values file, or with the chart's
// own. That drops each null, which should remove a default, and turns a no in the
// file into the text "no", which is true. So kustomize gets each null as a mark and
// the file as one opaque value, and helm gets both back as files of their own.
package chartvalues

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/read/yamldoc"
)

// Defaults is the file that holds a chart's own values.
const Defaults = "values.yaml"

const (
	nullMark = "__kustomization_null__"
	// fileKey holds the values file, in base64.
	fileKey = "__kustomization_values_file__"
	// fileWinsKey is among the inline values if the file overrides them.
	fileWinsKey = "__kustomization_file_wins__"
)

// WrapFile returns what kustomize should read in place of a values file.
func WrapFile(content []byte) []byte {
	return fmt.Appendf(nil, "%s: %q\n", fileKey, base64.StdEncoding.EncodeToString(content))
}

// Inline returns the inline values in a chart's settings, or a node whose Kind is zero.
func Inline(chart *yaml.Node) *yaml.Node { return setting(chart, "valuesInline", "valuesLocal") }

// setting ignores case, as kustomize does.
func setting(chart *yaml.Node, names ...string) *yaml.Node {
	for key, value := range yamldoc.Pairs(chart) {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, key.Value) }) {
			return value
		}
	}
	return &yaml.Node{}
}

// MarkInline readies the inline values in a chart's settings for kustomize.
func MarkInline(chart *yaml.Node) (hasChanged bool) {
	values := Inline(chart)
	if values.Kind != yaml.MappingNode || len(values.Content) == 0 {
		return false
	}
	for node := range yamldoc.Walk(values) {
		if node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" {
			node.SetString(nullMark)
			hasChanged = true
		}
	}
	if setting(chart, "valuesMerge").Value == "merge" {
		values.Content = append(values.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: fileWinsKey}, &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
		hasChanged = true
	}
	return hasChanged
}

// Unwrap takes apart the file that kustomize has merged, and returns the files
// to give helm in its place, in order. It writes them beside that file.
func Unwrap(merged, chartDir string) ([]string, error) {
	text, err := os.ReadFile(merged)
	if err != nil {
		return nil, err
	}
	var inline map[string]any
	if kubeyaml.Unmarshal(text, &inline) != nil {
		return []string{merged}, nil //nolint:nilerr // It was not wrapped, and helm says what is wrong with it.
	}
	encoded, _ := inline[fileKey].(string)
	_, fileWins := inline[fileWinsKey]
	delete(inline, fileKey)
	delete(inline, fileWinsKey)

	file, fileErr := base64.StdEncoding.DecodeString(encoded)
	text, inlineErr := kubeyaml.Marshal(withNulls(inline))
	filePath := strings.TrimSuffix(merged, "kustomize-values.yaml") + "values-file.yaml"
	if err := errors.Join(fileErr, inlineErr, os.WriteFile(merged, text, 0o600), os.WriteFile(filePath, file, 0o600)); err != nil {
		return nil, err
	}
	// Given with -f, a null among the chart's own values would remove its key.
	switch defaults, _ := os.ReadFile(filepath.Join(chartDir, Defaults)); {
	case fileWins:
		return []string{merged, filePath}, nil
	case bytes.Equal(file, defaults):
		return []string{merged}, nil
	default:
		return []string{filePath, merged}, nil
	}
}

func withNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			value[key] = withNulls(child)
		}
	case []any:
		for i, item := range value {
			value[i] = withNulls(item)
		}
	case string:
		if value == nullMark {
			return nil
		}
	}
	return value
}
