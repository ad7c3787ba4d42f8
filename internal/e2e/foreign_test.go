//go:build integration

package e2e

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These tests have custom resources whose CRD someone else has installed.

// customCases has what the plan must say of each case that kubernetes_manifest cannot apply.
var customCases = map[string]struct{ stop, refusal string }{
	"field-removed-in-map-value.yaml": {},
	"int-or-string-quoted.yaml":       {stop: "int-or-string-quoted: spec.groups[0].rules[0].expr"},
	"null-in-chart-values.yaml":       {stop: "null-in-chart-values: spec.values.livenessProbe.httpGet"},
	"one-task-two-params.yaml":        {refusal: "one-task-two-params: spec.tasks[0].params"},
	"outer-list-shrinks-to-one.yaml":  {refusal: "outer-list-shrinks-to-one: spec.tasks[0].params"},
	"plugins-no-config.yaml":          {refusal: "plugins-no-config: spec.rules[0].plugins"},
}

var acceptLine = regexp.MustCompile(`accept = .*`)

func TestCustomCases(t *testing.T) {
	t.Parallel()
	cases := versionsOf(t, "cases/custom/*.yaml")
	if !slices.Equal(slices.Sorted(maps.Keys(cases)), slices.Sorted(maps.Keys(customCases))) {
		t.Fatal("the table does not match the cases")
	}
	for file, documents := range cases {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			s := newStack(t, files{"main.tf": moduleCall(""), "crd.yaml": documents[0]})
			s.installCRDs("crd.yaml")
			for _, version := range documents[1 : len(documents)-1] {
				s.write(files{"manifests/all.yaml": version})
				s.do("apply")
			}
			s.write(files{"manifests/all.yaml": documents[len(documents)-1]})
			switch want := customCases[file]; {
			case want.refusal != "":
				if report := s.wantError("plan", want.refusal, "modules/kubectl"); len(report.Errors) != 1 || len(report.ObjectChanges()) > 0 {
					t.Errorf("errors: %v, changes: %v", report.Errors, report.Changes)
				}
			case want.stop != "":
				line := acceptLine.FindString(s.wantError("plan", want.stop, "modules/kubectl").Errors[0].Detail)
				s.edit("main.tf", "default_namespace", line+"\n  default_namespace")
				s.wantNoWarning(s.converge())
			default:
				s.wantOnlyUpdates(s.converge())
				s.wantLive("stores.field-removed-in-map-value.example.com/field-removed-in-map-value", ".spec", `{"nested":{"web":{"l":["q"]}}}`)
			}
		})
	}
}

func TestDefaultObjectReturnsAndLongNumberArrives(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": moduleCall(""),
		"crd.yaml": widgetCRD + `              memory: {x-kubernetes-int-or-string: true}
              policy: {type: object, default: {after: 0s}, properties: {after: {type: string}, mode: {type: string}}}
`,
		"manifests/all.yaml": strings.Replace(widget, "size: 1", "memory: 17179869184, policy: {mode: slow}", 1),
	})
	s.installCRDs("crd.yaml")
	s.do("apply")
	s.edit("manifests/all.yaml", ", policy: {mode: slow}", "")
	s.converge()
	s.wantLive(liveWidget, ".spec", `{"memory":17179869184,"parts":[{"name":"a"}],"policy":{"after":"0s"}}`)
}

func TestScopeComesFromTheLiveCRD(t *testing.T) {
	t.Parallel()
	// A plural that cannot be guessed from the kind.
	clusterScoped := strings.NewReplacer("Namespaced", "Cluster", "widgets", "gadgetry", "Widget", "Gadget").Replace(widgetCRD)
	s := newStack(t, files{
		"main.tf":  moduleCall(""),
		"crd.yaml": widgetCRD + clusterScoped,
		"manifests/all.yaml": "---\n{apiVersion: {name}.example.com/v1, kind: Widget, metadata: {name: first}, spec: {size: 1}}" +
			"\n---\n{apiVersion: {name}.example.com/v1, kind: Gadget, metadata: {name: first, namespace: stamped}, spec: {size: 2}}",
	})
	s.installCRDs("crd.yaml")
	s.wantChanges(s.converge(), changes{"{name}.example.com/Widget/_/first": "create", "{name}.example.com/Gadget/stamped/first": "create"})
	s.wantLive(liveWidget, ".spec.size", "1")
	s.wantLive("gadgetry.{name}.example.com/first", ".spec.size", "2")

	s.edit("manifests/all.yaml", "kind: Widget", "kind: Gadget")
	s.wantError("plan", "Duplicate object", "Gadget/_/first", "Gadget/stamped/first")
	s.edit("manifests/all.yaml", "kind: Gadget, metadata: {name: first}", "kind: Wigdet, metadata: {name: first}")
	s.wantError("plan", "no matches for kind")
}

// No plan can see this coming, so the troubleshooting guide has it.
func TestControllersKeyInAFreeFormField(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf":            moduleCall(""),
		"crd.yaml":           widgetCRD + "              settings: {type: object, x-kubernetes-preserve-unknown-fields: true}\n",
		"manifests/all.yaml": strings.Replace(widget, "size: 1", "size: 1, settings: {own: a}", 1),
	})
	s.installCRDs("crd.yaml")
	s.do("apply")
	s.kubectl("patch", "-n", s.name, liveWidget, "--type=merge", "-p", `{"spec":{"settings":{"added":"b"}}}`)
	s.wantError("apply", "inconsistent result after apply", "wrong final value type")

	s.edit("manifests/all.yaml", "own: a", "own: a, added: b")
	s.converge()
}

func TestObjectsBeyondKubernetesManifestAreNamed(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/all.yaml": `---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}, automountServiceAccountToken: false}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: "a=b"}}`})
	report := s.wantError("plan", "Object always exists", "Accept it and import it")
	s.wantMention(report.Warnings, "Object always exists:   _/ServiceAccount/{name}/default", "Object cannot be imported:   rbac.authorization.k8s.io/Role/{name}/a=b", "modules/kubectl")

	s.edit("main.tf", "default_namespace", acceptLine.FindString(report.Errors[0].Detail)+"\n  ignore_manifest_warnings = [\"rbac.authorization.k8s.io/Role/{name}/a=b\"]\n  default_namespace")
	s.run("import", s.expand(`module.app.kubernetes_manifest.config["_/ServiceAccount/{name}/default"]`), s.expand("apiVersion=v1,kind=ServiceAccount,namespace={name},name=default"))
	s.wantNoWarning(s.converge())
	s.wantLive("serviceaccount/default", ".automountServiceAccountToken", "false")
}

// depends_on puts off the module's reads of the cluster, and nothing can be planned without them.
func TestDependsOnLeadsToAfter(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": lateText + moduleCall("depends_on = [terraform_data.late]"), "crd.yaml": widgetCRD, "manifests/all.yaml": widget})
	s.installCRDs("crd.yaml")
	for _, failure := range s.wantError("plan", "Invalid").Errors {
		if !strings.Contains(failure.Snippet.Code, "replace depends_on on this module with after") {
			t.Errorf("the error has no way out: %+v", failure)
		}
	}
	s.edit("main.tf", "depends_on", "after")
	s.wantChanges(s.do("plan"), changes{widgetID: "create"})
}
