//go:build integration

package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

var (
	canary     = regexp.MustCompile(`(?i)canary-(\w+)-(?:fi|se)`)
	base64Word = regexp.MustCompile(`[\w+/]{12,}`)
)

// canariesIn maps the name of each canary in a text, plain or in base64, to a line that has it.
func canariesIn(text string) map[string]string {
	found := map[string]string{}
	for line := range strings.Lines(text) {
		forms := []string{line}
		for _, word := range base64Word.FindAllString(line, -1) {
			for offset := range 4 {
				decoded, _ := base64.RawStdEncoding.DecodeString(word[offset:])
				forms = append(forms, string(decoded))
			}
		}
		for _, match := range canary.FindAllStringSubmatch(strings.Join(forms, "\n"), -1) {
			found[strings.ToLower(match[1])] = line
		}
	}
	return found
}

// inTheClear matches what show prints of any state: the manifests of the root module's data
// sources, and the type in a read of a Secret, which hashicorp/kubernetes lets nobody mark.
var inTheClear = regexp.MustCompile(`(?ms)^# data\.kustomization_.*?^}$|^    type        = "[^"]*"$`)

func TestNoCommandPrintsASensitiveArgument(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		module  module
		program string
	}{{mainModule, "terraform"}, {mainModule, "tofu"}, {kubectlModule, "terraform"}, {kubectlModule, "tofu"}} {
		t.Run(string(test.module)+"-"+test.program, func(t *testing.T) {
			t.Parallel()
			content := testdataFiles(t, "canaries")
			content["main.tf"], content["crd.yaml"] = test.module.in(content["main.tf"]), widgetCRD
			// OpenTofu looks for the provider of an import block in the root module.
			content["versions.tf"] = testbed.RequiringAlso(map[module]string{mainModule: "hashicorp/kubernetes", kubectlModule: "alekc/kubectl"}[test.module])
			s := newStackOn(t, newCLI(t, testbed.Current, test.program), shared, content)
			s.installCRDs("crd.yaml")

			quiet := func(what, output string, shown ...string) {
				t.Helper()
				for name, line := range canariesIn(output) {
					t.Errorf("%s prints the canary %s: %.300s", what, name, line)
				}
				// The chart has a checksum of its password.
				for _, password := range []string{"canary-chartpw-first", "canary-chartpw-second"} {
					if strings.Contains(output, fmt.Sprintf("%x", sha256.Sum256([]byte(password)))) {
						t.Errorf("%s prints a hash of %s", what, password)
					}
				}
				for _, text := range shown {
					if !strings.Contains(output, text) {
						t.Errorf("%s hides %q, which is not sensitive", what, text)
					}
				}
			}
			planAndApply := func(shown ...string) {
				t.Helper()
				quiet("plan", s.run("plan", "-out=tfplan"), shown...)
				quiet("scripts/review", s.review("tfplan"), shown...)
				quiet("apply", s.run("apply", "tfplan"), shown...)
			}

			planAndApply("first-open-value", "as-it-is", "web:first", "mail.example.com")
			live := canariesIn(s.kubectl("get", "-n", s.name, "-o", "json", s.expand("configmaps,secrets,serviceaccounts,deployments,cronjobs,jobs,widgets.{name}.example.com")))
			for _, use := range regexp.MustCompile(`local\.(?:canary|patch)\.(\w+)`).FindAllStringSubmatch(content["main.tf"], -1) {
				if isSetting := slices.Contains([]string{"api", "glob", "metadata", "order", "salt"}, use[1]); !isSetting && live[use[1]] == "" {
					t.Errorf("the canary %s is in no object", use[1])
				}
			}

			s.kubectl("annotate", "-n", s.name, "secret/rendered", "kubectl.kubernetes.io/last-applied-configuration=canary-applied-first")
			s.edit("main.tf", `round = "first"`, `round = "second"`)
			s.state("rm", s.address("_/ConfigMap/{name}/literal"), s.address("_/ConfigMap/{name}/value"))
			s.write(files{"import.tf": fmt.Sprintf("import {\n  for_each = module.app.import_ids.config\n  id = each.value\n  to = module.app.%s[each.key]\n}\n",
				map[module]string{mainModule: "kubernetes_manifest.config", kubectlModule: "module.config.kubectl_manifest.object"}[test.module])})
			planAndApply("second-open-value")
			s.wantLive("configmap/literal", ".data.a", "canary-cmliteral-second")
			quiet("show", inTheClear.ReplaceAllString(s.run("show"), ""), "second-open-value")

			s.write(files{"import.tf": ""})
			quiet("destroy", s.run("destroy", "-auto-approve"), "second-open-value")
		})
	}
}

func TestNoErrorPrintsAnArgumentsContent(t *testing.T) {
	t.Parallel()
	const web = `resources = ["web.yaml"]` + "\n"
	patch := func(text string) string {
		return web + "patches {\n  patch = " + text + "\n  target {\n    kind = \"Deployment\"\n  }\n}"
	}
	replacement := func(path, options string) string {
		return web + "replacements {\n  source_value = var.a\n  target {\n    field_paths = [\"" + path + "\"]\n    select {\n      kind = \"Deployment\"\n    }\n" + options + "\n  }\n}"
	}
	file := func(text string) string {
		return `resources = ["a.yaml"]` + "\n" + `files = { "a.yaml" = "` + text + `" }`
	}
	faults := []string{
		`helm_charts {` + "\n" + `name = "failing"` + "\n" + `values_inline = yamlencode({ a = var.a })` + "\n}",
		`helm_charts {` + "\n" + `name = "failing"` + "\n" + `values_inline = "a: [${var.a}"` + "\n}",
		patch(`jsonencode([{ op = "test", path = "/kind", value = var.a }])`),
		patch(`jsonencode([{ op = "replace", path = "/no/such", value = var.a }])`),
		patch(`"{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: ${var.a}}}}}"`),
		patch(`"a: b: ${var.a}"`),
		patch(`var.a`),
		replacement("spec.replicas", ""),
		replacement("spec.no.such", ""),
		replacement("spec.template", "options {\n delimiter = \":\"\n}"),
		file(`a: *${var.a}`),
		file(`a: !!int ${var.a}`),
		file(`{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: ${var.a}}}`),
		file(`{apiVersion: v1, kind: ConfigMap, data: {a: ${var.a}}}`),
		file(`{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: ${var.a}}}`),
		file(`${var.a}`),
		"config_map_generator {\n  name = \"a\"\n  literals = [var.a]\n}",
		"config_map_generator {\n  name = \"a\"\n  literals = [\"a=${var.a}\", \"a=${var.a}\"]\n}",
		`transformers = ["{apiVersion: builtin, kind: ReplicaCountTransformer, metadata: {name: a}, replica: {count: ${var.a}}}"]`,
		`resources = ["number.yaml"]` + "\n" + `template_vars = { a = var.a }`,
	}
	// Validation does not know a variable, so each fault is found by a read, and none stops the others.
	config := []byte("variable \"a\" {\n  default = \"canary-error-first\"\n  sensitive = true\n}\n")
	for i, fault := range faults {
		config = fmt.Appendf(config, "data \"kustomization_overlay\" \"fault%d\" {\n%s\n}\n", i, fault)
	}
	s := newStack(t, files{
		"main.tf":                           string(config),
		"web.yaml":                          workload("Deployment", "web", "replicas: 1", "image: web"),
		"number.yaml.tpl":                   "${tonumber(a)}",
		"charts/failing/Chart.yaml":         "{apiVersion: v2, name: failing, version: 1.0.0}",
		"charts/failing/templates/all.yaml": `{{ fail (printf "%s or %s" .Values.a (b64enc .Values.a)) }}`,
	})
	report := s.try("plan")
	for i, fault := range faults {
		if !slices.ContainsFunc(report.Errors, func(d testbed.Diagnostic) bool {
			return d.Address == fmt.Sprintf("data.kustomization_overlay.fault%d", i)
		}) {
			t.Errorf("this gives no error:\n%s", fault)
		}
	}
	for _, diagnostic := range slices.Concat(report.Errors, report.Warnings) {
		if len(canariesIn(fmt.Sprint(diagnostic))) > 0 {
			t.Errorf("%s: %v", diagnostic.Address, diagnostic)
		}
	}
}

// A held-back object has its live content, which has lost its marks.
func TestAHeldBackObjectPrintsNoSensitiveValue(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{
		"main.tf": moduleCall(`values = { a = sensitive("canary-held-first") }`),
		"manifests/all.yaml": strings.Replace(widgetCRD, "metadata: {", "metadata: {labels: {a: __TF__a__TF__}, ", 1) +
			strings.Replace(widget, "{name: a}", "{name: __TF__a__TF__}", 1),
	})
	mainModule.install(s)
	s.edit("manifests/all.yaml", "size: {", "ttl: {type: integer}\n              size: {")
	s.edit("manifests/all.yaml", "size: 1", "size: 1, ttl: 5")
	s.edit("manifests/all.yaml", "labels: {a: __TF__a__TF__}, ", "")
	output := s.run("apply", "-auto-approve") + s.run("show") + s.run("plan", "-destroy")
	s.wantLive(liveWidget, ".spec", `{"parts":[{"name":"canary-held-first"}],"size":1}`)
	for _, line := range canariesIn(output) {
		t.Errorf("this is printed: %.300s", line)
	}
}
