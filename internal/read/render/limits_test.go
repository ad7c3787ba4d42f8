package render

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/limits"
)

// withMebibyte evaluates expression with text bound to 1 MiB.
func withMebibyte(expression string) string {
	return `${[for text in [format("%1048576s", "")] : ` + expression + `][0]}`
}

// Each is small enough to end, with the wrong result, if its guard is lost.
func TestTemplatesPastALimit(t *testing.T) {
	aliases := "a: &a [" + strings.Repeat("x,", 1000) + `]\nb: [` + strings.Repeat("*a,", 251) + "]"
	for name, test := range map[string]struct {
		template string
		limit    limits.Limit
	}{
		"nested blocks":      {strings.Repeat("%{ if true }", 201) + strings.Repeat("%{ endif }", 201), limits.Nesting},
		"negations":          {"${" + strings.Repeat("!", 10_001) + "true}", limits.TemplateOperators},
		"conditions":         {"${" + strings.Repeat("true ? 1 : ", 10_001) + "1}", limits.TemplateOperators},
		"indexes":            {"${list" + strings.Repeat("[secret]", 10_001) + "}", limits.TemplateOperators},
		"loops":              {"%{ for a in range(1024) }%{ for b in range(1024) }%{ endfor }%{ endfor }", limits.TemplateSteps},
		"doubled list":       {"${length(" + strings.Repeat("[for a in ", 20) + "[1]" + strings.Repeat(" : [a, a]]", 20) + ")}", limits.TemplateValues},
		"product":            {"${length(setproduct(range(1000), range(1000)))}", limits.TemplateValues},
		"text in a loop":     {withMebibyte(`length([for a in range(33) : text])`), limits.TemplateText},
		"text in keys":       {withMebibyte(`length({ for a in range(33) : "${a}${text}" => 1 })`), limits.TemplateText},
		"text side by side":  {withMebibyte(`"` + strings.Repeat("${text}", 33) + `"`), limits.TemplateText},
		"inside try":         {withMebibyte(`try([for a in range(33) : text], "")`), limits.TemplateText},
		"nested template":    {withMebibyte(`templatestring("\n%%{ for a in range(33) }$${t}%%{ endfor }", { t = text })`), limits.TemplateText},
		"indent":             {`${indent(40000000, "a\nb")}`, limits.TemplateText},
		"format":             {`${format("%-40000000s", "a")}`, limits.TemplateText},
		"formatlist":         {withMebibyte(`formatlist("%s%s", text, range(33))`), limits.TemplateText},
		"join":               {withMebibyte(`join(text, range(34))`), limits.TemplateText},
		"replace":            {withMebibyte(`replace(format("%33s", ""), " ", text)`), limits.TemplateText},
		"replace by pattern": {withMebibyte(`replace(format("%33s", ""), "/./", text)`), limits.TemplateText},
		"decoded aliases":    {`${length(yamldecode("` + aliases + `"))}`, limits.AliasNodes},
		"decoded nesting":    {`${length(jsondecode("` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `"))}`, limits.Nesting},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := renderWithSecret(t, "first\n"+test.template)
			testkit.WantError(t, err, ":2", "limit on "+test.limit.Name+",")
		})
	}

	_, err := renderWithSecret(t, strings.Repeat("${1}", limits.Entries.Max+1))
	testkit.WantError(t, err, "a.tpl", "limit on "+limits.Entries.Name)
}

func TestTemplatesWithinTheLimits(t *testing.T) {
	for name, test := range map[string]struct{ template, want string }{
		"an argument is let go after its call": {withMebibyte(`sum([for a in range(100) : startswith(text, " ") ? 1 : 0])`), "100"},
		"operators count per interpolation":    {strings.Repeat("${1 + 1}", 10_001), strings.Repeat("2", 10_001)},
		"blocks in a row":                      {strings.Repeat("%{ if true }a%{ else }b%{ endif }", 300), strings.Repeat("a", 300)},
		"a brace in quotes":                    {`${"{"}` + strings.Repeat("a", 600_000), "{" + strings.Repeat("a", 600_000)},
		"a percent sign is no verb":            {`${format("%%99999999s")}`, "%99999999s"},
		"a type inside a type":                 {`${convert({ a = ["1"] }, object({ a = tuple([number]) })).a[0]}`, "1"},
		"a sensitive argument":                 {`${issensitive(join(",", [indent(1, sensitive("a"))]))}`, "true"},
	} {
		if got, err := renderWithSecret(t, test.template); err != nil || got != test.want {
			t.Errorf("%s: got %.40q, %v", name, got, err)
		}
	}
}

func TestALoopEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	templates, err := New(cty.EmptyObjectVal)
	testkit.Must(t, err)
	if _, err := templates.Render(ctx, Template{Text: []byte("%{ for a in [1] }a%{ endfor }")}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
