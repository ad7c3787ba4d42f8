//go:build integration

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// firstBlock returns a page's first code block in that language.
func firstBlock(t *testing.T, page, language string) string {
	t.Helper()
	_, rest, found := strings.Cut(page, "```"+language+"\n")
	if !found {
		t.Fatalf("the page has no %s block", language)
	}
	block, _, _ := strings.Cut(rest, "\n```")
	return block
}

func TestREADMEExample(t *testing.T) {
	t.Parallel()
	block := firstBlock(t, readFile(t, filepath.Join(testbed.Root(), "README.md")), "hcl")

	// The block names ~/.kube/config, and each CLI has a home of its own.
	cli := newCLI(t, testbed.Current, "terraform")
	must(t, testbed.WriteFiles(cli.Home, files{".kube/config": readFile(t, shared.Kubeconfig)}))
	s := newStackOn(t, cli, shared, files{
		"versions.tf": "", "main.tf": block,
		"manifests/web.yaml": strings.Replace(deployment("web", "example.com/shop", ""), "{name: web}", "{name: web, namespace: {name}}", 1),
	})
	s.wantNoWarning(s.converge())
	s.wantLive("deployment/web", "..image", "example.com/shop:1.4.0")
}

// Follows the production guide from top to bottom.
func TestProductionGuide(t *testing.T) {
	t.Parallel()
	dir, err := testbed.CopyExample(t.TempDir(), "production")
	must(t, err)
	s := openStack(t, terraform, shared, dir)
	s.name = "store-prod"
	const schedule, migrate, store = "backups.example.com/Schedule/{name}/uploads", "batch/Job/{name}/migrate", "apps/Deployment/{name}/store"
	s.write(files{"terraform.tfvars": `environment = "dev"` + "\n" + `image_tag = "1.0"` + "\n" + `timeout = "3m"` + "\n" + `decrypted_secrets = "DATABASE_PASSWORD=swordfish\n"`})
	s.init()
	s.wantMention(s.do("plan").Warnings, "Schedule/store-dev/uploads")
	s.edit("terraform.tfvars", "dev", "prod")

	s.edit("main.tf", "  files =", "  # files =")
	s.wantError("plan", "Encrypted with SOPS", "_/Secret/{name}/store")
	s.edit("main.tf", "  # files =", "  files =")

	defer meanwhile(s.completeJobs)()
	stopNodes := meanwhile(s.finishRollouts)
	wantHidden(t, s.run("apply", "-auto-approve"), "swordfish")
	s.wantChanges(s.do("apply"), changes{schedule: "create"})
	s.wantLive("secret/store", ".data.DATABASE_PASSWORD", encode("swordfish"))
	s.wantLive("jobs,deployments", ".items[*].metadata.name", "migrate backups store")
	s.wantLive("service/store", ".spec.clusterIP", strings.Trim(s.output("address"), `"`))

	s.edit("terraform.tfvars", "1.0", "1.1")
	s.run("plan", "-out=tfplan")
	guide := readFile(t, filepath.Join(testbed.Root(), "docs/guides/production.md"))
	s.wantInOrder(s.review("tfplan"), firstBlock(t, guide, "text"), firstBlock(t, guide, "diff"))
	report := s.do("apply")
	s.wantChanges(report, changes{migrate: "replace", store: "update"})
	s.wantOrder(report, `setup["`+migrate, `workloads["`+store)

	s.edit("charts/backups/templates/crd.yaml", "cron: {", "keep: {type: integer}\n                cron: {")
	s.edit("base/backup.yaml", "  cron:", "  keep: 7\n  cron:")
	s.wantMention(s.do("apply").Warnings, schedule)
	s.wantChanges(s.do("apply"), changes{schedule: "update"})

	stopNodes()
	s.edit("terraform.tfvars", "1.1", "1.2")
	s.edit("terraform.tfvars", "3m", "15s")
	s.wantError("apply", "timed out", store)
	s.wantMention(s.do("apply").Warnings, store+" has not rolled out")
	defer meanwhile(s.finishRollouts)()
	s.edit("terraform.tfvars", "1.2", "1.1")
	s.edit("terraform.tfvars", "15s", "3m")
	s.wantNoWarning(s.do("apply"))

	s.edit("base/store.yaml", "ame: uploads", "ame: files")
	s.wantError("plan", "prevent_destroy", "_/PersistentVolumeClaim/{name}/uploads")
	must(t, os.Rename(filepath.Join(dir, "release.tf.example"), filepath.Join(dir, "release.tf")))
	if action := s.do("plan").ObjectChanges()[s.expand("_/PersistentVolumeClaim/{name}/uploads")]; action != "delete" {
		t.Errorf("the claim's action is %q", action)
	}

	must(t, os.Remove(filepath.Join(dir, "release.tf")))
	s.state("rm", "module.store.module.shared.terraform_data.protected")
	if action := s.do("plan", "-destroy").ObjectChanges()[s.expand("_/Namespace/_/{name}")]; action != "delete" {
		t.Errorf("the Namespace's action is %q", action)
	}
}
