// Package review shapes an object so that Terraform's diff of it is short, and
// safe to print.
package review

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// Of returns a copy of the object for reading. If it HasFiles, its data is a hash.
func Of(object manifest.Object) (manifest.Fields, error) {
	r := reviewer{kind: object.ID().GroupKind, hasFiles: HasFiles(object)}
	fields, _ := r.shape(object.Fields, 0).(manifest.Fields)
	return fields, r.err
}

// HasFiles reports whether the object is a ConfigMap with texts of several lines, and with no
// placeholder in them. Those may be most of a build, so the modules take them from the manifest.
func HasFiles(object manifest.Object) (hasLines bool) {
	for key, value := range manifest.Get[manifest.Fields](object.Fields, "data") {
		text, isText := value.(string)
		if object.ID().GroupKind != manifest.ConfigMap || !isText || len(manifest.PlaceholderKeys(key, text)) > 0 {
			return false
		}
		hasLines = hasLines || strings.Contains(text, "\n")
	}
	return hasLines
}

type reviewer struct {
	kind     manifest.GroupKind
	hasFiles bool
	err      error
}

func (r *reviewer) shape(value any, depth int) any {
	switch value := value.(type) {
	case manifest.Fields:
		shaped := make(manifest.Fields, len(value))
		for key, child := range value {
			switch {
			// Our hashes depend on Secrets, and what kubectl last applied may be one.
			case strings.HasPrefix(key, "terraform-provider-kustomization/") && strings.HasSuffix(key, "-hash"),
				key == "kubectl.kubernetes.io/last-applied-configuration":
			case r.kind == manifest.Secret && depth == 0 && (key == "data" || key == "stringData"):
				shaped[key] = eachValue(child, func(any) any { return "(hidden)" })
			case r.kind == manifest.ConfigMap && depth == 0 && key == "binaryData":
				shaped[key] = eachValue(child, r.hash)
			case r.kind == manifest.CRD && key == "openAPIV3Schema", r.hasFiles && depth == 0 && key == "data":
				shaped[key] = r.hash(child)
			case key == "env" && value["image"] != nil:
				shaped[key] = r.shape(envAsLines(child), depth+1)
			default:
				shaped[key] = r.shape(child, depth+1)
			}
		}
		return shaped
	case []any:
		shaped := make([]any, len(value))
		for i, item := range value {
			shaped[i] = r.shape(item, depth+1)
		}
		return shaped
	case string:
		// Terraform hides the unchanged items of a list, but not the unchanged lines of a text.
		if strings.Contains(value, "\n") {
			return strings.Split(value, "\n")
		}
	}
	return value
}

// envAsLines writes each of a container's variables as one line, since Terraform
// prints the neighbours of a new one in full.
func envAsLines(env any) any {
	variables, isList := env.([]any)
	if !isList {
		return env
	}
	lines := make([]any, len(variables))
	for i, variable := range variables {
		fields, _ := variable.(manifest.Fields)
		var source []string
		manifest.Walk(fields["valueFrom"], manifest.Root(), func(value any, at manifest.Path) bool {
			if _, nested := value.(manifest.Fields); !nested && value != nil {
				source = append(source, fmt.Sprintf("%s=%v", at, value))
			}
			return true
		})
		slices.Sort(source)
		if lines[i] = fmt.Sprintf("%v=%v", fields["name"], cmp.Or(fields["value"], "")); len(source) > 0 {
			lines[i] = fmt.Sprintf("%v from %s", fields["name"], strings.Join(source, " "))
		}
	}
	return lines
}

func eachValue(entries any, replace func(any) any) manifest.Fields {
	fields, _ := entries.(manifest.Fields)
	replaced := make(manifest.Fields, len(fields))
	for key, value := range fields {
		replaced[key] = replace(value)
	}
	return replaced
}

// hash keeps the placeholders, so that a change of their values shows.
func (r *reviewer) hash(value any) any {
	var text bytes.Buffer
	r.err = errors.Join(r.err, json.NewEncoder(&text).Encode(value))
	words := []string{fmt.Sprintf("sha256:%.8x", sha256.Sum256(text.Bytes()))}
	for _, key := range manifest.PlaceholderKeys(text.String()) {
		words = append(words, manifest.Placeholder(key))
	}
	return strings.Join(words, " ")
}
