package provider

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/stage"
)

// forModules starts the description of what users have no need to call or read.
const forModules = "**For the modules only.** "

var outputAttributes = map[string]schema.Attribute{
	"id":         textOutput("A hash of the result."),
	"ids":        schema.SetAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: "Each object's ID: `group/Kind/namespace/name`, with `_` for an empty part."},
	"ids_prio":   schema.ListAttribute{Computed: true, ElementType: types.SetType{ElemType: types.StringType}, MarkdownDescription: "The IDs in three tiers: CRDs and Namespaces, then workloads and what they need, then the rest."},
	"manifests":  textMapOutput("ID to the object, as JSON. It holds Secrets, so don't print it."),
	"import_ids": textMapOutput("ID to the import ID for `kubernetes_manifest`."),
	"objects":    objectColumns.output("ID to what it takes to apply the object."),

	"manifest_overrides": textMapOutput(forModules + "ID to the JSON that `modules/kustomization` sends in place of the one in `manifests`, together with its `computed_fields`. " +
		"It has the Services whose addresses or ports the server allocates and, without `normalize`, Secrets with their values in `data`. Don't print it."),
	"kubectl_overrides": textMapOutput(forModules + "ID to the JSON that `modules/kubectl` sends in place of the one in `manifests`: the object without the rewrites that only `kubernetes_manifest` needs. Don't print it."),
	"kubectl":           kubectlColumns.output(forModules + "ID to how `modules/kubectl` applies the object. Don't print it."),
	"reviews":           textMapOutput(forModules + "ID to the object as the modules' `review` shows it, as JSON. It holds no value of a Secret."),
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

// withOutputs returns the state: the configuration, with its outputs set.
func withOutputs(config tftypes.Value, result *catalog.Catalog) (tftypes.Value, error) {
	var arguments map[string]tftypes.Value
	if err := config.As(&arguments); err != nil {
		return tftypes.Value{}, err
	}
	state := maps.Clone(arguments)
	setType := tftypes.Set{ElementType: tftypes.String}

	var ids []tftypes.Value
	var tiers [stage.Tiers][]tftypes.Value
	texts := map[string]valueMap{"manifests": {}, "manifest_overrides": {}, "kubectl_overrides": {}, "reviews": {}, "import_ids": {}}
	for _, entry := range result.Entries {
		id := entry.ID.String()
		ids, tiers[entry.Tier] = append(ids, textValue(id)), append(tiers[entry.Tier], textValue(id))
		for output, text := range map[string]string{
			"manifests": entry.JSON, "manifest_overrides": entry.ManifestJSON, "kubectl_overrides": entry.KubectlJSON, "reviews": entry.ReviewJSON, "import_ids": entry.ImportID,
		} {
			if text != "" {
				texts[output][id] = textValue(text)
			}
		}
	}
	var tierSets []tftypes.Value
	for _, tier := range tiers {
		tierSets = append(tierSets, tftypes.NewValue(setType, tier))
	}

	outputs := map[string]any{
		"id": result.Hash(), "ids": ids, "ids_prio": tierSets,
		"objects": objectColumns.rows(result.Entries), "kubectl": kubectlColumns.rows(result.Entries),
	}
	for name, value := range texts {
		outputs[name] = value
	}
	for name, value := range outputs {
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
