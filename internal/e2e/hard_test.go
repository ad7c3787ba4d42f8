//go:build integration

package e2e

import (
	"slices"
	"strings"
	"testing"
)

// Each of these hard cases gets a warning that names this path.
var warnedCases = map[string]string{
	"cr-preserve-unknown-map":           ": spec.freemap",
	"cr-preserve-unknown-mixed-in-list": ": spec.mixeditems[0].extra",
	"cr-preserve-unknown-mixed":         ": spec.mixed.extra",
	"cr-preserve-unknown-root":          ": spec",
	"crd-schema-enum-null":              ".example.com: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.s.enum[1]",
	"crd-schema-int64max":               ".example.com: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.n.maximum",
	"duplicate-port":                    ": spec.template.spec.containers[0].ports[1]",
	"edit-cr-schemaless":                "\n",
	"intorstring-cr-numeric-string":     ": spec.q",
	"pod-admission-lists":               ": spec.volumes",
	"unicode-nfd":                       ": data.a",
	"unknown-field-outside-list":        ": spec.bogus",
	"unknown-field":                     ": spec.template.spec.containers[0].bogus",
}

// TestCreateCases takes the first of these, and TestHardEdits the others.
var appliedCases = []string{"feature-gated-field", "edit-apiversion-cr", "edit-apiversion-hpa", "edit-configmap-immutable", "edit-image-job"}

func TestHardCasesAreExplained(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf":          "data \"kustomization_build\" \"cases\" {\n  path = \"cases\"\n}",
		"cases/setup.yaml": readFile(t, testdata("cases", "setup.yaml")),
	})
	cases := versionsOf(t, "cases/hard/*.yaml")
	for file, documents := range cases {
		s.write(files{"cases/" + file: documents[0]})
	}
	warnings := s.do("plan").Warnings
	for file := range cases {
		if name := strings.TrimSuffix(file, ".yaml"); warnedCases[name] != "" {
			s.wantMention(warnings, name+warnedCases[name])
		} else if !slices.Contains(appliedCases, name) {
			t.Errorf("no test has %s", name)
		}
	}

	// What is left is what kubectl refuses too.
	s.edit("main.tf", "\n}", "\n  ignore_manifest_warnings = [\"*\"]\n}")
	if warnings := s.do("plan").Warnings; len(warnings) != 2 || warnings[0].Summary != "Unknown field" || warnings[1].Summary != "Unknown field would be dropped" {
		t.Errorf("warnings: %v", warnings)
	}
}

// Runs the troubleshooting guide's way out of each edit that no plan can foresee.
func TestHardEdits(t *testing.T) {
	t.Parallel()
	s := newStackOn(t, terraform, newCluster(t), files{"main.tf": casesConfig, "setup.yaml": readFile(t, testdata("cases", "setup.yaml"))})
	s.kubectl("apply", "-f", s.Dir+"/setup.yaml")
	s.kubectl("wait", "--for=condition=Established", "crd", "--all")
	writeVersion := func(version int) {
		for _, name := range appliedCases[1:] {
			s.write(files{"cases/" + name + ".yaml": versionsOf(t, "cases/hard/"+name+".yaml")[name+".yaml"][version]})
		}
	}
	writeVersion(0)
	s.do("apply")
	uids := func() string { return s.kubectl("get", "widgets,hpa", "-o", "jsonpath={..uid}") }
	before := uids()

	writeVersion(1)
	const place = `terraform_data.place["lab.example.com/Widget/edit-apiversion-cr"]`
	s.wantError("plan", "It holds data", "run terraform state rm on it and on the module's "+place)
	s.state("rm", "module.cases.module.shared."+place)
	for id, importID := range map[string]string{
		"lab.example.com/Widget/default/edit-apiversion-cr":               "apiVersion=lab.example.com/v2,kind=Widget,namespace=default,name=edit-apiversion-cr",
		"autoscaling/HorizontalPodAutoscaler/default/edit-apiversion-hpa": "apiVersion=autoscaling/v2,kind=HorizontalPodAutoscaler,namespace=default,name=edit-apiversion-hpa",
	} {
		address := `module.cases.kubernetes_manifest.rest["` + id + `"]`
		s.state("rm", address)
		s.run("import", address, importID)
	}
	s.wantError("apply", "field is immutable when `immutable` is set")
	s.do("apply", `-replace=module.cases.kubernetes_manifest.config["_/ConfigMap/default/edit-configmap-immutable"]`)
	s.wantEmptyPlan()
	if got := s.kubectl("get", "configmap/edit-configmap-immutable", "job/edit-image-job", "-o", "jsonpath={..data.a} {..image}"); got != "c example.invalid/app:2" || uids() != before {
		t.Errorf("live: %s; UIDs went from %s to %s", got, before, uids())
	}
}

func TestNodePortsSurviveAnInsertedPort(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/all.yaml": `
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: LoadBalancer, ports: [{name: https, port: 443}]}
`})
	s.do("apply")
	const https = `.spec.ports[?(@.name=="https")].nodePort`
	allocated := s.live("service/web", https)

	s.edit("manifests/all.yaml", "ports: [", "externalTrafficPolicy: Local, ports: [{name: http, port: 80}, ")
	s.converge()
	s.wantLive("service/web", https, allocated)

	s.edit("manifests/all.yaml", "type: LoadBalancer, externalTrafficPolicy: Local, ", "")
	s.converge()
	s.wantLive("service/web", "..nodePort}{.spec.healthCheckNodePort}{.spec.type", "ClusterIP")
}
