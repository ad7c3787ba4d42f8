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
		MarkdownDescription: "Put an object that a chart renders without a namespace into its release's, as `helm install` does. That is the chart's own `namespace`, else its kustomization's, else a parent's. Default `true`, or `false` with `normalize = false`.",
	},
	"stable_names": schema.BoolAttribute{
		Optional:            true,
		MarkdownDescription: "Generated ConfigMaps and Secrets keep their plain names and change in place. Each pod template that uses one carries a hash of it, so that its pods restart. On by default, unless `normalize = false`. When it is unset, an object keeps its hashed name if something that uses it cannot carry the hash, such as a HelmRelease. With `true`, such a user stops the plan until it is in `accept`.",
	},
	"config_hash_salt": schema.StringAttribute{
		Optional:            true,
		Sensitive:           true,
		MarkdownDescription: "For those who apply `manifests` without a module: the modules need none. A random text of 16 characters or more, kept secret and known at plan time. With `stable_names`, it goes into the hash of each generated Secret, so that whoever can read a pod cannot test guesses at a password. Setting or changing it restarts the pods that use such a Secret.",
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
	MarkdownDescription: "Kustomize's switches. Each turns on nothing else. At most one.",
	NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
		"enable_alpha_plugins": schema.BoolAttribute{Optional: true, MarkdownDescription: "Allow plugins and functions."},
		"enable_exec":          schema.BoolAttribute{Optional: true, MarkdownDescription: "Allow functions that run a program. They also need `enable_alpha_plugins`."},
		"enable_helm":          schema.BoolAttribute{Optional: true, MarkdownDescription: "Allow helm charts. On by default in an overlay that has a `helm_charts` block."},
		"helm_api_versions": schema.ListAttribute{Optional: true, ElementType: types.StringType,
			MarkdownDescription: "The APIs that every chart of the build is told that the cluster has, as with kustomize's `--helm-api-versions`."},
		"helm_kube_version": schema.StringAttribute{Optional: true,
			MarkdownDescription: "The Kubernetes version that every chart of the build is told, as with kustomize's `--helm-kube-version`."},
		"helm_path":       schema.StringAttribute{Optional: true, MarkdownDescription: "The helm program. Default `helm`, from `PATH`."},
		"load_restrictor": schema.StringAttribute{Optional: true, MarkdownDescription: "`none` lets a kustomization read files outside its own directory. Default `rootOnly`."},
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

type kustomizeModel struct {
	commonModel
	ChartNamespaces *bool                   `tfsdk:"chart_namespaces"`
	StableNames     *bool                   `tfsdk:"stable_names"`
	ConfigHashSalt  *string                 `tfsdk:"config_hash_salt"`
	Files           map[string]*string      `tfsdk:"files"`
	TemplateVars    types.Dynamic           `tfsdk:"template_vars"`
	Switches        []kustomizeOptionsModel `tfsdk:"kustomize_options"`
}

type kustomizeOptionsModel struct {
	AlphaPlugins    bool     `tfsdk:"enable_alpha_plugins"`
	Exec            bool     `tfsdk:"enable_exec"`
	Helm            *bool    `tfsdk:"enable_helm"`
	HelmAPIVersions []string `tfsdk:"helm_api_versions"`
	HelmKubeVersion string   `tfsdk:"helm_kube_version"`
	HelmPath        string   `tfsdk:"helm_path"`
	LoadRestrictor  string   `tfsdk:"load_restrictor"`
}

func (m kustomizeModel) options() (options, error) {
	options, err := m.commonModel.options()
	options.StableNames = isOn(m.StableNames, m.normalizes())
	options.Unset.StableNames, options.Unset.ChartNamespaces = m.StableNames == nil, m.ChartNamespaces == nil
	if m.ConfigHashSalt != nil {
		options.ConfigHashSalt = *m.ConfigHashSalt
		err = cmp.Or(err, checkSalt(options.ConfigHashSalt))
	}
	return options, err
}

// checkSalt blames no argument, since Terraform would print the line that sets it.
func checkSalt(salt string) error {
	const shortest = 16
	if len(salt) < shortest || manifest.HasPlaceholder(salt) {
		return problem.New("Invalid config_hash_salt", "The salt must be a random text of at least %d characters, and no placeholder.", shortest)
	}
	return nil
}

// request lacks only what to build.
func (m kustomizeModel) request(ctx context.Context) (source.Request, error) {
	templates, templatesErr := templatesOf(ctx, m.TemplateVars, "template_vars")
	switches, switchesErr := m.switches()
	return source.Request{Files: setEntries(m.Files), Templates: templates, Options: switches}, cmp.Or(templatesErr, switchesErr)
}

func (m kustomizeModel) build(ctx context.Context, request source.Request, options options) (manifest.Result, error) {
	request.Typed = options.Normalize != nil
	result, err := build.Run(ctx, build.Request{
		DefaultNamespace: m.DefaultNamespace,
		Request:          request,
		ChartNamespaces:  isOn(m.ChartNamespaces, m.normalizes()),
		FollowHooks:      options.FollowHooks,
		Accept:           options.Accept,
		Timeout:          options.timeout,
	})
	if result.HasCharts = request.Options.Helm; request.Options.AlphaPlugins {
		result.Copies = append(result.Copies, manifest.Copy{}) // A plugin may copy any field.
	}
	if len(result.Objects) == 0 {
		result.Warnings = append(result.Warnings, problem.New("No objects", "The build is empty, so everything that was applied from it will be deleted."))
	}
	return result, err
}

func (m kustomizeModel) switches() (source.Options, error) {
	var given []source.Options
	for _, block := range m.Switches {
		options := source.Options{
			AlphaPlugins:    block.AlphaPlugins,
			Exec:            block.Exec,
			Helm:            isOn(block.Helm, false),
			HelmAPIVersions: setItems(block.HelmAPIVersions),
			HelmKubeVersion: block.HelmKubeVersion,
			HelmPath:        block.HelmPath,
			LoadAnywhere:    block.LoadRestrictor == "none" || block.LoadRestrictor == "LoadRestrictionsNone",
		}
		if !options.LoadAnywhere && !slices.Contains([]string{"", "rootOnly", "LoadRestrictionsRootOnly"}, block.LoadRestrictor) {
			return options, problem.New("Invalid load_restrictor", `%q is not a load restrictor. Use "none" or "rootOnly".`, block.LoadRestrictor).At("kustomize_options")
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
