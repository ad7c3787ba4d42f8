package overlay

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/dev/testkit"
)

func TestTableCoversKustomization(t *testing.T) {
	compareFields(t, "", kustomization, reflect.TypeFor[types.Kustomization]())
}

func compareFields(t *testing.T, prefix string, fields []field, goType reflect.Type) {
	t.Helper()
	missing := jsonFields(goType)
	for _, f := range fields {
		fieldType, ok := missing[f.key]
		delete(missing, f.key)
		shape, elem := shapeOf(fieldType)
		switch {
		case !ok:
			t.Errorf("kustomize has no %s%s", prefix, f.key)
		case shape != f.shape && (shape != texts || f.shape != secretTexts):
			t.Errorf("%s%s has the wrong shape for a %s", prefix, f.key, fieldType)
		case !strings.EqualFold(strings.ReplaceAll(f.name, "_", ""), f.key) && f.key != "targets":
			t.Errorf("%s is not the snake case of %s", f.name, f.key)
		case f.fields != nil:
			compareFields(t, prefix+f.key+".", f.fields, elem)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(missing)) {
		t.Errorf("the table lacks %s%s", prefix, key)
	}
}

func jsonFields(goType reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for f := range goType.Fields() {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && key == "" {
			maps.Copy(fields, jsonFields(f.Type))
		} else if f.IsExported() {
			fields[key] = f.Type
		}
	}
	return fields
}

// shapeOf also returns the struct of a block.
func shapeOf(goType reflect.Type) (shape, reflect.Type) {
	if goType == nil {
		return text, nil
	}
	switch goType.Kind() {
	case reflect.Pointer:
		return shapeOf(goType.Elem())
	case reflect.Slice:
		if shape, elem := shapeOf(goType.Elem()); shape == oneBlock {
			return blocks, elem
		}
		return texts, nil
	case reflect.Map:
		return map[reflect.Kind]shape{reflect.String: textMap, reflect.Interface: yamlText}[goType.Elem().Kind()], nil
	default:
		return map[reflect.Kind]shape{reflect.Struct: oneBlock, reflect.Bool: flag, reflect.Int: number, reflect.Int64: number}[goType.Kind()], goType
	}
}

func specOf(fields []field) hcldec.Spec {
	spec := hcldec.ObjectSpec{}
	for _, f := range fields {
		spec[f.name] = &hcldec.AttrSpec{Name: f.name, Type: map[shape]cty.Type{
			text: cty.String, yamlText: cty.String, flag: cty.Bool, number: cty.Number,
			texts: cty.List(cty.String), secretTexts: cty.List(cty.String), textMap: cty.Map(cty.String),
		}[f.shape]}
		if f.fields != nil {
			spec[f.name] = &hcldec.BlockListSpec{TypeName: f.name, Nested: specOf(f.fields)}
		}
	}
	return spec
}

func convert(t *testing.T, source string) (string, error) {
	t.Helper()
	file, diagnostics := hclsyntax.ParseConfig([]byte(strings.ReplaceAll(source, ";", "\n")), "main.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	config, diagnostics := hcldec.Decode(file.Body, specOf(kustomization), nil)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	converted, err := Kustomization(config)
	encoded, _ := json.Marshal(converted)
	return string(encoded), err
}

func TestConversion(t *testing.T) {
	for source, want := range map[string]string{
		`namespace = ""; name_prefix = null; resources = ["", null]; common_labels = { a = null }`: `{}`,
		`images { name = null }; helm_globals { chart_home = "" }; patches {; target {}; }`:        `{}`,
		`common_labels = { empty = "" }`:                                        `{"commonLabels":{"empty":""}}`,
		`replicas {; name = "a"; count = 0; }; replicas { name = "b" }`:         `{"replicas":[{"name":"a","count":0}]}`,
		`patches {; path = "a"; target {}; target { kind = "Job" }; }`:          `{"patches":[{"path":"a","target":{"kind":"Job"}}]}`,
		`helm_charts { values_inline = "a: {b: yes}" }`:                         `{"helmCharts":[{"valuesInline":{"a":{"b":true}}}]}`,
		`helm_charts {; name = "a"; values_inline = "{}\n"; }`:                  `{"helmCharts":[{"name":"a"}]}`,
		`secret_generator { literals = ["a=\"b\": {c}\n$${d}"] }`:               `{"secretGenerator":[{"literals":["a=\"b\": {c}\n${d}"]}]}`,
		`replacements {; source_value = "a"; target { field_paths = ["b"] }; }`: `{"replacements":[{"targets":[{"select":null,"fieldPaths":["b"]}],"sourceValue":"a"}]}`,
	} {
		if got, err := convert(t, source); err != nil || got != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", source, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, cause := range map[string]string{
		`patches {; target { kind = "A" }; target { kind = "B" }; }`: "patches[0].target takes at most one block",
		`helm_charts { values_inline = "a: [" }`:                     "helm_charts[0].values_inline:1",
		`helm_charts { values_inline = "values.yaml" }`:              "yamlencode",
		`helm_charts { values_inline = "a: 1\n---\nb: 2" }`:          "one YAML mapping",
	} {
		_, err := convert(t, source)
		testkit.WantError(t, err, cause)
	}
}
