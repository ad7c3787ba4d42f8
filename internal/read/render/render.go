// Package render evaluates templates as Terraform's templatefile does.
package render

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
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

// Texts returns each string in the variables. Any may be sensitive.
func (t *Templates) Texts() (texts []string) {
	for _, value := range cty.DeepValues(cty.ObjectVal(t.variables)) {
		if value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
			texts = append(texts, value.AsString())
		}
	}
	return texts
}

// Template is a text to render.
type Template struct {
	Name string
	Text []byte
	// Secret says that the text is a Secret's content, so no error may quote it.
	Secret bool
	// Remote says that the text is someone else's, so it may not read the disk.
	Remote bool
}

// Render evaluates a template. An error gives file:line, and never a value.
func (t *Templates) Render(ctx context.Context, template Template) ([]byte, error) {
	value, err := t.evaluate(rendering{Template: template, meter: &meter{ctx: ctx}})
	if err != nil {
		return nil, err
	}
	value, _ = value.UnmarkDeep()
	text, err := convert.Convert(value, cty.String)
	if err != nil || text.IsNull() || !text.IsKnown() {
		return nil, problem.New(summary, "%s: the template's result is not text. Wrap it in yamlencode or jsonencode.", template.Name)
	}
	output := []byte(text.AsString())
	record(ctx, Rendered{template, output})
	return output, limits.FileSize.Check(len(output), template.Name)
}

const summary = "Cannot render template"

// rendering is one evaluation of a template.
type rendering struct {
	Template
	meter *meter
	// depth is the number of templates that include this one.
	depth int
}

// secretMention finds a Secret, its generator, or a JSON patch to its data.
var secretMention = regexp.MustCompile(`kind\W+Secret\b|[sS]ecretGenerator|stringData|path\W+/data\b`)

func (t *Templates) evaluate(r rendering) (cty.Value, error) {
	text, err := yamldoc.Text(r.Text)
	if err != nil || !utf8.Valid(text) {
		return cty.NilVal, problem.New(summary, "%s is not valid text. Save it as UTF-8.", r.Name)
	}
	// HCL takes time quadratic in the lines between two interpolations.
	if lastMark(text) < 0 {
		return cty.StringVal(string(text)), nil
	}
	if text, err = withoutLoneReturns(r.Name, text); err != nil {
		return cty.NilVal, err
	}
	if err := checkDepth(r.Name, text); err != nil {
		return cty.NilVal, err
	}
	r.Secret = r.Secret || secretMention.Match(text)

	expression, diagnostics := hclsyntax.ParseTemplate(text, r.Name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return cty.NilVal, r.report(diagnostics[0], r.quote(diagnostics[0])+escapeAdvice)
	}
	r.meter.attach(expression)
	r.meter.at = expression.Range()
	value, diagnostics := expression.Value(&hcl.EvalContext{Variables: t.variables, Functions: r.functions()})
	if r.meter.failure != nil {
		return cty.NilVal, r.meter.failure
	}
	if diagnostics.HasErrors() {
		return cty.NilVal, r.report(diagnostics[0], r.safeDetail(diagnostics[0]))
	}
	return value, nil
}

const escapeAdvice = " To write a literal ${ or %{, double its first character."

func (r rendering) report(diagnostic *hcl.Diagnostic, detail string) error {
	place := r.Name
	if subject := diagnostic.Subject; subject != nil {
		place = fmt.Sprintf("%s:%d:%d", place, subject.Start.Line, subject.Start.Column)
	}
	return problem.New(summary, "%s: %s. %s", place, diagnostic.Summary, detail)
}

// quote returns a detail that repeats the template's text. What looks like code
// may be part of a password, as in pa${ss}word.
func (r rendering) quote(diagnostic *hcl.Diagnostic) string {
	if r.Secret {
		return "The text is not shown, as it may be a Secret's."
	}
	return diagnostic.Detail
}

// HCL builds these diagnostics from the template's text and from types alone.
var valueFree = []string{
	"Call to unknown function", "Invalid index", "Invalid operand", "Invalid template interpolation value",
	"Iteration over non-iterable value", "Iteration over null value", "Not enough function arguments",
	"Too many function arguments", "Unsupported attribute", "Attempt to get attribute from null value",
}

func (r rendering) safeDetail(diagnostic *hcl.Diagnostic) string {
	if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diagnostic); ok && !slices.Contains(valueFree, diagnostic.Summary) {
		if own, ok := errors.AsType[*problem.Problem](call.FunctionCallError()); ok {
			return own.Detail
		}
		return fmt.Sprintf("The call to %s failed. Its message is withheld, as it may quote a secret; try the call in terraform console.", call.CalledFunctionName())
	}
	switch {
	case diagnostic.Summary == "Unknown variable":
		return r.quote(diagnostic) + " Add it to the variables, or write $${ for a literal ${."
	case slices.Contains(valueFree, diagnostic.Summary):
		return r.quote(diagnostic)
	default:
		return ""
	}
}
