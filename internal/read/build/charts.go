package build

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/resource"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/chartcheck"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

var helmSource = regexp.MustCompile(`\A# Source: (\S+)\n`)

// charts is what a build has learnt about its charts, to warn of once it is done.
type charts struct {
	strays  []stray
	reports []chartcheck.Report
}

func (s *session) warnOfCharts(objects []manifest.Object) {
	s.warnOfStrays(objects)
	for _, warning := range chartcheck.Warnings(s.charts.reports, objects) {
		s.tree.Notes.Warn(warning)
	}
}

func (s *session) checkChartDocument(document chartDocument) ([]byte, error) {
	if len(document.report) > 0 {
		var report chartcheck.Report
		if err := json.Unmarshal(document.report, &report); err != nil {
			return nil, err
		}
		s.charts.reports = append(s.charts.reports, report)
	}
	name, text := "what helm printed", document.text
	if source := helmSource.FindSubmatch(text); source != nil {
		name, text = name+" for "+string(source[1]), text[len(source[0]):]
	}
	parsed, err := new(yamldoc.Reader).ParseLoosely(name, text)
	if err != nil {
		return nil, err
	}
	if err := s.checkPrinted(parsed); err != nil || document.namespace == "" {
		return parsed.Text(), err
	}

	objects := withoutNamespace(parsed.Docs)
	for _, object := range objects {
		s.charts.strays = append(s.charts.strays, stray{kindOf(object), object.GetName(), document.namespace})
	}
	if !s.ChartNamespaces || len(objects) == 0 {
		return parsed.Text(), nil
	}
	for _, object := range objects {
		// As kustomize's own namespace does, so that a patch finds it under either ID.
		object.StorePreviousId()
		if err := object.SetNamespace(document.namespace); err != nil {
			return nil, err
		}
	}
	parsed.Touch()
	return parsed.ForKustomize()
}

// withoutNamespace returns the objects that have none, and may need one.
func withoutNamespace(docs []*yaml.Node) (objects []*resource.Resource) {
	for _, doc := range docs {
		object := &resource.Resource{RNode: *kyaml.NewRNode(doc)}
		switch {
		case yamldoc.IsList(doc):
			objects = append(objects, withoutNamespace(yamldoc.Lookup(doc, "items").Content)...)
		case object.GetName() != "" && object.GetNamespace() == "" && kubeapi.ScopeOf(kindOf(object)) != kubeapi.Cluster:
			objects = append(objects, object)
		}
	}
	return objects
}

func kindOf(object *resource.Resource) manifest.GroupKind {
	return manifest.KindOf(object.GetApiVersion(), object.GetKind())
}

// stray is a chart's object that ChartNamespaces would put into its release's namespace.
type stray struct {
	kind          manifest.GroupKind
	name, release string
}

func (c charts) inReleaseNamespace(objects []manifest.Object) (ids []manifest.ID) {
	for _, object := range objects {
		id := object.ID()
		if slices.ContainsFunc(c.strays, func(stray stray) bool {
			return stray.kind == id.GroupKind && stray.release == id.Namespace && strings.Contains(id.Name, stray.name)
		}) {
			ids = append(ids, id)
		}
	}
	return ids
}

// warnOfStrays names those that no patch has given a namespace.
func (s *session) warnOfStrays(objects []manifest.Object) {
	clusterScoped := map[manifest.GroupKind]bool{}
	for _, object := range objects {
		if spec := manifest.Get[manifest.Fields](object.Fields, "spec"); object.ID().GroupKind == manifest.CRD && spec["scope"] == string(kubeapi.Cluster) {
			clusterScoped[manifest.GroupKind{Group: manifest.Get[string](spec, "group"), Kind: manifest.Get[string](spec, "names", "kind")}] = true
		}
	}
	var named []string
	for _, object := range objects {
		id := object.ID()
		// Its name may have a prefix or a suffix by now.
		i := slices.IndexFunc(s.charts.strays, func(stray stray) bool { return stray.kind == id.GroupKind && strings.Contains(id.Name, stray.name) })
		if i >= 0 && id.Namespace == "" && !clusterScoped[id.GroupKind] && s.charts.strays[i].release != "default" {
			named = append(named, id.Kind+" "+id.Name+" ("+s.charts.strays[i].release+")")
		}
	}
	if named != nil {
		slices.Sort(named)
		s.tree.Notes.Warn(problem.New("Chart objects without a namespace",
			"A chart gives these objects no namespace, so they get default_namespace rather than their release's, and their references to generated ConfigMaps and Secrets are not renamed: %s. Set chart_namespaces = true. That moves any that are live in another namespace, by deleting and creating them.",
			strings.Join(named, ", ")))
	}
}
