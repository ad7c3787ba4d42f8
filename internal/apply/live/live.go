// Package live compares what a module has read from the cluster with what was
// asked for, where kubernetes_manifest would plan nothing.
package live

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// Applied is an object that is in the cluster. Both sides may have only the fields that are compared.
type Applied struct {
	Manifest, Live manifest.Fields
	// Fields are the paths to compare, and Ignored the paths to leave out of that.
	Fields, Ignored []string
	// Namespace is where it lives, which its ID may not say.
	Namespace string
	// IsSensitive keeps its values out of messages.
	IsSensitive bool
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
}

// Verdict names what is amiss. A stop is what the next apply would leave or make wrong.
func (o Objects) Verdict() (stops, warnings []*problem.Problem) {
	var changed, commands, rewritten, unready, stale []string
	for id, object := range o.Applied {
		for _, found := range object.differences() {
			if path := found.at.String(); object.isRewritten(id, path) {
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
				"\n\nIf a controller is meant to change one, add its path to the module's computed_fields. modules/kubectl puts them back by itself."))
	}
	if len(rewritten) > 0 {
		warnings = append(warnings, problem.Listing("The cluster has rewritten fields", rewritten,
			"A webhook may rewrite these objects, so the module cannot tell its work from a change by hand. "+
				"If it is the webhook's, write its value in the manifest, or add the path to computed_fields. Otherwise set it again with kubectl."))
	}
	if len(unready) > 0 {
		warnings = append(warnings, problem.Listing("Objects are applied, but not ready", unready,
			"An apply waits for an object again only if that object changes. See why with kubectl describe, and then fix or revert the change."))
	}
	return stops, warnings
}
