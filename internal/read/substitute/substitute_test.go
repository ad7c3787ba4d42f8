package substitute

import (
	"os"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

const widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: one}\nspec: "

func TestValuesGoInAsInFlux(t *testing.T) {
	variables := Variables{"N": "3", "ON": "yes", "HOST": "Shop.example", "EMPTY": "", "LINES": "a\nb\n", "LIST": "[1, b]", "QUOTED": `"007"`, "LATE": "__TF__late__TF__", "AGAIN": "${N}"}
	for written, want := range map[string]string{
		`"${N}"`:                  `3`,
		`${ON}`:                   `true`,
		`${QUOTED}`:               `"007"`,
		`${LIST}`:                 `[1,"b"]`,
		`${EMPTY}`:                `null`,
		`${LINES}`:                `"ab"`,
		`${UNSET:=1Gi}`:           `"1Gi"`,
		`${EMPTY:-${HOST}}`:       `"Shop.example"`,
		`${HOST,,} ${HOST:0:4}`:   `"shop.example Shop"`,
		`$${HOST} $HOST ${AGAIN}`: `"${HOST} $HOST ${N}"`,
		`{"${HOST}": 1}`:          `{"Shop.example":1}`,
		`https://${LATE:=x}/`:     `"https://__TF__late__TF__/"`,
	} {
		objects := testkit.Objects(t, widget+written)
		testkit.Must(t, variables.Apply(t.Context(), objects, true))
		if got := testkit.JSON(t, objects[0].Fields["spec"]); got != want {
			t.Errorf("%s gives %s, want %s", written, got, want)
		}
	}
}

func TestATextFieldKeepsTheSpellingOfItsValue(t *testing.T) {
	for _, value := range []string{"1.10", "0123", "yes", "true", "1e3"} {
		objects := testkit.Objects(t, testkit.ConfigMap("${V}", "${V}"))
		testkit.Must(t, Variables{"V": value}.Apply(t.Context(), objects, true))
		if got := testkit.Values(objects); got[value] != value {
			t.Errorf("%s became %v", value, got)
		}
	}
}

func TestAValueThatLooksLikeYAMLSyntaxIsNotLost(t *testing.T) {
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {'${KEY}': '${V}'}}\n---\n"
	for _, value := range []string{"&pw", "!pw", "null", "~", "#pw", "p #w", "&p w", "!p 12", "|", ">"} {
		objects := testkit.Objects(t, secret+widget+"['${V}']")
		testkit.Must(t, Variables{"V": value, "KEY": "key"}.Apply(t.Context(), objects, true))
		var inWidget any = value
		if value == "null" || value == "~" {
			inWidget = nil
		}
		if got := manifest.Get[any](objects[0].Fields, "stringData", "key"); got != value || manifest.Get[[]any](objects[1].Fields, "spec")[0] != inWidget {
			t.Errorf("%s became %v and %v", value, got, objects[1].Fields["spec"])
		}
	}
}

func TestAnAppFromFlux(t *testing.T) {
	text, err := os.ReadFile("../../../testdata/cases/moving-in/flux-variables/all.yaml")
	testkit.Must(t, err)
	objects := testkit.Objects(t, string(text))
	testkit.WantError(t, Variables(nil).Apply(t.Context(), objects, true), "${NAME}-library", "argument substitute")

	testkit.Must(t, Variables{"NAME": "photos"}.Apply(t.Context(), objects, true))
	claim, script := objects[0], manifest.Get[string](objects[1].Fields, "data", "start.sh")
	if size := manifest.Get[string](claim.Fields, "spec", "resources", "requests", "storage"); claim.ID().Name != "photos-library" || size != "10Gi" || !strings.Contains(script, "${NAME}") {
		t.Errorf("got the claim %s of %s, and the script %s", claim.ID(), size, script)
	}
}

func TestErrorsNameTheObjectAndNoValue(t *testing.T) {
	variables := Variables{"BAD": "*hunter2", "MAP": "hunter2: x: y", "PATH": "hunter2/x", "EMPTY": "", "LATE": "__TF__hunter2__TF__"}
	for text, want := range map[string][]string{
		widget + "${A} ${B^^} ${C:=c}":          {"${A} in example.com/Widget/_/one", "${B} in"},
		widget + "${BAD}":                       {"Widget/_/one", "no longer valid YAML"},
		widget + "${BAD:1:9223372036854775807}": {"Widget/_/one", "out of range"},
		widget + "${MAP}":                       {"no longer valid YAML"},
		widget + "{args: ['${ hunter2 }']}":     {"Widget/_/one", "in spec.args."},
		widget + "${LATE^^}":                    {"variable LATE", "placeholder"},
		testkit.ConfigMap("${PATH}", "x"):       {"ConfigMap/_/${PATH}", "slash"},
		testkit.ConfigMap("${EMPTY}", "x"):      {"ConfigMap/_/${EMPTY}", "empty"},
	} {
		err := variables.Apply(t.Context(), testkit.Objects(t, text), true)
		testkit.WantError(t, err, want...)
		if strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "${C}") {
			t.Errorf("says too much: %v", err)
		}
	}
	testkit.WantError(t, Variables{"my-name": ""}.Check(), `"my-name"`)
}
