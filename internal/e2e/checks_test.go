//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// checkedApp reaches each of the module's checks and lookups.
func checkedApp() files {
	return files{
		"versions.tf": testbed.RequiringAlso("hashicorp/kubernetes"),
		"main.tf":     moduleCall("wait = true\n  protect = [\"_/Secret\", \"apps/Deployment\"]") + "output \"review\" {\n  value = module.app.review\n}",
		"crd.yaml":    widgetCRD,
		"manifests/all.yaml": widget + strings.Replace(deployment("web", "web:1", ""), "{name: web}", "{name: web, labels: {team: red}}", 1) + `
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: me}}
`}
}

func TestFirstPlanHasNoWarning(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, oldest(t, "terraform", mainModule), shared, checkedApp())
	s.installCRDs("crd.yaml")
	s.wantNoWarning(s.do("plan"))
}

func TestUsersCanTestWithAMockedCluster(t *testing.T) {
	t.Parallel()
	content := checkedApp()
	content["manifests/own.yaml"] = strings.NewReplacer("idget", "adget").Replace(widgetCRD + widget)
	content["app.tftest.hcl"] = "mock_provider \"kubernetes\" {}\nrun \"plan\" {\n  command = plan\n}\nrun \"apply\" {}\n"
	if output := newStack(t, content).run("test"); !strings.Contains(output, "2 passed") {
		t.Error(output)
	}
}

func TestUsersCanTestACRDAndItsResource(t *testing.T) {
	t.Parallel()
	const run = `
run "apply_%d" {
  assert {
    condition     = length(module.app.pending) == %d
    error_message = "Other objects are pending."
  }
}`
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/all.yaml": widgetCRD + widget, "app.tftest.hcl": fmt.Sprintf(run+run, 1, 1, 2, 0)})
	if output := s.run("test"); !strings.Contains(output, "2 passed") {
		t.Error(output)
	}
}
