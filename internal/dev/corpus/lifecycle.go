package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/stage"
)

const lifecycleConfig = `
data "kustomization_overlay" "app" {
  resources = [%q]
%s
}

module "app" {
  source        = "./modules/%s"
  kustomization = data.kustomization_overlay.app
}
`

const editBlock = `
  patches {
    target {
      kind = %q
      name = %q
    }
    patch = jsonencode([
      { op = "replace", path = "/spec/template/spec/containers/0/image", value = "example.invalid/edited:2" },
      { op = "add", path = "/spec/template/spec/containers/0/%s", value = %s },
    ])
  }
`

// lifecycle takes an app from an empty cluster to an empty plan, gives each
// workload a new image and a first env var, and destroys it.
func lifecycle(ctx context.Context, scratch testbed.Scratch, entry entry, module string) (string, error) {
	objects, err := kustomizeBuild(ctx, scratch, entry.dir)
	if err != nil {
		return "", err
	}
	cluster, err := testbed.StartCluster(ctx)
	if err != nil {
		return "", err
	}
	defer cluster.Stop()
	if _, err := cluster.Kubectl(ctx, expectedNamespaces(objects), "apply", "-f", "-"); err != nil {
		return "", err
	}
	workspace, err := scratch.NewWorkspace(ctx, cluster.Kubeconfig, map[string]string{"main.tf": fmt.Sprintf(lifecycleConfig, entry.dir, "", module)})
	if err != nil {
		return "", err
	}

	first, err := succeed(ctx, workspace, "apply")
	applies := 1
	if err == nil && strings.Contains(fmt.Sprint(first.Warnings), "Apply again") {
		_, err = succeed(ctx, workspace, "apply")
		applies++
	}
	if err == nil {
		err = wantUpdates(ctx, workspace, "plan", 0)
	}
	if err != nil {
		return "", err
	}

	edits := editsOf(objects)
	if err := testbed.WriteFiles(workspace.Dir, map[string]string{"main.tf": fmt.Sprintf(lifecycleConfig, entry.dir, strings.Join(edits, ""), module)}); err != nil {
		return "", err
	}
	if err := wantUpdates(ctx, workspace, "apply", len(edits)); err != nil {
		return "", err
	}
	if err := wantUpdates(ctx, workspace, "plan", 0); err != nil {
		return "", err
	}
	ending, err := destroy(ctx, workspace)
	return fmt.Sprintf("%3d objects in %d applies, %d updated in place, %s", len(objects), applies, len(edits), ending), err
}

// destroy releases the objects that are marked to be kept, since modules/kustomization stops for those.
func destroy(ctx context.Context, workspace testbed.Workspace) (string, error) {
	_, err := succeed(ctx, workspace, "destroy")
	if err == nil || !strings.Contains(err.Error(), "prevent_destroy") {
		return "destroyed", err
	}
	if _, err = testbed.Output(workspace.Command(ctx, "state", "rm", "module.app.module.shared.terraform_data.protected")); err == nil {
		_, err = succeed(ctx, workspace, "destroy")
	}
	return "STOPPED at its marked objects, and destroyed after their release", err
}

// expectedNamespaces returns a manifest of the namespaces that objects use but don't define.
func expectedNamespaces(objects map[string]manifest.Fields) string {
	expected := map[string]bool{"default": true}
	for _, fields := range objects {
		name := manifest.Get[string](fields, "metadata", "namespace")
		if name != "" && objects[manifest.ID{GroupKind: manifest.Namespace, Name: name}.String()] == nil {
			expected[name] = true
		}
	}
	var documents strings.Builder
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		fmt.Fprintf(&documents, "---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s}}\n", name)
	}
	return documents.String()
}

func editsOf(objects map[string]manifest.Fields) []string {
	var edits []string
	for _, key := range slices.Sorted(maps.Keys(objects)) {
		id := manifest.Object{Fields: objects[key]}.ID()
		if id.Group != "apps" || stage.Of(id, nil) != stage.Workloads {
			continue
		}
		path, value := "env/0", `{ name = "PREPENDED", value = "1" }`
		if manifest.Items(objects[key], "spec", "template", "spec", "containers")[0]["env"] == nil {
			path, value = "env", "["+value+"]"
		}
		edits = append(edits, fmt.Sprintf(editBlock, id.Kind, id.Name, path, value))
	}
	return edits
}

func wantUpdates(ctx context.Context, workspace testbed.Workspace, command string, count int) error {
	report, err := succeed(ctx, workspace, command)
	actions := report.ObjectChanges()
	if count == 0 {
		actions = report.Changes
	}
	if err == nil && !slices.Equal(slices.Collect(maps.Values(actions)), slices.Repeat([]string{"update"}, count)) {
		err = fmt.Errorf("%s: want %d updates, got %v", command, count, report.Changes)
	}
	return err
}
