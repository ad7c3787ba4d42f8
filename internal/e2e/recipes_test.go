//go:build integration

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// Both tools edit the kustomization in place, so the reference is the CLI's build after the same edits.
func TestRecipesGiveTheObjectsOfFluxAndArgoCD(t *testing.T) {
	t.Parallel()
	for example, edits := range map[string][][]string{
		"from-argo-cd": {{"set", "nameprefix", "live-"}, {"set", "image", "web=example.com/web:2.0"}, {"set", "replicas", "web=2"}},
		// Flux keeps the fields of an image that it does not set, as * does.
		"from-flux": {
			{"set", "namespace", "default"}, {"set", "nameprefix", "live-"}, {"set", "image", "web=*:2.0"},
			{"add", "patch", "--kind", "Deployment", "--patch", `[{"op": "add", "path": "/spec/replicas", "value": 2}]`},
		},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			s := openExample(t, example)
			s.edit("main.tf", "  files = {", "  normalize = false\n  files = {")
			s.write(files{"output.tf": `output "objects" { value = [for text in data.kustomization_build.app.manifests : jsondecode(text)] }`})
			s.do("apply", "-target=data.kustomization_build.app")
			var got, want []manifest.Fields
			must(t, json.Unmarshal([]byte(s.output("objects")), &got))

			kustomize := func(args ...string) string {
				command := exec.CommandContext(t.Context(), testbed.Current.Path("kustomize"), args...)
				command.Dir = filepath.Join(s.Dir, "app")
				output, err := testbed.Output(command)
				must(t, err)
				return output
			}
			for _, edit := range edits {
				kustomize(append([]string{"edit"}, edit...)...)
			}
			for document := range strings.SplitSeq(kustomize("build"), "\n---\n") {
				var object manifest.Fields
				must(t, yaml.Unmarshal([]byte(document), &object))
				want = append(want, object)
			}
			if diff := cmp.Diff(want, got); diff != "" || len(got) != 2 {
				t.Errorf("(-kustomize +example):\n%s", diff)
			}
		})
	}
}

func TestMovingInFromHelmRelease(t *testing.T) {
	t.Parallel()
	dir, err := testbed.CopyExample(t.TempDir(), "from-helm")
	must(t, err)
	s := openStack(t, terraform, shared, dir)
	s.kubectl("create", "namespace", s.name)
	s.edit("main.tf", `"default"`, `"{name}"`)
	moved := files{"main.tf": readFile(t, filepath.Join(dir, "main.tf")), "removed.tf": exampleFile(t, "from-helm", "removed.tf.example")}
	s.write(files{"versions.tf": testbed.RequiringAlso("hashicorp/helm")})
	s.init()
	s.write(files{"main.tf": `
resource "helm_release" "cache" {
  name      = "cache"
  namespace = "{name}"
  chart     = "./charts/cache"
  wait      = false
  values    = [yamlencode({ password = "not-a-real-password", memory = "64mb" })]
}`})
	s.do("apply")
	identities := func() string {
		return s.live("deployment/cache", ".metadata.uid} {.spec.template") + s.live("secret/cache", ".metadata.uid} {.data")
	}
	before := identities()

	s.write(moved)
	s.do("apply")
	s.kubectl("delete", "-n", s.name, "secret", "--selector=owner=helm,name=cache")
	manager := regexp.MustCompile(`terraform-provider-helm_v[0-9.]+`).FindString(s.takeOver("-n", "helm"))
	s.takeOver(manager)
	must(t, os.Remove(filepath.Join(dir, "removed.tf")))
	if after := identities(); after != before {
		t.Fatalf("the objects went from\n%s\nto\n%s", before, after)
	}

	// Only a field that has been taken over leaves with its line.
	s.edit("charts/cache/templates/deployment.yaml", "          args: [--memory={{ .Values.memory }}]\n", "")
	s.wantChanges(s.do("apply"), changes{"apps/Deployment/{name}/cache": "update"})
	s.wantLive("deployment/cache", "..args", "")
}
