package render

import (
	"encoding/base64"
	"log"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/dev/testkit"
)

const secret = "correct-horse"

func renderWithSecret(t *testing.T, template string) (string, error) {
	t.Helper()
	templates, err := New(cty.ObjectVal(map[string]cty.Value{
		"secret": cty.StringVal(secret),
		"list":   cty.TupleVal([]cty.Value{cty.NumberIntVal(1), cty.True}),
	}))
	testkit.Must(t, err)
	text, err := templates.Render(t.Context(), Template{Name: "a.tpl", Text: []byte(template)})
	return string(text), err
}

func TestRender(t *testing.T) {
	for template, want := range map[string]string{
		"%{ for item in list ~}\n- ${item}\n%{ endfor ~}\n": "- 1\n- true\n",
		"$${HOME} %%{ $HOME": "${HOME} %{ $HOME",
		"\ufeff${list[0]}":   "1",
		`${templatestring("$${a}", { a = convert("1.0", number) })}`: "1",
		"":                           "",
		"a\r${1}\r${2}\r":            "a\n1\n2\n",
		"a\r\n${1}\r\n${2}\rb":       "a\r\n1\r\n2\rb",
		"\ufeffplain: $$ %% {a}\r\n": "plain: $$ %% {a}\r\n",
	} {
		if got, err := renderWithSecret(t, template); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", template, got, err, want)
		}
	}
}

func TestErrorsGiveTheLineAndNoValue(t *testing.T) {
	for expression, cause := range map[string]string{
		"missing":                               `no variable named "missing"`,
		"timestamp()":                           "never converge",
		"uuid()":                                "never converge",
		"bcrypt(secret)":                        "never converge",
		"tonumber(secret)":                      "tonumber",
		"jsondecode(secret)":                    "jsondecode",
		"file(secret)":                          "not a regular file",
		"lookup({}, secret)":                    "lookup",
		"secret + 1":                            "number is required",
		"{ a = 1 }[secret]":                     "Invalid index",
		"{ for a in [1, 2] : secret => a }":     "Duplicate object key",
		"list":                                  "Invalid template interpolation value",
		"1}\r${2":                               "stray carriage return",
		`templatestring("$${${secret}()}", {})`: "not shown",
		`templatestring("%%{${secret}}", {})`:   "not shown",
		"1 +":                                   "Invalid expression",
		strings.Repeat("(", 500):                "nesting depth",
	} {
		_, err := renderWithSecret(t, "first\nsecond ${"+expression+"}\n")
		testkit.WantError(t, err, "a.tpl:2", cause)
		if strings.Contains(err.Error(), secret) {
			t.Errorf("shows a value: %v", err)
		}
	}
}

func TestABinaryValueIsNotLogged(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	_, err := renderWithSecret(t, `${base64decode("`+base64.StdEncoding.EncodeToString([]byte(secret+"\xff"))+`")}`)
	testkit.WantError(t, err, "base64decode")
	if logged.Len() > 0 {
		t.Errorf("logged %q", &logged)
	}
}

func TestTemplateThatIncludesItself(t *testing.T) {
	t.Chdir(testkit.Dir(t, testkit.Files{"self.tpl": `${templatefile("self.tpl", {})}`}))
	_, err := renderWithSecret(t, `${templatefile("self.tpl", {})}`)
	testkit.WantError(t, err, "levels deep")
}

func TestVariablesMustBeAnObject(t *testing.T) {
	_, err := New(cty.StringVal(secret))
	testkit.WantError(t, err, "object or a map")
}
