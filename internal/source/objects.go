package source

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// Object converts what kustomize has built from the tree.
func (t *Tree) Object(doc *yaml.Node) (manifest.Object, error) {
	yamldoc.ReprintBlockScalars(doc)
	t.schemas.putBack(doc)

	built := identityOf(doc)
	// Known only if the object still has the name that it was written with.
	source := strings.Join(t.origins[built], " or ")
	object, err := t.yaml.Object(cmp.Or(source, built.kind+" "+built.name), doc)
	if p, ok := errors.AsType[*problem.Problem](err); ok && source == "" {
		if places := t.Resembling(built.kind, built.name); places != nil {
			p.Detail += " See " + strings.Join(places, " or ") + "."
		}
	}
	object.Source = source
	return object, problem.Blame(err, cmp.Or(t.Place(t.Root).Argument, "resources"))
}

// Resembling returns where objects of a kind were written whose name, with a
// prefix, a suffix or a namespace, could give name.
func (t *Tree) Resembling(kind, name string) (places []string) {
	for written, at := range t.origins {
		if written.kind == kind && strings.Contains(name, written.name) {
			places = append(places, at...)
		}
	}
	slices.Sort(places)
	return places
}

// origins remembers where each object was written, for messages.
type origins map[identity][]string

type identity struct{ apiVersion, kind, name string }

func identityOf(doc *yaml.Node) identity {
	return identity{
		yamldoc.Lookup(doc, "apiVersion").Value,
		yamldoc.Lookup(doc, "kind").Value,
		yamldoc.Lookup(doc, "metadata", "name").Value,
	}
}

func (o origins) add(doc *yaml.Node, place string) {
	if key := identityOf(doc); !slices.Contains(o[key], place) {
		o[key] = append(o[key], place)
	}
}
