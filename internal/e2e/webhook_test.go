//go:build integration

package e2e

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"terraform-provider-kustomization/internal/manifest"
)

const databaseFields = `              parameters: {type: object, additionalProperties: {type: string}}
              limits: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}
              image: {type: string}
`

// rewriteWidget does what a database operator's webhook does: it adds a key to a map, respells a quantity and fills in a field.
func rewriteWidget(object manifest.Fields) string {
	cpu := resource.MustParse(manifest.Get[string](object, "spec", "limits", "cpu"))
	return fmt.Sprintf(`[{"op": "add", "path": "/spec/parameters/wal_level", "value": "logical"},
		{"op": "add", "path": "/spec/limits/cpu", "value": %q}, {"op": "add", "path": "/spec/image", "value": "db:17"}]`, cpu.String())
}

// startWebhook serves JSON patches on loopback, and returns its configuration.
func startWebhook(t *testing.T, group, resource string, patch func(object manifest.Fields) string) string {
	t.Helper()
	server := httptest.NewTLSServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		var review manifest.Fields
		if err := json.NewDecoder(request.Body).Decode(&review); err != nil {
			http.Error(response, err.Error(), http.StatusBadRequest)
			return
		}
		review["response"] = manifest.Fields{
			"uid": manifest.Get[string](review, "request", "uid"), "allowed": true,
			"patchType": "JSONPatch", "patch": []byte(patch(manifest.Get[manifest.Fields](review, "request", "object"))),
		}
		_ = json.NewEncoder(response).Encode(review)
	}))
	t.Cleanup(server.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return fmt.Sprintf(`
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: {name}}
webhooks:
- name: rewrite.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {url: %q, caBundle: %s}
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: {name}}}
  rules: [{apiGroups: [%s], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [%s]}]
`, server.URL, base64.StdEncoding.EncodeToString(authority), group, resource)
}

func TestAWebhookMayRewriteACustomResource(t *testing.T) {
	t.Parallel()
	for name, operator := range map[string]string{"operator in the build": "manifests/operator.yaml", "operator there before": "operator.yaml"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStack(t, files{
				"main.tf":            moduleCall(""),
				operator:             widgetCRD + databaseFields + startWebhook(t, "{name}.example.com", "widgets", rewriteWidget),
				"manifests/all.yaml": strings.Replace(widget, "parts: [{name: a}]", `parameters: {work_mem: 4MB, old: "1"}, limits: {cpu: "0.5"}`, 1),
			})
			if operator == "operator.yaml" {
				s.kubectl("apply", "-f", s.Dir+"/"+operator)
				s.kubectl("wait", "--for=condition=Established", "crd/widgets.{name}.example.com")
			} else {
				s.do("apply")
			}
			s.wantNoWarning(s.do("apply"))
			uid := s.live(liveWidget, ".metadata.uid")

			s.edit("manifests/all.yaml", `4MB, old: "1"}, limits: {cpu: "0.5"}`, `8MB}, limits: {cpu: "1.5"}`)
			report := s.converge()
			s.wantChanges(report, changes{widgetID: "update"})
			s.wantNoWarning(report)
			s.wantLive(liveWidget, ".metadata.uid} {.spec", uid+` {"image":"db:17","limits":{"cpu":"1500m"},"parameters":{"wal_level":"logical","work_mem":"8MB"},"size":1}`)

			s.kubectl("patch", "-n", s.name, liveWidget, "--type=merge", "-p", `{"spec":{"parameters":{"work_mem":"1MB"}}}`)
			s.wantError("plan", "  "+widgetID+": spec.parameters.work_mem\n\n", `--patch='{"spec":{"parameters":{"work_mem":"8MB"}}}'`)
		})
	}
}

// As on GKE Autopilot.
func TestAWebhookMayRaiseADeploymentsRequests(t *testing.T) {
	t.Parallel()
	const web, cpu = "apps/Deployment/{name}/web", "spec.template.spec.containers[0].resources.requests.cpu"
	s := newStack(t, files{
		"main.tf":            moduleCall("# inputs"),
		"manifests/all.yaml": workload("Deployment", "web", "replicas: 2", `image: "web:1", resources: {requests: {cpu: 100m}}`),
		"webhook.yaml": startWebhook(t, "apps", "deployments", func(manifest.Fields) string {
			return `[{"op": "add", "path": "/spec/template/spec/containers/0/resources/requests", "value": {"cpu": "250m", "memory": "512Mi"}}]`
		}),
	})
	s.kubectl("apply", "-f", s.Dir+"/webhook.yaml")
	s.wantError("apply", "inconsistent result after apply")
	const line = `rewritten_by_webhooks = ["apps/Deployment"]`
	s.wantMention(s.do("plan").Warnings, web+": "+cpu, line)

	s.edit("main.tf", "# inputs", line)
	s.do("apply")
	s.kubectl("scale", "-n", s.name, "deployment/web", "--replicas=1")
	s.edit("manifests/all.yaml", "web:1", "web:2")
	s.wantChanges(s.do("apply"), changes{web: "update"})
	s.wantLive("deployment/web", ".spec.replicas} {..image} {..cpu", "2 web:2 250m")

	s.kubectl("set", "image", "-n", s.name, "deployment/web", "main=other")
	report := s.do("plan")
	s.wantChanges(report, changes{})
	s.wantMention(report.Warnings, web+": "+cpu, web+": spec.template.spec.containers[0].image")
}

func TestWebhooksNeedNotBeListed(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall("# inputs"), "crd.yaml": widgetCRD, "manifests/all.yaml": widget})
	s.installCRDs("crd.yaml")
	s.kubectl("create", "clusterrole", s.name, "--verb=list", "--resource=customresourcedefinitions,widgets.{name}.example.com")
	s.kubectl("create", "clusterrolebinding", s.name, "--clusterrole={name}", "--serviceaccount={name}:default")
	s.write(files{"kubeconfig": strings.Replace(readFile(t, s.Kubeconfig),
		s.kubectl("config", "view", "--raw", "-o", "jsonpath={.users[0].user.token}"), strings.TrimSpace(s.kubectl("create", "token", "-n", s.name, "default")), 1)})
	s.Kubeconfig = s.Dir + "/kubeconfig"

	if refusal := s.wantError("plan", "forbidden").Errors[0]; !strings.Contains(refusal.Snippet.Code, "set rewritten_by_webhooks") {
		t.Errorf("the error has no way out: %+v", refusal)
	}
	s.edit("main.tf", "# inputs", "rewritten_by_webhooks = []")
	s.wantChanges(s.do("plan"), changes{widgetID: "create"})
}
