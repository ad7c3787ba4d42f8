package chartcheck

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/hooks"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// object has its template file for a Source.
type object = manifest.Object

var (
	separator  = regexp.MustCompile(`(?m)^---(\s|$)`)
	sourceLine = regexp.MustCompile(`\A\s*# Source: (\S+)\n`)
)

// objectsIn parses what a chart has rendered, without the hooks that are not for an apply.
func (r release) objectsIn(text string) (objects []object, err error) {
	reader := new(yamldoc.Reader)
	for _, document := range separator.Split(text, -1) {
		file, err := reader.ParseLoosely("the chart", []byte(document))
		if err != nil {
			return nil, err
		}
		for docs := file.Docs; len(docs) > 0; docs = docs[1:] {
			doc := docs[0]
			if yamldoc.IsList(doc) {
				docs = append(docs, yamldoc.Lookup(doc, "items").Content...)
				continue
			}
			value, err := file.Value(doc)
			if err != nil {
				return nil, err
			}
			var object object
			object.Fields, _ = value.(manifest.Fields)
			if source := sourceLine.FindStringSubmatch(document); source != nil {
				object.Source = source[1]
			}
			isSkipped := object.Annotation("helm.sh/hook") != "" && slices.Contains(r.args, "--no-hooks") || r.FollowHooks && hooks.Of(object).Never
			if object.Fields != nil && !isSkipped {
				objects = append(objects, object)
			}
		}
	}
	return objects, nil
}

// isTemplated is false for what comes from a crds folder.
func isTemplated(object object) bool { return strings.Contains(object.Source, "/templates/") }

func templated(objects []object) []object {
	return slices.DeleteFunc(slices.Clone(objects), func(object object) bool { return !isTemplated(object) })
}

// Difference is a place where two renders differ.
type Difference struct {
	ID manifest.ID
	// Field is empty if the whole object is meant, as when only one render has it.
	Field, File string
	// IsUnnamed says that the objects are not known, and that ID has only the kind that File asked for.
	IsUnnamed bool
	// Digest is of the first render's value in that place, if that is a scalar. It tells whether a patch replaces it later.
	Digest     string
	IsChecksum bool
}

var checksum = regexp.MustCompile(`^[0-9a-f]{6,}$`)

func compare(first, second []object) (differences []Difference) {
	// Two hooks may share a name.
	others := map[manifest.ID][]object{}
	for _, other := range second {
		others[other.ID()] = append(others[other.ID()], other)
	}
	renamed := map[string]bool{}
	for _, one := range first {
		id := one.ID()
		if len(others[id]) == 0 {
			renamed[id.Kind+one.Source] = true
			differences = append(differences, Difference{ID: id, File: one.Source})
			continue
		}
		compareValues(one.Fields, others[id][0].Fields, manifest.Root(), func(at manifest.Path, value any) {
			differences = append(differences, Difference{ID: id, Field: at.String(), File: one.Source, Digest: digestOf(value), IsChecksum: checksum.MatchString(fmt.Sprint(value))})
		})
		others[id] = others[id][1:]
	}
	for id, left := range others {
		if len(left) > 0 && !renamed[id.Kind+left[0].Source] {
			differences = append(differences, Difference{ID: id, File: left[0].Source})
		}
	}
	return differences
}

func compareValues(a, b any, at manifest.Path, differs func(manifest.Path, any)) {
	fieldsA, _ := a.(manifest.Fields)
	fieldsB, _ := b.(manifest.Fields)
	itemsA, _ := a.([]any)
	itemsB, _ := b.([]any)
	switch {
	case fieldsA != nil && fieldsB != nil:
		both := maps.Clone(fieldsA)
		maps.Copy(both, fieldsB)
		for key := range both {
			compareValues(fieldsA[key], fieldsB[key], at.Key(key), differs)
		}
	case len(itemsA) > 0 && len(itemsA) == len(itemsB):
		for i := range itemsA {
			compareValues(itemsA[i], itemsB[i], at.Index(i), differs)
		}
	case !reflect.DeepEqual(a, b):
		differs(at, a)
	}
}

// digestOf ignores white space, which kustomize may fold.
func digestOf(value any) string {
	switch value.(type) {
	case nil, manifest.Fields, []any:
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(strings.Fields(fmt.Sprint(value)), ""))))
}

// withoutPlaceholders takes out, in place, each placeholder that a module would fill.
func withoutPlaceholders(objects []object) []object {
	for _, object := range objects {
		if data := manifest.Get[manifest.Fields](object.Fields, "data"); object.ID().GroupKind == manifest.Secret {
			for key := range data {
				if text, err := base64.StdEncoding.DecodeString(manifest.Get[string](data, key)); err == nil && manifest.HasPlaceholder(string(text)) {
					data[key] = string(text)
				}
			}
		}
		blank(object.Fields)
	}
	return objects
}

func blank(value any) any {
	switch value := value.(type) {
	case manifest.Fields:
		for key, child := range maps.Clone(value) {
			delete(value, key)
			value[blankText(key)] = blank(child)
		}
	case []any:
		for i, item := range value {
			value[i] = blank(item)
		}
	case string:
		return blankText(value)
	}
	return value
}

func blankText(text string) string {
	for _, key := range manifest.PlaceholderKeys(text) {
		text = strings.ReplaceAll(text, manifest.Placeholder(key), "")
	}
	return text
}
