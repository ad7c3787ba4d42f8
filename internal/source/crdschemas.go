package source

import (
	"bytes"
	"crypto/rand"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/yamldoc"
)

// crdSchemas carries each CRD's spec.versions around kustomize, which gets a
// ticket in its place. Schemas are most of an operator's manifests, and kustomize
// would parse them again and then copy them once for each level of nesting.
//
// Kustomize itself never looks below versions, and a kustomization cannot
// without naming it. So they stay in place on any mention of the word, and for
// anything that the survey cannot read beforehand.
type crdSchemas struct {
	stayInPlace bool
	byTicket    map[string]yaml.Node
}

func (c *crdSchemas) keepInPlaceIfNamed(text []byte) {
	c.stayInPlace = c.stayInPlace || bytes.Contains(text, []byte("versions"))
}

// Plugins, their configurations and schemas can lead anywhere.
func (c *crdSchemas) keepInPlaceFor(r reference) {
	c.stayInPlace = c.stayInPlace || r.configuresPlugins() || r.role == settingsFile || r.role == crdsFile
}

func (c *crdSchemas) takeOut(parsed *yamldoc.File) {
	for _, doc := range parsed.Docs {
		written, versions := identityOf(doc), yamldoc.Lookup(doc, "spec", "versions")
		if c.stayInPlace || manifest.KindOf(written.apiVersion, written.kind) != manifest.CRD || versions.Kind != yaml.SequenceNode {
			continue
		}
		ticket := "versions-" + rand.Text()
		yamldoc.ReprintBlockScalars(versions)
		c.byTicket[ticket], *versions = *versions, yaml.Node{Kind: yaml.ScalarNode, Value: ticket}
		parsed.Touch()
	}
}

func (c *crdSchemas) putBack(doc *yaml.Node) {
	// A patch or a replacement may have copied the whole spec elsewhere.
	for node := range yamldoc.Walk(doc) {
		if versions, isTicket := c.byTicket[node.Value]; isTicket {
			*node = versions
		}
	}
}
