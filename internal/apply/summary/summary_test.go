package summary

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

func parsed(t *testing.T, text string) (fields manifest.Fields) {
	t.Helper()
	testkit.Must(t, yaml.Unmarshal([]byte(text), &fields))
	return fields
}

// resourceOf is an entry of resource_changes. The change is YAML, in which a yaml_body may be a map.
func resourceOf(t *testing.T, module, resource, id, change string) manifest.Fields {
	t.Helper()
	fields := parsed(t, change)
	for _, side := range []string{"before", "after"} {
		if body := manifest.Get[manifest.Fields](fields, side, "yaml_body"); body != nil {
			asFields(fields[side])["yaml_body"] = testkit.JSON(t, body)
		}
	}
	kind, name, _ := strings.Cut(resource, ".")
	return manifest.Fields{
		"address": fmt.Sprintf("%s.%s[%q]", module, resource, id), "module_address": module,
		"mode": "managed", "type": kind, "name": name, "index": id, "change": fields,
	}
}

func onMain(t *testing.T, id, change string) manifest.Fields {
	t.Helper()
	return resourceOf(t, "module.app", "kubernetes_manifest.config", id, change)
}

func onKubectl(t *testing.T, id, change string) manifest.Fields {
	t.Helper()
	return resourceOf(t, "module.app.module.config", "kubectl_manifest.object", id, change)
}

func summaryOf(t *testing.T, resources ...manifest.Fields) string {
	t.Helper()
	return summaryWith(t, manifest.Fields{}, resources...)
}

func summaryWith(t *testing.T, plan manifest.Fields, resources ...manifest.Fields) string {
	t.Helper()
	plan["format_version"], plan["planned_values"], plan["resource_changes"] = "1.2", manifest.Fields{}, resources
	markdown, err := Markdown(strings.NewReader(testkit.JSON(t, plan)))
	testkit.Must(t, err)
	return markdown
}

// want checks that the summary has the texts in this order, and none of those that start with "!".
func want(t *testing.T, summary string, texts ...string) {
	t.Helper()
	rest := summary
	for _, text := range texts {
		if unwanted, isUnwanted := strings.CutPrefix(text, "!"); isUnwanted {
			if strings.Contains(summary, unwanted) {
				t.Errorf("the summary has %q:\n%.3000s", unwanted, summary)
			}
			continue
		}
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("the summary lacks %q, or has it too early:\n%.3000s", text, summary)
		}
	}
}

const settings = "_/ConfigMap/shop/settings"

func TestCountsObjectsAndSaysFirstWhatIsLost(t *testing.T) {
	const body = "{yaml_body: {data: {a: b}}}"
	want(t, summaryOf(t,
		onKubectl(t, "_/ConfigMap/shop/new", "{actions: [create], after: "+body+"}"),
		onKubectl(t, "_/ConfigMap/shop/same", "{actions: [no-op], before: "+body+", after: "+body+"}"),
		onKubectl(t, "_/ConfigMap/shop/timeout", "{actions: [update], before: "+body+", after: "+body+"}"),
		onKubectl(t, "_/ConfigMap/shop/old", "{actions: [delete], before: "+body+"}"),
		onKubectl(t, "_/ConfigMap/shop/kept", "{actions: [delete], before: {apply_only: true, yaml_body: {a: b}}}"),
		onKubectl(t, "_/ConfigMap/shop/staged", "{actions: [delete], before: "+body+"}"),
		resourceOf(t, "module.app.module.rest", "kubectl_manifest.object", "_/ConfigMap/shop/staged", "{actions: [create], after: "+body+"}"),
		resourceOf(t, "module.app.module.setup", "kubectl_manifest.replaceable", "batch/Job/shop/migrate", "{actions: [delete, create], before: "+body+", after: "+body+"}"),
		onKubectl(t, "batch/Job/shop/held", "{actions: [create], after: {yaml_body: {spec: {suspend: true}}}}"),
		resourceOf(t, "module.app.module.config", "kubectl_manifest.wait", settings, "{actions: [delete, create]}"),
		resourceOf(t, "module.app", "terraform_data.record", settings, "{actions: [create]}"),
		resourceOf(t, "module.apps", "aws_db_instance.main", "a", "{actions: [delete]}"),
	),
		"**Kubernetes objects: 2 to create, 0 to change, 2 to replace, 1 to delete. 1 Job will run.**\n",
		"### Deleted\n- `_/ConfigMap/shop/old`\n\n",
		"### Replaced", "- `_/ConfigMap/shop/staged`\n- `batch/Job/shop/migrate`\n\n",
		"### Jobs that will run\n- `batch/Job/shop/migrate`\n\n",
		"#### Create `_/ConfigMap/shop/new`\n```diff\n+ data:\n+   a: b\n```",
		"left in the cluster\n- `_/ConfigMap/shop/kept`", "no change to the object\n- `_/ConfigMap/shop/timeout`",
		"Other resources", "aws_db_instance.main[\"a\"]`: delete",
		"!shop/same", "!shop/settings", "!Cut to fit")
}

func TestInstancesStayApart(t *testing.T) {
	want(t, summaryOf(t,
		resourceOf(t, `module.app["eu"]`, "kubernetes_manifest.config", settings, "{actions: [delete], before: {manifest: {a: b}}}"),
		resourceOf(t, `module.app["us"].module.config`, "kubectl_manifest.object", settings, "{actions: [create], after: {yaml_body: {a: b}}}"),
	), "1 to create, 0 to change, 0 to replace, 1 to delete", "in `module.app[\"eu\"]`", "in `module.app[\"us\"]`\n")
}

func TestDiffs(t *testing.T) {
	long := strings.Repeat(`{"key":"value"},`, 100)
	for name, test := range map[string]struct{ before, after, diff string }{
		"an item by its name": {
			"{spec: {containers: [{name: a, image: 'a:1'}, {name: b, image: 'b:1', args: [x]}], other: 1}}",
			"{spec: {containers: [{name: new, image: 'a:1'}, {name: a, image: 'a:1'}, {name: b, image: 'b:2', args: [x]}], other: 1}}",
			"  spec:\n    containers:\n+   - name: new\n+     image: a:1\n    - name: b\n-     image: b:1\n+     image: b:2\n",
		},
		"lines of a text": {
			`{data: {file: "1\n2\n3\n4\n5\n6\n7\n8\n9\n"}}`, `{data: {file: "one\n2\n3\n4\n5\n6\n7\n8\nnine\n"}}`,
			"  data:\n    file: |\n-     1\n+     one\n      2\n      3\n@@\n      7\n      8\n-     9\n+     nine\n",
		},
		"the end of a long line":    {"{a: '" + long + "old'}", "{a: '" + long + "new'}", "  a: |-\n    {\"key\":\"value\"},\\\n    {\"key\":\"value\"},\\\n-   old\n+   new\n"},
		"a number becomes text":     {"{a: 1}", "{a: '1'}", "- a: 1\n+ a: \"1\"\n"},
		"text that looks like ours": {"{a: b}", "{a: (sensitive)}", "- a: b\n+ a: \"(sensitive)\"\n"},
		"our annotations": {
			"{a: b, metadata: {annotations: {terraform-provider-kustomization/sent-1: ''}}}",
			"{a: c, metadata: {labels: {x: null}, annotations: {terraform-provider-kustomization/sent-2: '', kubectl.kubernetes.io/last-applied-configuration: x}}}",
			"- a: b\n+ a: c\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range []manifest.Fields{
				onMain(t, settings, fmt.Sprintf("{actions: [update], before: {manifest: %s}, after: {manifest: %s}}", test.before, test.after)),
				onKubectl(t, settings, fmt.Sprintf("{actions: [update], before: {yaml_body: %s}, after: {yaml_body: %s}}", test.before, test.after)),
			} {
				want(t, summaryOf(t, r), "1 to change", "```diff\n"+test.diff+"```\n")
			}
		})
	}
}

func TestARestartIsAChange(t *testing.T) {
	const template = "{manifest: {spec: {template: {metadata: {annotations: {terraform-provider-kustomization/config-hash: %s}}}}}}"
	want(t, summaryOf(t, onMain(t, "apps/Deployment/shop/web", fmt.Sprintf("{actions: [update], before: "+template+", after: "+template+"}", "hash1", "hash2"))),
		"1 to change", "Its pods start anew", "!hash2")
}

func TestSensitiveAndUnknownValuesOnlyShowAsChanging(t *testing.T) {
	const changes = "- data: (sensitive)\n+ data: (sensitive)\n"
	for name, test := range map[string]struct {
		resource manifest.Fields
		diff     string
	}{
		"marked before only": {onMain(t, settings, `{actions: [update], before: {manifest: {data: {a: canary1}}}, after: {manifest: {data: {a: canary2}}},
  before_sensitive: {manifest: {data: true}}}`), changes},
		"marked whole": {onMain(t, settings, `{actions: [update], before: {manifest: {data: {a: canary1}}}, after: {manifest: {data: {a: canary2}}},
  after_sensitive: {manifest: true}}`), changes},
		"an item that moves": {onMain(t, settings, `{actions: [update], before: {manifest: {data: [canary1]}}, after: {manifest: {data: [new, canary1]}},
  after_sensitive: {manifest: {data: [false, true]}}}`), changes},
		"changed by hand": {onMain(t, settings, `{actions: [update], before: {manifest: {data: {a: canary1}}, object: {data: {a: canary2}}},
  after: {manifest: {data: {a: canary1}}, object: {data: {a: canary1}}}, after_sensitive: {manifest: {data: true}}}`), changes},
		"sensitive_fields": {onKubectl(t, settings, `{actions: [update], before: {yaml_body: {spec: {a: canary1, b: canary3}}},
  after: {yaml_body: {spec: {a: canary2, b: canary3}}, sensitive_fields: [spec.a, spec.b]}}`), "  spec:\n-   a: (sensitive)\n+   a: (sensitive)\n"},
		"unknown": {onMain(t, settings, `{actions: [update], before: {manifest: {data: {a: b}}}, after: {manifest: {data: {}}},
  after_unknown: {manifest: {data: {a: true}}}}`), "  data:\n-   a: b\n+   a: (known after apply)\n"},
		"an unknown body": {onKubectl(t, settings, `{actions: [update], before: {yaml_body: {data: {a: canary1}}}, after: {}, after_unknown: {yaml_body: true}}`),
			"+ content: (known after apply)\n"},
		"a Secret's manifest": {onMain(t, "_/Secret/shop/login", `{actions: [update], before: {manifest: {stringData: {a: canary1, b: canary3}}},
  after: {manifest: {stringData: {a: canary2, b: canary3}}}}`), "  stringData:\n-   a: (sensitive)\n+   a: (sensitive)\n"},
		"a Secret with a controller's key": {resourceOf(t, "module.app", "kubernetes_secret_v1.secrets", "_/Secret/shop/login", `{actions: [update],
  before: {binary_data: {a: canary1, b: canary3}, data: {theirs: canary4}}, after: {binary_data: {a: canary2}}, after_unknown: {data: true}}`),
			"  data:\n-   a: (sensitive)\n-   b: (sensitive)\n+   a: (sensitive)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			want(t, summaryOf(t, test.resource), "1 to change", "```diff\n"+test.diff+"```\n", "!canary")
		})
	}
}

func TestAnUnknownValueHidesNothingBesideIt(t *testing.T) {
	const id = "apps/Deployment/shop/web"
	const before = "{spec: {image: 'web@1', mode: a, privileged: false, key: canary1, reached: canary2, same: a}}"
	template := `{"spec":{"image":"web@__TF__digest__TF__","mode":"__TF__mode__TF__","privileged":true,"key":"__TF__key__TF__","reached":"canary3","same":"a"}}`
	record := resourceOf(t, "module.app.module.shared", "terraform_data.reviewed", "", `{actions: [delete, create],
  after: {triggers_replace: {objects: {`+id+`: {manifest: '`+template+`', patch: '{}', hidden: [spec.reached]}}, values: {mode: b, key: canary4}}},
  after_unknown: {triggers_replace: {objects: {`+id+`: {hidden: [false]}}, values: {digest: true}}},
  after_sensitive: {triggers_replace: {objects: true, values: {key: true}}}}`)
	for _, r := range []manifest.Fields{
		onMain(t, id, `{actions: [update], before: {manifest: `+before+`}, after: {manifest: {}}, after_unknown: {manifest: {spec: true}}}`),
		onKubectl(t, id, `{actions: [update], before: {yaml_body: `+before+`}, after: {}, after_unknown: {yaml_body: true, sensitive_fields: true}}`),
	} {
		want(t, summaryOf(t, r, record), "1 to change", "-   image: web@1\n", "+   image: web@(known after apply)\n+   key: (sensitive)\n+   mode: b\n+   privileged: true\n+   reached: (sensitive)\n",
			"!canary", "!same", "!reviewed")
	}
}

func TestDriftThatIsPutBack(t *testing.T) {
	const sent = "{spec: {replicas: 2, port: 80, caBundle: ''}}"
	want(t, summaryOf(t, onMain(t, settings, `{actions: [update],
  before: {manifest: `+sent+`, object: {spec: {replicas: 5, port: "80", caBundle: injected, default: 1}}},
  after: {manifest: `+sent+`, object: {spec: {replicas: 2, port: "80", caBundle: injected, default: 1}}}}`)),
		"1 to change", "is put back", "```diff\n  spec:\n-   replicas: 5\n+   replicas: 2\n```")

	const body = "yaml_body: {metadata: {annotations: {terraform-provider-kustomization/sent-1: ''}}, spec: {replicas: 2, cpu: 1000m}}"
	fingerprint := func(annotation string, replicas int, cpu string) string {
		return fmt.Sprintf(`"metadata.annotations.terraform-provider-kustomization/%s=%s\nspec.cpu=%s\nspec.replicas=%s"`, annotation, hashOf(""), hashOf(cpu), hashOf(replicas))
	}
	for _, fingerprints := range [][2]string{
		{fingerprint("sent-1", 2, "1"), fingerprint("sent-1", 5, "1")},
		// The server has rejected the update, which the provider has recorded.
		{fingerprint("sent-0", 5, "1000m"), fingerprint("other", 5, "1000m")},
	} {
		want(t, summaryOf(t, onKubectl(t, settings, fmt.Sprintf("{actions: [update], before: {%[1]s, yaml_incluster: %s, live_manifest_incluster: %s}, after: {%[1]s}}", body, fingerprints[0], fingerprints[1]))),
			"1 to change", "```diff\n  spec:\n-   replicas: (another value in the cluster)\n+   replicas: 2\n```")
	}
}

func TestAnImportShowsWhatItChanges(t *testing.T) {
	for _, r := range []manifest.Fields{
		onMain(t, settings, `{actions: [update], importing: {id: a}, before: {object: {data: {a: live, b: same}, status: x}},
  after: {manifest: {data: {a: ours, b: same}}, object: {data: {a: ours, b: same}, status: x}}}`),
		onKubectl(t, settings, `{actions: [update], importing: {id: a}, before: {yaml_body: "data:\n  a: live\n  b: same\nstatus: x"}, after: {yaml_body: {data: {a: ours, b: same}}}}`),
	} {
		want(t, summaryOf(t, r), "1 to change", "It is imported.\n```diff\n  data:\n-   a: live\n+   a: ours\n```")
	}
}

func TestTextStaysText(t *testing.T) {
	want(t, summaryOf(t, onMain(t, "rbac.authorization.k8s.io/Role/a/`<img>\n# @all", `{actions: [create], after: {manifest: {a: "~~~\n`+"````"+`\n<b>\r# title\u202e\e[2K"}}}`)),
		"#### Create `` rbac.authorization.k8s.io/Role/a/`<img>\\n# @all ``\n",
		"`````diff\n+ a: |-\n+   ~~~\n+   ````\n+   <b>\\r# title\\u202e\\x1b[2K\n`````\n")
}

func TestALongSummaryIsCut(t *testing.T) {
	created := func(count, lines int) (resources []manifest.Fields) {
		for i := range count {
			resources = append(resources, onMain(t, fmt.Sprintf("_/ConfigMap/shop/new-%d", i), `{actions: [create], after: {manifest: {a: "`+strings.Repeat(`a line\n`, lines)+`"}}}`))
		}
		return append(resources,
			onMain(t, settings, "{actions: [update], before: {manifest: {a: old}}, after: {manifest: {a: new}}}"),
			onMain(t, "_/ConfigMap/shop/old", "{actions: [delete], before: {manifest: {a: old}}}"))
	}
	for _, test := range []struct {
		count, lines int
		texts        []string
	}{
		{2, 10_000, []string{"+ a: new", "new-0", "more lines left out", "new-1", "more lines left out", "lines of diffs and 0 names are left out"}},
		{1500, 10, []string{"+ a: new", "- `_/ConfigMap/shop/new-999`", "16500 lines of diffs and 0 names are left out"}},
		{5000, 1, []string{"shop/settings", "### Create", " more\n", "names are left out", "! 0 names"}},
	} {
		summary := summaryOf(t, created(test.count, test.lines)...)
		want(t, summary, append([]string{fmt.Sprint(test.count, " to create"), "shop/old"}, test.texts...)...)
		if len(summary) > longest || len(summary) < longest/2 {
			t.Errorf("%d objects take %d bytes", test.count, len(summary))
		}
	}
}

func TestAStoppedPlanSaysSo(t *testing.T) {
	want(t, summaryWith(t, manifest.Fields{"errored": true}), "0 to create", "stopped with an error")
}

func TestRefusesWhatIsNoPlan(t *testing.T) {
	for _, input := range []string{"", "canary", "[]", `{"format_version":"1.0","values":{}}`, `{"format_version":"1.2","planned_values":{},"resource_changes":[{"canary`} {
		_, err := Markdown(strings.NewReader(input))
		testkit.WantError(t, err, "not a saved plan")
	}
	_, err := Markdown(strings.NewReader(`{"format_version":"2.0","planned_values":{}}`))
	testkit.WantError(t, err, `"2.0"`)
}
