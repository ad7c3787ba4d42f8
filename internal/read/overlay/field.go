// Package overlay is a Kustomization written as HCL. One table gives both the
// schema and the conversion, so a field is written once.
package overlay

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// field is one row of the table.
type field struct {
	// name is the HCL name, and key is kustomize's.
	name, key   string
	shape       shape
	description string
	// fields belong to a block.
	fields []field
}

type shape int

const (
	text shape = iota
	flag
	number
	texts
	secretTexts
	textMap
	// yamlText is a string that holds a mapping.
	yamlText
	// oneBlock is a list in the schema, as in kbst/kustomization, so that it can be dynamic.
	oneBlock
	blocks
)

func arg(name, key string, shape shape, description string) field {
	return field{name: name, key: key, shape: shape, description: description}
}

func block(name, key string, shape shape, description string, groups ...[]field) field {
	block := arg(name, key, shape, description)
	for _, group := range groups {
		block.fields = append(block.fields, group...)
	}
	return block
}

// Schema returns the arguments and blocks that make up a Kustomization.
func Schema() (map[string]schema.Attribute, map[string]schema.Block) { return schemaOf(kustomization) }

func schemaOf(fields []field) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, nested := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, f := range fields {
		switch f.shape {
		case text, yamlText:
			attributes[f.name] = schema.StringAttribute{Optional: true, MarkdownDescription: f.description}
		case flag:
			attributes[f.name] = schema.BoolAttribute{Optional: true, MarkdownDescription: f.description}
		case number:
			attributes[f.name] = schema.Int64Attribute{Optional: true, MarkdownDescription: f.description}
		case texts, secretTexts:
			attributes[f.name] = schema.ListAttribute{Optional: true, MarkdownDescription: f.description, ElementType: types.StringType, Sensitive: f.shape == secretTexts}
		case textMap:
			attributes[f.name] = schema.MapAttribute{Optional: true, MarkdownDescription: f.description, ElementType: types.StringType}
		case oneBlock, blocks:
			block := schema.ListNestedBlock{MarkdownDescription: f.description}
			if f.shape == oneBlock {
				block.MarkdownDescription += " At most one."
			}
			block.NestedObject.Attributes, block.NestedObject.Blocks = schemaOf(f.fields)
			nested[f.name] = block
		}
	}
	return attributes, nested
}
