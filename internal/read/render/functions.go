package render

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty-funcs/crypto"
	"github.com/hashicorp/go-cty-funcs/encoding"
	"github.com/hashicorp/go-cty-funcs/filesystem"
	"github.com/hashicorp/go-cty-funcs/uuid"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// functions returns Terraform's functions. Those written in this package are in
// no library, or behave differently there.
func (r rendering) functions() map[string]function.Function {
	meter := r.meter
	table := map[string]function.Function{
		"abs":              stdlib.AbsoluteFunc,
		"abspath":          filesystem.AbsPathFunc,
		"alltrue":          allTrueFunc,
		"anytrue":          anyTrueFunc,
		"base64decode":     textFunc(base64Decode),
		"base64encode":     encoding.Base64EncodeFunc,
		"base64gzip":       textFunc(base64Gzip),
		"base64sha256":     textFunc(digest(sha256.New, base64.StdEncoding.EncodeToString)),
		"base64sha512":     textFunc(digest(sha512.New, base64.StdEncoding.EncodeToString)),
		"basename":         filesystem.BasenameFunc,
		"bcrypt":           unstable("bcrypt"),
		"can":              tryfunc.CanFunc,
		"ceil":             stdlib.CeilFunc,
		"chomp":            stdlib.ChompFunc,
		"chunklist":        stdlib.ChunklistFunc,
		"cidrhost":         cidrHostFunc,
		"cidrnetmask":      cidrNetmaskFunc,
		"cidrsubnet":       cidrSubnetFunc,
		"cidrsubnets":      cidrSubnetsFunc,
		"coalesce":         coalesceFunc,
		"coalescelist":     stdlib.CoalesceListFunc,
		"compact":          stdlib.CompactFunc,
		"concat":           stdlib.ConcatFunc,
		"contains":         containsFunc,
		"convert":          typeexpr.ConvertFunc,
		"csvdecode":        stdlib.CSVDecodeFunc,
		"dirname":          filesystem.DirnameFunc,
		"distinct":         stdlib.DistinctFunc,
		"element":          stdlib.ElementFunc,
		"endswith":         predicateFunc(strings.HasSuffix),
		"ephemeralasnull":  valueFunc(func(value cty.Value) cty.Value { return value }),
		"file":             fileFunc(validText),
		"filebase64":       fileFunc(base64Encode),
		"filebase64sha256": fileFunc(digest(sha256.New, base64.StdEncoding.EncodeToString)),
		"filebase64sha512": fileFunc(digest(sha512.New, base64.StdEncoding.EncodeToString)),
		"fileexists":       filesystem.MakeFileExistsFunc("."),
		"filemd5":          fileFunc(digest(md5.New, hex.EncodeToString)),
		"fileset":          filesystem.MakeFileSetFunc("."),
		"filesha1":         fileFunc(digest(sha1.New, hex.EncodeToString)),
		"filesha256":       fileFunc(digest(sha256.New, hex.EncodeToString)),
		"filesha512":       fileFunc(digest(sha512.New, hex.EncodeToString)),
		"flatten":          stdlib.FlattenFunc,
		"floor":            stdlib.FloorFunc,
		"format":           meter.growing(stdlib.FormatFunc, limits.TemplateText, formatSize),
		"formatdate":       stdlib.FormatDateFunc,
		"formatlist":       meter.growing(stdlib.FormatListFunc, limits.TemplateText, formatSize),
		"indent":           meter.growing(stdlib.IndentFunc, limits.TemplateText, indentSize),
		"index":            indexFunc,
		"issensitive":      valueFunc(isSensitive),
		"join":             meter.growing(stdlib.JoinFunc, limits.TemplateText, joinSize),
		"jsondecode":       meter.decoding(stdlib.JSONDecodeFunc),
		"jsonencode":       stdlib.JSONEncodeFunc,
		"keys":             stdlib.KeysFunc,
		"length":           lengthFunc,
		"log":              stdlib.LogFunc,
		"lookup":           lookupFunc,
		"lower":            stdlib.LowerFunc,
		"matchkeys":        matchKeysFunc,
		"max":              stdlib.MaxFunc,
		"md5":              crypto.Md5Func,
		"merge":            stdlib.MergeFunc,
		"min":              stdlib.MinFunc,
		"nonsensitive":     valueFunc(nonsensitive),
		"one":              oneFunc,
		"parseint":         stdlib.ParseIntFunc,
		"pathexpand":       filesystem.PathExpandFunc,
		"plantimestamp":    unstable("plantimestamp"),
		"pow":              stdlib.PowFunc,
		"range":            stdlib.RangeFunc,
		"regex":            stdlib.RegexFunc,
		"regexall":         stdlib.RegexAllFunc,
		"replace":          meter.growing(replaceFunc, limits.TemplateText, replaceSize),
		"reverse":          stdlib.ReverseListFunc,
		"rsadecrypt":       rsaDecryptFunc,
		"sensitive":        valueFunc(sensitive),
		"setintersection":  stdlib.SetIntersectionFunc,
		"setproduct":       meter.growing(stdlib.SetProductFunc, limits.TemplateValues, productSize),
		"setsubtract":      stdlib.SetSubtractFunc,
		"setunion":         stdlib.SetUnionFunc,
		"sha1":             crypto.Sha1Func,
		"sha256":           crypto.Sha256Func,
		"sha512":           crypto.Sha512Func,
		"signum":           stdlib.SignumFunc,
		"slice":            stdlib.SliceFunc,
		"sort":             stdlib.SortFunc,
		"split":            stdlib.SplitFunc,
		"startswith":       predicateFunc(strings.HasPrefix),
		"strcontains":      predicateFunc(strings.Contains),
		"strrev":           stdlib.ReverseFunc,
		"substr":           stdlib.SubstrFunc,
		"sum":              sumFunc,
		"templatefile":     r.including(readTemplate),
		"templatestring":   r.including(inlineTemplate),
		"textdecodebase64": textDecodeBase64Func,
		"textencodebase64": textEncodeBase64Func,
		"timeadd":          stdlib.TimeAddFunc,
		"timecmp":          timeCmpFunc,
		"timestamp":        unstable("timestamp"),
		"title":            stdlib.TitleFunc,
		"tobool":           stdlib.MakeToFunc(cty.Bool),
		"tolist":           stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"tomap":            stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
		"tonumber":         stdlib.MakeToFunc(cty.Number),
		"toset":            stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
		"tostring":         stdlib.MakeToFunc(cty.String),
		"transpose":        transposeFunc,
		"trim":             stdlib.TrimFunc,
		"trimprefix":       stdlib.TrimPrefixFunc,
		"trimspace":        stdlib.TrimSpaceFunc,
		"trimsuffix":       stdlib.TrimSuffixFunc,
		"try":              tryfunc.TryFunc,
		"upper":            stdlib.UpperFunc,
		"urlencode":        encoding.URLEncodeFunc,
		"uuid":             unstable("uuid"),
		"uuidv5":           uuid.V5Func,
		"values":           stdlib.ValuesFunc,
		"yamldecode":       meter.decoding(ctyyaml.YAMLDecodeFunc),
		"yamlencode":       ctyyaml.YAMLEncodeFunc,
		"zipmap":           stdlib.ZipmapFunc,
	}
	for _, name := range slices.Collect(maps.Keys(table)) {
		if r.Remote && (strings.HasPrefix(name, "file") || name == "templatefile") {
			table[name] = refusing("%s reads the local disk, which a template in a remote base may not. Pass the content in as a variable.", name)
		}
		table["core::"+name] = table[name]
	}
	return table
}

// define makes a function whose result has whatever type body gives it.
func define(body func(args []cty.Value) (cty.Value, error), params ...cty.Type) function.Function {
	spec := specOf(body)
	for _, param := range params {
		spec.Params = append(spec.Params, function.Parameter{Type: param})
	}
	return function.New(spec)
}

// variadic is define for any number of arguments, which may be null.
func variadic(body func(args []cty.Value) (cty.Value, error)) function.Function {
	spec := specOf(body)
	spec.VarParam = &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true}
	return function.New(spec)
}

// wrap makes a function that takes the same arguments as f.
func wrap(f function.Function, body func(args []cty.Value) (cty.Value, error)) function.Function {
	spec := specOf(body)
	spec.Params, spec.VarParam = f.Params(), f.VarParam()
	return function.New(spec)
}

func specOf(body func(args []cty.Value) (cty.Value, error)) *function.Spec {
	return &function.Spec{
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return body(args) },
	}
}

// refuse fails a call with a message that is safe to show.
func refuse(format string, args ...any) (cty.Value, error) {
	return cty.NilVal, problem.New(summary, format, args...)
}

// refusing makes a function that fails every call.
func refusing(format, name string) function.Function {
	return variadic(func([]cty.Value) (cty.Value, error) { return refuse(format, name) })
}

func unstable(name string) function.Function {
	return refusing("%s gives a new result on every plan, so the plan would never converge. Take the value from a resource, such as time_static or random_uuid, and pass it in.", name)
}

// valueFunc makes a function of one value that sees its marks.
func valueFunc(body func(cty.Value) cty.Value) function.Function {
	spec := specOf(func(args []cty.Value) (cty.Value, error) { return body(args[0]), nil })
	spec.Params = []function.Parameter{{Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true, AllowMarked: true}}
	return function.New(spec)
}

type sensitiveMark struct{}

func sensitive(value cty.Value) cty.Value   { return value.Mark(sensitiveMark{}) }
func isSensitive(value cty.Value) cty.Value { return cty.BoolVal(value.IsMarked()) }

func nonsensitive(value cty.Value) cty.Value {
	value, _ = value.Unmark()
	return value
}
