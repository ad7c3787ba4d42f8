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
	firstApply := flag.String("first-apply", "", "a kustomization whose first apply through each module to measure instead: once, unless -against is set")
	growth := flag.Int("growth", 0, "measure instead a first apply with alekc/kubectl of so many objects, and of ten times as many")
	against := flag.String("against", "", "a commit or a checkout to compare the reads, a mocked plan, -replan and -first-apply with, in place of the other rows")
	refusals := flag.Bool("refusals", false, "measure plans that are past a limit instead")
	flag.Parse()

	testbed.Main(func(ctx context.Context, scratch testbed.Scratch) error {
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return err
		}
		b := newBench(scratch)
		defer b.stopClusters()

		fmt.Printf("%s/%s, %d cores, ", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
		dirs := subjects{read: absolute(flag.Args()...), replan: absolute(*replan), install: absolute(*firstApply)}
		if dirs.install != nil && *against == "" {
			return b.printFirstApplies(ctx, dirs.install[0])
		} else if *growth > 0 {
			return b.printGrowth(ctx, *growth)
		}
		fmt.Printf("median of %d runs\n\n", *runs)
		if *refusals {
			return b.printRefusals(ctx, wanted, *runs)
		}
		rows := b.rows(dirs.read, dirs.replan)
		if *against != "" {
			other, err := scratch.At(ctx, *against)
			if err != nil {
				return err
			}
			earlier := newBench(other)
			defer earlier.stopClusters()
			rows = b.rowsAgainst(earlier, *against, dirs)
		}
		fmt.Println("| Work | CPU | Wall | Memory | Compared with | CPU | Wall | Memory | CPU ratio | Memory ratio |")
		fmt.Println("|---|--:|--:|--:|---|--:|--:|--:|--:|--:|")
		for _, row := range rows {
			if !wanted.MatchString(row.name) {
				continue
			}
			work, baseline, err := row.measure(ctx, *runs)
			if err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
			fmt.Printf("| %s | %s | %s | %s | %.2f | %.2f |\n", row.name, work, row.baselineName, baseline,
				work.cpu.Seconds()/baseline.cpu.Seconds(), float64(work.memory)/float64(baseline.memory))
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
