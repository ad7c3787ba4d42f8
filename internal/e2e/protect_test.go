//go:build integration

package e2e

import (
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

const protectedObjects = `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
- {apiVersion: v1, kind: Secret, metadata: {name: key, annotations: {helm.sh/resource-policy: keep}}, immutable: true, stringData: {key: first-key}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: flux, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: argo, annotations: {argocd.argoproj.io/sync-options: "Replace=true, Delete=false"}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: free}}
`

func TestProtect(t *testing.T) {
	t.Parallel()
	const claim = "_/PersistentVolumeClaim/{name}/data"
	underEachCLI(t, func(t *testing.T, cli testbed.Terraform) {
		s := newStackOn(t, cli, shared, files{"manifests/all.yaml": protectedObjects, "main.tf": moduleCall(`
  protect           = ["_/PersistentVolumeClaim", "apps/StatefulSet", "autoscaling/HorizontalPodAutoscaler/{name}/web"]
  protect_annotated = true
`)})
		s.do("apply")
		wantRefusal := func(command string, ids ...string) {
			t.Helper()
			report := s.wantError(command, append(ids, "prevent_destroy")...)
			if len(report.Errors) != len(ids) {
				t.Errorf("errors: %v", report.Errors)
			}
		}

		s.write(files{"manifests/all.yaml": strings.NewReplacer(
			"name: data", "name: renamed", "autoscaling/v1", "autoscaling/v2", "first-key", "second-key", "name: free", "name: other",
		).Replace(protectedObjects)})
		config := readFile(t, s.Dir+"/main.tf")
		s.edit("main.tf", "default_namespace", `stages = { "_/ConfigMap/{name}/flux" = "rest" }`+"\n  default_namespace")
		s.edit("main.tf", "protect_annotated", `exclude = ["_/ConfigMap/{name}/argo"]`+"\n  protect_annotated")
		others := []string{"HorizontalPodAutoscaler/{name}/web", "_/Secret/{name}/key", "_/ConfigMap/{name}/flux", "_/ConfigMap/{name}/argo"}
		wantRefusal("apply", append(others, claim)...)
		s.write(files{"manifests/all.yaml": protectedObjects, "main.tf": config})
		s.wantError("destroy", "prevent_destroy")

		// An edit in place is free, and a moved block releases one object.
		s.edit("manifests/all.yaml", "maxReplicas: 2", "maxReplicas: 3")
		s.edit("manifests/all.yaml", "name: data", "name: renamed")
		s.write(files{"release.tf": "moved {\n  from = module.app.module.shared.terraform_data.protected[\"" + claim + "\"]\n  to = terraform_data.released\n}\n"})
		s.wantChanges(s.do("apply"), changes{
			claim: "delete", "_/PersistentVolumeClaim/{name}/renamed": "create", "autoscaling/HorizontalPodAutoscaler/{name}/web": "update",
		})

		s.state("rm", "module.app.module.shared.terraform_data.protected")
		s.do("destroy")
		s.wantGone("persistentvolumeclaims,secrets")
	}, testbed.Current)
}
