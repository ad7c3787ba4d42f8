package source

import (
	"cmp"
	"regexp"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

func (t *Tree) checkReplacementsFile(f *file) ([]byte, error) {
	text, err := textOf(t.parseSettings(f))
	// The file holds a list, or one. Kustomize reports any other.
	var replacements []types.Replacement
	if yaml.Unmarshal(text, &replacements) != nil {
		replacements = make([]types.Replacement, 1)
		_ = yaml.Unmarshal(text, &replacements[0])
	}
	return text, cmp.Or(err, t.checkReplacements(f.name, replacements))
}

func (t *Tree) checkReplacements(name string, replacements []types.Replacement) error {
	for _, replacement := range replacements {
		t.noteCreatingPatterns(name, replacement)
	}
	return checkSelfCopies(name, replacements)
}

// pattern finds a [key=value] whose value is more than a plain name.
var pattern = regexp.MustCompile(`\[[^]=]*=[^]]*[^]\w./:-]`)

// noteCreatingPatterns keeps what an error needs to point at an endless
// replacement. Whether one is endless depends on the objects, and shows in the build.
func (t *Tree) noteCreatingPatterns(name string, replacement types.Replacement) {
	for _, target := range replacement.Targets {
		if target == nil || target.Options == nil || !target.Options.Create {
			continue
		}
		for _, path := range target.FieldPaths {
			if pattern.MatchString(path) {
				t.CreatingPatterns = append(t.CreatingPatterns, path+" in "+name)
			}
		}
	}
}
