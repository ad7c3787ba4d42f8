package chartcheck

import (
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// Warnings tells of the reports on a build's charts. It leaves out what a patch has replaced or deleted since.
func Warnings(reports []Report, built []manifest.Object) (warnings []*problem.Problem) {
	var unstable, derived, questions []string
	for _, report := range reports {
		unstable = append(unstable, report.places(report.Unstable, built)...)
		derived = append(derived, report.places(report.Derived, built)...)
		for _, question := range report.Questions {
			questions = append(questions, report.Chart+" "+question)
		}
	}
	warn := func(places []string, summary, advice string) {
		if len(places) > 0 {
			warnings = append(warnings, problem.Listing(summary, places, advice))
		}
	}
	warn(unstable, "Chart renders differently each time",
		"Each apply would change these, as to a new password or certificate. The chart generates them, and cannot use lookup to keep what is live. "+
			"Find the chart's own value for each, set it to a placeholder such as __TF__password__TF__, and fill that in the module's values from a random_password. "+
			"For an app that is already running, give it the live value. If the chart hashes the value, or has none to set, patch the field to a placeholder instead, "+
			"and fill in the finished text, such as random_password's bcrypt_hash. The guide to moving in has an example.")
	warn(derived, "Chart computes a field from a placeholder",
		"The chart has encoded, hashed or cut the placeholder's own text, so the real value will never reach these fields. "+
			"Give the chart the value itself, if that is known when Terraform plans. Otherwise patch the field to a placeholder, and compute its text in the module's values.")
	warn(questions, "Chart asks about the cluster",
		"A chart is rendered without a cluster, so it may give other objects than under helm install. "+
			`To answer .Capabilities, set the chart's kube_version, and list in its api_versions those of the above that your cluster has, or just "v1" if it has none. `+
			"In a kustomization.yaml these are kubeVersion and apiVersions. "+
			"A lookup always finds nothing: give the chart what it looks for as a value, or patch the result.")
	return warnings
}

func (r Report) places(differences []Difference, built []manifest.Object) (places []string) {
	for _, difference := range differences {
		if !difference.isReplacedIn(built) {
			places = append(places, strings.TrimSuffix(r.Chart+": "+difference.Object+", "+difference.Field, ", "))
		}
	}
	return places
}

// isReplacedIn looks for the text in all objects of the kind, since kustomize may have renamed the object or moved the field.
func (d Difference) isReplacedIn(built []manifest.Object) bool {
	return d.Digest != "" && !slices.ContainsFunc(built, func(object manifest.Object) (found bool) {
		if !strings.HasPrefix(d.Object, object.ID().Kind+" ") {
			return false
		}
		manifest.Walk(object.Fields, manifest.Root(), func(value any, _ manifest.Path) bool {
			found = found || digestOf(value) == d.Digest
			return !found
		})
		return found
	})
}
