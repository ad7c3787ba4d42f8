//go:build integration

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
)

var takeOverScript = filepath.Join(testbed.Root(), "scripts", "take-over")

// takeOver runs scripts/take-over.
func (s *stack) takeOver(args ...string) string {
	s.t.Helper()
	output, err := s.runOnCluster(takeOverScript, args...)
	must(s.t, err)
	return output
}

// oldApp is an app whose every object has something named dropped.
func oldApp(name string) string {
	return strings.ReplaceAll(deployment("APP", "web:1", "env: [{name: kept}, {name: dropped}]")+`
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: APP}, data: {kept: a, dropped: b}}
---
{apiVersion: v1, kind: Secret, metadata: {name: APP}, data: {kept: `+encode("open-sesame")+`, dropped: Yg==}}
`, "APP", name)
}

// One root module takes an app from each of three tools, since an apply costs the same for all.
func TestTakeOver(t *testing.T) {
	t.Parallel()
	const (
		kinds  = "deployments,configmaps,secrets"
		config = `
data "kustomization_build" "app" {
  path              = "app"
  default_namespace = "{name}"
  follow_hooks      = true
  kustomize_options {
    enable_helm = true
  }
}

module "app" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_build.app
  computed_fields = {
    "_/ConfigMap/{name}/trust"                                     = ["data[\"ca.crt\"]", "metadata.annotations[\"example.com/issued\"]"]
    "admissionregistration.k8s.io/ValidatingWebhookConfiguration" = ["webhooks[1].clientConfig.caBundle"]
  }
}`
		// The former tool has set the computed fields, which then leave the manifests. The webhooks have no rules, so they are never called.
		withComputedFields = `---
{apiVersion: v1, kind: ConfigMap, metadata: {name: trust, annotations: {kept: a, example.com/issued: today}}, data: {kept: a, ca.crt: pem, dropped: b}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: {name}, labels: {kept: a, dropped: b}}, webhooks: [
  {name: z.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {namespace: {name}, name: z}}},
  {name: a.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {namespace: {name}, name: a}, caBundle: c2Vjb25k}}]}
`
		// Helm deletes this hook once it has made it.
		hook       = "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: hook, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}}}\n"
		autoscaler = "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: busy}, spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: busy}}}\n"
	)
	managers := []string{"helm", "kustomize-controller", "kubectl-client-side-apply"}
	manifests := []string{"app/charts/old/templates/all.yaml", "app/flux.yaml", "app/kubectl.yaml"}
	for module, test := range map[string]struct {
		program string
		root    files
	}{
		// kubernetes_manifest takes a key that the manifest lacks only in a map that is computed whole.
		"kustomization": {"terraform", files{"main.tf": strings.Replace(config, `data[\"ca.crt\"]`, "data", 1), "imports.tf": exampleFile(t, "import", "imports.tf")}},
		"kubectl":       {"tofu", files{"main.tf": kubectlModule.in(config)}},
	} {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			root := test.root
			root["versions.tf"] = testbed.RequiringAlso("hashicorp/kubernetes")
			s := newStackOn(t, newCLI(t, testbed.Current, test.program), shared, root)
			s.write(files{
				"app/kustomization.yaml":     "resources: [flux.yaml, kubectl.yaml]\nhelmCharts: [{name: old, releaseName: old}]",
				"app/charts/old/Chart.yaml":  "{apiVersion: v2, name: old, version: 1.0.0}",
				"app/charts/old/values.yaml": "",
				manifests[0]:                 oldApp("helm") + hook + autoscaler + workload("Deployment", "busy", "replicas: 3", `image: "web:1", env: [{name: kept}, {name: dropped}]`),
				manifests[1]:                 oldApp("flux") + withComputedFields,
				manifests[2]:                 oldApp("kubectl"),
			})
			_, err := s.runOnCluster(testbed.Current.Path("helm"), "install", "old", "app/charts/old", "--namespace", s.name)
			must(t, err)
			s.kubectl("apply", "-n", s.name, "--server-side", "--field-manager=kustomize-controller", "-f", filepath.Join(s.Dir, manifests[1]))
			s.kubectl("apply", "-n", s.name, "-f", filepath.Join(s.Dir, manifests[2]))
			s.kubectl("label", "-n", s.name, "--field-manager=bystander", "configmap/flux", "team=a")
			s.kubectl("delete", "-n", s.name, "secret", "--selector=owner=helm")
			for _, field := range []string{", example.com/issued: today", ", ca.crt: pem", ", caBundle: c2Vjb25k"} {
				s.edit(manifests[1], field, "")
			}

			_, err = s.runOnCluster(takeOverScript, "helm")
			testkit.WantError(t, err, "after its first apply")

			identities := func() string {
				return s.live(kinds, `range .items[*]}{.metadata.uid} {.spec.template} {.data}{"\n"}{end`)
			}
			before := identities()
			s.do("apply")
			must(t, os.RemoveAll(filepath.Join(s.Dir, "imports.tf")))

			owners := func() string {
				return s.kubectl("get", "-n", s.name, "configmap/flux", "--show-managed-fields", "-o", "jsonpath={..manager}")
			}
			if s.takeOver("-n", "kustomize-controller"); !strings.Contains(owners(), "kustomize-controller") {
				t.Errorf("-n has left %s", owners())
			}
			output := s.takeOver(managers...)
			wantHidden(t, output, "open-sesame")
			if want := s.expand("_/ConfigMap/{name}/flux: moved from kustomize-controller to "); !strings.Contains(output, want) || strings.Contains(owners(), "kustomize") || !strings.Contains(owners(), "bystander") {
				t.Errorf("the managers are %s, after:\n%s", owners(), output)
			}
			if again := s.takeOver(managers...); strings.Contains(again, "moved") {
				t.Errorf("a second run:\n%s", again)
			}
			if after := identities(); after != before {
				t.Fatalf("the objects went from\n%s\nto\n%s", before, after)
			}

			for _, path := range manifests {
				for _, field := range []string{", {name: dropped}", ", dropped: b", ", dropped: Yg=="} {
					s.edit(path, field, "")
				}
			}
			s.converge()
			if after := identities(); strings.Contains(after, "dropped") {
				t.Errorf("a removed field has stayed:\n%s", after)
			}
			s.wantLive("deployment/busy", ".spec.replicas", "3")
			s.wantLive("configmap/flux", ".metadata.labels.team", "a")
			computed := s.live("configmap/trust", `.data.ca\.crt} {.metadata.annotations.example\.com/issued`) + " " +
				s.live("validatingwebhookconfiguration/"+s.name, ".webhooks[*].clientConfig.caBundle")
			if want := "pem today c2Vjb25k"; computed != want {
				t.Errorf("the computed fields are %q, want %q", computed, want)
			}
		})
	}
}

func openExample(t *testing.T, name string) *stack {
	t.Helper()
	dir, err := testbed.CopyExample(t.TempDir(), name)
	must(t, err)
	s := openStack(t, terraform, shared, dir)
	s.init()
	return s
}

func (s *stack) secretValue(name, key string) string {
	return s.kubectl("get", "-n", "default", "secret", name, "-o", `go-template={{index .data "`+key+`" | base64decode}}`)
}

func TestChartPasswordExample(t *testing.T) {
	t.Parallel()
	s := openExample(t, "chart-password")
	s.wantNoWarning(s.converge())
	password, hash := s.secretValue("registry", "password"), strings.TrimPrefix(s.secretValue("registry", "htpasswd"), "robot:")
	if err := bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)); err != nil || len(password) != 24 {
		t.Errorf("the password %q does not go with its hash: %v", password, err)
	}
}

func TestWriteOnlySecretExample(t *testing.T) {
	t.Parallel()
	s := openExample(t, "write-only-secret")
	template := func() string {
		return s.kubectl("get", "-n", "default", "deployment/forum", "-o", "jsonpath={.spec.template}")
	}
	s.converge()
	first, before := s.secretValue("session", "KEY"), template()

	s.edit("main.tf", "revision = 1", "revision = 2")
	s.run("plan", "-out=plan")
	saved := s.run("show", "-json", "plan")
	s.wantOrder(s.do("apply"), "kubernetes_secret_v1.session", "Deployment/default/forum")
	second := s.secretValue("session", "KEY")
	if second == first || template() == before {
		t.Errorf("the key went from %q to %q, and the pod template to %s", first, second, template())
	}
	wantHidden(t, saved+s.state("pull"), first, second)
}
