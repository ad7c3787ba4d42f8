package reach

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// part is a piece of the arguments that can be sensitive by itself.
type part struct {
	path  []string
	value cty.Value
}

const (
	// deepest is how far the modules follow a path, both into the arguments and into an object.
	deepest = 4
	// mostParts bounds how often a template is rendered again for one variable.
	mostParts = 16
)

func partsOf(arguments cty.Value) []part { return split(part{value: arguments}) }

func split(p part) (parts []part) {
	switch kind := p.value.Type(); {
	case p.value.IsNull() || kind == cty.Bool && !p.isVariable():
		return nil
	// A module can index neither a set nor a long path.
	case kind.IsPrimitiveType() || kind.IsSetType() || len(p.path) == deepest:
		return []part{p}
	}
	for key, value := range p.value.Elements() {
		parts = append(parts, split(part{append(slices.Clip(p.path), textOf(key)), value})...)
	}
	if p.isVariable() && len(p.path) == 2 && len(parts) > mostParts {
		return []part{p}
	}
	return parts
}

func (p part) isVariable() bool {
	return len(p.path) > 0 && (p.path[0] == "template_vars" || p.path[0] == "vars")
}

func textOf(value cty.Value) string {
	if value.Type() == cty.Number {
		return value.AsBigFloat().Text('f', -1)
	}
	return value.AsString()
}

func (p part) texts() (texts []string) {
	for _, value := range cty.DeepValues(p.value) {
		if !value.IsNull() && (value.Type() == cty.String || value.Type() == cty.Number) {
			texts = append(texts, textOf(value))
		}
	}
	return texts
}

// in returns the arguments with another value in this part's place.
func (p part) in(arguments, value cty.Value) cty.Value {
	if len(p.path) == 0 {
		return value
	}
	rest := part{path: p.path[1:]}
	if kind := arguments.Type(); kind.IsListType() || kind.IsTupleType() {
		items := arguments.AsValueSlice()
		i, _ := strconv.Atoi(p.path[0])
		if items[i] = rest.in(items[i], value); kind.IsListType() {
			return cty.ListVal(items)
		}
		return cty.TupleVal(items)
	}
	entries := arguments.AsValueMap()
	if entries[p.path[0]] = rest.in(entries[p.path[0]], value); arguments.Type().IsMapType() {
		return cty.MapVal(entries)
	}
	return cty.ObjectVal(entries)
}

// scrambled returns a value of the same form that differs throughout.
func scrambled(value cty.Value) cty.Value {
	other, _ := cty.Transform(value, func(_ cty.Path, value cty.Value) (cty.Value, error) {
		switch {
		case value.IsNull():
			return value, nil
		case value.Type() == cty.String:
			return cty.StringVal(scramble(value.AsString())), nil
		case value.Type() == cty.Number:
			return cty.NumberVal(new(big.Float).Add(value.AsBigFloat(), big.NewFloat(1))), nil
		case value.Type() == cty.Bool:
			return value.Not(), nil
		default:
			return value, nil
		}
	})
	return other
}

// scramble keeps a text's length and punctuation, so that it stays a URL, an address or base64.
func scramble(text string) string {
	other := strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z':
			return 'a' + (r-'a'+1)%26
		case 'A' <= r && r <= 'Z':
			return 'A' + (r-'A'+1)%26
		case '0' <= r && r <= '9':
			return '1' + (r-'0')%9
		default:
			return r
		}
	}, text)
	if other == text && text != "" {
		return "x" + text
	}
	return other
}
