package build

import (
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/hasher"
	"sigs.k8s.io/kustomize/api/resource"
)

// hashSuffix is the form of kustomize's hashes, which are slow to take.
var hashSuffix = regexp.MustCompile(`-[a-z0-9]{10}$`)

// isHashed reports whether kustomize has put a hash of the resource after its
// name. It keeps no record of that, so the hash is taken again.
func isHashed(r *resource.Resource) bool {
	if r.GetApiVersion() != "v1" || r.GetKind() != "ConfigMap" && r.GetKind() != "Secret" || !hashSuffix.MatchString(r.GetName()) {
		return false
	}
	hash, err := r.Hash(&hasher.Hasher{})
	return err == nil && strings.HasSuffix(r.GetName(), "-"+hash)
}
