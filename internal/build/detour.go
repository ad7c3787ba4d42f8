package build

import (
	"bytes"
	"crypto/rand"
	"slices"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/yamldoc"
)

// detour carries each CRD's spec.versions around kustomize, which gets a ticket
// in its place. Schemas are most of an operator's manifests, and kustomize would
// parse them again and then copy them once for each level of nesting.
//
// Kustomize itself never looks below versions, and a kustomization cannot
// without naming it. So the detour is closed by any mention of the word, and by
// anything that the survey cannot read beforehand.
type detour struct {
	closed   bool
	versions map[string]yaml.Node
}

func (d *detour) closeIfMentioned(text []byte) {
	d.closed = d.closed || bytes.Contains(text, []byte("versions"))
}

// Plugins, their configurations and schemas can lead anywhere.
var opaqueArguments = []string{"configurations", "crds", "generators", "openapi", "transformers", "validators"}

func (d *detour) closeIfOpaque(r reference) {
	d.closed = d.closed || slices.Contains(opaqueArguments, r.argument) || r.inline == asIs && isRemote(*r.entry)
}

func (d *detour) takeOut(file *yamldoc.File) {
	var taken []*yaml.Node
	for _, doc := range file.Docs {
		definition, versions := definitionOf(doc), yamldoc.Lookup(doc, "spec", "versions")
		if manifest.KindOf(definition.apiVersion, definition.kind) == manifest.CRD && versions.Kind == yaml.SequenceNode {
			taken = append(taken, versions)
		}
	}
	if d.closed || taken == nil {
		return
	}
	// The file is about to be rewritten, which leaves it no block scalars to tell by.
	for _, doc := range file.Docs {
		reprintBlockScalars(doc)
	}
	for _, versions := range taken {
		ticket := "versions-" + rand.Text()
		d.versions[ticket] = *versions
		file.SetText(versions, ticket)
	}
}

func (d *detour) putBack(doc *yaml.Node) {
	// A patch or a replacement may have copied the whole spec elsewhere.
	for node := range yamldoc.Walk(doc) {
		if versions, isTicket := d.versions[node.Value]; isTicket {
			*node = versions
		}
	}
}
