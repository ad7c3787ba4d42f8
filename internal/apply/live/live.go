// Package live compares what a module has read from the cluster with what was
// asked for, where kubernetes_manifest would plan nothing.
package live

import (
	"fmt"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// Applied is an object that is in the cluster. Both sides may have only the fields that are compared.
type Applied struct {
	Manifest, Live manifest.Fields
	// Fields are the paths to compare, and Ignored the paths to leave out of that.
	Fields, Ignored []string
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

// Warnings names what is amiss. It gives no field's value, since one may be sensitive.
func (o Objects) Warnings() (warnings []*problem.Problem) {
	var changed, unready, stale []string
	for id, object := range o.Applied {
		for _, path := range object.differences() {
			changed = append(changed, id+": "+path)
		}
	}
	for id, object := range o.Awaited {
		for _, lack := range object.lacks() {
			unready = append(unready, id+" "+lack)
		}
	}
	for id, counts := range o.Scaled {
		if counts.Planned < counts.Live {
			stale = append(stale, fmt.Sprintf("%s: from %d to %d", id, counts.Live, counts.Planned))
		}
	}

	if len(stale) > 0 {
		warnings = append(warnings, problem.Listing("An update would scale these workloads down", stale,
			"This plan has an older replica count than the cluster, and kubernetes_manifest sends it with any update. If the plan updates one of them, plan again, without -refresh=false."))
	}
	if len(changed) > 0 {
		warnings = append(warnings, problem.Listing("The cluster differs from the manifest", changed,
			"These fields were changed or removed in the cluster, and kubernetes_manifest does not put them back. "+
				"Set them again with kubectl patch, or apply the object with modules/kubectl, which does. "+
				"If a controller or a webhook is meant to change one, write its value in the manifest, or add the path to computed_fields."))
	}
	if len(unready) > 0 {
		warnings = append(warnings, problem.Listing("Objects are applied, but not ready", unready,
			"An apply waits for an object again only if that object changes. See why with kubectl describe, and then fix or revert the change."))
	}
	return warnings
}
