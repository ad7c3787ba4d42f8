package chartcheck

import (
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// Report is what is known of one release. It holds no field's value.
type Report struct {
	Chart string
	// Namespace is the release's, if it has one.
	Namespace string
	Findings  []Finding
	// MissingCRDs are those of the chart's crds folders, if it was rendered without them.
	MissingCRDs []manifest.ID
}

// Topic is what an object can depend on. trace.tpl has the same words.
type Topic string

const (
	chance       Topic = "chance"
	placeholders Topic = "placeholders"
	apiVersions  Topic = "apiVersions"
	kubeVersion  Topic = "kubeVersion"
	lookups      Topic = "lookup"
	upgrade      Topic = "upgrade"
	// untraced is any of the above, for a chart whose traced copy does not render.
	untraced Topic = "untraced"
)

// Finding is a place that depends on more than the chart's values.
type Finding struct {
	Difference
	Topic Topic
	// Told is the APIs or the objects that the chart was denied, or the Kubernetes version that it got.
	Told []string
}

// Mentions reports whether a finding is about the object.
func (r Report) Mentions(id manifest.ID) bool {
	return slices.ContainsFunc(r.Findings, func(finding Finding) bool { return finding.ID == id })
}

func (r *Report) addUnstable(differences []Difference) {
	for _, difference := range differences {
		r.Findings = append(r.Findings, Finding{Difference: difference, Topic: chance})
	}
}

func (r *Report) addUntraced(rendered []object) {
	for _, object := range rendered {
		r.Findings = append(r.Findings, Finding{Difference: Difference{ID: object.ID()}, Topic: untraced})
	}
}

func (r *Report) addMissingCRDs(first, second []object) {
	for _, crd := range second {
		if id := crd.ID(); !isTemplated(crd) && !slices.ContainsFunc(first, func(other object) bool { return other.ID() == id }) {
			r.MissingCRDs = append(r.MissingCRDs, id)
		}
	}
}

// addLookups blames the objects of each file that has looked for someone else's
// object, since nobody can say what that would hold. A rerun shows whether the
// chart's own objects matter.
func (r *Report) addLookups(all []lookup, rendered []object) {
	for _, asked := range all {
		sought := manifest.ID{GroupKind: manifest.KindOf(asked.APIVersion, asked.Kind), Namespace: asked.Namespace, Name: asked.Name}
		isOwn := slices.ContainsFunc(rendered, func(object object) bool {
			id := object.ID()
			return id.GroupKind == sought.GroupKind && id.Name == sought.Name && (id.Namespace == sought.Namespace || id.Namespace == "" || sought.Namespace == "")
		})
		if isOwn {
			continue
		}
		var blamed []Difference
		for _, object := range rendered {
			if object.Source == asked.File {
				blamed = append(blamed, Difference{ID: object.ID()})
			}
		}
		if blamed == nil {
			blamed = []Difference{{ID: manifest.ID{GroupKind: sought.GroupKind}, File: asked.File, IsUnnamed: true}}
		}
		for _, difference := range blamed {
			r.Findings = append(r.Findings, Finding{Difference: difference, Topic: lookups, Told: []string{asked.Kind + " " + asked.Name}})
		}
	}
}

func (r *Report) addRerun(release release, rerun rerun) {
	before, beforeErr := release.objectsIn(rerun.Before)
	after, afterErr := release.objectsIn(rerun.After)
	if beforeErr != nil {
		return // The build refuses it, and says why.
	}
	// A made-up answer can give text that is no YAML. All of the file's objects then differ.
	if afterErr != nil {
		after = nil
	}
	for _, difference := range compare(withoutPlaceholders(before), withoutPlaceholders(after)) {
		difference.File = rerun.File
		// The modules restart the pods that use a changed value, which is all that a checksum is for.
		isHarmless := rerun.Topic == placeholders && difference.IsChecksum && strings.Contains(difference.Field, "metadata.annotations")
		if !isHarmless && !r.isLeftToChance(difference) {
			r.Findings = append(r.Findings, Finding{Difference: difference, Topic: rerun.Topic, Told: rerun.Told})
		}
	}
}

func (r *Report) isLeftToChance(difference Difference) bool {
	return slices.ContainsFunc(r.Findings, func(known Finding) bool {
		hasUnstableName := known.Field == "" && difference.Field == "" && known.File == difference.File && known.ID.GroupKind == difference.ID.GroupKind
		return known.Topic == chance && (hasUnstableName || known.ID == difference.ID && known.Field == difference.Field)
	})
}
