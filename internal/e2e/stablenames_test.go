//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

const stableConfig = `
resource "terraform_data" "password" {
  input = "first-password"
}

data "kustomization_overlay" "app" {
  resources    = ["base"]
  namespace    = "{name}"
  name_prefix  = "live-"
  stable_names = true

  secret_generator {
    name     = "login"
    literals = ["password=__TF__password__TF__"]
  }
}

module "app" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_overlay.app
  values        = { password = sensitive(terraform_data.password.output) }
}

output "review" {
  value = module.app.review
}
`

func TestStableNamesRestartExactlyTheUsers(t *testing.T) {
	t.Parallel()
	const pod = `{spec: {restartPolicy: Never, containers: [{name: main, image: a, envFrom: [{configMapRef: {name: %s}}]}]}}`
	s := newStack(t, files{
		"main.tf":  stableConfig,
		"crd.yaml": widgetCRD + "              template: {type: object, x-kubernetes-preserve-unknown-fields: true}\n",
		"base/kustomization.yaml": `
resources: [all.yaml]
configMapGenerator:
- {name: settings, literals: [mode=safe]}
- {name: frozen, literals: [mode=fixed], options: {immutable: true}}
`,
		"base/all.yaml": deployment("web", "web:1", "envFrom: [{configMapRef: {name: settings}}]") +
			deployment("api", "api:1", "env: [{name: A, valueFrom: {secretKeyRef: {name: login, key: password}}}]") +
			deployment("other", "other:1", "envFrom: [{configMapRef: {name: frozen}}]") +
			"---\n{apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {schedule: '@daily', jobTemplate: {spec: {template: " + fmt.Sprintf(pod, "settings") + "}}}}\n" +
			strings.Replace(widget, "size: 1", "template: "+fmt.Sprintf(pod, "live-settings"), 1),
	})
	s.installCRDs("crd.yaml")
	s.do("apply")
	s.wantLive("deployment/live-web", "..configMapRef.name", "live-settings")
	if name := s.live("deployment/live-other", "..configMapRef.name"); !strings.HasPrefix(name, "live-frozen-") {
		t.Errorf("the immutable ConfigMap is %s", name)
	}
	wantRestarts := func(object string) func() {
		before := s.live(object, "..template.metadata.annotations")
		return func() {
			t.Helper()
			if after := s.live(object, "..template.metadata.annotations"); after == before {
				t.Errorf("the pod template of %s stayed %s", object, after)
			}
		}
	}

	checks := []func(){wantRestarts("deployment/live-web"), wantRestarts("cronjob/live-nightly"), wantRestarts("widgets.{name}.example.com/live-first")}
	s.edit("base/kustomization.yaml", "mode=safe", "mode=fast")
	s.wantChanges(s.do("apply"), changes{
		"_/ConfigMap/{name}/live-settings": "update", "apps/Deployment/{name}/live-web": "update",
		"batch/CronJob/{name}/live-nightly": "update", "{name}.example.com/Widget/{name}/live-first": "update",
	})

	checks = append(checks, wantRestarts("deployment/live-api"))
	review := s.output("review")
	s.edit("main.tf", `input = "first-password"`, `input = sensitive("second-password")`)
	s.wantChanges(s.do("plan"), changes{"_/Secret/{name}/live-login": "update", "apps/Deployment/{name}/live-api": "update"})
	wantHidden(t, s.run("apply", "-auto-approve")+s.live("deployment/live-api", ""), "second-password")
	s.wantEmptyPlan()
	for _, check := range checks {
		check()
	}
	if after := s.output("review"); after == review || strings.Contains(review, "-hash") {
		t.Errorf("review does not follow the Secret, or has its hash:\n%s\n%s", review, after)
	}
}

func TestReviewIsShort(t *testing.T) {
	t.Parallel()
	var settings strings.Builder
	for i := range 300 {
		fmt.Fprintf(&settings, "setting%d = on\n", i)
	}
	s := newStack(t, files{
		"main.tf":                 stableConfig,
		"base/kustomization.yaml": "resources: [all.yaml]\nconfigMapGenerator: [{name: settings, files: [app.conf]}]",
		"base/app.conf":           settings.String(),
		"base/all.yaml": deployment("web", "web:1", `envFrom: [{configMapRef: {name: settings}}], ports: [{containerPort: 80}], readinessProbe: {httpGet: {port: 80}},
        env: [{name: A, value: a}, {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: C, value: c}, {name: D, value: d}]`),
	})
	s.do("apply")
	for _, edit := range []struct{ file, old, replacement, shown string }{
		{"base/all.yaml", "web:1", "web:2", `"web:1" -> "web:2"`},
		{"base/all.yaml", "{name: C,", "{name: NEW, value: added}, {name: C,", `"NEW=added"`},
		{"base/app.conf", "setting150 = on", "setting150 = off", `"setting150 = off"`},
	} {
		s.edit(edit.file, edit.old, edit.replacement)
		_, diff, _ := strings.Cut(s.run("plan"), "Changes to Outputs:")
		diff, _, _ = strings.Cut(diff, "\n\n")
		t.Logf("%s: %d lines", edit.shown, strings.Count(diff, "\n"))
		if !strings.Contains(diff, edit.shown) || strings.Count(diff, "\n") > 30 {
			t.Errorf("the diff is too long, or lacks %s:%s", edit.shown, diff)
		}
		s.edit(edit.file, edit.replacement, edit.old)
	}
}
