//go:build integration

package e2e

import (
	"strings"
	"testing"
)

// TestImmutableFields holds each field against the API server. These tests are about what the modules do with them.

func TestRecreate(t *testing.T) {
	t.Parallel()
	const (
		service, settings, class, store = "_/Service/{name}/queue", "_/ConfigMap/{name}/queue", "storage.k8s.io/StorageClass/_/{name}", "apps/StatefulSet/{name}/queue"
		list                            = `recreate = ["_/Service", "_/ConfigMap", "storage.k8s.io/StorageClass", "apps/StatefulSet/{name}/queue"]`
		later                           = "{apiVersion: v1, kind: ConfigMap, metadata: {name: later}, data: {mode: a}}\n---\n{apiVersion: v1, kind: Secret, metadata: {name: later}, stringData: {mode: a}}"
	)
	version := func(name string) string {
		return strings.Replace(readFile(t, testdata("cases", "changes", "immutable-fields", name)), "StorageClass, metadata: {name: queue}", "StorageClass, metadata: {name: {name}}", 1)
	}
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStackOn(t, oldest(t, "terraform", m), shared, files{"main.tf": m.call(list), "manifests/all.yaml": version("1.yaml"), "manifests/later.yaml": later})
		s.do("apply")

		s.write(files{"manifests/all.yaml": version("2.yaml")})
		s.write(files{"manifests/later.yaml": strings.ReplaceAll(later, "later},", "later}, immutable: true,")})
		s.wantChanges(s.converge(), changes{
			service: "replace", settings: "replace", class: "replace", store: "replace", "_/ConfigMap/{name}/later": "update", "_/Secret/{name}/later": "update",
		})
		s.wantLive("service/queue", ".spec.clusterIP", "None")
		s.wantLive("statefulset/queue", "..storage", "5Gi")

		// Other edits are made in place, and so is a change of the list. To be mutable again takes a new object.
		s.edit("main.tf", `"storage.k8s.io/StorageClass",`, "")
		s.edit("main.tf", "recreate", `protect = ["apps/StatefulSet"]`+"\n  recreate")
		s.edit("manifests/all.yaml", "queue:1", "queue:2")
		s.write(files{"manifests/later.yaml": later})
		s.wantChanges(s.converge(), changes{store: "update", "_/ConfigMap/{name}/later": "replace", "_/Secret/{name}/later": "replace"})

		s.edit("manifests/all.yaml", "5Gi", "6Gi")
		s.wantStop(nil, store)
	})
}

// Terraform spreads create_before_destroy to all that a resource depends on, and no module can stop that.
func TestCreateBeforeDestroyDownstreamLosesNothing(t *testing.T) {
	t.Parallel()
	const downstream = `
resource "terraform_data" "downstream" {
  input = module.app.applied
  lifecycle {
    create_before_destroy = true
  }
}`
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call("") + downstream, "manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "job:1"}]}}}}
- {apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {key: first-key}}
`})
		s.do("apply")
		s.edit("manifests/all.yaml", "stringData", "immutable: true, stringData")
		s.do("apply")
		uids := s.live("jobs,secrets", ".items[*].metadata.uid")

		s.edit("manifests/all.yaml", "first-key", "second-key")
		s.edit("manifests/all.yaml", "job:1", "job:2")
		s.wantError("apply", "_/Secret/{name}/key")
		s.wantLive("jobs,secrets", ".items[*].metadata.uid", uids)

		// The way out in the troubleshooting guide.
		s.kubectl("delete", "-n", s.name, "job/once", "secret/key")
		s.converge()
		s.wantLive("jobs,secrets", "..image} {..data.key", "job:2 "+encode("second-key"))
		if m == mainModule {
			return
		}

		// This create would adopt the Secret, and the delete would follow. The guide has the sign in the plan, and the way out.
		replace, uid := "-replace="+s.address("_/Secret/{name}/key"), s.live("secret/key", ".metadata.uid")
		s.edit("main.tf", "  kustomization =", "  keep = [\"_/Secret\"]\n  kustomization =")
		s.do("apply")
		if output := s.run("apply", "-auto-approve", replace); !strings.Contains(output, `+/- resource "kubectl_manifest" "replaceable"`) {
			t.Errorf("the plan does not show the order:\n%s", output)
		}
		s.wantLive("secret/key", ".metadata.uid", uid)
	})
}
