package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/overlay"
)

// overlayBlocks rewrites the kustomization in dir as HCL. It goes by the names
// in the schema alone, as a user would, so it also checks the overlay's table.
func overlayBlocks(dir string) (string, error) {
	var fields manifest.Fields
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if content, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			if err := yaml.Unmarshal(content, &fields); err != nil {
				return "", err
			}
		}
	}
	file := hclwrite.NewFile()
	attributes, blocks := overlay.Schema()
	err := writeBody(file.Body(), fields, attributes, blocks)
	return string(file.Bytes()), err
}

func writeBody(body *hclwrite.Body, fields manifest.Fields, attributes map[string]schema.Attribute, blocks map[string]schema.Block) error {
	for key, value := range fields {
		var err error
		if name := nameOf(key, attributes); name != "" {
			err = writeAttribute(body, name, value, attributes[name])
		} else if name := nameOf(key, blocks); name != "" {
			err = writeBlocks(body, name, value, blocks[name])
		} else {
			err = fmt.Errorf("the overlay has no field for %s", key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeAttribute(body *hclwrite.Body, name string, value any, attribute schema.Attribute) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var converted ctyjson.SimpleJSONValue
	if err := converted.UnmarshalJSON(encoded); err != nil {
		return err
	}
	// Such as values_inline, which is YAML text.
	if _, takesText := attribute.(schema.StringAttribute); takesText && converted.Type().IsObjectType() {
		converted.Value = cty.StringVal(string(encoded))
	}
	body.SetAttributeValue(name, converted.Value)
	return nil
}

func writeBlocks(body *hclwrite.Body, name string, value any, block schema.Block) error {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	list, _ := block.(schema.ListNestedBlock)
	for _, item := range items {
		fields, _ := item.(manifest.Fields)
		if err := writeBody(body.AppendNewBlock(name, nil).Body(), fields, list.NestedObject.Attributes, list.NestedObject.Blocks); err != nil {
			return err
		}
	}
	return nil
}

// nameOf finds the snake case of kustomize's key.
func nameOf[T any](key string, names map[string]T) string {
	for name := range names {
		if strings.EqualFold(strings.ReplaceAll(name, "_", ""), key) || name == "target" && key == "targets" {
			return name
		}
	}
	return ""
}
