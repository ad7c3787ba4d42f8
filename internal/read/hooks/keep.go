package hooks

import (
	"slices"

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
