package source

import (
	"maps"
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// checkCRDTypes checks a file under crds, whose $refs kustomize follows blindly.
func (t *Tree) checkCRDTypes(f *file) ([]byte, error) {
	parsed, err := t.parseSettings(f)
	if err != nil {
		return nil, err
	} else if len(parsed.Docs) == 0 {
		return []byte("{}"), nil // Kustomize crashes on a file without bytes.
	}
	graph := typeGraph{name: f.name, paths: map[string]int{}}
	_ = yaml.Unmarshal(parsed.Text(), &graph.types) // Kustomize reports any error.
	for _, name := range slices.Sorted(maps.Keys(graph.types)) {
		lacks := func(field string) bool { _, has := graph.types[name].Schema.Properties[field]; return !has }
		if slices.ContainsFunc([]string{"apiVersion", "kind", "metadata"}, lacks) {
			continue // Kustomize starts only from kinds.
		}
		if _, err := graph.count(name); err != nil {
			return nil, err
		}
	}
	return parsed.Text(), nil
}

type typeGraph struct {
	name  string
	types map[string]struct{ Schema spec.Schema }
	// paths is the number of ways down from a type, or 0 while it is being counted.
	paths map[string]int
}

func (g typeGraph) count(name string) (int, error) {
	if paths, seen := g.paths[name]; seen && paths == 0 {
		return 0, problem.New("Recursive type in crds", "%s: the type %s refers to itself through $ref, a cycle that kustomize would follow for ever. Remove that $ref.", g.name, name)
	} else if seen {
		return paths, nil
	}
	g.paths[name] = 0
	total := 1
	for _, property := range g.types[name].Schema.Properties {
		if property.Ref.GetURL() == nil {
			continue
		}
		paths, err := g.count(property.Ref.String())
		if err != nil {
			return 0, err
		}
		total += paths
	}
	g.paths[name] = total
	return total, limits.AliasNodes.Check(total, "Following each $ref in "+g.name)
}
