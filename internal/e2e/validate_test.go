//go:build integration

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// Each is a data source, its body with ; for a line break, and what terraform
// validate must say. To it, var.later is unknown.
var validations = []struct{ source, body, want string }{
	{"build", `path = ""`, "path is empty"},
	{"build", `path = "a"; timeout = "5"`, "like 30s"},
	{"build", `path = "a"; template_vars = ["a"]`, "an object or a map"},
	{"build", `path = var.later; stages = { "apps/Deployment" = "x", "_/Service" = var.later }`, `"x" is not a stage`},
	{"build", `path = "a"; stages = { Deployment = "rest" }`, "neither group/Kind"},
	{"build", `path = "a"; scopes = { "a/B" = "cluster" }`, "Use Cluster or Namespaced"},
	{"build", `path = "a"; kustomize_options { load_restrictor = "None" }`, `Use "none" or "rootOnly"`},
	{"build", `path = "a"; kustomize_options { enable_helm = true }; kustomize_options { enable_exec = true }`, "at most one block"},
	{"documents", `content = "a"; default_namespace = "My Shop"`, "not a namespace name"},
	{"documents", `content = "a"; pattern = "*"`, "exactly one of pattern and content"},
	{"documents", ``, "exactly one of pattern and content"},
	{"documents", `pattern = "a/[b"`, "Invalid glob"},
	{"documents", `pattern = "*"; exclude = ["{a"]`, "Invalid glob"},
	{"documents", `content = "a"; vars = ["a"]`, "an object or a map"},
	{"overlay", `kind = "Deployment"`, "kind should be"},
	{"overlay", `secret_generator { literals = [var.later, "a"] }`, "KEY=value"},
	{"overlay", `helm_charts { name = "a" }; kustomize_options { enable_helm = false }`, "Remove enable_helm = false"},
	{"overlay", `helm_charts { values_inline = "text" }`, "not a mapping"},
	{"overlay", `generator_options { immutable = true }; generator_options { immutable = false }`, "at most one block"},

	{"build", `path = "missing"`, ""},
	{"overlay", `helm_charts { name = "a" }`, ""},
	{"build", `path = var.later; timeout = var.later; template_vars = var.later; scopes = { "a/B" = var.later }; default_namespace = var.later`, ""},
	{"documents", `pattern = var.later; exclude = [var.later]; vars = { a = var.later }`, ""},
	{"documents", `content = var.later; pattern = var.later`, ""},
	{"overlay", `kind = var.later; api_version = "kustomize.config.k8s.io/v1alpha1"`, ""},
	{"overlay", `helm_charts {; name = "a"; values_inline = var.later; }; kustomize_options { enable_helm = var.later }`, ""},
	{"overlay", `helm_charts { name = "a" }; dynamic "kustomize_options" {; for_each = var.later; content { enable_helm = true }; }`, ""},
}

func TestValidateCatchesWhatNeedsNoBuild(t *testing.T) {
	t.Parallel()
	config := files{"main.tf": `variable "later" {}`}
	for i, test := range validations {
		config[fmt.Sprintf("%d.tf", i)] = fmt.Sprintf("data \"kustomization_%s\" \"n%d\" {\n%s\n}\n", test.source, i, strings.ReplaceAll(test.body, ";", "\n"))
	}
	output, _ := testbed.Output(newStack(t, config).Command(t.Context(), "validate", "-json"))
	var report struct {
		Diagnostics []struct {
			Summary, Detail string
			Range           struct{ Filename string }
		}
	}
	must(t, json.Unmarshal([]byte(output), &report))
	said := map[string]string{}
	for _, diagnostic := range report.Diagnostics {
		said[diagnostic.Range.Filename] += diagnostic.Summary + ": " + diagnostic.Detail
	}
	for i, test := range validations {
		if got := said[fmt.Sprintf("%d.tf", i)]; !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", test.body, got, test.want)
		}
	}
}
