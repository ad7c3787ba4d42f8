// Package chartpull keeps pulled charts apart from vendored ones.
//
// Kustomize pulls a chart into the folder where a vendored one would lie, and then
// takes it for that, whatever its repo and version become. So a chart is pulled to
// another place, and kustomize asks for it again in each build. A note in the
// build's temporary directory says where it is.
package chartpull

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// cacheName is the folder, in a kustomization's chart home, of the charts that have an exact version.
const cacheName = ".pulled"

// exactVersion does not match 1.2, which is a range to helm.
var exactVersion = regexp.MustCompile(`^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$`)

// Pull does the work of kustomize's helm pull, whose arguments are
// pull --untar --untardir DIR [--repo REPO] CHART [--version VERSION] [--devel].
func Pull(helm func(args ...string) error, args []string) error {
	const dirArgument = 3
	asked, source := args[dirArgument], args[dirArgument+1:]
	chart, version := source[0], ""
	if chart == "--repo" {
		chart = source[2]
	}
	if i := slices.Index(source, "--version"); i >= 0 {
		version = source[i+1]
	}
	name := filepath.Base(chart)

	// What a range or no version stands for can change, so it is kept for one build.
	home := os.TempDir()
	if exactVersion.MatchString(version) {
		home = filepath.Join(filepath.Dir(asked), cacheName)
	}
	dir := filepath.Join(home, name+"-"+digest(source...))
	if !isDir(dir) {
		if err := pullInto(dir, func(into string) error { return helm(slices.Concat(args[:dirArgument], []string{into}, source)...) }); err != nil {
			return err
		}
	}
	return os.WriteFile(notePath(filepath.Join(asked, name)), []byte(filepath.Join(dir, name)), 0o600)
}

// pullInto lets dir appear whole or not at all, since another plan may be reading it.
func pullInto(dir string, pull func(into string) error) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o750); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(filepath.Dir(dir), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	pulled := filepath.Join(partial, "pulled")
	if err := pull(pulled); err != nil {
		return err
	}
	if err := os.Rename(pulled, dir); !isDir(dir) {
		return err
	}
	return nil
}

// Locate returns where a path in a chart really is, if this build has pulled that chart.
func Locate(path string) (_ string, isPulled bool) {
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if pulled, err := os.ReadFile(notePath(dir)); err == nil {
			return string(pulled) + strings.TrimPrefix(path, dir), true
		}
	}
	return path, false
}

func notePath(asked string) string { return filepath.Join(os.TempDir(), "pulled-"+digest(asked)) }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
