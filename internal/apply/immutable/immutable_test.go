package immutable

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/normalize"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../../testdata/" + name)
	testkit.Must(t, err)
	return string(text)
}

func table(t *testing.T, objects []manifest.Object) []string {
	t.Helper()
	var rows []string
	for _, object := range objects {
		fixed, sealed := Of(object)
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s", object.ID().Name, testkit.JSON(t, fixed), testkit.JSON(t, sealed)))
	}
	return rows
}

// Add rows for new objects, but never change one: that would replace users' objects on their upgrade.
func TestResultsNeverChange(t *testing.T) {
	objects := testkit.Objects(t, read(t, "immutable/objects.yaml"))
	want := strings.Split(strings.TrimSpace(read(t, "immutable/golden.tsv")), "\n")
	if diff := cmp.Diff(want, table(t, objects)); diff != "" {
		t.Errorf("(-released +now):\n%s", diff)
	}

	untested := maps.Clone(kinds)
	for _, object := range objects {
		delete(untested, object.ID().GroupKind.String())
	}
	for kind := range untested {
		t.Errorf("objects.yaml has no %s", kind)
	}
}

func TestNormalizingChangesNoResult(t *testing.T) {
	for _, name := range []string{"immutable/objects.yaml", "every-kind.yaml"} {
		objects := testkit.Objects(t, read(t, name))
		want := table(t, objects)
		_, err := normalize.Objects(objects, nil, &normalize.Options{})
		testkit.Must(t, err)
		if diff := cmp.Diff(want, table(t, objects)); diff != "" {
			t.Errorf("%s (-as written +normalized):\n%s", name, diff)
		}
	}
}

func TestTheObjectIsLeftAlone(t *testing.T) {
	for _, object := range testkit.Objects(t, read(t, "immutable/objects.yaml")) {
		before := manifest.Clone(object.Fields)
		if Of(object); !reflect.DeepEqual(before, object.Fields) {
			t.Errorf("%s has changed", object.ID())
		}
	}
}

func TestPlaceholdersAreKept(t *testing.T) {
	for _, text := range []string{
		`{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: __TF__x__TF__}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, immutable: true, binaryData: {a: __TF__x__TF__}}`,
		`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {resources: {limits: {storage: __TF__x__TF__}}}}`,
		`{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}, value: __TF__x__TF__}`,
	} {
		if row := table(t, testkit.Objects(t, text))[0]; !manifest.HasPlaceholder(row) {
			t.Errorf("%s gives %s", text, row)
		}
	}
}

// The server will refuse such an object, and say why.
func TestAMalformedObjectHasAResult(t *testing.T) {
	for _, object := range testkit.Objects(t, read(t, "immutable/objects.yaml")) {
		want, _ := Of(object)
		for _, spec := range []any{nil, "text", []any{nil}, manifest.Fields{"containers": []any{nil, "text"}, "cidrs": "text", "csi": []any{}}} {
			object.Fields["spec"] = spec
			if fixed, _ := Of(object); (fixed == nil) != (want == nil) {
				t.Errorf("%s with the spec %v gives %v", object.ID(), spec, fixed)
			}
		}
	}
}
