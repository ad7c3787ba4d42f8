package reach

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"terraform-provider-kustomization/internal/manifest"
)

// place is a field that a module can hide: no deeper than a list, or than a map of texts.
type place struct {
	object int
	field  string
}

type places map[place]bool

// leaf is one value in an object. Its field is "" if it is in the object's ID, or is hidden anyway.
type leaf struct {
	place
	kind, key, text string
	inSecret        bool
}

func leavesOf(object manifest.Object, number int) []leaf { return appendLeaves(nil, object, number) }

func appendLeaves(leaves []leaf, object manifest.Object, number int) []leaf {
	id := object.ID()
	var walk func(value any, at leaf, depth int)
	walk = func(value any, at leaf, depth int) {
		switch value := value.(type) {
		case manifest.Fields:
			isFlat := depth > 0 && depth < deepest && at.field != "metadata" && !slices.ContainsFunc(slices.Collect(maps.Values(value)), isNested)
			for key, child := range value {
				below, belowDepth := at, deepest
				switch below.key = key; {
				case depth == 0 && id.GroupKind == manifest.Secret && (key == "data" || key == "stringData"):
					below.inSecret = true
				case depth == 0 && (key == "apiVersion" || key == "kind"), depth == 1 && at.field == "metadata" && (key == "name" || key == "namespace"):
					below.field = ""
				// A key that is data may be sensitive too, and alekc/kubectl splits a path at its dots.
				case depth == 0 || depth < deepest && !isFlat && fieldName.MatchString(key):
					below.field, belowDepth = strings.TrimPrefix(at.field+"."+key, "."), depth+1
				}
				walk(child, below, belowDepth)
			}
		case []any:
			for _, item := range value {
				walk(item, at, deepest)
			}
		case nil:
		default:
			var isText bool
			if at.text, isText = value.(string); !isText {
				at.text = fmt.Sprint(value)
			}
			if leaves = append(leaves, at); !at.inSecret {
				return
			}
			if decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(at.text), "")); err == nil {
				at.text = string(decoded)
				leaves = append(leaves, at)
			}
		}
	}
	walk(object.Fields, leaf{place: place{object: number}, kind: id.Kind}, 0)
	return leaves
}

var fieldName = regexp.MustCompile(`^\w+$`)

func isNested(value any) bool {
	_, isMap := value.(manifest.Fields)
	_, isList := value.([]any)
	return isMap || isList
}

// index searches the objects. It reads them at the first search, which most reads never make.
type index struct {
	objects []manifest.Object
	copies  []manifest.Copy

	leaves        []leaf
	byKey, byText map[string][]int
	kinds         map[string]bool
	// names are the words of all IDs, which Terraform prints whatever is sensitive.
	names map[string]bool
}

func (x *index) all() []leaf {
	if x.kinds != nil {
		return x.leaves
	}
	x.kinds, x.names = map[string]bool{}, map[string]bool{}
	for i, object := range x.objects {
		id := object.ID()
		x.leaves, x.kinds[id.Kind] = appendLeaves(x.leaves, object, i), true
		for _, name := range append(strings.Split(id.Name, "-"), id.Name, id.Namespace, id.Kind) {
			x.names[name] = true
		}
		if at := strings.LastIndex(id.Name, "-"); object.Hashed && at >= 0 {
			x.names[id.Name[:at]] = true
		}
	}
	return x.leaves
}

// sorted fills byKey and byText, which only patches, files and literals need.
func (x *index) sorted() *index {
	if x.byKey == nil {
		x.byKey, x.byText = map[string][]int{}, map[string][]int{}
		for i, l := range x.all() {
			x.byKey[l.key], x.byText[l.text] = append(x.byKey[l.key], i), append(x.byText[l.text], i)
		}
	}
	return x
}

func (x *index) has(text string) bool     { return len(x.sorted().byText[text]) > 0 }
func (x *index) hasKind(kind string) bool { return len(x.all()) > 0 && x.kinds[kind] }
func (x *index) isName(text string) bool  { return len(x.all()) > 0 && x.names[text] }

func (p places) add(l leaf) {
	if l.field != "" {
		p[l.place] = true
	}
}

// everywhere is each top-level field, but for those that make up an ID.
func (x *index) everywhere() places {
	found := places{}
	for i, object := range x.objects {
		for key := range object.Fields {
			isSecret := object.ID().GroupKind == manifest.Secret && (key == "data" || key == "stringData")
			if key != "apiVersion" && key != "kind" && key != "metadata" && !isSecret {
				found[place{i, key}] = true
			}
		}
		for key := range manifest.Get[manifest.Fields](object.Fields, "metadata") {
			if key != "name" && key != "namespace" {
				found[place{i, "metadata." + key}] = true
			}
		}
	}
	return found
}

func (x *index) findWhere(found places, matches func(string) bool) (isFound bool) {
	for _, l := range x.all() {
		if matches(l.text) || matches(l.key) {
			found.add(l)
			isFound = true
		}
	}
	return isFound
}

func (x *index) findAmong(found places, candidates []int, matches func(leaf) bool) (isFound bool) {
	for _, i := range candidates {
		if matches(x.leaves[i]) {
			found.add(x.leaves[i])
			isFound = true
		}
	}
	return isFound
}

// find adds the places of a clue, and reports whether it is anywhere.
func (x *index) find(found places, c clue) bool {
	isOfKind := func(l leaf) bool { return c.kind == anyKind || c.kind == l.kind }
	var isFound bool
	switch {
	case c.isEntry:
		isFound = x.findAmong(found, x.sorted().byKey[c.key], func(l leaf) bool {
			return (l.kind == manifest.ConfigMap.Kind || l.inSecret) && strings.Contains(l.text, c.text)
		})
	case c.kind != "":
		// If it is not there as written, something has edited it.
		isFound = x.findAmong(found, x.sorted().byText[c.text], func(l leaf) bool { return isOfKind(l) && l.key == c.key }) ||
			x.findAmong(found, x.sorted().byKey[c.key], isOfKind)
	case x.isName(c.text):
		return true
	case strings.Contains(c.text, "\n"):
		isFound = x.findAmong(found, x.sorted().byText[c.text], func(leaf) bool { return true })
	default:
		isFound = x.findText(found, c.text)
	}
	if isFound {
		x.findCopies(found, c)
	}
	return isFound
}

// findText takes a short text only as a whole word, since it would be in many a longer one.
func (x *index) findText(found places, text string) bool {
	const shortest = 6
	switch {
	case text == "":
		return false
	case len(text) >= shortest:
		return x.findWhere(found, func(other string) bool { return strings.Contains(other, text) })
	}
	return x.findWhere(found, func(other string) bool { return hasWord(other, text) })
}

// hasWord spares the descriptions in CRDs a regular expression, which is slow.
func hasWord(text, word string) bool {
	isInWord := func(i int) bool {
		return 0 <= i && i < len(text) && text[i] < utf8.RuneSelf && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	for from := 0; ; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return false
		}
		if from += at; !isInWord(from-1) && !isInWord(from+len(word)) {
			return true
		}
	}
}

// findCopies follows a clue through the replacements that read its field. In a Secret, that holds base64.
func (x *index) findCopies(found places, c clue) {
	for _, copied := range x.copies {
		if copied.Key != "" && !strings.Contains(c.trail+".", "."+copied.Key+".") && (c.trail != "" || !strings.Contains(c.text, "\n")) {
			continue
		}
		for _, text := range []string{c.text, base64.StdEncoding.EncodeToString([]byte(c.text))} {
			pieces := []string{text}
			if copied.Delimiter != "" {
				pieces = strings.Split(text, copied.Delimiter)
			}
			for _, piece := range pieces {
				// Kustomize breaks long base64 into lines.
				x.findText(found, piece[:min(len(piece), 64)])
			}
		}
	}
}
