package yamldoc

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/limits"
)

// size is how much aliases have added to the input.
type size struct {
	nodes, text int
}

// expansion replaces the aliases and merge keys of one document with what they
// stand for. Kustomize would do the same, but without any bound.
type expansion struct {
	file  *File
	total *size
	// open holds the anchors whose end has not been reached.
	open []*yaml.Node
}

func (r *Reader) expandAliases(file *File, doc *yaml.Node) error {
	return (&expansion{file: file, total: &r.aliased}).expand(doc, 0)
}

func (e *expansion) expand(node *yaml.Node, depth int) error {
	if depth > limits.Nesting.Max {
		return limits.Nesting.Exceeded(e.file.At(node))
	}
	if node.Kind == yaml.AliasNode {
		if slices.Contains(e.open, node.Alias) {
			return e.file.invalid(node, "Invalid YAML", "an alias refers to the anchor that contains it, so it never ends.")
		}
		// An anchor precedes its aliases, so it is already expanded.
		clone, err := e.clone(node.Alias, node, depth)
		if err == nil {
			*node, e.file.edited = *clone, true
		}
		return err
	}

	if node.Anchor != "" {
		node.Anchor = ""
		e.open = append(e.open, node)
		defer func() { e.open = e.open[:len(e.open)-1] }()
	}
	for _, child := range node.Content {
		if err := e.expand(child, depth+1); err != nil {
			return err
		}
	}
	return e.merge(node)
}

func (e *expansion) clone(node, alias *yaml.Node, depth int) (*yaml.Node, error) {
	e.total.nodes++
	e.total.text += len(node.Value)
	switch {
	case e.total.nodes > limits.AliasNodes.Max:
		return nil, limits.AliasNodes.Exceeded(e.file.At(alias))
	case e.total.text > limits.AliasText.Max:
		return nil, limits.AliasText.Exceeded(e.file.At(alias))
	case depth > limits.Nesting.Max:
		return nil, limits.Nesting.Exceeded(e.file.At(alias))
	}

	clone := *node
	clone.Content = make([]*yaml.Node, len(node.Content))
	for i, child := range node.Content {
		var err error
		if clone.Content[i], err = e.clone(child, alias, depth+1); err != nil {
			return nil, err
		}
	}
	return &clone, nil
}

// merge resolves <<. A mapping's own keys win, then the earlier source's.
func (e *expansion) merge(mapping *yaml.Node) error {
	var sources []*yaml.Node
	for key, value := range Pairs(mapping) {
		if key.Tag == tagMerge && value.Kind == yaml.SequenceNode {
			sources = append(sources, value.Content...)
		} else if key.Tag == tagMerge {
			sources = append(sources, value)
		}
	}
	if sources == nil {
		return nil
	}

	var content []*yaml.Node
	taken := map[string]*yaml.Node{}
	for _, source := range slices.Insert(sources, 0, mapping) {
		if source.Kind != yaml.MappingNode {
			return e.file.invalid(source, "Invalid YAML", "<< takes a mapping or a list of mappings.")
		}
		for key, value := range Pairs(source) {
			// A key repeated within one source is kept, for checkKeys to refuse.
			if owner := taken[key.Value]; key.Tag != tagMerge && (owner == nil || owner == source) {
				taken[key.Value] = source
				content = append(content, key, value)
			}
		}
	}
	mapping.Content, e.file.edited = content, true
	return nil
}
