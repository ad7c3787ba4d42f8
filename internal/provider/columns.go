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
	"api_version":     {textOutput("Its `apiVersion`."), func(e catalog.Entry) any { return e.Object.APIVersion() }},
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
	"crd":             {textOutput("The name of its CRD if that is in the build, or `\"\"`."), func(e catalog.Entry) any { return e.Definition.ID().Name }},
	"autoscaled":      {flagOutput("Whether an autoscaler in the build targets it."), func(e catalog.Entry) any { return e.Autoscaled }},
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
