package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-kustomization/internal/documents"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/watchdog"
)

func newDocuments() datasource.DataSource {
	return &dataSource{name: "kustomization_documents", schema: documentsSchema, objects: documentsObjects}
}

func documentsSchema() schema.Schema {
	return schema.Schema{
		MarkdownDescription: "Reads YAML and JSON manifests from a glob or a string, without kustomize, so its cost is linear.",
		Attributes: map[string]schema.Attribute{
			"pattern": schema.StringAttribute{Optional: true, MarkdownDescription: "A glob, in which `**` crosses directories and `{a,b}` offers a choice. Set this or `content`."},
			"content": schema.StringAttribute{Optional: true, MarkdownDescription: "The documents themselves. Set this or `pattern`."},
			"exclude": schema.ListAttribute{
				Optional:            true,
				ElementType:         types.StringType,
				MarkdownDescription: "Globs of files to leave out, written like `pattern` or from where its wildcards start.",
			},
			"vars":        schema.DynamicAttribute{Optional: true, MarkdownDescription: "An object of template variables, of any type. When set, every match, or `content`, is rendered as by `templatefile`."},
			"allow_empty": schema.BoolAttribute{Optional: true, MarkdownDescription: "Accept a result without objects. That is an error by default, because it would delete everything."},
		},
	}
}

func documentsObjects(ctx context.Context, config config, common common) (manifest.Result, error) {
	request := documents.Request{
		Pattern:    config.text("pattern"),
		Exclude:    config.texts("exclude"),
		Content:    config.text("content"),
		AllowEmpty: config.flag("allow_empty"),
		Typed:      common.Normalize != nil,
	}
	if request.Pattern != "" && request.Content != "" || request.Pattern == "" && !config.has("content") {
		return manifest.Result{}, problem.New("Set pattern or content", "kustomization_documents takes exactly one of pattern and content.")
	}
	var err error
	if request.Render, err = config.renderer(ctx, "vars"); err != nil {
		return manifest.Result{}, err
	}
	result, err := watchdog.Run(ctx, common.timeout, func(ctx context.Context) (manifest.Result, error) {
		return documents.Read(ctx, request)
	})
	if request.Pattern == "" {
		return result, problem.Blame(err, "content")
	}
	return result, problem.Blame(err, "pattern")
}
