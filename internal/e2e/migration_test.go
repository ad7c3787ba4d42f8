//go:build integration

package e2e

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// Follows the migration guide from each resource that a test can install.
func TestMigrationKeepsObjects(t *testing.T) {
	t.Parallel()
	for resource, argument := range map[string]string{
		"kubernetes_manifest": "manifest = jsondecode(data.kustomization_documents.app.manifests[each.key])",
		"kubectl_manifest":    "yaml_body = data.kustomization_documents.app.manifests[each.key]",
	} {
		t.Run(resource, func(t *testing.T) {
			t.Parallel()
			s := newStack(t, files{
				"versions.tf": testbed.RequiringAlso("alekc/kubectl"),
				"main.tf":     manifestsSource + fmt.Sprintf("resource %q \"old\" {\n for_each = data.kustomization_documents.app.ids\n %s\n}", resource, argument),
				"manifests/all.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {user: me}\n" +
					"---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {kept: a, dropped: b}\n",
			})
			s.do("apply")
			uids := s.live("secrets,configmaps", "..uid")

			s.write(files{
				"main.tf":    moduleCall(""),
				"imports.tf": exampleFile(t, "import", "imports.tf") + strings.Replace(exampleFile(t, "import", "removed.tf.example"), "kubectl_manifest", resource, 1),
			})
			s.run("init")
			s.do("apply")
			s.write(files{"imports.tf": ""})
			s.takeOverFields()
			s.wantEmptyPlan()

			s.edit("manifests/all.yaml", "kept: a, dropped: b", "kept: c")
			s.wantChanges(s.converge(), changes{"_/ConfigMap/{name}/settings": "update"})
			s.wantLive("configmap/settings", ".data", `{"kept":"c"}`)
			s.wantLive("secrets,configmaps", "..uid", uids)
		})
	}
}

// takeOverFields is the guide's command for a build that exists only in HCL.
func (s *stack) takeOverFields() {
	s.t.Helper()
	console := s.Command(s.t.Context(), "console")
	console.Stdin = strings.NewReader(`base64encode(join("\n", values(data.kustomization_documents.app.manifests)))`)
	output, err := testbed.Output(console)
	must(s.t, err)
	manifests, err := base64.StdEncoding.DecodeString(strings.Trim(output, "\"\n"))
	must(s.t, err)
	_, err = s.cluster.Kubectl(s.t.Context(), string(manifests), "apply", "--server-side", "--field-manager=Terraform", "-f", "-")
	must(s.t, err)
}
