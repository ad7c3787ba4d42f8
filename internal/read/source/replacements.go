package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
)

func (t *Tree) checkReplacementsFile(f *file) ([]byte, error) {
	text, err := textOf(t.parseSettings(f))
	// The file holds a list, or one. Kustomize reports any other.
	var replacements []types.Replacement
	if yaml.Unmarshal(text, &replacements) != nil {
		replacements = make([]types.Replacement, 1)
		_ = yaml.Unmarshal(text, &replacements[0])
	}
	return text, cmp.Or(err, t.Notes.checkReplacements(f.name, replacements))
}

// field is a path in the objects that a replacement selects.
type field struct {
	objects resid.ResId
	path    string
}

// pattern finds a [key=value] whose value is more than a plain name.
var pattern = regexp.MustCompile(`\[[^]=]*=[^]]*[^]\w./:-]`)

// checkReplacements refuses a list that keeps copying a field into itself, which
// doubles it each time. Kustomize cannot be stopped between two replacements, so
// this counts the copies beforehand. Those that depend on an object's labels are
// left to the memory limit.
func (n *Notes) checkReplacements(name string, replacements []types.Replacement) error {
	// copiesIn counts, for each field that was written, the copies of copies in it.
	copiesIn := map[field]int{}
	for _, replacement := range replacements {
		if source := replacement.Source; source != nil {
			n.noteCopy(source.FieldPath, source.Options)
		}
		copies := 0
		if source := replacement.Source; source != nil && !splits(source.Options) {
			path := cmp.Or(source.FieldPath, types.DefaultReplacementFieldPath)
			for written, held := range copiesIn {
				if source.IsSelectedBy(written.objects) && strings.HasPrefix(written.path+".", path+".") {
					copies = max(copies, 1) + held
				}
			}
			if err := limits.SelfCopies.Check(copies, "In "+name+", "+path); err != nil {
				return err
			}
		}
		for _, target := range replacement.Targets {
			if target == nil || target.Select == nil {
				continue // Kustomize reports it.
			}
			for _, path := range target.FieldPaths {
				if target.Options != nil && target.Options.Create && pattern.MatchString(path) {
					n.CreatingPatterns = append(n.CreatingPatterns, path+" in "+name)
				}
				switch written := (field{target.Select.ResId, path}); {
				case target.Select.LabelSelector+target.Select.AnnotationSelector != "" || len(target.Reject) > 0:
				case splits(target.Options):
					copiesIn[written] += copies // The rest of the text stays.
				default:
					copiesIn[written] = copies
				}
			}
		}
	}
	return nil
}

// lastKey finds the end of a path such as data.url or env.[name=URL].value. It misses
// a key with a dot in it, and so leaves that in doubt.
var lastKey = regexp.MustCompile(`(?:^|[^\\]\.)([A-Za-z_][\w-]*)$`)

func (n *Notes) noteCopy(path string, options *types.FieldOptions) {
	if path == "" || path == "metadata.name" || path == "metadata.namespace" {
		return // Those are in every ID.
	}
	var copied manifest.Copy
	if key := lastKey.FindStringSubmatch(path); key != nil {
		copied.Key = key[1]
	}
	if options != nil {
		copied.Delimiter = options.Delimiter
	}
	if !slices.Contains(n.Copies, copied) {
		n.Copies = append(n.Copies, copied)
	}
}

func splits(options *types.FieldOptions) bool { return options != nil && options.Delimiter != "" }
