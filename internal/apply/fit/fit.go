// Package fit adapts custom resources to the CRDs that the module has read from
// the cluster, and holds them at their live content while a CRD is upgraded.
package fit

import (
	"maps"
	"reflect"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/shape/crd"
	"terraform-provider-kustomization/internal/shape/normalize"
)

// Request is custom resources, and what is known about their CRDs.
type Request struct {
	// Objects are as their author wrote them, by ID.
	Objects map[string]manifest.Object
	// Live are the cluster's CRDs, and Next those that this apply installs.
	Live, Next crd.Definitions
	// External selects the kinds whose CRD another part of the configuration may upgrade.
	External manifest.Selection
	// Accept and Unwarned are the data source's accept and ignore_manifest_warnings.
	Accept, Unwarned manifest.Selection
	// Autoscaled selects the objects whose replica count is an autoscaler's.
	Autoscaled manifest.Selection
	// Webhooks are MutatingWebhookConfigurations. Rewritten selects more objects that a webhook may rewrite.
	Webhooks  []manifest.Object
	Rewritten manifest.Selection
	// Normalize is nil to leave the objects as they are.
	Normalize *normalize.Options
}

// Lack is what the live CRD lacks for an object.
type Lack string

// The lacks.
const (
	Nothing Lack = ""
	Fields  Lack = "fields"
	Version Lack = "version"
)

// Fitted is an object as kubernetes_manifest should get it.
type Fitted struct {
	manifest.Object
	ComputedFields, UnrepairedFields []string
	// Count is the path of its replica count, if an autoscaler sets that.
	Count []string
	// ReplacedOnEdit means that the CRD has no schema.
	ReplacedOnEdit bool
	Lacks          Lack
	// LiveAPIVersion is one in which the cluster serves the kind now.
	LiveAPIVersion string
}

// CountField is the name of Count if that lies directly in spec, where the module can set it.
func (f Fitted) CountField() string {
	if len(f.Count) != 2 {
		return ""
	}
	return f.Count[1]
}

// Objects fits each object whose CRD is known. It stops at what the data source
// that built them could not see.
func Objects(request Request) (map[string]Fitted, error) {
	all, claimed := map[string]Fitted{}, map[manifest.ID]string{}
	var stops normalize.Findings
	var deepCounts, deepCounted []string
	for _, id := range slices.Sorted(maps.Keys(request.Objects)) {
		written := request.Objects[id]
		kind := written.ID().GroupKind
		live, next := request.Live[kind], request.Next[kind]
		if !live.Exists() && !next.Exists() {
			continue
		}
		// While the live CRD has no schema, any change to the manifest replaces the object.
		definition := next
		if !next.Exists() || isSchemaless(live, written) {
			definition = live
		}
		fitted, findings, err := request.fit(written, definition)
		if err != nil {
			return nil, err
		}
		if other, taken := claimed[fitted.ID()]; taken {
			return nil, problem.New("Duplicate object", "%s and %s are both %s in the cluster, where the kind is %s. Remove or rename one.", other, id, fitted.ID(), definition.Scope())
		}
		claimed[fitted.ID()] = id

		if served := live.Served(); len(served) > 0 {
			fitted.Lacks, fitted.LiveAPIVersion = request.lackOf(written), written.APIVersion()
			if !slices.Contains(served, written.APIVersion()) {
				fitted.LiveAPIVersion = served[0]
			}
		}
		all[id] = fitted
		if len(fitted.Count) > 2 && manifest.Get[any](written.Fields, fitted.Count...) != nil && !request.Accept.Has(written.ID()) {
			deepCounts, deepCounted = append(deepCounts, id+": "+manifest.PathOf(fitted.Count...).String()), append(deepCounted, id)
		}
		// The data source has seen a CRD of the build, and a live one that lacks something is about to change.
		isNews := !next.Exists() && fitted.Lacks == Nothing
		findings = findings.Where(func(finding normalize.Finding) bool { return finding.IsFatal() || isNews && finding.IsFromSchema() })
		stops = append(stops, findings.Stopping(written.ID(), normalize.Consent{Accept: request.Accept, Unwarned: request.Unwarned})...)
	}
	problems := stops.Problems()
	if len(deepCounts) > 0 {
		problems = append(problems, problem.Stop("An update would override the autoscaler", deepCounts,
			"An autoscaler sets this field, and the module holds a count steady only if it lies directly in spec. "+
				"Remove the field from the manifest, or apply the object with modules/kubectl.", deepCounted))
	}
	return all, problem.Join(problems)
}

func (r Request) fit(written manifest.Object, definition crd.Definition) (Fitted, normalize.Findings, error) {
	object := manifest.Object{Fields: manifest.Clone(written.Fields)}
	results, err := normalize.Objects([]manifest.Object{object}, crd.Definitions{object.ID().GroupKind: definition}, r.Normalize)
	if err != nil {
		return Fitted{}, nil, err
	}
	result := results[0]
	fitted := Fitted{Object: object, ComputedFields: result.ComputedFields, UnrepairedFields: result.UnrepairedFields, ReplacedOnEdit: isSchemaless(definition, object)}

	if r.Autoscaled.Has(written.ID()) {
		fitted.Count = result.Replicas.Path
		fitted.ComputedFields = append(fitted.ComputedFields, manifest.PathOf(fitted.Count...).String())
	}
	if r.isRewritten(written.ID(), definition) {
		content := contentBeside(fitted.Count, object.Fields, nil)
		fitted.ComputedFields, fitted.UnrepairedFields = union(fitted.ComputedFields, content), union(fitted.UnrepairedFields, content)
	}
	return fitted, result.Findings, nil
}

func isSchemaless(definition crd.Definition, object manifest.Object) bool {
	schema := definition.Schema(object.APIVersion())
	return schema != nil && len(schema.Properties()) == 0
}

// lackOf tells an upgrade from a typo, which is left to fail the plan.
func (r Request) lackOf(object manifest.Object) Lack {
	id, apiVersion := object.ID(), object.APIVersion()
	live, next := r.Live[id.GroupKind], r.Next[id.GroupKind]
	now, then := live.Schema(apiVersion), next.Schema(apiVersion)
	switch {
	case next.Exists() && !slices.Contains(next.Served(), apiVersion):
		return Nothing
	case !slices.Contains(live.Served(), apiVersion):
		return Version
	case isSchemaless(live, object):
		return Nothing
	case next.Exists() && !reflect.DeepEqual(now.WithDefaults(object.Fields), then.WithDefaults(object.Fields)):
		return Fields
	}

	typos := map[string]bool{}
	then.EachUndeclared(object.Fields, func(_ manifest.Fields, _ string, _ crd.Schema, at manifest.Path) { typos[at.String()] = true })
	lack := Nothing
	now.EachUndeclared(object.Fields, func(_ manifest.Fields, _ string, described crd.Schema, at manifest.Path) {
		if next.Exists() && !typos[at.String()] || r.External.Has(id) && !next.Exists() && !described.KeepsUnknown() {
			lack = Fields
		}
	})
	return lack
}
