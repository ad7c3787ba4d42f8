//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// These tests are about plans that would be empty while the cluster differs.

const ban = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: {name}}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: {name}}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [configmaps, secrets]}]
  validations: [{expression: "false", message: banned}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: {name}}
spec: {policyName: {name}, validationActions: [Deny]}
`

// setBan returns once the server does or does not refuse updates, which takes it a moment.
func (s *stack) setBan(banned bool) {
	s.t.Helper()
	s.write(files{"ban.yaml": ban})
	s.kubectl(map[bool]string{true: "apply", false: "delete"}[banned], "-f", s.Dir+"/ban.yaml")
	for range 100 {
		if _, err := s.tryKubectl("label", "-n", s.name, "secret/login", "probe=yes", "--dry-run=server"); banned == (err != nil) {
			return
		}
		time.Sleep(200 * time.Millisecond)
	}
	s.t.Fatal("the policy did not take effect")
}

func TestKubectlSendsEveryRejectedUpdateAgain(t *testing.T) {
	t.Parallel()
	// Were one update in sixteen forgotten, this many would show it nineteen times in twenty.
	const count = 48
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, "{apiVersion: v1, kind: ConfigMap, metadata: {name: map-%d}, data: {value: old}}\n---\n", i)
	}
	s := newStack(t, files{
		"versions.tf":        withoutRetries,
		"main.tf":            kubectlCall(""),
		"manifests/all.yaml": all.String() + "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: swordfish-old}}",
	})
	s.do("apply")
	s.setBan(true)
	s.edit("manifests/all.yaml", "value: old", "value: new")
	s.wantError("apply", "banned")
	s.setBan(false)
	s.do("apply")
	s.wantLive("configmaps", ".items[*].data.value", strings.TrimSpace(strings.Repeat("new ", count)))
}

const withoutRetries = `
terraform {
  required_providers {
    kustomization = { source = "terraform.local/local/kustomization" }
    kubectl       = { source = "alekc/kubectl" }
  }
}

provider "kubectl" {
  apply_retry_count = 0
}
`

func TestARejectedUpdateOfASecretIsSentAgain(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(""), "manifests/all.yaml": `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {kept: open-sesame, revoked: swordfish}}
- {apiVersion: v1, kind: Secret, metadata: {name: shared}, stringData: {kept: open-sesame, revoked: swordfish}}
`})
		s.do("apply")
		s.kubectl("patch", "-n", s.name, "secret/shared", "-p", `{"stringData":{"theirs":"x"}}`)
		s.setBan(true)
		s.edit("manifests/all.yaml", ", revoked: swordfish", "")
		output, err := s.Run(t.Context(), "apply", "-auto-approve")
		if err == nil || !strings.Contains(err.Error(), "banned") {
			t.Fatalf("the apply ended with %v", err)
		}
		s.setBan(false)
		wantHidden(t, output+err.Error()+s.run("apply", "-auto-approve"), "open-sesame", "swordfish")
		s.wantLive("secrets", ".items[*].data", fmt.Sprintf(`{"kept":%[1]q} {"kept":%[1]q,"theirs":"eA=="}`, encode("open-sesame")))
		s.wantEmptyPlan()
	})
}

func TestExplicitEmptyValuesHold(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf":               m.call(""),
			"manifests/policy.yaml": readFile(t, testdata("cases", "changes", "explicit-empties", "1.yaml")),
			"manifests/role.yaml":   "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: idle}, rules: []}",
			"manifests/web.yaml":    deployment("web", "web:1", `stdin: false, env: [{name: DEBUG, value: ""}]`),
		})
		s.wantNoWarning(s.do("apply"))
		// The main module spells an empty value another way each time.
		for range 2 {
			s.kubectl("patch", "-n", s.name, "networkpolicy/no-egress", "--type=merge", "--patch-file", testdata("cases", "changes", "explicit-empties", "by-hand.yaml"))
			s.kubectl("patch", "-n", s.name, "deployment/web", "-p", `{"spec":{"template":{"spec":{"containers":[{"name":"main","stdin":true,"env":[{"name":"DEBUG","value":"1"}]}]}}}}`)
			s.kubectl("patch", "-n", s.name, "role/idle", "-p", `{"rules":[{"apiGroups":[""],"resources":["secrets"],"verbs":["get"]}]}`)
			s.converge()
			s.wantLive("networkpolicy/no-egress", ".spec.egress", "")
			s.wantLive("deployment/web", "..stdin}{..env[0].value", "")
			s.wantLive("role/idle", ".rules[*]", "")
		}
	})
}

func TestAServiceBecomesAnExternalNameAndBack(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall("")})
	for i, version := range []string{"1.yaml", "2.yaml", "1.yaml"} {
		s.write(files{"manifests/all.yaml": readFile(t, testdata("cases", "changes", "external-name", version))})
		if report := s.converge(); i > 0 {
			s.wantOnlyUpdates(report)
			s.wantNoWarning(report)
		}
		s.wantLive("service/search", ".spec.type} {.spec.externalName} {..port", map[string]string{"1.yaml": "ClusterIP  9200", "2.yaml": "ExternalName search.example.com "}[version])
	}
}

func TestAControllerMayTakeAFieldOver(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf":            m.call(`computed_fields = { "admissionregistration.k8s.io/ValidatingWebhookConfiguration" = ["webhooks[0].failurePolicy"] }`),
			"manifests/all.yaml": webhook + "  failurePolicy: Ignore\n",
		})
		s.do("apply")
		s.kubectl("patch", "validatingwebhookconfiguration", s.name, "--type=json", "-p", `[{"op":"add","path":"/webhooks/0/failurePolicy","value":"Fail"}]`)
		s.wantEmptyPlan()

		// modules/kubectl would send the field again with an edit, unless the manifest leaves it out.
		if m == kubectlModule {
			s.edit("manifests/all.yaml", "  failurePolicy: Ignore\n", "")
		}
		s.edit("manifests/all.yaml", "[CREATE]", "[CREATE, UPDATE]")
		s.converge()
		s.wantLive("validatingwebhookconfiguration/{name}", "..failurePolicy} {..operations", `Fail ["CREATE","UPDATE"]`)
	})
}

func TestReviewAfterAFailedApply(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{
			"main.tf":            m.call("") + "output \"review\" {\n  value = module.app.review\n}",
			"manifests/all.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: old}}\n---\n{apiVersion: v1, kind: Secret, metadata: {name: login}}",
		})
		s.do("apply")
		s.setBan(true)
		s.edit("manifests/all.yaml", "old", "new")
		s.wantError("apply", "banned")
		if _, review, _ := strings.Cut(s.run("plan"), "Changes to Outputs:"); !strings.Contains(review, `"old" -> "new"`) {
			t.Errorf("review lacks the change that is still to come:\n%s", review)
		}
	})
}
