package live

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// The server leaves an explicit [], false or "" out of its answer. So kubernetes_manifest
// can send one only at a computed path, and it sends such a path only when the manifest
// changes there. To put an empty value back, the manifest therefore gets it, spelt another
// way than last time. The live object keeps the count of these repairs, so the next
// plan has the same spelling, and an object that nobody has touched gets none of this.

// RepairsAnnotation has the JSON of a map from the path of an empty value to how often it was put back.
const RepairsAnnotation = "terraform-provider-kustomization/repairs"

// LookedUp is an object that the module has read from the cluster before it plans it.
type LookedUp struct {
	Manifest, Live manifest.Object
	// Empties maps the path of each explicit empty value to that value.
	Empties manifest.Fields
	// Computed are the paths that the cluster may change.
	Computed []string
}

// Repair is what kubernetes_manifest gets for an object whose empty values have needed it.
type Repair struct {
	Manifest manifest.Object
	Computed []string
	// Retyped are the top-level fields to spell as tolist([]), which JSON cannot.
	Retyped []string
}

// HasDrifted reports whether kubernetes_manifest will update the object, although its manifest is as it was.
func (o LookedUp) HasDrifted() bool {
	return len(Applied{Ignored: o.Computed, isExact: true}.compare(o.Manifest.Fields, o.Live.Fields, manifest.Root())) > 0
}

// Repair reports false if no empty value of the object has ever been changed in the cluster.
func (o LookedUp) Repair() (Repair, bool) {
	var before map[string]int
	_ = json.Unmarshal([]byte(o.Live.Annotation(RepairsAnnotation)), &before) // If it is spoilt, the count starts again.

	repair, counts := Repair{Manifest: manifest.Object{Fields: manifest.Clone(o.Manifest.Fields)}}, map[string]int{}
	structs, paths := map[string]apiStruct{}, slices.Sorted(maps.Keys(o.Empties))
	collect(repair.Manifest.Fields, kubeapi.TypeOf(o.Manifest.APIVersion(), o.Manifest.ID().Kind), manifest.Root(), structs)

	// Each computed path is spelt by the sum of the counts below it.
	sums := map[string]int{}
	for _, path := range paths {
		parent, key := cut(path)
		computed := path
		if _, hasSpelling := otherSpelling(o.Empties[path]); !hasSpelling && parent != "" {
			computed = parent
		}
		if slices.ContainsFunc(o.Computed, func(other string) bool { return isWithin(path, other) }) || structs[parent].fields == nil {
			continue
		}
		// Once the parent is computed, nothing else sees a change in it.
		watched := []string{path}
		if before[path] > 0 && computed != path {
			watched = append(watched, computed)
		}
		count := before[path]
		if len(Applied{Manifest: o.Manifest.Fields, Live: o.Live.Fields, Fields: watched, Ignored: o.Computed, isExact: true}.differences()) > 0 {
			count++
		}
		if count > 0 {
			counts[path], structs[parent].fields[key] = count, o.Empties[path]
			sums[computed] += count
		}
	}

	for _, computed := range slices.Sorted(maps.Keys(sums)) {
		// If an outer path is computed too, that is the one that has to change.
		sum := 0
		for inner, count := range sums {
			if isWithin(inner, computed) {
				sum += count
			}
		}
		if repair.Computed = append(repair.Computed, computed); sum%2 == 0 {
			repair.respell(computed, structs)
		}
	}
	text, _ := manifest.JSON(counts) // A map of numbers always prints.
	manifest.Annotate(repair.Manifest.Fields, RepairsAnnotation, text)
	return repair, len(counts) > 0
}

// respell writes what is at a path another way, with the same meaning.
func (r *Repair) respell(path string, structs map[string]apiStruct) {
	parent, key := cut(path)
	if _, isStruct := structs[path]; !isStruct {
		if other, hasSpelling := otherSpelling(structs[parent].fields[key]); hasSpelling {
			structs[parent].fields[key] = other
		} else if _, isList := structs[parent].fields[key].([]any); isList {
			r.Retyped = append(r.Retyped, key)
		}
		return
	}
	// Any unset field in it can be spelt as null.
	for _, inner := range slices.Sorted(maps.Keys(structs)) {
		for _, name := range slices.Sorted(maps.Keys(structs[inner].apiType.Fields)) {
			if _, isSet := structs[inner].fields[name]; !isSet && isWithin(inner, path) {
				structs[inner].fields[name] = nil
				return
			}
		}
	}
}

// otherSpelling quotes a boolean or a number, which kubernetes_manifest converts back.
func otherSpelling(empty any) (string, bool) {
	return fmt.Sprint(empty), empty == false || empty == int64(0)
}

type apiStruct struct {
	fields  manifest.Fields
	apiType *kubeapi.Type
}

// collect finds each struct in a value, by its path.
func collect(value any, apiType *kubeapi.Type, at manifest.Path, found map[string]apiStruct) {
	switch value := value.(type) {
	case manifest.Fields:
		if apiType.Shape == kubeapi.Struct {
			found[at.String()] = apiStruct{value, apiType}
			for key, child := range value {
				collect(child, apiType.Child(key), at.Key(key), found)
			}
		}
	case []any:
		for i, item := range value {
			collect(item, apiType.Item(), at.Index(i), found)
		}
	}
}

// cut splits the path of a struct's field.
func cut(path string) (parent, key string) {
	dot := strings.LastIndex(path, ".")
	return path[:max(dot, 0)], path[dot+1:]
}

func isWithin(path, outer string) bool {
	return path == outer || strings.HasPrefix(path, outer+".") || strings.HasPrefix(path, outer+"[")
}
