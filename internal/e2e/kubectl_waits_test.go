//go:build integration

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKubectlWaitsForRollouts(t *testing.T) {
	t.Parallel()
	const web, later = "apps/Deployment/{name}/web-0", "policy/PodDisruptionBudget/{name}/later"
	s := newStack(t, files{
		"main.tf": kubectlCall("wait = true\n  timeout = \"3m\""),
		"manifests/all.yaml": workload("Deployment", "web-0", "replicas: 11", `image: "web:1"`) + budget +
			workload("StatefulSet", "rolling", "replicas: 2", `image: "db:1"`) +
			workload("StatefulSet", "none", "replicas: 0", `image: "db:1"`) +
			workload("StatefulSet", "held", "updateStrategy: {rollingUpdate: {partition: 1}}", `image: "db:1"`) +
			workload("DaemonSet", "agent", "", `image: "db:1"`),
	})
	applyWithNodes := func() {
		t.Helper()
		defer meanwhile(s.finishRollouts)()
		s.do("apply")
	}
	applyWithNodes()
	s.wantLive("deployment/web-0", ".status.availableReplicas", "11")
	s.wantLive("statefulset/rolling", ".status.availableReplicas", "2")
	uid := s.live("deployment/web-0", ".metadata.uid")

	// No pod of these edits becomes ready. One workload's change rolls nothing out.
	s.edit("main.tf", `"3m"`, `"4s"`)
	s.edit("manifests/all.yaml", "web:1", "web:2")
	s.edit("manifests/all.yaml", "db:1", "db:2")
	s.edit("manifests/all.yaml", "maxUnavailable: 1", "maxUnavailable: 2")
	for range 2 {
		var failed []string
		for _, diagnostic := range s.try("apply").Errors {
			failed = append(failed, strings.TrimPrefix(diagnostic.Address, "module.app.module.workloads."))
		}
		slices.Sort(failed)
		if want := s.expand(fmt.Sprint([]string{waitAt(web), waitAt("apps/StatefulSet/{name}/rolling")})); fmt.Sprint(failed) != want {
			t.Fatalf("failed: %v, want %v", failed, want)
		}
		s.wantLive("poddisruptionbudget/later", ".spec.maxUnavailable", "1")
	}

	s.edit("main.tf", `"4s"`, `"3m"`)
	s.edit("manifests/all.yaml", "web:2", "web:1")
	s.wantChanges(s.do("plan"), changes{web: "update", later: "update"})
	applyWithNodes()
	s.wantEmptyPlan()
	s.wantLive("deployment/web-0", ".metadata.uid} {.status['replicas', 'updatedReplicas', 'availableReplicas']", uid+" 11 11 11")
}

// A controller that is slow to see a change leaves the status of the last rollout in place.
func TestKubectlDoesNotTrustAStaleStatus(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, terraform, newCluster(t), files{
		"main.tf":            kubectlCall(`timeout = "3s"`),
		"manifests/all.yaml": workload("Deployment", "web", "replicas: 0", `image: "web:1"`) + workload("DaemonSet", "agent", "", `image: "web:1"`),
	})
	s.do("apply")
	s.cluster.StopControllers()
	s.kubectl("patch", "-n", s.name, "daemonset/agent", "--subresource=status", "--type=merge", "-p",
		`{"status":{"observedGeneration":2,"desiredNumberScheduled":120,"updatedNumberScheduled":20,"numberAvailable":120}}`)
	s.edit("main.tf", "timeout", "wait = true\n  timeout")
	s.edit("manifests/all.yaml", "web:1", "web:2")
	s.wantError("apply", waitAt("apps/Deployment/{name}/web"), waitAt("apps/DaemonSet/{name}/agent"))

	s.kubectl("patch", "-n", s.name, "daemonset/agent", "--subresource=status", "--type=merge", "-p", `{"status":{"updatedNumberScheduled":120}}`)
	defer meanwhile(func() {
		generation, _ := s.tryKubectl("get", "-n", s.name, "deployment/web", "-o", "jsonpath={.metadata.generation}")
		_, _ = s.tryKubectl("patch", "-n", s.name, "deployment/web", "--subresource=status", "--type=merge", "-p", `{"status":{"observedGeneration":`+generation+`}}`)
	})()
	s.edit("main.tf", `"3s"`, `"1m"`)
	s.do("apply")
}

func TestKubectlWaitsForHooksAndConditions(t *testing.T) {
	t.Parallel()
	const migrate, notify = "batch/Job/{name}/migrate", "batch/Job/{name}/notify"
	withStatus := strings.NewReplacer("    served:", "    subresources: {status: {}}\n    served:",
		"          spec:", "          status: {type: object, x-kubernetes-preserve-unknown-fields: true}\n          spec:").Replace(widgetCRD)
	s := newStack(t, files{
		"main.tf": kubectlCall(`wait_for = { "{name}.example.com/Widget" = "Ready" }` + "\n  timeout = \"4s\""),
		"manifests/all.yaml": withStatus + widget + deployment("web", "app:1", "") +
			hookJob("migrate", "helm.sh/hook", "pre-install") + hookJob("notify", "helm.sh/hook", "post-install"),
	})
	s.edit("main.tf", "default_namespace", "follow_hooks = true\n  default_namespace")
	s.wantError("apply", replaceableAt(migrate))
	s.wantGone("deployments")

	s.edit("main.tf", `"4s"`, `"3m"`)
	defer meanwhile(func() {
		s.completeJobs()
		s.setWidgetCondition("Ready")
	})()
	report := s.converge()
	s.wantOrder(report, objectAt("apps/Deployment/{name}/web"), waitAt(widgetID), replaceableAt(notify))
	if action := report.ObjectChanges()[s.expand(migrate)]; action != "replace" {
		t.Errorf("the failed Job got %q", action)
	}
}

func TestKubectlWaitsUntilACRDIsEstablished(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf":            kubectlCall(`timeout = "3s"`),
		"rival.yaml":         strings.ReplaceAll(widgetCRD, "widgets", "rivals"),
		"manifests/all.yaml": widgetCRD + "---\n{apiVersion: v1, kind: Secret, metadata: {name: later}}",
	})
	s.installCRDs("rival.yaml")
	s.wantError("apply", `kubectl_manifest.established["`+widgetCRDID)
	s.wantGone("secrets")
}

func TestKubectlWaitsForAnObjectOnceItsOperatorRuns(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": kubectlCall(`wait_for = { "{name}.example.com/Widget" = "Ready" }` + "\n  timeout = \"1m\""),
		"manifests/all.yaml": strings.Replace(widgetCRD, "    schema:", "    subresources: {status: {}}\n    schema:", 1) +
			"          status: {type: object, x-kubernetes-preserve-unknown-fields: true}\n" + widget + deployment("operator", "operator:1", "") + budget,
	})
	s.edit("main.tf", "default_namespace", `stages = { "{name}.example.com/Widget" = "config" }`+"\n  default_namespace")
	defer meanwhile(func() {
		if _, err := s.tryKubectl("get", "-n", s.name, "deployment/operator"); err == nil {
			s.setWidgetCondition("Ready")
		}
	})()
	s.wantOrder(s.converge(), objectAt("apps/Deployment/{name}/operator"), "operated."+waitAt(widgetID), "PodDisruptionBudget")

	s.write(files{"manifests/job.yaml": hookJob("migrate", "helm.sh/hook", "pre-install")})
	s.edit("main.tf", "default_namespace", "follow_hooks = true\n  default_namespace")
	const line = `accept = ["batch/Job/{name}/migrate"]`
	s.wantError("plan", widgetID, line)
	s.edit("main.tf", "follow_hooks = true", line)
	s.wantNoWarning(s.do("plan"))
}
