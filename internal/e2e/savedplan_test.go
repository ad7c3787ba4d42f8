//go:build integration

package e2e

import (
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

func TestASavedPlanUndoesNothing(t *testing.T) {
	t.Parallel()
	throughEachModule(t, func(t *testing.T, m module) {
		s := newStack(t, files{"main.tf": m.call(""), "manifests/all.yaml": workload("Deployment", "web", "replicas: 2", `image: "web:1"`) + autoscaler("apps/v1", "Deployment", "web") +
			"\n---\n{apiVersion: v1, kind: Secret, metadata: {name: login, labels: {ours: a, gone: b}}, stringData: {own: first}}"})
		s.do("apply")
		// applyLate saves a plan, lets a controller act, and then applies. The main module stops, and needs a new plan.
		applyLate := func(stop string, controller ...string) {
			t.Helper()
			s.run("plan", "-out=plan")
			s.kubectl(append([]string{"-n", s.name}, controller...)...)
			_, err := s.Run(t.Context(), "apply", "plan")
			if m == mainModule {
				testkit.WantError(t, err, stop)
				s.do("apply")
			} else {
				must(t, err)
			}
		}

		s.kubectl("patch", "-n", s.name, "secret/login", "-p", `{"metadata":{"labels":{"theirs":"c"},"annotations":{"theirs":"d"}},"stringData":{"token":"old"}}`)
		s.wantEmptyPlan()
		s.edit("manifests/all.yaml", "own: first", "own: second")
		s.edit("manifests/all.yaml", ", gone: b", "")
		applyLate("changed their keys", "patch", "secret/login", "-p", `{"stringData":{"token":"new","added":"x"}}`)
		s.wantLive("secret/login", ".data.own} {.data.token} {.data.added} {.metadata.labels} {.metadata.annotations.theirs",
			strings.Join([]string{encode("second"), encode("new"), encode("x"), `{"ours":"a","theirs":"c"}`, "d"}, " "))

		s.kubectl("set", "image", "-n", s.name, "deployment/web", "main=by-hand:1")
		applyLate("has been scaled", "scale", "deployment/web", "--replicas=9")
		s.wantLive("deployment/web", ".spec.replicas} {..image", "9 web:1")

		s.setInputs(m, `timeout = "5m"`)
		applyLate("has been scaled", "scale", "deployment/web", "--replicas=3")
		s.wantLive("deployment/web", ".spec.replicas", "3")
	})
}
