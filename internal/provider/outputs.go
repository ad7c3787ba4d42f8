package provider

import (
	"maps"
	"runtime/debug"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-kustomization/internal/apply/handover"
	"terraform-provider-kustomization/internal/apply/reach"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/stage"
)

// forModules starts the description of what users have no need to call or read.
const forModules = "**For the modules only.** "

var outputAttributes = map[string]schema.Attribute{
	"id":         textOutput("A hash of the IDs."),
	"ids":        schema.SetAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: "Each object's ID: `group/Kind/namespace/name`, with `_` for an empty part."},
	"ids_prio":   schema.ListAttribute{Computed: true, ElementType: types.SetType{ElemType: types.StringType}, MarkdownDescription: "The IDs in three tiers: CRDs and Namespaces, then workloads and what they need, then the rest."},
	"manifests":  textMapOutput("ID to the object, as JSON. It holds Secrets, so don't print it."),
	"import_ids": textMapOutput("ID to the import ID for `kubernetes_manifest`."),
	"objects":    objectColumns.output("ID to what it takes to apply the object."),
	"internal":   textOutput(forModules + "Its form changes between releases. It holds Secrets, so don't print it."),
}

func textOutput(description string) schema.Attribute {
	return schema.StringAttribute{Computed: true, MarkdownDescription: description}
}

func flagOutput(description string) schema.Attribute {
	return schema.BoolAttribute{Computed: true, MarkdownDescription: description}
}

func textListOutput(description string) schema.Attribute {
	return schema.ListAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: description}
}

func textMapOutput(description string) schema.Attribute {
	return schema.MapAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: description}
}

// outputs is the result of a read.
type outputs struct {
	*catalog.Catalog
	handover string
}

// largeHandover is the size from which a build leaves enough garbage to be worth a collection.
const largeHandover = 256 << 10

func outputsOf(objects []manifest.Object, options catalog.Options, trace reach.Trace) (*outputs, error) {
	built, err := catalog.New(slices.Clone(objects), options)
	if err != nil {
		return nil, err
	}
	described, err := handover.New(built, options, trace.Groups(objects, built)...)
	if err != nil {
		return nil, err
	}
	text, err := manifest.JSON(described)
	if len(text) > largeHandover {
		debug.FreeOSMemory() // Terraform is about to copy the result several times.
	}
	return &outputs{built, text}, err
}

// withOutputs returns the state: the configuration, with its outputs set.
func withOutputs(config tftypes.Value, result *outputs) (tftypes.Value, error) {
	var arguments map[string]tftypes.Value
	if err := config.As(&arguments); err != nil {
		return tftypes.Value{}, err
	}
	state := maps.Clone(arguments)
	setType := tftypes.Set{ElementType: tftypes.String}

	var ids []tftypes.Value
	var tiers [stage.Tiers][]tftypes.Value
	manifests, importIDs := valueMap{}, valueMap{}
	for _, entry := range result.Entries {
		id := entry.ID.String()
		ids, tiers[entry.Tier] = append(ids, textValue(id)), append(tiers[entry.Tier], textValue(id))
		manifests[id], importIDs[id] = textValue(entry.JSON), textValue(entry.Object.ImportID())
	}
	var tierSets []tftypes.Value
	for _, tier := range tiers {
		tierSets = append(tierSets, tftypes.NewValue(setType, tier))
	}

	for name, value := range map[string]any{
		"id": result.Hash(), "ids": ids, "ids_prio": tierSets, "manifests": manifests, "import_ids": importIDs,
		"objects": objectColumns.rows(result.Entries), "internal": result.handover,
	} {
		state[name] = tftypes.NewValue(state[name].Type(), value)
	}
	return tftypes.NewValue(config.Type(), state), nil
}

type valueMap = map[string]tftypes.Value

func textValue(text string) tftypes.Value { return tftypes.NewValue(tftypes.String, text) }

func textValues(texts []string) []tftypes.Value {
	values := make([]tftypes.Value, len(texts))
	for i, text := range texts {
		values[i] = textValue(text)
	}
	return values
}
