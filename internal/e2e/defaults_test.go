//go:build integration

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/documents"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/normalize"
)

// harmless are the additions in list items and optional structs that need no rule.
var harmless = []string{
	// Computed.
	"Node spec.taints", "Service spec.ports[0].nodePort",
	// Immutable, so there is no edit to outlive.
	"StatefulSet spec.volumeClaimTemplates[0].status.phase",
	// The struct is optional in Go alone: the server always fills it in.
	"ReplicationController spec.template.spec.dnsPolicy", "ReplicationController spec.template.spec.restartPolicy",
	"ReplicationController spec.template.spec.schedulerName", "ReplicationController spec.template.spec.terminationGracePeriodSeconds",
}

// Kinds that only the cluster creates, or that admission changes (see the Pod cases).
var kindsLeftOut = []string{
	"Binding", "CertificateSigningRequest", "ControllerRevision", "Event", "IPAddress", "Pod",
}

// List items that this cluster does not take: set by the server, behind a feature gate, or newer.
var itemsLeftOut = []string{
	"core/v1.ContainerRestartRule", "core/v1.EphemeralContainer", "core/v1.EvictionResponder", "meta/v1.ManagedFieldsEntry",
	"resource/v1.CounterSet", "resource/v1.DeviceCounterConsumption", "resource/v1.DeviceDerivedAttribute",
	"resource/v1.DeviceTaint", "resource/v1.DeviceToleration",
	"scheduling/v1alpha3.TopologyConstraint", "scheduling/v1alpha3.WorkloadPodGroupResourceClaim",
}

func everyKind(t *testing.T) []manifest.Object {
	t.Helper()
	result, err := documents.Read(t.Context(), documents.Request{Pattern: testdata("every-kind.yaml"), Typed: true})
	must(t, err)
	return result.Objects
}

// dryRun returns the objects as sent, and as the server would store them.
func dryRun(t *testing.T, objects []manifest.Object) (sent, stored []manifest.Fields) {
	t.Helper()
	var items []any
	for _, object := range objects {
		items = append(items, object.Fields)
	}
	request, err := manifest.JSON(manifest.Fields{"apiVersion": "v1", "kind": "List", "items": items})
	must(t, err)
	response, err := shared.Kubectl(t.Context(), request, "apply", "--server-side", "--dry-run=server", "--validate=false", "-o", "json", "-f", "-")
	must(t, err)

	var requestList, responseList manifest.Fields
	must(t, json.Unmarshal([]byte(request), &requestList))
	must(t, json.Unmarshal([]byte(response), &responseList))
	return manifest.Items(requestList, "items"), manifest.Items(responseList, "items")
}

func TestServerAddsNothingThatCouldGoStale(t *testing.T) {
	t.Parallel()
	_, asWritten := dryRun(t, everyKind(t))
	objects := everyKind(t)
	normalized, err := catalog.New(objects, catalog.Options{Normalize: &normalize.Options{DefaultNamespace: "default"}})
	must(t, err)
	if len(normalized.Warnings) > 0 {
		t.Fatal(normalized.Warnings)
	}
	sent, stored := dryRun(t, objects)

	for i, object := range objects {
		kind := object.ID().Kind
		difference{sent: sent[i], stored: stored[i], apiType: kubeapi.TypeOf(object.APIVersion(), kind)}.each(func(d difference) {
			switch place := kind + " " + strings.TrimPrefix(d.path, "."); {
			case slices.Contains(harmless, place):
			case d.sent != nil:
				t.Errorf("%s: sent %v, but the server has %v", place, d.sent, d.stored)
			case d.optional:
				t.Errorf("%s: the server added %v", place, d.stored)
			}
		})
		if diff := cmp.Diff(portable(asWritten[i]), portable(stored[i])); diff != "" {
			t.Errorf("normalizing changed the meaning of %s (-as written +normalized):\n%s", object.ID(), diff)
		}
	}
}

type difference struct {
	sent, stored any
	apiType      *kubeapi.Type
	path         string
	// optional is set in a list item or in a struct that may be absent.
	optional bool
}

// each reports the scalars and lists that differ. To kubernetes_manifest, an
// empty struct is the same as none.
func (d difference) each(report func(difference)) {
	sentItems, _ := d.sent.([]any)
	sentFields, _ := d.sent.(manifest.Fields)
	if fields, ok := d.stored.(manifest.Fields); ok {
		all := maps.Clone(fields)
		maps.Copy(all, sentFields)
		for key := range all {
			optional := d.optional || d.apiType.Fields[key].Presence == kubeapi.IfSet && sentFields[key] != nil
			difference{sentFields[key], fields[key], d.apiType.Child(key), d.path + "." + key, optional}.each(report)
		}
	} else if items, ok := d.stored.([]any); ok && len(items) == len(sentItems) {
		for i, item := range items {
			difference{sentItems[i], item, d.apiType.Item(), fmt.Sprintf("%s[%d]", d.path, i), true}.each(report)
		}
	} else if !cmp.Equal(d.sent, d.stored) {
		report(d)
	}
}

func TestEveryKindFixtureIsComplete(t *testing.T) {
	t.Parallel()
	present, reachable := map[string]bool{}, map[string]bool{}
	for _, object := range everyKind(t) {
		apiType := kubeapi.TypeOf(object.APIVersion(), object.ID().Kind)
		present[object.ID().Kind] = true
		collectPresentItems(object.Fields, apiType, present)
		collectItemTypes(apiType, map[*kubeapi.Type]bool{}, reachable)
	}
	for name := range reachable {
		if !present[name] && !slices.Contains(itemsLeftOut, name) {
			t.Errorf("no list holds a %s", name)
		}
	}

	served, err := shared.Kubectl(t.Context(), "", "api-resources", "--verbs=create,patch", "--no-headers")
	must(t, err)
	for line := range strings.Lines(served) {
		columns := strings.Fields(line)
		group, kind := path.Dir(columns[len(columns)-3]), columns[len(columns)-1]
		if !present[kind] && !slices.Contains(kindsLeftOut, kind) && !strings.HasSuffix(group, "example.com") {
			t.Errorf("there is no %s", kind)
		}
	}
}

func collectPresentItems(value any, apiType *kubeapi.Type, present map[string]bool) {
	fields, _ := value.(manifest.Fields)
	for key, child := range fields {
		collectPresentItems(child, apiType.Child(key), present)
	}
	items, _ := value.([]any)
	for _, item := range items {
		present[apiType.Item().Name] = true
		collectPresentItems(item, apiType.Item(), present)
	}
}

func collectItemTypes(apiType *kubeapi.Type, seen map[*kubeapi.Type]bool, names map[string]bool) {
	if apiType == nil || seen[apiType] {
		return
	}
	seen[apiType] = true
	if name := apiType.Item().Name; name != "" {
		names[name] = true
	}
	collectItemTypes(apiType.Elem, seen, names)
	for _, field := range apiType.Fields {
		collectItemTypes(field.Type, seen, names)
	}
}
