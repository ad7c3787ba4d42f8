package build

import (
	"bytes"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/source"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// checkDocument returns what kustomize should parse in place of a document. What
// helm or a plugin prints passes through no file, so this is the one place to see it.
func (s *session) checkDocument(text []byte) ([]byte, error) {
	if document, isFromChart := cutChartMark(text); isFromChart {
		return s.checkChartDocument(document)
	}
	// Without plugins, only a patch to a transformer's configuration makes new text.
	mayHaveAlias := bytes.ContainsRune(text, '&') && bytes.ContainsRune(text, '*')
	if !s.Options.AlphaPlugins && !mayHaveAlias {
		return text, nil
	}
	// Each transformer prints every object again, so these are not totalled.
	parsed, err := new(yamldoc.Reader).ParseLoosely("what a plugin printed or was given", text)
	switch {
	case err != nil && !startsWithYAML(text):
		return text, nil // Kustomize sees that too, and may only be trying a path as YAML.
	case err != nil || !s.Options.AlphaPlugins:
		return text, err
	default:
		return text, s.checkPrinted(parsed)
	}
}

func startsWithYAML(text []byte) bool { return yaml.Unmarshal(text, new(yaml.Node)) == nil }

func (s *session) checkPrinted(parsed *yamldoc.File) error {
	if len(parsed.Docs) > 1 {
		return problem.New("More than one document", "%s: kustomize would ignore this document. Put --- before it, on a line of its own.", parsed.At(parsed.Docs[1]))
	}
	for _, doc := range parsed.Docs {
		s.tree.Notes.Secrets.AddObject(doc)
		// If its items are no objects, kustomize fails, or reads it after all.
		if yamldoc.LooksLikeList(doc) && !yamldoc.IsList(doc) && len(yamldoc.Lookup(doc, "items").Content) == 0 {
			return source.MistakenForList(parsed, doc)
		}
	}
	return nil
}
