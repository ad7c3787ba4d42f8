package build

import (
	"strings"

	"sigs.k8s.io/kustomize/api/hasher"
	"sigs.k8s.io/kustomize/api/resource"
)

// isHashed reports whether kustomize has put a hash of the resource after its
// name. It keeps no record of that, so the hash is taken again.
func isHashed(r *resource.Resource) bool {
	if r.GetApiVersion() != "v1" || r.GetKind() != "ConfigMap" && r.GetKind() != "Secret" {
		return false
	}
	hash, err := r.Hash(&hasher.Hasher{})
	return err == nil && strings.HasSuffix(r.GetName(), "-"+hash)
}
