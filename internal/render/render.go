// Package render evaluates templates as Terraform's templatefile does.
package render

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// Templates renders with one set of variables.
type Templates struct {
	variables map[string]cty.Value
}

// New takes the variables as an object or a map.
func New(vars cty.Value) (*Templates, error) {
	if !vars.Type().IsObjectType() && !vars.Type().IsMapType() {
		return nil, fmt.Errorf("template variables must be an object or a map, not a %s", vars.Type().FriendlyName())
	}
	// A nil map would make HCL say that variables are not allowed at all.
	variables := map[string]cty.Value{}
	for name, value := range vars.Elements() {
		variables[name.AsString()] = value
	}
	return &Templates{variables: variables}, nil
}

// Render evaluates a template. An error gives file:line, and never a value.
func (t *Templates) Render(ctx context.Context, name string, template []byte) ([]byte, error) {
	value, err := t.evaluate(name, template, &meter{ctx: ctx}, 0)
	if err != nil {
		return nil, err
	}
	value, _ = value.UnmarkDeep()
	text, err := convert.Convert(value, cty.String)
	if err != nil || text.IsNull() || !text.IsKnown() {
		return nil, problem.New(summary, "%s: the template's result is not text. Wrap it in yamlencode or jsonencode.", name)
	}
	return []byte(text.AsString()), limits.FileSize.Check(len(text.AsString()), name)
}

const summary = "Cannot render template"

// evaluate takes the number of templates that include this one as depth.
func (t *Templates) evaluate(name string, template []byte, meter *meter, depth int) (cty.Value, error) {
	text, err := yamldoc.Text(template)
	if err != nil || !utf8.Valid(text) {
		return cty.NilVal, problem.New(summary, "%s is not valid text. Save it as UTF-8.", name)
	}
	// HCL takes time quadratic in the lines between two interpolations.
	if lastMark(text) < 0 {
		return cty.StringVal(string(text)), nil
	}
	if text, err = withoutLoneReturns(name, text); err != nil {
		return cty.NilVal, err
	}
	if err := checkSyntax(name, text); err != nil {
		return cty.NilVal, err
	}
	expression, diagnostics := hclsyntax.ParseTemplate(text, name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return cty.NilVal, report(name, diagnostics[0], diagnostics[0].Detail+` To write a literal ${ or %{, double its first character.`)
	}
	meter.attach(expression)
	meter.at = expression.Range()
	value, diagnostics := expression.Value(&hcl.EvalContext{Variables: t.variables, Functions: functions(meter, depth)})
	if meter.failure != nil {
		return cty.NilVal, meter.failure
	}
	if diagnostics.HasErrors() {
		return cty.NilVal, report(name, diagnostics[0], safeDetail(diagnostics[0]))
	}
	return value, nil
}

func report(name string, diagnostic *hcl.Diagnostic, detail string) error {
	if diagnostic.Subject != nil {
		name = fmt.Sprintf("%s:%d", name, diagnostic.Subject.Start.Line)
	}
	return problem.New(summary, "%s: %s. %s", name, diagnostic.Summary, detail)
}

// HCL builds these diagnostics from the template's text and from types alone.
var valueFree = []string{
	"Call to unknown function", "Invalid index", "Invalid operand", "Invalid template interpolation value",
	"Iteration over non-iterable value", "Iteration over null value", "Not enough function arguments",
	"Too many function arguments", "Unsupported attribute", "Attempt to get attribute from null value",
}

func safeDetail(diagnostic *hcl.Diagnostic) string {
	if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diagnostic); ok && !slices.Contains(valueFree, diagnostic.Summary) {
		if own, ok := errors.AsType[*problem.Problem](call.FunctionCallError()); ok {
			return own.Detail
		}
		return fmt.Sprintf("The call to %s failed. Its message is withheld, as it may quote a secret; try the call in terraform console.", call.CalledFunctionName())
	}
	switch {
	case diagnostic.Summary == "Unknown variable":
		return diagnostic.Detail + " Add it to the variables, or write $${ for a literal ${."
	case slices.Contains(valueFree, diagnostic.Summary):
		return diagnostic.Detail
	default:
		return ""
	}
}
