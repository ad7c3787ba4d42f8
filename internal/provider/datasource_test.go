//go:build integration

package provider

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
)

func steps(t *testing.T, steps ...resource.TestStep) {
	t.Helper()
	// Without it, the library would download a Terraform.
	_, err := os.Stat(testbed.Current.Path("terraform"))
	testkit.Must(t, err)
	t.Setenv("TF_ACC_TERRAFORM_PATH", testbed.Current.Path("terraform"))
	t.Setenv("TF_CLI_CONFIG_FILE", os.DevNull)
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"kustomization": func() (tfprotov6.ProviderServer, error) { return NewServer("test"), nil }, //nolint:unparam // The library sets the signature.
		},
		Steps: steps,
	})
}

// wantJSON checks each expression's value, as JSON.
func wantJSON(config string, want map[string]string) resource.TestStep {
	var checks []resource.TestCheckFunc
	for expression, value := range want {
		name := regexp.MustCompile(`\W+`).ReplaceAllString(expression, "_")
		config += fmt.Sprintf("\noutput %q {\n  value = jsonencode(%s)\n}\n", name, expression)
		checks = append(checks, resource.TestCheckOutput(name, value))
	}
	return resource.TestStep{Config: config, Check: resource.ComposeAggregateTestCheckFunc(checks...)}
}

const app = `
- {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 3}}
- {apiVersion: example.com/v1, kind: Widget, metadata: {name: one}}
`

func TestEveryDataSourceGivesTheSameOutputs(t *testing.T) {
	dir := testkit.Dir(t, testkit.Files{"app.yaml": app})
	steps(t, wantJSON(fmt.Sprintf(`
data "kustomization_build" "a" { path = %[1]q }
data "kustomization" "a" { path = %[1]q }
data "kustomization_overlay" "a" { resources = [%[1]q] }
data "kustomization_documents" "a" { pattern = "%[1]s/*.yaml" }
locals {
  all = [data.kustomization_build.a, data.kustomization.a, data.kustomization_overlay.a, data.kustomization_documents.a]
  a   = data.kustomization_build.a
}`, dir), map[string]string{
		"length(distinct([for d in local.all : jsonencode([d.id, d.ids, d.ids_prio, d.manifests, d.import_ids, d.objects])]))": "1",

		"length(local.a.ids)": "4",
		"local.a.ids_prio":    `[["_/Namespace/_/shop"],["_/ConfigMap/default/settings","apps/Deployment/shop/web"],["example.com/Widget/_/one"]]`,
		`jsondecode(local.a.manifests["_/ConfigMap/default/settings"])`: `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"settings","namespace":"default"}}`,
		`local.a.import_ids["apps/Deployment/shop/web"]`:                `"apiVersion=apps/v1,kind=Deployment,namespace=shop,name=web"`,
		`local.a.objects["apps/Deployment/shop/web"]`: `{"api_version":"apps/v1","autoscaled":false,"built_in":true,` +
			`"computed_fields":["metadata.annotations","metadata.labels","spec.template.metadata.annotations"],` +
			`"condition":"","crd":"","group_kind":"apps/Deployment","keep":false,"kind":"Deployment",` +
			`"name":"web","namespace":"shop","rollout":true,"stage":"workloads"}`,
	}))
}

func documentsWith(arguments string) string {
	return fmt.Sprintf("data \"kustomization_documents\" \"a\" {\n  content = %q\n  %s\n}\n", app, arguments)
}

func TestSharedArguments(t *testing.T) {
	steps(t,
		wantJSON(documentsWith(`default_namespace = "other"
  scopes = { "example.com/Widget" = "Namespaced" }
  stages = { "example.com/Widget" = "definitions", "apps/Deployment/shop/web" = "extensions" }`), map[string]string{
			"data.kustomization_documents.a.ids_prio": `[["_/Namespace/_/shop","example.com/Widget/other/one"],["_/ConfigMap/other/settings"],["apps/Deployment/shop/web"]]`,
		}),
		wantJSON(documentsWith("normalize = false"), map[string]string{
			`jsondecode(data.kustomization_documents.a.manifests["_/ConfigMap/_/settings"])`: `{"apiVersion":"v1","data":{},"kind":"ConfigMap","metadata":{"name":"settings"}}`,
		}),
		wantJSON("provider \"kustomization\" {\n  kbst_tiers = true\n}\n"+documentsWith(""), map[string]string{
			"[for tier in data.kustomization_documents.a.ids_prio : length(tier)]":     "[1,3,0]",
			`data.kustomization_documents.a.objects["example.com/Widget/_/one"].stage`: `"rest"`,
		}),
	)
}

func TestDynamicBlocksAndNulls(t *testing.T) {
	steps(t, wantJSON(fmt.Sprintf(`
data "kustomization_overlay" "a" {
  resources     = ["app.yaml"]
  files         = { "app.yaml.tpl" = %q }
  template_vars = { image = { tags = toset(["7"]), port = 8080, nothing = null } }
  name_prefix   = ""
  components    = null

  dynamic "replicas" {
    for_each = { web = 0, absent = null }
    content {
      name  = replicas.key
      count = replicas.value
    }
  }
  dynamic "patches" {
    for_each = [{ patch = null, kind = null }, { patch = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {patched: 'yes'}}", kind = "" }]
    content {
      patch = patches.value.patch
      target {
        kind = patches.value.kind
      }
    }
  }
  dynamic "kustomize_options" {
    for_each = [null]
    content {
      load_restrictor = kustomize_options.value
    }
  }
}`, strings.Replace(app, "data: {}", `data: {image: "$${one(image.tags)}:$${image.port}"}`, 1)), map[string]string{
		`jsondecode(data.kustomization_overlay.a.manifests["apps/Deployment/shop/web"]).spec.replicas`: "0",
		`jsondecode(data.kustomization_overlay.a.manifests["_/ConfigMap/default/settings"]).data`:      `{"image":"7:8080","patched":"yes"}`,
	}))
}

func TestAnErrorPointsAtItsArgument(t *testing.T) {
	steps(t, resource.TestStep{
		Config:      "data \"kustomization_overlay\" \"a\" {\n  resources = [\"missing.yaml\"]\n}",
		ExpectError: regexp.MustCompile(`(?s)resources = \["missing.yaml"\].*Create\s+it`),
	})
}
