package main

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

const (
	buildConfig     = "data \"kustomization_build\" \"app\" {\n  path = %q\n}\n"
	documentsConfig = "data \"kustomization_documents\" \"app\" {\n  pattern = \"app/base/app*.yaml\"\n}\n"

	overlaysConfig = `
data "kustomization_overlay" "app" {
  count       = 20
  resources   = ["app/base"]
  namespace   = "team-${count.index}"
  name_prefix = "live-"
  labels {
    pairs             = { tier = "live" }
    include_selectors = true
  }
  images {
    name    = "example.com/server"
    new_tag = "2"
  }
  patches {
    patch = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: app0}, spec: {replicas: 5}}"
  }
}
`
	// Terraform decodes the whole data source again for each instance that refers to it, so a plain resource goes through locals.
	plainLocals = `
locals {
  ids       = data.kustomization_build.app.ids
  ids_prio  = data.kustomization_build.app.ids_prio
  manifests = data.kustomization_build.app.manifests
}
`
	tierConfig = `
resource "kubernetes_manifest" "tier%[1]d" {
  for_each   = local.ids_prio[%[1]d]
  manifest   = jsondecode(local.manifests[each.key])
  depends_on = [%[2]s]
}
`
	// Each configuration of the kubernetes provider has a request limit of its own.
	halvesConfig = `
provider "kubernetes" {}
provider "kubernetes" {
  alias = "second"
}
data "kustomization_overlay" "half" {
  count       = 2
  resources   = ["app/base"]
  name_prefix = "half${count.index}-"
}
module "first" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_overlay.half[0]
}
module "second" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_overlay.half[1]
  providers     = { kubernetes = %s }
}
`
	// A mock leaves the module's own evaluation, without its provider's.
	mockedPlan = "mock_provider %q {}\nrun \"plan\" {\n  command = plan\n}\n"
)

type bench struct {
	testbed.Scratch
	clusters       []*testbed.Cluster
	appliedConfigs map[string]testbed.Workspace
}

func newBench(scratch testbed.Scratch) *bench {
	return &bench{Scratch: scratch, appliedConfigs: map[string]testbed.Workspace{}}
}

type preparer = func(context.Context) (job, error)

func (b *bench) rows(dirs, replanDirs []string) []row {
	var rows []row
	for _, dir := range dirs {
		rows = append(rows, row{"Plan that reads " + shortName(dir), "`kustomize build`", b.plan(0, fmt.Sprintf(buildConfig, dir)), b.kustomize(0, dir)})
	}
	rows = append(rows,
		row{"`kustomization_build`, 1,000 objects", "`kustomize build`", b.plan(1000, fmt.Sprintf(buildConfig, "app")), b.kustomize(1000, "app")},
		row{"20 overlays of 12 objects", "An empty plan", b.plan(12, overlaysConfig), b.plan(0, "")},
		row{"`kustomization_documents`, 3,000 objects", "300 objects", b.plan(3000, documentsConfig), b.plan(300, documentsConfig)},
		row{"The module's evaluation, 1,000 objects", "100 objects", b.mockedPlan(mainModule, 1000), b.mockedPlan(mainModule, 100)},
	)

	name, dir := "48 objects", "app"
	for _, dir = range replanDirs {
		name = shortName(dir)
	}
	module := mainModule.applying(dir)
	tiers := fmt.Sprintf(buildConfig, dir) + plainLocals +
		fmt.Sprintf(tierConfig, 0, "") + fmt.Sprintf(tierConfig, 1, "kubernetes_manifest.tier0") + fmt.Sprintf(tierConfig, 2, "kubernetes_manifest.tier1")
	return append(rows,
		row{"Empty re-plan of " + name, "Three plain tiers", b.replan(module), b.replan(tiers)},
		row{"Empty re-plan of " + name + " through " + kubectlModule.String(), mainModule.String(), b.replan(kubectlModule.applying(dir)), b.replan(module)},
		b.foreignCRDRow(),
		row{"Re-plan with `-parallelism=30`", "The default, 10", b.replan(module, "-parallelism=30"), b.replan(module)},
		row{"Re-plan with `-refresh=false`", "With a refresh", b.replan(module, "-refresh=false"), b.replan(module)},
		row{"Re-plan of 96 objects, on two provider aliases", "On one", b.replan(fmt.Sprintf(halvesConfig, "kubernetes.second")), b.replan(fmt.Sprintf(halvesConfig, "kubernetes"))},
	)
}

func shortName(dir string) string {
	parts := strings.Split(filepath.ToSlash(dir), "/")
	return "`" + strings.Join(parts[max(0, len(parts)-3):], "/") + "`"
}

func (b *bench) workspace(ctx context.Context, kubeconfig string, objects int, extra map[string]string) (testbed.Workspace, error) {
	files := synthetic(objects)
	maps.Copy(files, extra)
	return b.NewWorkspace(ctx, kubeconfig, files)
}

func (b *bench) plan(objects int, config string) preparer {
	return func(ctx context.Context) (job, error) {
		workspace, err := b.workspace(ctx, "", objects, map[string]string{"main.tf": config})
		return func() (cost, error) { return measure(workspace.Command(ctx, "plan")) }, err
	}
}

func (b *bench) mockedPlan(m module, objects int) preparer {
	return func(ctx context.Context) (job, error) {
		workspace, err := b.workspace(ctx, "", objects, map[string]string{
			"versions.tf":     testbed.RequiringAlso(m.applier),
			"main.tf":         documentsConfig + m.call("documents"),
			"plan.tftest.hcl": fmt.Sprintf(mockedPlan, path.Base(m.applier)),
		})
		return func() (cost, error) { return measure(workspace.Command(ctx, "test")) }, err
	}
}

func (b *bench) kustomize(objects int, dir string) preparer {
	return func(ctx context.Context) (job, error) {
		workspace, err := b.workspace(ctx, "", objects, nil)
		workspace.Program = testbed.Current.Path("kustomize")
		return func() (cost, error) { return measure(workspace.Command(ctx, "build", dir)) }, err
	}
}

// replan plans a configuration that has been applied to a cluster of its own.
func (b *bench) replan(config string, flags ...string) preparer {
	return func(ctx context.Context) (job, error) {
		workspace, applied := b.appliedConfigs[config]
		if applied {
			return emptyPlan(ctx, workspace, flags...), nil
		}
		workspace, _, err := b.onNewCluster(ctx, 48, map[string]string{"main.tf": config})
		if err == nil {
			_, err = converge(ctx, workspace)
		}
		b.appliedConfigs[config] = workspace
		return emptyPlan(ctx, workspace, flags...), err
	}
}

func emptyPlan(ctx context.Context, workspace testbed.Workspace, flags ...string) job {
	return func() (cost, error) {
		return measure(workspace.Command(ctx, append([]string{"plan", "-detailed-exitcode"}, flags...)...))
	}
}

func (b *bench) onNewCluster(ctx context.Context, objects int, extra map[string]string) (testbed.Workspace, *testbed.Cluster, error) {
	cluster, err := testbed.StartCluster(ctx)
	if err != nil {
		return testbed.Workspace{}, nil, err
	}
	b.clusters = append(b.clusters, cluster)
	workspace, err := b.workspace(ctx, cluster.Kubeconfig, objects, extra)
	return workspace, cluster, err
}

func (b *bench) stopClusters() {
	for _, cluster := range b.clusters {
		cluster.Stop()
	}
	b.clusters = nil
	clear(b.appliedConfigs)
}
