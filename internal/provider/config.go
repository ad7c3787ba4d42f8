package provider

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/render"
)

// config is a data source's arguments, or a block's. Terraform reads a data
// source only once all of them are known. A null reads as the zero value.
type config struct {
	cty.Value
}

// configOf converts to cty, which is what templates need their variables in.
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
	return msgpack.Unmarshal(encoded.MsgPack, cty.DynamicPseudoType)
}

func (c config) has(name string) bool {
	return c.Type().IsObjectType() && c.Type().HasAttribute(name) && !c.GetAttr(name).IsNull()
}

func (c config) text(name string) string {
	if !c.has(name) {
		return ""
	}
	return c.GetAttr(name).AsString()
}

func (c config) flag(name string) bool { return c.has(name) && c.GetAttr(name).True() }

func (c config) items(name string) []cty.Value {
	if !c.has(name) {
		return nil
	}
	return c.GetAttr(name).AsValueSlice()
}

func (c config) texts(name string) []string {
	var texts []string
	for _, item := range c.items(name) {
		if !item.IsNull() && item.AsString() != "" {
			texts = append(texts, item.AsString())
		}
	}
	return texts
}

func (c config) textMap(name string) map[string]string {
	if !c.has(name) {
		return nil
	}
	texts := map[string]string{}
	for key, value := range c.GetAttr(name).Elements() {
		if !value.IsNull() {
			texts[key.AsString()] = value.AsString()
		}
	}
	return texts
}

// templates renders with the variables in an argument. It is nil if that is unset.
func (c config) templates(name string) (*render.Templates, error) {
	if !c.has(name) {
		return nil, nil
	}
	templates, err := render.New(c.GetAttr(name))
	if err != nil {
		return nil, problem.New("Invalid template variables", "%v.", err).At(name)
	}
	return templates, nil
}
