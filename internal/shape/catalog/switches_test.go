package catalog

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/shape/stage"
)

func annotated(kind, name, annotations string) string {
	apiVersion, kind, _ := strings.Cut(kind, " ")
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: %s, annotations: {%s}}}\n", apiVersion, kind, name, annotations)
}

func TestHooksChooseTheStage(t *testing.T) {
	const job = "batch/v1 Job"
	for _, test := range []struct{ kind, annotations, stage, warning string }{
		{job, `helm.sh/hook: "pre-install,pre-upgrade"`, "setup", ""},
		{job, "helm.sh/hook: pre-upgrade", "setup", "is for an upgrade only"},
		{job, `helm.sh/hook: "Post-Install, pre-delete"`, "finish", "is for an install only"},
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

func TestOrderIsFollowedOrNamed(t *testing.T) {
	const job, deployment, configMap = "batch/v1 Job", "apps/v1 Deployment", "v1 ConfigMap"
	wave := func(kind, name string, wave int) string {
		return annotated(kind, name, fmt.Sprintf(`argocd.argoproj.io/sync-wave: "%d"`, wave))
	}
	hook := func(kind, name, when string, weight int) string {
		return annotated(kind, name, fmt.Sprintf(`helm.sh/hook: "%s-install,%[1]s-upgrade", helm.sh/hook-weight: "%d"`, when, weight))
	}
	web := annotated(deployment, "web", "")
	for name, test := range map[string]struct {
		objects string
		stages  stage.Overrides
		want    string
	}{
		"waves that the stages satisfy":   {objects: wave("v1 Namespace", "n", -9) + wave(configMap, "c", -1) + annotated("v1 Service", "s", "") + web + wave("a.io/v1 A", "a", 1)},
		"hooks with their permissions":    {objects: hook("v1 ServiceAccount", "a", "pre", -5) + hook(job, "a", "pre", 0) + web + hook("v1 ServiceAccount", "b", "post", -5) + hook(job, "b", "post", 0)},
		"a Job that Helm would not await": {objects: annotated(job, "a", "") + hook(job, "b", "post", 0)},
		"a Job that Argo CD would":        {objects: wave(job, "a", -1) + wave("a.io/v1 A", "b", 1), want: "batch/Job/_/a should be done before a.io/A/_/b"},
		"the same, awaited":               {objects: wave(job, "a", -1) + web, stages: stage.Overrides{"batch/Job": stage.Setup}},
		"two weights":                     {objects: hook(job, "a", "pre", -1) + hook(job, "b", "pre", 0), want: "batch/Job/_/a should be done before batch/Job/_/b"},
		"two weights, accepted":           {objects: hook(job, "a", "pre", -1) + hook(job, "b", "pre", 0), stages: stage.Overrides{"batch/Job": stage.Setup}},
		"a hook that is no Job":           {objects: hook(deployment, "db", "pre", -1) + hook(job, "b", "pre", 0), want: "apps/Deployment/_/db should be done before batch/Job/_/b"},
		"the same, moved":                 {objects: hook(deployment, "db", "pre", -1) + hook(job, "b", "pre", 0) + web, stages: stage.Overrides{"apps/Deployment/_/db": stage.Config}},
		"the same, moved too little": {
			objects: hook(deployment, "db", "pre", -1) + hook(job, "b", "pre", 0), want: "db should be done before",
			stages: stage.Overrides{"apps/Deployment": stage.Setup, "batch/Job": stage.Setup},
		},
		"a late workload":      {objects: web + wave(deployment, "late", 1), want: "apps/Deployment/_/web should be done before apps/Deployment/_/late"},
		"a late configuration": {objects: web + wave(configMap, "late", 1), want: "apps/Deployment/_/web should be done before _/ConfigMap/_/late"},
	} {
		catalog, err := New(testkit.Objects(t, test.objects), Options{FollowHooks: true, Stages: test.stages})
		testkit.Must(t, err)
		if got := fmt.Sprint(catalog.Warnings); !strings.Contains(got, test.want) || test.want == "" && got != "[]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestHooksThatMoveIn(t *testing.T) {
	text, err := os.ReadFile("../../../testdata/cases/moving-in/hooks/all.yaml")
	testkit.Must(t, err)
	catalog, err := New(testkit.Objects(t, string(text)), Options{FollowHooks: true})
	testkit.Must(t, err)
	for _, want := range []string{"seed-once is for an install only", "back-up-old-version is for an upgrade only", "database should be done before batch/Job/_/schema"} {
		if !strings.Contains(fmt.Sprint(catalog.Warnings), want) {
			t.Errorf("no warning says %q: %v", want, catalog.Warnings)
		}
	}
	if catalog, _ = New(testkit.Objects(t, string(text)), Options{}); len(catalog.Warnings) > 0 {
		t.Errorf("without follow_hooks: %v", catalog.Warnings)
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
		object("v1 ConfigMap", "binaryData: {a: "+encode(file)+"}"):                                                 "warning",
		object("v1 ConfigMap", "data: {help: 'Values look like ENC[AES256_GCM,...]'}"):                              "",
		object("v1 ConfigMap", fmt.Sprintf("data: {url: %q}", "db://me:"+value+"@host")):                            "error",
		object("v1 Secret", "data: {url: "+encode("db://me:"+url.QueryEscape(value))+"}"):                           "error",
		object("v1 Secret", "data: {a: "+encode("auth: "+encode("me:"+value))+"}"):                                  "error",
		object("v1 Secret", "data: {a: "+encode("auth: "+encode("you:"+value))+"}"):                                 "error",
		object("v1 Secret", "data: {a: "+encode("auth: "+encode("them:"+value))+"}"):                                "error",
		object("v1 Pod", fmt.Sprintf("spec: {containers: [{args: [%q]}]}", "--password="+value)):                    "error",
		object("helm.toolkit.fluxcd.io/v2 HelmRelease", fmt.Sprintf("spec: {values: {a: %q}}", value)):              "warning",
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
