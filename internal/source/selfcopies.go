package source

import (
	"cmp"
	"maps"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"terraform-provider-kustomization/internal/limits"
)

// field is a path in the objects that a replacement selects.
type field struct {
	objects resid.ResId
	path    string
}

// isChangedBy reports whether writing other is sure to change f, whatever the objects are.
func (f field) isChangedBy(other field) bool {
	return f.objects.IsSelectedBy(other.objects) && strings.HasPrefix(other.path+".", f.path+".")
}

// checkSelfCopies refuses replacements that keep adding a field to itself, by way
// of others too. Each time doubles it, and kustomize cannot be stopped between
// two. What depends on the objects is left to the memory limit.
func checkSelfCopies(name string, replacements []types.Replacement) error {
	// origins holds, for each field that was written, those that went into it whole.
	origins, doublings := map[field]map[field]bool{}, map[field]int{}
	for _, replacement := range replacements {
		if replacement.Source == nil || splits(replacement.Source.Options) {
			continue
		}
		source := field{replacement.Source.ResId, cmp.Or(replacement.Source.FieldPath, types.DefaultReplacementFieldPath)}
		copied := map[field]bool{source: true}
		for written, earlier := range origins {
			if source.isChangedBy(written) {
				maps.Copy(copied, earlier)
			}
		}
		// Once for each replacement, since its targets all get the same value.
		doubled := map[field]bool{}
		for _, target := range replacement.Targets {
			for _, written := range surelyWritten(target) {
				for origin := range copied {
					// Text grows if the rest of it is kept, and a mapping if the place is new.
					if origin.isChangedBy(written) && (splits(target.Options) || written.path != origin.path && origins[written] == nil) {
						doubled[origin] = true
					}
				}
				origins[written] = copied
			}
		}
		for origin := range doubled {
			doublings[origin]++
			if err := limits.SelfCopies.Check(doublings[origin], "In "+name+", "+origin.path); err != nil {
				return err
			}
		}
	}
	return nil
}

func surelyWritten(target *types.TargetSelector) (fields []field) {
	if target == nil || target.Select == nil || target.Select.LabelSelector+target.Select.AnnotationSelector != "" || len(target.Reject) > 0 {
		return nil
	}
	for _, path := range target.FieldPaths {
		fields = append(fields, field{target.Select.ResId, path})
	}
	return fields
}

func splits(options *types.FieldOptions) bool { return options != nil && options.Delimiter != "" }
