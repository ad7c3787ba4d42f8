package chartcheck

import (
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// Without a cluster, helm tells a chart of each built-in version that there has
// ever been, and of no kind. A cluster tells it of the versions and kinds that it serves.

// alwaysServed is what each supported release of Kubernetes serves, from 1.30 on.
var alwaysServed = map[string]string{
	"v1": "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim " +
		"Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount",
	"admissionregistration.k8s.io/v1": "MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration",
	"apiextensions.k8s.io/v1":         "CustomResourceDefinition",
	"apiregistration.k8s.io/v1":       "APIService",
	"apps/v1":                         "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
	"authentication.k8s.io/v1":        "SelfSubjectReview TokenReview",
	"authorization.k8s.io/v1":         "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
	"autoscaling/v1":                  "HorizontalPodAutoscaler",
	"autoscaling/v2":                  "HorizontalPodAutoscaler",
	"batch/v1":                        "CronJob Job",
	"certificates.k8s.io/v1":          "CertificateSigningRequest",
	"coordination.k8s.io/v1":          "Lease",
	"discovery.k8s.io/v1":             "EndpointSlice",
	"events.k8s.io/v1":                "Event",
	"flowcontrol.apiserver.k8s.io/v1": "FlowSchema PriorityLevelConfiguration",
	"networking.k8s.io/v1":            "Ingress IngressClass NetworkPolicy",
	"node.k8s.io/v1":                  "RuntimeClass",
	"policy/v1":                       "PodDisruptionBudget",
	"rbac.authorization.k8s.io/v1":    "ClusterRole ClusterRoleBinding Role RoleBinding",
	"scheduling.k8s.io/v1":            "PriorityClass",
	"storage.k8s.io/v1":               "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment",
}

// BuiltInAPIs lists what every cluster serves, as group/version and as group/version/Kind.
func BuiltInAPIs() (apis []string) {
	for version, kinds := range alwaysServed {
		apis = append(apis, version)
		for kind := range strings.FieldsSeq(kinds) {
			apis = append(apis, version+"/"+kind)
		}
	}
	slices.Sort(apis)
	return apis
}

// retiredPattern matches the alpha and beta versions of the groups above, which are removed or switched off.
func retiredPattern() string {
	groups := []string{"extensions"}
	for version := range alwaysServed {
		if group, _, found := strings.Cut(version, "/"); found {
			groups = append(groups, regexp.QuoteMeta(group))
		}
	}
	return `^(` + strings.Join(groups, "|") + `)/v\d+(alpha|beta)\d+(/|$)`
}

// servedPattern matches the built-in APIs, those that the user has listed, and
// those of the chart's crds folder, which Helm installs before it renders.
func servedPattern(listed []string, rendered []object) string {
	var patterns []string
	for _, api := range BuiltInAPIs() {
		patterns = append(patterns, regexp.QuoteMeta(api))
	}
	for _, api := range slices.Concat(listed, definedAPIs(rendered)) {
		patterns = append(patterns, regexp.QuoteMeta(api))
		if parts := strings.Split(api, "/"); len(parts) == 3 {
			patterns = append(patterns, regexp.QuoteMeta(parts[0]+"/"+parts[1]))
		} else if alwaysServed[api] == "" && !slices.ContainsFunc(listed, func(other string) bool { return strings.HasPrefix(other, api+"/") }) {
			// A version that is listed without kinds, as kubectl api-versions prints it, has them all.
			patterns = append(patterns, regexp.QuoteMeta(api)+`/\w+`)
		}
	}
	return "^(" + strings.Join(patterns, "|") + ")$"
}

func definedAPIs(rendered []object) (apis []string) {
	for _, crd := range slices.DeleteFunc(slices.Clone(rendered), isTemplated) {
		spec := manifest.Get[manifest.Fields](crd.Fields, "spec")
		for _, version := range manifest.Items(spec, "versions") {
			if version["served"] == true {
				apis = append(apis, manifest.Get[string](spec, "group")+"/"+manifest.Get[string](version, "name")+"/"+manifest.Get[string](spec, "names", "kind"))
			}
		}
	}
	return apis
}
