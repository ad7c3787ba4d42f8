package source

import (
	"cmp"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// Object converts what kustomize has built from the tree.
func (t *Tree) Object(doc *yaml.Node) (manifest.Object, error) {
	yamldoc.ReprintBlockScalars(doc)
	t.bulk.putBack(doc)

	built := identityOf(doc)
	// Known only if the object still has the name that it was written with.
	source := strings.Join(t.Notes.origins[built], " or ")
	object, err := t.yaml.Object(cmp.Or(source, built.kind+" "+built.name), doc)
	if p, ok := errors.AsType[*problem.Problem](err); ok && source == "" {
		if places := t.Notes.Resembling(built.kind, built.name); places != nil {
			p.Detail += " See " + strings.Join(places, " or ") + "."
		}
	}
	object.Source = source
	return object, problem.Blame(err, cmp.Or(t.Notes.rootArgument, "resources"))
}
