package catalog

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/stage"
)

func annotated(kind, name, annotations string) string {
	apiVersion, kind, _ := strings.Cut(kind, " ")
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: %s, annotations: {%s}}}\n", apiVersion, kind, name, annotations)
}

func TestHooksChooseTheStage(t *testing.T) {
	const job = "batch/v1 Job"
	for _, test := range []struct{ kind, annotations, stage, warning string }{
		{job, "helm.sh/hook: pre-upgrade", "setup", ""},
		{job, `helm.sh/hook: "Post-Install, pre-delete"`, "finish", ""},
		{job, "argocd.argoproj.io/hook: PreSync", "setup", ""},
		{job, "argocd.argoproj.io/hook: Sync, helm.sh/hook: pre-delete", "workloads", ""},
		{job, `helm.sh/hook: "post-install,pre-upgrade"`, "setup", "Hook runs only before"},
		{"v1 ConfigMap", "helm.sh/hook: pre-install", "config", ""},
		{"v1 Pod", "helm.sh/hook: test", "", ""},
		{"v1 ServiceAccount", `helm.sh/hook: "pre-delete,post-rollback"`, "", ""},
		{job, "argocd.argoproj.io/hook: Skip, helm.sh/hook: pre-install", "", ""},
	} {
		catalog, err := New(testkit.Objects(t, annotated(test.kind, "a", test.annotations)), Options{FollowHooks: true})
		testkit.Must(t, err)
		got, warnings := "", fmt.Sprint(catalog.Warnings)
		for _, entry := range catalog.Entries {
			got = string(entry.Stage)
		}
		if got != test.stage || !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "[]" {
			t.Errorf("%v: stage %q, warnings %s", test, got, warnings)
		}
	}
}

func TestHookWeightsWarnUnlessStagesDecide(t *testing.T) {
	jobs := annotated("batch/v1 Job", "a", `helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"`) + annotated("batch/v1 Job", "b", "helm.sh/hook: pre-install")
	catalog, err := New(testkit.Objects(t, jobs), Options{FollowHooks: true})
	testkit.Must(t, err)
	if !strings.Contains(fmt.Sprint(catalog.Warnings), "Hook weights") {
		t.Errorf("warnings: %v", catalog.Warnings)
	}
	catalog, err = New(testkit.Objects(t, jobs), Options{FollowHooks: true, Stages: stage.Overrides{"batch/Job/_/b": stage.Finish}})
	testkit.Must(t, err)
	if len(catalog.Warnings) > 0 || catalog.Entries[1].Stage != stage.Finish {
		t.Errorf("warnings: %v, stage: %s", catalog.Warnings, catalog.Entries[1].Stage)
	}
}

func TestCiphertextIsRefused(t *testing.T) {
	const value = "ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]"
	const file = "password: " + value + "\nsops:\n    mac: " + value
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	object := func(kind, fields string) string {
		return strings.Replace(annotated(kind, "a", ""), "}}}", "}}, "+fields+"}", 1)
	}
	for manifest, want := range map[string]string{
		object("v1 Secret", fmt.Sprintf("stringData: {a: %q}", value)):                                              "error",
		object("v1 Secret", fmt.Sprintf("data: {a: %q}", value)):                                                    "error",
		object("v1 Secret", "data: {a: "+encode(value)+"}"):                                                         "error",
		object("v1 Secret", "data: {a: "+encode(file)+"}"):                                                          "error",
		object("v1 ConfigMap", "data: {a: b}, sops: {version: 3.9.0}"):                                              "error",
		object("v1 ConfigMap", fmt.Sprintf("data: {a: %q}", file)):                                                  "warning",
		object("v1 ConfigMap", fmt.Sprintf("data: {help: %q}", "Values look like "+value)):                          "",
		object("isindir.github.com/v1alpha3 SopsSecret", fmt.Sprintf("spec: {a: %q}, sops: {mac: %[1]q}", value)):   "",
		strings.Replace(object("v1 Secret", "data: {a: "+encode(file)+"}"), "{}", "{"+keepEncrypted+`: "true"}`, 1): "",
	} {
		catalog, err := New(testkit.Objects(t, manifest), normalizing)
		if want == "error" {
			testkit.WantError(t, err, "SOPS", "/_/a, from test.yaml", "files")
		} else if err != nil || (len(catalog.Warnings) > 0) != (want == "warning") {
			t.Errorf("%s gives %v, %v", manifest, catalog, err)
		}
	}
}

func TestKubectlGetsWhatWasWritten(t *testing.T) {
	for manifest, want := range map[string]string{
		"{apiVersion: a.io/v1, kind: A, metadata: {name: a}, spec: {a: null, b: [null]}}": `"spec":{"a":null,"b":[null]}`,
		`{apiVersion: a.io/v1, kind: A, metadata: {name: a}, spec: "🙂 e\u0301 \x7f"}`:     `"spec":"🙂 e\u0301 \u007f"`,
		"{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}}":                     `"metadata":{"name":"a","namespace":"default"}`,
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}":            "",
	} {
		catalog, err := New(testkit.Objects(t, manifest), normalizing)
		testkit.Must(t, err)
		if got := catalog.Entries[0].KubectlJSON; !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gives %s", manifest, got)
		}
	}
}
