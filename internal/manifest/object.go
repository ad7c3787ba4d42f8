package manifest

import (
	"fmt"

	"terraform-provider-kustomization/internal/problem"
)

// Fields is a JSON object. Its values are nil, bool, string, int64, uint64,
// float64, []any or Fields.
type Fields = map[string]any

// Object is one manifest.
type Object struct {
	Fields Fields
	// Source is the file and line that it came from, where known.
	Source string
	// Hashed means that a generator made it, and that its name ends in a hash of its content.
	Hashed bool
	// Substituted means that variables were replaced in it, after any such hash was taken.
	Substituted bool
}

// Result is what a data source has read, in no particular order.
type Result struct {
	Objects  []Object
	Warnings []*problem.Problem
	// InReleaseNamespace lists the objects that a chart gave no namespace, and that
	// were put into their release's. They would otherwise get the default namespace.
	InReleaseNamespace []ID
	// Copies and HasCharts say how else than as written a text may have come into an object.
	Copies    []Copy
	HasCharts bool
}

// Copy is a field that a build copies to others, as a replacement does.
type Copy struct {
	// Key is the last one in the field's path, or "" if that is not known.
	Key string
	// Delimiter is set if only a piece of the text is copied.
	Delimiter string
}

// APIVersion is group/version, or the version alone in the core group.
func (o Object) APIVersion() string { return Get[string](o.Fields, "apiVersion") }

// ID reflects the object's current fields.
func (o Object) ID() ID {
	return ID{
		GroupKind: KindOf(o.APIVersion(), Get[string](o.Fields, "kind")),
		Namespace: Get[string](o.Fields, "metadata", "namespace"),
		Name:      Get[string](o.Fields, "metadata", "name"),
	}
}

// Annotation returns the value of an annotation, or "".
func (o Object) Annotation(key string) string {
	return Get[string](o.Fields, "metadata", "annotations", key)
}

// ImportID is the ID under which kubernetes_manifest imports the object.
func (o Object) ImportID() string {
	id, namespace := o.ID(), ""
	if id.Namespace != "" {
		namespace = "namespace=" + id.Namespace + ","
	}
	return fmt.Sprintf("apiVersion=%s,kind=%s,%sname=%s", o.APIVersion(), id.Kind, namespace, id.Name)
}

// Get returns the value at path, or T's zero value if none of that type is there.
func Get[T any](fields Fields, path ...string) T {
	var value any = fields
	for _, key := range path {
		parent, _ := value.(Fields)
		value = parent[key]
	}
	typed, _ := value.(T)
	return typed
}

// Items returns the objects in the list at path.
func Items(fields Fields, path ...string) []Fields {
	var items []Fields
	for _, item := range Get[[]any](fields, path...) {
		if object, ok := item.(Fields); ok {
			items = append(items, object)
		}
	}
	return items
}

// Annotate sets an annotation of an object or a pod template.
func Annotate(fields Fields, key, value string) {
	for _, name := range []string{"metadata", "annotations"} {
		if fields[name] == nil {
			fields[name] = Fields{}
		}
		if fields, _ = fields[name].(Fields); fields == nil {
			return // The server will say what is wrong with it.
		}
	}
	fields[key] = value
}

// Clone copies a JSON value deeply.
func Clone[T any](value T) T {
	var clone any
	switch value := any(value).(type) {
	case Fields:
		fields := make(Fields, len(value))
		for key, child := range value {
			fields[key] = Clone(child)
		}
		clone = fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = Clone(item)
		}
		clone = items
	default:
		clone = value
	}
	typed, _ := clone.(T)
	return typed
}
