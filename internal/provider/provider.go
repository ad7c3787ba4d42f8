// Package provider is the Terraform provider: its data sources, their shared
// arguments and outputs, and diagnostics.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// Address is the provider's source. `make address` changes it, here and everywhere else.
const Address = "terraform.local/local/kustomization"

type kustomizationProvider struct {
	version string
}

// settings is the provider block.
type settings struct {
	KbstTiers types.Bool `tfsdk:"kbst_tiers"`
}

func (p kustomizationProvider) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName, response.Version = "kustomization", p.version
}

func (kustomizationProvider) Schema(_ context.Context, _ provider.SchemaRequest, response *provider.SchemaResponse) {
	response.Schema = schema.Schema{
		MarkdownDescription: "Builds kustomizations in-process, for other providers to apply. It never talks to a cluster.",
		Attributes: map[string]schema.Attribute{
			"kbst_tiers": schema.BoolAttribute{
				Optional:            true,
				MarkdownDescription: "Split `ids_prio` as kbst/kustomization does: Namespaces and CRDs, everything else, then webhook configurations. Stages, and so the modules, are unaffected.",
			},
		},
	}
}

func (kustomizationProvider) Configure(ctx context.Context, request provider.ConfigureRequest, response *provider.ConfigureResponse) {
	var settings settings
	response.Diagnostics.Append(request.Config.Get(ctx, &settings)...)
	if settings.KbstTiers.IsUnknown() {
		response.Diagnostics.AddAttributeError(path.Root("kbst_tiers"), "Unknown setting",
			"kbst_tiers decides the address of each object, so it must be known at plan time.")
	}
	response.DataSourceData = settings
}

func (kustomizationProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{newBuild, newBuildAlias, newCheck, newDocuments, newFit, newOverlay}
}

func (kustomizationProvider) Resources(context.Context) []func() resource.Resource { return nil }
