package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"terraform-provider-kustomization/internal/apply/reach"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/render"
	"terraform-provider-kustomization/internal/read/watchdog"
)

// model is the arguments of one data source.
type model interface {
	options() (options, error)
	// check finds the faults in its own arguments that need no files. It sees what is not yet known as unset.
	check(context.Context, config) []error
	objects(context.Context, config, options) (manifest.Result, error)
}

// dataSource is what the data sources share. They differ only in their own
// arguments and in how they come by their objects.
type dataSource[M model] struct {
	name     string
	schema   func() schema.Schema
	settings settings
}

var (
	_ datasource.DataSourceWithConfigure      = (*dataSource[buildModel])(nil)
	_ datasource.DataSourceWithValidateConfig = (*dataSource[buildModel])(nil)
)

func (d *dataSource[M]) Metadata(_ context.Context, _ datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = d.name
}

func (d *dataSource[M]) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	response.Schema = d.schema()
	maps.Copy(response.Schema.Attributes, commonArguments)
	maps.Copy(response.Schema.Attributes, outputAttributes)
}

func (d *dataSource[M]) Configure(_ context.Context, request datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.settings, _ = request.ProviderData.(settings)
}

// ValidateConfig runs for terraform validate, and again before each read, when all is known.
func (d *dataSource[M]) ValidateConfig(ctx context.Context, request datasource.ValidateConfigRequest, response *datasource.ValidateConfigResponse) {
	model, config, diagnostics := d.arguments(ctx, request.Config)
	if response.Diagnostics.Append(diagnostics...); diagnostics.HasError() {
		return
	}
	_, optionsErr := model.options()
	for _, err := range append([]error{optionsErr}, model.check(ctx, config)...) {
		if err != nil {
			response.Diagnostics.Append(errorDiagnostic(err, config))
		}
	}
}

func (d *dataSource[M]) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	model, config, diagnostics := d.arguments(ctx, request.Config)
	if response.Diagnostics.Append(diagnostics...); diagnostics.HasError() {
		return
	}
	result, err := d.read(ctx, request.Config, model, config)
	if err != nil {
		response.Diagnostics.Append(errorDiagnostics(err, config)...)
		return
	}
	deliver(ctx, request.Config.Schema.Type().TerraformType(ctx), result)
	response.Diagnostics.Append(warningDiagnostics(result.Warnings, config)...)
}

func (*dataSource[M]) arguments(ctx context.Context, given tfsdk.Config) (M, config, diag.Diagnostics) {
	model, diagnostics := modelOf[M](ctx, given)
	config, err := configOf(given.Raw)
	if err != nil {
		diagnostics.Append(errorDiagnostic(err, config))
	}
	return model, config, diagnostics
}

func (d *dataSource[M]) read(ctx context.Context, given tfsdk.Config, model M, config config) (*outputs, error) {
	options, err := model.options()
	if err != nil {
		return nil, err
	}
	options.KbstTiers = d.settings.KbstTiers.ValueBool()

	recording, templates := render.WithRecord(ctx)
	input, err := model.objects(recording, config, options)
	if err != nil {
		return nil, err
	}
	options.InReleaseNamespace = input.InReleaseNamespace
	result, err := watchdog.Run(ctx, options.timeout, func(ctx context.Context) (*outputs, error) {
		trace := reach.Of(ctx, reach.Read{Arguments: config.Value, Result: input, Rendered: templates.Rendered(), Again: d.readAgain(ctx, given, config, options)})
		if err := options.variables.Apply(ctx, input.Objects, options.Normalize != nil); err != nil {
			return nil, err
		}
		return outputsOf(input.Objects, options.Options, trace)
	})
	if err != nil {
		return nil, err
	}
	result.Warnings = append(input.Warnings, result.Warnings...)
	return result, nil
}
