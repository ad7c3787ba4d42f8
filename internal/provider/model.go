package provider

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/render"
)

// modelOf is Config.Get for a model that has only arguments: no outputs, which
// server sets, and none of the overlay's table. In a field of a plain Go type, a
// null is the zero value, and so is a value that terraform validate does not know yet.
func modelOf[M any](ctx context.Context, config tfsdk.Config) (model M, diagnostics diag.Diagnostics) {
	values, valueTypes := map[string]attr.Value{}, map[string]attr.Type{}
	for _, name := range argumentsOf[M]() {
		var value attr.Value
		if diagnostics.Append(config.GetAttribute(ctx, path.Root(name), &value)...); diagnostics.HasError() {
			return model, diagnostics
		}
		values[name], valueTypes[name] = value, value.Type(ctx)
	}
	diagnostics.Append(types.ObjectValueMust(valueTypes, values).As(ctx, &model, basetypes.ObjectAsOptions{UnhandledNullAsEmpty: true, UnhandledUnknownAsEmpty: true})...)
	return model, diagnostics
}

func argumentsOf[M any]() (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[M]()) {
		if name := field.Tag.Get("tfsdk"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// isOn reads a switch that has a default.
func isOn(given *bool, byDefault bool) bool {
	if given == nil {
		return byDefault
	}
	return *given
}

// setItems leaves out the nulls and empty texts of a list.
func setItems(items []string) (set []string) {
	for _, item := range items {
		if item != "" {
			set = append(set, item)
		}
	}
	return set
}

// setEntries leaves out the nulls of a map. It is nil if the map is unset.
func setEntries(entries map[string]*string) map[string]string {
	if entries == nil {
		return nil
	}
	set := map[string]string{}
	for key, value := range entries {
		if value != nil {
			set[key] = *value
		}
	}
	return set
}

// templatesOf renders with the variables in an argument. It is nil if that is unset.
func templatesOf(ctx context.Context, variables types.Dynamic, argument string) (*render.Templates, error) {
	raw, err := variables.ToTerraformValue(ctx)
	if err != nil {
		return nil, err
	}
	value, err := ctyOf(raw)
	if err != nil || value.IsNull() {
		return nil, err
	}
	templates, err := render.New(value)
	if err != nil {
		return nil, problem.New("Invalid template variables", "%v.", err).At(argument)
	}
	return templates, nil
}
