package kubeapi

import (
	_ "embed"
	"strings"
	"sync"

	"terraform-provider-kustomization/internal/manifest"
)

//go:generate go run ../dev/kubeapigen

// The table has three forms of line:
//
//	kind <apiVersion> <Kind> <scope> <struct, or - for a removed version>
//	type <struct>
//	<tab><field> <type> <presence>[,gated] [<merge key>]
//
//go:embed table.txt
var tableText string

type table struct {
	kinds   map[string]*Type
	structs map[string]*Type
	scopes  map[manifest.GroupKind]Scope
	groups  map[string]bool
	custom  *Type
}

var load = sync.OnceValue(func() *table {
	t := &table{kinds: map[string]*Type{}, structs: map[string]*Type{}, scopes: map[manifest.GroupKind]Scope{}, groups: map[string]bool{}}
	var current *Type
	for line := range strings.Lines(tableText) {
		words := append(strings.Fields(line), "")
		switch {
		case line[0] == '\t':
			presence, gated := strings.CutSuffix(words[2], ",gated")
			current.Fields[words[0]] = Field{Type: t.parse(words[1]), Presence: Presence(presence), Gated: gated, MergeKey: words[3]}
		case words[0] == "type":
			current = t.parse(words[1])
		case words[0] == "kind":
			kind := manifest.KindOf(words[1], words[2])
			t.scopes[kind], t.groups[kind.Group] = Scope(words[3]), true
			if words[4] != "-" {
				t.kinds[words[1]+" "+words[2]] = t.parse(words[4])
			}
		}
	}
	t.custom = &Type{Shape: Struct, Fields: map[string]Field{
		"metadata": {Type: t.parse("meta/v1.ObjectMeta"), Presence: Always},
	}}
	return t
})

func (t *table) parse(expression string) *Type {
	for _, container := range []Shape{List, Map} {
		if elem, ok := strings.CutPrefix(expression, string(container)); ok {
			return &Type{Shape: container, Elem: t.parse(elem)}
		}
	}
	if !strings.Contains(expression, ".") {
		return &Type{Shape: Shape(expression)}
	}
	if t.structs[expression] == nil {
		t.structs[expression] = &Type{Shape: Struct, Name: expression, Fields: map[string]Field{}}
	}
	return t.structs[expression]
}
