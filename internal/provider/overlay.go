package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/overlay"
	"terraform-provider-kustomization/internal/read/source"
)

const overlayName = "kustomization_overlay"

func newOverlay() datasource.DataSource {
	return &dataSource{name: overlayName, schema: overlaySchema, objects: overlayObjects}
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

func checkOverlay(config config, isKnown isKnown) error {
	kustomization, err := overlay.Kustomization(config.Value)
	if err != nil {
		return err
	}
	if options, err := buildOptionsOf(config); err == nil && isKnown("kustomize_options") && !options.Helm && len(kustomization.HelmCharts) > 0 {
		return problem.New("Helm is off", "The overlay has helm_charts. Set enable_helm = true in kustomize_options.").At("kustomize_options")
	}
	// Which API version is right depends on the kind.
	if !isKnown("kind") {
		kustomization.APIVersion = ""
	}
	return source.CheckOverlay(kustomization)
}

func overlayObjects(ctx context.Context, config config, common common) (manifest.Result, error) {
	kustomization, err := overlay.Kustomization(config.Value)
	if err != nil {
		return manifest.Result{}, err
	}
	return kustomize(ctx, source.Request{Path: config.text("root"), Overlay: kustomization}, config, common)
}
