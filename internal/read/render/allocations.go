package render

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// This file is about the functions that can ask for any amount of memory in one
// step. Go ends the process if that is refused, before anything can measure it.

// before runs check ahead of each call of f.
func (m *meter) before(f function.Function, check func(args []cty.Value)) function.Function {
	return wrap(f, func(args []cty.Value) (cty.Value, error) {
		if check(args); m.stopped() {
			return cty.DynamicVal, nil
		}
		return f.Call(args)
	})
}

// growing refuses a call of f whose result is bound to pass limit.
func (m *meter) growing(f function.Function, limit limits.Limit, atLeast func(args []cty.Value) float64) function.Function {
	return m.before(f, func(args []cty.Value) { m.check(limit, int(min(atLeast(args), math.MaxInt32))) })
}

// decoding holds the text that f parses to the limits of any other YAML or JSON.
func (m *meter) decoding(f function.Function) function.Function {
	return m.before(f, func(args []cty.Value) {
		_, err := new(yamldoc.Reader).ParseLoosely(m.place()+", in the decoded text", []byte(textOf(args[0])))
		if limits.IsExceeded(err) {
			m.fail(err)
		}
	})
}

func indentSize(args []cty.Value) float64 {
	spaces, _ := args[0].AsBigFloat().Float64()
	return spaces * float64(max(1, strings.Count(textOf(args[1]), "\n")))
}

func joinSize(args []cty.Value) float64 {
	items := 0
	for _, list := range args[1:] {
		items += lengthOf(list)
	}
	return float64(len(textOf(args[0]))) * float64(items-1)
}

func replaceSize(args []cty.Value) float64 {
	return float64(strings.Count(textOf(args[0]), textOf(args[1]))) * float64(len(textOf(args[2])))
}

// formatVerb captures a verb's width. It matches %% only to skip it.
var formatVerb = regexp.MustCompile(`%%|%[-+# 0]*(\d+)`)

func formatSize(args []cty.Value) float64 {
	total := 0.0
	for _, verb := range formatVerb.FindAllStringSubmatch(textOf(args[0]), -1) {
		width, _ := strconv.ParseFloat(verb[1], 64)
		total += width
	}
	return total
}

func productSize(args []cty.Value) float64 {
	values := float64(len(args))
	for _, set := range args {
		values = min(values*float64(lengthOf(set)), math.MaxInt32)
	}
	return values
}

// textOf is "" for anything but text.
func textOf(value cty.Value) string {
	if value, _ = value.Unmark(); value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return ""
}

// lengthOf is 0 for anything but a collection.
func lengthOf(value cty.Value) int {
	if value, _ = value.Unmark(); value.CanIterateElements() && value.IsKnown() && !value.IsNull() {
		return value.LengthInt()
	}
	return 0
}
