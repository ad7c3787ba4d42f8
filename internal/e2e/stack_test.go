//go:build integration

package e2e

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

type files = map[string]string

// stack is a root module on a cluster. Its methods fail the test on an error.
type stack struct {
	testbed.Workspace
	t       *testing.T
	cluster *testbed.Cluster
	api     *apiclient.Client
	// name is the test's own. It replaces {name} in every file and argument.
	name string
	// addresses caches the address of each object by its ID.
	addresses map[string]string

	resident      *testbed.Residents
	installedCRDs []string
}

// manifestsSource reads manifests/*.yaml, into the test's namespace unless they name another.
const manifestsSource = `
data "kustomization_documents" "app" {
  pattern           = "manifests/*.yaml"
  default_namespace = "{name}"
}
`

// moduleCall applies manifestsSource.
func moduleCall(inputs string) string {
	return manifestsSource + fmt.Sprintf(`
module "app" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_documents.app
  %s
}
`, inputs)
}

func newStack(t *testing.T, content files) *stack {
	t.Helper()
	return newStackOn(t, terraform, shared, content)
}

func newStackOn(t *testing.T, cli testbed.Terraform, cluster *testbed.Cluster, content files) *stack {
	t.Helper()
	s := layOutStack(t, cli, cluster, content)
	s.init()
	return s
}

// layOutStack leaves init to the caller.
func layOutStack(t *testing.T, cli testbed.Terraform, cluster *testbed.Cluster, content files) *stack {
	t.Helper()
	s := openStack(t, cli, cluster, t.TempDir())
	must(t, os.CopyFS(filepath.Join(s.Dir, "modules"), os.DirFS(filepath.Join(testbed.Root(), "modules"))))
	s.write(files{"versions.tf": testbed.RequiredProviders})
	s.write(content)
	_, err := s.api.Apply(t.Context(), manifest.Fields{"apiVersion": "v1", "kind": "Namespace", "metadata": manifest.Fields{"name": s.name}})
	must(t, err)
	return s
}

func (s *stack) init() {
	s.t.Helper()
	must(s.t, s.QuickInit(s.t.Context()))
}

func openStack(t *testing.T, cli testbed.Terraform, cluster *testbed.Cluster, dir string) *stack {
	t.Helper()
	api, err := apiclient.New(cluster)
	must(t, err)
	// Each command starts each provider several times, and would make keys for every start.
	// Tests run side by side, so further threads would only spin while they wait for work.
	env := []string{"TF_DISABLE_PLUGIN_TLS=1", "GOMAXPROCS=1", "GOGC=800"}
	return &stack{
		Workspace: testbed.Workspace{Terraform: cli, Dir: dir, Kubeconfig: cluster.Kubeconfig, Env: env},
		t:         t,
		cluster:   cluster,
		api:       api,
		name:      fmt.Sprintf("test-%08x", crc32.ChecksumIEEE([]byte(dir))),
	}
}

func (s *stack) expand(text string) string { return strings.ReplaceAll(text, "{name}", s.name) }

func (s *stack) write(content files) {
	s.t.Helper()
	for path, text := range content {
		must(s.t, testbed.WriteFiles(s.Dir, files{path: s.expand(text)}))
	}
}

// edit replaces text that the file must hold.
func (s *stack) edit(path, old, replacement string) {
	s.t.Helper()
	text, old := readFile(s.t, filepath.Join(s.Dir, path)), s.expand(old)
	if !strings.Contains(text, old) {
		s.t.Fatalf("%s does not hold %q", path, old)
	}
	s.write(files{path: strings.ReplaceAll(text, old, replacement)})
}

func (s *stack) run(command string, args ...string) string {
	s.t.Helper()
	output, err := s.Run(s.t.Context(), command, args...)
	must(s.t, err)
	return output
}

// try leaves Terraform's errors to the caller.
func (s *stack) try(command string, args ...string) testbed.Report {
	s.t.Helper()
	report, err := s.Report(s.t.Context(), command, args...)
	must(s.t, err)
	return report
}

func (s *stack) do(command string, args ...string) testbed.Report {
	s.t.Helper()
	report := s.try(command, args...)
	if len(report.Errors) > 0 {
		s.t.Fatalf("%s failed:\n%v", command, report.Errors)
	}
	return report
}

// converge applies, and checks that the next plan is empty.
func (s *stack) converge() testbed.Report {
	s.t.Helper()
	report := s.do("apply")
	s.wantEmptyPlan()
	return report
}

func (s *stack) wantEmptyPlan() {
	s.t.Helper()
	if changes := s.do("plan").Changes; len(changes) > 0 {
		s.t.Fatalf("the plan is not empty: %v\n%s", changes, s.run("plan"))
	}
}

// wantError runs a command that must fail, and mention each of the texts.
func (s *stack) wantError(command string, texts ...string) testbed.Report {
	s.t.Helper()
	report := s.try(command)
	s.wantMention(report.Errors, texts...)
	return report
}

func (s *stack) wantMention(diagnostics []testbed.Diagnostic, texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if !strings.Contains(fmt.Sprint(diagnostics), s.expand(text)) {
			s.t.Fatalf("no diagnostic mentions %q:\n%v", s.expand(text), diagnostics)
		}
	}
}

func (s *stack) wantNoWarning(report testbed.Report) {
	s.t.Helper()
	if len(report.Warnings) > 0 {
		s.t.Fatalf("warnings: %v", report.Warnings)
	}
}

// wantNoDrift is wantNoWarning for a build that has warnings of its own.
func (s *stack) wantNoDrift(report testbed.Report) {
	s.t.Helper()
	for _, warning := range report.Warnings {
		if strings.Contains(warning.Address, "kustomization_check") {
			s.t.Error(warning)
		}
	}
}

// changes maps the ID of an object to the action on it.
type changes = map[string]string

func (s *stack) wantChanges(report testbed.Report, want changes) {
	s.t.Helper()
	expanded := changes{}
	for id, action := range want {
		expanded[s.expand(id)] = action
	}
	if diff := cmp.Diff(expanded, report.ObjectChanges()); diff != "" {
		s.t.Fatalf("changes (-want +got):\n%s", diff)
	}
}

// wantOnlyUpdates returns the IDs that were updated.
func (s *stack) wantOnlyUpdates(report testbed.Report) []string {
	s.t.Helper()
	actions := report.ObjectChanges()
	for id, action := range actions {
		if action != "update" {
			s.t.Errorf("%s: %s, want update", id, action)
		}
	}
	return slices.Sorted(maps.Keys(actions))
}

// wantOrder checks that the step on each address ended before the next one's began.
func (s *stack) wantOrder(report testbed.Report, addresses ...string) {
	s.t.Helper()
	position := func(event, address string) int {
		return slices.IndexFunc(report.Steps, func(step string) bool {
			return strings.HasPrefix(step, event) && strings.Contains(step, s.expand(address)) && !strings.Contains(step, "terraform_data.")
		})
	}
	for i, later := range addresses[1:] {
		if end := position("end", addresses[i]); end < 0 || position("start", later) < end {
			s.t.Errorf("%s did not end before %s began:\n%s", addresses[i], later, strings.Join(report.Steps, "\n"))
		}
	}
}

// state runs a subcommand of terraform state.
func (s *stack) state(args ...string) string {
	s.t.Helper()
	for i, arg := range args {
		args[i] = s.expand(arg)
	}
	output, err := testbed.Output(s.Command(s.t.Context(), append([]string{"state"}, args...)...))
	must(s.t, err)
	return output
}

func (s *stack) output(name string) string {
	s.t.Helper()
	return strings.TrimSpace(s.run("output", "-json", name))
}

func (s *stack) kubectl(args ...string) string {
	s.t.Helper()
	output, err := s.tryKubectl(args...)
	must(s.t, err)
	return output
}

func (s *stack) tryKubectl(args ...string) (string, error) {
	expanded := make([]string, len(args))
	for i, arg := range args {
		expanded[i] = s.expand(arg)
	}
	return s.cluster.Kubectl(s.t.Context(), "", expanded...)
}

// installCRDs applies a file of CRDs with kubectl, as another team would.
func (s *stack) installCRDs(path string) {
	s.t.Helper()
	s.kubectl("apply", "--server-side", "-f", filepath.Join(s.Dir, path))
	s.kubectl("wait", "--for=condition=Established", "-f", filepath.Join(s.Dir, path))
	s.installedCRDs = append(s.installedCRDs, path)
	s.stopResident()
}

// live returns a JSONPath of an object, such as deployment/web, in the test's namespace.
func (s *stack) live(object, path string) string {
	s.t.Helper()
	return s.kubectl("get", "-n", s.name, object, "-o", "jsonpath={"+path+"}")
}

func (s *stack) wantLive(object, path, want string) {
	s.t.Helper()
	if got := s.live(object, path); got != s.expand(want) {
		s.t.Fatalf("%s %s = %q, want %q", object, path, got, s.expand(want))
	}
}

// wantGone checks that none of the kinds has an object in the test's namespace.
func (s *stack) wantGone(kinds string) {
	s.t.Helper()
	if left := s.kubectl("get", "-n", s.name, kinds, "-o", "name"); left != "" {
		s.t.Fatalf("still there:\n%s", left)
	}
}

// meanwhile runs work again and again until the returned function is called, as a controller would.
func meanwhile(work func()) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stopping:
				return
			case <-time.After(time.Second):
				work()
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

func (s *stack) finishRollouts() { s.api.FinishRollouts(s.t.Context(), s.name) }
func (s *stack) completeJobs()   { s.api.CompleteJobs(s.t.Context(), s.name) }

// liveObjects returns what a cluster holds for the manifests in a file or directory, by ID.
func liveObjects(t *testing.T, cluster *testbed.Cluster, path string) map[string]manifest.Fields {
	t.Helper()
	output, err := cluster.Kubectl(t.Context(), "", "get", "-f", path, "-o", "json")
	must(t, err)
	var list manifest.Fields
	must(t, json.Unmarshal([]byte(output), &list))
	objects := map[string]manifest.Fields{}
	for _, item := range manifest.Items(list, "items") {
		objects[manifest.Object{Fields: item}.ID().String()] = item
	}
	return objects
}

// deployment is a manifest with one container, which gets the extra fields.
func deployment(name, image, extra string) string {
	return workload("Deployment", name, "", fmt.Sprintf("image: %q, %s", image, extra))
}

func workload(kind, name, spec, container string) string {
	return fmt.Sprintf(`
---
apiVersion: apps/v1
kind: %[1]s
metadata: {name: %[2]s}
spec:
  selector: {matchLabels: {app: %[2]s}}
  template:
    metadata: {labels: {app: %[2]s}}
    spec:
      containers: [{name: main, %[4]s}]
  %[3]s
`, kind, name, spec, container)
}
