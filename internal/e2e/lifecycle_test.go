//go:build integration

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const shopOverlay = `
variable "digest" {
  type    = string
  default = "sha256:1111111111111111111111111111111111111111111111111111111111111111"
}

data "kustomization_overlay" "shop" {
  resources = ["${path.module}/manifests"]
  namespace = "{name}-prod"

  patches {
    target {
      kind = "Namespace"
      name = "shop-REPLACE_ME"
    }
    patch = jsonencode({
      kind     = "Namespace"
      metadata = { name = "{name}-prod", labels = { parent = "prod-apps" } }
    })
  }

  images {
    name     = "SHOP_IMAGE"
    new_name = "example.invalid/shop"
    digest   = var.digest
  }

  secret_generator {
    name     = "login"
    literals = [sensitive("user=me")]
  }
}

module "shop" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_overlay.shop
}
`

func TestOverlayAppliesUpdatesImportsAndDestroys(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, oldest(t, "terraform", mainModule), shared, files{"main.tf": shopOverlay, "manifests/shop.yaml": `
apiVersion: v1
kind: Namespace
metadata: {name: shop-REPLACE_ME}
---
apiVersion: v1
kind: Secret
metadata: {name: shop}
stringData: {password: swordfish}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec: {ports: [{port: 80}]}
` + deployment("shop", "SHOP_IMAGE", "resources: {limits: {cpu: 0.5}}")})

	s.wantOrder(s.do("apply"), "definitions[", "config[", "secrets[", "kubernetes_manifest.workloads[")
	if got := s.kubectl("get", "namespace", "{name}-prod", "-o", "jsonpath={.metadata.labels.parent}"); got != "prod-apps" {
		t.Errorf("label parent = %q", got)
	}
	uids := func() string {
		return s.kubectl("get", "-n", "{name}-prod", "deployment,service,secret", "-o", "jsonpath={..uid}")
	}
	before := uids()

	s.edit("main.tf", "1111", "2222")
	s.wantChanges(s.converge(), changes{"apps/Deployment/{name}-prod/shop": "update"})
	if got := s.kubectl("get", "-n", "{name}-prod", "deployment/shop", "-o", "jsonpath={..image}"); got != "example.invalid/shop@sha256:"+strings.Repeat("2", 64) {
		t.Errorf("image = %q", got)
	}

	must(t, os.Remove(filepath.Join(s.Dir, "terraform.tfstate")))
	s.write(files{"imports.tf": strings.ReplaceAll(exampleFile(t, "import", "imports.tf"), "module.app", "module.shop")})
	s.converge()
	if after := uids(); after != before {
		t.Errorf("UIDs went from %s to %s", before, after)
	}

	s.write(files{"imports.tf": ""})
	s.do("destroy")
	if left := s.kubectl("get", "namespace", "{name}-prod", "--ignore-not-found"); left != "" {
		t.Errorf("still there: %s", left)
	}
}

func TestImportAdoptsWhatKubectlMade(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": `
data "kustomization_build" "app" {
  path = "app"
}
module "app" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_build.app
}`,
		"imports.tf": exampleFile(t, "import", "imports.tf"),
		"app/kustomization.yaml": `
namespace: {name}
resources: [all.yaml, crd.yaml, widget.yaml]
configMapGenerator: [{name: settings, literals: [a=1, b=2], options: {disableNameSuffixHash: true}}]
secretGenerator:
- {name: login, literals: [user=me, old=gone], options: {disableNameSuffixHash: true}}
- {name: sealed, literals: [key=fixed], options: {immutable: true}}
`,
		"app/crd.yaml":    widgetCRD,
		"app/widget.yaml": widget,
		"app/all.yaml": `
apiVersion: v1
kind: Secret
metadata: {name: binary}
data: {blob: //4A}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: NodePort, ports: [{port: 80}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec: {template: {metadata: {labels: {app: migrate}}, spec: {restartPolicy: Never, containers: [{name: main, image: "migrate:1"}]}}}
` + deployment("web", "web:1", "env: [{name: KEPT, value: a}, {name: DROPPED, value: b}], workingDir: /old"),
	})
	s.kubectl("apply", "-f", s.Dir+"/app/crd.yaml")
	s.kubectl("wait", "--for=condition=Established", "crd/widgets.{name}.example.com")
	s.kubectl("apply", "-k", s.Dir+"/app")
	identities := func() string {
		return s.kubectl("get", "-k", s.Dir+"/app", "-o", "jsonpath={.items[*].metadata.uid} {..nodePort}")
	}
	before := identities()

	s.do("apply")
	s.takeOver("kubectl-client-side-apply")
	s.write(files{"imports.tf": ""})
	if after := identities(); after != before {
		t.Fatalf("UIDs and node ports went from %s to %s", before, after)
	}

	s.edit("app/all.yaml", "web:1", "web:2")
	s.edit("app/all.yaml", ", {name: DROPPED, value: b}], workingDir: /old", "]")
	s.edit("app/kustomization.yaml", ", b=2", "")
	s.edit("app/kustomization.yaml", ", old=gone", "")
	s.wantChanges(s.converge(), changes{
		"apps/Deployment/{name}/web": "update", "_/ConfigMap/{name}/settings": "update", "_/Secret/{name}/login": "update",
	})
	s.wantLive("deployment/web", ".spec.template.spec.containers[0]['image', 'env', 'workingDir']", `web:2 [{"name":"KEPT","value":"a"}]`)
	s.wantLive("configmap/settings", ".data", `{"a":"1"}`)
	s.wantLive("secret/login", ".data", `{"user":"bWU="}`)
}

func TestDriftShowsOnlyWhereItShould(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/all.yaml": `
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: safe}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
` + webhook + workload("Deployment", "web", "replicas: 2", `image: "web:1"`)})
	s.edit("manifests/all.yaml", "metadata: {labels: {app: web}}", "metadata: {labels: {app: web}, annotations: {team: a}}")
	s.do("apply")

	s.kubectl("rollout", "restart", "-n", s.name, "deployment/web")
	s.kubectl("scale", "-n", s.name, "deployment/web", "--replicas=7")
	s.kubectl("patch", "validatingwebhookconfiguration", s.name, "--type=json", "-p", `[{"op":"add","path":"/webhooks/0/clientConfig/caBundle","value":"aW5qZWN0ZWQ="}]`)
	s.wantEmptyPlan()

	s.kubectl("set", "image", "-n", s.name, "deployment/web", "main=web:manual")
	s.kubectl("patch", "-n", s.name, "configmap/settings", "-p", `{"data":{"mode":"manual"}}`)
	s.kubectl("patch", "-n", s.name, "role/reader", "--type=json", "-p", `[{"op":"add","path":"/rules/0/verbs/-","value":"delete"}]`)
	s.wantChanges(s.converge(), changes{
		"apps/Deployment/{name}/web": "update", "_/ConfigMap/{name}/settings": "update", "rbac.authorization.k8s.io/Role/{name}/reader": "update",
	})
	s.wantLive("deployment/web", "..image", "web:1")
	s.wantLive("deployment/web", ".spec.replicas", "7")
	s.wantLive("configmap/settings", ".data.mode", "safe")
	s.wantLive("role/reader", ".rules[0].verbs", `["get"]`)
	s.wantLive("validatingwebhookconfiguration/{name}", "..caBundle", "aW5qZWN0ZWQ=")
}

const webhook = `
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: {name}}
webhooks:
- name: check.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {caBundle: Cg==, service: {name: nothing, namespace: {name}}}
  rules: [{apiGroups: [none.example.com], apiVersions: [v1], operations: [CREATE], resources: [nothings]}]
`

func TestOnlyAChangedJobIsReplaced(t *testing.T) {
	t.Parallel()
	const job = `
---
apiVersion: batch/v1
kind: Job
metadata: {name: %s, labels: {release: one}}
spec: {parallelism: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, image: %q}]}}}
`
	s := newStack(t, files{
		"main.tf":            moduleCall(""),
		"manifests/all.yaml": fmt.Sprintf(job, "migrate", "app:1") + fmt.Sprintf(job, "seed", "seed:1") + deployment("web", "app:1", ""),
	})
	s.do("apply")

	s.edit("manifests/all.yaml", "app:1", "app:2")
	s.edit("manifests/all.yaml", "release: one", "release: two")
	s.edit("manifests/all.yaml", "parallelism: 1", "parallelism: 2")
	// kubernetes_manifest would list each of a Job's unset fields.
	if plan := s.run("plan"); strings.Contains(plan, "activeDeadlineSeconds") || !strings.Contains(plan, "parallelism = 1 -> 2") {
		t.Errorf("the plan should show the Jobs' edits, and no more:\n%s", plan)
	}
	s.wantChanges(s.converge(), changes{
		"batch/Job/{name}/migrate": "replace", "batch/Job/{name}/seed": "update", "apps/Deployment/{name}/web": "update",
	})
	s.wantLive("job/migrate", "..image", "app:2")
}

func TestMisspeltInputsAreRefused(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"manifests/all.yaml": deployment("web", "web:1", ""), "main.tf": moduleCall(`
  exclude         = ["apps/Deployment/{name}/wbe"]
  computed_fields = { "apps/Deploymnet" = ["spec.replicas"] }
  external_crds   = ["apps/Deployment"]
  timeout         = "10"
  wait_for        = { "apps/Deployments" = "Available" }
  protect         = ["v1/Namespace", "_/PersistentVolumeClaim"]
`)})
	s.wantError("plan", "No custom resource has this group/Kind: apps/Deployment")
	s.edit("main.tf", `["apps/Deployment"]`, "[]")
	s.wantError("plan", "timeout must be")
	s.edit("main.tf", `"10"`, `"10m"`)
	s.wantError("plan", "apps/Deployment/{name}/wbe", "apps/Deploymnet", "apps/Deployments", "v1/Namespace")
}
