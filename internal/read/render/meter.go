package render

import (
	"context"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/limits"
)

// meter stops one rendering, nested templates included, before it exhausts
// memory. HCL has no bound of its own, and cannot be cancelled.
type meter struct {
	// ctx is kept because HCL's evaluation takes none.
	ctx   context.Context
	steps int
	// held is the size of the results that are waiting to become part of another.
	held size
	// failure is kept here, where try and can do not swallow it.
	failure error
	// at is the expression that is being evaluated.
	at hcl.Range
}

type size struct {
	values, text int
}

func (m *meter) place() string { return fmt.Sprintf("%s:%d", m.at.Filename, m.at.Start.Line) }

func (m *meter) stopped() bool { return m.failure != nil }

func (m *meter) fail(err error) {
	if m.failure == nil {
		m.failure = err
	}
}

func (m *meter) check(limit limits.Limit, amount int) {
	if amount > limit.Max {
		m.fail(limit.Exceeded(m.place()))
	}
}

// step counts one turn of a loop, or one nested template.
func (m *meter) step() {
	m.steps++
	m.check(limits.TemplateSteps, m.steps)
	m.fail(m.ctx.Err())
}

func (m *meter) grow(more size) {
	m.held.values += more.values
	m.held.text += more.text
	m.check(limits.TemplateValues, m.held.values)
	m.check(limits.TemplateText, m.held.text)
}

// hold counts a value in full. Its parts may be shared now, but not once printed.
func (m *meter) hold(value cty.Value) {
	value, _ = value.Unmark()
	m.grow(size{values: 1})
	switch {
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String:
		m.grow(size{text: len(value.AsString())})
	case value.CanIterateElements():
		for key, element := range value.Elements() {
			if m.stopped() {
				return
			}
			if key.Type() == cty.String {
				m.grow(size{text: len(textOf(key))})
			}
			m.hold(element)
		}
	}
}

// attach meters every expression whose result is collected into a larger one.
func (m *meter) attach(root hclsyntax.Expression) {
	var parts, loopBodies []*hclsyntax.Expression
	add := func(expressions []hclsyntax.Expression) {
		for i := range expressions {
			parts = append(parts, &expressions[i])
		}
	}
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.TemplateExpr:
			if !node.IsStringLiteral() {
				add(node.Parts)
			}
		case *hclsyntax.FunctionCallExpr:
			add(node.Args)
		case *hclsyntax.TupleConsExpr:
			add(node.Exprs)
		case *hclsyntax.ObjectConsExpr:
			for i := range node.Items {
				parts = append(parts, &node.Items[i].ValueExpr)
			}
		case *hclsyntax.ForExpr:
			parts, loopBodies = append(parts, &node.CollExpr), append(loopBodies, &node.ValExpr)
			if node.KeyExpr != nil {
				parts = append(parts, &node.KeyExpr)
			}
		}
		return nil
	})
	for _, part := range parts {
		*part = metered{Expression: *part, meter: m}
	}
	for _, body := range loopBodies {
		*body = metered{Expression: *body, meter: m, isLoopBody: true}
	}
}

type metered struct {
	hclsyntax.Expression
	meter      *meter
	isLoopBody bool
}

// Value implements hcl.Expression. After a failure the result is unknown, which
// HCL passes up without further work.
func (e metered) Value(scope *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	m := e.meter
	m.at = e.Range()
	if e.isLoopBody {
		m.step()
	}
	if m.stopped() {
		return cty.DynamicVal, nil
	}
	before := m.held
	value, diagnostics := e.Expression.Value(scope)
	m.held, m.at = before, e.Range()
	if m.hold(value); m.stopped() {
		return cty.DynamicVal, nil
	}
	// Only the first is reported, and a loop would collect one for each turn.
	return value, diagnostics[:min(1, len(diagnostics))]
}

// UnwrapExpression lets convert read its argument as a type.
func (e metered) UnwrapExpression() hcl.Expression { return e.Expression }
