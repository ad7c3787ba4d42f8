package normalize

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// generator makes objects that fit an API type, rich in nulls, zeros and odd spellings.
type generator struct{ *rand.Rand }

var scalars = map[kubeapi.Shape][]any{
	kubeapi.Any:           {"", int64(0), false, "text"},
	kubeapi.Bool:          {false, true},
	kubeapi.Bytes:         {"", "Cg==", "YW\nJj\n", pemBundle},
	kubeapi.Float:         {0.0, int64(3), 1.5},
	kubeapi.Int:           {int64(0), int64(1), int64(80)},
	kubeapi.IntOrString:   {int64(0), int64(80), "http"},
	kubeapi.MicroTime:     {"2024-01-01T01:00:00.500000+01:00"},
	kubeapi.MilliQuantity: {"1000m", 0.5, "1024Mi", int64(17179869184), "0"},
	kubeapi.Quantity:      {"1000m", 0.5, "1024Mi", "100u", "0"},
	kubeapi.String:        {"", "A", "$(A)", "RollingUpdate", "LoadBalancer", "Container", "User", "ClientIP", "app:latest"},
	kubeapi.Time:          {"2024-01-01T01:00:00+01:00"},
}

func (g generator) value(apiType *kubeapi.Type, depth int) any {
	switch apiType.Shape {
	case kubeapi.Struct:
		fields := manifest.Fields{}
		for _, key := range slices.Sorted(maps.Keys(apiType.Fields)) {
			if odds := g.IntN(20); odds == 0 || key == "status" {
				fields[key] = nil
			} else if odds < 19-2*depth {
				fields[key] = g.value(apiType.Fields[key].Type, depth+1)
			}
		}
		return fields
	case kubeapi.List:
		items := make([]any, g.IntN(4))
		for i := range items {
			items[i] = g.value(apiType.Elem, depth+1)
		}
		return items
	case kubeapi.Map:
		entries := manifest.Fields{}
		for _, key := range []string{"a", "b"}[:g.IntN(3)] {
			entries[key] = g.value(apiType.Elem, depth+1)
		}
		return entries
	default:
		return scalars[apiType.Shape][g.IntN(len(scalars[apiType.Shape]))]
	}
}

// forRandomObjects checks a property on 100 seeded objects of each kind.
func forRandomObjects(t *testing.T, kinds []string, property func(*testing.T, manifest.Object)) {
	t.Helper()
	for _, name := range kinds {
		t.Run(name, func(t *testing.T) {
			apiVersion, kind, _ := strings.Cut(name, " ")
			for seed := uint64(0); seed < 100 && !t.Failed(); seed++ {
				fields, _ := generator{rand.New(rand.NewPCG(seed, 0))}.value(kubeapi.TypeOf(apiVersion, kind), 0).(manifest.Fields)
				maps.Copy(fields, manifest.Fields{"apiVersion": apiVersion, "kind": kind, "metadata": manifest.Fields{"name": "a"}})
				if property(t, manifest.Object{Fields: fields}); t.Failed() {
					t.Logf("seed %d", seed)
				}
			}
		})
	}
}

var apiStructs = map[string]func() any{
	"apps/v1 Deployment":                 func() any { return new(appsv1.Deployment) },
	"apps/v1 DaemonSet":                  func() any { return new(appsv1.DaemonSet) },
	"apps/v1 StatefulSet":                func() any { return new(appsv1.StatefulSet) },
	"batch/v1 CronJob":                   func() any { return new(batchv1.CronJob) },
	"networking.k8s.io/v1 NetworkPolicy": func() any { return new(networkingv1.NetworkPolicy) },
	"v1 LimitRange":                      func() any { return new(corev1.LimitRange) },
	"v1 PersistentVolume":                func() any { return new(corev1.PersistentVolume) },
	"v1 Secret":                          func() any { return new(corev1.Secret) },
	"v1 Service":                         func() any { return new(corev1.Service) },

	"apiextensions.k8s.io/v1 CustomResourceDefinition": func() any { return new(apiextensionsv1.CustomResourceDefinition) },
}

func normalized(t *testing.T, object manifest.Object) manifest.Object {
	t.Helper()
	clone := manifest.Object{Fields: manifest.Clone(object.Fields)}
	_, err := run([]manifest.Object{clone}, Options{DefaultNamespace: "default"})
	testkit.Must(t, err)
	return clone
}

func TestDeterministicAndIdempotent(t *testing.T) {
	kinds := append(slices.Sorted(maps.Keys(apiStructs)),
		"admissionregistration.k8s.io/v1 MutatingWebhookConfiguration", "autoscaling/v2 HorizontalPodAutoscaler",
		"discovery.k8s.io/v1 EndpointSlice", "flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration",
		"rbac.authorization.k8s.io/v1 ClusterRole", "rbac.authorization.k8s.io/v1 RoleBinding", "resource.k8s.io/v1 ResourceClaim", "v1 Pod")
	forRandomObjects(t, kinds, func(t *testing.T, object manifest.Object) {
		once := normalized(t, object)
		if diff := cmp.Diff(once, normalized(t, object)); diff != "" {
			t.Errorf("another run differs:\n%s", diff)
		}
		if diff := cmp.Diff(once, normalized(t, once)); diff != "" {
			t.Errorf("a second pass changes it:\n%s", diff)
		}
	})
}

// The server decodes into these structs, so equal structs mean the same to it.
func TestRespellingKeepsTheMeaning(t *testing.T) {
	forRandomObjects(t, slices.Sorted(maps.Keys(apiStructs)), func(t *testing.T, object manifest.Object) {
		decode := func() any {
			decoded := apiStructs[object.APIVersion()+" "+object.ID().Kind]()
			testkit.Must(t, json.Unmarshal([]byte(testkit.JSON(t, object.Fields)), decoded))
			return decoded
		}
		before := decode()
		testkit.Must(t, respell(&subject{Object: object, apiType: kubeapi.TypeOf(object.APIVersion(), object.ID().Kind)}))
		if after := decode(); !equality.Semantic.DeepEqual(before, after) {
			t.Error(cmp.Diff(before, after))
		}
	})
}

func TestACustomSpecLosesOnlyItsNulls(t *testing.T) {
	var dropNulls func(any) any
	dropNulls = func(value any) any {
		fields, _ := value.(manifest.Fields)
		maps.DeleteFunc(fields, func(_ string, child any) bool { return dropNulls(child) == nil })
		items, _ := value.([]any)
		for _, item := range items {
			dropNulls(item)
		}
		return value
	}
	forRandomObjects(t, []string{"apps/v1 Deployment"}, func(t *testing.T, object manifest.Object) {
		object.Fields["apiVersion"] = "example.com/v1"
		got := normalized(t, object)
		if diff := cmp.Diff(dropNulls(object.Fields), got.Fields); diff != "" {
			t.Error(diff)
		}
	})
}
