package live

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"terraform-provider-kustomization/internal/manifest"
)

// differences gives each path that differs, with what the manifest has there.
func (a Applied) differences() (paths []located) {
	wanted, live := valuesAt(a.Fields, a.Manifest), valuesAt(a.Fields, a.Live)
	for _, path := range a.Fields {
		if slices.Contains(a.Ignored, path) {
			continue
		}
		// The texts are how a repair spells an empty value.
		if want, isSet := wanted[path]; isSet && want.value != "false" && want.value != "0" {
			paths = append(paths, a.compare(want.value, live[path].value, want.at)...)
		} else if !isEmpty(live[path].value) {
			// The manifest was written with an empty value here, which kubernetes_manifest cannot send.
			paths = append(paths, located{at: live[path].at})
		}
	}
	return paths
}

type located struct {
	value any
	at    manifest.Path
}

func valuesAt(paths []string, fields manifest.Fields) map[string]located {
	found := map[string]located{}
	manifest.Walk(fields, manifest.Root(), func(value any, at manifest.Path) bool {
		if value != nil && slices.Contains(paths, at.String()) {
			found[at.String()] = located{value, slices.Clone(at)}
		}
		return value != nil
	})
	return found
}

// compare returns the paths at which live lacks what is wanted. What it has besides is the cluster's to add.
func (a Applied) compare(want, live any, at manifest.Path) (paths []located) {
	if want == nil || slices.Contains(a.Ignored, at.String()) {
		return nil
	}
	switch want := want.(type) {
	case manifest.Fields:
		fields, _ := live.(manifest.Fields)
		for key, child := range want {
			if strings.HasPrefix(key, "terraform-provider-kustomization/") {
				continue // Ours only steer Terraform, and kubectl rollout undo brings older ones back.
			}
			childAt := at.Key(key)
			if isLabels(at) {
				childAt = at.MapKey(key)
			}
			// A label counts even if its value is "". A field that is empty may have been left out.
			if isLabels(at) && fields[key] == nil && !slices.Contains(a.Ignored, childAt.String()) {
				paths = append(paths, located{child, slices.Clone(childAt)})
			} else {
				paths = append(paths, a.compare(child, fields[key], childAt)...)
			}
		}
	case []any:
		items, _ := live.([]any)
		if len(items) != len(want) && (a.isExact || len(want) == 0) {
			return []located{{want, slices.Clone(at)}}
		}
		for i, item := range want {
			if a.isExact {
				paths = append(paths, a.compare(item, items[i], at.Index(i))...)
				continue
			}
			// A webhook may insert items, so any position will do.
			if slices.ContainsFunc(items, func(other any) bool { return len(a.compare(item, other, at.Index(i))) == 0 }) {
				continue
			}
			if j := slices.IndexFunc(items, func(other any) bool { return nameOf(item) != "" && nameOf(item) == nameOf(other) }); j >= 0 {
				paths = append(paths, a.compare(item, items[j], at.Index(i))...)
			} else {
				paths = append(paths, located{item, slices.Clone(at.Index(i))})
			}
		}
	default:
		if text := fmt.Sprint(want); text != fmt.Sprint(live) && !manifest.HasPlaceholder(text) && (isLabels(at[:len(at)-1]) || !isRespelt(want, live)) {
			paths = append(paths, located{want, slices.Clone(at)})
		}
	}
	return paths
}

func nameOf(item any) string {
	fields, _ := item.(manifest.Fields)
	return manifest.Get[string](fields, "name")
}

func isLabels(at manifest.Path) bool {
	return slices.Contains([]string{"metadata.annotations", "metadata.labels", "spec.template.metadata.annotations"}, at.String())
}

// isRespelt reports whether a webhook's round trip through its Go types explains the difference.
func isRespelt(want, live any) bool {
	if live == nil {
		return isEmpty(want)
	}
	a, b := fmt.Sprint(want), fmt.Sprint(live)
	if quantity, err := resource.ParseQuantity(a); err == nil && quantity.String() == b {
		return true
	}
	duration, err := time.ParseDuration(a)
	return err == nil && duration.String() == b
}

func isEmpty(value any) bool {
	items, isList := value.([]any)
	return isList && len(items) == 0 || slices.Contains([]any{nil, "", false, int64(0)}, value)
}
