//go:build integration

package e2e

import (
	"strings"
	"testing"
)

func TestKeep(t *testing.T) {
	t.Parallel()
	const otherModule = `
module "other" {
  source        = "./modules/kubectl"
  kustomization = data.kustomization_documents.app
  only          = ["_/ConfigMap/{name}-own/settings"]
  keep          = ["*"]
}`
	_, v1, _ := strings.Cut(widgetCRD, "  versions:\n")
	s := newStack(t, files{
		"main.tf":            kubectlCall("keep = []"),
		"manifests/crd.yaml": widgetCRD + strings.NewReplacer("v1", "v2", "storage: true", "storage: false").Replace(v1),
		"manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: {name}-own}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: {name}-own}, data: {mode: safe}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: free, namespace: {name}-own}}
- {apiVersion: {name}.example.com/v1, kind: Widget, metadata: {name: first, namespace: {name}-own}, spec: {size: 1}}
`})
	s.do("apply")
	uids := func() string {
		return s.kubectl("get", "-n", "{name}-own", "configmap/settings", liveWidget, "-o", "jsonpath={.items[*].metadata['uid', 'deletionTimestamp']}")
	}
	before := uids()
	wantKept := func(command string) {
		t.Helper()
		if s.do(command); uids() != before {
			t.Fatalf("the uids went from %s to %s", before, uids())
		}
	}

	// It would be deleted with the settings of its last apply.
	s.edit("main.tf", "keep = []", `keep = ["_/ConfigMap/{name}-own/settings", "{name}.example.com/Widget"]`)
	s.edit("manifests/all.yaml", "- {apiVersion: v1, kind: ConfigMap", "# {apiVersion: v1, kind: ConfigMap")
	s.wantMention(s.try("plan", "-target=module.app").Errors, "keep names objects that this instance does not apply", "_/ConfigMap/{name}-own/settings")
	s.edit("manifests/all.yaml", "# {", "- {")
	wantKept("apply")

	// A new apiVersion, and a new stage.
	s.edit("manifests/all.yaml", "example.com/v1", "example.com/v2")
	s.edit("main.tf", "default_namespace", `stages = { "_/ConfigMap" = "rest" }`+"\n  default_namespace")
	wantKept("apply")

	// A new ID, as the CRD leaves the build, and a move to another instance.
	s.write(files{"manifests/crd.yaml": "", "other.tf": otherModule})
	s.edit("manifests/all.yaml", "first, namespace: {name}-own", "first")
	s.edit("main.tf", `default_namespace = "{name}"`, `default_namespace = "{name}-own"`)
	s.edit("main.tf", "keep =", `exclude = ["_/ConfigMap/{name}-own/settings"]`+"\n  keep =")
	s.init()
	wantKept("apply")
	s.wantChanges(s.do("plan"), changes{})

	wantKept("destroy")
	if left := s.kubectl("get", "-n", "{name}-own", "serviceaccount/free", "--ignore-not-found"); left != "" {
		t.Errorf("an object that is not kept is still there: %s", left)
	}
}

func TestKeepingEverythingStillReplaces(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": kubectlCall(`keep = ["*"]` + "\n" + `recreate = ["_/Service"]`), "manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "job:1"}]}}}}
- {apiVersion: v1, kind: Secret, metadata: {name: key}, immutable: true, stringData: {key: "key:1"}}
- {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {key: "login:1"}}
- {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
`})
	s.do("apply")
	s.edit("manifests/all.yaml", `:1"`, `:2"`)
	s.edit("manifests/all.yaml", "ports:", "clusterIP: None, ports:")
	s.wantChanges(s.do("apply"), changes{
		"batch/Job/{name}/once": "replace", "_/Secret/{name}/key": "replace", "_/Secret/{name}/login": "update", "_/Service/{name}/web": "replace",
	})
	s.do("destroy")
	s.wantLive("jobs,secrets,services", ".items[*].metadata.name", "login")

	s.edit("main.tf", `"*"`, `"v1/Secret"`)
	s.wantError("plan", "neither *, nor an ID", "v1/Secret")
}
