//go:build integration

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// reading is what one data source gave.
type reading struct {
	manifests map[string]string
	failure   *testbed.Diagnostic
}

// readAll reads the data sources, given as address to body, in one run of one
// provider process. That the last one reports shows that none before it was fatal.
func readAll(t *testing.T, sources map[string]string) map[string]reading {
	t.Helper()
	var config strings.Builder
	for address, body := range sources {
		kind, name, _ := strings.Cut(address, ".")
		fmt.Fprintf(&config, "data %q %q {\n%s\n}\n", kind, name, body)
	}
	s := newStack(t, files{"main.tf": config.String()})
	readings := map[string]reading{}
	for _, failure := range s.try("plan").Errors {
		address := strings.TrimPrefix(failure.Address, "data.")
		if sources[address] == "" {
			t.Fatalf("an error belongs to no data source: %v", failure)
		}
		readings[address] = reading{failure: &failure}
	}

	// A failed run keeps no outputs, so read the others again.
	config.Reset()
	for address, body := range sources {
		if kind, name, _ := strings.Cut(address, "."); readings[address].failure == nil {
			fmt.Fprintf(&config, "data %[1]q %[2]q {\n%[3]s\n}\noutput \"%[1]s-%[2]s\" {\n value = data.%[1]s.%[2]s.manifests\n}\n", kind, name, body)
		}
	}
	s.write(files{"main.tf": config.String()})
	s.do("apply")
	var outputs map[string]struct{ Value map[string]string }
	must(t, json.Unmarshal([]byte(s.run("output", "-json")), &outputs))
	for name, output := range outputs {
		readings[strings.Replace(name, "-", ".", 1)] = reading{manifests: output.Value}
	}
	return readings
}

// causes holds, for each case that ends in an error, what that must say.
var causes = map[string][]string{
	"alias-cycle-in-transformer-paths": {"t.yaml", "alias"},
	"endless-replacement-lower-case":   {"kustomization.yaml", "for ever", "[name=a+b]"},
	"alias-expansion":                  {"r.yaml", "alias expansion"},
	"alias-expansion-in-patch":         {"kustomization.yaml", "alias expansion"},
	"bad-openapi":                      {"s.json"},
	"base-cycle":                       {"cycle", "a/kustomization.yaml", "b/kustomization.yaml"},
	"deep-nesting":                     {"r.yaml", "nesting depth"},
	"empty-key-merge":                  {"r.yaml", "empty key"},
	"endless-replacement":              {"kustomization.yaml", "for ever"},
	"generate-name":                    {"r.yaml", "generateName"},
	"helm-template":                    {"r.yaml", "template"},
	"labels-as-list":                   {"r.yaml", "labels", "mapping"},
	"missing-separator":                {"r.yaml", "---"},
	"no-api-version":                   {"r.yaml", "no apiVersion"},
	"no-kind":                          {"r.yaml", "no kind"},
	"null-subject":                     {"r.yaml", "subjects", "null"},
	"patch-onto-existing-id":           {"same ID", "r.yaml"},
	"recursive-crds":                   {"s.json", "refers to itself"},
	"self-anchor":                      {"r.yaml", "alias"},
	"slash-in-name":                    {"r.yaml", "slash"},
	"two-versions":                     {"Two objects", "r.yaml"},

	"dots-separator":          {"r.yaml:7", "---"},
	"duplicate-resources-key": {"kustomization.yaml", `"resources" is already set`},
	"env-long-line":           {"f.env", "64 KiB"},
	"file-leading-tab":        {"f.txt", "tab"},
	"json-stream":             {"r.yaml", "---"},
	"kind-ending-in-list":     {"r.yaml", "ends in List"},
}

// manifestOnly is the kustomization of a case whose whole point lies in r.yaml.
const manifestOnly = "resources:\n- r.yaml\n"

func TestInputCases(t *testing.T) {
	t.Parallel()
	dirs, err := filepath.Glob(testdata("cases", "input", "*", "*"))
	must(t, err)
	sources, dirOf := map[string]string{}, map[string]string{}
	for _, dir := range dirs {
		bodies := map[string]string{
			"kustomization_build":   fmt.Sprintf("path = %q", dir),
			"kustomization_overlay": fmt.Sprintf("resources = [%q]", dir),
		}
		if readFile(t, filepath.Join(dir, "kustomization.yaml")) == manifestOnly {
			bodies["kustomization_documents"] = fmt.Sprintf("pattern = %q", filepath.Join(dir, "r.yaml"))
		}
		for kind, body := range bodies {
			address := kind + "." + filepath.Base(dir)
			// Without its scope, an App would have no namespace in its ID.
			sources[address], dirOf[address] = body+"\n"+`scopes = { "example.com/App" = "Namespaced" }`, dir
			if kind != "kustomization_documents" {
				sources[address] += "\nstable_names = false" // The cases have the hash suffixes.
			}
		}
	}
	readings := readAll(t, sources)

	for address, dir := range dirOf {
		t.Run(address, func(t *testing.T) {
			got, folder, cause := readings[address], filepath.Base(filepath.Dir(dir)), causes[filepath.Base(dir)]
			switch {
			case got.failure == nil && folder == "refuse":
				t.Errorf("read as %v", got.manifests)
			case got.failure == nil:
				wantManifests(t, got.manifests, readFile(t, filepath.Join(dir, "want.json")))
			case cause == nil:
				t.Error(got.failure)
			default:
				wantSaid(t, got.failure, cause...)
			}
		})
	}
}

func wantSaid(t *testing.T, failure *testbed.Diagnostic, texts ...string) {
	t.Helper()
	if failure == nil {
		t.Fatalf("no error, want one about %v", texts)
	}
	for _, text := range texts {
		if !strings.Contains(failure.Summary+failure.Detail, text) || strings.Contains(failure.Detail, "accumulating") {
			t.Errorf("want a short error that says %q, got %v", text, failure)
		}
	}
}

// wantManifests checks for exactly the wanted IDs, each with at least the wanted fields.
func wantManifests(t *testing.T, got map[string]string, wantJSON string) {
	t.Helper()
	var want map[string]manifest.Fields
	must(t, json.Unmarshal([]byte(wantJSON), &want))
	ids := slices.Sorted(maps.Keys(got))
	if len(ids) != len(want) {
		t.Fatalf("got %v, want %s", ids, wantJSON)
	}
	for pattern, fields := range want {
		i := slices.IndexFunc(ids, func(id string) bool { matches, _ := path.Match(pattern, id); return matches })
		var object manifest.Fields
		if i < 0 || json.Unmarshal([]byte(got[ids[i]]), &object) != nil || !includes(object, fields) {
			t.Errorf("got %v, want %s", got, wantJSON)
		}
	}
}

func includes(got, want any) bool {
	switch want := want.(type) {
	case manifest.Fields:
		fields, ok := got.(manifest.Fields)
		for key, value := range want {
			ok = ok && includes(fields[key], value)
		}
		return ok
	case []any:
		items, _ := got.([]any)
		return slices.EqualFunc(items, want, includes)
	default:
		return got == want
	}
}

func TestInputsThatWouldHangOrExhaustMemory(t *testing.T) {
	t.Parallel()
	const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: b}\n"
	dir := t.TempDir()
	tree := files{
		"fifo/kustomization.yaml":      "resources: [r.yaml]",
		"device/kustomization.yaml":    "resources: [r.yaml]",
		"huge/kustomization.yaml":      "resources: [r.yaml]",
		"huge/r.yaml":                  "",
		"diamond/0/kustomization.yaml": "resources: [r.yaml]",
		"diamond/0/r.yaml":             configMap,
		"copies/r.yaml":                configMap,
		"copies/kustomization.yaml":    "resources: [r.yaml]\npatches: [{path: p.yaml, target: {kind: ConfigMap}}]",
		"loops/r.yaml":                 "%{ for a in range(1024) }%{ for b in range(1024) }%{ endfor }%{ endfor }",
		"fine/r.yaml":                  configMap,
	}
	for level := 1; level <= 30; level++ {
		tree["copies/p.yaml"] += fmt.Sprintf("- {op: copy, from: /data, path: /data/k%d}\n", level)
		tree[fmt.Sprintf("diamond/%d/kustomization.yaml", level)] = "resources: [a, b]"
		for _, side := range []string{"a", "b"} {
			tree[fmt.Sprintf("diamond/%d/%s/kustomization.yaml", level, side)] = fmt.Sprintf("namePrefix: %s\nresources: [../../%d]", side, level-1)
		}
	}
	must(t, testbed.WriteFiles(dir, tree))
	must(t, syscall.Mkfifo(filepath.Join(dir, "fifo/r.yaml"), 0o600))
	must(t, os.Symlink(os.DevNull, filepath.Join(dir, "device/r.yaml")))
	must(t, os.Truncate(filepath.Join(dir, "huge/r.yaml"), 1<<30))

	want := map[string]string{
		"fifo": "Not a regular file", "device": "Not a regular file", "huge": "limit on file size",
		"diamond/24": "limit on files read", "copies": "limit on JSON patch copy size",
	}
	sources := map[string]string{
		"kustomization_build.fine":      fmt.Sprintf("path = %q", filepath.Join(dir, "fine")),
		"kustomization_documents.loops": fmt.Sprintf("pattern = %q\nvars = {}", filepath.Join(dir, "loops/r.*")),
		"kustomization_documents.fifo":  fmt.Sprintf("pattern = %q", filepath.Join(dir, "fifo/r.*")),
	}
	for name := range want {
		sources["kustomization_build."+strings.TrimSuffix(name, "/24")] = fmt.Sprintf("path = %q", filepath.Join(dir, name))
	}
	readings := readAll(t, sources)
	for name, cause := range want {
		wantSaid(t, readings["kustomization_build."+strings.TrimSuffix(name, "/24")].failure, cause)
	}
	wantSaid(t, readings["kustomization_documents.fifo"].failure, want["fifo"])
	wantSaid(t, readings["kustomization_documents.loops"].failure, "limit on template steps")
	wantManifests(t, readings["kustomization_build.fine"].manifests, `{"_/ConfigMap/default/a": {}}`)
}

// Each replacement doubles the mapping. That depends on its labels, so only the build shows it.
func TestReplacementsPastTheMemoryLimit(t *testing.T) {
	t.Parallel()
	doublings := []string{"resources: [r.yaml]", "replacements:"}
	for i := range 40 {
		doublings = append(doublings, fmt.Sprintf("- {source: {fieldPath: data}, targets: [{select: {labelSelector: '!a'}, fieldPaths: [data.k%d], options: {create: true}}]}", i))
	}
	newStack(t, files{
		"main.tf":                `data "kustomization_build" "app" { path = "app" }`,
		"app/kustomization.yaml": strings.Join(doublings, "\n"),
		"app/r.yaml":             "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}",
	}).wantError("plan", "limit on memory")
}

func TestErrorsShowNoSecret(t *testing.T) {
	t.Parallel()
	const secret = "correct-horse-battery"
	const manifest = `{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: ` + secret + `}}`
	sources := map[string]string{
		"kustomization_overlay.literal":  `secret_generator {` + "\n" + `name = "a"` + "\n" + `literals = ["` + secret + `"]` + "\n}",
		"kustomization_overlay.merge":    `secret_generator {` + "\n" + `name = "a"` + "\n" + `behavior = "merge"` + "\n" + `literals = ["a=` + secret + `"]` + "\n}",
		"kustomization_overlay.patch":    "patches {\n" + `patch = "` + manifest + `"` + "\n}",
		"kustomization_overlay.files":    `resources = ["a.yaml", "b.yaml"]` + "\n" + `files = { "a.yaml" = "` + manifest + `", "b.yaml" = "` + manifest + `" }`,
		"kustomization_overlay.file":     `secret_generator {` + "\n" + `name = "a"` + "\n" + `files = ["a=` + secret + `"]` + "\n}",
		"kustomization_overlay.env":      `secret_generator {` + "\n" + `name = "a"` + "\n" + `envs = ["e"]` + "\n}\n" + `files = { e = "a: ` + secret + `" }`,
		"kustomization_overlay.text":     `resources = ["` + manifest + `"]`,
		"kustomization_documents.code":   `content = "{kind: Secret, stringData: {key: $${` + secret + `}}}"` + "\nvars = {}",
		"kustomization_overlay.values":   "helm_charts {\n" + `values_inline = "` + secret + `"` + "\n}",
		"kustomization_documents.syntax": `content = "` + manifest + `}"`,
		"kustomization_documents.base64": `content = "` + strings.Replace(manifest, "stringData", "data", 1) + `"`,
		"kustomization_documents.vars":   `content = "$${tonumber(key)}"` + "\n" + `vars = { key = "` + secret + `" }`,
	}
	// Each on its own, since an error in validation ends the plan.
	s := newStack(t, nil)
	for address, body := range sources {
		kind, name, _ := strings.Cut(address, ".")
		s.write(files{"main.tf": fmt.Sprintf("data %q %q {\n%s\n}\n", kind, name, body)})
		failures := s.try("plan").Errors
		if len(failures) == 0 {
			t.Errorf("%s: no error", address)
		}
		for _, failure := range failures {
			wantHidden(t, fmt.Sprint(failure, failure.Snippet), secret)
		}
	}
}
