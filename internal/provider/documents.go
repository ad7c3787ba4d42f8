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

func newDocuments() datasource.DataSource {
	return &dataSource[documentsModel]{name: "kustomization_documents", schema: documentsSchema}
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

type documentsModel struct {
	commonModel
	Pattern    types.String  `tfsdk:"pattern"`
	Content    types.String  `tfsdk:"content"`
	Exclude    []string      `tfsdk:"exclude"`
	Vars       types.Dynamic `tfsdk:"vars"`
	AllowEmpty bool          `tfsdk:"allow_empty"`
}

func (m documentsModel) check(ctx context.Context, _ config) []error {
	_, err := m.request(ctx)
	return []error{err}
}

func (m documentsModel) request(ctx context.Context) (request documents.Request, err error) {
	request = documents.Request{Pattern: m.Pattern.ValueString(), Exclude: setItems(m.Exclude), Content: m.Content.ValueString(), AllowEmpty: m.AllowEmpty}
	hasNeither := request.Pattern == "" && !m.Pattern.IsUnknown() && m.Content.IsNull()
	if hasNeither || request.Pattern != "" && request.Content != "" {
		return request, problem.New("Set pattern or content", "kustomization_documents takes exactly one of pattern and content.")
	}
	request.Templates, err = templatesOf(ctx, m.Vars, "vars")
	return request, cmp.Or(err, request.CheckGlobs())
}

func (m documentsModel) objects(ctx context.Context, _ config, options options) (manifest.Result, error) {
	request, err := m.request(ctx)
	if err != nil {
		return manifest.Result{}, err
	}
	request.Typed = options.Normalize != nil
	result, err := watchdog.Run(ctx, options.timeout, func(ctx context.Context) (manifest.Result, error) {
		return documents.Read(ctx, request)
	})
	if request.Pattern == "" {
		return result, problem.Blame(err, "content")
	}
	return result, problem.Blame(err, "pattern")
}
