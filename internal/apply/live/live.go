// Package live compares what a module has read from the cluster with what was
// asked for, where kubernetes_manifest would plan nothing.
package live

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/shape/normalize"
)

// Applied is an object that is in the cluster. Both sides may have only the fields that are compared.
type Applied struct {
	Manifest, Live manifest.Fields
	// Fields are the paths to compare, and Ignored the paths to leave out of that.
	Fields, Ignored []string
	// Namespace is where it lives, which its ID may not say.
	Namespace    string
	FieldManager string
	// IsSensitive keeps its values out of messages.
	IsSensitive bool
	// IsRewritten means that the user has said that a webhook rewrites it.
	IsRewritten bool
	// isExact means that lists must match item by item, as kubernetes_manifest compares them.
	isExact bool
}

// Awaited is an object that an apply has waited for.
type Awaited struct {
	Live       manifest.Object
	Rollout    bool
	Conditions []string
}

// Scaled has the replica count of an autoscaled workload, and the one that an update would send.
type Scaled struct {
	Live, Planned int64
}

// Objects are keyed by ID.
type Objects struct {
	Applied map[string]Applied
	Awaited map[string]Awaited
	Scaled  map[string]Scaled
	// Retried are the workloads that a failed install has left in the cluster.
	Retried map[string]Applied
	// Pending are the IDs that are held back until their CRD is there.
	Pending []string
}

// Verdict names what is amiss. A stop is what the next apply would leave or make wrong.
func (o Objects) Verdict() (stops, warnings []*problem.Problem) {
	var changed, commands, rewritten, unready, stale []string
	for id, object := range o.Applied {
		for _, found := range object.differences() {
			if path := found.at.String(); object.IsRewritten && !strings.HasPrefix(path, "metadata.") {
				rewritten = append(rewritten, id+": "+path)
			} else {
				changed, commands = append(changed, id+": "+path), append(commands, object.command(id, found))
			}
		}
	}
	for id, object := range o.Awaited {
		for _, lack := range object.lacks() {
			unready = append(unready, id+" "+lack)
		}
	}
	for id, counts := range o.Scaled {
		if counts.Planned != counts.Live {
			stale = append(stale, fmt.Sprintf("%s: from %d to %d", id, counts.Live, counts.Planned))
		}
	}

	if len(stale) > 0 {
		stops = append(stops, problem.Listing("An update would undo the work of an autoscaler", stale,
			"This plan has an older replica count than the cluster, and kubernetes_manifest sends it with any update. Plan again, without -refresh=false."))
	}
	if len(changed) > 0 {
		slices.Sort(commands)
		stops = append(stops, problem.Listing("The cluster differs from the manifest", changed,
			"These were changed or removed in the cluster, and kubernetes_manifest cannot put them back. This does:\n\n  "+strings.Join(slices.Compact(commands), "\n  ")+
				"\n\nIf a controller is meant to change one, add its path to the module's computed_fields. If a webhook rewrites the object, name it in rewritten_by_webhooks. modules/kubectl puts them back by itself."))
	}
	if len(rewritten) > 0 {
		warnings = append(warnings, problem.Listing("The cluster has rewritten fields", rewritten,
			"These objects are in rewritten_by_webhooks, so the module cannot tell a webhook's work from a change by hand. "+
				"If it is the webhook's, write its value in the manifest, or add the path to computed_fields. Otherwise set it again with kubectl."))
	}
	if len(unready) > 0 {
		warnings = append(warnings, problem.Listing("Objects are applied, but not ready", unready,
			"An apply waits for an object again only if that object changes. See why with kubectl describe, and then fix or revert the change."))
	}
	if len(o.Pending) > 0 {
		warnings = append(warnings, problem.Listing("Objects are held back until their CRD is installed or upgraded", o.Pending,
			"Apply again to finish them. If they stay here, compare their kind and fields with the cluster's CRD."))
	}
	return stops, append(warnings, o.suspectWebhooks()...)
}

func (o Objects) suspectWebhooks() []*problem.Problem {
	var places, kinds []string
	for id, object := range o.Retried {
		// An edit since then explains a difference just as well.
		hash := manifest.Object{Fields: object.Manifest}.Annotation(normalize.SpecHashAnnotation)
		if !manifest.HasPlaceholder(hash) && hash != (manifest.Object{Fields: object.Live}).Annotation(normalize.SpecHashAnnotation) {
			continue
		}
		parsed, _ := manifest.ParseID(id)
		for _, found := range object.differences() {
			places, kinds = append(places, id+": "+found.at.String()), append(kinds, strconv.Quote(parsed.GroupKind.String()))
		}
	}
	if places == nil {
		return nil
	}
	slices.Sort(kinds)
	return []*problem.Problem{problem.Listing("A webhook may have rewritten these fields", places,
		`The last apply did not finish, and the cluster has other values here than the manifest. If it failed with "Provider produced inconsistent result after apply", `+
			"each apply will, until you add this to the module:\n\n  rewritten_by_webhooks = ["+strings.Join(slices.Compact(kinds), ", ")+"]")}
}
