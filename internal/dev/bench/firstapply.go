package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// plainKubectlConfig is the least that applies a build with alekc/kubectl.
const plainKubectlConfig = plainLocals + `
resource "kubectl_manifest" "object" {
  for_each          = local.ids
  yaml_body         = local.manifests[each.key]
  server_side_apply = true
  wait_for_rollout  = false
}
`

// printFirstApplies takes a kustomization from an empty cluster to all its objects, through each module.
func (b *bench) printFirstApplies(ctx context.Context, dir string) error {
	fmt.Printf("one run of %s\n\n", shortName(dir))
	fmt.Println("| Module | Applies | CPU | Wall | Memory | State |")
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	for _, m := range []module{kubectlModule, mainModule} {
		first, err := b.firstApply(ctx, 0, map[string]string{"main.tf": m.applying(dir)})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d | %s |\n", m, first.applies, first)
	}
	return nil
}

// printGrowth applies so many generated objects, and ten times as many. A plain
// kubectl_manifest shows how much of the growth is Terraform's own.
func (b *bench) printGrowth(ctx context.Context, objects int) error {
	fmt.Print("one first apply of each\n\n")
	fmt.Println("| Through | Objects | CPU | Wall | Memory | State | CPU ratio |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|")
	source := fmt.Sprintf(buildConfig, "app")
	for _, way := range []struct{ name, config string }{
		{"modules/kubectl", kubectlModule.call("build")}, {"kubectl_manifest", plainKubectlConfig},
	} {
		var all []install
		for _, objects := range []int{objects, 10 * objects} {
			first, err := b.firstApply(ctx, objects, map[string]string{"main.tf": source + way.config, "versions.tf": testbed.RequiringAlso(kubectlModule.applier)})
			if err != nil {
				return err
			}
			all = append(all, first)
			fmt.Printf("| `%s` | %d | %s | %.1f |\n", way.name, objects, first, first.cpu.Seconds()/all[0].cpu.Seconds())
		}
	}
	return nil
}

// install is what it took to bring an empty cluster to all the objects.
type install struct {
	cost
	applies   int
	stateSize int64
}

func (i install) String() string {
	return fmt.Sprintf("%s | %.1f MB", i.cost, float64(i.stateSize)/1e6)
}

// firstInstall starts each run on an empty cluster.
func (b *bench) firstInstall(config string) preparer {
	return func(ctx context.Context) (job, error) {
		return func() (cost, error) {
			first, err := b.firstApply(ctx, 0, map[string]string{"main.tf": config})
			return first.cost, err
		}, nil
	}
}

func (b *bench) firstApply(ctx context.Context, objects int, files map[string]string) (install, error) {
	defer b.stopClusters()
	workspace, _, err := b.onNewCluster(ctx, objects, files)
	if err != nil {
		return install{}, err
	}
	applies, err := converge(ctx, workspace)
	if err != nil {
		return install{}, err
	}
	state, err := os.Stat(filepath.Join(workspace.Dir, "terraform.tfstate"))
	if err != nil {
		return install{}, err
	}
	var total cost
	for _, apply := range applies {
		total = cost{total.cpu + apply.cpu, total.wall + apply.wall, max(total.memory, apply.memory)}
	}
	return install{total, len(applies), state.Size()}, nil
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
