package build

import (
	"context"
	"fmt"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/provenance"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"terraform-provider-kustomization/internal/manifest"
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
}

func (s *session) run() (_ manifest.Result, err error) {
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
		programs, err := supervisePrograms(s.ctx, s.Options.HelmPath)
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
	s.warnOfCharts(objects)
	s.tree.WarnOfUnreadFiles()
	return manifest.Result{Objects: objects, Warnings: s.tree.Notes.Warnings, InReleaseNamespace: s.charts.inReleaseNamespace(objects)}, nil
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
