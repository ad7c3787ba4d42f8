package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/apply/live"
)

// checkDataSource has no outputs. It only warns.
type checkDataSource struct{}

func newCheck() datasource.DataSource { return checkDataSource{} }

type checkModel struct {
	Applied map[string]struct {
		Manifest string   `tfsdk:"manifest"`
		Live     string   `tfsdk:"live"`
		Fields   []string `tfsdk:"fields"`
		Ignored  []string `tfsdk:"ignored"`
	} `tfsdk:"applied"`
	Awaited map[string]struct {
		Live       []string `tfsdk:"live"`
		Rollout    bool     `tfsdk:"rollout"`
		Conditions []string `tfsdk:"conditions"`
	} `tfsdk:"awaited"`
	Scaled map[string]struct {
		Live    *int64 `tfsdk:"live"`
		Planned *int64 `tfsdk:"planned"`
	} `tfsdk:"scaled"`
}

func (checkDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = "kustomization_check"
}

func (checkDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	text := func(description string) schema.Attribute {
		return schema.StringAttribute{Required: true, MarkdownDescription: description}
	}
	texts := func(description string) schema.Attribute {
		return schema.ListAttribute{Required: true, ElementType: types.StringType, MarkdownDescription: description}
	}
	byID := func(description string, attributes map[string]schema.Attribute) schema.Attribute {
		return schema.MapNestedAttribute{Optional: true, MarkdownDescription: description, NestedObject: schema.NestedAttributeObject{Attributes: attributes}}
	}
	response.Schema = schema.Schema{
		MarkdownDescription: forModules + "It warns of each live object that differs from its manifest where `kubernetes_manifest` plans nothing, and of each that is not ready.",
		Attributes: map[string]schema.Attribute{
			"applied": byID("ID to an object to compare.", map[string]schema.Attribute{
				"manifest": text("What was sent, as JSON."),
				"live":     text("What the cluster has, as JSON."),
				"fields":   texts("The paths to compare. Where the manifest has nothing, the live value must be empty."),
				"ignored":  texts("The paths that the cluster may change."),
			}),
			"awaited": byID("ID to an object that an apply waits for.", map[string]schema.Attribute{
				"live":       texts("What the cluster has, as JSON. The list is empty if the object does not exist."),
				"rollout":    schema.BoolAttribute{Required: true, MarkdownDescription: "Whether it must have rolled out."},
				"conditions": texts("The conditions that must be `True`."),
			}),
			"scaled": byID("ID to an autoscaled workload.", map[string]schema.Attribute{
				"live":    schema.Int64Attribute{Optional: true, MarkdownDescription: "Its replica count in the cluster."},
				"planned": schema.Int64Attribute{Optional: true, MarkdownDescription: "The count that an update would send."},
			}),
		},
	}
}

func (checkDataSource) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	var model checkModel
	if response.Diagnostics.Append(request.Config.Get(ctx, &model)...); response.Diagnostics.HasError() {
		return
	}
	var parse jsonParser
	objects := live.Objects{Applied: map[string]live.Applied{}, Awaited: map[string]live.Awaited{}, Scaled: map[string]live.Scaled{}}
	for id, object := range model.Applied {
		objects.Applied[id] = live.Applied{Manifest: parse.object(object.Manifest).Fields, Live: parse.object(object.Live).Fields, Fields: object.Fields, Ignored: object.Ignored}
	}
	for id, object := range model.Awaited {
		for _, text := range object.Live {
			objects.Awaited[id] = live.Awaited{Live: parse.object(text), Rollout: object.Rollout, Conditions: object.Conditions}
		}
	}
	for id, counts := range model.Scaled {
		if counts.Live != nil && counts.Planned != nil {
			objects.Scaled[id] = live.Scaled{Live: *counts.Live, Planned: *counts.Planned}
		}
	}

	noArguments := config{cty.EmptyObjectVal}
	if parse.err != nil {
		response.Diagnostics.Append(errorDiagnostic(parse.err, noArguments))
		return
	}
	response.Diagnostics.Append(warningDiagnostics(objects.Warnings(), noArguments)...)
	// With the arguments, state would hold each object twice more.
	response.Diagnostics.Append(response.State.Set(ctx, checkModel{})...)
}
