//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// Follows the guide to moving in from each resource that a test can install.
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
			s.init()
			s.do("apply")
			s.write(files{"imports.tf": ""})
			s.takeOver("HashiCorp", "kubectl", "kubectl-client-side-apply")
			s.wantEmptyPlan()

			s.edit("manifests/all.yaml", "kept: a, dropped: b", "kept: c")
			s.wantChanges(s.converge(), changes{"_/ConfigMap/{name}/settings": "update"})
			s.wantLive("configmap/settings", ".data", `{"kept":"c"}`)
			s.wantLive("secrets,configmaps", "..uid", uids)
		})
	}
}
