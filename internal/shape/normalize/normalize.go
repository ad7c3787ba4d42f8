// Package normalize rewrites objects into the form in which the API server
// returns them, because kubernetes_manifest fails on any difference.
//
// A rewrite never changes what an object means, and a second pass changes
// nothing. docs/guides/inputs.md gives the reasons for the rules.
package normalize

import (
	"slices"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// Options holds what the objects themselves don't say.
type Options struct {
	DefaultNamespace string
	Scopes           map[manifest.GroupKind]kubeapi.Scope
}

// Namespace is where an object without one goes. The options may be nil.
func (o *Options) Namespace() string {
	if o == nil {
		return "default"
	}
	return o.DefaultNamespace
}

// Result is what it takes to apply an object.
type Result struct {
	// ForManifest and ForKubectl are what kubernetes_manifest and kubectl_manifest
	// should get in place of the object. Each is nil if the object will do.
	ForManifest, ForKubectl manifest.Fields
	ComputedFields          []string
	// Empties maps the path of each explicit empty value, which the object has lost, to that value.
	Empties manifest.Fields
	// WithEmpties has the top-level fields in which kubectl_manifest should also get an explicit empty value.
	WithEmpties manifest.Fields
	// UnrepairedFields are the paths at which kubernetes_manifest does not put back
	// what the manifest says, although the cluster has no reason to change it.
	UnrepairedFields []string
	// Autoscaled means that an autoscaler among the objects sets its Replicas.
	Autoscaled bool
	Replicas   Replicas
	Findings   Findings
}

// rules run on each object, in this order.
var rules = []func(*subject) error{
	// Server-side apply needs these, whichever resource sends it.
	dropServerFields,
	respell,
	readBooleans,
	dropPrunedNulls,
	mergeStringData,
	applyTypeRules,
	dropRepeats,
	keepEmptiesForKubectl,

	// Only kubernetes_manifest needs these. Each calls diverge before it writes.
	checkCustomValues,
	writeCustomDefaults,
	dropUnsendable,
	quoteLongNumbers,
	annotateSpecHash,
	checkBuiltIn,
	checkCustomShapes,
}

// subject is one object, and what the rules know about it.
type subject struct {
	manifest.Object
	Result
	kind    manifest.GroupKind
	apiType *kubeapi.Type
	// schema is nil unless the object's CRD is known.
	schema  crd.Schema
	empties []empty
}

// Objects rewrites objects in place, and returns the Result of each. Without
// options, it leaves them as they are.
func Objects(objects []manifest.Object, definitions crd.Definitions, options *Options) ([]Result, error) {
	if options != nil {
		// First, because an autoscaler finds its target by namespace.
		for _, object := range objects {
			kind := object.ID().GroupKind
			fixNamespace(object, options.ScopeOf(kind, definitions[kind]), options.DefaultNamespace)
		}
	}
	isAutoscaled, results := autoscaledIn(objects, options.Namespace()), make([]Result, len(objects))
	for i, object := range objects {
		id := object.ID()
		s := &subject{
			Object:  object,
			Result:  Result{Autoscaled: isAutoscaled(id), Replicas: ReplicasOf(object, definitions[id.GroupKind])},
			kind:    id.GroupKind,
			apiType: kubeapi.TypeOf(object.APIVersion(), id.Kind),
			schema:  definitions[id.GroupKind].Schema(object.APIVersion()),
		}
		if options != nil {
			for _, rule := range rules {
				if err := rule(s); err != nil {
					return nil, err
				}
			}
		}
		service, allocated := withAllocations(object)
		if options != nil && len(allocated) > 0 {
			s.ForManifest = service
		} else if options == nil && s.kind == manifest.Secret {
			// Server-side apply cannot remove a key that was sent in stringData either.
			s.ForManifest = asSecretResourceTakesIt(s.Fields)
			s.ForKubectl = s.ForManifest
		}
		s.ComputedFields = append(s.computedFields(), allocated...)
		slices.Sort(s.ComputedFields)
		s.UnrepairedFields = s.hiddenByComputedFields()
		slices.Sort(s.UnrepairedFields)
		results[i] = s.Result
	}
	return results, nil
}

// diverge keeps the object for kubectl_manifest as it is now.
func (s *subject) diverge() {
	if s.ForKubectl == nil {
		s.ForKubectl = manifest.Clone(s.Fields)
	}
}

func (s *subject) metadata() manifest.Fields {
	return manifest.Get[manifest.Fields](s.Fields, "metadata")
}
