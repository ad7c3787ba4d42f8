package yamldoc

import (
	"iter"

	"go.yaml.in/yaml/v3"
)

const (
	tagBool      = "!!bool"
	tagFloat     = "!!float"
	tagInt       = "!!int"
	tagMerge     = "!!merge"
	tagNull      = "!!null"
	tagString    = "!!str"
	tagTimestamp = "!!timestamp"
)

// Pairs yields a mapping's keys and values, and nothing for any other node.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

// Walk yields root and every node below it, parents first.
func Walk(root *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) { walk(root, yield) }
}

func walk(node *yaml.Node, yield func(*yaml.Node) bool) bool {
	if !yield(node) {
		return false
	}
	for _, child := range node.Content {
		if !walk(child, yield) {
			return false
		}
	}
	return true
}

// Lookup returns the node at path, or a node whose Kind is zero.
func Lookup(node *yaml.Node, path ...string) *yaml.Node {
	if len(path) == 0 {
		return node
	}
	for key, value := range Pairs(node) {
		if key.Value == path[0] {
			return Lookup(value, path[1:]...)
		}
	}
	return &yaml.Node{}
}

func isNull(node *yaml.Node) bool {
	return node.Kind == 0 || node.Kind == yaml.ScalarNode && node.ShortTag() == tagNull
}

// text returns the scalar at path, or "".
func text(node *yaml.Node, path ...string) string {
	if found := Lookup(node, path...); !isNull(found) {
		return found.Value
	}
	return ""
}
