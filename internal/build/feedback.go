package build

import (
	"cmp"
	"maps"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/yamldoc"
)

// field is a replacement's source or target. An empty kind or name is any.
type field struct {
	kind, name, path string
}

func fieldOf(selector *yaml.Node, path string) field {
	return field{yamldoc.Lookup(selector, "kind").Value, yamldoc.Lookup(selector, "name").Value, cmp.Or(path, "metadata.name")}
}

// contains reports whether other may be f, or a part of it.
func (f field) contains(other field) bool {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	return agree(f.kind, other.kind) && agree(f.name, other.name) && strings.HasPrefix(other.path+".", f.path+".")
}

// feedback follows values through one list of replacements. A field doubles
// each time that its own content is added to it, by way of other fields too.
type feedback struct {
	// origins holds, for each field that was written, those that went into it.
	origins   map[field]map[field]bool
	doublings map[field]int
}

func newFeedback() feedback {
	return feedback{origins: map[field]map[field]bool{}, doublings: map[field]int{}}
}

func (f feedback) follow(file *yamldoc.File, replacement *yaml.Node) error {
	selector := yamldoc.Lookup(replacement, "source")
	if selector.Kind != yaml.MappingNode {
		return nil
	}
	source := fieldOf(selector, yamldoc.Lookup(selector, "fieldPath").Value)
	origins := map[field]bool{source: true}
	for written, earlier := range f.origins {
		if source.contains(written) {
			maps.Copy(origins, earlier)
		}
	}

	doubled := map[field]bool{}
	for _, target := range yamldoc.Lookup(replacement, "targets").Content {
		keepsText := yamldoc.Lookup(target, "options", "delimiter").Value != ""
		for _, path := range yamldoc.Lookup(target, "fieldPaths").Content {
			written := fieldOf(yamldoc.Lookup(target, "select"), path.Value)
			f.origins[written] = origins
			for origin := range origins {
				if origin.contains(written) && (keepsText || origin.path != written.path) {
					doubled[origin] = true
				}
			}
		}
	}
	for origin := range doubled {
		f.doublings[origin]++
		if err := limits.SelfCopies.Check(f.doublings[origin], file.At(replacement)); err != nil {
			return err
		}
	}
	return nil
}
