package build

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/provenance"
	"sigs.k8s.io/kustomize/api/resmap"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// KustomizeVersion is the CLI release that goes with the library in go.mod.
const KustomizeVersion = "v5.8.2"

func (s *session) objects(resources resmap.ResMap) ([]manifest.Object, error) {
	// The library would put this provider's version in managedByLabel.
	ownLabel := "kustomize-" + provenance.GetProvenance().Semver()

	objects := make([]manifest.Object, 0, resources.Size())
	for _, resource := range resources.Resources() {
		hashed := isHashed(resource)
		doc := resource.YNode()
		reprintBlockScalars(doc)
		s.detour.putBack(doc)
		if label := yamldoc.Lookup(doc, "metadata", "labels", konfig.ManagedbyLabelKey); label.Value == ownLabel {
			label.Value = "kustomize-" + KustomizeVersion
		}

		source := s.definitions.of(doc)
		object, err := s.yaml.Object(cmp.Or(source, resource.GetKind()+" "+resource.GetName()), doc)
		if err != nil {
			return nil, problem.Blame(err, cmp.Or(s.argumentOf[s.root], "resources"))
		}
		object.Source, object.Hashed = source, hashed
		objects = append(objects, object)
	}
	return objects, nil
}

// reprintBlockScalars gives > and |+ scalars the value that kubectl applies. The
// CLI prints and parses each object once more, which changes their line breaks.
func reprintBlockScalars(doc *yaml.Node) {
	for node := range yamldoc.Walk(doc) {
		if node.Style&yaml.FoldedStyle == 0 && (node.Style&yaml.LiteralStyle == 0 || !strings.HasSuffix(node.Value, "\n\n")) {
			continue
		}
		scalar := &yaml.Node{Kind: yaml.ScalarNode, Tag: node.Tag, Style: node.Style, Value: node.Value}
		printed, err := kyaml.Marshal(map[string]*yaml.Node{"value": scalar})
		var parsed struct{ Value string }
		if err == nil && yaml.Unmarshal(printed, &parsed) == nil {
			node.Value = parsed.Value
		}
	}
}

// definitions remembers where each object was written, for messages.
type definitions map[definition][]string

type definition struct{ apiVersion, kind, name string }

func definitionOf(doc *yaml.Node) definition {
	return definition{
		yamldoc.Lookup(doc, "apiVersion").Value,
		yamldoc.Lookup(doc, "kind").Value,
		yamldoc.Lookup(doc, "metadata", "name").Value,
	}
}

func (d definitions) add(doc *yaml.Node, place string) {
	if key := definitionOf(doc); !slices.Contains(d[key], place) {
		d[key] = append(d[key], place)
	}
}

// of returns where doc was written, if it still has the name that it had there.
func (d definitions) of(doc *yaml.Node) string { return strings.Join(d[definitionOf(doc)], " or ") }

// resembling returns where objects of a kind were written whose name, with a
// prefix, a suffix or a namespace, could give name.
func (d definitions) resembling(kind, name string) []string {
	var places []string
	for key, at := range d {
		if key.kind == kind && strings.Contains(name, key.name) {
			places = append(places, at...)
		}
	}
	slices.Sort(places)
	return places
}
