package chartcheck

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"
)

// tracer rewrites templates so that their questions go through trace.tpl.
type tracer struct {
	// apiVersions and kubeVersion are set if the user has not given them, so that helm makes them up.
	apiVersions, kubeVersion bool
	// lookingUp names the helpers that call lookup.
	lookingUp []string
	hasTraced bool
}

var mayAsk = regexp.MustCompile(`lookup|\.Has\b|APIVersions|KubeVersion|\bnow\b`)

// traceTemplate returns nil if the template needs no change.
func (t *tracer) traceTemplate(text []byte) ([]byte, error) {
	if !mayAsk.Match(text) && !slices.ContainsFunc(t.lookingUp, func(name string) bool { return bytes.Contains(text, []byte(name)) }) {
		return nil, nil
	}
	const file = "chartcheck.file"
	parser, trees := parse.New(file), map[string]*parse.Tree{}
	parser.Mode = parse.SkipFuncCheck
	// Helm drops a byte order mark, but only from the start of a file.
	if _, err := parser.Parse(strings.TrimPrefix(string(text), "\ufeff"), "", "", trees); err != nil {
		return nil, err
	}
	var traced []byte
	hasChanged := false
	for name, tree := range trees {
		walk(tree.Root, func(command *parse.CommandNode) {
			if nameOf(command.Args[0]) == "lookup" && name != file {
				t.lookingUp = append(t.lookingUp, name)
			}
			hasChanged = t.traceCommand(command) || hasChanged
		})
		if name == file {
			traced = append(traced, tree.Root.String()+`{{""}}`...)
		} else {
			traced = fmt.Appendf(traced, "{{define %q}}%s{{end}}", name, tree.Root)
		}
	}
	if !hasChanged {
		return nil, nil
	}
	t.hasTraced = true
	return traced, nil
}

func (t *tracer) traceCommand(command *parse.CommandNode) (hasChanged bool) {
	for i, arg := range command.Args {
		switch name := nameOf(arg); {
		case name == "now":
			// Two renders may fall into one second, so this moves each part of the date.
			command.Args[i] = code(`(now | dateModify "9625h1m1s")`)
		case name == "lookup" && i == 0:
			command.Args[0] = code(`list $ .`)
			command.Args = append(command.Args, code(`| include "chartcheck.lookup" | fromJson`))
		case t.apiVersions && strings.HasSuffix(name, ".Has") && i == 0:
			command.Args[0] = code(`list $ . ` + strings.TrimSuffix(name, ".Has"))
			command.Args = append(command.Args, code(`| include "chartcheck.has" | eq "true"`))
		case t.apiVersions && strings.HasSuffix(name, ".APIVersions") && i == 2 && nameOf(command.Args[0]) == "has":
			command.Args[0], command.Args[2] = code(`list $ . `+name), code(`| include "chartcheck.has" | eq "true"`)
		case t.kubeVersion && strings.Contains(name+".", ".KubeVersion."):
			command.Args[i] = code(`(or (list $ . | include "chartcheck.kubeVersion") ` + name + `)`)
		case i == 2 && t.includesLookup(command) && strings.HasPrefix(arg.String(), "dict "):
			// A helper sees only what it is given, and needs the chart's root to keep its note in.
			command.Args[i] = code(`(set (` + arg.String() + `) "chartcheck" $)`)
		default:
			continue
		}
		hasChanged = true
	}
	return hasChanged
}

func (t *tracer) includesLookup(command *parse.CommandNode) bool {
	helper, isText := command.Args[1].(*parse.StringNode)
	return nameOf(command.Args[0]) == "include" && isText && slices.Contains(t.lookingUp, helper.Text)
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
