package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/watchdog"
	"terraform-provider-kustomization/internal/shape/catalog"
)

// dataSource is what the data sources share. They differ only in their own
// arguments and in how they come by their objects.
type dataSource struct {
	name     string
	schema   func() schema.Schema
	objects  func(context.Context, config, common) (manifest.Result, error)
	settings settings
}

var _ datasource.DataSourceWithConfigure = (*dataSource)(nil)

func (d *dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = d.name
}

func (d *dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	response.Schema = d.schema()
	maps.Copy(response.Schema.Attributes, commonArguments)
	maps.Copy(response.Schema.Attributes, outputAttributes)
}

func (d *dataSource) Configure(_ context.Context, request datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.settings, _ = request.ProviderData.(settings)
}

func (d *dataSource) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	config, err := configOf(request.Config.Raw)
	var result *catalog.Catalog
	if err == nil {
		result, err = d.read(ctx, config)
	}
	if err != nil {
		response.Diagnostics.Append(errorDiagnostic(err, config))
		return
	}
	deliver(ctx, request.Config.Schema.Type().TerraformType(ctx), result)
	response.Diagnostics.Append(warningDiagnostics(result.Warnings, config)...)
}

func (d *dataSource) read(ctx context.Context, config config) (*catalog.Catalog, error) {
	common, err := commonOf(config)
	if err != nil {
		return nil, err
	}
	common.KbstTiers = d.settings.KbstTiers.ValueBool()

	input, err := d.objects(ctx, config, common)
	if err != nil {
		return nil, err
	}
	result, err := watchdog.Run(ctx, common.timeout, func(ctx context.Context) (*catalog.Catalog, error) {
		if err := common.variables.Apply(ctx, input.Objects, common.Normalize != nil); err != nil {
			return nil, err
		}
		return catalog.New(input.Objects, common.Options)
	})
	if err != nil {
		return nil, err
	}
	result.Warnings = append(input.Warnings, result.Warnings...)
	return result, nil
}
