package fit

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// Hold returns, for each of the live objects, a manifest that leaves its content
// as it is. To leave the object out would delete it.
//
// It also returns the next CRDs that would lose some of that content, as when a
// field is renamed, with those fields put back for this one apply.
func Hold(request Request, live map[string]manifest.Object) (map[string]Fitted, []crd.Definition, error) {
	held, extended := map[string]Fitted{}, crd.Definitions{}
	for id, object := range live {
		written, ok := request.Objects[id]
		if !ok {
			continue
		}
		kind := written.ID().GroupKind
		now, then := request.Live[kind].Schema(written.APIVersion()), request.Next[kind].Schema(written.APIVersion())

		content, _ := asWritten(object.Fields, written.Fields, now).(manifest.Fields)
		for _, key := range append(crd.Envelope(), "status") {
			delete(content, key)
		}
		if then == nil {
			dropTopDefaults(content, written.Fields, now)
		} else {
			if keepFields(content, now, then) {
				extended[kind] = request.Next[kind]
			}
			// The server will answer with the new defaults, and must not surprise kubernetes_manifest.
			content = then.WithDefaults(content)
			now.EachUndeclared(content, func(parent manifest.Fields, key string, _ crd.Schema, _ manifest.Path) { delete(parent, key) })
		}

		for _, key := range crd.Envelope() {
			content[key] = written.Fields[key]
		}
		var err error
		if held[id], _, err = request.fit(manifest.Object{Fields: content}, request.Live[kind]); err != nil {
			return nil, nil, err
		}
	}
	return held, slices.Collect(maps.Values(extended)), nil
}

// asWritten undoes what the kubernetes_resources data source does to a value: it
// adds every declared field, as a null or an object of nulls, and spells an
// int-or-string as text. So only the new manifest can tell {} from unset.
func asWritten(live, written any, described crd.Schema) any {
	switch live := live.(type) {
	case manifest.Fields:
		writtenFields, _ := written.(manifest.Fields)
		fields := manifest.Fields{}
		for key, child := range live {
			child = asWritten(child, writtenFields[key], described.Child(key))
			isScaffolding := isEmpty(child) && len(described.Child(key).Properties()) > 0 && !isEmpty(writtenFields[key])
			if child != nil && !isScaffolding {
				fields[key] = child
			}
		}
		return fields
	case []any:
		writtenItems, _ := written.([]any)
		items := make([]any, len(live))
		for i, item := range live {
			var writtenItem any
			if i < len(writtenItems) {
				writtenItem = writtenItems[i]
			}
			items[i] = asWritten(item, writtenItem, described.Items())
		}
		return items
	case string:
		if number, err := strconv.ParseInt(live, 10, 64); err == nil && described.IsIntOrString() && written != live {
			return number
		}
	}
	return live
}

func isEmpty(value any) bool {
	fields, ok := value.(manifest.Fields)
	return ok && len(fields) == 0
}

// dropTopDefaults removes the defaults that normalizing does not write. The
// manifest is then most likely the one in state, so that nothing is sent to a
// CRD whose next schema is unknown.
func dropTopDefaults(content, written manifest.Fields, schema crd.Schema) {
	for name := range content {
		unset := manifest.Fields{name: manifest.Fields{}}
		for key, preset := range manifest.Get[manifest.Fields](schema.WithDefaults(unset), name) {
			if fields := manifest.Get[manifest.Fields](content, name); manifest.Get[any](written, name, key) == nil && reflect.DeepEqual(fields[key], preset) {
				delete(fields, key)
			}
		}
	}
}

// keepFields declares in then each field of value that only now has, and reports whether there was one.
func keepFields(value any, now, then crd.Schema) (kept bool) {
	switch value := value.(type) {
	case manifest.Fields:
		for key, child := range value {
			if then.Properties() != nil && then.Child(key) == nil && now.Properties()[key] != nil {
				property := maps.Clone(manifest.Fields(now.Child(key)))
				delete(property, "default") // With it, the live CRD would never agree with the next.
				then.Properties()[key], kept = property, true
			} else if keepFields(child, now.Child(key), then.Child(key)) {
				kept = true
			}
		}
	case []any:
		for _, item := range value {
			kept = keepFields(item, now.Items(), then.Items()) || kept
		}
	}
	return kept
}
