package chartcheck

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// Release is a report, and what kustomize has made of the objects that it mentions.
type Release struct {
	Report
	// Built is keyed by the ID that the chart rendered. It is empty for an object that a patch has deleted.
	Built map[manifest.ID][]manifest.Object
}

// Judge decides what the findings on a build's charts mean for the plan.
type Judge struct {
	// Accept selects the objects that may differ from Helm's.
	Accept           manifest.Selection
	DefaultNamespace string
	// Hide takes the user's values out of a text.
	Hide func(string) string
}

// stops has each topic's message, in the order in which they are given.
var stops = []struct {
	topic           Topic
	summary, advice string
}{
	{chance, "Chart renders differently each time",
		"The chart makes these up, and cannot ask the cluster what they were. So each apply would change them, as to a new password or certificate. " +
			"Set the chart's own value for each, or the one that names an existing Secret; a checksum then settles by itself. " +
			"For a new password, set that value to a placeholder such as __TF__password__TF__, and give the module values = { password = random_password.this.result }. " +
			"For an app that is running, give the live value. If the chart hashes the value, or has none to set, patch the field."},
	{placeholders, "Chart computes a field from a placeholder",
		"The chart has encoded, hashed or cut the placeholder's own text, so the real value would never reach these fields. " +
			"Give the chart the value itself, if that is known when Terraform plans. Otherwise patch the field to a placeholder, and compute its text in the module's values."},
	{apiVersions, "Chart asks which APIs the cluster has",
		"A chart is rendered without a cluster, and was told that these are missing. Write this line in the data source's kustomize_options, " +
			"and add to its list those of the above that kubectl api-versions shows:\n\n  helm_api_versions = [\"v1\"]\n\nAdd to it when you install one of them."},
	{kubeVersion, "Chart asks for the version of Kubernetes",
		"A chart is rendered without a cluster, and was told the version that helm was built with. Write this line in the data source's kustomize_options, " +
			"with the server's version from kubectl version:\n\n  helm_kube_version = \"VERSION\"\n\nChange it when you upgrade the cluster."},
	{lookups, "Chart looks for objects in the cluster",
		"A chart is rendered without a cluster, so lookup finds nothing, where Helm might. " +
			"Give the chart what it looks for as a value, if it has one. Otherwise make sure that there is nothing to find, or patch the result."},
	{upgrade, "Chart renders differently on an upgrade",
		"The chart reads .Release.IsInstall, IsUpgrade or Revision, and here each render is that of a first install. " +
			"Set the chart's own value for these, if it has one. Otherwise make sure that they may stay as after helm install, or patch them."},
	{untraced, "Chart could not be checked",
		"The chart asks about the cluster or has placeholders, and does not render with other answers, so it is not known which objects depend on them. " +
			"Set helm_kube_version and helm_api_versions in kustomize_options to those of your cluster. If this message stays, compare the objects with those of helm install --dry-run=server."},
}

// Stop returns an error that names each object which would be wrong, or nil.
// It leaves out what a patch has replaced or deleted.
func (j Judge) Stop(releases []Release) error {
	var stop *problem.Problem
	for _, message := range stops {
		var places, entries, told []string
		for _, release := range releases {
			for _, finding := range release.Findings {
				if finding.Topic != message.topic {
					continue
				}
				for _, id := range j.affected(release, finding) {
					places, entries, told = append(places, release.Chart+": "+j.describe(finding, id)), append(entries, finding.entry(id)), append(told, finding.Told...)
				}
			}
		}
		if places == nil {
			continue
		}
		advice := message.advice
		if message.topic == kubeVersion {
			advice = strings.Replace(advice, "VERSION", told[0], 1)
		}
		next := problem.Stop(message.summary, places, advice, entries)
		if stop == nil {
			stop = next
		} else {
			stop.Detail += "\n\n" + next.Summary + ":\n\n" + next.Detail
		}
	}
	if stop == nil {
		return nil
	}
	return stop
}

// affected returns the IDs that a finding's object has in the build, or would have.
func (j Judge) affected(release Release, finding Finding) (ids []manifest.ID) {
	built, isRendered := release.Built[finding.ID]
	if !isRendered {
		id := finding.ID
		id.Namespace = cmp.Or(id.Namespace, release.Namespace)
		ids = append(ids, id)
	}
	for _, object := range built {
		if !finding.isReplacedIn(object) {
			ids = append(ids, object.ID())
		}
	}
	for i, id := range ids {
		ids[i].Namespace = cmp.Or(id.Namespace, j.DefaultNamespace, "default")
		if kubeapi.ScopeOf(id.GroupKind) == kubeapi.Cluster {
			ids[i].Namespace = ""
		}
	}
	return slices.DeleteFunc(ids, func(id manifest.ID) bool {
		// A custom resource may yet turn out to have no namespace.
		return j.Accept.Has(id) || j.Accept.Has(manifest.ID{GroupKind: id.GroupKind, Name: id.Name})
	})
}

// isReplacedIn looks for the made-up text in the whole object, since a patch may have moved the field.
func (f Finding) isReplacedIn(object manifest.Object) bool {
	switch {
	case f.Topic != chance && f.Topic != placeholders:
		return false
	case f.Field == "":
		return !strings.Contains(object.ID().Name, f.ID.Name)
	}
	isReplaced := f.Digest != ""
	manifest.Walk(object.Fields, manifest.Root(), func(value any, _ manifest.Path) bool {
		isReplaced = isReplaced && digestOf(value) != f.Digest
		return isReplaced
	})
	return isReplaced
}

// entry is what accept needs. A name that is made up will be another next time.
func (f Finding) entry(id manifest.ID) string {
	if f.IsUnnamed || f.Topic == untraced || f.Topic == chance && f.Field == "" {
		return id.GroupKind.String()
	}
	return id.String()
}

func (j Judge) describe(finding Finding, id manifest.ID) string {
	place := id.String()
	switch {
	case finding.Topic == untraced:
		return "each " + id.Kind
	case finding.IsUnnamed:
		place = "whether " + finding.File + " gives objects"
	case finding.Field != "":
		place += ", " + finding.Field
	case finding.Topic == chance || finding.Topic == placeholders:
		place += ", its name"
	}
	switch finding.Topic {
	case apiVersions:
		return place + " depends on " + strings.Join(finding.Told, " or ")
	case lookups:
		var sought []string
		for _, told := range finding.Told {
			if kind, name, _ := strings.Cut(told, " "); name == "" {
				sought = append(sought, "each "+kind)
			} else {
				sought = append(sought, "the "+kind+" "+j.Hide(name))
			}
		}
		return place + " depends on " + strings.Join(sought, " or ")
	}
	return place
}

// MissingCRDs warns of the CRDs that helm install would create, and that the build lacks.
func (j Judge) MissingCRDs(releases []Release, built []manifest.Object) *problem.Problem {
	var places []string
	for _, release := range releases {
		for _, id := range release.MissingCRDs {
			if !j.Accept.Has(id) && !slices.ContainsFunc(built, func(object manifest.Object) bool { return object.ID() == id }) {
				places = append(places, release.Chart+": "+id.Name)
			}
		}
	}
	if places == nil {
		return nil
	}
	return problem.Listing("Chart's CRDs are left out", places,
		"Helm installs these from the chart's crds folder, but kustomize does so only with include_crds = true in helm_charts, or includeCRDs in a kustomization.yaml. "+
			"Set that, unless something else installs them. In that case, write this in the data source:\n\n  accept = [\""+manifest.CRD.String()+"\"]")
}
