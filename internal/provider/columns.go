package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-kustomization/internal/shape/catalog"
)

// columns has the schema and the value of each attribute, for an output that maps IDs to objects.
type columns map[string]struct {
	schema.Attribute
	value func(catalog.Entry) any
}

var objectColumns = columns{
	"api_version":     {textOutput("Its `apiVersion`."), func(e catalog.Entry) any { return e.APIVersion }},
	"kind":            {textOutput("Its kind."), func(e catalog.Entry) any { return e.ID.Kind }},
	"group_kind":      {textOutput("Its `group/Kind`."), func(e catalog.Entry) any { return e.ID.GroupKind.String() }},
	"namespace":       {textOutput("Its namespace, or `\"\"`."), func(e catalog.Entry) any { return e.ID.Namespace }},
	"name":            {textOutput("Its name."), func(e catalog.Entry) any { return e.ID.Name }},
	"stage":           {textOutput("`definitions`, `config`, `setup`, `workloads`, `rest`, `extensions` or `finish`."), func(e catalog.Entry) any { return string(e.Stage) }},
	"computed_fields": {textListOutput("The `computed_fields` for its `kubernetes_manifest`."), func(e catalog.Entry) any { return textValues(e.ComputedFields) }},
	"rollout":         {flagOutput("Whether a rollout wait works on it."), func(e catalog.Entry) any { return e.Rollout }},
	"condition":       {textOutput("The condition that later stages always wait for, or `\"\"`."), func(e catalog.Entry) any { return e.Condition }},
	"keep":            {flagOutput("Whether an annotation or a label asks Helm, Flux or Argo CD not to delete it."), func(e catalog.Entry) any { return e.Keep }},
	"built_in":        {flagOutput("Whether its kind is part of Kubernetes."), func(e catalog.Entry) any { return e.BuiltIn }},
	"crd":             {textOutput("The name of its CRD if that is in the build, or `\"\"`."), func(e catalog.Entry) any { return e.CRD }},
	"autoscaled":      {flagOutput("Whether an autoscaler in the build targets it."), func(e catalog.Entry) any { return e.Autoscaled }},

	"job_spec":     {textOutput(forModules + "For a Job, the JSON of the fields whose change replaces it. Otherwise `\"\"`."), func(e catalog.Entry) any { return e.JobSpec }},
	"repeated_key": {flagOutput(forModules + "Whether a list in it has two entries with one key, which server-side apply refuses."), func(e catalog.Entry) any { return e.RepeatedKey }},
	"crd_names":    {textListOutput(forModules + "The names under which to look for its CRD in the cluster."), func(e catalog.Entry) any { return textValues(e.CRDNames) }},
	"fixed_fields": {textOutput(forModules + "The JSON of the fields that Kubernetes never changes in place, or `\"\"`."), func(e catalog.Entry) any { return e.FixedFields }},
	"sealed_fields": {
		textOutput(forModules + "The JSON of the fields that can be set once. It is the text `null` until they are set, and `\"\"` if the kind has none."),
		func(e catalog.Entry) any { return e.SealedFields },
	},
	"holders": {
		textMapOutput(forModules + "`Namespace` and `CustomResourceDefinition` to the ID of the one that the cluster would delete it with, or to `\"\"`."),
		func(e catalog.Entry) any { return textMapValues(e.Holders) },
	},
	"unrepaired_fields": {
		textListOutput(forModules + "The paths at which `kubernetes_manifest` does not undo a change made in the cluster."),
		func(e catalog.Entry) any { return textValues(e.UnrepairedFields) },
	},
	"placeholders": {
		textListOutput(forModules + "The key of each `__TF__<key>__TF__` in it. In `setup` and `finish` there is one more, which stops a module that lacks those stages."),
		func(e catalog.Entry) any { return textValues(e.Placeholders) },
	},
}

var kubectlColumns = columns{
	"stage":            {textOutput("Its stage in that module."), func(e catalog.Entry) any { return e.Kubectl.Stage }},
	"server_side":      {flagOutput("Whether it is applied server-side."), func(e catalog.Entry) any { return e.Kubectl.ServerSide }},
	"deletion":         {textOutput("Whether a delete is `awaited`, only `requested`, or `skipped`."), func(e catalog.Entry) any { return string(e.Kubectl.Deletion) }},
	"patch":            {textOutput("The JSON of the top-level fields that are sent in place of its own."), func(e catalog.Entry) any { return e.Kubectl.Patch }},
	"autoscaled_patch": {textOutput("`patch` for when it is autoscaled, or `\"\"`."), func(e catalog.Entry) any { return e.Kubectl.AutoscaledPatch }},
	"count_patch":      {textOutput("The JSON of its replica count alone, or `\"\"` if its kind is not known to scale."), func(e catalog.Entry) any { return e.Kubectl.CountPatch }},
	"ignored_fields":   {textListOutput("Its `ignore_fields`."), func(e catalog.Entry) any { return textValues(e.Kubectl.IgnoredFields) }},
	"caveats":          {textListOutput("What the module warns of."), func(e catalog.Entry) any { return textValues(e.Kubectl.Caveats) }},
}

func (c columns) row() schema.NestedAttributeObject {
	row := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{}}
	for name, column := range c {
		row.Attributes[name] = column.Attribute
	}
	return row
}

func (c columns) output(description string) schema.Attribute {
	return schema.MapNestedAttribute{Computed: true, MarkdownDescription: description, NestedObject: c.row()}
}

func (c columns) rows(entries []catalog.Entry) valueMap {
	rowType, _ := c.row().Type().TerraformType(context.Background()).(tftypes.Object)
	rows := valueMap{}
	for _, entry := range entries {
		row := valueMap{}
		for name, column := range c {
			row[name] = tftypes.NewValue(rowType.AttributeTypes[name], column.value(entry))
		}
		rows[entry.ID.String()] = tftypes.NewValue(rowType, row)
	}
	return rows
}

func textMapValues(texts map[string]string) valueMap {
	values := valueMap{}
	for key, text := range texts {
		values[key] = textValue(text)
	}
	return values
}
