//go:build integration

package e2e

import (
	"fmt"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

func hookJob(name, annotation, event string) string {
	return fmt.Sprintf(`
---
apiVersion: batch/v1
kind: Job
metadata: {name: %s, labels: {release: one}, annotations: {%s: %q}}
spec: {ttlSecondsAfterFinished: 0, template: {spec: {restartPolicy: Never, containers: [{name: main, image: "app:1"}]}}}
`, name, annotation, event)
}

func TestFollowHooks(t *testing.T) {
	t.Parallel()
	const migrate, notify, web = "batch/Job/{name}/migrate", "batch/Job/{name}/notify", "apps/Deployment/{name}/web"
	s := newStack(t, files{
		"main.tf": moduleCall(`timeout = "3m"`),
		"manifests/all.yaml": deployment("web", "app:1", "") + webhook + "---\n{apiVersion: v1, kind: Secret, metadata: {name: login}}" +
			hookJob("migrate", "helm.sh/hook", "pre-install, pre-upgrade") + hookJob("notify", "argocd.argoproj.io/hook", "PostSync") + hookJob("wipe", "helm.sh/hook", "pre-delete"),
	})
	applyWithNodes := func() testbed.Report {
		t.Helper()
		defer meanwhile(s.completeJobs)()
		return s.do("apply")
	}
	report := applyWithNodes()
	s.wantNoWarning(report)
	s.wantOrder(report, "v1.secrets[", `setup["`+migrate, `workloads["`+web, "extensions[", `finish["`+notify)
	s.wantLive("jobs", ".items[*]['metadata.name', 'spec.ttlSecondsAfterFinished']", "migrate notify")

	s.edit("manifests/all.yaml", "release: one", "release: two")
	s.wantChanges(s.do("apply"), changes{migrate: "update", notify: "update"})

	s.edit("manifests/all.yaml", "app:1", "app:2")
	s.edit("main.tf", `"3m"`, `"3s"`)
	s.wantError("apply", migrate, "timed out")
	s.wantLive("deployment/web", "..image", "app:1")

	// To delete the Job ends the wait, long before the timeout. The tainted one is replaced first.
	s.edit("main.tf", `"3s"`, `"3m"`)
	tainted := s.live("job/migrate", ".metadata.uid")
	stop := meanwhile(func() {
		if uid, _ := s.tryKubectl("get", "-n", s.name, "job/migrate", "-o", "jsonpath={.metadata.uid}"); uid != "" && uid != tainted {
			_, _ = s.tryKubectl("delete", "-n", s.name, "job/migrate")
		}
	})
	s.wantError("apply", migrate, "not found")
	stop()
	s.wantLive("deployment/web", "..image", "app:1")

	s.wantOrder(applyWithNodes(), `setup["`+migrate, `workloads["`+web, `finish["`+notify)
	s.wantLive("deployment,jobs", "..image", "app:2 app:2 app:2")
	s.wantEmptyPlan()
}
