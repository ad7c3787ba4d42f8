// Package testkit holds what the unit tests of several packages share.
package testkit

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// Files maps a path to its content.
type Files = map[string]string

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Dir writes files into a new temporary directory.
func Dir(tb testing.TB, files Files) string {
	tb.Helper()
	dir := tb.TempDir()
	Must(tb, testbed.WriteFiles(dir, files))
	return dir
}

// WantError checks that there is an error, and that it says each of the texts.
func WantError(tb testing.TB, err error, texts ...string) {
	tb.Helper()
	if err == nil {
		tb.Fatalf("no error, want one that says %q", texts)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			tb.Errorf("the error does not say %q: %v", text, err)
		}
	}
}

// ConfigMap is a manifest whose data is key: value.
func ConfigMap(name, value string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\ndata:\n  key: %s\n", name, value)
}

// Objects parses manifests.
func Objects(tb testing.TB, text string) []manifest.Object {
	tb.Helper()
	objects, err := (&yamldoc.Reader{Typed: true}).Objects("test.yaml", []byte("---\n"+text))
	Must(tb, err)
	return objects
}

// JSON prints a value.
func JSON(tb testing.TB, value any) string {
	tb.Helper()
	text, err := manifest.JSON(value)
	Must(tb, err)
	return text
}

// Values maps each object's name to its data.key, which is what ConfigMap sets.
func Values(objects []manifest.Object) map[string]string {
	values := map[string]string{}
	for _, object := range objects {
		values[object.ID().Name] = manifest.Get[string](object.Fields, "data", "key")
	}
	return values
}
