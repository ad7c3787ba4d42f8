package provider

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/overlay"
	"terraform-provider-kustomization/internal/read/source"
)

func newOverlay() datasource.DataSource {
	return &dataSource[overlayModel]{name: "kustomization_overlay", schema: overlaySchema}
}

func overlaySchema() schema.Schema {
	attributes, blocks := overlay.Schema()
	attributes["root"] = schema.StringAttribute{
		Optional:            true,
		MarkdownDescription: "The directory that the overlay stands in. Relative paths start there, and files must lie in or below it. Default, the working directory.",
	}
	return withKustomizeArguments(schema.Schema{
		MarkdownDescription: "Builds a kustomization that is written in HCL. `\"\"`, `null` and a block of nothing but nulls mean unset; `0` and `false` are values.",
		Attributes:          attributes,
		Blocks:              blocks,
	})
}

// overlayModel leaves the fields of the kustomization to the overlay's table.
type overlayModel struct {
	kustomizeModel
	Root string       `tfsdk:"root"`
	Kind types.String `tfsdk:"kind"`
}

func (m overlayModel) check(ctx context.Context, config config) []error {
	_, requestErr := m.request(ctx)
	kustomization, err := overlay.Kustomization(config.Value)
	if err != nil {
		return []error{requestErr, err}
	}
	if len(kustomization.HelmCharts) > 0 && m.refusesHelm() {
		return []error{requestErr, problem.New("Helm is off", "The overlay has helm_charts. Remove enable_helm = false from kustomize_options.").At("kustomize_options")}
	}
	// Which API version is right depends on the kind.
	if m.Kind.IsUnknown() {
		kustomization.APIVersion = ""
	}
	return []error{requestErr, source.CheckOverlay(kustomization)}
}

func (m overlayModel) objects(ctx context.Context, config config, options options) (manifest.Result, error) {
	request, requestErr := m.request(ctx)
	kustomization, err := overlay.Kustomization(config.Value)
	if err := cmp.Or(requestErr, err); err != nil {
		return manifest.Result{}, err
	}
	request.Path, request.Overlay = m.Root, kustomization
	request.Options.Helm = request.Options.Helm || len(kustomization.HelmCharts) > 0 && !m.refusesHelm()
	return m.build(ctx, request, options)
}

func (m overlayModel) refusesHelm() bool {
	return slices.ContainsFunc(m.Switches, func(block kustomizeOptionsModel) bool { return !isOn(block.Helm, true) })
}
