//go:build integration

package e2e

import (
	"net/http/httptest"
	"strings"
	"testing"
)

const widgetCRD = `
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.{name}.example.com}
spec:
  group: {name}.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
              parts: {type: array, items: {type: object, properties: {name: {type: string}}}}
`

const widget = `
---
apiVersion: {name}.example.com/v1
kind: Widget
metadata: {name: first, namespace: {name}}
spec: {size: 1, parts: [{name: a}]}
`

const (
	widgetCRDID = "apiextensions.k8s.io/CustomResourceDefinition/_/widgets.{name}.example.com"
	widgetID    = "{name}.example.com/Widget/{name}/first"
	liveWidget  = "widgets.{name}.example.com/first"
	pendingOut  = "output \"pending\" {\n  value = module.app.pending\n}\n"
)

func TestCRDAndItsResourceConvergeInTwoApplies(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, oldest(t, "tofu", mainModule), shared, files{"main.tf": moduleCall("") + pendingOut, "manifests/all.yaml": widgetCRD + widget})

	first := s.do("apply")
	s.wantChanges(first, changes{widgetCRDID: "create"})
	s.wantMention(first.Warnings, "Apply again", widgetID)
	s.wantLive("crd/widgets.{name}.example.com", `.status.conditions[?(@.type=="Established")].status`, "True")
	if got := s.output("pending"); got != s.expand(`["`+widgetID+`"]`) {
		t.Errorf("pending = %s", got)
	}

	second := s.converge()
	s.wantChanges(second, changes{widgetID: "create"})
	if got := s.output("pending"); got != "[]" || len(second.Warnings) > 0 {
		t.Errorf("pending = %s, warnings = %v", got, second.Warnings)
	}
	s.wantChanges(s.do("destroy"), changes{widgetID: "delete", widgetCRDID: "delete"})
}

func TestDestroyAfterTheFirstApply(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/all.yaml": widgetCRD + widget})
	s.run("plan", "-out=plan")
	if output := s.run("apply", "plan"); !strings.Contains(output, "Apply again") || strings.Contains(output, "Check block") {
		t.Errorf("a saved plan should warn plainly of what is pending:\n%s", output)
	}
	s.wantChanges(s.do("destroy"), changes{widgetCRDID: "delete"})
}

func TestBuildWithoutCustomResourcesListsNothing(t *testing.T) {
	t.Parallel()
	// Each instance of a for_each gets the same external_crds, whether or not it has the kind.
	s := newStack(t, files{"main.tf": moduleCall(`external_crds = ["example.com/Unused"]`), "manifests/all.yaml": widgetCRD + deployment("web", "web:1", "") + "---\n{apiVersion: v1, kind: Secret, metadata: {name: a}}"})
	s.do("apply")
	// The guard looks the CRD up only while it creates it.
	s.do("apply")
	if state := s.state("list"); strings.Contains(state, "data.kubernetes_resources.") || !strings.Contains(state, "module.app.") {
		t.Errorf("state:\n%s", state)
	}
}

// aggregatedAPI serves Widgets as an extension server does, through an APIService without a CRD.
const aggregatedAPI = `
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.{name}.example.com}
spec: {group: {name}.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 100, insecureSkipTLSVerify: true, service: {name: down, namespace: {name}}}
`

// A cluster of its own, since an APIService that is down keeps Namespaces from being deleted.
func TestKindOfAnAPIServiceIsNeverHeldBack(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, terraform, newCluster(t), files{
		"main.tf": moduleCall(`external_crds = ["{name}.example.com/Widget"]`), "manifests/all.yaml": widget, "service.yaml": aggregatedAPI,
	})
	s.wantMention(s.do("plan").Warnings, "held back", widgetID)

	// The server behind it is down. To hold the object back now would delete a live one.
	s.kubectl("apply", "-f", s.Dir+"/service.yaml")
	s.wantError("plan", widgetID, "did not recognize GroupVersionKind")
}

func TestHoldingBackNeverDeletes(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/crd.yaml": widgetCRD, "manifests/widget.yaml": widget})
	mainModule.install(s)
	wantFailureWithoutDelete := func(mention string) {
		t.Helper()
		if action := s.wantError("plan", mention).ObjectChanges()[s.expand(widgetID)]; action != "" {
			t.Errorf("plans to %s the live object", action)
		}
	}

	s.edit("manifests/widget.yaml", "example.com/v1", "example.com/v2")
	wantFailureWithoutDelete(`no matches for kind "Widget" in version`)
	s.edit("manifests/widget.yaml", "example.com/v2", "example.com/v1")

	// This user may do all that the apply needs, but not list CRDs.
	s.kubectl("create", "clusterrole", s.name, "--verb=get,patch,delete", "--resource=customresourcedefinitions,widgets.{name}.example.com")
	s.kubectl("create", "clusterrolebinding", s.name, "--clusterrole={name}", "--user=unprivileged")
	s.Kubeconfig = shared.Unprivileged
	wantFailureWithoutDelete("forbidden")

	gone := httptest.NewTLSServer(nil)
	gone.Close()
	server := s.kubectl("config", "view", "-o", "jsonpath={..server}")
	s.write(files{"gone.yaml": strings.Replace(readFile(t, shared.Kubeconfig), server, gone.URL, 1)})
	s.Kubeconfig = s.Dir + "/gone.yaml"
	wantFailureWithoutDelete("refused")
}

const twoInstances = `
data "kustomization_documents" "operator" {
  pattern           = "operator/*.yaml"
  default_namespace = "{name}"
}

module "operator" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_documents.operator
}
`

func TestExternalCRDIsHeldBackOnlyOnRequest(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": twoInstances + moduleCall("after = module.operator.applied # and more"),
		// A plural that cannot be guessed from the kind.
		"operator/crd.yaml":  strings.ReplaceAll(widgetCRD, "widgets", "widgetry"),
		"manifests/all.yaml": widget,
	})
	s.wantError("plan", "no matches for kind")

	s.edit("main.tf", "# and more", "\n  external_crds = [\"{name}.example.com/Widget\"]")
	s.wantMention(s.do("apply").Warnings, widgetID)
	s.wantChanges(s.converge(), changes{widgetID: "create"})
}

func TestInstancesApplyInOrderAndDestroyInReverse(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf":            twoInstances + moduleCall("after = module.operator.applied\n  external_crds = [\"{name}.example.com/Widget\"]"),
		"operator/all.yaml":  widgetCRD + deployment("operator", "operator:1", "") + strings.Replace(widget, "first", "own", 1) + webhook,
		"manifests/all.yaml": widget + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {image: 'operator:1'}}",
	})
	const operator, hook, settings = `kubernetes_manifest.workloads["apps/Deployment`, "ValidatingWebhookConfiguration", "ConfigMap/"
	s.wantOrder(s.do("apply"), operator, hook, settings)
	s.do("apply")

	s.edit("operator/all.yaml", "operator:1", "operator:2")
	s.edit("manifests/all.yaml", "operator:1", "operator:2")
	s.wantOrder(s.do("apply"), operator, settings)

	// The operator lifts its finalizers only for as long as it runs.
	for _, name := range []string{"first", "own"} {
		s.kubectl("patch", "-n", s.name, "widgets.{name}.example.com", name, "--type=merge", "-p", `{"metadata":{"finalizers":["example.com/cleanup"]}}`)
	}
	defer meanwhile(func() {
		deleting, _ := s.tryKubectl("get", "-n", s.name, "widgets.{name}.example.com", "-o", "jsonpath={.items[?(@.metadata.deletionTimestamp)].metadata.name}")
		if _, err := s.tryKubectl("get", "-n", s.name, "deployment/operator"); err == nil && deleting != "" {
			_, _ = s.tryKubectl("patch", "-n", s.name, "widgets.{name}.example.com", deleting, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
		}
	})()
	s.wantOrder(s.do("destroy"), "/first", hook, "/own", operator, "CustomResourceDefinition")
}
