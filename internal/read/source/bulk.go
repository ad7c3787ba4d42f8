package source

import (
	"bytes"
	"crypto/rand"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// bulk carries each CRD's spec.versions, and each long text in a ConfigMap's data,
// around kustomize, which gets a ticket in its place. They are most of an app's
// manifests. Kustomize would parse them again, and copy a schema once for each
// level of nesting.
//
// A kustomization cannot look into either without naming it. So they stay in place
// on any such mention, and for anything that the survey cannot read beforehand.
type bulk struct {
	schemasStay, textsStay bool
	byTicket               map[string]yaml.Node
}

const (
	longText = 4 << 10
	// Kustomize itself reads data only to hash it: for a generator that has a behavior,
	// or for this annotation, which replacements can copy from a generated object.
	hashAnnotation = "internal.config.kubernetes.io/needsHashSuffix"
)

func (b *bulk) keepInPlace() { b.schemasStay, b.textsStay = true, true }

func (b *bulk) keepInPlaceIfNamed(text []byte) {
	mentions := func(word string) int { return bytes.Count(text, []byte(word)) }
	b.schemasStay = b.schemasStay || mentions("versions") > 0
	b.textsStay = b.textsStay || mentions("data") > mentions("metadata") || mentions("behavior")+mentions("needsHashSuffix")+mentions("replacements") > 0
}

// Plugins, their configurations and schemas can lead anywhere.
func (b *bulk) keepInPlaceFor(r reference) {
	if r.configuresPlugins() || r.role == settingsFile || r.role == crdsFile {
		b.keepInPlace()
	}
}

func (b *bulk) takeOut(parsed *yamldoc.File) {
	for _, doc := range parsed.Docs {
		for _, node := range b.partsOf(doc) {
			ticket := "ticket-" + rand.Text()
			yamldoc.ReprintBlockScalars(node)
			b.byTicket[ticket], *node = *node, yaml.Node{Kind: yaml.ScalarNode, Value: ticket}
			parsed.Touch()
		}
	}
}

func (b *bulk) partsOf(doc *yaml.Node) (parts []*yaml.Node) {
	written := identityOf(doc)
	switch manifest.KindOf(written.apiVersion, written.kind) {
	case manifest.CRD:
		if versions := yamldoc.Lookup(doc, "spec", "versions"); !b.schemasStay && versions.Kind == yaml.SequenceNode {
			parts = append(parts, versions)
		}
	case manifest.ConfigMap:
		isHashed := yamldoc.Lookup(doc, "metadata", "annotations", hashAnnotation).Kind != 0
		for _, value := range yamldoc.Pairs(yamldoc.Lookup(doc, "data")) {
			if !b.textsStay && !isHashed && len(value.Value) >= longText {
				parts = append(parts, value)
			}
		}
	}
	return parts
}

func (b *bulk) putBack(doc *yaml.Node) {
	// A patch or a replacement may have copied a ticket elsewhere.
	for node := range yamldoc.Walk(doc) {
		if part, isTicket := b.byTicket[node.Value]; isTicket {
			*node = part
		}
	}
}
