package catalog

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/hooks"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stablenames"
)

// stop gathers the objects that would come out wrong in one way, on either module.
type stop struct {
	accept      manifest.Selection
	places, ids []string
}

func (s *stop) add(id manifest.ID, difference string) {
	if !s.accept.Has(id) {
		s.places, s.ids = append(s.places, id.String()+difference), append(s.ids, id.String())
	}
}

func (s *stop) problems(summary, advice string) []*problem.Problem {
	if len(s.ids) == 0 {
		return nil
	}
	return []*problem.Problem{problem.Stop(summary, s.places, advice, s.ids)}
}

func overwriteStops(objects []manifest.Object, accept manifest.Selection) []*problem.Problem {
	marked := stop{accept: accept}
	for _, object := range objects {
		if mark := hooks.MarkAgainstOverwriting(object); mark != "" {
			marked.add(object.ID(), " has "+mark)
		}
	}
	return marked.problems("Object is marked not to be overwritten",
		"Flux leaves the live object as it is, but an apply would overwrite it with the manifest. To leave it alone, accept it and also list it in the module's exclude. "+
			"If Terraform has applied it before, first run terraform state rm on its address, or to exclude it deletes it.")
}

func restartStops(uses []stablenames.Use, accept manifest.Selection) []*problem.Problem {
	unrestarted := stop{accept: accept}
	for _, use := range uses {
		unrestarted.add(use.User.ID(), " uses "+use.Config.String())
	}
	return unrestarted.problems("Nothing restarts on a change",
		"The configuration changes in place, and this user has no pod template that can carry its hash. That is fine if it watches the object. "+
			"Otherwise remove stable_names = true: when that is unset, what such a user names keeps its hash, provided that kustomize knows the field that names it.")
}

// manifestStops are for modules/kustomization alone.
func manifestStops(id manifest.ID, findings normalize.Findings, consent normalize.Consent) (stops []string) {
	for _, p := range findings.Stopping(id, consent).Problems() {
		stops = append(stops, p.Summary+":\n"+p.Detail)
	}
	return stops
}

// kubectlStops are for modules/kubectl alone.
func kubectlStops(entry Entry, object manifest.Object, result normalize.Result) (stops []string) {
	add := func(format string, args ...any) {
		stops = append(stops, fmt.Sprintf("%s: %s %s", entry.ID, fmt.Sprintf(format, args...), problem.Accepting(entry.ID.String())))
	}
	const useMain = "apply it with modules/kustomization"
	count, isForeign := result.Replicas, !entry.BuiltIn && !entry.Definition.Exists()
	switch {
	case !result.Autoscaled:
	case count.Required:
		add("an autoscaler targets it, but its CRD requires %s, so each apply would set that back. List it in the module's exclude, and %s, which sends the live count.", strings.Join(count.Path, "."), useMain)
	case isForeign && manifest.Get[any](object.Fields, count.Path...) == nil && hasWholeNumber(object.Fields["spec"]):
		add("an autoscaler targets it, and only its CRD says which field is scaled. If the manifest sets that field, each apply would set it back. Put the CRD in the build, and in the module's exclude.")
	case result.Findings.HasRepeatedKey():
		add("a list in it has two entries with one key, so it is applied client-side, and a new autoscaler would set it back to one replica. Remove or merge one of the entries.")
	}

	const useBase64 = "Put the text in a ConfigMap's binaryData, or in a Secret."
	if result.Findings.HasDecomposedText() && manifest.HasPlaceholder(entry.JSON) {
		add("it has text that is not in Unicode form NFC, which Terraform would compose when it fills in the object's placeholders. " + useBase64)
	}
	if path := controlCharacterIn(object, entry.JSON); path != "" {
		add("%s has one of the control characters U+007F to U+009F, which alekc/kubectl alters or refuses. %s", path, useBase64)
	}
	return stops
}

func hasWholeNumber(value any) (found bool) {
	manifest.Walk(value, manifest.Root(), func(value any, _ manifest.Path) bool {
		_, isWhole := value.(int64)
		found = found || isWhole
		return !found
	})
	return found
}

// controlCharacterIn returns the path of a text that has one, or "". A look at the JSON spares most objects the walk.
func controlCharacterIn(object manifest.Object, json string) string {
	if !strings.Contains(json, `\u008`) && !strings.Contains(json, `\u009`) && !strings.Contains(json, "\x7f") {
		return ""
	}
	var paths []string
	manifest.Walk(object.Fields, manifest.Root(), func(value any, at manifest.Path) bool {
		if text, _ := value.(string); strings.ContainsFunc(text, func(r rune) bool { return r >= 0x7f && r <= 0x9f }) {
			paths = append(paths, at.String())
		}
		return true
	})
	if len(paths) == 0 {
		return ""
	}
	return slices.Min(paths)
}
