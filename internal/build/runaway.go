package build

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/kustomize/kyaml/utils"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// This file refuses settings on which kustomize recurses or grows without end.
// Neither a stack overflow nor a lack of memory can be recovered from.

func init() {
	// Each copy operation can double an object.
	jsonpatch.AccumulatedCopySizeLimit = int64(limits.PatchCopy.Max)
}

// checkReplacements checks every replacement at or below root.
func (s *session) checkReplacements(file *yamldoc.File, root *yaml.Node) error {
	feedback := newFeedback()
	for replacement := range yamldoc.Walk(root) {
		if err := feedback.follow(file, replacement); err != nil {
			return err
		}
		source := yamldoc.Lookup(replacement, "source", "fieldPath").Value
		for _, target := range yamldoc.Lookup(replacement, "targets").Content {
			creates, _ := yamldoc.ParseBool(yamldoc.Lookup(target, "options", "create").Value)
			for _, path := range yamldoc.Lookup(target, "fieldPaths").Content {
				if selector := endlessSelector(path.Value); creates && selector != "" {
					return problem.New("Endless replacement",
						"%s: with create: true, the replacement would add list items for ever, because %s is a regular expression that does not match its own text. Remove create, or select by a plain name.",
						file.At(path), selector)
				}
				if source != "" && strings.HasPrefix(path.Value, source+".") {
					s.selfCopies++
				}
				if err := limits.SelfCopies.Check(s.selfCopies, file.At(path)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// endlessSelector returns a [key=value] in path that would not match the item
// that kustomize creates for it.
func endlessSelector(path string) string {
	for _, part := range utils.SmarterPathSplitter(path, ".") {
		if !kyaml.IsListIndex(part) {
			continue
		}
		_, value, err := kyaml.SplitIndexNameValue(part)
		if err != nil {
			continue
		}
		created, _ := kyaml.NewScalarRNode(value).String()
		if matches, err := regexp.MatchString(value, strings.TrimSpace(created)); err == nil && !matches {
			return part
		}
	}
	return ""
}

// checkTypeCycles checks a file under crds, whose $refs kustomize follows blindly.
func checkTypeCycles(file *yamldoc.File) error {
	if len(file.Docs) == 0 {
		return problem.New("Empty file", "%s is listed under crds, but defines nothing.", file.Name)
	}
	graph := typeGraph{file: file, refs: map[string][]string{}, paths: map[string]int{}}
	var kinds []string
	for name, definition := range yamldoc.Pairs(file.Docs[0]) {
		var fields []string
		for field, property := range yamldoc.Pairs(lookupFold(lookupFold(definition, "schema"), "properties")) {
			fields = append(fields, field.Value)
			if ref := yamldoc.Lookup(property, "$ref").Value; ref != "" {
				graph.refs[name.Value] = append(graph.refs[name.Value], ref)
			}
		}
		if slices.Contains(fields, "kind") && slices.Contains(fields, "apiVersion") && slices.Contains(fields, "metadata") {
			kinds = append(kinds, name.Value)
		}
	}
	for _, kind := range kinds {
		if _, err := graph.count(kind); err != nil {
			return err
		}
	}
	return nil
}

type typeGraph struct {
	file *yamldoc.File
	refs map[string][]string
	// paths is the number of ways down from a type, or 0 while it is being counted.
	paths map[string]int
}

func (g typeGraph) count(name string) (int, error) {
	if paths, seen := g.paths[name]; seen && paths == 0 {
		return 0, problem.New("Recursive type in crds", "%s: the type %s refers to itself through $ref, a cycle that kustomize would follow for ever. Remove that $ref.", g.file.Name, name)
	} else if seen {
		return paths, nil
	}
	g.paths[name] = 0
	total := 1
	for _, ref := range g.refs[name] {
		paths, err := g.count(ref)
		if err != nil {
			return 0, err
		}
		total += paths
	}
	g.paths[name] = total
	return total, limits.AliasNodes.Check(total, "Following each $ref in "+g.file.Name)
}

// lookupFold ignores case, as kustomize's JSON decoding does.
func lookupFold(mapping *yaml.Node, name string) *yaml.Node {
	for key, value := range yamldoc.Pairs(mapping) {
		if strings.EqualFold(key.Value, name) {
			return value
		}
	}
	return &yaml.Node{}
}
