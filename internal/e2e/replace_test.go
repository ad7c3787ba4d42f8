//go:build integration

package e2e

import (
	"strings"
	"testing"
)

func TestListingAndUnlistingDeleteNothing(t *testing.T) {
	t.Parallel()
	const storeID, list = "apps/StatefulSet/{name}/store", `recreate = ["_/PersistentVolumeClaim", "apps/StatefulSet"]`
	store := workload("StatefulSet", "store", `persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  volumeClaimTemplates: [{metadata: {name: own}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]`, `image: "store:1"`)
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(list), "manifests/claim.yaml": dataClaim, "manifests/store.yaml": store})
		s.do("apply")

		s.setInputs(m, "")
		s.edit("manifests/claim.yaml", "ReadWriteOnce", "ReadWriteMany")
		s.wantOnlyUpdates(s.wantError("apply", "immutable"))
		s.setInputs(m, list)
		report := s.wantError("apply", "immutable")
		if s.wantOnlyUpdates(report); !strings.Contains(report.Errors[0].Snippet.Code, "-replace=") {
			t.Errorf("the error does not give the way on: %+v", report.Errors)
		}
		s.wantChanges(s.do("apply", "-replace="+s.address(claimID)), changes{claimID: "replace"})
		s.wantLive("pvc/data", ".spec.accessModes[0]", "ReadWriteMany")

		// A StatefulSet that would take its claims with it has to retain them first.
		s.edit("manifests/store.yaml", "1Gi", "2Gi")
		s.wantMention(s.wantStop(nil, storeID).Errors, "whenDeleted: Retain")
		s.edit("manifests/store.yaml", ": Delete", ": Retain")
		s.wantStop(nil, storeID)
		s.edit("manifests/store.yaml", "2Gi", "1Gi")
		// An apply that ends before the StatefulSet has retained nothing.
		s.do("apply", "-target="+s.address(claimID))
		s.edit("manifests/store.yaml", "1Gi", "2Gi")
		s.wantStop(nil, storeID)
		s.edit("manifests/store.yaml", "2Gi", "1Gi")
		s.do("apply")
		s.edit("manifests/store.yaml", "1Gi", "2Gi")
		s.wantChanges(s.do("plan"), changes{storeID: "replace"})

		// Without its records, as after an import, the module replaces nothing.
		s.edit("manifests/store.yaml", "2Gi", "1Gi")
		s.state("rm", "module.app.module.shared")
		s.wantOnlyUpdates(s.do("plan"))
	})
}

func TestAJobRunsAgainExactlyWhenItChanges(t *testing.T) {
	t.Parallel()
	const first, second = "batch/Job/{name}/first", "batch/Job/{name}/second"
	const login = "\n---\n{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: __TF__password__TF__}}"
	job := func(name, container string) string {
		return strings.Replace(hookJob(name, "helm.sh/hook", "post-install,post-upgrade"), `"app:1"`, container, 1)
	}
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf": m.call(`values = { tag = "1", password = "one" }`),
			"manifests/all.yaml": settings + login + job("first", `"first:__TF__tag__TF__", envFrom: [{configMapRef: {name: settings}}]`) + job("second", `"second:1", envFrom: [{secretRef: {name: login}}]`) +
				deployment("web", "web:1", "envFrom: [{secretRef: {name: login}}]"),
		})
		defer meanwhile(s.completeJobs)()
		s.do("apply")
		uids, template := s.live("jobs", ".items[*].metadata.uid"), s.live("deployment/web", ".spec.template")

		s.edit("main.tf", `tag = "1"`, `tag = sensitive("1")`)
		s.wantOnlyUpdates(s.do("apply"))
		s.wantLive("jobs", ".items[*].metadata.uid", uids)

		s.edit("manifests/all.yaml", "mode: safe", "mode: fast")
		s.wantChanges(s.do("apply"), changes{settingsID: "update", first: "replace"})

		s.edit("main.tf", `"one"`, `"two"`)
		s.edit("manifests/all.yaml", "second:1", "second:2")
		s.do("apply", "-target="+s.address(first))
		if action := s.converge().ObjectChanges()[s.expand(second)]; action != "replace" {
			t.Errorf("the Job that -target left out: %q", action)
		}
		s.wantLive("job/second", "..image", "second:2")
		if s.live("deployment/web", ".spec.template") == template {
			t.Error("a new password restarts no pod")
		}
	})
}

func TestHooksRunOnlyWhenHelmWouldRunThem(t *testing.T) {
	t.Parallel()
	const setUp = "batch/Job/{name}/set-up"
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf": m.call(""), "manifests/install.yaml": hookJob("set-up", "helm.sh/hook", "post-install"),
			"manifests/all.yaml": settings + hookJob("migrate", "helm.sh/hook", "pre-upgrade"),
		})
		defer meanwhile(s.completeJobs)()
		s.converge()
		s.wantLive("jobs", ".items[*].metadata.name", "set-up")

		s.edit("manifests/all.yaml", "mode: safe", "mode: fast")
		s.wantChanges(s.do("apply"), changes{settingsID: "update", "batch/Job/{name}/migrate": "create"})

		s.edit("manifests/install.yaml", "app:1", "app:2")
		s.wantError("plan", "only on an install", `accept = ["`+setUp+`"]`)
		s.edit("main.tf", "default_namespace", `accept = ["`+setUp+`"]`+"\n  default_namespace")
		s.wantChanges(s.do("plan"), changes{setUp: "replace"})
	})
}
