package source

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/redact"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// Notes is what the errors and warnings of one build need to know about its
// files. Nothing in it affects the objects.
type Notes struct {
	// Failure is the first error that Fail got.
	Failure  error
	Warnings []*problem.Problem
	Secrets  redact.Secrets
	// TabFiles are embedded files that kustomize may be unable to hash.
	TabFiles []string
	// CreatingPatterns are the replacement paths that could create items for ever.
	CreatingPatterns []string
	// Copies are the sources of replacements and vars.
	Copies []manifest.Copy

	// rootArgument is the data source argument to blame where no other is known.
	rootArgument string
	// places holds the surveyed kustomizations, by directory.
	places map[string]Place
	// origins holds the files and lines where each object was written.
	origins map[identity][]string
}

// Fail records err, if it is the first, and returns it. Kustomize swallows or
// rewords the errors that it is given.
func (n *Notes) Fail(err error) error {
	if n.Failure == nil {
		n.Failure = problem.Blame(err, n.rootArgument)
	}
	return err
}

// Warn ignores nil, and a repeat.
func (n *Notes) Warn(warning *problem.Problem) {
	if warning != nil && !slices.ContainsFunc(n.Warnings, func(other *problem.Problem) bool { return *other == *warning }) {
		n.Warnings = append(n.Warnings, warning)
	}
}

// Place is a kustomization, as messages refer to it.
type Place struct {
	Name string
	// Argument is the data source argument that led to it.
	Argument  string
	IsOverlay bool
}

// Place describes the kustomization in dir.
func (n *Notes) Place(dir string) Place {
	if known, ok := n.places[dir]; ok {
		return known
	}
	return Place{Name: redact.Credentials(dir)}
}

type identity struct{ apiVersion, kind, name string }

func identityOf(doc *yaml.Node) identity {
	return identity{
		yamldoc.Lookup(doc, "apiVersion").Value,
		yamldoc.Lookup(doc, "kind").Value,
		yamldoc.Lookup(doc, "metadata", "name").Value,
	}
}

// AddOrigin notes where an object was written.
func (n *Notes) AddOrigin(doc *yaml.Node, origin string) {
	if key := identityOf(doc); !slices.Contains(n.origins[key], origin) {
		n.origins[key] = append(n.origins[key], origin)
	}
}

// Resembling returns where objects of a kind were written whose name, with a
// prefix, a suffix or a namespace, could give name.
func (n *Notes) Resembling(kind, name string) (origins []string) {
	for written, at := range n.origins {
		if written.kind == kind && strings.Contains(name, written.name) {
			origins = append(origins, at...)
		}
	}
	slices.Sort(origins)
	return origins
}
