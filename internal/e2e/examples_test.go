//go:build integration

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// Each example converges in so many applies, and then takes a one-letter edit as one update.
var examples = map[string]struct {
	applies                int
	file, old, replacement string
	updated                string
}{
	"chart":            {1, "main.tf", "replicas = 2", "replicas = 3", "apps/Deployment/mailer/mailer"},
	"custom-resources": {2, "manifests/backup.yaml", "0 3", "0 4", "storage.example.com/Backup/_/nightly"},
	"documents":        {1, "main.tf", "red = 10", "red = 11", "_/ResourceQuota/team-red/pods"},
	"external-crds":    {2, "manifests/issuer.yaml", "team-a", "team-b", "certificates.example.com/ClusterIssuer/_/public"},
	"from-helm":        {1, "main.tf", "64mb", "65mb", "apps/Deployment/default/cache"},
	"import":           {1, "manifests/app.yaml", "legacy:1", "legacy:2", "apps/Deployment/legacy/legacy"},
	"in-memory-files":  {1, "main.tf", "replicas = 3", "replicas = 4", "apps/Deployment/queue/queue"},
	"late-values":      {1, "main.tf", `"1.0"`, `"1.1"`, "apps/Deployment/ledger/ledger"},
	"one-apply":        {1, "main.tf", "80%", "90%", "monitoring.example.com/Alert/alerts/disk"},
	"plain-directory":  {1, "manifests/web/settings.json", "Team A", "Team B", "_/ConfigMap/wiki/wiki"},
	"shared-build":     {1, "manifests/ci.yaml", "registry-a", "registry-b", "_/ServiceAccount/ci/default"},
	"shop":             {1, "main.tf", "1.4.0", "1.4.1", "apps/Deployment/shop-dev/shop"},
	"takeover":         {1, "manifests/app.yaml", "light", "night", "_/ConfigMap/notes/notes"},
	"templates":        {1, "main.tf", "light", "night", "apps/Deployment/blog/blog"},
}

func TestExamples(t *testing.T) {
	t.Parallel()
	entries, err := os.ReadDir(filepath.Join(testbed.Root(), "examples"))
	must(t, err)
	for _, entry := range entries {
		if slices.Contains([]string{"production", "chart-password", "write-only-secret", "kbst-tiers", "without-module", "from-flux", "from-argo-cd"}, entry.Name()) {
			continue // Each has a test of its own.
		}
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			example, known := examples[entry.Name()]
			if !known {
				t.Fatal("add this example to the table")
			}
			dir, err := testbed.CopyExample(t.TempDir(), entry.Name())
			must(t, err)
			s := openStack(t, terraform, shared, dir)
			s.init()
			if entry.Name() == "one-apply" {
				s.passCredentials()
			}
			if entry.Name() == "import" {
				s.kubectl("apply", "-k", dir+"/manifests")
			}

			for range example.applies - 1 {
				s.wantMention(s.do("apply").Warnings, example.updated)
			}
			// kubernetes_manifest warns on every import.
			if warnings := s.do("apply").Warnings; len(warnings) > 0 && entry.Name() != "import" {
				t.Errorf("warnings: %v", warnings)
			}
			s.edit(example.file, example.old, example.replacement)
			// Whatever had not converged would change here too.
			s.wantChanges(s.do("apply"), changes{example.updated: "update"})
		})
	}
}

func TestInlineContentUpdatesInPlace(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall("")})
	s.edit("main.tf", `pattern           = "manifests/*.yaml"`, `content = yamlencode({ apiVersion = "v1", kind = "ConfigMap", metadata = { name = "a" }, data = { letter = "x" } })`)
	s.do("apply")
	s.edit("main.tf", `"x"`, `"y"`)
	s.wantChanges(s.converge(), changes{"_/ConfigMap/{name}/a": "update"})
	s.wantLive("configmap/a", ".data.letter", "y")
}
