package live

import (
	"slices"

	"terraform-provider-kustomization/internal/manifest"
)

func (a Awaited) lacks() (lacks []string) {
	for _, wanted := range a.Conditions {
		if !slices.ContainsFunc(manifest.Items(a.Live.Fields, "status", "conditions"), func(condition manifest.Fields) bool {
			return condition["type"] == wanted && condition["status"] == "True"
		}) {
			lacks = append(lacks, "is not "+wanted)
		}
	}
	if a.Rollout && !hasRolledOut(a.Live) {
		lacks = append(lacks, "has not rolled out")
	}
	return lacks
}

func hasRolledOut(workload manifest.Object) bool {
	number := func(path ...string) int64 { return manifest.Get[int64](workload.Fields, path...) }
	wanted, updated, available := number("spec", "replicas"), number("status", "updatedReplicas"), number("status", "availableReplicas")
	if workload.ID().GroupKind == manifest.DaemonSet {
		wanted, updated, available = number("status", "desiredNumberScheduled"), number("status", "updatedNumberScheduled"), number("status", "numberAvailable")
	}
	return number("status", "observedGeneration") >= number("metadata", "generation") &&
		updated >= wanted-number("spec", "updateStrategy", "rollingUpdate", "partition") &&
		available >= wanted && number("status", "replicas") <= wanted
}
