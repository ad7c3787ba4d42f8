package substitute

import (
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// reread parses an object's text, now that the values are in it. A parser's own
// error could quote one, so it is never passed on.
func (v Variables) reread(original manifest.Object, text string, typed bool) (manifest.Fields, error) {
	broken := problem.New("Cannot substitute",
		"%s is no longer valid YAML once its variables are replaced. As in Flux, a value goes into the text unquoted, so one that starts with a sign such as * or @, or holds \": \", needs quotes inside the value. A placeholder takes any value.", place(original))

	// This parser holds the text to the limits, and keeps each value's spelling.
	file, err := new(yamldoc.Reader).ParseLoosely("With substitute, "+place(original), []byte(text))
	if limits.IsExceeded(err) {
		return nil, err
	} else if err != nil || len(file.Docs) != 1 {
		return nil, broken
	}
	// This one is Flux's, for which yes and off are booleans.
	json, err := kubeyaml.YAMLToJSON([]byte(text))
	if err != nil {
		return nil, broken
	}
	object, err := manifest.ParseJSON(string(json))
	if err != nil {
		return nil, broken
	}
	kind := original.ID().GroupKind
	v.restoreText(object.Fields, original.Fields, file.Docs[0], kind == manifest.Secret || kind == manifest.ConfigMap)
	if typed {
		keepText(object.Fields, file.Docs[0], kubeapi.TypeOf(object.APIVersion(), object.ID().Kind))
	}
	if !hasValidID(object) {
		return nil, problem.New("Cannot substitute",
			"Once its variables are replaced, %s has a name, a namespace, a kind or an apiVersion that is empty, is not text, or has a stray slash. Check their values in substitute.", place(original))
	}
	return object.Fields, nil
}

// restoreText puts a value back where YAML has taken it, or a part of it, for syntax: &pw
// for an anchor, !pw for a tag, #pw for a comment. Flux would lose that text. A value
// in quotes loses those, and null stays null unless the object holds only text.
func (v Variables) restoreText(value, original any, node *yaml.Node, holdsOnlyText bool) any {
	switch value := value.(type) {
	case manifest.Fields:
		fields, _ := original.(manifest.Fields)
		written := manifest.Fields{}
		for key, child := range fields {
			replaced, _ := v.eval(key)
			written[replaced] = child
		}
		for key, child := range yamldoc.Pairs(node) {
			if field, found := value[key.Value]; found {
				value[key.Value] = v.restoreText(field, written[key.Value], child, holdsOnlyText)
			}
		}
		return value
	case []any:
		items, _ := original.([]any)
		for i := range min(len(value), len(items), len(node.Content)) {
			value[i] = v.restoreText(value[i], items[i], node.Content[i], holdsOnlyText)
		}
		return value
	}
	written, _ := original.(string)
	if !strings.Contains(written, "$") {
		return value
	}
	text, err := v.eval(written)
	// People write !!str or quotes to have a number read as text.
	isMeant := node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 || strings.HasPrefix(text, "!!str ")
	isWhole := strings.TrimSpace(text) == strings.TrimSpace(node.Value) && (value != nil || node.Value == "" || !holdsOnlyText)
	if err != nil || isMeant || isWhole {
		return value
	}
	return text
}

// keepText gives a number or a boolean its spelling back where the API wants
// text. Flux would send the number, and the server would refuse it.
func keepText(value any, node *yaml.Node, apiType *kubeapi.Type) any {
	switch value := value.(type) {
	case manifest.Fields:
		for key, child := range yamldoc.Pairs(node) {
			if field, found := value[key.Value]; found {
				value[key.Value] = keepText(field, child, apiType.Child(key.Value))
			}
		}
	case []any:
		for i := range min(len(value), len(node.Content)) {
			value[i] = keepText(value[i], node.Content[i], apiType.Item())
		}
	case bool, int64, float64:
		if apiType.Shape == kubeapi.String || apiType.Shape == kubeapi.Bytes {
			return node.Value
		}
	}
	return value
}

func hasValidID(object manifest.Object) bool {
	id, namespace := object.ID(), manifest.Get[any](object.Fields, "metadata", "namespace")
	_, err := manifest.ParseID(id.String())
	return err == nil && object.APIVersion() != "" && strings.Count(object.APIVersion(), "/") <= 1 && (namespace == nil || namespace == id.Namespace)
}
