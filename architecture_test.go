package main

import (
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

// The architecture page has a row for each package: | `name` | its job | what it may import |.
func TestPackagesImportWhatTheArchitectureSays(t *testing.T) {
	page, err := os.ReadFile("templates/guides/architecture.md.tmpl")
	testkit.Must(t, err)
	allowed := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9/]+)` \\|[^|]+\\|([^|]+)\\|$").FindAllStringSubmatch(string(page), -1) {
		allowed[row[1]] = row[2]
	}

	// The page also says who may use these libraries.
	named := map[string]string{"sigs.k8s.io/kustomize/": "kustomize", "github.com/hashicorp/terraform-plugin-": "the plugin framework"}
	top, _ := filepath.Glob("internal/*")
	dev, _ := filepath.Glob("internal/dev/*")
	for _, dir := range slices.Concat(top, dev) {
		found, err := build.ImportDir(dir, 0)
		if err != nil {
			continue // It holds no package.
		}
		name := strings.TrimPrefix(filepath.ToSlash(dir), "internal/")
		mayImport, isListed := allowed[name]
		if delete(allowed, name); !isListed {
			t.Errorf("the page lacks %s", name)
		}
		for _, path := range found.Imports {
			var want string
			if own, isOwn := strings.CutPrefix(path, "terraform-provider-kustomization/internal/"); isOwn {
				want = "`" + own + "`"
			}
			for prefix, library := range named {
				if strings.HasPrefix(path, prefix) {
					want = library
				}
			}
			isFree := strings.Contains(mayImport, "Anything") || want == "`problem`" || want == "`limits`"
			if !isFree && !strings.Contains(mayImport, want) {
				t.Errorf("%s imports %s", name, want)
			}
		}
	}
	for name := range allowed {
		t.Errorf("the page lists %s, which is gone", name)
	}
}
