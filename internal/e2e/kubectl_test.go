//go:build integration

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

func kubectlCall(inputs string) string { return kubectlModule.call(inputs) }

// These give the end of an address in modules/kubectl.
func objectAt(id string) string      { return `kubectl_manifest.object["` + id + `"]` }
func replaceableAt(id string) string { return `kubectl_manifest.replaceable["` + id + `"]` }
func waitAt(id string) string        { return `kubectl_manifest.wait["` + id + `"]` }

// passCredentials makes var.cluster the only way to the cluster.
func (s *stack) passCredentials() {
	s.t.Helper()
	setting := func(path string) string {
		return s.kubectl("config", "view", "--raw", "--flatten", "-o", "jsonpath={"+path+"}")
	}
	variables, err := json.Marshal(map[string]any{"cluster": map[string]string{
		"host":           setting(".clusters[0].cluster.server"),
		"ca_certificate": setting(".clusters[0].cluster.certificate-authority-data"),
		"token":          setting(".users[0].user.token"),
	}})
	must(s.t, err)
	s.write(files{"terraform.tfvars.json": string(variables)})
	s.Kubeconfig = ""
}

const lateText = `
resource "terraform_data" "late" {
  input = "1st"
}
`

func TestKubectlGoesFromNothingToAnUpgradeInOneApplyEach(t *testing.T) {
	t.Parallel()
	const inputs = `
  wait    = true
  protect = ["_/Secret"]
  values = {
    text     = "\"${terraform_data.late.output}\"\U0001F600"
    password = sensitive("swordfish-${terraform_data.late.output}")
  }`
	const objects = `
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: text}, data: {text: <__TF__text__TF__>}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: url}, data: {url: "db://__TF__password__TF__"}}
- {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {late: __TF__password__TF__, early: open-sesame}}
`
	s := newStackOn(t, currentTofu(t), shared, files{
		"versions.tf": testbed.RequiringAlso("alekc/kubectl"),
		"cluster.tf":  exampleFile(t, "one-apply", "cluster.tf"),
		"main.tf":     lateText + kubectlCall(inputs),
		"manifests/all.yaml": widgetCRD + strings.Replace(widget, "size: 1", "size: 1, shade: null", 1) + objects +
			workload("Deployment", "operator", "replicas: 0", `image: "operator:1"`),
	})
	s.edit("manifests/all.yaml", "size: {type: integer}", "size: {type: integer}\n              shade: {type: string}")
	s.edit("manifests/all.yaml", "parts: [{name: a}]", "parts: [{name: null}]")
	s.passCredentials()
	applyQuietly := func() string {
		t.Helper()
		output := s.run("apply", "-auto-approve")
		wantHidden(t, output, "swordfish", "swordfish-1st", "swordfish-2nd", "open-sesame", "openAPIV3Schema")
		return output
	}

	applyQuietly()
	s.wantLive("configmap/text", ".data.text", "<\"1st\"\U0001F600>")
	uids := s.live("secrets,widgets.{name}.example.com", "..uid")

	s.edit("manifests/all.yaml", "shade: {type: string}", "colour: {type: string}")
	s.edit("manifests/all.yaml", "shade: null", "colour: red")
	s.edit("manifests/all.yaml", "operator:1", "operator:2")
	s.edit("main.tf", "1st", "2nd")
	if output := applyQuietly(); !strings.Contains(output, "image: operator:2") {
		t.Errorf("the plan does not show the new image:\n%s", output)
	}
	s.wantEmptyPlan()
	s.wantLive(liveWidget, ".spec", `{"colour":"red","parts":[{}],"size":1}`)
	s.wantLive("secret/login", ".data.late", encode("swordfish-2nd"))
	s.wantLive("secrets,widgets.{name}.example.com", "..uid", uids)
}

func TestKubectlServesANamespaceAdmin(t *testing.T) {
	t.Parallel()
	const role, binding = "rbac.authorization.k8s.io/Role/{name}/reader", "rbac.authorization.k8s.io/RoleBinding/{name}/reader"
	s := newStack(t, files{"main.tf": kubectlCall(""), "crd.yaml": widgetCRD, "manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}, automountServiceAccountToken: false}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: reader}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
  subjects: [{kind: ServiceAccount, name: default}]
- {apiVersion: {name}.example.com/v1, kind: Widget, metadata: {name: first}, spec: {size: 1}}
`})
	s.installCRDs("crd.yaml")
	s.kubectl("create", "-n", s.name, "role", "widgets", "--verb=*", "--resource=widgets.{name}.example.com")
	s.kubectl("create", "-n", s.name, "rolebinding", "widgets", "--role=widgets", "--user=unprivileged")
	s.kubectl("create", "-n", s.name, "rolebinding", "admin", "--clusterrole=admin", "--user=unprivileged")
	s.Kubeconfig = shared.Unprivileged
	s.edit("main.tf", "default_namespace", "ignore_manifest_warnings = [\"*\"]\n  default_namespace")

	report := s.converge()
	s.wantNoWarning(report)
	s.wantOrder(report, objectAt(role), objectAt(binding))
	s.wantLive(liveWidget, ".spec.size", "1")

	// The cluster would make the ServiceAccount again, and its delete would never end.
	s.wantOrder(s.do("destroy"), objectAt(binding), objectAt(role))
	s.wantLive("serviceaccount/default", ".automountServiceAccountToken", "false")
	s.wantGone("widgets.{name}.example.com")
}

func TestKubectlAdoptsAndRepairs(t *testing.T) {
	t.Parallel()
	const settings, login, web = "_/ConfigMap/{name}/settings", "_/Secret/{name}/login", "apps/Deployment/{name}/web"
	s := newStack(t, files{
		"main.tf": kubectlCall(`computed_fields = { "_/ConfigMap" = ["data[\"free.txt\"]"] }`),
		"imports.tf": `import {
  for_each = module.app.import_ids.workloads
  to       = module.app.module.workloads.kubectl_manifest.object[each.key]
  id       = each.value
}`,
		"manifests/all.yaml": deployment("web", "web:1", "") + `
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, labels: {team: red}}, data: {kept: a, dropped: b, free.txt: c}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: open-sesame}}
`})
	s.kubectl("apply", "-n", s.name, "-f", s.Dir+"/manifests")
	uids := s.live("deployments,configmaps,secrets", "..uid")
	s.edit("manifests/all.yaml", "dropped: b, ", "")
	s.wantChanges(s.do("apply"), changes{settings: "create", login: "create", web: "update"})
	s.wantLive("configmap/settings", ".data", `{"free.txt":"c","kept":"a"}`)

	s.kubectl("label", "-n", s.name, "configmap/settings", "team-")
	s.kubectl("patch", "-n", s.name, "secret/login", "-p", `{"data":{"password":"eA==","theirs":"/w=="}}`)
	s.kubectl("set", "image", "-n", s.name, "deployment/web", "main=other")
	s.wantChanges(s.do("apply"), changes{settings: "update", login: "update", web: "update"})
	s.wantLive("configmap/settings", ".metadata.labels.team", "red")
	s.wantLive("secret/login", ".data", `{"password":"`+encode("open-sesame")+`","theirs":"/w=="}`)
	s.wantLive("deployment/web", "..image", "web:1")
	s.wantLive("deployments,configmaps,secrets", "..uid", uids)

	s.kubectl("patch", "-n", s.name, "configmap/settings", "-p", `{"data":{"free.txt":"theirs"}}`)
	s.wantEmptyPlan()
}

func TestKubectlReplacesAndDestroysInOrder(t *testing.T) {
	t.Parallel()
	const (
		job, key, moved = "batch/Job/{name}/once", "_/Secret/{name}/key", "_/ConfigMap/{name}/moved"
		operator        = "apps/Deployment/{name}/operator"
	)
	s := newStack(t, files{"main.tf": kubectlCall(""), "manifests/all.yaml": widgetCRD + deployment("operator", "operator:1", "") +
		strings.Replace(widget, "name: first", "name: first, finalizers: [example.com/cleanup]", 1) + `
---
apiVersion: v1
kind: List
items:
- {apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "job:1"}]}}}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: kept}, spec: {backoffLimit: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, image: job}]}}}}
- {apiVersion: v1, kind: Secret, metadata: {name: key}, immutable: true, stringData: {key: first-key}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: moved}, data: {a: b}}
`})
	s.do("apply")

	s.edit("manifests/all.yaml", "job:1", "job:2")
	s.edit("manifests/all.yaml", "backoffLimit: 1", "backoffLimit: 2")
	s.edit("manifests/all.yaml", "first-key", "second-key")
	s.wantChanges(s.do("apply"), changes{job: "replace", key: "replace", "batch/Job/{name}/kept": "update"})
	s.wantLive("job/once", "..image", "job:2")

	// A create adopts, so a delete that came second would leave nothing.
	s.edit("main.tf", "default_namespace", `stages = { "_/ConfigMap" = "rest" }`+"\n  default_namespace")
	s.wantOrder(s.do("apply"), "config."+objectAt(moved), "rest."+objectAt(moved))
	s.edit("main.tf", `"rest"`, `"config"`)
	s.wantOrder(s.do("apply"), "rest."+objectAt(moved), "config."+objectAt(moved))

	// The operator lets go of the widget late, and only while it still runs.
	seen := 0
	defer meanwhile(func() {
		deleted, _ := s.tryKubectl("get", "-n", s.name, liveWidget, "-o", "jsonpath={.metadata.deletionTimestamp}")
		if seen += min(len(deleted), 1); seen > 3 && deleted != "" {
			if _, err := s.tryKubectl("get", "-n", s.name, "deployment/operator"); err != nil {
				t.Errorf("the operator went before its widget: %v", err)
			}
			_, _ = s.tryKubectl("patch", "-n", s.name, liveWidget, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
		}
	})()
	s.wantOrder(s.do("destroy"), objectAt(widgetID), objectAt(operator), replaceableAt(key), objectAt(moved), objectAt(widgetCRDID))
	s.wantGone("deployments,jobs,secrets")
	if left := s.kubectl("get", "crd", "widgets.{name}.example.com", "--ignore-not-found"); left != "" {
		t.Errorf("the destroy did not wait for the finalizer:\n%s", left)
	}
}
