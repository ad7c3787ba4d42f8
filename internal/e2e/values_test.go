//go:build integration

package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// Each output of terraform_data is unknown until its input is applied.
const lateValues = `
resource "terraform_data" "late" {
  for_each = { tag = "v1", role = "role-1", text = "a \"quote\", a \\ and\na line: __TF__tag__TF__ $${x}" }
  input    = each.value
}

resource "terraform_data" "generation" {
  input = "1st"
}

locals {
  password = sensitive("swordfish \"${terraform_data.generation.output}\"\nline")
}
`

const lateInputs = `
  values = {
    tag      = terraform_data.late["tag"].output
    role     = terraform_data.late["role"].output
    text     = terraform_data.late["text"].output
    password = local.password
    encoded  = base64encode(local.password)
  }
`

func TestValuesKnownOnlyAtApply(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, oldest(t, "tofu", mainModule), shared, files{"main.tf": lateValues + moduleCall(lateInputs), "manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, annotations: {example.com/role: "arn:__TF__role__TF__", fixed: a}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: text}, data: {text: "<__TF__text__TF__>"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: url}, data: {url: "db://__TF__password__TF__"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: untouched}, data: {a: __TF__ is no placeholder}}
- {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {url: "db://__TF__password__TF__@host", user: me}, data: {raw: __TF__encoded__TF__}}
` + workload("DaemonSet", "agent", "", `image: "agent:__TF__tag__TF__"`)})

	wantHidden(t, s.run("apply", "-auto-approve"), "swordfish", "db://swor")
	s.wantEmptyPlan()
	s.wantLive("configmap/text", ".data.text", "<a \"quote\", a \\ and\na line: __TF__tag__TF__ ${x}>")
	s.wantLive("secret/login", ".data.url", encode("db://swordfish \"1st\"\nline@host"))

	s.edit("main.tf", `tag = "v1", role = "role-1"`, `tag = "v2", role = "role-2"`)
	s.edit("main.tf", "1st", "2nd")
	s.wantChanges(s.do("plan"), changes{
		"apps/DaemonSet/{name}/agent": "update", "_/ServiceAccount/{name}/robot": "update", "_/Secret/{name}/login": "update",
		"_/ConfigMap/{name}/url": "update",
	})
	wantHidden(t, s.run("apply", "-auto-approve"), "swordfish", "db://swor")
	s.wantEmptyPlan()
	s.wantLive("daemonset/agent", "..image", "agent:v2")
	s.wantLive("serviceaccount/robot", `.metadata.annotations.example\.com/role`, "arn:role-2")
	s.wantLive("secret/login", ".data.raw", encode("swordfish \"2nd\"\nline"))
}

// How a sensitive mark spreads differs between releases. The test above has OpenTofu.
func TestASensitiveValueIsHiddenOutsideASecret(t *testing.T) {
	t.Parallel()
	for name, cli := range map[string]testbed.Terraform{"current": terraform, "oldest": oldest(t, "terraform", mainModule)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStackOn(t, cli, shared, files{
				"main.tf": lateText + moduleCall(`values = { password = sensitive("swordfish"), mode = terraform_data.late.output }`),
				"manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: url, labels: {mode: __TF__mode__TF__}}, data: {url: "db://__TF__password__TF__"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: open}, data: {mode: __TF__mode__TF__}}
`})
			wantHidden(t, s.run("apply", "-auto-approve"), "swordfish")
			s.wantLive("configmap/url", ".data.url", "db://swordfish")

			s.kubectl("patch", "-n", s.name, "configmap/open", "-p", `{"data":{"mode":"by-hand"}}`)
			plan := s.run("plan")
			if !strings.Contains(plan, `"by-hand" -> "1st"`) || !strings.Contains(plan, "1 to change") {
				t.Errorf("the plan should show the one change by hand:\n%s", plan)
			}
			wantHidden(t, s.run("plan", "-destroy"), "swordfish")
		})
	}
}

// Terraform cannot say whether an unknown value is sensitive. What other objects hide must not depend on that.
func TestKubectlHidesAKnownValueBesideAnUnknownOne(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": lateText + kubectlCall(`values = { password = sensitive("swordfish"), mode = terraform_data.late.output }`+"\n"+`protect = ["_/ConfigMap"]`),
		"manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: both}, data: {url: "__TF__mode__TF__://__TF__password__TF__"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: known}, data: {url: "db://__TF__password__TF__"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: last}, data: {url: none}}
`})
	s.edit("main.tf", "default_namespace", `stages = { "_/ConfigMap/{name}/last" = "finish" }`+"\n  default_namespace")
	output, err := s.Run(t.Context(), "apply", "-auto-approve")
	wantHidden(t, fmt.Sprint(output, err), "swordfish")
	must(t, err)
	s.wantLive("configmaps", "..url", "1st://swordfish db://swordfish none")
}

func TestBadPlaceholders(t *testing.T) {
	t.Parallel()
	const secret = "hunter2-hunter2"
	s := newStack(t, files{
		"main.tf":            "locals {\n  known = sensitive({ other = " + strconv.Quote(secret) + " })\n}\n" + moduleCall("values = local.known"),
		"manifests/all.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {a: __TF__pasword__TF__, b: " + secret + "}",
	})
	s.wantError("plan", "__TF__pasword__TF__ in _/Secret/{name}/login")
	output, err := s.Run(t.Context(), "plan")
	wantHidden(t, output+err.Error(), secret)

	s.edit("manifests/all.yaml", "pasword", "other")
	s.converge()
	s.wantLive("secret/login", ".data.a", encode(secret))

	s.edit("manifests/all.yaml", "name: login", "name: __TF__other__TF__")
	s.wantError("plan", "Placeholder in a name", "all.yaml:1")
}
