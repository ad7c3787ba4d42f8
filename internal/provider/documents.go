package provider

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/documents"
	"terraform-provider-kustomization/internal/read/watchdog"
)

const documentsName = "kustomization_documents"

func newDocuments() datasource.DataSource {
	return &dataSource{name: documentsName, schema: documentsSchema, objects: documentsObjects}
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

func checkDocuments(config config, isKnown isKnown) error {
	_, err := documentsRequestOf(config, isKnown)
	return err
}

func documentsRequestOf(config config, isKnown isKnown) (request documents.Request, err error) {
	request = documents.Request{
		Pattern:    config.text("pattern"),
		Exclude:    config.texts("exclude"),
		Content:    config.text("content"),
		AllowEmpty: config.flag("allow_empty"),
	}
	hasNeither := request.Pattern == "" && !config.has("content") && isKnown("pattern") && isKnown("content")
	if hasNeither || request.Pattern != "" && request.Content != "" {
		return request, problem.New("Set pattern or content", "kustomization_documents takes exactly one of pattern and content.")
	}
	request.Templates, err = config.templates("vars")
	return request, cmp.Or(err, request.CheckGlobs())
}

func documentsObjects(ctx context.Context, config config, common common) (manifest.Result, error) {
	request, err := documentsRequestOf(config, allKnown)
	if err != nil {
		return manifest.Result{}, err
	}
	request.Typed = common.Normalize != nil
	result, err := watchdog.Run(ctx, common.timeout, func(ctx context.Context) (manifest.Result, error) {
		return documents.Read(ctx, request)
	})
	if request.Pattern == "" {
		return result, problem.Blame(err, "content")
	}
	return result, problem.Blame(err, "pattern")
}
