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
			isSkipped := object.Annotation("helm.sh/hook") != "" && slices.Contains(r, "--no-hooks")
			if object.Fields != nil && !isSkipped && !hooks.Of(object).Never {
				objects = append(objects, object)
			}
		}
	}
	return objects, nil
}

// Difference is a place where two renders differ.
type Difference struct {
	// Object is a kind and a name. Field is empty if only one render has the object.
	Object, Field string
	File          string
	// Digest is of the first render's text in that place, if it has one. It tells whether a patch replaces it later.
	Digest string
}

func (d Difference) hasSamePlace(other Difference) bool {
	return d.Object == other.Object && d.Field == other.Field
}

func label(id manifest.ID) string { return id.Kind + " " + id.Name }

func compare(first, second []object) (differences []Difference) {
	others := map[manifest.ID]object{}
	for _, other := range second {
		others[other.ID()] = other
	}
	renamed := map[string]bool{}
	for _, one := range first {
		id := one.ID()
		other, found := others[id]
		delete(others, id)
		if !found {
			renamed[id.Kind+one.Source] = true
			differences = append(differences, Difference{Object: label(id), File: one.Source})
			continue
		}
		compareValues(one.Fields, other.Fields, manifest.Root(), func(at manifest.Path, value any) {
			differences = append(differences, Difference{Object: label(id), Field: at.String(), File: one.Source, Digest: digestOf(value)})
		})
	}
	for id, other := range others {
		if !renamed[id.Kind+other.Source] {
			differences = append(differences, Difference{Object: label(id), File: other.Source})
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
	text, isText := value.(string)
	if !isText {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), ""))))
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
