package catalog

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/stage"
)

func annotated(kind, name, annotations string) string {
	apiVersion, kind, _ := strings.Cut(kind, " ")
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: %s, annotations: {%s}}}\n", apiVersion, kind, name, annotations)
}

// outcomeOf is the catalog, or the text of its stops. What a stop says to accept must end it.
func outcomeOf(t *testing.T, objects string, options Options) (catalog *Catalog, stops string) {
	t.Helper()
	catalog, err := New(testkit.Objects(t, objects), options)
	if err == nil {
		return catalog, ""
	}
	for _, line := range regexp.MustCompile(`accept = (\[.*\])`).FindAllStringSubmatch(err.Error(), -1) {
		var ids []string
		testkit.Must(t, json.Unmarshal([]byte(line[1]), &ids))
		options.Accept = append(options.Accept, ids...)
	}
	catalog, still := New(testkit.Objects(t, objects), options)
	testkit.Must(t, still)
	return catalog, err.Error()
}

func says(text, want string) bool { return strings.Contains(text, want) && (want != "" || text == "") }

func TestHooksChooseTheStage(t *testing.T) {
	const job = "batch/v1 Job"
	for _, test := range []struct{ kind, annotations, stage, onlyOn, stop string }{
		{job, `helm.sh/hook: "pre-install,pre-upgrade"`, "setup", "", ""},
		{job, "helm.sh/hook: pre-upgrade", "setup", "upgrade", ""},
		{job, `helm.sh/hook: "Post-Install, pre-delete"`, "finish", "install", ""},
		{job, "argocd.argoproj.io/hook: PreSync", "setup", "", ""},
		{job, "argocd.argoproj.io/hook: Sync, helm.sh/hook: pre-delete", "workloads", "", ""},
		{job, `helm.sh/hook: "post-install,pre-upgrade"`, "setup", "", `stages = { "batch/Job/_/a" = "finish" }`},
		{"v1 ConfigMap", "helm.sh/hook: pre-install", "config", "", ""},
		{"v1 Pod", "helm.sh/hook: test", "", "", ""},
		{"v1 ServiceAccount", `helm.sh/hook: "pre-delete,post-rollback"`, "", "", ""},
		{job, "argocd.argoproj.io/hook: Skip, helm.sh/hook: pre-install", "", "", ""},
	} {
		catalog, stops := outcomeOf(t, annotated(test.kind, "a", test.annotations)+annotated("apps/v1 Deployment", "web", ""), Options{FollowHooks: true})
		var got Entry
		for _, entry := range catalog.Entries {
			if entry.ID.Name == "a" {
				got = entry
			}
		}
		if string(got.Stage) != test.stage || got.OnlyOn != test.onlyOn || !says(stops, test.stop) || len(catalog.Warnings) > 0 {
			t.Errorf("%v: stage %q, only on %q, stops %s, warnings %v", test, got.Stage, got.OnlyOn, stops, catalog.Warnings)
		}
	}
}

func TestAHookThatIsSettledRunsOnBoth(t *testing.T) {
	for _, options := range []Options{{}, {FollowHooks: true, Accept: manifest.Selection{"batch/Job"}}, {FollowHooks: true, Stages: stage.Overrides{"batch/Job/_/a": stage.Setup}}} {
		if catalog, _ := outcomeOf(t, annotated("batch/v1 Job", "a", "helm.sh/hook: pre-upgrade"), options); catalog.Entries[0].OnlyOn != "" {
			t.Errorf("%+v: only on %s", options, catalog.Entries[0].OnlyOn)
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
		"a Job after a workload":     {objects: web + wave(job, "late", 1), want: "apps/Deployment/_/web should be done before batch/Job/_/late"},
		"the same, moved last":       {objects: web + wave(job, "late", 1), stages: stage.Overrides{"batch/Job/_/late": stage.Finish}},
		"a Pod that is a hook":       {objects: hook("v1 Pod", "a", "pre", 0) + web, want: "_/Pod/_/a should be done before apps/Deployment/_/web"},
		"hooks for different events": {objects: annotated(job, "a", "helm.sh/hook: pre-install") + annotated(job, "b", `helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "1"`)},
		"what controllers make good": {objects: web + wave(deployment, "late", 1) + wave(configMap, "late", 2) + hook("a.io/v1 A", "a", "pre", 0)},
		"a budget before a Job":      {objects: hook("policy/v1 PodDisruptionBudget", "a", "pre", -1) + hook(job, "a", "pre", 0)},
	} {
		if catalog, stops := outcomeOf(t, test.objects, Options{FollowHooks: true, Stages: test.stages}); !says(stops, test.want) || len(catalog.Warnings) > 0 {
			t.Errorf("%s: %s %v", name, stops, catalog.Warnings)
		}
	}
}

func TestHooksThatMoveIn(t *testing.T) {
	text, err := os.ReadFile("../../../testdata/cases/moving-in/hooks/all.yaml")
	testkit.Must(t, err)
	if _, stops := outcomeOf(t, string(text), Options{FollowHooks: true}); !says(stops, "database should be done before batch/Job/_/schema") {
		t.Errorf("stops: %s", stops)
	}
	if catalog, stops := outcomeOf(t, string(text), Options{}); stops != "" || len(catalog.Warnings) > 0 {
		t.Errorf("without follow_hooks: %s %v", stops, catalog.Warnings)
	}
}

func TestCiphertextIsRefused(t *testing.T) {
	const value = "ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]"
	const file = "password: " + value + "\nsops:\n    mac: " + value
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	object := func(kind, fields string) string {
		return strings.Replace(annotated(kind, "a", ""), "}}}", "}}, "+fields+"}", 1)
	}
	for text, want := range map[string]string{
		object("v1 Secret", fmt.Sprintf("stringData: {a: %q}", value)):                                              "error",
		object("v1 Secret", fmt.Sprintf("data: {a: %q}", value)):                                                    "error",
		object("v1 Secret", "data: {a: "+encode(value)+"}"):                                                         "error",
		object("v1 Secret", "data: {a: "+encode(file)+"}"):                                                          "error",
		object("v1 ConfigMap", "data: {a: b}, sops: {version: 3.9.0}"):                                              "error",
		object("v1 ConfigMap", fmt.Sprintf("data: {a: %q}", file)):                                                  "stop",
		object("v1 ConfigMap", "binaryData: {a: "+encode(file)+"}"):                                                 "stop",
		object("v1 ConfigMap", "data: {help: 'Values look like ENC[AES256_GCM,...]'}"):                              "",
		object("v1 ConfigMap", fmt.Sprintf("data: {url: %q}", "db://me:"+value+"@host")):                            "error",
		object("v1 Secret", "data: {url: "+encode("db://me:"+url.QueryEscape(value))+"}"):                           "error",
		object("v1 Secret", "data: {a: "+encode("auth: "+encode("me:"+value))+"}"):                                  "error",
		object("v1 Secret", "data: {a: "+encode("auth: "+encode("you:"+value))+"}"):                                 "error",
		object("v1 Secret", "data: {a: "+encode("auth: "+encode("them:"+value))+"}"):                                "error",
		object("v1 Pod", fmt.Sprintf("spec: {containers: [{args: [%q]}]}", "--password="+value)):                    "error",
		object("helm.toolkit.fluxcd.io/v2 HelmRelease", fmt.Sprintf("spec: {values: {a: %q}}", value)):              "stop",
		object("isindir.github.com/v1alpha3 SopsSecret", fmt.Sprintf("spec: {a: %q}, sops: {mac: %[1]q}", value)):   "",
		strings.Replace(object("v1 Secret", "data: {a: "+encode(file)+"}"), "{}", "{"+keepEncrypted+`: "true"}`, 1): "",
	} {
		if want == "error" {
			options := normalizing
			options.Accept = manifest.Selection{"_/Secret", "_/ConfigMap", "_/Pod"}
			_, err := New(testkit.Objects(t, text), options)
			testkit.WantError(t, err, "SOPS", "/_/a, from test.yaml", "files")
		} else if _, stops := outcomeOf(t, text, normalizing); strings.Contains(stops, "SOPS") != (want == "stop") {
			t.Errorf("%s gives %s", text, stops)
		}
	}
}
