//go:build integration

package e2e

import (
	"errors"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/apply/immutable"
	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

// pathEdits are an object's edits, by their outcome. testdata/immutable/edits.yaml explains them.
type pathEdits struct{ Replaced, InPlace, Missed, Needless []manifest.Fields }

func TestImmutableFieldsAreThoseOfTheServer(t *testing.T) {
	t.Parallel()
	cluster, err := testbed.Current.StartCluster(t.Context(),
		"--runtime-config=coordination.k8s.io/v1beta1=true,storagemigration.k8s.io/v1alpha1=true",
		"--feature-gates=CoordinatedLeaderElection=true,StorageVersionMigrator=true")
	must(t, err)
	t.Cleanup(cluster.Stop)
	cluster.StopControllers()
	client, err := apiclient.New(cluster)
	must(t, err)

	var edits map[string]pathEdits
	must(t, yaml.UnmarshalStrict([]byte(readFile(t, testdata("immutable", "edits.yaml"))), &edits))
	for _, object := range testkit.Objects(t, readFile(t, testdata("immutable", "objects.yaml"))) {
		name := object.ID().Name
		t.Run(name, func(t *testing.T) {
			own, isListed := edits[name]
			if !isListed {
				t.Fatal("edits.yaml lacks the object")
			}
			// Each refused edit must be valid as a new object, or its refusal would prove nothing.
			for _, edit := range append(own.Replaced, own.Missed...) {
				_, err := client.Apply(t.Context(), withPaths(object.Fields, edit), "dryRun=All")
				must(t, err)
			}
			live, err := client.Apply(t.Context(), object.Fields)
			must(t, err)
			if status := object.Fields["status"]; status != nil {
				live, err = client.Patch(t.Context(), object.Fields, "/status", "controller", manifest.Fields{"status": status})
				must(t, err)
			}
			if object.ID().GroupKind == manifest.CRD {
				_, err := cluster.Kubectl(t.Context(), "", "wait", "--for=condition=Established", "crd/"+name)
				must(t, err)
			}
			checkPathEdits(t, client, object.Fields, live, own)
		})
	}
}

func checkPathEdits(t *testing.T, client *apiclient.Client, object, live manifest.Fields, edits pathEdits) {
	spelledOut := maps.Clone(live)
	delete(spelledOut, "metadata")
	edits.InPlace = append(edits.InPlace, manifest.Fields{"metadata.labels": manifest.Fields{"new": "label"}}, spelledOut)

	for _, group := range []struct {
		edits             []manifest.Fields
		refused, replaced bool
	}{{edits.Replaced, true, true}, {edits.InPlace, false, false}, {edits.Missed, true, false}, {edits.Needless, false, true}} {
		for _, edit := range group.edits {
			edited := withPaths(object, edit)
			answer, err := client.Apply(t.Context(), edited, "dryRun=All")
			refused := err != nil
			if group.refused && err == nil {
				// An edit that the server ignores needs a new object too.
				refused = live["spec"] != nil && reflect.DeepEqual(answer["spec"], live["spec"])
			} else if !errors.Is(err, apiclient.ErrInvalid) {
				must(t, err)
			}
			if replaced := isReplaced(object, edited); refused != group.refused || replaced != group.replaced {
				t.Errorf("%v: refused = %t, replaced = %t, want %t and %t: %v", edit, refused, replaced, group.refused, group.replaced, err)
			}
		}
	}
}

// isReplaced is the rule by which the modules read the result.
func isReplaced(before, after manifest.Fields) bool {
	oldFixed, oldSealed := immutable.Of(manifest.Object{Fields: before})
	fixed, sealed := immutable.Of(manifest.Object{Fields: after})
	return !reflect.DeepEqual(oldFixed, fixed) || oldSealed != nil && !reflect.DeepEqual(oldSealed, sealed)
}

// withPaths copies an object, and sets or removes the value at each dotted path.
func withPaths(object, values manifest.Fields) manifest.Fields {
	object = manifest.Clone(object)
	for path, value := range values {
		parent, keys := object, strings.Split(path, ".")
		for ; len(keys) > 1; keys = keys[1:] {
			if index, err := strconv.Atoi(keys[1]); err == nil {
				parent, keys = manifest.Items(parent, keys[0])[index], keys[1:]
			} else {
				parent = manifest.Get[manifest.Fields](parent, keys[0])
			}
		}
		if parent[keys[0]] = value; value == nil {
			delete(parent, keys[0])
		}
	}
	return object
}
