package yamldoc

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Text is the file in UTF-8, otherwise as it was saved.
func (f *File) Text() []byte { return f.text }

// ForKustomize returns text from which kustomize builds exactly the file's Docs.
// Most files need no rewriting.
func (f *File) ForKustomize() ([]byte, error) {
	if !f.edited && splitsPlainly(f.text) {
		return f.text, nil
	}
	// Now, since the new text has no block scalars to tell by.
	for _, doc := range f.Docs {
		ReprintBlockScalars(doc)
	}
	return f.Encode()
}

// Touch notes that the caller has changed the file's Docs.
func (f *File) Touch() { f.edited = true }

// Encode prints the file's Docs.
func (f *File) Encode() ([]byte, error) {
	var out bytes.Buffer
	for _, doc := range f.Docs {
		unfoldBlanks(doc)
		quoteBlockScalars(doc)
		for node := range Walk(doc) {
			node.HeadComment, node.LineComment, node.FootComment = "", "", ""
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

// quoteBlockScalars keeps their values from the encoder, which changes some.
func quoteBlockScalars(root *yaml.Node) {
	for node := range Walk(root) {
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			node.Style = yaml.DoubleQuotedStyle
		}
	}
}

// ReprintBlockScalars gives > and |+ scalars the value that kubectl apply -k does.
// Kustomize's CLI prints and parses each object once more, which changes their line breaks.
func ReprintBlockScalars(root *yaml.Node) {
	for node := range Walk(root) {
		if node.Style&yaml.FoldedStyle == 0 && (node.Style&yaml.LiteralStyle == 0 || !strings.HasSuffix(node.Value, "\n\n")) {
			continue
		}
		var printed bytes.Buffer
		var parsed struct{ Value string }
		encoder := yaml.NewEncoder(&printed)
		encoder.SetIndent(2)
		scalar := &yaml.Node{Kind: yaml.ScalarNode, Tag: node.Tag, Style: node.Style, Value: node.Value}
		if encoder.Encode(map[string]*yaml.Node{"value": scalar}) == nil && yaml.Unmarshal(printed.Bytes(), &parsed) == nil {
			node.Value = parsed.Value
		}
	}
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
