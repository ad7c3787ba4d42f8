//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

func autoscaler(apiVersion, kind, name string) string {
	return fmt.Sprintf("\n---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: %[3]s}, "+
		"spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: %[1]s, kind: %[2]s, name: %[3]s}}}", apiVersion, kind, name)
}

func TestAutoscaledWorkloadIsNeverScaledDown(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf":    moduleCall(""),
		"imports.tf": exampleFile(t, "import", "imports.tf"),
		"manifests/all.yaml": workload("Deployment", "web", "replicas: 1", `image: "web:1"`) +
			"---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}",
	})
	scale := func(count string) { s.kubectl("scale", "-n", s.name, "deployment/web", "--replicas="+count) }
	s.kubectl("apply", "-n", s.name, "-f", s.Dir+"/manifests")
	scale("4")
	s.do("apply")
	s.wantLive("deployment/web", ".spec.replicas", "4")

	scale("5")
	s.wantEmptyPlan()
	s.edit("manifests/all.yaml", "replicas: 1", "replicas: 2")
	s.do("apply")
	s.wantLive("deployment/web", ".spec.replicas", "5")

	s.edit("manifests/all.yaml", "replicas: 2", "")
	s.edit("manifests/all.yaml", "web:1", "web:2")
	scale("6")
	s.wantMention(s.try("plan", "-refresh=false").Errors, "undo the work of an autoscaler", "apps/Deployment/{name}/web: from 6 to 5")
	s.run("plan", "-out=plan")
	scale("7")
	_, err := s.Run(t.Context(), "apply", "plan")
	testkit.WantError(t, err, "has been scaled")
	s.converge()
	s.wantLive("deployment/web", ".spec.replicas}{..image", "7web:2")
}

func TestKubectlAdoptsAutoscaledWorkloads(t *testing.T) {
	t.Parallel()
	three := func(name string) string { return workload("Deployment", name, "replicas: 3", `image: "web:1"`) }
	s := newStack(t, files{
		"main.tf": kubectlCall(`computed_fields = { "apps/Deployment/{name}/c-elsewhere" = ["spec.replicas"] }`),
		"manifests/all.yaml": three("a-idle") + autoscaler("apps/v1", "Deployment", "a-idle") +
			three("b-busy") + autoscaler("apps/v1", "Deployment", "b-busy") + three("c-elsewhere"),
	})
	s.kubectl("apply", "-n", s.name, "-f", s.Dir+"/manifests")
	s.kubectl("scale", "-n", s.name, "deployment/b-busy", "deployment/c-elsewhere", "--replicas=5")
	s.edit("manifests/all.yaml", "web:1", "web:2")
	s.do("apply")
	s.wantLive("deployments", ".items[*].spec.replicas} {..image", "3 5 5 web:2 web:2 web:2")

	s.kubectl("scale", "-n", s.name, "deployments", "--all", "--replicas=2")
	s.wantEmptyPlan()
}

func TestAnAutoscalerComesAndGoes(t *testing.T) {
	t.Parallel()
	scalable := strings.Replace(widgetCRD, "    schema:", "    subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}\n    schema:", 1)
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(""), "manifests/crd.yaml": scalable})
		write := func(replicas, container, widgetSpec, more string) {
			s.write(files{"manifests/all.yaml": workload("Deployment", "web", replicas, `image: "web:1", `+container) +
				strings.Replace(widget, "size: 1, parts: [{name: a}]", widgetSpec, 1) + more})
		}
		want := func(deployment, widgetSpec string) {
			t.Helper()
			s.wantLive("deployment/web", ".spec.replicas} {..workingDir} {..privileged", deployment)
			s.wantLive(liveWidget, ".spec", widgetSpec)
		}
		autoscalers := autoscaler("apps/v1", "Deployment", "web") + autoscaler("{name}.example.com/v1", "Widget", "first")

		write("replicas: 6", "workingDir: /a, securityContext: {privileged: true}", "size: 4, parts: [{name: a}]", "")
		m.install(s)

		// The same change takes the count and another field out of the manifest.
		write("", "workingDir: /a", "size: 4", autoscalers)
		s.wantNoWarning(s.do("apply"))
		want("6 /a ", `{"size":4}`)

		s.kubectl("scale", "-n", s.name, "deployment/web", liveWidget, "--replicas=7")
		write("", "workingDir: /b", "size: 5, parts: [{name: b}]", autoscalers)
		s.do("apply")
		want("7 /b ", `{"parts":[{"name":"b"}],"size":7}`)

		write("replicas: 2", "", "size: 3", "")
		s.converge()
		want("2  ", `{"size":3}`)

		write("", "", "size: 3", "")
		s.do("apply")
		want("1  ", `{"size":3}`)
	})
}
