//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

const budget = `
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: later}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web-0}}}
`

func TestWaitsForEachRolloutAndNothingElse(t *testing.T) {
	t.Parallel()
	// More than the ten that Terraform applies at once.
	var many strings.Builder
	for i := 1; i < 12; i++ {
		many.WriteString(deployment(fmt.Sprintf("web-%d", i), "web:1", ""))
	}
	s := newStack(t, files{
		"main.tf":             moduleCall("wait = true\n  timeout = \"3m\""),
		"manifests/many.yaml": many.String(),
		"manifests/all.yaml": deployment("web-0", "web:1", "") + budget +
			workload("StatefulSet", "rolling", "", `image: "web:1"`) +
			workload("StatefulSet", "manual", "updateStrategy: {type: OnDelete}", `image: "web:1"`) +
			workload("DaemonSet", "agent", "", `image: "web:1"`) +
			workload("Deployment", "paused", "paused: true", `image: "web:1"`) +
			"---\n{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: job}]}}}}",
	})
	defer meanwhile(s.finishRollouts)()

	s.wantOrder(s.do("apply"), `manifest.workloads["apps/Deployment/{name}/web-9`, "PodDisruptionBudget")
	if ready := s.live("deployments", ".items[*].status.readyReplicas"); ready != strings.TrimSpace(strings.Repeat("1 ", 12)) {
		t.Errorf("ready replicas: %s", ready)
	}

	s.edit("manifests/all.yaml", "web:1", "web:2")
	if updated := s.wantOnlyUpdates(s.do("apply")); len(updated) != 5 {
		t.Errorf("updated %v", updated)
	}
	s.wantLive("deployment/web-0", ".status['replicas', 'updatedReplicas', 'readyReplicas']", "1 1 1")
}

// setWidgetCondition does what a controller would. It fails until the Widget exists.
func (s *stack) setWidgetCondition(condition string) {
	_, _ = s.tryKubectl("patch", "-n", s.name, liveWidget, "--type=merge", "--subresource=status", "-p",
		`{"status":{"conditions":[{"type":"`+condition+`","status":"True"}]}}`)
}

func TestWaitForACondition(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": moduleCall(`wait_for = { "{name}.example.com/Widget" = "Ready" }` + "\n  timeout = \"3s\""),
		"crd.yaml": strings.Replace(widgetCRD, "    schema:", "    subresources: {status: {}}\n    schema:", 1) +
			"          status: {type: object, x-kubernetes-preserve-unknown-fields: true}\n",
		"manifests/all.yaml": widget + webhook,
	})
	s.installCRDs("crd.yaml")
	s.wantError("apply", "timed out", widgetID)
	if _, err := s.tryKubectl("get", "validatingwebhookconfiguration", s.name); err == nil {
		t.Fatal("the later stage did not wait")
	}

	// The failed wait has tainted it.
	s.wantStop(nil, widgetID)
	stop := meanwhile(func() { s.setWidgetCondition("Ready") })
	s.edit("main.tf", `"3s"`, `"3m"`+"\n  recreate = [\""+widgetID+"\"]")
	report := s.do("apply")
	stop()
	s.wantNoWarning(report)
	s.wantOrder(report, widgetID, "ValidatingWebhookConfiguration")

	s.setWidgetCondition("Broken")
	s.wantMention(s.do("plan").Warnings, widgetID+" is not Ready")
}

func TestAFailedRolloutHoldsLaterStagesAndItsRetryWarns(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": moduleCall("wait = true\n  timeout = \"4s\""),
		"manifests/all.yaml": deployment("web", "web:1", "") + budget +
			workload("StatefulSet", "store", "", `image: "web:1"`) + workload("DaemonSet", "agent", "", `image: "web:1"`),
	})
	applyWithNodes := func() {
		t.Helper()
		s.edit("main.tf", `"4s"`, `"3m"`)
		defer meanwhile(s.finishRollouts)()
		s.wantNoWarning(s.do("apply"))
	}
	s.wantError("apply", "timed out")
	s.wantGone("poddisruptionbudgets")
	s.run("untaint", s.address("apps/StatefulSet/{name}/store"))
	applyWithNodes()
	s.wantLive("poddisruptionbudget/later", ".spec.maxUnavailable", "1")

	s.edit("main.tf", `"3m"`, `"4s"`)
	s.edit("manifests/all.yaml", "web:1", "web:broken")
	s.wantError("apply", "timed out")
	s.wantMention(s.do("apply").Warnings, "apps/Deployment/{name}/web has not rolled out", "apps/StatefulSet/{name}/store has not rolled out")

	s.edit("manifests/all.yaml", "web:broken", "web:2")
	s.wantNoWarning(s.do("plan"))
	applyWithNodes()
}

func TestRollingBackAfterTheProgressDeadline(t *testing.T) {
	t.Parallel()
	version := func(container string) files {
		return files{"manifests/all.yaml": workload("Deployment", "web", "replicas: 2", container)}
	}
	s := newStack(t, files{"main.tf": moduleCall("wait = true")})
	rollOutGood := func() {
		t.Helper()
		s.write(version(`image: "web:1"`))
		defer meanwhile(s.finishRollouts)()
		s.wantNoWarning(s.do("apply"))
		s.wantLive("deployment/web", "..image}{..workingDir", "web:1")
	}
	rollOutBroken := func(container string) {
		t.Helper()
		s.write(version(container))
		// What the controller would do ten minutes later.
		defer meanwhile(func() {
			if updated, _ := s.tryKubectl("get", "-n", s.name, "deployment/web", "-o", "jsonpath={.status.updatedReplicas}"); updated == "1" {
				_, _ = s.tryKubectl("patch", "-n", s.name, "deployment/web", "--subresource=status", "-p",
					`{"status":{"conditions":[{"type":"Progressing","status":"False","reason":"ProgressDeadlineExceeded"}]}}`)
			}
		})()
		if failure := s.wantError("apply", "exceeded its progress deadline").Errors[0]; !strings.Contains(failure.Snippet.Code, "wait = false") {
			t.Errorf("the error has no way out: %+v", failure)
		}
	}
	rollOutGood()
	rollOutBroken(`image: "web:broken"`)
	rollOutGood()

	// A field that the failed change added goes only if that change has been recorded.
	rollOutBroken(`image: "web:broken", workingDir: /added`)
	s.edit("main.tf", "true", "false")
	s.do("apply")
	s.edit("main.tf", "false", "true")
	rollOutGood()
}
