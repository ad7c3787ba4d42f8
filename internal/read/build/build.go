// Package build runs kustomize in-process, and is its only caller.
//
// As a library, kustomize keeps global state, exits on some inputs, cannot be
// cancelled, and quotes Secrets in its errors. So a build runs alone, under hooks
// that can stop it, and has its errors rewritten.
package build

import (
	"context"
	"time"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/source"
)

// KustomizeVersion is the CLI release that goes with the library in go.mod.
const KustomizeVersion = "v5.8.2"

// Request describes one build.
type Request struct {
	source.Request
	// ChartNamespaces puts a chart's objects that have no namespace into their release's.
	ChartNamespaces bool
	// FollowHooks says that hooks for a test, a delete or a rollback will be left out.
	FollowHooks bool
	// Accept selects the objects that may differ from what Helm gives.
	Accept manifest.Selection
	// DefaultNamespace completes the IDs that Accept is compared with.
	DefaultNamespace string
	Timeout          time.Duration
}

// Run builds. It is safe for concurrent use.
func Run(ctx context.Context, request Request) (manifest.Result, error) {
	return exclusively(ctx, request, func(ctx context.Context) (manifest.Result, error) {
		return build(ctx, request)
	})
}

func krustyOptions(o source.Options, helm string) *krusty.Options {
	// The default order is none; sorting is quadratic, and IDs make it moot.
	options := krusty.MakeDefaultOptions()
	if o.LoadAnywhere {
		options.LoadRestrictions = types.LoadRestrictionsNone
	}
	if o.AlphaPlugins {
		options.PluginConfig.PluginRestrictions = types.PluginRestrictionsNone
	}
	options.PluginConfig.FnpLoadingOptions.EnableExec = o.Exec
	options.PluginConfig.HelmConfig = types.HelmConfig{Enabled: o.Helm, Command: helm}
	return options
}
