package provider

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

func newBuild() datasource.DataSource {
	return &dataSource[buildModel]{name: "kustomization_build", schema: buildSchema}
}

func newBuildAlias() datasource.DataSource {
	return &dataSource[buildModel]{name: "kustomization", schema: func() schema.Schema {
		alias := buildSchema()
		alias.MarkdownDescription = "A deprecated name for `kustomization_build`."
		alias.DeprecationMessage = "Rename it to kustomization_build, which has the same arguments."
		return alias
	}}
}

func buildSchema() schema.Schema {
	return withKustomizeArguments(schema.Schema{
		MarkdownDescription: "Builds a kustomization, as `kustomize build` does, or reads a plain directory of manifests.",
		Attributes: map[string]schema.Attribute{
			"path": schema.StringAttribute{
				Required:            true,
				MarkdownDescription: "A kustomization's directory or git URL, or a directory whose YAML and JSON manifests are read recursively.",
			},
		},
	})
}

type buildModel struct {
	kustomizeModel
	Path types.String `tfsdk:"path"`
}

func (m buildModel) check(ctx context.Context, _ config) []error {
	_, err := m.request(ctx)
	return []error{err, m.checkPath()}
}

func (m buildModel) checkPath() error {
	if !m.Path.IsUnknown() && m.Path.ValueString() == "" {
		return problem.New("Empty path", `path is empty. For the working directory, write ".".`).At("path")
	}
	return nil
}

func (m buildModel) objects(ctx context.Context, _ config, options options) (manifest.Result, error) {
	request, err := m.request(ctx)
	if err := cmp.Or(err, m.checkPath()); err != nil {
		return manifest.Result{}, err
	}
	request.Path = m.Path.ValueString()
	return m.build(ctx, request, options)
}
