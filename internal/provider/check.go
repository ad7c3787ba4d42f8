package provider

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/apply/live"
	"terraform-provider-kustomization/internal/manifest"
)

// checkDataSource compares what modules/kustomization has read from the cluster with what it asks for.
type checkDataSource struct{}

func newCheck() datasource.DataSource { return checkDataSource{} }

type checkModel struct {
	Applied map[string]struct {
		Manifest string   `tfsdk:"manifest"`
		Live     string   `tfsdk:"live"`
		Fields   []string `tfsdk:"fields"`
		Ignored  []string `tfsdk:"ignored"`

		Namespace string `tfsdk:"namespace"`
		Manager   string `tfsdk:"manager"`
		Sensitive bool   `tfsdk:"sensitive"`
		Rewritten bool   `tfsdk:"rewritten"`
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
	LookedUp map[string]struct {
		Manifest string   `tfsdk:"manifest"`
		Live     string   `tfsdk:"live"`
		Empties  string   `tfsdk:"empties"`
		Computed []string `tfsdk:"computed"`
	} `tfsdk:"looked_up"`
	Retried map[string]struct {
		Manifest string   `tfsdk:"manifest"`
		Live     []string `tfsdk:"live"`
		Computed []string `tfsdk:"computed"`
	} `tfsdk:"retried"`
	Pending []string `tfsdk:"pending"`

	Stops   []string               `tfsdk:"stops"`
	Drifted []string               `tfsdk:"drifted"`
	Repairs map[string]repairModel `tfsdk:"repairs"`
}

type repairModel struct {
	Manifest string   `tfsdk:"manifest"`
	Computed []string `tfsdk:"computed"`
	Retyped  []string `tfsdk:"retyped"`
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
		MarkdownDescription: forModules + "It compares live objects with their manifests, and warns of each that is not ready or is held back.",
		Attributes: map[string]schema.Attribute{
			"applied": byID("ID to an object to compare.", map[string]schema.Attribute{
				"manifest": text("What was sent, as JSON."),
				"live":     text("What the cluster has, as JSON."),
				"fields":   texts("The paths to compare. Where the manifest has nothing, the live value must be empty."),
				"ignored":  texts("The paths that the cluster may change."),

				"namespace": text("Its namespace in the cluster, or `\"\"`."),
				"manager":   text("The module's `field_manager`."),
				"sensitive": schema.BoolAttribute{Required: true, MarkdownDescription: "Whether to keep its values out of messages."},
				"rewritten": schema.BoolAttribute{Required: true, MarkdownDescription: "Whether it is in `rewritten_by_webhooks`."},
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
			"looked_up": byID("ID to an object that is yet to be planned.", map[string]schema.Attribute{
				"manifest": text("What is to be sent, as JSON."),
				"live":     text("What the cluster has, as JSON."),
				"empties":  text("The JSON of a map from a path to the explicit empty value there."),
				"computed": texts("The paths that the cluster may change."),
			}),
			"retried": byID("ID to a workload of an install that has failed.", map[string]schema.Attribute{
				"manifest": text("What is to be sent, as JSON."),
				"live":     texts("What the cluster has, as JSON. The list is empty if the object does not exist."),
				"computed": texts("The paths that the cluster may change."),
			}),
			"pending": schema.ListAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: "The IDs that are held back until their CRD is installed or upgraded."},

			"stops":   textListOutput("Why the plan must stop, if it must."),
			"drifted": textListOutput("The IDs in `looked_up` that `kubernetes_manifest` will put back."),
			"repairs": schema.MapNestedAttribute{Computed: true, Sensitive: true, MarkdownDescription: "ID in `looked_up` to what puts its empty values back.", NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{
					"manifest": textOutput("The object, as JSON."),
					"computed": textListOutput("More `computed_fields`."),
					"retyped":  textListOutput("The top-level fields to spell as `tolist([])`."),
				},
			}},
		},
	}
}

func (checkDataSource) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	var model checkModel
	if response.Diagnostics.Append(request.Config.Get(ctx, &model)...); response.Diagnostics.HasError() {
		return
	}
	var parse jsonParser
	objects := live.Objects{Applied: map[string]live.Applied{}, Awaited: map[string]live.Awaited{}, Scaled: map[string]live.Scaled{}, Retried: map[string]live.Applied{}, Pending: model.Pending}
	for id, object := range model.Applied {
		objects.Applied[id] = live.Applied{
			Manifest: parse.object(object.Manifest).Fields, Live: parse.object(object.Live).Fields,
			Fields: object.Fields, Ignored: object.Ignored, Namespace: object.Namespace, FieldManager: object.Manager, IsSensitive: object.Sensitive, IsRewritten: object.Rewritten,
		}
	}
	for id, object := range model.Awaited {
		for _, text := range object.Live {
			objects.Awaited[id] = live.Awaited{Live: parse.object(text), Rollout: object.Rollout, Conditions: object.Conditions}
		}
	}
	for id, object := range model.Retried {
		for _, text := range object.Live {
			objects.Retried[id] = live.Applied{Manifest: parse.object(object.Manifest).Fields, Live: parse.object(text).Fields, Fields: []string{"spec"}, Ignored: object.Computed}
		}
	}
	for id, counts := range model.Scaled {
		if counts.Live != nil && counts.Planned != nil {
			objects.Scaled[id] = live.Scaled{Live: *counts.Live, Planned: *counts.Planned}
		}
	}

	// With the arguments, state would hold each object twice more.
	state := checkModel{Stops: []string{}, Drifted: []string{}, Repairs: map[string]repairModel{}}
	for _, id := range slices.Sorted(maps.Keys(model.LookedUp)) {
		given := model.LookedUp[id]
		object := live.LookedUp{Manifest: parse.object(given.Manifest), Live: parse.object(given.Live), Empties: parse.object(given.Empties).Fields, Computed: given.Computed}
		if object.HasDrifted() {
			state.Drifted = append(state.Drifted, id)
		}
		if repair, isNeeded := object.Repair(); isNeeded {
			text, err := manifest.JSON(repair.Manifest.Fields)
			parse.err = cmp.Or(parse.err, err)
			state.Repairs[id] = repairModel{Manifest: text, Computed: repair.Computed, Retyped: append([]string{}, repair.Retyped...)}
		}
	}

	noArguments := config{cty.EmptyObjectVal}
	if parse.err != nil {
		response.Diagnostics.Append(errorDiagnostic(parse.err, noArguments))
		return
	}
	// An error here would stop a destroy too, so the module raises the stops itself.
	stops, warnings := objects.Verdict()
	for _, stop := range stops {
		state.Stops = append(state.Stops, stop.Summary+":\n"+stop.Detail)
	}
	response.Diagnostics.Append(warningDiagnostics(warnings, noArguments)...)
	response.Diagnostics.Append(response.State.Set(ctx, state)...)
}
