// Command corpus checks the provider against other projects' kustomizations.
//
// It takes a folder. Each index.tsv in it, or one level down, lists a
// subfolder and the directory to build there.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

type entry struct{ name, dir string }

func main() {
	apply := flag.Bool("apply", false, "apply, edit and destroy each on a control plane, instead of comparing it with kustomize build")
	module := flag.String("module", "kustomization", "the module that -apply uses: kustomization or kubectl")
	only := flag.String("only", "", "a regular expression for the names to check")
	flag.Parse()

	testbed.Main(func(ctx context.Context, scratch testbed.Scratch) error {
		entries, err := readIndexes(flag.Arg(0), *only)
		if err != nil {
			return err
		}
		check := func(ctx context.Context, scratch testbed.Scratch, entry entry) (string, error) {
			return lifecycle(ctx, scratch, entry, *module)
		}
		if !*apply {
			check = compare
		}
		if err := installReference(ctx, scratch); err != nil {
			return err
		}
		failed := 0
		for _, entry := range entries {
			outcome, err := check(ctx, scratch, entry)
			if ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				outcome, failed = "FAILED: "+err.Error(), failed+1
			}
			fmt.Printf("%-56s %s\n", entry.name, outcome)
		}
		fmt.Printf("%d of %d passed\n", len(entries)-failed, len(entries))
		if failed > 0 {
			return errors.New("the corpus has failures")
		}
		return nil
	})
}

func readIndexes(folder, only string) ([]entry, error) {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	nested, _ := filepath.Glob(filepath.Join(folder, "*", "index.tsv"))
	own, _ := filepath.Glob(filepath.Join(folder, "index.tsv"))

	var entries []entry
	for _, index := range append(own, nested...) {
		content, err := os.ReadFile(index)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(content)) {
			if name, dir, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok && wanted.MatchString(name) {
				entries = append(entries, entry{name: name, dir: filepath.Join(filepath.Dir(index), name, dir)})
			}
		}
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("no index.tsv in %s lists anything to check", folder)
	}
	return entries, nil
}
