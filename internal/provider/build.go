package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/source"
)

func newBuild() datasource.DataSource {
	return &dataSource{name: "kustomization_build", schema: buildSchema, objects: buildObjects}
}

func newBuildAlias() datasource.DataSource {
	return &dataSource{name: "kustomization", objects: buildObjects, schema: func() schema.Schema {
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

func checkPath(config config, isKnown isKnown) error {
	if isKnown("path") && config.text("path") == "" {
		return problem.New("Empty path", `path is empty. For the working directory, write ".".`).At("path")
	}
	return nil
}

func buildObjects(ctx context.Context, config config, common common) (manifest.Result, error) {
	if err := checkPath(config, allKnown); err != nil {
		return manifest.Result{}, err
	}
	return kustomize(ctx, source.Request{Path: config.text("path")}, config, common)
}
