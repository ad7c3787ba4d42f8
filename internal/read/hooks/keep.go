package hooks

import (
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// keepMarks are the annotations with which an object asks not to be deleted.
// Argo CD's confirm means that a person has to agree, which is what protect asks too.
var keepMarks = map[string][]string{
	"helm.sh/resource-policy":         {"keep"},
	fluxPrune:                         {"disabled"},
	"argocd.argoproj.io/sync-options": {"prune=false", "delete=false", "prune=confirm", "delete=confirm"},
}

// fluxPrune works as a label too.
const fluxPrune = "kustomize.toolkit.fluxcd.io/prune"

// Keeps reports whether an object asks Helm, Flux or Argo CD not to delete it.
func Keeps(object manifest.Object) bool {
	for key, marks := range keepMarks {
		given := listIn(object.Annotation(key))
		if key == fluxPrune {
			given = append(given, listIn(manifest.Get[string](object.Fields, "metadata", "labels", key))...)
		}
		if slices.ContainsFunc(given, func(value string) bool { return slices.Contains(marks, value) }) {
			return true
		}
	}
	return false
}

// fluxMarks are the annotations, or labels, with which an object asks Flux not to overwrite it.
var fluxMarks = []struct{ key, value string }{
	{"kustomize.toolkit.fluxcd.io/reconcile", "disabled"},
	{"kustomize.toolkit.fluxcd.io/ssa", "Ignore"},
	{"kustomize.toolkit.fluxcd.io/ssa", "IfNotPresent"},
}

// MarkAgainstOverwriting returns the mark, as key: value, with which an object asks Flux to leave the live one as it is. It is "" if there is none.
func MarkAgainstOverwriting(object manifest.Object) string {
	for _, mark := range fluxMarks {
		for _, field := range []string{"annotations", "labels"} {
			if strings.EqualFold(strings.TrimSpace(manifest.Get[string](object.Fields, "metadata", field, mark.key)), mark.value) {
				return mark.key + ": " + mark.value
			}
		}
	}
	return ""
}
