package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// printFirstApplies takes a kustomization from an empty cluster to all its objects, through each module.
func (b *bench) printFirstApplies(ctx context.Context, dir string) error {
	fmt.Printf("%s/%s, %d cores, one run of %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), shortName(dir))
	fmt.Println("| Module | Applies | CPU | Wall | Memory | State |")
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	config := fmt.Sprintf(buildConfig, dir) + fmt.Sprintf(moduleConfig, "build")
	for _, module := range []struct{ name, config string }{{"kubectl", throughKubectl(config)}, {"kustomization", config}} {
		workspace, _, err := b.onNewCluster(ctx, 0, map[string]string{"main.tf": module.config})
		if err != nil {
			return err
		}
		applies, err := converge(ctx, workspace)
		if err != nil {
			return err
		}
		state, err := os.Stat(filepath.Join(workspace.Dir, "terraform.tfstate"))
		if err != nil {
			return err
		}
		var total cost
		for _, apply := range applies {
			total = cost{total.cpu + apply.cpu, total.wall + apply.wall, max(total.memory, apply.memory)}
		}
		fmt.Printf("| `modules/%s` | %d | %s | %.1f MB |\n", module.name, len(applies), total, float64(state.Size())/1e6)
		b.stopClusters()
	}
	return nil
}

// converge applies, and does so again if objects were held back for their CRD.
func converge(ctx context.Context, workspace testbed.Workspace) (applies []cost, err error) {
	for again := true; again && err == nil && len(applies) < 2; {
		var output strings.Builder
		command := workspace.Command(ctx, "apply", "-auto-approve", "-no-color")
		command.Stdout = &output
		var apply cost
		apply, err = measure(command)
		applies, again = append(applies, apply), strings.Contains(output.String(), "held back")
	}
	return applies, err
}
