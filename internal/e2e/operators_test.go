//go:build integration

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

// These tests change a CRD in the same apply as its objects.

// Its {} and its int-or-string are what a lookup does not return as they were written.
const (
	pickyFields = `              selector: {type: object, properties: {app: {type: string}}}
              unused: {type: object, properties: {app: {type: string}}}
              port: {x-kubernetes-int-or-string: true}
              tier: {type: string}
`
	pickyValues = "selector: {}, port: 80, size: 1"
)

// wantTwoApplies checks that the first leaves the Widget's spec as held, and the second makes it final.
func (s *stack) wantTwoApplies(held, final string) {
	s.t.Helper()
	uid := s.live(liveWidget, ".metadata.uid")
	s.wantMention(s.do("apply").Warnings, "Apply again", widgetID)
	if got := s.output("pending"); !strings.Contains(got, s.expand(widgetID)) {
		s.t.Errorf("pending = %s", got)
	}
	s.wantLive(liveWidget, ".spec", held)
	s.converge()
	s.wantLive(liveWidget, ".spec", final)
	s.wantLive(liveWidget, ".metadata.uid", uid)
	if got := s.output("pending"); got != "[]" {
		s.t.Errorf("pending = %s", got)
	}
}

func TestOperatorUpgrades(t *testing.T) {
	t.Parallel()
	const before = `{"parts":[{"name":"a"}],"port":80,"selector":{},"size":1}`
	upgrades := map[string]struct {
		crd, object [2]string
		held, final string
	}{
		"new-field": {
			[2]string{"size: {", "ttl: {type: integer}\n              size: {"}, [2]string{"size: 1", "size: 2, ttl: 5"},
			before, `{"parts":[{"name":"a"}],"port":80,"selector":{},"size":2,"ttl":5}`,
		},
		"new-field-in-a-list": {
			[2]string{"{name: {type: string}}", "{name: {type: string}, mode: {type: string}}"}, [2]string{"{name: a}", "{name: a, mode: slow}"},
			before, `{"parts":[{"mode":"slow","name":"a"}],"port":80,"selector":{},"size":1}`,
		},
		"new-default-in-a-list": {
			[2]string{"{name: {type: string}}", "{name: {type: string}, mode: {type: string, default: fast}}"}, [2]string{"size: 1", "size: 2"},
			`{"parts":[{"mode":"fast","name":"a"}],"port":80,"selector":{},"size":1}`, `{"parts":[{"mode":"fast","name":"a"}],"port":80,"selector":{},"size":2}`,
		},
		"default-for-an-old-field": {
			[2]string{"tier: {type: string", "tier: {type: string, default: gold"}, [2]string{"size: 1", "size: 2"},
			`{"parts":[{"name":"a"}],"port":80,"selector":{},"size":1,"tier":"gold"}`, `{"parts":[{"name":"a"}],"port":80,"selector":{},"size":2,"tier":"gold"}`,
		},
		"renamed-field": {
			[2]string{"size: {", "count: {"}, [2]string{"}\nspec: {" + pickyValues, ", labels: {version: two}}\nspec: {selector: {}, port: 80, count: 1"},
			before, `{"count":1,"parts":[{"name":"a"}],"port":80,"selector":{}}`,
		},
	}
	// Each has an API group of its own.
	own := func(name, text string) string {
		return strings.ReplaceAll(text, "{name}.example.com", name+".{name}.example.com")
	}
	object := strings.Replace(widget, "size: 1", pickyValues, 1)
	s := newStack(t, files{"main.tf": moduleCall("") + pendingOut})
	for name := range upgrades {
		s.write(files{"manifests/" + name + ".yaml": own(name, widgetCRD+pickyFields+object)})
	}
	mainModule.install(s)

	uids := map[string]string{}
	for name, upgrade := range upgrades {
		uids[name] = s.live(own(name, liveWidget), ".metadata.uid")
		next := strings.Replace(object, upgrade.object[0], upgrade.object[1], 1)
		// One that is new must wait too, and is not there to be held.
		s.write(files{"manifests/" + name + ".yaml": own(name,
			strings.Replace(widgetCRD+pickyFields, upgrade.crd[0], upgrade.crd[1], 1)+next+strings.Replace(next, "first", "second", 1))})
	}
	warnings := s.do("apply").Warnings
	for name, upgrade := range upgrades {
		s.wantMention(warnings, own(name, widgetID))
		s.wantLive(own(name, "widgets.{name}.example.com"), ".items[*].spec", upgrade.held)
	}
	s.converge()
	for name, upgrade := range upgrades {
		s.wantLive(own(name, "widgets.{name}.example.com"), ".items[0].metadata.uid} {.items[*].spec", uids[name]+" "+upgrade.final+" "+upgrade.final)
	}
}

func TestUpgradeOfAnExternalCRD(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf":            twoInstances + moduleCall("after = module.operator.applied\n  external_crds = [\"{name}.example.com/Widget\"]") + pendingOut,
		"operator/crd.yaml":  widgetCRD + strings.Replace(pickyFields, "tier: {type: string", "tier: {type: string, default: gold", 1),
		"manifests/all.yaml": strings.Replace(widget, "size: 1", pickyValues, 1),
	})
	s.do("apply")
	s.do("apply")
	s.edit("operator/crd.yaml", "size: {", "count: {")
	s.edit("manifests/all.yaml", "size:", "count:")
	// The server hides the old field as soon as the other instance has dropped it.
	s.wantTwoApplies(`{"parts":[{"name":"a"}],"port":80,"selector":{},"tier":"gold"}`, `{"count":1,"parts":[{"name":"a"}],"port":80,"selector":{},"tier":"gold"}`)
}

func TestMoveToAnUnservedVersionGivesItsSteps(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/crd.yaml": widgetCRD, "manifests/widget.yaml": widget})
	s.do("apply")
	s.do("apply")
	uid := s.live(liveWidget, ".metadata.uid")

	_, v1, _ := strings.Cut(widgetCRD, "  versions:\n")
	s.write(files{"manifests/crd.yaml": widgetCRD + strings.NewReplacer("v1", "v2", "storage: true", "storage: false").Replace(v1)})
	s.edit("manifests/widget.yaml", "example.com/v1", "example.com/v2")
	report := s.wantError("plan", widgetID, "terraform state rm", "terraform import")
	if action := report.ObjectChanges()[s.expand(widgetID)]; action != "" || len(report.Errors) != 1 {
		t.Fatalf("plans to %q the object, with errors %v", action, report.Errors)
	}

	_, steps, _ := strings.Cut(report.Errors[0].Detail, "module=")
	s.shell("module=" + steps)
	s.wantEmptyPlan()
	s.wantLive(liveWidget, ".metadata.uid", uid)
}

// Runs the troubleshooting guide's steps for a CRD that has changed behind Terraform's back.
func TestWaysOutOfABrokenCRD(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/crd.yaml": widgetCRD, "manifests/widget.yaml": widget})
	s.do("apply")
	s.do("apply")
	address := s.expand(`module.app.kubernetes_manifest.rest["` + widgetID + `"]`)

	s.kubectl("delete", "crd", "widgets.{name}.example.com")
	s.wantError("plan", "failed to determine resource GVK")
	s.do("apply", "-target=module.app.kubernetes_manifest.definitions")
	s.wantChanges(s.converge(), changes{widgetID: "create"})

	s.edit("manifests/crd.yaml", "size: {type: integer}", "size: {type: object, properties: {min: {type: integer}}}")
	s.do("apply", "-target=module.app.kubernetes_manifest.definitions")
	s.edit("manifests/widget.yaml", "size: 1", "size: {min: 1}")
	s.wantError("plan", "Cannot convert Number")
	s.kubectl("replace", "-f", s.Dir+"/manifests/widget.yaml")
	s.state("rm", address)
	s.run("import", address, s.expand("apiVersion={name}.example.com/v1,kind=Widget,namespace={name},name=first"))
	s.wantOnlyUpdates(s.converge())

	_, v1, _ := strings.Cut(readFile(t, filepath.Join(s.Dir, "manifests/crd.yaml")), "  versions:\n")
	s.edit("manifests/crd.yaml", v1, strings.ReplaceAll(v1, "true", "false")+strings.Replace(v1, "v1", "v2", 1))
	s.do("apply", "-target=module.app.kubernetes_manifest.definitions")
	s.edit("manifests/widget.yaml", "example.com/v1", "example.com/v2")
	const record = `terraform_data.place["{name}.example.com/Widget/first"]`
	s.wantError("plan", widgetID, record)
	s.state("rm", address, "module.app.module.shared."+record)
	s.run("import", address, s.expand("apiVersion={name}.example.com/v2,kind=Widget,namespace={name},name=first"))
	s.wantOnlyUpdates(s.converge())
}
