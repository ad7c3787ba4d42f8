package main

import (
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

// lastColumns reads the table under a heading of CONTRIBUTING.md. It maps
// each name in a row's first column to the text of its last.
func lastColumns(t *testing.T, heading string) map[string]string {
	t.Helper()
	page, err := os.ReadFile("CONTRIBUTING.md")
	testkit.Must(t, err)
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	columns := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`[^|]+)\\|[^|]+\\|([^|]+)\\|$").FindAllStringSubmatch(section, -1) {
		for name := range strings.SplitSeq(row[1], ",") {
			columns[strings.Trim(name, "` ")] = row[2]
		}
	}
	return columns
}

// ownPackages returns every package by its path below internal. The root is "main".
func ownPackages(t *testing.T) map[string]*build.Package {
	t.Helper()
	context := build.Default
	context.BuildTags = []string{"integration", "tools"}
	root, err := context.ImportDir(".", 0)
	testkit.Must(t, err)
	found := map[string]*build.Package{"main": root}
	testkit.Must(t, fs.WalkDir(os.DirFS("internal"), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		pkg, err := context.ImportDir(filepath.Join("internal", name), 0)
		if _, holdsNoGo := errors.AsType[*build.NoGoError](err); holdsNoGo {
			return nil
		}
		found[name] = pkg
		return err
	}))
	return found
}

// An object passes through the parts in this order, so none imports a later one. The
// packages outside them serve all three, apart from those that put them together.
var (
	parts      = []string{"read", "shape", "apply"}
	assemblers = []string{"main", "provider", "e2e", "dev"}
)

func TestImportsPointOneWay(t *testing.T) {
	rank := func(name string) int {
		top, _, _ := strings.Cut(name, "/")
		if slices.Contains(assemblers, top) {
			return len(parts)
		}
		return slices.Index(parts, top)
	}
	for name, pkg := range ownPackages(t) {
		for _, path := range pkg.Imports {
			if own, isOwn := strings.CutPrefix(path, "terraform-provider-kustomization/internal/"); isOwn && rank(own) > rank(name) {
				t.Errorf("%s imports %s", name, own)
			}
		}
	}
}

func TestPackagesUseTheLibrariesThatTheArchitectureNames(t *testing.T) {
	users, used := lastColumns(t, "Libraries"), map[string]bool{}
	for name, pkg := range ownPackages(t) {
		for _, path := range slices.Concat(pkg.Imports, pkg.TestImports, pkg.XTestImports) {
			if host, _, _ := strings.Cut(path, "/"); !strings.Contains(host, ".") {
				continue // It is Go's, or ours.
			}
			library := path
			for users[library] == "" && strings.Contains(library, "/") {
				library = library[:strings.LastIndex(library, "/")]
			}
			used[library] = true
			isShipped := slices.Contains(pkg.Imports, path) && !strings.HasPrefix(name, "dev/")
			if users[library] == "" || isShipped && !strings.Contains(users[library], "`"+filepath.Base(name)+"`") {
				t.Errorf("%s imports %s, and the page does not allow it", name, path)
			}
		}
	}
	for library := range users {
		if !used[library] {
			t.Errorf("the page lists the library %s, which nothing imports", library)
		}
	}
}
