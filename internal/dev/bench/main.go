// Command bench measures whole Terraform plans, each beside what it is compared
// with. It takes more kustomization directories to measure as arguments.
package main

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"

	"terraform-provider-kustomization/internal/dev/testbed"
)

func main() {
	runs := flag.Int("runs", 3, "runs of each command; the median counts")
	only := flag.String("only", "", "a regular expression for the rows to measure")
	replan := flag.String("replan", "", "a kustomization to apply to a control plane and plan again, in place of a generated one")
	firstApply := flag.String("first-apply", "", "a kustomization whose first apply through each module to measure instead, once")
	refusals := flag.Bool("refusals", false, "measure plans that are past a limit instead")
	flag.Parse()

	testbed.Main(func(ctx context.Context, scratch testbed.Scratch) error {
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return err
		}
		b := &bench{Scratch: scratch, appliedConfigs: map[string]testbed.Workspace{}}
		defer b.stopClusters()

		if dirs := absolute(*firstApply); len(dirs) > 0 {
			return b.printFirstApplies(ctx, dirs[0])
		}
		fmt.Printf("%s/%s, %d cores, median of %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *runs)
		if *refusals {
			return b.printRefusals(ctx, wanted, *runs)
		}
		fmt.Println("| Work | CPU | Wall | Memory | Compared with | CPU | Wall | Memory | CPU ratio |")
		fmt.Println("|---|--:|--:|--:|---|--:|--:|--:|--:|")
		for _, row := range b.rows(absolute(flag.Args()...), absolute(*replan)) {
			if !wanted.MatchString(row.name) {
				continue
			}
			work, baseline, err := row.measure(ctx, *runs)
			if err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
			fmt.Printf("| %s | %s | %s | %s | %.2f |\n", row.name, work, row.baselineName, baseline, work.cpu.Seconds()/baseline.cpu.Seconds())
		}
		return nil
	})
}

// absolute leaves out empty paths.
func absolute(paths ...string) (resolved []string) {
	for _, path := range paths {
		if abs, err := filepath.Abs(path); err == nil && path != "" {
			resolved = append(resolved, abs)
		}
	}
	return resolved
}
