package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/zclconf/go-cty/cty"
)

var _ datasource.DataSourceWithConfigValidators = (*dataSource)(nil)

// ConfigValidators gives terraform validate the checks that need no files. They
// are those that a read makes, so the two cannot disagree.
func (d *dataSource) ConfigValidators(context.Context) []datasource.ConfigValidator {
	switch d.name {
	case documentsName:
		return []datasource.ConfigValidator{argumentChecks{checkCommon, checkDocuments}}
	case overlayName:
		return []datasource.ConfigValidator{argumentChecks{checkCommon, checkKustomize, checkOverlay}}
	default:
		return []datasource.ConfigValidator{argumentChecks{checkCommon, checkKustomize, checkPath}}
	}
}

// argumentChecks see what is not yet known as unset.
type argumentChecks []func(known config, isKnown isKnown) error

// isKnown tells an argument that is unset from one that is not yet known.
type isKnown func(argument string) bool

func allKnown(string) bool { return true }

func (argumentChecks) Description(context.Context) string {
	return "The arguments must be well formed."
}

func (c argumentChecks) MarkdownDescription(ctx context.Context) string { return c.Description(ctx) }

func (c argumentChecks) ValidateDataSource(_ context.Context, request datasource.ValidateConfigRequest, response *datasource.ValidateConfigResponse) {
	given, err := configOf(request.Config.Raw)
	if err != nil {
		response.Diagnostics.Append(errorDiagnostic(err, given))
		return
	}
	known := config{cty.UnknownAsNull(given.Value)}
	for _, check := range c {
		if err := check(known, func(argument string) bool { return given.GetAttr(argument).IsWhollyKnown() }); err != nil {
			response.Diagnostics.Append(errorDiagnostic(err, known))
		}
	}
}
