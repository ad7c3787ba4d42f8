// Command charts sets the modules beside Helm.
//
// It takes a folder with a chart in each subfolder. It installs each both ways,
// changes a value and removes it, and compares the live objects and the Jobs that ran.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

func main() {
	modules := flag.String("module", "kustomization,kubectl", "the modules to use")
	only := flag.String("only", "", "a regular expression for the charts to check")
	flag.Parse()

	testbed.Main(func(ctx context.Context, scratch testbed.Scratch) error {
		charts, err := chartsIn(flag.Arg(0), *only)
		if err != nil {
			return err
		}
		return check(ctx, scratch, charts, strings.Split(*modules, ","), os.Stdout)
	})
}

// outcome is how a module's run compares with Helm's.
type outcome string

const (
	right   outcome = "right"
	stopped outcome = "stopped"
	wrong   outcome = "wrong"
	// unknown is for a chart that Helm itself cannot install.
	unknown outcome = "unknown"
)

func check(ctx context.Context, scratch testbed.Scratch, charts []chart, modules []string, out io.Writer) error {
	cluster, err := startCluster(ctx)
	if err != nil {
		return err
	}
	defer cluster.Stop()
	helm := helm{home: scratch.Home, kubeconfig: cluster.Kubeconfig}
	installers := map[string]installer{}
	for _, name := range modules {
		if installers[name], err = newModule(ctx, scratch, cluster.Kubeconfig, name); err != nil {
			return err
		}
	}

	counts := map[string]map[outcome]int{}
	for _, chart := range charts {
		if chart.change, err = helm.findChange(ctx, chart); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s is upgraded with %s\n", chart.name, chart.change)
		reference, err := cluster.run(ctx, helm, chart)
		if err != nil {
			return err
		}
		for _, name := range modules {
			result, detail := unknown, fmt.Sprint(reference.failure)
			if reference.failure == nil {
				ours, err := cluster.run(ctx, installers[name], chart)
				if err != nil {
					return err
				}
				result, detail = judge(reference, ours)
			}
			if counts[name] == nil {
				counts[name] = map[outcome]int{}
			}
			counts[name][result]++
			fmt.Fprintf(out, "%-32s %-14s %-8s %s\n", chart.name, name, result, strings.ReplaceAll(strings.TrimSpace(detail), "\n", "\n    "))
		}
	}

	for _, name := range modules {
		count := counts[name]
		fmt.Fprintf(out, "%s: %d right, %d stopped, %d wrong, %d unknown\n", name, count[right], count[stopped], count[wrong], count[unknown])
		if count[wrong]+count[unknown] > 0 {
			err = errors.New("some charts are wrong, or could not be compared")
		}
	}
	return err
}
