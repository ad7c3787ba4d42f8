package handover

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/normalize"
)

var normalizing = catalog.Options{Normalize: &normalize.Options{DefaultNamespace: "default"}}

type described struct {
	Object
	entry catalog.Entry
}

// describedAs describes the first of these objects, each of which is written as "v1 Kind, more: fields".
func describedAs(t *testing.T, objects ...string) described {
	t.Helper()
	var text strings.Builder
	for _, object := range objects {
		apiVersion, rest, _ := strings.Cut(object, " ")
		fmt.Fprintf(&text, "---\n{metadata: {name: a}, apiVersion: %s, kind: %s}\n", apiVersion, rest)
	}
	parsed := testkit.Objects(t, text.String())
	built, err := catalog.New(parsed, normalizing)
	testkit.Must(t, err)
	handover, err := New(built, normalizing)
	testkit.Must(t, err)
	entry := built.Entries[slices.IndexFunc(built.Entries, func(e catalog.Entry) bool { return e.ID == parsed[0].ID() })]
	return described{handover.Objects[entry.ID.String()], entry}
}

func TestTheOutputLimitCountsEveryOutput(t *testing.T) {
	// The null makes the body for kubectl differ, so each text is printed three
	// times. Any two of these are within the limit.
	text := strings.Repeat("x", limits.OutputSize.Max/20)
	var objects []manifest.Object
	for i := range 9 {
		objects = append(objects, manifest.Object{Fields: manifest.Fields{
			"apiVersion": "a/v1", "kind": "A", "metadata": manifest.Fields{"name": fmt.Sprint(i)}, "data": manifest.Fields{"text": text, "unset": nil},
		}})
	}
	built, err := catalog.New(objects, normalizing)
	testkit.Must(t, err)
	_, err = New(built, normalizing)
	testkit.WantError(t, err, "at a/A/_/6,", "total output size")
}
