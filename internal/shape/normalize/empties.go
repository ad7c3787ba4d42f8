package normalize

import (
	"slices"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// The server leaves an explicit [], false or "" out of its answer, so
// kubernetes_manifest cannot send one. Yet it says something, such as that a
// NetworkPolicy allows nothing, and only whoever sends it can put it back.

// empty is such a value, which respell has taken out of its parent.
type empty struct {
	parent manifest.Fields
	key    string
	value  any
}

// filledIn are the fields in which an empty value asks the server or a controller
// to choose. To enforce it would undo that choice, or be refused.
var filledIn = map[string][]string{
	"admissionregistration.WebhookClientConfig":            {"caBundle"},
	"apiregistration.APIServiceSpec":                       {"caBundle"},
	"apps.StatefulSetSpec":                                 {"podManagementPolicy"},
	"apps.StatefulSetPersistentVolumeClaimRetentionPolicy": {"whenDeleted", "whenScaled"},
	"batch.CronJobSpec":                                    {"concurrencyPolicy"},
	"core.Container":                                       {"imagePullPolicy"},
	"core.Endpoints":                                       {"subsets"},
	"core.NamespaceSpec":                                   {"finalizers"},
	"core.PodSpec":                                         {"dnsPolicy", "restartPolicy", "schedulerName"},
	"core.ReplicationControllerSpec":                       {"selector"},
	"core.ServiceAccount":                                  {"imagePullSecrets", "secrets"},
	"core.ServicePort":                                     {"nodePort"},
	"core.ServiceSpec":                                     {"clusterIP", "clusterIPs", "externalTrafficPolicy", "healthCheckNodePort", "ipFamilies", "sessionAffinity", "type"},
	"storage.CSIDriverSpec":                                {"volumeLifecycleModes"},
}

// The cluster completes these kinds, and then refuses to change most of them. A Secret's data is others' to fill.
var filledInKinds = []manifest.GroupKind{manifest.CRD, manifest.Job, manifest.Pod, manifest.Secret, node, {Kind: "PersistentVolume"}, {Kind: "PersistentVolumeClaim"}}

func (s *subject) noteEmpty(parent manifest.Fields, key string, value any, parentType *kubeapi.Type) {
	// Server-side apply leaves alone what others add to a map or to a list with keys.
	field := parentType.Fields[key]
	if value == nil || field.Type.Shape == kubeapi.Map || field.MergeKey != "" || slices.Contains(filledInKinds, s.kind) {
		return
	}
	name := versionInName.ReplaceAllString(parentType.Name, ".")
	isAggregated := name == "rbac.ClusterRole" && parent["aggregationRule"] != nil
	if name != "meta.ObjectMeta" && !isAggregated && !slices.Contains(filledIn[name], key) {
		s.empties = append(s.empties, empty{parent, key, value})
	}
}

// keepEmptiesForKubectl runs once the defaults are written, since those replace some of them.
func keepEmptiesForKubectl(s *subject) error {
	empties := slices.DeleteFunc(s.empties, func(e empty) bool { return e.parent[e.key] != nil })
	if len(empties) == 0 {
		return nil
	}
	// Lists have lost items since respell, so the paths are found anew.
	for _, e := range empties {
		e.parent[e.key] = e
	}
	s.Empties, s.WithEmpties = manifest.Fields{}, manifest.Fields{}
	for name := range s.Fields {
		before := len(s.Empties)
		manifest.Walk(s.Fields[name], manifest.Root().Key(name), func(value any, at manifest.Path) bool {
			if e, isEmpty := value.(empty); isEmpty {
				e.parent[e.key] = e.value
				s.Empties[at.String()] = e.value
			}
			return true
		})
		if len(s.Empties) > before {
			s.WithEmpties[name] = manifest.Clone(s.Fields[name])
		}
	}
	for _, e := range empties {
		delete(e.parent, e.key)
	}
	return nil
}
