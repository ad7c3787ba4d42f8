package reach

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/read/yamldoc"
)

// clue is a text that kustomize may have copied from an argument into an object.
type clue struct {
	// kind and key say where the text stands, if that is known. A list's items have the list's key.
	kind, key, text string
	// trail is the keys that lead to it, each after a dot.
	trail string
	// isEntry means that it is KEY=text, as a generator takes it.
	isEntry bool
	// isValue means that it is from YAML that is no object, such as a chart's values.
	isValue bool
}

var assignment = regexp.MustCompile(`(?m)^\s*([\w.-]+)=["']?(.*?)["']?\r?$`)

// cluesIn does not know what a text is for, so it reads it in each way that kustomize could.
func (x *index) cluesIn(text string) []clue {
	clues := append(credentialsIn(text), clue{text: text})
	for _, match := range assignment.FindAllStringSubmatch(text, -1) {
		clues = append(clues, clue{key: match[1], text: match[2], trail: "." + match[1], isEntry: true})
	}
	if !strings.ContainsAny(text, ":\n") {
		return clues
	}
	isEmbedded := x.has(text)
	if strings.Contains(text, "{{") && !isEmbedded {
		clues = append(clues, clue{text: text, isValue: true}) // It may be a chart's template.
	}
	for _, doc := range parse(text) {
		switch {
		case yamldoc.Lookup(doc, "kind").Value != "" || doc.Kind == yaml.SequenceNode:
			clues = append(clues, x.cluesInDocument(doc)...)
		case doc.Kind == yaml.MappingNode && !isEmbedded:
			clues = append(clues, valuesIn(doc)...)
		}
	}
	return clues
}

// parse returns the documents before the first fault.
func parse(text string) (docs []*yaml.Node) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc yaml.Node
		if decoder.Decode(&doc) != nil {
			return docs
		}
		docs = append(docs, doc.Content...)
	}
}

func (x *index) cluesInDocument(doc *yaml.Node) (clues []clue) {
	kind, apiVersion := yamldoc.Lookup(doc, "kind").Value, yamldoc.Lookup(doc, "apiVersion").Value
	switch {
	case doc.Kind == yaml.SequenceNode || yamldoc.IsList(doc):
		for _, item := range slices.Concat(doc.Content, yamldoc.Lookup(doc, "items").Content) {
			if item.Kind == yaml.MappingNode {
				clues = append(clues, x.cluesInDocument(item)...)
			}
		}
	case yamldoc.Lookup(doc, "op").Value != "":
		trail := strings.NewReplacer("/", ".", "~1", "/", "~0", "~").Replace(listIndex.ReplaceAllString(yamldoc.Lookup(doc, "path").Value, "$1"))
		key := path.Base(listIndex.ReplaceAllString(yamldoc.Lookup(doc, "path").Value, "$1"))
		scalars(yamldoc.Lookup(doc, "value"), clue{kind: anyKind, key: strings.NewReplacer("~1", "/", "~0", "~").Replace(key), trail: trail}, func(c clue, _ *yaml.Node) {
			clues = append(clues, c)
		})
	case kind == "" || apiVersion == "" && !x.hasKind(kind) || apiVersion == "builtin" || strings.HasPrefix(apiVersion, "kustomize.config.k8s.io/"):
		clues = x.cluesInSettings(doc)
	default:
		// A patch that has a target may name any kind.
		if !x.hasKind(kind) {
			kind = anyKind
		}
		scalars(doc, clue{kind: kind}, func(c clue, _ *yaml.Node) {
			if !slices.Contains([]string{".apiVersion", ".kind", ".metadata.name", ".metadata.namespace"}, c.trail) {
				clues = append(clues, c)
			}
		})
	}
	return clues
}

const anyKind = "*"

var listIndex = regexp.MustCompile(`/(?:\d+|-)(/|$)`)

// cluesInSettings reads a kustomization or a plugin's configuration as the overlay's arguments are read.
func (x *index) cluesInSettings(doc *yaml.Node) (clues []clue) {
	scalars(doc, clue{}, func(c clue, _ *yaml.Node) {
		if strings.Contains(c.trail, ".valuesInline.") {
			clues = append(clues, clue{text: c.text, trail: c.trail, isValue: true})
		} else if c.key != "apiVersion" && c.key != "kind" {
			clues = append(clues, x.cluesIn(c.text)...)
		}
	})
	return clues
}

func valuesIn(docs ...*yaml.Node) (clues []clue) {
	for _, doc := range docs {
		scalars(doc, clue{}, func(c clue, _ *yaml.Node) { clues = append(clues, clue{text: c.text, trail: c.trail, isValue: true}) })
	}
	return clues
}

// scalars visits each value below a node. An alias of a map or a list has been visited at its anchor.
func scalars(node *yaml.Node, at clue, visit func(clue, *yaml.Node)) {
	switch {
	case node.Kind == yaml.AliasNode && node.Alias.Kind == yaml.ScalarNode:
		scalars(node.Alias, at, visit)
	case node.Kind == yaml.ScalarNode && node.ShortTag() != "!!null":
		at.text = node.Value
		visit(at, node)
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			scalars(item, at, visit)
		}
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			scalars(pair[1], clue{kind: at.kind, key: pair[0].Value, trail: at.trail + "." + pair[0].Value}, visit)
		}
	}
}

var credentials = regexp.MustCompile(`://([^/@\s]+)@|[?&][\w-]+=([^&\s]+)`)

// credentialsIn finds the parts of a URL that may be secret. Kustomize cuts a URL up for an object's origin.
func credentialsIn(texts ...string) (clues []clue) {
	for _, text := range texts {
		if strings.ContainsAny(text, " \n") {
			continue
		}
		for _, match := range credentials.FindAllStringSubmatch(text, -1) {
			clues = append(clues, clue{text: match[1] + match[2]})
		}
	}
	return clues
}

// keysIn returns the keys that a part makes: that of a generator's file, or its own in a map of labels.
func keysIn(p part, text string) []clue {
	if slices.Contains(p.path, "files") {
		key, _, _ := strings.Cut(text, "=")
		return []clue{{text: path.Base(key)}}
	}
	if key := p.path[len(p.path)-1]; text == "" && len(p.path) > 1 {
		return []clue{{text: key}}
	}
	return nil
}

// without takes each of the others from the clues once.
func without(clues, others []clue) []clue {
	counts := map[clue]int{}
	for _, c := range others {
		counts[c]++
	}
	return slices.DeleteFunc(clues, func(c clue) bool {
		counts[c]--
		return counts[c] >= 0
	})
}
