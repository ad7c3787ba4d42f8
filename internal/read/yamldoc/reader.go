// Package yamldoc reads YAML and JSON as people save and type them, and refuses
// what would crash kustomize or lose an object. Its errors name the file and
// the line, and never quote a value.
package yamldoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// Reader reads the files of one data source, which share its limits.
type Reader struct {
	// Typed reads each scalar as the type that its field has in the Kubernetes
	// API, so that a label 1.10 is text and hostNetwork: yes is true.
	Typed bool

	entries int
	// output is the length of the text in what Object has returned.
	output  int
	aliased size
	// respelled maps a number as JSON spells it to its spelling in a JSON patch.
	respelled map[string]string
}

// File is a parsed file, free of aliases, merge keys and empty documents.
type File struct {
	Name string
	Docs []*yaml.Node

	text   []byte
	edited bool
}

// Text decodes a file that has a byte order mark, and returns any other as it is.
func Text(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(decoder(), raw)
	return text, err
}

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Parse reads every document in raw.
func (r *Reader) Parse(name string, raw []byte) (*File, error) {
	file, err := r.ParseLoosely(name, raw)
	if err != nil {
		return nil, err
	}
	for _, doc := range file.Docs {
		if err := file.checkKeys(doc); err != nil {
			return nil, err
		}
	}
	return file, nil
}

// ParseLoosely is Parse for formats in which a key may be repeated.
func (r *Reader) ParseLoosely(name string, raw []byte) (*File, error) {
	if err := limits.FileSize.Check(len(raw), name); err != nil {
		return nil, err
	}
	text, err := Text(raw)
	if err != nil {
		return nil, syntaxError(name, nil, err)
	}
	r.entries += CountEntries(text)
	if err := limits.Entries.Check(r.entries, name); err != nil {
		return nil, err
	}
	file := &File{Name: name, text: respellJSON(withoutLaterMarks(text))}

	decoder := yaml.NewDecoder(bytes.NewReader(file.text))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return file, nil
		} else if err != nil {
			return nil, syntaxError(name, text, err)
		}
		if err := r.expandAliases(file, &doc); err != nil {
			return nil, err
		}
		if root := doc.Content[0]; !isNull(root) && (root.Kind != yaml.MappingNode || len(root.Content) > 0) {
			file.Docs = append(file.Docs, root)
		}
	}
}

// mayStartEntry lets CountEntries pass over most characters at a glance.
var mayStartEntry = [256]bool{'\n': true, '\r': true, ',': true, '[': true, '{': true, '-': true, '?': true}

// CountEntries bounds what text will parse into. A parsed value takes eighty
// times the two bytes that can write it, so the file's size is no bound.
func CountEntries(text []byte) int {
	count := 0
	for i, character := range text {
		if !mayStartEntry[character] {
			continue
		}
		next := text[min(i+1, len(text)-1)]
		switch character {
		case '\n':
			count++
		case '\r', ',', '[', '{':
			if next != '\n' {
				count++
			}
		case '-', '?':
			// As in "- - - a", where each dash opens a list.
			if next == ' ' && i >= 2 && (text[i-2] == '-' || text[i-2] == '?') {
				count++
			}
		}
	}
	return count
}

// At names a node's place in the file.
func (f *File) At(node *yaml.Node) string {
	if node.Line == 0 {
		return f.Name
	}
	return fmt.Sprintf("%s:%d", f.Name, node.Line)
}

func (f *File) invalid(node *yaml.Node, summary, format string, args ...any) error {
	return problem.New(summary, "%s: %s", f.At(node), fmt.Sprintf(format, args...))
}

// checkKeys refuses a key that JSON cannot hold, and a key repeated with another
// value, one of which would be lost.
func (f *File) checkKeys(root *yaml.Node) error {
	for node := range Walk(root) {
		if node.Kind != yaml.MappingNode {
			continue
		}
		positions, kept := make(map[string]int, len(node.Content)/2), node.Content[:0]
		for key, value := range Pairs(node) {
			if key.Kind != yaml.ScalarNode {
				return f.invalid(key, "Invalid YAML", "a key is itself a mapping or a list. If this is a {{ template }}, render it first, for example with helm_charts; if it is text, quote it.")
			}
			if first, repeated := positions[key.Value]; repeated && sameScalar(kept[first+1], value) {
				f.edited = true
				continue
			} else if repeated {
				return f.invalid(key, "Duplicate key", "the key %q is already set on line %d. Remove one, or put --- between two documents.", key.Value, kept[first].Line)
			}
			// Kustomize cannot convert a mapping that has a port number for a key.
			if key.Tag != tagString {
				f.retag(key, tagString, key.Value)
			}
			positions[key.Value], kept = len(kept), append(kept, key, value)
		}
		node.Content = kept
	}
	return nil
}

func sameScalar(a, b *yaml.Node) bool {
	return a.Kind == yaml.ScalarNode && b.Kind == yaml.ScalarNode && a.Value == b.Value
}

// withoutLaterMarks drops the byte order marks that joining files leaves behind.
func withoutLaterMarks(text []byte) []byte {
	for _, lineEnd := range []string{"\n", "\r"} {
		if marked := []byte(lineEnd + "\ufeff"); bytes.Contains(text, marked) {
			text = bytes.ReplaceAll(text, marked, []byte(lineEnd))
		}
	}
	return text
}

var jsonEscape = regexp.MustCompile(`(?i)\\(?:ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|.)`)

// respellJSON replaces, in each document that is JSON, the escapes that the
// parser lacks: \/, and a character written as two \u escapes.
func respellJSON(text []byte) []byte {
	if !bytes.Contains(text, []byte(`\/`)) && !bytes.Contains(text, []byte(`\u`)) {
		return text
	}
	separator := []byte("\n---")
	documents := bytes.Split(text, separator)
	for i, document := range documents {
		if !json.Valid(bytes.TrimPrefix(document, separator[1:])) {
			continue
		}
		documents[i] = jsonEscape.ReplaceAllFunc(document, func(escape []byte) []byte {
			var character string
			if (escape[1] == '/' || len(escape) > len(`\uffff`)) && json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &character) == nil {
				return []byte(character)
			}
			return escape
		})
	}
	return bytes.Join(documents, separator)
}
