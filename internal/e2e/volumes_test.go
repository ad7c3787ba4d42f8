//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func claim(name, spec string) string {
	return fmt.Sprintf("\n---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, %s}}", name, spec)
}

// mounting is a Deployment whose pod is on a node, which is what keeps a claim from being deleted.
func mounting(claim string) string {
	return strings.Replace(workload("Deployment", "store", "strategy: {type: Recreate}", `image: "store:1"`), "      containers:",
		"      nodeName: none\n      terminationGracePeriodSeconds: 0\n      volumes: [{name: data, persistentVolumeClaim: {claimName: "+claim+"}}]\n      containers:", 1)
}

func TestRenamingAMountedClaim(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(`timeout = "3s"`), "manifests/all.yaml": claim("old", "") + mounting("old")})
		s.do("apply")
		s.kubectl("wait", "-n", s.name, "deployment/store", "--for=jsonpath={.status.replicas}=1")

		s.write(files{"manifests/all.yaml": claim("new", "") + mounting("new")})
		if m == mainModule {
			s.wantError("apply", "Timed out when waiting for resource", "old")
			// It is on its way out, so Terraform need not wait for it.
			s.state("rm", s.address("_/PersistentVolumeClaim/{name}/old"))
		}
		s.do("apply")
		s.kubectl("wait", "-n", s.name, "persistentvolumeclaim/old", "--for=delete")
		s.wantLive("deployment/store", "..claimName", "new")
	})
}

func TestDestroyingManyBoundVolumes(t *testing.T) {
	t.Parallel()
	// More than the ten that Terraform deletes at once.
	const pairs = 12
	// The class keeps the claims of other tests from taking these volumes.
	var volumes, claims strings.Builder
	for i := range pairs {
		fmt.Fprintf(&volumes, "\n---\n{apiVersion: v1, kind: PersistentVolume, metadata: {name: {name}-%d, labels: {test: {name}}}, spec: {storageClassName: {name}, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /none}}}", i)
		claims.WriteString(claim(fmt.Sprint("data-", i), fmt.Sprint(`storageClassName: {name}, volumeName: {name}-`, i)))
	}
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(`timeout = "20s"`), "manifests/volumes.yaml": volumes.String(), "manifests/claims.yaml": claims.String()})
		// In a later stage than the claims, every volume is deleted first, as the unlucky order within one stage would have it.
		s.edit("main.tf", "default_namespace", `stages = { "_/PersistentVolume" = "rest" }`+"\n  default_namespace")
		s.do("apply")
		s.kubectl("wait", "-n", s.name, "persistentvolumeclaims", "--all", "--for=jsonpath={.status.phase}=Bound", "--timeout=2m")

		if m == mainModule {
			s.write(files{"manifests/claims.yaml": ""})
			s.do("apply")
		}
		s.do("destroy")
		s.kubectl("wait", "persistentvolumes", "-l", "test={name}", "--for=delete")
		s.wantGone("persistentvolumeclaims")
	})
}
