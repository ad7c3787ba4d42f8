package source

import (
	"bytes"
	"cmp"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// check sets the text that kustomize should see of a file, or says why it must not see it.
func (t *Tree) check(f *file) (err error) {
	if f.isChecked {
		return nil
	}
	f.text = f.content
	switch f.role {
	case resourceFile:
		f.text, err = t.checkResources(f)
	case patchFile:
		f.text, err = t.checkPatches(f)
	case envFile:
		f.text, err = t.checkEnv(f)
	case crdsFile:
		f.text, err = t.checkCRDTypes(f)
	case replacementsFile:
		f.text, err = t.checkReplacementsFile(f)
	case kustomizationFile, settingsFile:
		f.text, err = textOf(t.parseSettings(f))
	case valuesFile, extraValuesFile:
		f.text, err = t.checkValues(f)
	case chartDefaultsFile:
		f.text = t.wrapValues(f.content)
	case embeddedFile:
		t.noteEmbedded(f)
	case asIs:
	}
	f.isChecked = err == nil
	return cmp.Or(err, t.ctx.Err())
}

// checkInline checks a document that kustomize takes from a kustomization as it is.
func (t *Tree) checkInline(r reference, name string) (*file, error) {
	// Kustomize takes an entry that it cannot parse for a path, and quotes it.
	t.Notes.Secrets.Add(*r.entry)
	inline := &file{use: use{role: r.role}, name: name, content: []byte(*r.entry)}
	return inline, t.check(inline)
}

func textOf(parsed *yamldoc.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return parsed.Text(), nil
}

func (t *Tree) parseSettings(f *file) (*yamldoc.File, error) {
	parsed, err := t.yaml.Parse(f.name, f.content)
	if err == nil && len(parsed.Docs) > 1 {
		return nil, problem.New("More than one document", "%s: kustomize reads only the first document of this file, and would ignore this one. Join them.", parsed.At(parsed.Docs[1]))
	}
	return parsed, err
}

func (t *Tree) checkResources(f *file) ([]byte, error) {
	parsed, err := t.yaml.Resources(f.name, f.content)
	if err != nil {
		return nil, err
	}
	for _, doc := range parsed.Docs {
		t.Notes.Secrets.AddObject(doc)
		t.Notes.AddOrigin(doc, parsed.At(doc))
		if t.checkChartGenerator(doc) {
			parsed.Touch()
		}
		if yamldoc.LooksLikeList(doc) {
			return nil, MistakenForList(parsed, doc)
		}
		if err := t.checkPlugin(f, parsed, doc); err != nil {
			return nil, err
		}
	}
	t.bulk.takeOut(parsed)
	return parsed.ForKustomize()
}

// MistakenForList is the refusal of an object that kustomize would drop.
func MistakenForList(parsed *yamldoc.File, doc *yaml.Node) error {
	return problem.New("Object mistaken for a list",
		"%s: kustomize takes any kind that ends in List and has items for a list, and would drop this %s. Read it with kustomization_documents.",
		parsed.At(doc), yamldoc.Lookup(doc, "kind").Value)
}

func (t *Tree) checkPatches(f *file) ([]byte, error) {
	parsed, err := t.yaml.Patches(f.name, f.content)
	if err != nil {
		return nil, err
	}
	for _, doc := range parsed.Docs {
		t.Notes.Secrets.AddObject(doc)
		if doc.Kind == yaml.SequenceNode {
			t.Notes.Secrets.AddJSONPatch(doc)
			return parsed.Text(), nil
		}
	}
	return parsed.ForKustomize()
}

// An embedded file passes byte for byte, so that hash suffixes equal the CLI's.
func (t *Tree) noteEmbedded(f *file) {
	if f.isSecret {
		t.Notes.Secrets.Add(string(f.content))
	}
	if bytes.HasPrefix(bytes.TrimLeft(f.content, "\n"), []byte("\t")) {
		t.Notes.TabFiles = append(t.Notes.TabFiles, f.name)
	}
}
