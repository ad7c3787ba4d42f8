package source

import (
	"bytes"
	"crypto/rand"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// bulk takes each CRD's spec.versions out before kustomize runs, leaves a random
// key in its place, and puts it back afterwards. Those schemas are most of an app's
// manifests. Kustomize would parse them again, and copy each once for each level
// of nesting.
//
// A kustomization cannot look into them without the word "versions". So they stay in
// place if it has that word, or if the survey cannot read all of it beforehand.
type bulk struct {
	staysInPlace bool
	byKey        map[string]yaml.Node
}

func (b *bulk) keepInPlace() { b.staysInPlace = true }

func (b *bulk) keepInPlaceIfNamed(text []byte) {
	if bytes.Contains(text, []byte("versions")) {
		b.keepInPlace()
	}
}

// Plugins, their configurations and schemas can reach any field without naming it.
func (b *bulk) keepInPlaceFor(r reference) {
	if r.configuresPlugins() || r.role == settingsFile || r.role == crdsFile {
		b.keepInPlace()
	}
}

func (b *bulk) takeOut(parsed *yamldoc.File) {
	for _, doc := range parsed.Docs {
		written, versions := identityOf(doc), yamldoc.Lookup(doc, "spec", "versions")
		if b.staysInPlace || manifest.KindOf(written.apiVersion, written.kind) != manifest.CRD || versions.Kind != yaml.SequenceNode {
			continue
		}
		key := "schemas-" + rand.Text()
		yamldoc.ReprintBlockScalars(versions)
		b.byKey[key], *versions = *versions, yaml.Node{Kind: yaml.ScalarNode, Value: key}
		parsed.Touch()
	}
}

func (b *bulk) putBack(doc *yaml.Node) {
	// A patch or a replacement may have copied a key elsewhere, with the whole spec.
	for node := range yamldoc.Walk(doc) {
		if versions, isKey := b.byKey[node.Value]; isKey {
			*node = versions
		}
	}
}
