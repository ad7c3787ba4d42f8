package render

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func isSequence(value cty.Value) bool {
	return value.Type().IsListType() || value.Type().IsTupleType()
}

var allTrueFunc = define(func(args []cty.Value) (cty.Value, error) {
	return cty.BoolVal(!slices.ContainsFunc(args[0].AsValueSlice(), func(item cty.Value) bool {
		return !item.RawEquals(cty.True)
	})), nil
}, cty.List(cty.Bool))

var anyTrueFunc = define(func(args []cty.Value) (cty.Value, error) {
	return cty.BoolVal(slices.ContainsFunc(args[0].AsValueSlice(), cty.True.RawEquals)), nil
}, cty.List(cty.Bool))

// Unlike cty's, it skips empty strings.
var coalesceFunc = variadic(func(args []cty.Value) (cty.Value, error) {
	common, _ := convert.UnifyUnsafe(cty.TupleVal(args).Type().TupleElementTypes())
	if common == cty.NilType {
		return refuse("coalesce takes arguments of one type.")
	}
	for _, arg := range args {
		value, err := convert.Convert(arg, common)
		if err != nil || !value.IsNull() && !value.RawEquals(cty.StringVal("")) {
			return value, err
		}
	}
	return refuse("Every argument of coalesce is null or empty.")
})

// Unlike cty's, it refuses to search for null.
var containsFunc = define(stdlib.ContainsFunc.Call, cty.DynamicPseudoType, cty.DynamicPseudoType)

// Unlike cty's, it searches for a value.
var indexFunc = define(func(args []cty.Value) (cty.Value, error) {
	if !isSequence(args[0]) {
		return refuse("index takes a list.")
	}
	for position, item := range args[0].Elements() {
		if item.Equals(args[1]).True() {
			return position, nil
		}
	}
	return refuse("index did not find the item in the list.")
}, cty.DynamicPseudoType, cty.DynamicPseudoType)

// Unlike cty's, it takes strings and objects too.
var lengthFunc = define(func(args []cty.Value) (cty.Value, error) {
	switch {
	case args[0].Type() == cty.String:
		return stdlib.Strlen(args[0])
	case args[0].CanIterateElements():
		return cty.NumberIntVal(int64(args[0].LengthInt())), nil
	default:
		return refuse("length takes a string, a collection or an object.")
	}
}, cty.DynamicPseudoType)

// Unlike cty's, its default may be null or absent.
var lookupFunc = variadic(func(args []cty.Value) (cty.Value, error) {
	if len(args) < 2 || len(args) > 3 || args[0].IsNull() || args[1].IsNull() ||
		!args[0].Type().IsMapType() && !args[0].Type().IsObjectType() {
		return refuse("lookup takes a map, a key and an optional default.")
	}
	key, err := convert.Convert(args[1], cty.String)
	if err != nil {
		return cty.NilVal, err
	}
	value, found := args[0].AsValueMap()[key.AsString()]
	switch {
	case found:
		return value, nil
	case len(args) == 2:
		return refuse("lookup did not find the key, and has no default.")
	case args[0].Type().IsMapType():
		return convert.Convert(args[2], args[0].Type().ElementType())
	default:
		return args[2], nil
	}
})

var anyList = cty.List(cty.DynamicPseudoType)

var matchKeysFunc = define(func(args []cty.Value) (cty.Value, error) {
	common, _ := convert.UnifyUnsafe([]cty.Type{args[1].Type(), args[2].Type()})
	if common == cty.NilType || args[0].LengthInt() != args[1].LengthInt() {
		return refuse("matchkeys takes as many keys as values, and a search set of the keys' type.")
	}
	keys, err := convert.Convert(args[1], common)
	if err != nil {
		return cty.NilVal, err
	}
	wanted, err := convert.Convert(args[2], common)
	if err != nil {
		return cty.NilVal, err
	}
	var matches []cty.Value
	for position, key := range keys.Elements() {
		if slices.ContainsFunc(wanted.AsValueSlice(), key.RawEquals) {
			matches = append(matches, args[0].Index(position))
		}
	}
	return convert.Convert(cty.TupleVal(matches), args[0].Type())
}, anyList, anyList, anyList)

var oneFunc = define(func(args []cty.Value) (cty.Value, error) {
	switch {
	case !isSequence(args[0]) && !args[0].Type().IsSetType() || args[0].LengthInt() > 1:
		return refuse("one takes a list or a set of at most one item.")
	case args[0].LengthInt() == 0:
		return cty.NullVal(cty.DynamicPseudoType), nil
	default:
		return args[0].AsValueSlice()[0], nil
	}
}, cty.DynamicPseudoType)

var sumFunc = define(func(args []cty.Value) (cty.Value, error) {
	numbers := args[0].AsValueSlice()
	if len(numbers) == 0 || slices.ContainsFunc(numbers, cty.Value.IsNull) {
		return refuse("sum takes at least one number, and no null.")
	}
	total := cty.Zero
	for _, number := range numbers {
		total = total.Add(number)
	}
	return total, nil
}, cty.List(cty.Number))

var transposeFunc = define(func(args []cty.Value) (cty.Value, error) {
	keysOf := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		for _, item := range list.Elements() {
			keysOf[item.AsString()] = append(keysOf[item.AsString()], key)
		}
	}
	lists := map[string]cty.Value{}
	for item, keys := range keysOf {
		lists[item] = cty.ListVal(keys)
	}
	return convert.Convert(cty.ObjectVal(lists), args[0].Type())
}, cty.Map(cty.List(cty.String)))
