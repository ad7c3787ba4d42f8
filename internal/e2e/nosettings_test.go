//go:build integration

package e2e

import (
	"strings"
	"testing"
)

const shortestConfig = `
data "kustomization_overlay" "app" {
  namespace = "{name}"

  helm_charts {
    name          = "store"
    release_name  = "store"
    values_inline = yamlencode({ password = "__TF__password__TF__" })
  }

  config_map_generator {
    name     = "settings"
    literals = ["mode=safe"]
  }
}

module "app" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_overlay.app
  values        = { password = sensitive("first-password") }
}
`

// No object of the chart has a namespace.
func TestAChartIsRightWithNoSettings(t *testing.T) {
	t.Parallel()
	const migrate, web, api = "batch/Job/{name}/migrate", "apps/Deployment/{name}/web", "apps/Deployment/{name}/api"
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf":                  m.in(shortestConfig),
			"charts/store/Chart.yaml":  "{apiVersion: v2, name: store, version: 1.0.0}",
			"charts/store/values.yaml": "password: ''",
			"charts/store/templates/all.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: login}, data: {password: {{ b64enc .Values.password }} } }" +
				deployment("web", "app:1", "envFrom: [{configMapRef: {name: settings}}]") + deployment("api", "app:1", "envFrom: [{secretRef: {name: login}}]") +
				hookJob("migrate", "helm.sh/hook", "pre-install,pre-upgrade") + hookJob("uninstall", "helm.sh/hook", "pre-delete") + hookJob("probe", "helm.sh/hook", "test"),
		})
		stop := meanwhile(s.completeJobs)
		report := s.do("apply")
		stop()
		s.wantNoWarning(report)
		s.wantOrder(report, migrate, web)
		s.wantLive("jobs,secrets", ".items[*].metadata.name", "migrate login")

		templates := func() []string {
			return strings.Split(s.live("deployments", `range .items[*]}{.spec.template}{"\n"}{end`), "\n")
		}
		before := templates()
		s.edit("main.tf", "mode=safe", "mode=fast")
		s.edit("main.tf", "first-password", "second-password")
		s.wantChanges(s.do("apply"), changes{"_/ConfigMap/{name}/settings": "update", web: "update", "_/Secret/{name}/login": "update", api: "update"})
		if after := templates(); after[0] == before[0] || after[1] == before[1] {
			t.Errorf("the pod templates went from\n%s\nto\n%s", before, after)
		}
	})
}

func TestKubectlStopsAtSettingsThatItCannotFollow(t *testing.T) {
	t.Parallel()
	const web, api = `"apps/Deployment/{name}/web"`, `"apps/Deployment/{name}/api"`
	s := newStack(t, files{"main.tf": kubectlCall("force_conflicts = false"), "manifests/all.yaml": deployment("web", "web:1", "") + deployment("api", "api:1", "workingDir: /a")})
	s.do("apply")
	s.edit("manifests/all.yaml", "workingDir: /a", "ports: [{name: a, containerPort: 80}, {name: b, containerPort: 80}]")
	s.write(files{"manifests/autoscaler.yaml": autoscaler("apps/v1", "Deployment", "web")})
	s.edit("main.tf", "force_conflicts = false", "force_conflicts = false\nkeep = [\"apps/Deployment\"]\nrecreate = [\"apps/Deployment\"]")
	s.wantError("plan", "gets a new field manager", "accept = ["+web+"]", "applied client-side", "accept = ["+api+"]", "is in both keep and recreate")

	s.edit("main.tf", "recreate =", "# recreate =")
	s.edit("main.tf", "default_namespace", "accept = ["+web+", "+api+"]\ndefault_namespace")
	s.wantNoWarning(s.do("plan"))
}

func TestAStopEndsWithTheLineThatItGives(t *testing.T) {
	t.Parallel()
	const fields = `              databases: {type: object, additionalProperties: {type: object, properties: {owner: {type: string}}}}
              resources: {type: object, nullable: true, x-kubernetes-preserve-unknown-fields: true}
`
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf":  m.call(""),
			"crd.yaml": widgetCRD + fields,
			"manifests/all.yaml": strings.Replace(widget, "size: 1", "resources: null, databases: {bar: {}}", 1) + `---
{apiVersion: v1, kind: Secret, metadata: {name: login, annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}}, stringData: {password: CHANGEME}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: decomposed}, data: {a: "e\u0301"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: control}, data: {a: "\u0085"}}`,
		})
		s.installCRDs("crd.yaml")
		s.edit("main.tf", "default_namespace", "ignore_manifest_warnings = [\"*\"]\n  accept = [\n  ]\n  default_namespace")
		want := []string{"_/Secret/{name}/login", widgetID, "_/ConfigMap/{name}/decomposed"}
		if m == kubectlModule {
			want = []string{"_/Secret/{name}/login", "_/ConfigMap/{name}/control"}
		}
		for _, id := range want {
			s.wantError("plan", `accept = ["`+id+`"]`)
			s.edit("main.tf", "accept = [", `accept = ["`+id+`",`)
		}
		s.wantNoWarning(s.do("plan"))
	})
}
