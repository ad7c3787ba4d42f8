package build

import (
	"encoding/base64"
	"errors"
	"strconv"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/source"
)

const (
	password = "correct-horse"
	secret   = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {key: " + password + "}\n"
)

// Each is a base, with its one file f, and what the error must say.
var mistakes = []struct{ kustomization, file, want string }{
	{"resources: [missing.yaml]", "", `base/kustomization.yaml lists "missing.yaml" in resources`},
	{"resources: [../outside.yaml]", "", `load_restrictor = "none"`},
	{"resources: [.]", "", "Bases form a cycle"},
	{"resorces: [f]", "", `unknown field "resorces". Check its spelling`},
	{"resources: f", "", "Check its indentation and dashes"},
	{"images: [{name: a, newTag: 1.10}]", "", "newTag takes text"},
	{"resources: [f]\nResources: []", secret, "in other capitals"},
	{"resources: [f]\n---\nresources: []", secret, "reads only the first document"},
	{"resources: [t.yaml.tpl]", "", "Write t.yaml instead, and set template_vars"},
	{"resources: [t.yaml]", "", "Set template_vars"},
	{"helmCharts: [{name: a}]", "", "enable_helm = true"},
	{"generators: [f]", "{apiVersion: example.com/v1, kind: Plugin, metadata: {name: a}}", "enable_alpha_plugins = true"},
	{"resources: [f]", secret + "---\n" + secret, "base/f:1 and base/f:6"},
	{"resources: [f]\nsecretGenerator: [{name: a, literals: [key=" + password + "]}]", secret, "Secret a"},
	{"secretGenerator: [{name: a, behavior: merge, literals: [key=" + password + "]}]", "", "Nothing to merge into"},
	{"secretGenerator: [{name: a, literals: [" + password + "]}]", "", "literal 1 of a secret_generator is not of the form KEY=value"},
	{"secretGenerator: [{name: a, literals: [k=" + password + ", k=" + password + "]}]", "", "repeats the key"},
	{"secretGenerator: [{name: a, literals: [{key: " + password + "}]}]", "", "literals"},
	{"patches: [{path: f}]", secret, "Patch matches no object"},
	{"patches: [{patch: 'stringData: {key: " + password + "}'}]", "", "Invalid patch"},
	{"resources: [f]\npatches: [{target: {name: a}, patch: '- {op: replace, path: /a/b, value: " + password + "}'}]", secret, "JSON patch does not apply"},
	{"resources: [f]\npatches: [{target: {name: a}, patch: '- {op: test, path: /stringData/key, value: other}'}]", secret, "/stringData/key"},
	{"resources: [f]\npatches: [{target: {name: a}, patch: '- {op: add, path: /stringData/v, value: 1.10}'}]", secret, "Quote it in the patch"},
	{"resources: [f]\npatches: [{patch: '{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: [" + password + "]}'}]", secret, "base/kustomization.yaml"},
	{"resources: [f]\nreplacements: [{source: {name: a, fieldPath: stringData.key, options: {delimiter: x, index: 5}}, targets: [{select: {name: a}}]}]", secret, "index 5 is out of bounds"},
	{"resources: [f]\nreplacements: [{source: {name: a, fieldPath: stringData.key.deeper}, targets: [{select: {name: a}}]}]", secret, "base/kustomization.yaml"},
	{"resources: [f]\nnamespace: a", "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, subjects: [a]}", "base/kustomization.yaml"},
	{"resources: [f]\nreplacements: [{source: {name: a}, targets: [null]}]", secret, "Kustomize crashed"},
	{"secretGenerator: [{name: a, files: [key=" + password + "]}]", "", "those go in literals"},
	{"secretGenerator: [{name: a, envs: [key=" + password + "]}]", "", "those go in literals"},
	{"secretGenerator: [{name: a, files: [key=tls.key]}]", "", `lists "tls.key"`},
	{"generators: [f]", "{apiVersion: builtin, kind: SecretGenerator, metadata: {name: a}, files: [key=" + password + "]}", "File not found"},
	{"secretGenerator: [{name: a, envs: [f]}]", "a=b\nkey: " + password, "base/f:2: the line is not of the form KEY=value"},
	{"secretGenerator: [{name: a, envs: [f]}]", password + "==\n" + password + "==", "repeats the key `(hidden)`"},
	{"secretGenerator: [{name: a, literals: ['key: " + password + "==']}]", "", "literal 1 of a secret_generator"},
	{"resources: [" + strconv.Quote(secret) + "]", "", "where a path belongs"},
	{"resources: [f]\nnamePrefix: p-", "{kind: A, metadata: {name: a}}", "has no apiVersion. See base/f:1"},
	{"resources: [f]\npatches: [{target: {name: a}, patch: '- {op: Add, path: /a, value: " + password + "}'}]", secret, "needs an op"},
	{"configMapGenerator: [{name: 'a,b'}]", "", "Comma in a name"},
}

func TestMistakesGetAShortErrorWithoutSecrets(t *testing.T) {
	for _, mistake := range mistakes {
		t.Run(mistake.want, func(t *testing.T) {
			inDir(t, files{"base/kustomization.yaml": mistake.kustomization, "base/f": mistake.file, "base/t.yaml.tpl": "", "outside.yaml": ""})
			_, err := run(t, input{Overlay: overlayOf("base")})
			testkit.WantError(t, err, mistake.want)

			for _, unwanted := range []string{password, base64.StdEncoding.EncodeToString([]byte(password))[:12], "accumulat", "\n"} {
				if strings.Contains(err.Error(), unwanted) {
					t.Errorf("holds %q: %v", unwanted, err)
				}
			}
			if p, ok := errors.AsType[*problem.Problem](err); !ok || p.Argument == "" && !strings.Contains(p.Detail, crashPrefix) {
				t.Errorf("blames no argument: %v", err)
			}
		})
	}
}

func TestMistakesInTheRequest(t *testing.T) {
	inDir(t, files{
		"both/a.yaml": configMap("a", "a"), "both/a.yaml.tpl": configMap("a", "a"),
		"values/values.yaml": "replicas: 3", "empty/README.md": "", "kustomization.yaml": "resources: []",
	})
	t.Setenv("PATH", t.TempDir())
	for want, request := range map[string]input{
		"${path.module}":                       {Path: "missing"},
		"kustomization_documents":              {Path: "both/a.yaml"},
		"Both both/a.yaml and both/a.yaml.tpl": {Path: "both", Templates: templates},
		"values/values.yaml:1":                 {Path: "values"},
		"would delete everything":              {Path: "empty"},
		"Set root to a directory outside":      {Overlay: overlayOf(".", "both/a.yaml")},
		"needs git":                            {Path: "file:///nowhere/repository.git"},
		"starts with a tab":                    {Path: "empty", Files: files{"kustomization.yaml": "configMapGenerator: [{name: a, files: [f]}]", "f": "\ta\nb\n"}},
		"helm_path":                            {Path: "empty", Options: source.Options{Helm: true}, Files: files{"kustomization.yaml": "helmCharts: [{name: a}]"}},
	} {
		_, err := run(t, request)
		testkit.WantError(t, err, want)
	}
}

func TestAConfigMapsValuesDoNotHideAName(t *testing.T) {
	for kustomization, want := range map[string]string{
		"configMapGenerator: [{name: a, literals: [app=checkout]}]\npatches: [{path: p.yaml}]": "checkout",
		"configMapGenerator: [{name: a, envs: [e], files: [f]}]\npatches: [{path: p.yaml}]":    "checkout",
	} {
		_, err := run(t, input{Path: t.TempDir(), Files: files{"kustomization.yaml": kustomization, "p.yaml": configMap("checkout", "a"), "e": "app=checkout", "f": "checkout"}})
		testkit.WantError(t, err, want)
	}
}

// The provider cannot see which of its arguments are sensitive.
func TestErrorsHoldNoValueOfAnyKindOfObject(t *testing.T) {
	patch := func(operation string) string { return "patches: [{target: {name: a}, patch: '[" + operation + "]'}]" }
	merge := func(fields string) string {
		return "patches: [{patch: '{apiVersion: v1, kind: Pod, metadata: {name: a}, " + fields + "}'}]"
	}
	replace := func(source, target string) string {
		return "replacements: [{source: {name: a, " + source + "}, targets: [{select: {name: a}, " + target + "}]}]"
	}
	for _, settings := range []string{
		"configMapGenerator: [{name: b, literals: [canary]}]",
		"configMapGenerator: [{name: b, literals: [a=canary, a=canary]}]",
		"configMapGenerator: [{name: b, literals: [a=canary], behavior: merge}]",
		"configMapGenerator: [{name: b, files: ['a=canary: text']}]",
		"configMapGenerator: [{literals: [a=canary]}]",
		"replicas: [{name: a, count: canary}]",
		"labels: [{pairs: {a: canary}, fields: [{path: spec/hostname/a, create: true}]}]",
		"commonAnnotations: {a: [canary]}",
		"patches: [{patch: canary}]",
		"patches: [{patch: 'a: *canary'}]",
		"patches: [{patch: 'a: !!int canary'}]",
		"patchesStrategicMerge: ['a: canary']",
		"patchesJson6902: [{target: {name: a}, patch: 'a: canary'}]",
		"transformers: ['{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: a}, fieldSpecs: canary}']",
		"transformers: ['a: canary']",
		"vars: [{name: A, objref: {apiVersion: v1, kind: Pod, name: a}, fieldref: {fieldpath: spec.hostname.a}}]",
		patch(`{"op": "test", "path": "/spec/hostname", "value": "canary2"}`),
		patch(`{"op": "replace", "path": "/a/b", "value": "canary"}`),
		patch(`{"op": "add", "path": "/metadata", "value": "canary"}`),
		patch(`{"op": "add", "path": "/metadata/annotations", "value": ["canary"]}`),
		patch(`{"op": "add", "value": canary}`),
		merge("spec: canary"),
		merge("spec: {containers: {a: canary}}"),
		merge("spec: {$patch: [canary]}"),
		replace("fieldPath: spec.hostname, options: {delimiter: '-', index: 9}", "fieldPaths: [spec.hostname]"),
		replace("fieldPath: spec.hostname.a", "fieldPaths: [spec.hostname]"),
		replace("fieldPath: spec.hostname", "fieldPaths: [spec.hostname.a.b]"),
		replace("fieldPath: spec.hostname", "fieldPaths: [spec.priority]"),
		replace("fieldPath: spec, options: {delimiter: '-'}", "fieldPaths: [spec.containers]"),
		"replacements: [{sourceValue: canary, source: {name: a}, targets: [{select: {name: a}}]}]",
		"replacements: [{sourceValue: canary, targets: [{select: {name: a}, fieldPaths: [a.b]}]}]",
	} {
		const pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostname: canary, priority: 1, containers: [{name: a, args: [canary]}]}}"
		_, err := run(t, input{Path: t.TempDir(), Files: files{"kustomization.yaml": "resources: [a.yaml]\n" + settings, "a.yaml": pod}})
		if err == nil || strings.Contains(err.Error(), "canary") {
			t.Errorf("%s: %v", settings, err)
		}
	}
}

func TestTemplateErrorsDoNotQuoteASecret(t *testing.T) {
	for name, tree := range map[string]files{
		"a literal":   {"kustomization.yaml.tpl": "secretGenerator: [{name: a, literals: ['key=a${hunter2}']}]"},
		"a manifest":  {"kustomization.yaml": "resources: [f]", "f.tpl": "kind: Secret\ndata: {key: 'a%{hunter2}'}"},
		"an env file": {"kustomization.yaml": "secretGenerator: [{name: a, envs: [f]}]", "f.tpl": "key=a${hunter2()}"},
		"a file":      {"kustomization.yaml": "secretGenerator: [{name: a, files: [f]}]", "f.tpl": "a${x.hunter2}${hunter2}"},
	} {
		_, err := run(t, input{Path: t.TempDir(), Files: tree, Templates: templates})
		testkit.WantError(t, err, ".tpl:", "not shown")
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
