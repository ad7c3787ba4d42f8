package provider

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/apply/fit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
	"terraform-provider-kustomization/internal/shape/normalize"
)

// fitDataSource is what modules/kustomization calls with what it has read from the cluster.
type fitDataSource struct{}

func newFit() datasource.DataSource { return fitDataSource{} }

type fitModel struct {
	Manifests        map[string]string `tfsdk:"manifests"`
	LiveCRDs         []string          `tfsdk:"live_crds"`
	NextCRDs         []string          `tfsdk:"next_crds"`
	ExternalKinds    []string          `tfsdk:"external_kinds"`
	Autoscaled       []string          `tfsdk:"autoscaled"`
	Webhooks         []string          `tfsdk:"webhooks"`
	Rewritten        []string          `tfsdk:"rewritten"`
	LiveObjects      map[string]string `tfsdk:"live_objects"`
	Normalize        *bool             `tfsdk:"normalize"`
	DefaultNamespace types.String      `tfsdk:"default_namespace"`
	Accept           []string          `tfsdk:"accept"`
	Unwarned         []string          `tfsdk:"ignore_manifest_warnings"`

	Objects     map[string]fittedModel `tfsdk:"objects"`
	InterimCRDs map[string]string      `tfsdk:"interim_crds"`
}

type fittedModel struct {
	Manifest         string   `tfsdk:"manifest"`
	Namespace        string   `tfsdk:"namespace"`
	ImportID         string   `tfsdk:"import_id"`
	ComputedFields   []string `tfsdk:"computed_fields"`
	UnrepairedFields []string `tfsdk:"unrepaired_fields"`
	CountField       string   `tfsdk:"count_field"`
	ReplacedOnEdit   bool     `tfsdk:"replaced_on_edit"`
	Lacks            string   `tfsdk:"lacks"`
	LiveAPIVersion   string   `tfsdk:"live_api_version"`
}

func (fitDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = "kustomization_fit"
}

func (fitDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	texts := func(description string) schema.Attribute {
		return schema.ListAttribute{Optional: true, Sensitive: true, ElementType: types.StringType, MarkdownDescription: description}
	}
	response.Schema = schema.Schema{
		MarkdownDescription: forModules + "It fits custom resources to the CRDs and webhooks that `modules/kustomization` has read from the cluster.",
		Attributes: map[string]schema.Attribute{
			"manifests":      schema.MapAttribute{Required: true, Sensitive: true, ElementType: types.StringType, MarkdownDescription: "ID to a custom resource, as JSON."},
			"live_crds":      texts("The cluster's CRDs for them, as JSON."),
			"next_crds":      texts("The CRDs that this apply installs, as JSON."),
			"external_kinds": texts("`group/Kind` of each CRD that another part of the configuration may upgrade."),
			"autoscaled":     texts("The IDs of those whose replica count an autoscaler sets."),
			"webhooks":       texts("The MutatingWebhookConfigurations of the cluster and of the build, as JSON."),
			"rewritten":      texts("`group/Kind` or IDs: more objects that a webhook may rewrite."),
			"live_objects": schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType,
				MarkdownDescription: "ID to the object as `kubernetes_resources` gives it, as JSON. When set, `objects` has these alone, each with its live content."},
			"normalize":                schema.BoolAttribute{Optional: true, MarkdownDescription: "That of the data source that built the objects."},
			"default_namespace":        schema.StringAttribute{Optional: true, MarkdownDescription: "That of the data source that built the objects."},
			"accept":                   texts("That of the data source that built the objects."),
			"ignore_manifest_warnings": texts("That of the data source that built the objects."),

			"interim_crds": schema.MapAttribute{Computed: true, Sensitive: true, ElementType: types.StringType,
				MarkdownDescription: "ID to a CRD of `next_crds`, with the fields put back that `live_objects` still use."},
			"objects": schema.MapNestedAttribute{Computed: true, Sensitive: true, MarkdownDescription: "ID to each object whose CRD is known.", NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{
					"manifest":          textOutput("The object, as JSON."),
					"namespace":         textOutput("Its namespace in the cluster, or `\"\"`."),
					"import_id":         textOutput("Its import ID for `kubernetes_manifest`."),
					"computed_fields":   textListOutput("The `computed_fields` that its schema, an autoscaler and webhooks call for."),
					"unrepaired_fields": textListOutput("Those of them at which the manifest's value should still hold."),
					"count_field":       textOutput("The field of its `spec` that an autoscaler sets, or `\"\"`."),
					"replaced_on_edit":  flagOutput("Whether `kubernetes_manifest` replaces it on any edit, for want of a schema."),
					"lacks":             textOutput("What the live CRD lacks for it: `fields`, `version` or `\"\"`."),
					"live_api_version":  textOutput("An `apiVersion` in which the cluster serves its kind now, or `\"\"`."),
				},
			}},
		},
	}
}

func (fitDataSource) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	var model fitModel
	if response.Diagnostics.Append(request.Config.Get(ctx, &model)...); response.Diagnostics.HasError() {
		return
	}
	noArguments := config{cty.EmptyObjectVal}
	state, err := model.read()
	if err != nil {
		response.Diagnostics.Append(errorDiagnostics(err, noArguments)...)
		return
	}
	response.Diagnostics.Append(response.State.Set(ctx, state)...)
}

// read returns the outputs alone. With the arguments, state would hold each CRD twice more.
func (m fitModel) read() (state fitModel, err error) {
	request, live, err := m.parse()
	if err != nil {
		return state, err
	}
	var objects map[string]fit.Fitted
	var interim []crd.Definition
	if m.LiveObjects == nil {
		objects, err = fit.Objects(request)
	} else {
		objects, interim, err = fit.Hold(request, live)
	}

	state = fitModel{Objects: map[string]fittedModel{}, InterimCRDs: map[string]string{}}
	printed := func(object manifest.Object) string {
		text, printErr := manifest.JSON(object.Fields)
		err = cmp.Or(err, printErr)
		return text
	}
	for id, object := range objects {
		state.Objects[id] = fittedModel{
			Manifest: printed(object.Object), Namespace: object.ID().Namespace, ImportID: object.ImportID(), ComputedFields: object.ComputedFields,
			UnrepairedFields: append([]string{}, object.UnrepairedFields...), CountField: object.CountField(), ReplacedOnEdit: object.ReplacedOnEdit, Lacks: string(object.Lacks), LiveAPIVersion: object.LiveAPIVersion,
		}
	}
	for _, definition := range interim {
		state.InterimCRDs[definition.ID().String()] = printed(definition.Object)
	}
	return state, err
}

func (m fitModel) parse() (request fit.Request, live map[string]manifest.Object, err error) {
	var parse jsonParser
	request = fit.Request{Objects: parse.objects(m.Manifests), Live: parse.definitions(m.LiveCRDs), Next: parse.definitions(m.NextCRDs), External: m.ExternalKinds, Accept: m.Accept, Unwarned: m.Unwarned}
	request.Autoscaled, request.Rewritten = m.Autoscaled, m.Rewritten
	for _, text := range m.Webhooks {
		request.Webhooks = append(request.Webhooks, parse.object(text))
	}
	if m.Normalize == nil || *m.Normalize {
		request.Normalize = &normalize.Options{DefaultNamespace: cmp.Or(m.DefaultNamespace.ValueString(), "default")}
	}
	live = parse.objects(m.LiveObjects)
	return request, live, parse.err
}
