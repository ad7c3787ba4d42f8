package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

func readAll(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			testkit.Must(t, err)
			texts[path] = string(content)
		}
	}
	return texts
}

var pages = []string{"docs/*.md", "docs/*/*.md", "modules/*/README.md"}

// The tests in internal/e2e run each example, and the README's block.
func TestEveryBlockInTheDocsIsAnExample(t *testing.T) {
	var examples []string
	for _, text := range readAll(t, "examples/*/*.tf", "examples/*/*.tf.example") {
		examples = append(examples, strings.TrimSpace(text))
	}
	for path, page := range readAll(t, pages...) {
		for _, block := range regexp.MustCompile("(?s)```(?:hcl|terraform)\n(.*?)```").FindAllStringSubmatch(page, -1) {
			if !slices.Contains(examples, strings.TrimSpace(block[1])) {
				t.Errorf("%s has a block that is no file in examples:\n%s", path, block[1])
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	texts := readAll(t, append(pages, "README.md", "CONTRIBUTING.md", "RELEASING.md")...)
	for path, page := range texts {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !slices.Contains(anchorsIn(texts[target]), link[2]) {
				t.Errorf("%s: %s leads nowhere", path, link[0])
			}
		}
	}
}

// The registry serves this page at .../docs, with no slash, so a relative link would leave the docs.
func TestTheFirstPageHasNoRelativeLink(t *testing.T) {
	for _, link := range regexp.MustCompile(`\]\([^):#][^):]*\)`).FindAllString(readAll(t, "docs/index.md")["docs/index.md"], -1) {
		t.Errorf("docs/index.md has %s", link)
	}
}

func anchorsIn(page string) (anchors []string) {
	for _, match := range regexp.MustCompile(`(?m)^#+ (.*)$|<a id="(.*?)">`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-")+match[2])
	}
	return anchors
}
