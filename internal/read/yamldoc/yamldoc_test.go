package yamldoc_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

func read(text string) ([]manifest.Object, error) {
	return (&yamldoc.Reader{Typed: true}).Objects("r.yaml", []byte(text))
}

var clean = testkit.ConfigMap("a", "é") + "---\n" + testkit.ConfigMap("b", "|\n    two\n    lines")

func utf16(order unicode.Endianness) string {
	text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
	return text
}

const (
	jsonA = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"key":"\u00e9"}}`
	jsonB = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"b"},"data":{"key":"two\nlines\n"}}`
)

var savedForms = map[string]string{
	"clean":             clean,
	"BOM":               "\ufeff" + clean,
	"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16 LE":         utf16(unicode.LittleEndian),
	"UTF-16 BE":         utf16(unicode.BigEndian),
	"empty documents":   "---\n# nothing\n---\n{}\n---\n" + clean + "---\n",
	"separator comment": strings.Replace(clean, "---", "--- # b", 1),
	"joined with BOMs":  "\ufeff" + strings.Replace(clean, "---\n", "\ufeff---\n\ufeff# b\n", 1),
	"empty Lists":       clean + "---\n{kind: List, items: {}}\n---\n{kind: RoleList, items: }",
	"escaped slashes":   strings.ReplaceAll("---\n"+jsonA+"\n---\n"+jsonB, `"data"`, `"url":"\/\\/\ud83d\ude00","data"`),
	"repeated key":      strings.Replace(clean, "kind:", "apiVersion: v1\nkind:", 1),
	"JSON array":        "[" + jsonA + ",\n\t" + jsonB + "]",
	"nested Lists":      `{"apiVersion":"v1","kind":"List","items":[` + jsonA + `,{"kind":"ConfigMapList","items":[` + jsonB + `]}]}`,
	"merge keys":        "- &a " + jsonA + "\n- {<<: *a, metadata: {name: b}, data: {key: \"two\\nlines\\n\"}}",
}

func TestSavedFormsReadAlike(t *testing.T) {
	for name, text := range savedForms {
		t.Run(name, func(t *testing.T) {
			objects, err := read(text)
			testkit.Must(t, err)
			if diff := cmp.Diff(map[string]string{"a": "é", "b": "two\nlines\n"}, testkit.Values(objects)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestScalarsTakeTheirFieldsType(t *testing.T) {
	objects, err := read(`
apiVersion: v1
kind: Pod
metadata: {name: 123, labels: {version: 1.10, date: 2024-01-02, octal: 010, flag: true, 8080: no}}
spec: {hostNetwork: yes, hostPID: Off, priority: 5, unknown: 1.10}`)
	testkit.Must(t, err)
	const want = `{"apiVersion":"v1","kind":"Pod",` +
		`"metadata":{"labels":{"8080":"no","date":"2024-01-02","flag":"true","octal":"010","version":"1.10"},"name":"123"},` +
		`"spec":{"hostNetwork":true,"hostPID":false,"priority":5,"unknown":1.1}}`
	if got := testkit.JSON(t, objects[0].Fields); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

var refused = map[string]string{
	"a: [": "r.yaml:1",
	testkit.ConfigMap("a", "x") + testkit.ConfigMap("b", "x"): `r.yaml:9: the key "metadata" is already set on line 3`,
	"a:\n\tb: c":                              "r.yaml:2: the line is indented with a tab",
	"a: b\nc:\u00a0d\ne: f":                   "r.yaml:2: the line has a non-breaking space",
	"```yaml\na: b\n```":                      "r.yaml:1: the line is a Markdown code fence",
	"// note\n{\n\"a\": 1\n}":                 "r.yaml:1: the line is a // or /* comment",
	"just text":                               "not a mapping",
	"replicas: 3":                             "has no kind",
	testkit.ConfigMap("a", "*password"):       "starts with *",
	testkit.ConfigMap("a", "caf\xe9"):         "Save the file as UTF-8",
	testkit.ConfigMap("a", "{{ .Values.a }}"): "template",
	"&a [*a]":                                 "never ends",
	strings.Repeat("[", 300) + strings.Repeat("]", 300):                  "nesting depth",
	"{apiVersion: a/v1, kind: A, metadata: {name: a}, b: .inf}":          "infinity",
	"{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization}": "kustomization_build",
}

func TestRefusals(t *testing.T) {
	for text, cause := range refused {
		_, err := read(text)
		testkit.WantError(t, err, "r.yaml", cause)
		if strings.Contains(err.Error(), "password") {
			t.Errorf("quotes a value: %v", err)
		}
	}
}

func TestADenseFileIsRefusedBeforeItIsParsed(t *testing.T) {
	for _, unit := range []string{"1,", "[[]],", "- - a\n", "- a\r"} {
		_, err := read("]" + strings.Repeat(unit, limits.Entries.Max+1))
		testkit.WantError(t, err, "limit on entries")
	}
}

// Whatever is accepted must read the same once it is rewritten.
func FuzzManifests(f *testing.F) {
	for _, text := range savedForms {
		f.Add(text)
	}
	for text := range refused {
		f.Add(text)
	}
	f.Add("[{apiVersion: v1, kind: A, metadata: {name: a}, spec: {blank: , items: [{bare}]}}]")
	f.Fuzz(func(t *testing.T, text string) {
		objects, err := read(text)
		if err != nil {
			if p, ok := errors.AsType[*problem.Problem](err); !ok || !strings.Contains(p.Detail, "r.yaml") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		file, err := (&yamldoc.Reader{Typed: true}).Resources("r.yaml", []byte(text))
		testkit.Must(t, err)
		rewritten, err := file.Encode()
		testkit.Must(t, err)
		again, err := read(string(rewritten))
		testkit.Must(t, err)
		if diff := cmp.Diff(objects, again, cmp.Transformer("fields", func(o manifest.Object) manifest.Fields { return o.Fields })); diff != "" {
			t.Error(diff)
		}
	})
}
