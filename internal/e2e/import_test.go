//go:build integration

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

func TestImportCommand(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, terraform, shared, files{
		"main.tf":            moduleCall(`protect = ["_/ServiceAccount"]`) + "output \"import_ids\" {\n  value = module.app.import_ids\n}\n",
		"manifests/all.yaml": settings + "\n---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}\n---\n{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: b}}\n---\n{apiVersion: v1, kind: Secret, metadata: {name: other}}",
		"crd.yaml":           widgetCRD,
	})
	reimport := func(resource, name, id string) {
		t.Helper()
		s.do("apply")
		var ids map[string]map[string]string
		must(t, json.Unmarshal([]byte(s.output("import_ids")), &ids))
		address := s.expand("module.app." + resource + "." + name + `["` + id + `"]`)
		// An interrupted apply leaves more than one object out of state.
		s.state("rm", address, `module.app.kubernetes_secret_v1.secrets["_/Secret/{name}/login"]`)
		s.kubectl("delete", "-n", s.name, "secret/login")
		s.run("import", address, ids[name][s.expand(id)])
		if action := s.converge().ObjectChanges()[s.expand(id)]; action != "update" {
			t.Errorf("%s: %s", id, action)
		}
	}
	reimport("kubernetes_manifest", "config", "_/ConfigMap/{name}/settings")

	// Its namespace, and so its import ID, comes from the live CRD's scope.
	s.installCRDs("crd.yaml")
	s.write(files{"manifests/widget.yaml": "{apiVersion: {name}.example.com/v1, kind: Widget, metadata: {name: first}, spec: {size: 1}}"})
	reimport("kubernetes_manifest", "rest", "{name}.example.com/Widget/_/first")
}

func TestImportAndRefreshWorkBesideNewObjects(t *testing.T) {
	t.Parallel()
	// Between them, these have every kind of record.
	app := func(name string) string {
		return strings.ReplaceAll(dataClaim, "name: data", "name: "+name) + hookJob(name, "helm.sh/hook", "pre-install,pre-upgrade") +
			workload("StatefulSet", name, "replicas: 2", `image: "a:1", stdin: false`) +
			workload("Deployment", name, "replicas: 2", `image: "a:1", envFrom: [{secretRef: {name: `+name+`}}]`) + autoscaler("apps/v1", "Deployment", name) +
			"\n---\n{apiVersion: v1, kind: Secret, metadata: {name: " + name + "}, immutable: true, stringData: {key: __TF__key__TF__}}"
	}
	throughEachModule(t, func(t *testing.T, m module) {
		cli := map[module]testbed.Terraform{mainModule: currentTofu(t), kubectlModule: oldest(t, "terraform", m)}[m]
		s := newStackOn(t, cli, shared, files{"manifests/old.yaml": app("old"), "main.tf": m.call(`
  values   = { key = "a" }
  protect  = ["_/Secret"]
  recreate = ["apps/Deployment"]
  wait_for = { "apps/Deployment" = "Available" }
`)})
		defer meanwhile(func() {
			s.finishRollouts()
			s.completeJobs()
		})()
		s.do("apply")

		s.write(files{"manifests/new.yaml": app("new") + dataClaim, "claim.yaml": dataClaim})
		s.edit("manifests/old.yaml", "PersistentVolumeClaim, metadata: {", "PersistentVolumeClaim, metadata: {labels: {tier: new}, ")
		s.do("apply", "-refresh-only")
		s.kubectl("apply", "-n", s.name, "-f", s.Dir+"/claim.yaml")
		address := strings.Replace(s.address("_/PersistentVolumeClaim/{name}/old"), "/old", "/data", 1)
		s.run("import", address, s.expand(map[module]string{
			mainModule: "apiVersion=v1,kind=PersistentVolumeClaim,namespace={name},name=data", kubectlModule: "v1//PersistentVolumeClaim//data//{name}",
		}[m]))
		uid := s.live("pvc/data", ".metadata.uid")
		s.converge()
		s.wantLive("pvc/data", ".metadata.uid", uid)
	})
}
