package provider

import (
	"context"
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"terraform-provider-kustomization/internal/manifest"
)

// readAgain returns a function that reads the objects with other values for some arguments.
func (d *dataSource[M]) readAgain(ctx context.Context, given tfsdk.Config, first config, options options) func(cty.Value) (manifest.Result, error) {
	return func(arguments cty.Value) (result manifest.Result, err error) {
		var raw valueMap
		if err := given.Raw.As(&raw); err != nil {
			return result, err
		}
		raw = maps.Clone(raw)
		for name, value := range arguments.AsValueMap() {
			if value.RawEquals(first.GetAttr(name)) {
				continue
			}
			encoded, err := msgpack.Marshal(value, value.Type())
			if err != nil {
				return result, err
			}
			if raw[name], err = (tfprotov6.DynamicValue{MsgPack: encoded}).Unmarshal(raw[name].Type()); err != nil {
				return result, err
			}
		}
		model, config, diagnostics := d.arguments(ctx, tfsdk.Config{Schema: given.Schema, Raw: tftypes.NewValue(given.Raw.Type(), raw)})
		if diagnostics.HasError() {
			return result, errors.New("the other arguments are invalid")
		}
		return model.objects(ctx, config, options)
	}
}
