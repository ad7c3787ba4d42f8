package build

import (
	"cmp"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// forecast is what a base will make, as far as its files tell. Kustomize would
// take minutes or gigabytes to pass a limit, and cannot be stopped between two
// patches, so the limits are applied to the forecast.
type forecast struct {
	addedEntries, output int
	objects              []*outline
	// additions are yet to be applied to the objects.
	additions []addition
}

// addition is a patch or a label, which is copied into each object it selects.
type addition struct {
	target        types.Selector
	entries, size int
}

// outline is as much of an object as a selector looks at.
type outline struct {
	id       resid.ResId
	metadata *kyaml.RNode
}

func outlineOf(doc *yaml.Node) *outline {
	definition := definitionOf(doc)
	group, version := resid.ParseGroupVersion(definition.apiVersion)
	metadata := kyaml.NewMapRNode(nil)
	metadata.YNode().Content = []*yaml.Node{kyaml.NewStringRNode("metadata").YNode(), yamldoc.Lookup(doc, "metadata")}
	return &outline{
		id:       resid.ResId{Gvk: resid.Gvk{Group: group, Version: version, Kind: definition.kind}, Name: definition.name, Namespace: yamldoc.Lookup(doc, "metadata", "namespace").Value},
		metadata: metadata,
	}
}

func (s *session) forecast(b *base) (*forecast, error) {
	if b.forecast != nil {
		return b.forecast, nil
	}
	total, where := &forecast{additions: []addition{b.metadata}}, "Building "+b.name
	for _, part := range b.parts {
		more, err := s.forecastPart(part)
		if err == nil {
			err = total.include(more, where)
		}
		if err != nil {
			return nil, problem.Blame(err, part.argument)
		}
	}
	b.forecast, b.parts = total, nil
	// A component changes the objects of whoever lists it.
	if b.isComponent {
		return total, nil
	}
	return total, problem.Blame(total.applyAdditions(where), s.argumentOf[b.dir])
}

func (s *session) forecastPart(p part) (*forecast, error) {
	switch {
	case p.base != nil:
		return s.forecast(p.base)
	case p.patch != nil:
		return &forecast{additions: []addition{*p.patch}}, nil
	case p.manifests == nil:
		return &forecast{output: p.output}, nil
	}
	file, err := s.parseAhead(*p.manifests)
	if err != nil {
		return nil, err
	}
	result := &forecast{output: file.OutputSize()}
	for _, doc := range file.Docs {
		if !yamldoc.IsLocalConfig(doc) {
			result.objects = append(result.objects, outlineOf(doc))
		}
	}
	return result, s.ctx.Err()
}

func (f *forecast) include(more *forecast, where string) error {
	f.addedEntries += more.addedEntries
	f.output += more.output
	f.objects = append(f.objects, more.objects...)
	f.additions = append(f.additions, more.additions...)
	return f.check(where)
}

// applyAdditions counts each addition once for each object that it selects.
func (f *forecast) applyAdditions(where string) error {
	for _, addition := range f.additions {
		selected := addition.selects(f.objects)
		f.addedEntries += selected * addition.entries
		f.output += selected * addition.size
		if err := f.check(where); err != nil {
			return err
		}
	}
	f.additions = nil
	return nil
}

func (f *forecast) check(where string) error {
	return cmp.Or(limits.AddedEntries.Check(f.addedEntries, where), limits.OutputSize.Check(f.output, where))
}

// selects counts the objects that match as they are written. Kustomize reports
// an invalid selector.
func (a addition) selects(objects []*outline) (count int) {
	selector, err := types.NewSelectorRegex(&a.target)
	if err != nil {
		return 0
	}
	for _, object := range objects {
		if selector.MatchGvk(object.id.Gvk) && selector.MatchName(object.id.Name) && selector.MatchNamespace(object.id.Namespace) &&
			matches(a.target.LabelSelector, object.metadata.MatchesLabelSelector) &&
			matches(a.target.AnnotationSelector, object.metadata.MatchesAnnotationSelector) {
			count++
		}
	}
	return count
}

func matches(selector string, match func(string) (bool, error)) bool {
	if selector == "" {
		return true
	}
	matched, _ := match(selector)
	return matched
}

// metadataAddition is the labels and annotations that k gives every object.
func metadataAddition(k *types.Kustomization) addition {
	sets := []map[string]string{k.CommonAnnotations, k.CommonLabels} //nolint:staticcheck // Deprecated fields still work.
	for _, label := range k.Labels {
		sets = append(sets, label.Pairs)
	}
	var all addition
	for _, set := range sets {
		for key, value := range set {
			all.entries++
			all.size += len(key) + len(value)
		}
	}
	return all
}
