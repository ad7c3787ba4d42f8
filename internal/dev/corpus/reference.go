package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/build"
)

// installReference installs the kustomize CLI that has the provider's library.
// Releases differ in what they print, and conda-forge's can be another one.
func installReference(ctx context.Context, scratch testbed.Scratch) error {
	install := exec.CommandContext(ctx, "go", "install", "sigs.k8s.io/kustomize/kustomize/v5@"+build.KustomizeVersion)
	install.Env = append(os.Environ(), "GOBIN="+scratch.Dir)
	_, err := testbed.Output(install)
	return err
}

func kustomizeBuild(ctx context.Context, scratch testbed.Scratch, dir string) (map[string]manifest.Fields, error) {
	output, err := testbed.Output(testbed.Command(ctx, scratch.Home, filepath.Join(scratch.Dir, "kustomize"), "build", dir))
	if err != nil {
		return nil, err
	}
	objects := map[string]manifest.Fields{}
	for document := range strings.SplitSeq(output, "\n---\n") {
		fields, err := decode(document + "\n")
		if err != nil {
			return nil, err
		}
		if fields != nil {
			objects[manifest.Object{Fields: fields}.ID().String()] = fields
		}
	}
	return objects, nil
}
