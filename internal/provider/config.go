package provider

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// config is all of a data source's arguments, for the overlay's table to convert
// and for diagnostics to point at. One that is not yet known is null.
type config struct {
	cty.Value
}

func configOf(raw tftypes.Value) (_ config, err error) {
	var arguments map[string]tftypes.Value
	if err := raw.As(&arguments); err != nil {
		return config{}, err
	}
	converted := make(map[string]cty.Value, len(arguments))
	for name, argument := range arguments {
		if converted[name], err = ctyOf(argument); err != nil {
			return config{}, err
		}
	}
	return config{cty.ObjectVal(converted)}, nil
}

func ctyOf(value tftypes.Value) (cty.Value, error) {
	// Most of an overlay is unset, and its types take milliseconds to encode.
	var items []tftypes.Value
	if value.IsNull() {
		return cty.NullVal(cty.DynamicPseudoType), nil
	} else if value.Type().Is(tftypes.List{}) && value.As(&items) == nil && len(items) == 0 {
		return cty.ListValEmpty(cty.DynamicPseudoType), nil
	}
	encoded, err := tfprotov6.NewDynamicValue(tftypes.DynamicPseudoType, value)
	if err != nil {
		return cty.NilVal, err
	}
	decoded, err := msgpack.Unmarshal(encoded.MsgPack, cty.DynamicPseudoType)
	if err != nil {
		return cty.NilVal, err
	}
	return cty.UnknownAsNull(decoded), nil
}

func (c config) has(name string) bool {
	return c.Type().IsObjectType() && c.Type().HasAttribute(name) && !c.GetAttr(name).IsNull()
}
