package normalize

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// secondKeys completes the key of the lists that have two.
var secondKeys = map[string]string{"containerPort": "protocol", "port": "protocol", "topologyKey": "whenUnsatisfiable"}

// madeByTheCluster are the IDs of objects that always exist, with * for any namespace.
var madeByTheCluster = []string{
	"_/ConfigMap/*/kube-root-ca.crt", "_/ServiceAccount/*/default", "_/Service/default/kubernetes",
	"_/Namespace/_/default", "_/Namespace/_/kube-node-lease", "_/Namespace/_/kube-public", "_/Namespace/_/kube-system",
}

// checkBuiltIn finds what is left once the rules have run.
func checkBuiltIn(s *subject) error {
	if kubeapi.HasGroup(s.kind.Group) && kubeapi.ScopeOf(s.kind) == "" {
		s.report(unknownKind, manifest.Root())
	}
	id := s.ID()
	if slices.ContainsFunc(madeByTheCluster, func(pattern string) bool { return strings.Replace(pattern, "*", id.Namespace, 1) == id.String() }) {
		s.report(alwaysThere, nil)
	}
	if strings.ContainsAny(id.Name, ",=") {
		s.report(noImportID, nil)
	}
	for _, field := range []string{"finalizers", "ownerReferences"} {
		if s.kind == manifest.Secret && s.metadata()[field] != nil {
			s.report(secretMetadata, manifest.Root().Key("metadata").Key(field))
		}
	}
	if spec := manifest.Get[manifest.Fields](s.Fields, "spec"); s.kind == manifest.Pod && spec["volumes"] != nil && spec["automountServiceAccountToken"] != false {
		s.report(podVolumes, manifest.Root().Key("spec").Key("volumes"))
	}
	eachStruct(s.Fields, s.apiType, manifest.Root(), func(fields manifest.Fields, apiType *kubeapi.Type, at manifest.Path) {
		for name := range fields {
			mergeKey := apiType.Fields[name].MergeKey
			if mergeKey == "" {
				continue
			}
			seen := map[string]bool{}
			for i, item := range manifest.Items(fields, name) {
				key := fmt.Sprint(item[mergeKey], "/", item[secondKeys[mergeKey]])
				if seen[key] {
					s.report(repeatedKey, at.Key(name).Index(i))
				}
				seen[key] = true
			}
		}
	})
	return nil
}
