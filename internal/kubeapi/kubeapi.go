// Package kubeapi describes the kinds that are built into Kubernetes: their
// scope, and the type of each field.
package kubeapi

import "terraform-provider-kustomization/internal/manifest"

// Scope says whether a kind lives in a namespace, in a CRD's words.
type Scope string

// The scopes. The empty Scope is an unknown one.
const (
	Cluster    Scope = "Cluster"
	Namespaced Scope = "Namespaced"
)

// Shape is the JSON form of a Type.
type Shape string

// The shapes.
const (
	Any           Shape = "any"
	Bool          Shape = "bool"
	Bytes         Shape = "bytes"
	Float         Shape = "float"
	Int           Shape = "int"
	IntOrString   Shape = "intorstring"
	List          Shape = "[]"
	Map           Shape = "map[]"
	MicroTime     Shape = "microtime"
	MilliQuantity Shape = "milliquantity"
	Quantity      Shape = "quantity"
	String        Shape = "string"
	Struct        Shape = "struct"
	Time          Shape = "time"
)

// Type is an API type.
type Type struct {
	Shape Shape
	// Name, such as core/v1.Container, and Fields belong to a Struct.
	Name   string
	Fields map[string]Field
	// Elem belongs to a List or a Map.
	Elem *Type
}

// Presence says when the server returns a field.
type Presence string

// The presences.
const (
	Always    Presence = "always"
	IfSet     Presence = "pointer"
	IfNonZero Presence = "omitempty"
)

// Field is a field of a Struct.
type Field struct {
	Type     *Type
	Presence Presence
	// Gated means that a cluster with its feature gate off drops the field.
	Gated bool
	// MergeKey is the field that identifies an item of this list, if one does.
	MergeKey string
}

// Untyped is the type of anything that the API types don't describe.
var Untyped = &Type{Shape: Any}

// Child returns the type of the value under key, in a Struct or a Map.
func (t *Type) Child(key string) *Type {
	if t.Shape == Map {
		return t.Elem
	}
	if field, ok := t.Fields[key]; ok {
		return field.Type
	}
	return Untyped
}

// Item returns the type of a List's items.
func (t *Type) Item() *Type {
	if t.Shape == List {
		return t.Elem
	}
	return Untyped
}

// TypeOf returns the type of a kind. Of a custom kind it knows the metadata
// alone, and the Name is empty.
func TypeOf(apiVersion, kind string) *Type {
	if builtIn, ok := load().kinds[apiVersion+" "+kind]; ok {
		return builtIn
	}
	return load().custom
}

// Named returns the Struct of that name, or nil.
func Named(name string) *Type { return load().structs[name] }

// ScopeOf returns the scope of a built-in kind, and no scope for any other.
func ScopeOf(kind manifest.GroupKind) Scope { return load().scopes[kind] }

// HasGroup reports whether an API group is built in.
func HasGroup(group string) bool { return load().groups[group] }
