package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

const compareConfig = `
data "kustomization_build" "normalized" {
  path = %[1]q
}

data "kustomization_build" "exact" {
  path      = %[1]q
  normalize = false
}

data "kustomization_overlay" "exact" {
  root      = %[1]q
  normalize = false
%[2]s
}

output "result" {
  value = {
    hash      = data.kustomization_build.normalized.id
    manifests = { path = data.kustomization_build.exact.manifests, overlay = data.kustomization_overlay.exact.manifests }
  }
}
`

// compare checks that a path, and the same kustomization as overlay blocks, give
// the CLI's objects. The hash shows whether a change moved the normalized output.
func compare(ctx context.Context, scratch testbed.Scratch, entry entry) (string, error) {
	want, err := kustomizeBuild(ctx, scratch, entry.dir)
	if err != nil {
		return "", err
	}
	blocks, err := overlayBlocks(entry.dir)
	if err != nil {
		return "", err
	}
	workspace, err := scratch.NewWorkspace(ctx, "", map[string]string{"main.tf": fmt.Sprintf(compareConfig, entry.dir, blocks)})
	if err != nil {
		return "", err
	}
	report, err := succeed(ctx, workspace, "apply")
	if err != nil {
		return "", err
	}
	var result struct {
		Hash      string
		Manifests map[string]map[string]string
	}
	if err := readOutput(ctx, workspace, "result", &result); err != nil {
		return "", err
	}

	for form, manifests := range result.Manifests {
		got := map[string]manifest.Fields{}
		for id, text := range manifests {
			if got[id], err = decode(text); err != nil {
				return "", err
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			return "", fmt.Errorf("as %s (-kustomize +provider):\n%s", form, diff)
		}
	}
	var warnings []string
	for _, warning := range report.Warnings {
		if strings.HasSuffix(warning.Address, ".normalized") {
			warnings = append(warnings, warning.Summary)
		}
	}
	return fmt.Sprintf("%3d objects  %.12s  %s", len(want), result.Hash, strings.Join(warnings, "; ")), nil
}

func decode(document string) (fields manifest.Fields, err error) {
	if json.Unmarshal([]byte(document), &fields) == nil {
		return fields, nil
	}
	return fields, yaml.Unmarshal([]byte(document), &fields)
}

func succeed(ctx context.Context, workspace testbed.Workspace, command string) (testbed.Report, error) {
	report, err := workspace.Report(ctx, command)
	if len(report.Errors) > 0 {
		err = fmt.Errorf("%s: %v", command, report.Errors)
	}
	return report, err
}

func readOutput(ctx context.Context, workspace testbed.Workspace, name string, into any) error {
	output, err := workspace.Run(ctx, "output", "-json", name)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(output), into)
}
