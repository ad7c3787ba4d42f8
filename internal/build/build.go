// Package build runs kustomize in-process, and is its only caller.
//
// As a library, kustomize keeps global state, exits or overflows the stack on
// some inputs, drops parts of others, and quotes Secrets in its errors. So a
// build surveys the kustomizations first, forecasts their output, guards each
// file on its way in, runs alone, and has its errors rewritten.
package build

import (
	"cmp"
	"context"
	"time"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/manifest"
)

// Request describes one build.
type Request struct {
	// Path is the directory or URL to build, or the directory that Overlay stands in.
	Path    string
	Overlay *types.Kustomization
	// Files maps a path to content that exists only in memory.
	Files map[string]string
	// Render, if set, lets kustomize find a file as its template.
	Render  layerfs.Renderer
	Options Options
	// Typed is yamldoc.Reader's.
	Typed   bool
	Timeout time.Duration
}

// Options are kustomize's switches. None implies another.
type Options struct {
	AlphaPlugins, Exec, Helm bool
	HelmPath                 string
	// LoadAnywhere lets a kustomization read files outside its directory.
	LoadAnywhere bool
}

// Run builds. It is safe for concurrent use.
func Run(ctx context.Context, request Request) (manifest.Result, error) {
	return exclusively(ctx, request, func(ctx context.Context) (manifest.Result, error) {
		session, err := newSession(ctx, request)
		if err != nil {
			return manifest.Result{}, err
		}
		return session.run()
	})
}

func (o Options) forKrusty() *krusty.Options {
	// The default order is none; sorting is quadratic, and IDs make it moot.
	options := krusty.MakeDefaultOptions()
	if o.LoadAnywhere {
		options.LoadRestrictions = types.LoadRestrictionsNone
	}
	if o.AlphaPlugins {
		options.PluginConfig.PluginRestrictions = types.PluginRestrictionsNone
	}
	options.PluginConfig.FnpLoadingOptions.EnableExec = o.Exec
	options.PluginConfig.HelmConfig = types.HelmConfig{Enabled: o.Helm, Command: cmp.Or(o.HelmPath, "helm")}
	return options
}
