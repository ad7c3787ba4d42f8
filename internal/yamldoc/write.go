package yamldoc

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// Text is the file in UTF-8, otherwise as it was saved.
func (f *File) Text() []byte { return f.text }

// SetText replaces a node of the file with text.
func (f *File) SetText(node *yaml.Node, text string) {
	*node, f.edited = yaml.Node{Kind: yaml.ScalarNode, Tag: tagString, Value: text, Line: node.Line}, true
}

// ForKustomize returns text from which kustomize reads exactly the file's Docs.
// Most files need no rewriting.
func (f *File) ForKustomize() ([]byte, error) {
	if !f.edited && splitsPlainly(f.text) {
		return f.text, nil
	}
	var out bytes.Buffer
	for _, doc := range f.Docs {
		unfoldBlanks(doc)
		for node := range Walk(doc) {
			node.HeadComment, node.LineComment, node.FootComment = "", "", ""
			// Block scalars don't always survive the encoder; quoted ones do.
			if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
				node.Style = yaml.DoubleQuotedStyle
			}
		}
		encoded, err := yaml.Marshal(doc)
		if err != nil {
			return nil, f.invalid(doc, "Invalid YAML", "%v.", err)
		}
		out.WriteString("---\n")
		out.Write(encoded)
	}
	return out.Bytes(), nil
}

// unfoldBlanks takes the braces off whatever holds a blank null, as in {a: }.
// Inside them, the encoder would print it as empty text.
func unfoldBlanks(node *yaml.Node) (hasBlank bool) {
	for _, child := range node.Content {
		hasBlank = unfoldBlanks(child) || hasBlank
	}
	if hasBlank {
		node.Style &^= yaml.FlowStyle
	}
	return hasBlank || node.Value == "" && isNull(node)
}

// splitsPlainly reports whether kustomize finds the same documents as a parser.
// It cuts the text at lines that start with ---, and silently drops all but the
// first document of each piece.
func splitsPlainly(text []byte) bool {
	for _, lineBreak := range []string{"\u0085", "\u2028", "\u2029"} {
		if bytes.Contains(text, []byte(lineBreak)) {
			return false
		}
	}
	if bytes.Count(text, []byte("\r")) != bytes.Count(text, []byte("\r\n")) {
		return false
	}
	for line := range bytes.Lines(text) {
		if line[0] == '%' || bytes.HasPrefix(line, []byte("...")) {
			return false
		}
		if rest, isSeparator := bytes.CutPrefix(line, []byte("---")); isSeparator && len(bytes.TrimSpace(rest)) > 0 {
			return false
		}
	}
	return true
}
