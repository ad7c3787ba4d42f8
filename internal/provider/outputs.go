package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-kustomization/internal/catalog"
	"terraform-provider-kustomization/internal/stage"
)

var outputAttributes = map[string]schema.Attribute{
	"id":         schema.StringAttribute{Computed: true, MarkdownDescription: "A hash of the result."},
	"ids":        schema.SetAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: "Each object's ID: `group/Kind/namespace/name`, with `_` for an empty part."},
	"ids_prio":   schema.ListAttribute{Computed: true, ElementType: types.SetType{ElemType: types.StringType}, MarkdownDescription: "The IDs in three tiers: CRDs and Namespaces, then workloads and what they need, then the rest."},
	"manifests":  textMapOutput("ID to the object, as JSON. It holds Secrets, so don't print it."),
	"import_ids": textMapOutput("ID to the import ID for `kubernetes_manifest`."),
	"manifest_overrides": textMapOutput("ID to the JSON that `modules/kustomization` sends in place of the one in `manifests`, together with its `computed_fields`. " +
		"It has the Services whose node ports the server allocates and, without `normalize`, Secrets with their values in `data`. Don't print it."),
	"kubectl_overrides": textMapOutput("ID to the JSON that `modules/kubectl` sends in place of the one in `manifests`: the object without the rewrites that only `kubernetes_manifest` needs. Don't print it."),
	"reviews":           textMapOutput("ID to the object as the modules' `review` shows it, as JSON. It holds no value of a Secret."),
	"objects": schema.MapNestedAttribute{
		Computed:            true,
		MarkdownDescription: "ID to what it takes to apply the object.",
		NestedObject:        objectDescription,
	},
}

// objectAttributes has the schema and the value of each attribute of objects.
var objectAttributes = map[string]struct {
	schema.Attribute
	value func(catalog.Entry) any
}{
	"api_version":     {textOutput("Its `apiVersion`."), func(e catalog.Entry) any { return e.APIVersion }},
	"kind":            {textOutput("Its kind."), func(e catalog.Entry) any { return e.ID.Kind }},
	"group_kind":      {textOutput("Its `group/Kind`."), func(e catalog.Entry) any { return e.ID.GroupKind.String() }},
	"namespace":       {textOutput("Its namespace, or `\"\"`."), func(e catalog.Entry) any { return e.ID.Namespace }},
	"name":            {textOutput("Its name."), func(e catalog.Entry) any { return e.ID.Name }},
	"stage":           {textOutput("`definitions`, `config`, `setup`, `workloads`, `rest`, `extensions` or `finish`."), func(e catalog.Entry) any { return string(e.Stage) }},
	"computed_fields": {textListOutput("The `computed_fields` for its `kubernetes_manifest`."), func(e catalog.Entry) any { return textValues(e.ComputedFields) }},
	"rollout":         {flagOutput("Whether a rollout wait works on it."), func(e catalog.Entry) any { return e.Rollout }},
	"condition":       {textOutput("The condition that later stages always wait for, or `\"\"`."), func(e catalog.Entry) any { return e.Condition }},
	"job_spec":        {textOutput("For a Job, the JSON of the fields whose change replaces it. Otherwise `\"\"`."), func(e catalog.Entry) any { return e.JobSpec }},
	"keep":            {flagOutput("Whether an annotation asks Helm, Flux or Argo CD never to delete it."), func(e catalog.Entry) any { return e.Keep }},
	"repeated_key":    {flagOutput("Whether a list in it has two entries with one key, which server-side apply refuses."), func(e catalog.Entry) any { return e.RepeatedKey }},
	"built_in":        {flagOutput("Whether its kind is part of Kubernetes."), func(e catalog.Entry) any { return e.BuiltIn }},
	"crd":             {textOutput("The name of its CRD if that is in the build, or `\"\"`."), func(e catalog.Entry) any { return e.CRD }},
	"crd_names":       {textListOutput("The names under which to look for its CRD in the cluster."), func(e catalog.Entry) any { return textValues(e.CRDNames) }},
	"placeholders": {
		textListOutput("The key of each `__TF__<key>__TF__` in it. In `setup` and `finish` there is one more, which stops a module that lacks those stages."),
		func(e catalog.Entry) any { return textValues(e.Placeholders) },
	},
}

var objectDescription = func() schema.NestedAttributeObject {
	description := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{}}
	for name, attribute := range objectAttributes {
		description.Attributes[name] = attribute.Attribute
	}
	return description
}()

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
	objectType, _ := objectDescription.Type().TerraformType(context.Background()).(tftypes.Object)
	setType := tftypes.Set{ElementType: tftypes.String}

	var ids []tftypes.Value
	var tiers [stage.Tiers][]tftypes.Value
	objects, texts := valueMap{}, map[string]valueMap{"manifests": {}, "manifest_overrides": {}, "kubectl_overrides": {}, "reviews": {}, "import_ids": {}}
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
		attributes := valueMap{}
		for name, attribute := range objectAttributes {
			attributes[name] = tftypes.NewValue(objectType.AttributeTypes[name], attribute.value(entry))
		}
		objects[id] = tftypes.NewValue(objectType, attributes)
	}
	var tierSets []tftypes.Value
	for _, tier := range tiers {
		tierSets = append(tierSets, tftypes.NewValue(setType, tier))
	}

	outputs := map[string]any{"id": result.Hash(), "ids": ids, "ids_prio": tierSets, "objects": objects}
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
