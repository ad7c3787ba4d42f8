//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

const protectedObjects = `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
- {apiVersion: v1, kind: Secret, metadata: {name: key, annotations: {helm.sh/resource-policy: keep}}, immutable: true, stringData: {key: first-key}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: flux, labels: {kustomize.toolkit.fluxcd.io/prune: disabled}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: argo, annotations: {argocd.argoproj.io/sync-options: "Replace=true, Delete=confirm"}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: free}}
`

const standIns = "module.app.module.shared.terraform_data.protected"

func TestProtectStopsChangesToTheBuild(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, currentTofu(t), shared, files{"manifests/all.yaml": protectedObjects, "main.tf": moduleCall(`
  protect           = ["_/PersistentVolumeClaim", "apps/StatefulSet", "autoscaling/HorizontalPodAutoscaler/{name}/web"]
  protect_annotated = true
`)})
	s.do("apply")

	config := readFile(t, s.Dir+"/main.tf")
	s.write(files{"manifests/all.yaml": strings.NewReplacer("first-key", "second-key", "name: free", "name: other").Replace(protectedObjects)})
	s.wantStop(nil, "_/Secret/{name}/key")
	s.write(files{"manifests/all.yaml": strings.Replace(protectedObjects, "autoscaling/v1", "autoscaling/v2", 1)})
	s.wantStop(nil, "autoscaling/HorizontalPodAutoscaler/{name}/web")

	s.edit("manifests/all.yaml", "name: data", "name: renamed")
	s.edit("main.tf", "protect_annotated", `exclude = ["_/ConfigMap/{name}/argo"]`+"\n  protect_annotated")
	s.wantError("apply", claimID, "_/ConfigMap/{name}/argo", "prevent_destroy")
	s.write(files{"manifests/all.yaml": protectedObjects, "main.tf": config})
	s.edit("main.tf", "default_namespace", `stages = { "_/ConfigMap/{name}/flux" = "rest" }`+"\n  default_namespace")
	s.wantError("apply", "delete or move protected objects:\n  _/ConfigMap/{name}/flux\n")
	s.write(files{"manifests/all.yaml": protectedObjects, "main.tf": config})
	s.wantError("destroy", "prevent_destroy")

	// An edit in place is free, and a moved block releases one object.
	s.edit("manifests/all.yaml", "maxReplicas: 2", "maxReplicas: 3")
	s.edit("manifests/all.yaml", "name: data", "name: renamed")
	s.write(files{"release.tf": "moved {\n  from = " + standIns + "[\"" + claimID + "\"]\n  to = terraform_data.released\n}\n"})
	s.wantChanges(s.do("apply"), changes{
		claimID: "delete", "_/PersistentVolumeClaim/{name}/renamed": "create", "autoscaling/HorizontalPodAutoscaler/{name}/web": "update",
	})

	s.state("rm", standIns)
	s.do("destroy")
	s.wantGone("persistentvolumeclaims,secrets")
}

func TestProtectWatchesTheResource(t *testing.T) {
	t.Parallel()
	const keyID, settingsID = "_/Secret/{name}/key", "_/ConfigMap/{name}-own/settings"
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStackOn(t, oldest(t, "tofu", m), shared, files{
			"main.tf":                  m.call(`protect = ["_/PersistentVolumeClaim", "_/Secret", "_/ConfigMap", "{name}.example.com/Widget"]`),
			"manifests/namespace.yaml": "{apiVersion: v1, kind: Namespace, metadata: {name: {name}-own}}",
			"manifests/crd.yaml":       widgetCRD,
			"manifests/all.yaml": widget + `
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- {apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {key: first-key, blank: ""}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: {name}-own}, data: {mode: safe}}
`})
		m.install(s)

		s.run("taint", s.address(claimID))
		s.wantMention(s.wantStop(nil, claimID).Errors, "It is protected")
		s.run("untaint", s.address(claimID))
		s.wantStop([]string{"-replace=" + s.address(keyID)}, keyID)
		s.wantMention(s.wantStop([]string{"-replace=" + s.address(namespaceID)}, namespaceID).Errors, "would delete "+settingsID+" with it")

		s.write(files{"manifests/namespace.yaml": "", "manifests/crd.yaml": ""})
		s.wantError("plan", settingsID+", along with "+namespaceID, widgetID+", along with the CRD of")
		s.write(files{"manifests/namespace.yaml": "{apiVersion: v1, kind: Namespace, metadata: {name: {name}-own}}", "manifests/crd.yaml": widgetCRD})

		// None of these deletes anything.
		uid := s.live("secret/key", ".metadata.uid")
		s.kubectl("delete", "-n", "{name}-own", "configmap/settings")
		s.kubectl("patch", "-n", s.name, liveWidget, "--type=merge", "-p", `{"spec":{"size":5}}`)
		s.edit("manifests/all.yaml", "stringData:", "immutable: true, stringData:")
		s.edit("manifests/all.yaml", "size: 1", "size: 2")
		s.wantChanges(s.converge(), changes{settingsID: "create", keyID: "update", widgetID: "update"})
		s.wantLive("secret/key", ".metadata.uid} {.immutable", uid+" true")

		// The error's own command lets one plan through.
		replace := []string{"-replace=" + s.address(settingsID)}
		_, command, _ := strings.Cut(s.wantStop(replace, settingsID).Errors[0].Detail, "release it:")
		command, _, _ = strings.Cut(command, "\n\n")
		s.shell(command)
		s.wantChanges(s.do("apply", replace...), changes{settingsID: "replace"})
		s.wantEmptyPlan()
		s.wantStop(replace, settingsID)
	})
}

func TestProtectSeesANewDefaultNamespace(t *testing.T) {
	t.Parallel()
	const id = "{name}.example.com/Widget/_/first"
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf": m.call(`protect = ["{name}.example.com/Widget"]`), "crd.yaml": widgetCRD, "manifests/all.yaml": strings.Replace(widget, ", namespace: {name}", "", 1),
		})
		s.installCRDs("crd.yaml")
		s.do("apply")
		s.edit("main.tf", `default_namespace = "{name}"`, `default_namespace = "default"`)
		s.wantStop(nil, id)
	})
}

// Whether the object has a namespace shows only once its CRD is there.
func TestProtectLetsAHeldBackObjectBeCreated(t *testing.T) {
	t.Parallel()
	const kind, id = `["{name}.example.com/Widget"]`, "{name}.example.com/Widget/_/first"
	s := newStack(t, files{
		"main.tf":            moduleCall("protect = " + kind + "\n  external_crds = " + kind),
		"crd.yaml":           strings.Replace(widgetCRD, "Namespaced", "Cluster", 1),
		"manifests/all.yaml": strings.Replace(widget, ", namespace: {name}", "", 1),
	})
	s.wantMention(s.do("apply").Warnings, "held back", id)
	s.installCRDs("crd.yaml")
	s.wantChanges(s.do("apply"), changes{id: "create"})
	s.wantStop([]string{"-replace=" + s.address(id)}, id)
}

// Only kubernetes_manifest and kubernetes_secret_v1 replace an object for what has happened in the cluster.
func TestProtectSeesAReplacementByDrift(t *testing.T) {
	t.Parallel()
	schemaless, _, _ := strings.Cut(widgetCRD, "        properties:")
	s := newStack(t, files{
		"main.tf": moduleCall(`protect = ["_/Secret", "{name}.example.com/Widget"]`), "crd.yaml": schemaless + "        x-kubernetes-preserve-unknown-fields: true\n",
		"manifests/all.yaml": widget + "---\n{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {key: first-key}}",
	})
	s.installCRDs("crd.yaml")
	s.do("apply")
	s.kubectl("annotate", "-n", s.name, liveWidget, "seen=yes")
	s.kubectl("patch", "-n", s.name, "secret/key", "-p", `{"immutable":true}`)
	s.wantStop(nil, "_/Secret/{name}/key")
	s.kubectl("delete", "-n", s.name, "secret/key")
	s.wantStop(nil, widgetID)
}

func TestProtectAfterAFailedFirstApply(t *testing.T) {
	t.Parallel()
	const jobID, laterID = "batch/Job/{name}/migrate", "policy/PodDisruptionBudget/{name}/later"
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf": m.call(fmt.Sprintf("protect = [%q, %q, %q]\n  timeout = \"2s\"", claimID, jobID, laterID)),
			"manifests/all.yaml": hookJob("migrate", "helm.sh/hook", "pre-install,pre-upgrade") + budget +
				"---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [Typo], resources: {requests: {storage: 1Gi}}}}",
		})
		s.edit("main.tf", "default_namespace", "follow_hooks = true\n  default_namespace")

		// What was never created is not at risk.
		s.wantError("apply", "accessModes")
		s.edit("manifests/all.yaml", "Typo", "ReadWriteOnce")

		// The wait fails, which taints the Job just as Ctrl-C would.
		if failure := s.wantError("apply", jobID).Errors[0]; !strings.Contains(failure.Snippet.Code, "kubectl describe job") {
			t.Errorf("the error does not say how to see why: %+v", failure)
		}
		s.wantStop(nil, jobID)
		s.completeJobs()
		s.run("untaint", s.address(jobID))
		s.wantChanges(s.converge(), changes{laterID: "create"})
	})
}

func TestTargetDoesNotGetPastProtect(t *testing.T) {
	t.Parallel()
	const first = "resource \"terraform_data\" \"first\" {}\nresource \"terraform_data\" \"value\" {}"
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"first.tf": first, "manifests/all.yaml": dataClaim + deployment("web", "web:1", ""), "main.tf": m.call(`
  protect  = ["_/PersistentVolumeClaim", "acid.zalan.do/postgresql"]
  recreate = ["_/PersistentVolumeClaim"]
  after    = [terraform_data.first]
  values   = { unused = terraform_data.value.id }
`)})
		s.do("apply")
		for _, target := range []string{"-target=terraform_data.first", "-target=terraform_data.value"} {
			s.wantMention(s.try("plan", "-destroy", target).Errors, claimID, "prevent_destroy")
		}

		s.edit("manifests/all.yaml", "ReadWriteOnce", "ReadWriteMany")
		s.wantStop([]string{"-target=" + s.address(claimID)}, claimID)
		s.edit("manifests/all.yaml", "name: data", "name: renamed")
		s.wantMention(s.try("plan", "-target="+s.address("apps/Deployment/{name}/web")).Errors, claimID, "prevent_destroy")
	})
}

func TestProtectTakesSeveralKindsWhoseCRDsAreElsewhere(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf":            kubectlCall(`protect = ["{name}.example.com/Widget", "{name}.example.com/Gadget"]`),
		"manifests/all.yaml": widget + "\n---\n" + strings.Replace(widget, "Widget", "Gadget", 1),
	})
	s.wantChanges(s.do("plan"), changes{widgetID: "create", strings.Replace(widgetID, "Widget", "Gadget", 1): "create"})
}
