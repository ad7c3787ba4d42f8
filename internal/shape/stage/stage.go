// Package stage decides when an object is applied.
//
// A stage is part of a Terraform address, so moving a kind to another stage
// deletes its objects from users' clusters. These tables must never change.
package stage

import (
	"slices"

	"terraform-provider-kustomization/internal/manifest"
)

// Stage names a resource of the module.
type Stage string

// The stages.
const (
	Definitions Stage = "definitions"
	Config      Stage = "config"
	Setup       Stage = "setup"
	Workloads   Stage = "workloads"
	Rest        Stage = "rest"
	Extensions  Stage = "extensions"
	Finish      Stage = "finish"
)

// All lists the stages in the order of application.
var All = []Stage{Definitions, Config, Setup, Workloads, Rest, Extensions, Finish}

// Tiers is the length of ids_prio.
const Tiers = 3

var byKind = map[string]Stage{
	"apiextensions.k8s.io/CustomResourceDefinition": Definitions,
	"_/Namespace": Definitions,

	"networking.k8s.io/NetworkPolicy": Config,
	"networking.k8s.io/IngressClass":  Config,
	"bitnami.com/SealedSecret":        Config,

	"_/Pod":                   Workloads,
	"_/ReplicationController": Workloads,
	"apps/DaemonSet":          Workloads,
	"apps/Deployment":         Workloads,
	"apps/ReplicaSet":         Workloads,
	"apps/StatefulSet":        Workloads,
	"batch/CronJob":           Workloads,
	"batch/Job":               Workloads,

	"apiregistration.k8s.io/APIService": Extensions,
}

var byGroup = map[string]Stage{
	// What a pod may need in order to start.
	"":                               Config,
	"coordination.k8s.io":            Config,
	"discovery.k8s.io":               Config,
	"node.k8s.io":                    Config,
	"rbac.authorization.k8s.io":      Config,
	"resource.k8s.io":                Config,
	"scheduling.k8s.io":              Config,
	"storage.k8s.io":                 Config,
	"cert-manager.io":                Config,
	"trust.cert-manager.io":          Config,
	"external-secrets.io":            Config,
	"generators.external-secrets.io": Config,
	"k8s.cni.cncf.io":                Config,
	"secrets-store.csi.x-k8s.io":     Config,
	"secrets.hashicorp.com":          Config,

	// Enforced as soon as it exists, so its backend has to exist first.
	"admissionregistration.k8s.io": Extensions,
}

// Overrides maps an ID or a group/Kind to the stage that the user wants.
type Overrides map[string]Stage

// Has reports whether the user has chosen the object's stage.
func (o Overrides) Has(id manifest.ID) bool {
	return o[id.String()] != "" || o[id.GroupKind.String()] != ""
}

// Of returns the stage of id. The most specific entry wins.
func Of(id manifest.ID, overrides Overrides) Stage {
	kind := id.GroupKind.String()
	for _, stage := range []Stage{overrides[id.String()], overrides[kind], byKind[kind], byGroup[id.Group]} {
		if stage != "" {
			return stage
		}
	}
	return Rest
}

// RunsJobs reports whether a Job in the stage must complete before later stages start.
func (s Stage) RunsJobs() bool { return s == Setup || s == Finish }

// Tier is the stage's index in ids_prio.
func (s Stage) Tier() int {
	switch s {
	case Definitions:
		return 0
	case Config, Setup, Workloads:
		return 1
	default:
		return 2
	}
}

// KbstTier is the index in ids_prio that kbst/kustomization gives a kind.
func KbstTier(kind manifest.GroupKind) int {
	switch {
	case kind == manifest.CRD || kind == manifest.Namespace:
		return 0
	case kind.Group == "admissionregistration.k8s.io" &&
		slices.Contains([]string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}, kind.Kind):
		return 2
	default:
		return 1
	}
}
