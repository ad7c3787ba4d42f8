package reach

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/build"
	"terraform-provider-kustomization/internal/read/render"
	"terraform-provider-kustomization/internal/read/source"
	"terraform-provider-kustomization/internal/read/substitute"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/normalize"
)

const app = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: "postgres:16", env: [{name: URL, value: none}], envFrom: [{configMapRef: {name: generated}}]}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {user: postgres, port: "5432"}}
`

const (
	containers = "web spec.template.spec.containers"
	everything = "settings data, web metadata.labels, web spec"
)

// reachOf returns each group as its paths, and the names and fields of the objects.
func reachOf(t *testing.T, read Read, variables substitute.Variables) map[string]string {
	t.Helper()
	trace := Of(t.Context(), read)
	testkit.Must(t, variables.Apply(t.Context(), read.Objects, true))
	built, err := catalog.New(slices.Clone(read.Objects), catalog.Options{Normalize: &normalize.Options{}, StableNames: true})
	testkit.Must(t, err)
	found := map[string]string{}
	for _, group := range trace.Groups(read.Objects, built) {
		var fields []string
		for id, paths := range group.Fields {
			for _, path := range paths {
				fields = append(fields, id[strings.LastIndex(id, "/")+1:]+" "+path)
			}
		}
		slices.Sort(fields)
		for _, path := range group.Paths {
			found[strings.Join(path, " ")] = strings.Join(fields, ", ")
		}
	}
	return found
}

func valueOf(t *testing.T, text string) cty.Value {
	t.Helper()
	expression, diagnostics := hclsyntax.ParseExpression([]byte(text), "test.hcl", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	value, diagnostics := expression.Value(nil)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	return value
}

func TestWhatArgumentsReach(t *testing.T) {
	const secretFile = `{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: postgres, port: '5432', url: 'db://hunter2@host'}}`
	const copyOf = `replacements: [{source: {kind: %s, fieldPath: %s, options: {delimiter: "%s", index: 0}}, targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers.0.env.0.value"]}]}]`
	for name, test := range map[string]struct {
		// kustomization does what the arguments stand for.
		kustomization, arguments string
		disk                     testkit.Files
		want                     map[string]string
	}{
		"a text, wherever it is copied": {
			kustomization: "images: [{name: postgres, newTag: v9}]\ncommonAnnotations: {a.b/c: hunter2}\nnamespace: shop\nreplicas: [{name: web, count: 7}]",
			arguments:     `{images = [{new_tag = "v9"}], common_annotations = {"a.b/c" = "hunter2"}, namespace = "shop", replicas = [{count = 7}], path = "postgres"}`,
			want: map[string]string{
				"images 0 new_tag": containers, "replicas 0 count": "web spec.replicas",
				"common_annotations a.b/c": "settings metadata.annotations, web metadata.annotations, web spec.template.metadata.annotations",
			},
		},
		"a ConfigMap's literal, and its hash on pods": {
			kustomization: `configMapGenerator: [{name: generated, literals: ['pin="12"']}]`,
			arguments:     `{config_map_generator = [{name = "generated", literals = ["pin=\"12\""]}]}`,
			want:          map[string]string{"config_map_generator 0 literals 0": "generated data, web spec.template.metadata.annotations"},
		},
		"nothing from a Secret, though others have its words": {
			kustomization: "secretGenerator: [{name: a, literals: [user=postgres]}, {name: b, envs: [b.env], files: [c.yaml]}]",
			arguments:     `{secret_generator = [{literals = ["user=postgres"]}], files = {"more.yaml" = "` + secretFile + `", "b.env" = "USER=postgres\nreplicas=1\n", "c.yaml" = "port: 5432\nname: main\n"}}`,
			want:          map[string]string{},
		},
		"a replacement's copy of a piece": {
			kustomization: fmt.Sprintf(copyOf, "Secret", "stringData.url", "@"),
			arguments:     `{files = {"more.yaml" = "` + secretFile + `"}}`,
			want:          map[string]string{"files more.yaml": containers},
		},
		"a replacement's copy in base64": {
			kustomization: "secretGenerator: [{name: a, literals: [pin=12, user=postgres]}]\n" + fmt.Sprintf(copyOf, "Secret", "data.pin", ""),
			arguments:     `{secret_generator = [{literals = ["pin=12", "user=postgres"]}]}`,
			want:          map[string]string{"secret_generator 0 literals 0": containers},
		},
		"patches": {
			kustomization: `patches: [{path: a.yaml, target: {kind: Deployment}}, {path: b.yaml, target: {kind: Deployment}}]`,
			arguments: `{files = {
  "a.yaml" = "{apiVersion: any/v1, kind: Any, metadata: {name: any}, spec: {minReadySeconds: 0x10}}"
  "b.yaml" = "- {op: add, path: /spec/template/spec/containers/0/args, value: [x]}"}}`,
			want: map[string]string{"files a.yaml": "web spec.minReadySeconds", "files b.yaml": containers},
		},
		"a kustomization in memory": {
			kustomization: "components: [part]",
			arguments:     `{files = {"part/kustomization.yaml" = "kind: Component\napiVersion: kustomize.config.k8s.io/v1alpha1\nconfigMapGenerator: [{name: other, literals: [a=b]}]"}}`,
			want:          map[string]string{"files part/kustomization.yaml": "other data"},
		},
		"whatever a template makes of a variable": {
			disk: testkit.Files{"more.yaml.tpl": `
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: '${db.password}', b: '${db.user}'}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: other, labels: {on: "%{ if on }a%{ else }b%{ endif }"}}, data: {a: 'x${sha256(strrev(db.user))}'}}`},
			arguments: `{template_vars = {db = {password = "postgres", user = "me"}, on = true, unused = "main"}}`,
			want:      map[string]string{"template_vars db user": "other data", "template_vars on": "other metadata.labels"},
		},
		"all of a template that takes no other value": {
			disk:      testkit.Files{"more.yaml.tpl": `{apiVersion: v1, kind: ConfigMap, metadata: {name: other, labels: {a: b}}, data: {a: '${jsondecode(login).user}'}}`},
			arguments: `{template_vars = {login = "{\"user\": \"me\"}"}}`,
			want:      map[string]string{"template_vars login": "other data, other metadata.labels"},
		},
		"a template in memory": {
			arguments: `{template_vars = {}, files = {"more.yaml.tpl" = "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}, data: {a: $${upper(\"x\")}}}"}}`,
			want:      map[string]string{"files more.yaml.tpl": "other data"},
		},
		"Flux's variables": {
			disk:      testkit.Files{"more.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: '${PW}'}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: '${NAME}'}, data: {a: '${PW2^^}'}}"},
			arguments: `{substitute = {PW = "postgres", PW2 = "b", NAME = "other"}}`,
			want:      map[string]string{"substitute PW2": "other data"},
		},
		"everything, from a file that cannot be followed": {
			arguments: `{files = {"odd" = "\t{\n"}}`,
			want:      map[string]string{"files odd": everything},
		},
		"everything, from content": {arguments: `{content = "any"}`, want: map[string]string{"content": everything}},
	} {
		t.Run(name, func(t *testing.T) {
			arguments, disk := valueOf(t, test.arguments), testkit.Files{"app.yaml": app}
			maps.Copy(disk, test.disk)
			texts := func(name string) (found map[string]string) {
				if arguments.Type().HasAttribute(name) {
					found = map[string]string{}
					for key, value := range arguments.GetAttr(name).Elements() {
						found[key.AsString()] = value.AsString()
					}
				}
				return found
			}
			request := source.Request{Files: texts("files"), Typed: true}
			disk["kustomization.yaml"] = "resources: [app.yaml]\n" + test.kustomization
			if strings.Contains(fmt.Sprint(test.disk, request.Files), "more.yaml") {
				disk["kustomization.yaml"] = "resources: [app.yaml, more.yaml]\n" + test.kustomization
			}
			request.Path = testkit.Dir(t, disk)
			var err error
			if arguments.Type().HasAttribute("template_vars") {
				request.Templates, err = render.New(arguments.GetAttr("template_vars"))
				testkit.Must(t, err)
			}
			ctx, record := render.WithRecord(t.Context())
			result, err := build.Run(ctx, build.Request{Request: request, Timeout: time.Minute})
			testkit.Must(t, err)

			got := reachOf(t, Read{Arguments: arguments, Result: result, Rendered: record.Rendered()}, texts("substitute"))
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestWhatAChartsValuesReach(t *testing.T) {
	const all = "chart metadata.annotations, chart spec, " + everything
	for name, test := range map[string]struct {
		values, want string
		builds       int
	}{
		"a password, and its checksum": {`{"password": "hunter", "type": "ClusterIP"}`, "chart metadata.annotations, chart spec.type", 2},
		"another value beside it":      {`{"password": "hunter", "token": "abc-1"}`, "chart metadata.annotations, chart spec.token", 2},
		"no password":                  {`{"token": "abc-1"}`, all, 1},
		"a placeholder":                {`{"password": "__TF__a__TF__"}`, all, 1},
		"a chart that takes no other":  {`{"password": "hunter", "version": "1.0"}`, all, 2},
	} {
		t.Run(name, func(t *testing.T) {
			builds := 0
			chart := func(arguments cty.Value) (manifest.Result, error) {
				builds++
				var values struct{ Password, Token, Type, Version string }
				testkit.Must(t, yaml.Unmarshal([]byte(arguments.GetAttr("helm_charts").Index(cty.Zero).GetAttr("values_inline").AsString()), &values))
				if values.Version != "" && values.Version != "1.0" {
					return manifest.Result{}, errors.New("unknown version")
				}
				return manifest.Result{HasCharts: true, Objects: testkit.Objects(t, app+fmt.Sprintf(`---
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: "%[1]s"}}
---
{apiVersion: example.com/v1, kind: Chart, metadata: {name: chart, annotations: {checksum: "x%[1]x"}}, spec: {token: "x%x", type: "%s", ports: [1]}}`,
					values.Password, values.Token, values.Type))}, nil
			}
			arguments := valueOf(t, fmt.Sprintf(`{helm_charts = [{values_inline = %q}]}`, test.values))
			result, err := chart(arguments)
			testkit.Must(t, err)
			got := reachOf(t, Read{Arguments: arguments, Result: result, Again: chart}, nil)
			if got := got["helm_charts 0 values_inline"]; got != test.want || builds != test.builds {
				t.Errorf("got %q in %d builds, want %q in %d", got, builds, test.want, test.builds)
			}
		})
	}
}
