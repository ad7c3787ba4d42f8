package normalize

import (
	"cmp"
	"slices"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// clusterScoped lists, by group, custom kinds that people often use without
// having their CRD in the build. Kustomize stamps a namespace on them.
var clusterScoped = map[string][]string{
	"apiextensions.crossplane.io": {"CompositeResourceDefinition", "Composition"},
	"argoproj.io":                 {"ClusterAnalysisTemplate", "ClusterWorkflowTemplate"},
	"cert-manager.io":             {"ClusterIssuer"},
	"cilium.io":                   {"CiliumClusterwideNetworkPolicy", "CiliumL2AnnouncementPolicy", "CiliumLoadBalancerIPPool"},
	"external-secrets.io":         {"ClusterExternalSecret", "ClusterPushSecret", "ClusterSecretStore"},
	"gateway.networking.k8s.io":   {"GatewayClass"},
	"karpenter.k8s.aws":           {"EC2NodeClass"},
	"karpenter.sh":                {"NodeClaim", "NodePool"},
	"keda.sh":                     {"ClusterTriggerAuthentication"},
	"kyverno.io":                  {"ClusterCleanupPolicy", "ClusterPolicy"},
	"pkg.crossplane.io":           {"Configuration", "Function", "Provider"},
	"snapshot.storage.k8s.io":     {"VolumeSnapshotClass", "VolumeSnapshotContent"},
	"templates.gatekeeper.sh":     {"ConstraintTemplate"},
	"trust.cert-manager.io":       {"Bundle"},
}

// ScopeOf is "" if only the cluster knows it. The definition may be the zero value.
func (o *Options) ScopeOf(kind manifest.GroupKind, definition crd.Definition) kubeapi.Scope {
	var wellKnown kubeapi.Scope
	if slices.Contains(clusterScoped[kind.Group], kind.Kind) {
		wellKnown = kubeapi.Cluster
	}
	return cmp.Or(o.Scopes[kind], definition.Scope(), kubeapi.ScopeOf(kind), wellKnown)
}

// fixNamespace does what kubectl does once it has asked the server for the scope.
func fixNamespace(object manifest.Object, scope kubeapi.Scope, defaultNamespace string) {
	switch metadata := manifest.Get[manifest.Fields](object.Fields, "metadata"); scope {
	case kubeapi.Cluster:
		delete(metadata, "namespace")
	case kubeapi.Namespaced:
		metadata["namespace"] = cmp.Or(object.ID().Namespace, defaultNamespace)
	}
}
