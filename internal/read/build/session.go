package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/provenance"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/chartcheck"
	"terraform-provider-kustomization/internal/read/source"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// session is the state of one build.
type session struct {
	Request
	// ctx is kept because kustomize's hooks take none.
	ctx  context.Context
	tree *source.Tree

	changesSchema bool
	charts        charts
	// dropsSpares leaves out the charts' objects for which isSpare holds.
	dropsSpares bool
}

// build runs kustomize a second time if it has refused names that Helm would take. The first
// run has all objects, since a patch may need one that the second leaves out.
func build(ctx context.Context, request Request) (manifest.Result, error) {
	first := &session{Request: request, ctx: ctx}
	result, err := first.run()
	if err != nil && first.charts.hasSpares && refusedName.MatchString(err.Error()) {
		return (&session{Request: request, ctx: ctx, dropsSpares: true}).run()
	}
	return result, err
}

var refusedName = regexp.MustCompile(`^` + duplicateObject + `|missing metadata\.name`)

func (s *session) run() (_ manifest.Result, err error) {
	s.charts.rendered = map[manifest.ID]bool{}
	defer func() {
		if s.changesSchema {
			openapi.ResetOpenAPI()
		}
	}()
	if s.tree, err = source.Open(s.ctx, s.Request.Request, s.resetSchema); err != nil {
		return manifest.Result{}, err
	}
	var helm string
	if s.Options.Helm || s.Options.AlphaPlugins || s.tree.HasRemote {
		programs, err := supervisePrograms(s.ctx, s.standIn())
		if err != nil {
			return manifest.Result{}, err
		}
		defer programs.close()
		helm = programs.helm
	}

	resources, err := s.kustomize(krustyOptions(s.Options, helm))
	if failure := s.tree.Notes.Failure; failure != nil {
		return manifest.Result{}, failure
	} else if err != nil {
		return manifest.Result{}, s.explain(err)
	}
	objects, err := s.objects(resources)
	if err != nil {
		return manifest.Result{}, err
	}
	inReleaseNamespace := s.charts.collect(objects)
	judge := chartcheck.Judge{Accept: s.Accept, DefaultNamespace: s.DefaultNamespace, Hide: s.tree.Notes.Secrets.Hide}
	if err := judge.Stop(s.charts.releases); err != nil {
		return manifest.Result{}, err
	}
	s.tree.Notes.Warn(judge.MissingCRDs(s.charts.releases, objects))
	s.tree.WarnOfUnreadFiles()
	return manifest.Result{Objects: objects, Warnings: s.tree.Notes.Warnings, InReleaseNamespace: inReleaseNamespace, Copies: s.tree.Notes.Copies}, nil
}

func (s *session) standIn() standIn {
	return standIn{
		Options:     chartcheck.Options{AsInstalled: s.Typed, FollowHooks: s.FollowHooks},
		Helm:        cmp.Or(s.Options.HelmPath, "helm"),
		APIVersions: s.Options.HelmAPIVersions,
		KubeVersion: s.Options.HelmKubeVersion,
		ConfigHome:  os.Getenv("HELM_CONFIG_HOME"),
	}
}

func (s *session) kustomize(options *krusty.Options) (resources resmap.ResMap, err error) {
	installHooks()
	running.Store(s)
	defer func() {
		running.Store(nil)
		if cause := recover(); cause != nil {
			s.changesSchema = true // It may have been left half loaded.
			err = fmt.Errorf("%s%v", crashPrefix, cause)
		}
	}()
	return krusty.MakeKustomizer(options).Run(s.tree.FileSystem(), s.tree.Root)
}

// resetSchema gives a build with a schema of its own a clean slate, and one to
// the next build. Reloading the built-in schema is too slow to do every time.
func (s *session) resetSchema() {
	if !s.changesSchema {
		s.changesSchema = true
		openapi.ResetOpenAPI()
	}
}

func (s *session) objects(resources resmap.ResMap) (objects []manifest.Object, err error) {
	// The library would put this provider's version in managedByLabel.
	ownLabel := "kustomize-" + provenance.GetProvenance().Semver()

	objects = make([]manifest.Object, resources.Size())
	for i, resource := range resources.Resources() {
		if label := yamldoc.Lookup(resource.YNode(), "metadata", "labels", konfig.ManagedbyLabelKey); label.Value == ownLabel {
			label.Value = "kustomize-" + KustomizeVersion
		}
		hashed := isHashed(resource)
		if objects[i], err = s.tree.Object(resource.YNode()); err != nil {
			return nil, err
		}
		objects[i].Hashed = hashed
		resource.YNode().Content = nil // So that a large build is not held twice.
	}
	return objects, nil
}
