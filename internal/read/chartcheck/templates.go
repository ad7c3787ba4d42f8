package chartcheck

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"text/template/parse"
)

// fileTree names the part of a template file that lies outside its helpers.
const fileTree = "chartcheck.file"

// editTemplate lets edit change each command of a template file. It returns nil if none has changed.
func editTemplate(text []byte, edit func(tree *parse.Tree, command *parse.CommandNode) bool) ([]byte, error) {
	parser, trees := parse.New(fileTree), map[string]*parse.Tree{}
	parser.Mode = parse.SkipFuncCheck
	// Helm drops a byte order mark, but only from the start of a file.
	if _, err := parser.Parse(strings.TrimPrefix(string(text), "\ufeff"), "", "", trees); err != nil {
		return nil, err
	}
	var edited []byte
	hasChanged := false
	for name, tree := range trees {
		walk(tree.Root, func(command *parse.CommandNode) { hasChanged = edit(tree, command) || hasChanged })
		if name == fileTree {
			edited = append(edited, tree.Root.String()+`{{""}}`...)
		} else {
			edited = fmt.Appendf(edited, "{{define %q}}%s{{end}}", name, tree.Root)
		}
	}
	if !hasChanged {
		return nil, nil
	}
	return edited, nil
}

// cutAPIQuestion turns both spellings of the question into a function of the API
// alone, which the caller puts in Args[0]. It returns the list that was asked.
func cutAPIQuestion(command *parse.CommandNode) (list string, found bool) {
	first := nameOf(command.Args[0])
	if first == "has" && len(command.Args) == 3 && strings.HasSuffix(nameOf(command.Args[2]), ".APIVersions") {
		list, command.Args = nameOf(command.Args[2]), command.Args[:2]
		return list, true
	}
	list, found = strings.CutSuffix(first, ".Has")
	return cmp.Or(list, "."), found
}

// mender rewrites templates so that they are told of the APIs that match served, and of no other.
type mender struct{ served string }

func (m mender) mendTemplate(text []byte) ([]byte, error) {
	if !mayAsk.Match(text) {
		return nil, nil
	}
	return editTemplate(text, func(_ *parse.Tree, command *parse.CommandNode) bool {
		_, found := cutAPIQuestion(command)
		if found {
			command.Args[0] = code(fmt.Sprintf("regexMatch %q", m.served))
		}
		return found
	})
}

// nameOf is the text of a function's name or of a path of fields, and empty for any other node.
func nameOf(node parse.Node) string {
	switch node.(type) {
	case *parse.IdentifierNode, *parse.FieldNode, *parse.VariableNode, *parse.ChainNode:
		return node.String()
	}
	return ""
}

// code is a node that prints as its text.
func code(text string) parse.Node { return parse.NewIdentifier(text) }

// walk visits each command, innermost first.
func walk(node parse.Node, visit func(*parse.CommandNode)) {
	var children []parse.Node
	branch := func(node *parse.BranchNode) []parse.Node { return []parse.Node{node.Pipe, node.List, node.ElseList} }
	switch node := node.(type) {
	case *parse.TextNode:
		// Once white space is trimmed, a brace may touch the braces of the next action.
		if bytes.HasSuffix(node.Text, []byte("{")) {
			node.Text = fmt.Appendf(nil, "{{%q}}", node.Text)
		}
	case *parse.ListNode:
		if node != nil {
			children = node.Nodes
		}
	case *parse.PipeNode:
		if node != nil {
			for _, command := range node.Cmds {
				children = append(children, command)
			}
		}
	case *parse.CommandNode:
		children = node.Args
		defer visit(node)
	case *parse.ActionNode:
		children = []parse.Node{node.Pipe}
	case *parse.TemplateNode:
		children = []parse.Node{node.Pipe}
	case *parse.ChainNode:
		children = []parse.Node{node.Node}
	case *parse.IfNode:
		children = branch(&node.BranchNode)
	case *parse.RangeNode:
		children = branch(&node.BranchNode)
	case *parse.WithNode:
		children = branch(&node.BranchNode)
	}
	for _, child := range children {
		walk(child, visit)
	}
}
