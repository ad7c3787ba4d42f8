package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Path leads to a value. Siblings share its storage, so print it rather than keep it.
type Path []step

// step is a list index, or a key if index is negative.
type step struct {
	key   string
	index int
	// inMap means that the key is data, and no field's name.
	inMap bool
}

// Root is the path of an object itself. It has room for most objects, so that
// walking one does not allocate.
func Root() Path { return make(Path, 0, 32) }

// PathOf leads from the root through fields.
func PathOf(keys ...string) (path Path) {
	for _, key := range keys {
		path = path.Key(key)
	}
	return path
}

// Key leads on to a field.
func (p Path) Key(key string) Path { return append(p, step{key: key, index: -1}) }

// MapKey leads on to an entry of a map, such as a label.
func (p Path) MapKey(key string) Path { return append(p, step{key: key, index: -1, inMap: true}) }

// Index leads on to a list item.
func (p Path) Index(index int) Path { return append(p, step{index: index}) }

// InList reports whether it leads through a list.
func (p Path) InList() bool {
	return slices.ContainsFunc(p, func(step step) bool { return step.index >= 0 })
}

// Keys returns the path's keys, or nil if it leads through a list.
func (p Path) Keys() (keys []string) {
	for _, step := range p {
		if step.index >= 0 {
			return nil
		}
		keys = append(keys, step.key)
	}
	return keys
}

var identifier = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)

// String is the path as computed_fields takes it.
func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		switch {
		case step.index >= 0:
			fmt.Fprintf(&text, "[%d]", step.index)
		case !step.inMap && identifier.MatchString(step.key):
			text.WriteString("." + step.key)
		default:
			fmt.Fprintf(&text, "[%q]", step.key)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Walk visits value and all that it holds, parents first. It stays out of a
// value for which visit returns false.
func Walk(value any, at Path, visit func(any, Path) bool) {
	if !visit(value, at) {
		return
	}
	switch value := value.(type) {
	case Fields:
		for key, child := range value {
			Walk(child, at.Key(key), visit)
		}
	case []any:
		for i, item := range value {
			Walk(item, at.Index(i), visit)
		}
	}
}
