package provider

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/build"
	"terraform-provider-kustomization/internal/read/source"
)

// This file is what the data sources that run kustomize share.

var kustomizeArguments = map[string]schema.Attribute{
	"chart_namespaces": schema.BoolAttribute{
		Optional:            true,
		MarkdownDescription: "Put an object that a chart renders without a namespace into its release's, as `helm install` does. That is the chart's own `namespace`, else its kustomization's, else a parent's. Off by default, because it changes those objects' IDs.",
	},
	"stable_names": schema.BoolAttribute{
		Optional:            true,
		MarkdownDescription: "Generated ConfigMaps and Secrets keep their plain names and change in place. Each pod template that uses one carries a hash of it, so that its pods restart.",
	},
	"config_hash_salt": schema.StringAttribute{
		Optional:            true,
		Sensitive:           true,
		MarkdownDescription: "A random text of 16 characters or more, kept secret and known at plan time. With `stable_names`, it goes into the hash of each generated Secret, so that whoever can read a pod cannot test guesses at a password. Setting or changing it restarts the pods that use such a Secret.",
	},
	"files": schema.MapAttribute{
		Optional:            true,
		ElementType:         types.StringType,
		MarkdownDescription: "Path to content: files that exist only in memory, in front of any on disk. Paths start at the kustomization's directory.",
	},
	"template_vars": schema.DynamicAttribute{
		Optional:            true,
		MarkdownDescription: "An object of template variables, of any type. When set, kustomize finds `X` wherever `X.tpl` or `X.tftpl` lies, rendered as by `templatefile`.",
	},
}

var kustomizeOptions = schema.ListNestedBlock{
	MarkdownDescription: "Kustomize's switches. Each is off by default, and turns on nothing else. At most one.",
	NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
		"enable_alpha_plugins": schema.BoolAttribute{Optional: true, MarkdownDescription: "Allow plugins and functions."},
		"enable_exec":          schema.BoolAttribute{Optional: true, MarkdownDescription: "Allow functions that run a program. They also need `enable_alpha_plugins`."},
		"enable_helm":          schema.BoolAttribute{Optional: true, MarkdownDescription: "Allow helm charts."},
		"helm_path":            schema.StringAttribute{Optional: true, MarkdownDescription: "The helm program. Default `helm`, from `PATH`."},
		"load_restrictor":      schema.StringAttribute{Optional: true, MarkdownDescription: "`none` lets a kustomization read files outside its own directory. Default `rootOnly`."},
	}},
}

func withKustomizeArguments(own schema.Schema) schema.Schema {
	maps.Copy(own.Attributes, kustomizeArguments)
	if own.Blocks == nil {
		own.Blocks = map[string]schema.Block{}
	}
	own.Blocks["kustomize_options"] = kustomizeOptions
	return own
}

func checkKustomize(config config, _ isKnown) error {
	_, templatesErr := config.templates("template_vars")
	_, optionsErr := buildOptionsOf(config)
	return cmp.Or(templatesErr, optionsErr)
}

// kustomize completes a request that says what to build, and runs it.
func kustomize(ctx context.Context, request source.Request, config config, common common) (_ manifest.Result, err error) {
	request.Files, request.Typed = config.textMap("files"), common.Normalize != nil
	if request.Templates, err = config.templates("template_vars"); err != nil {
		return manifest.Result{}, err
	}
	if request.Options, err = buildOptionsOf(config); err != nil {
		return manifest.Result{}, err
	}
	result, err := build.Run(ctx, build.Request{Request: request, ChartNamespaces: config.flag("chart_namespaces"), Timeout: common.timeout})
	if len(result.Objects) == 0 {
		result.Warnings = append(result.Warnings, problem.New("No objects", "The build is empty, so everything that was applied from it will be deleted."))
	}
	return result, err
}

func buildOptionsOf(parent config) (source.Options, error) {
	var given []source.Options
	for _, item := range parent.items("kustomize_options") {
		block := config{item}
		restrictor := block.text("load_restrictor")
		options := source.Options{
			AlphaPlugins: block.flag("enable_alpha_plugins"),
			Exec:         block.flag("enable_exec"),
			Helm:         block.flag("enable_helm"),
			HelmPath:     block.text("helm_path"),
			LoadAnywhere: restrictor == "none" || restrictor == "LoadRestrictionsNone",
		}
		if !options.LoadAnywhere && !slices.Contains([]string{"", "rootOnly", "LoadRestrictionsRootOnly"}, restrictor) {
			return options, problem.New("Invalid load_restrictor", `%q is not a load restrictor. Use "none" or "rootOnly".`, restrictor).At("kustomize_options")
		}
		if !reflect.ValueOf(options).IsZero() {
			given = append(given, options)
		}
	}
	if len(given) > 1 {
		return source.Options{}, problem.New("Too many blocks", "kustomize_options takes at most one block, but has %d. Merge them.", len(given)).At("kustomize_options")
	}
	return append(given, source.Options{})[0], nil
}
