package render

import (
	"github.com/hashicorp/go-cty-funcs/filesystem"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
)

// readFile reads from the working directory, as Terraform's file functions do.
func readFile(path cty.Value) ([]byte, error) {
	expanded, err := filesystem.Pathexpand(path)
	if err != nil {
		return nil, err
	}
	disk, err := layerfs.New(false)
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

func readTemplate(path cty.Value) (Template, error) {
	text, err := readFile(path)
	return Template{Name: path.AsString(), Text: text}, err
}

// The text may be a variable's value.
func inlineTemplate(text cty.Value) (Template, error) {
	return Template{Name: "templatestring", Text: []byte(text.AsString()), Secret: true}, nil
}

// including makes a function that renders the template that its first argument gives.
func (r rendering) including(find func(arg cty.Value) (Template, error)) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		const maxDepth = 16
		if r.depth == maxDepth {
			r.meter.fail(problem.New(summary, "%s: templates include each other more than %d levels deep.", r.meter.place(), maxDepth))
		}
		if r.meter.step(); r.meter.stopped() {
			return cty.DynamicVal, nil
		}
		template, err := find(args[0])
		if err != nil {
			return cty.NilVal, err
		}
		variables, err := New(args[1])
		if err != nil {
			return cty.NilVal, err
		}
		template.Secret, template.Remote = template.Secret || r.Secret, r.Remote
		return variables.evaluate(rendering{Template: template, meter: r.meter, depth: r.depth + 1})
	}, cty.String, cty.DynamicPseudoType)
}
