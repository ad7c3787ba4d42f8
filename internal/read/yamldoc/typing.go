package yamldoc

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/kubeapi"
)

// typing reads scalars as the API types say. It runs before the build, while
// the spelling of 1.10 is intact, and again after it, on what patches added.
type typing struct {
	file      *File
	respelled map[string]string
	// isLocal is set for an object that no server will see.
	isLocal bool
}

func (r *Reader) applyTypes(file *File, doc *yaml.Node) error {
	if !r.Typed {
		return nil
	}
	return typing{file: file, isLocal: isLocalConfig(doc)}.object(doc)
}

func (t typing) object(doc *yaml.Node) error {
	return t.node(doc, kubeapi.TypeOf(text(doc, "apiVersion"), text(doc, "kind")), "")
}

func (t typing) node(node *yaml.Node, apiType *kubeapi.Type, field string) error {
	if node.Kind == yaml.ScalarNode {
		return t.scalar(node, apiType, field)
	}
	for key, value := range Pairs(node) {
		if key.Value == "" && apiType.Shape == kubeapi.Map && !t.isLocal {
			return t.file.invalid(key, "Empty key", "%s has an empty key, which Kubernetes does not allow.", field)
		}
		if err := t.node(value, apiType.Child(key.Value), key.Value); err != nil {
			return err
		}
	}
	if node.Kind != yaml.SequenceNode {
		return nil
	}
	for _, item := range node.Content {
		if hasRequiredText(apiType.Item(), item) && !t.isLocal {
			return t.file.invalid(item, "Empty list item", "%s has an empty (null) item. Fill it in, or remove its dash.", field)
		}
		if err := t.node(item, apiType.Item(), field); err != nil {
			return err
		}
	}
	return nil
}

// hasRequiredText reports whether item is a null that the server would refuse.
func hasRequiredText(itemType *kubeapi.Type, item *yaml.Node) bool {
	if !isNull(item) {
		return false
	}
	for _, field := range itemType.Fields {
		if field.Presence == kubeapi.Always && field.Type.Shape == kubeapi.String {
			return true
		}
	}
	return false
}

func (t typing) scalar(node *yaml.Node, apiType *kubeapi.Type, field string) error {
	tag := node.Tag
	if tag != tagString {
		tag = node.ShortTag()
	}
	wantsText := apiType.Shape == kubeapi.String || apiType.Shape == kubeapi.Bytes
	switch {
	case tag == tagString && apiType.Shape == kubeapi.Bool:
		if value, ok := ParseBool(node.Value); ok {
			t.file.retag(node, tagBool, strconv.FormatBool(value))
		}
	case tag == tagString || tag == tagNull:
	case wantsText && t.respelled[node.Value] != "":
		return t.file.invalid(node, "Unquoted text in a JSON patch", "a JSON patch puts a number into %s, which holds text, and the number's spelling is lost on the way (1.10 becomes 1.1). Quote it in the patch.", field)
	case wantsText || tag == tagTimestamp:
		t.file.retag(node, tagString, node.Value)
	}
	return nil
}

// ParseBool reads the words that YAML 1.1, and so kubectl, takes for booleans.
func ParseBool(word string) (value, ok bool) {
	word = strings.ToLower(word)
	value = slices.Contains([]string{"y", "yes", "on", "true"}, word)
	return value, value || slices.Contains([]string{"n", "no", "off", "false"}, word)
}

func (f *File) retag(node *yaml.Node, tag, value string) {
	node.Tag, node.Value, node.Style, f.edited = tag, value, 0, true
	if tag == tagString {
		node.Style = yaml.DoubleQuotedStyle
	}
}

// noteRespelled remembers the numbers whose spelling a JSON patch will lose.
// Which fields they land in shows only after the build.
func (r *Reader) noteRespelled(patch *yaml.Node) {
	for node := range Walk(patch) {
		var number float64
		if (node.Tag != tagFloat && node.Tag != tagInt) || node.Decode(&number) != nil {
			continue
		}
		if spelling := strconv.FormatFloat(number, 'f', -1, 64); spelling != node.Value {
			if r.respelled == nil {
				r.respelled = map[string]string{}
			}
			r.respelled[spelling] = node.Value
		}
	}
}
