package provider

import (
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"terraform-provider-kustomization/internal/problem"
)

// Terraform prints the source lines that a diagnostic points at. These
// arguments may have a Secret's content written in them.
var neverQuoted = []string{
	"content", "files", "generators", "helm_chart_inflation_generator", "helm_charts", "patches",
	"patches_json6902", "patches_strategic_merge", "secret_generator", "template_vars", "transformers", "validators", "vars",
}

func errorDiagnostic(err error, config config) diag.Diagnostic {
	p, ok := errors.AsType[*problem.Problem](err)
	if !ok {
		p = problem.New("Cannot read the manifests", "%v.", err)
	}
	return diagnostic(*p, config, func(summary, detail string) diag.Diagnostic { return diag.NewErrorDiagnostic(summary, detail) })
}

// errorDiagnostics gives one for each of the errors that are joined in err.
func errorDiagnostics(err error, config config) (diagnostics diag.Diagnostics) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return diag.Diagnostics{errorDiagnostic(err, config)}
	}
	for _, err := range joined.Unwrap() {
		diagnostics.Append(errorDiagnostics(err, config)...)
	}
	return diagnostics
}

// warningDiagnostics joins the warnings that have one summary, of which
// Terraform would show only the first.
func warningDiagnostics(warnings []*problem.Problem, config config) diag.Diagnostics {
	var joined []problem.Problem
	for _, warning := range warnings {
		if i := slices.IndexFunc(joined, func(p problem.Problem) bool { return p.Summary == warning.Summary }); i >= 0 {
			joined[i].Detail += "\n" + warning.Detail
		} else {
			joined = append(joined, *warning)
		}
	}
	var diagnostics diag.Diagnostics
	for _, warning := range joined {
		diagnostics.Append(diagnostic(warning, config, func(summary, detail string) diag.Diagnostic { return diag.NewWarningDiagnostic(summary, detail) }))
	}
	return diagnostics
}

func diagnostic(p problem.Problem, config config, create func(summary, detail string) diag.Diagnostic) diag.Diagnostic {
	switch {
	case !config.has(p.Argument):
		return create(p.Summary, p.Detail)
	case slices.Contains(neverQuoted, p.Argument):
		return create(p.Summary, p.Detail+"\n\nArgument: "+p.Argument)
	default:
		return diag.WithPath(path.Root(p.Argument), create(p.Summary, p.Detail))
	}
}
