//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

const (
	dataClaim   = "\n---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"
	claimID     = "_/PersistentVolumeClaim/{name}/data"
	settings    = "\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: safe}}"
	settingsID  = "_/ConfigMap/{name}/settings"
	namespace   = "\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: {name}-own}}"
	namespaceID = "_/Namespace/_/{name}-own"
	crdID       = "apiextensions.k8s.io/CustomResourceDefinition/_/widgets.{name}.example.com"
)

// wantStop checks that the guard stops a plan for each of these, and for nothing else.
func (s *stack) wantStop(args []string, ids ...string) testbed.Report {
	s.t.Helper()
	report := s.try("plan", args...)
	for _, id := range ids {
		s.wantMention(report.Errors, "would delete "+id+" and create it again", "terraform untaint")
	}
	if len(report.Errors) != len(ids) {
		s.t.Fatalf("errors: %v", report.Errors)
	}
	return report
}

// setInputs gives module.app these inputs, in place of those that it had.
func (s *stack) setInputs(m module, inputs string) {
	s.t.Helper()
	s.write(files{"main.tf": m.call(inputs)})
}

func TestWhatHoldsDataIsNotReplacedUnasked(t *testing.T) {
	t.Parallel()
	_, v1, _ := strings.Cut(widgetCRD, "  versions:\n")
	twoVersions := widgetCRD + strings.NewReplacer("v1", "v2", "storage: true", "storage: false").Replace(v1)
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(""), "manifests/crd.yaml": twoVersions, "manifests/all.yaml": namespace + dataClaim + settings + widget})
		m.install(s)
		uid := s.live("pvc/data", ".metadata.uid")

		s.run("taint", s.address(claimID))
		report := s.wantStop([]string{"-target=" + s.address(widgetID)}, claimID)
		s.wantMention(report.Errors, `recreate = ["`+claimID+`"]`)
		s.run("untaint", s.address(claimID))
		s.wantStop([]string{"-replace=" + s.address(namespaceID)}, namespaceID)
		s.wantStop([]string{"-replace=" + s.address(crdID)}, crdID)

		s.edit("manifests/all.yaml", "example.com/v1", "example.com/v2")
		s.wantStop([]string{"-target=" + s.address(widgetID)}, widgetID)
		s.edit("manifests/all.yaml", "example.com/v2", "example.com/v1")

		// An apply that records a move without making it leaves the move guarded.
		s.edit("manifests/all.yaml", "{name: data}", "{name: data, namespace: {name}-own}")
		s.do("apply", "-target="+s.address(namespaceID))
		s.wantStop(nil, "_/PersistentVolumeClaim/{name}-own/data")
		s.edit("manifests/all.yaml", "{name: data, namespace: {name}-own}", "{name: data}")
		s.do("apply")

		// What the user asks for works: to create what someone has deleted, and an object of the same name elsewhere.
		s.kubectl("delete", "-n", s.name, liveWidget)
		s.write(files{"manifests/more.yaml": strings.Replace(dataClaim, "{name: data}", "{name: data, namespace: {name}-own}", 1)})
		s.wantChanges(s.do("apply", "-replace="+s.address(settingsID)), changes{widgetID: "create", settingsID: "replace", "_/PersistentVolumeClaim/{name}-own/data": "create"})

		s.edit("main.tf", "default_namespace", `stages = { "`+claimID+`" = "rest" }`+"\n  default_namespace")
		s.wantStop(nil, claimID)
		moved := func(id, from, to string) string {
			return fmt.Sprintf("moved {\n  from = %s\n  to = %s\n}\n", s.address(id), strings.Replace(s.address(id), from, to, 1))
		}
		s.edit("main.tf", `= "rest"`, `= "rest", "`+widgetID+`" = "extensions"`)
		s.write(files{"moved.tf": moved(claimID, ".config", ".rest") + moved(widgetID, ".rest", ".extensions")})
		s.edit("main.tf", "  kustomization =", `  recreate = ["`+widgetID+`"]`+"\n  kustomization =")
		s.edit("manifests/all.yaml", "example.com/v1", "example.com/v2")
		if action := s.converge().ObjectChanges()[s.expand(widgetID)]; action != "replace" {
			t.Errorf("a new apiVersion in recreate: %q", action)
		}
		s.wantLive("pvc/data", ".metadata.uid", uid)

		// An earlier move hides no later change.
		s.edit("main.tf", "recreate =", "# recreate =")
		s.edit("manifests/all.yaml", "example.com/v2", "example.com/v1")
		s.wantStop([]string{"-target=" + strings.Replace(s.address(widgetID), ".rest", ".extensions", 1)}, widgetID)
		s.edit("manifests/all.yaml", "example.com/v1", "example.com/v2")

		other := map[module]module{mainModule: kubectlModule, kubectlModule: mainModule}[m]
		s.write(files{"moved.tf": ""})
		s.edit("main.tf", "modules/"+string(m), "modules/"+string(other))
		s.init()
		s.wantError("plan", "was applied with modules/"+string(m), "removed block")
		s.edit("main.tf", "modules/"+string(other), "modules/"+string(m))
		s.init()

		s.do("destroy")
		s.wantGone("persistentvolumeclaims")
	})
}

func TestTheGuardHoldsAfterAFailedApply(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		// One claim is refused, and then a neighbour.
		other := strings.NewReplacer("name: data", "name: other", "ReadWriteOnce", "Typo").Replace(dataClaim)
		s := newStack(t, files{"main.tf": m.call(""), "manifests/all.yaml": dataClaim + other + strings.Replace(settings, "mode:", "not/a/key:", 1)})
		s.wantError("apply", "accessModes")
		s.edit("manifests/all.yaml", "Typo", "ReadWriteOnce")
		s.wantError("apply", "not/a/key")

		s.edit("manifests/all.yaml", "not/a/key", "mode")
		s.run("taint", s.address(claimID))
		s.wantStop(nil, claimID)
		s.run("untaint", s.address(claimID))
		s.converge()

		// protect counts from the apply that adds it, even if that fails.
		s.setInputs(m, `protect = ["_/PersistentVolumeClaim"]`+"\n"+`recreate = ["_/PersistentVolumeClaim"]`)
		s.edit("manifests/all.yaml", "{mode:", "{not/a/key:")
		s.wantError("apply", "not/a/key")
		s.edit("manifests/all.yaml", "not/a/key", "mode")
		s.wantMention(s.wantStop([]string{"-replace=" + s.address(claimID)}, claimID).Errors, "It is protected")
		s.do("apply")

		s.kubectl("patch", "-n", s.name, "pvc/data", "--type=merge", "-p", `{"metadata":{"finalizers":["example.com/held"]}}`)
		s.kubectl("delete", "-n", s.name, "pvc/data", "--wait=false")
		s.wantError("plan", claimID+" has been deleted in the cluster")
		s.kubectl("patch", "-n", s.name, "pvc/data", "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
		s.wantChanges(s.do("apply"), changes{claimID: "create"})
	})
}

func TestAMarkedObjectIsKept(t *testing.T) {
	t.Parallel()
	marked := strings.Replace(settings, "{name: settings}", "{name: settings, annotations: {helm.sh/resource-policy: keep}}", 1)
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(""), "manifests/all.yaml": dataClaim, "manifests/marked.yaml": marked})
		s.do("apply")
		s.write(files{"manifests/marked.yaml": ""})
		if m == mainModule {
			s.wantError("apply", settingsID, "prevent_destroy")
			s.state("rm", standIns, s.address(settingsID))
		}
		s.do("apply")
		s.wantLive("configmap/settings", ".data.mode", "safe")

		s.setInputs(m, "protect_annotated = false")
		s.write(files{"manifests/marked.yaml": strings.Replace(marked, "settings", "other", 1)})
		s.do("apply")
		s.do("destroy")
		s.wantLive("configmaps,pvc", ".items[*].metadata.name", "settings")
	})
}

func TestAModuleBesideAnotherProviderSaysSo(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(""), "manifests/all.yaml": settings})
		s.edit("main.tf", "= data.kustomization_documents.app", `= { for name, value in data.kustomization_documents.app : name => value if name != "internal" }`)
		s.wantError("plan", "not of one release")
	})
}
