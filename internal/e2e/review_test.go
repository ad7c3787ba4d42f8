//go:build integration

package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// tryReview runs scripts/review, with no way to the cluster.
func (s *stack) tryReview(plan string) (string, error) {
	script := s.Workspace
	script.Program, script.Kubeconfig = filepath.Join(testbed.Root(), "scripts", "review"), ""
	script.Env = append(slices.Clip(s.Env), "TF_CLI="+s.Program)
	return testbed.Output(script.Command(s.t.Context(), plan))
}

func (s *stack) review(plan string) string {
	s.t.Helper()
	markdown, err := s.tryReview(plan)
	must(s.t, err)
	return markdown
}

// wantInOrder checks that a text has each of the parts after the one before.
func (s *stack) wantInOrder(text string, parts ...string) {
	s.t.Helper()
	rest, found := text, false
	for _, part := range parts {
		if _, rest, found = strings.Cut(rest, s.expand(part)); !found {
			s.t.Errorf("%q is missing, or out of order:\n%s", s.expand(part), text)
			return
		}
	}
}

const reviewedConfig = `
resource "terraform_data" "role" {
  input = "viewer"
}

data "kustomization_overlay" "app" {
  resources = ["all.yaml"]
  namespace = "{name}"

  secret_generator {
    name     = "login"
    literals = ["password=${sensitive("first-password")}", "user=__TF__user__TF__"]
  }

  config_map_generator {
    name     = "pin"
    literals = ["pin=${sensitive("first-pin")}"]
  }
}

module "app" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_overlay.app
  values        = { digest = "sha256:1111", role = terraform_data.role.output, token = sensitive("first-token"), user = "unmarked-user" }
}

module "twin" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_documents.twin
  values        = { token = sensitive("first-token") }
}

data "kustomization_documents" "twin" {
  pattern = "twin.yaml"
}

output "review" {
  value = merge(module.app.review, module.twin.review)
}

output "hashes" {
  value = flatten(regexall("/config-hash\":\"(\\w+)", join("", values(data.kustomization_overlay.app.manifests))))
}
`

func TestEveryChangeShowsInAFewLines(t *testing.T) {
	t.Parallel()
	const image = "app@__TF__digest__TF__"
	const pin = "env: [{name: PIN, valueFrom: {configMapKeyRef: {name: pin, key: pin}}}]"
	const leaving = "\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: leaving}}"
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf":   m.in(reviewedConfig),
			"twin.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: twin, namespace: {name}}, data: {a: __TF__token__TF__}}",
			"all.yaml": deployment("web", image, "envFrom: [{secretRef: {name: login}}]") +
				deployment("worker", "worker:1", pin) +
				strings.ReplaceAll(strings.Replace(hookJob("migrate", "helm.sh/hook", "pre-install,pre-upgrade"), "image:", pin+", image:", 1)+hookJob("notify", "helm.sh/hook", "post-install,post-upgrade"), "app:1", image) + `
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, annotations: {role: "arn:__TF__role__TF__"}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: token}, data: {a: __TF__token__TF__}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: safe}}
` + dataClaim + leaving,
		})
		plan := func() (output, markdown string) {
			t.Helper()
			printed := s.run("plan", "-out=tfplan")
			markdown = s.review("tfplan")
			wantHidden(t, printed+markdown, "first-password", "second-password", "first-token", "second-token", "first-pin", "second-pin", "unmarked-user")
			_, output, _ = strings.Cut(printed, "Changes to Outputs:")
			return output, markdown
		}

		_, markdown := plan()
		s.wantInOrder(markdown, "12 to create, 0 to change, 0 to replace, 0 to delete. 2 Jobs will run.")
		stop := meanwhile(s.completeJobs)
		s.run("apply", "tfplan")
		stop()

		// Neither what pods have nor what review has follows from a secret alone.
		var hashes []string
		must(t, json.Unmarshal([]byte(s.output("hashes")), &hashes))
		if live := s.live("deployments,jobs", ""); len(hashes) != 3 || slices.ContainsFunc(hashes, func(hash string) bool { return strings.Contains(live, hash) }) {
			t.Errorf("pods have one of the hashes %v:\n%s", hashes, live)
		}
		var review manifest.Fields
		must(t, json.Unmarshal([]byte(s.output("review")), &review))
		fingerprint := func(name string) string {
			return manifest.Get[string](review, s.expand("_/ConfigMap/{name}/"+name), "data", "a")
		}
		if fingerprint("token") == fingerprint("twin") {
			t.Errorf("two instances have the fingerprint %q", fingerprint("token"))
		}

		// A mark alone runs no Job.
		s.edit("main.tf", `${sensitive("first-pin")}`, `${"first-pin"}`)
		if actions := s.do("plan").ObjectChanges(); actions[s.expand("batch/Job/{name}/migrate")] == "replace" {
			t.Errorf("the plan is %v", actions)
		}
		s.edit("main.tf", `${"first-pin"}`, `${sensitive("first-pin")}`)

		s.edit("main.tf", "sha256:1111", "sha256:2222")
		output, markdown := plan()
		s.wantInOrder(output, `"app@sha256:1111" -> "app@sha256:2222"`)
		s.wantInOrder(markdown, "0 to create, 1 to change, 2 to replace, 0 to delete. 2 Jobs will run.", "Jobs that will run", "/migrate", "/notify", "app@sha256:1111", "app@sha256:2222")
		t.Logf("a new digest takes %d lines:\n%s", strings.Count(markdown, "\n"), markdown)
		if strings.Count(markdown, "\n") > 60 || strings.Contains(markdown, "terraform_data") {
			t.Error("that is too long, or names a record")
		}

		// As from the build of an image, beside another edit.
		s.write(files{"image.tf": "resource \"terraform_data\" \"image\" {}"})
		s.edit("main.tf", `"sha256:2222"`, "terraform_data.image.id")
		s.edit("all.yaml", "envFrom:", "tty: true, envFrom:")
		_, markdown = plan()
		s.wantInOrder(markdown, "0 to create, 1 to change, 2 to replace, 0 to delete. 2 Jobs will run.", "Deployment/{name}/web", "image: app@(known after apply)", "+         tty: true")
		if strings.Count(markdown, "\n") > 60 {
			t.Errorf("that is too long:\n%s", markdown)
		}

		s.write(files{"image.tf": ""})
		s.edit("main.tf", "terraform_data.image.id", `"sha256:1111"`)
		s.edit("all.yaml", "tty: true, ", "")
		s.edit("main.tf", "viewer", "admin")
		s.edit("main.tf", "first-", "second-")
		s.edit("all.yaml", leaving, "")
		s.kubectl("patch", "-n", s.name, "configmap/settings", "-p", `{"data":{"mode":"by-hand"}}`)
		output, markdown = plan()
		s.wantInOrder(output,
			"ConfigMap/{name}/token", `~ a = "(sensitive: `,
			"Secret/{name}/login", "~ data_changed",
			`"arn:viewer" -> "arn:(known after apply)"`,
			"Deployment/{name}/web", "~ config_in_use",
		)
		s.wantInOrder(markdown,
			"0 to create, 8 to change, 1 to replace, 1 to delete. 1 Job will run.", "### Deleted\n- `_/ConfigMap/{name}/leaving`",
			"ConfigMap/{name}/settings", "is put back", "mode: safe",
			"Secret/{name}/login", "+   password: (sensitive)",
			"ServiceAccount/{name}/robot", "role: arn:(known after apply)",
			"Deployment/{name}/web", "Its pods start anew", "Deployment/{name}/worker", "Its pods start anew",
			"Other resources in this plan\n- `terraform_data.role`",
		)

		for _, file := range []string{"main.tf", "terraform.tfstate"} {
			if output, err := s.tryReview(file); err == nil || !strings.Contains(err.Error(), "not a saved plan") {
				t.Errorf("%s gives %v:\n%s", file, err, output)
			}
		}
	})
}
