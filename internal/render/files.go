package render

import (
	"github.com/hashicorp/go-cty-funcs/filesystem"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// readFile reads from the working directory, as Terraform's file functions do.
func readFile(path cty.Value) ([]byte, error) {
	expanded, err := filesystem.Pathexpand(path)
	if err != nil {
		return nil, err
	}
	disk, err := layerfs.New(nil)
	if err != nil {
		return nil, err
	}
	if entry, err := disk.Stat(disk.Abs(expanded.AsString())); err == nil && !entry.IsDir {
		return disk.Read(entry)
	}
	// The path is not shown: it may be a variable's value.
	_, err = refuse("The path is not a regular file of at most %s. A relative path starts in the working directory.", limits.FileSize)
	return nil, err
}

func fileFunc(encode encoder) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		content, err := readFile(args[0])
		if err != nil {
			return cty.NilVal, err
		}
		return encode.value(content)
	}, cty.String)
}

// templateSource finds a nested template, and its name, from the call's first argument.
type templateSource func(arg cty.Value) (name string, template []byte, err error)

func readTemplate(path cty.Value) (string, []byte, error) {
	template, err := readFile(path)
	return path.AsString(), template, err
}

func inlineTemplate(text cty.Value) (string, []byte, error) {
	return "templatestring", []byte(text.AsString()), nil
}

func templateFunc(meter *meter, depth int, source templateSource) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		const maxDepth = 16
		if depth == maxDepth {
			meter.fail(problem.New(summary, "%s: templates include each other more than %d levels deep.", meter.place(), maxDepth))
		}
		if meter.step(); meter.stopped() {
			return cty.DynamicVal, nil
		}
		name, template, err := source(args[0])
		if err != nil {
			return cty.NilVal, err
		}
		nested, err := New(args[1])
		if err != nil {
			return cty.NilVal, err
		}
		return nested.evaluate(name, template, meter, depth+1)
	}, cty.String, cty.DynamicPseudoType)
}
