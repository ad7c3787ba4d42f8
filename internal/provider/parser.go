package provider

import (
	"cmp"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// jsonParser reads the objects that a module passes as JSON, and keeps the first error.
type jsonParser struct{ err error }

func (p *jsonParser) object(text string) manifest.Object {
	object, err := manifest.ParseJSON(text)
	p.err = cmp.Or(p.err, err)
	return object
}

func (p *jsonParser) objects(texts map[string]string) map[string]manifest.Object {
	objects := map[string]manifest.Object{}
	for id, text := range texts {
		objects[id] = p.object(text)
	}
	return objects
}

func (p *jsonParser) definitions(texts []string) crd.Definitions {
	definitions := crd.Definitions{}
	for _, text := range texts {
		definition := crd.Definition{Object: p.object(text)}
		definitions[definition.Kind()] = definition
	}
	return definitions
}
