package build

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/resource"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/chartcheck"
	"terraform-provider-kustomization/internal/read/hooks"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

var helmSource = regexp.MustCompile(`\A# Source: (\S+)\n`)

// followedAnnotation holds an object's index in charts.followed while kustomize renames
// and patches it. Kustomize keeps an annotation of this domain through any patch.
const followedAnnotation = konfig.ConfigAnnoDomain + "/followed"

// charts is what a build has learnt about its charts.
type charts struct {
	releases []chartcheck.Release
	followed []followed
	// rendered holds the ID of each object so far.
	rendered map[manifest.ID]bool
	// hasSpares says that a chart has printed an object for which isSpare holds.
	hasSpares bool
}

// followed is a chart's object whose fate matters at the end of the build.
type followed struct {
	release int
	// id is as the chart rendered it.
	id manifest.ID
	// placedIn is the namespace that ChartNamespaces gave it.
	placedIn string
}

func (s *session) checkChartDocument(document chartDocument) ([]byte, error) {
	if len(document.report) > 0 {
		release := chartcheck.Release{Built: map[manifest.ID][]manifest.Object{}}
		if err := json.Unmarshal(document.report, &release.Report); err != nil {
			return nil, err
		}
		s.charts.releases = append(s.charts.releases, release)
	}
	name, text, file := "what helm printed", document.text, ""
	if source := helmSource.FindSubmatch(text); source != nil {
		file = string(source[1])
		name, text = name+" for "+file, text[len(source[0]):]
	}
	parsed, err := new(yamldoc.Reader).ParseLoosely(name, text)
	if err != nil {
		return nil, err
	}
	if err := s.checkPrinted(parsed); err != nil || len(s.charts.releases) == 0 {
		return parsed.Text(), err
	}

	hasChanged := false
	for _, object := range resourcesIn(parsed.Docs) {
		id := idOf(object)
		s.tree.Notes.AddOrigin(object.YNode(), cmp.Or(file, "the chart's crds folder"))
		release := s.charts.releases[len(s.charts.releases)-1]
		isMentioned := release.Mentions(id)
		if isMentioned {
			release.Built[id] = nil
		}
		if s.isSpare(object, document.namespace, file) && object.YNode() == parsed.Docs[0] {
			if s.charts.hasSpares = true; s.dropsSpares {
				return nil, nil
			}
		}
		placedIn := ""
		if s.ChartNamespaces && id.Name != "" && id.Namespace == "" && kubeapi.ScopeOf(id.GroupKind) != kubeapi.Cluster {
			placedIn = document.namespace
		}
		if isMentioned || placedIn != "" {
			if err := s.charts.follow(object, placedIn); err != nil {
				return nil, err
			}
			hasChanged = true
		}
	}
	if !hasChanged {
		return parsed.Text(), nil
	}
	parsed.Touch()
	return parsed.ForKustomize()
}

func (c *charts) follow(object *resource.Resource, placedIn string) error {
	c.followed = append(c.followed, followed{release: len(c.releases) - 1, id: idOf(object), placedIn: placedIn})
	annotations := object.GetAnnotations()
	annotations[followedAnnotation] = strconv.Itoa(len(c.followed) - 1)
	if err := object.SetAnnotations(annotations); err != nil || placedIn == "" {
		return err
	}
	// As kustomize's own namespace does, so that a patch finds it under either ID.
	object.StorePreviousId()
	return object.SetNamespace(placedIn)
}

// isSpare reports whether Helm would be content although the object's name is
// taken or missing, and the build loses nothing without it.
func (s *session) isSpare(object *resource.Resource, namespace, file string) bool {
	annotations := manifest.Fields{}
	for key, value := range object.GetAnnotations() {
		annotations[key] = value
	}
	if s.FollowHooks && hooks.Of(manifest.Object{Fields: manifest.Fields{"metadata": manifest.Fields{"annotations": annotations}}}).Never {
		return true
	}
	id := idOf(object)
	if kubeapi.ScopeOf(id.GroupKind) != kubeapi.Cluster {
		id.Namespace = cmp.Or(id.Namespace, namespace)
	}
	isRepeat := s.charts.rendered[id]
	s.charts.rendered[id] = true
	// Helm skips a CRD of a crds folder that exists. It prints hooks last, and one that
	// repeats an object is there to have that object early, unless it runs something.
	isEarlyCopy := annotations["helm.sh/hook"] != nil && id.GroupKind != manifest.Job && id.GroupKind != manifest.Pod
	return isRepeat && (isEarlyCopy || id.GroupKind == manifest.CRD && !strings.Contains(file, "/templates/"))
}

func resourcesIn(docs []*yaml.Node) (objects []*resource.Resource) {
	for _, doc := range docs {
		if yamldoc.IsList(doc) {
			objects = append(objects, resourcesIn(yamldoc.Lookup(doc, "items").Content)...)
		} else if doc.Kind == yaml.MappingNode {
			objects = append(objects, &resource.Resource{RNode: *kyaml.NewRNode(doc)})
		}
	}
	return objects
}

func idOf(object *resource.Resource) manifest.ID {
	return manifest.ID{GroupKind: manifest.KindOf(object.GetApiVersion(), object.GetKind()), Namespace: object.GetNamespace(), Name: object.GetName()}
}

// collect notes what has become of each followed object, and takes its annotation off.
func (c *charts) collect(objects []manifest.Object) (inReleaseNamespace []manifest.ID) {
	for _, object := range objects {
		i, err := strconv.Atoi(object.Annotation(followedAnnotation))
		if err != nil || i < 0 || i >= len(c.followed) {
			continue
		}
		metadata := manifest.Get[manifest.Fields](object.Fields, "metadata")
		annotations := manifest.Get[manifest.Fields](metadata, "annotations")
		if delete(annotations, followedAnnotation); len(annotations) == 0 {
			delete(metadata, "annotations")
		}
		origin := c.followed[i]
		built := c.releases[origin.release].Built
		built[origin.id] = append(built[origin.id], object)
		if origin.placedIn != "" && origin.placedIn == object.ID().Namespace {
			inReleaseNamespace = append(inReleaseNamespace, object.ID())
		}
	}
	return inReleaseNamespace
}
