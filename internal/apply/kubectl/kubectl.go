// Package kubectl decides how modules/kubectl applies an object.
package kubectl

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stage"
)

// Subject is an object as modules/kubectl gets it, and what is known about it.
type Subject struct {
	manifest.Object
	normalize.Result
	Stage stage.Stage
	// Foreign means that only the cluster knows its schema and its scope.
	Foreign   bool
	HoldsData bool
}

// Deletion is what it means for Terraform to delete an object.
type Deletion string

// The deletions.
const (
	// Awaited deletes the object, and waits for its finalizers.
	Awaited Deletion = "awaited"
	// Requested deletes it without waiting.
	Requested Deletion = "requested"
	// Skipped leaves it in the cluster.
	Skipped Deletion = "skipped"
)

// Handling is what the module needs besides the object's text.
type Handling struct {
	// Stage is one of the module's, which has two more than the provider.
	Stage      string   `json:"stage"`
	ServerSide bool     `json:"server_side"`
	Deletion   Deletion `json:"deletion"`
	Patches
	// IgnoredFields are the paths at which a live change is not drift, as alekc/kubectl spells them.
	IgnoredFields []string `json:"ignored_fields,omitempty"`
}

// Of leaves the subject as it is.
func Of(s Subject) (handling Handling, err error) {
	handling = Handling{
		Stage: stageOf(s),
		// Server-side apply refuses a repeated key. But the errors of a client-side one quote the object.
		ServerSide:    !s.Findings.HasRepeatedKey() || s.ID().GroupKind == manifest.Secret,
		Deletion:      deletionOf(s.ID()),
		IgnoredFields: ignoredFields(s),
	}
	handling.Patches, err = patchesOf(s, handling.ServerSide)
	return handling, err
}

func stageOf(s Subject) string {
	switch kind := s.ID().GroupKind; {
	case kind == manifest.Secret:
		return "secrets"
	// A namespace admin may only bind a Role that exists.
	case s.Stage == stage.Config && kind.Group == "rbac.authorization.k8s.io" && slices.Contains([]string{"ClusterRole", "Role"}, kind.Kind):
		return "roles"
	default:
		return string(s.Stage)
	}
}

// The cluster refuses to delete these, or makes them again at once, so a delete would never end.
var permanent = regexp.MustCompile(`^_/(Namespace/_/(default|kube-public|kube-system)|ServiceAccount/[^/]+/default|ConfigMap/[^/]+/kube-root-ca\.crt)$`)

// The cluster keeps these for as long as another object uses them. Terraform may
// change that object only after this delete has ended, so each would wait for the other.
var heldWhileUsed = manifest.Selection{
	"_/PersistentVolume", "_/PersistentVolumeClaim",
	"networking.k8s.io/ServiceCIDR", "resource.k8s.io/ResourceClaim", "storage.k8s.io/VolumeAttributesClass",
}

func deletionOf(id manifest.ID) Deletion {
	switch {
	case permanent.MatchString(id.String()):
		return Skipped
	case heldWhileUsed.Has(id):
		return Requested
	default:
		return Awaited
	}
}

func ignoredFields(s Subject) (paths []string) {
	for _, path := range s.ComputedFields {
		if strings.HasSuffix(path, ".caBundle") {
			paths = append(paths, strings.NewReplacer("[", ".", "]", "").Replace(path))
		}
	}
	// The provider keeps a hash of each field twice, and the hashes of a schema are larger than the schema.
	if s.ID().GroupKind == manifest.CRD {
		for i := range manifest.Items(s.Fields, "spec", "versions") {
			paths = append(paths, fmt.Sprintf("spec.versions.%d.schema", i))
		}
	}
	return paths
}

// unsendableNulls names the null fields in the spec of a foreign object. Server-side
// apply refuses a null in most declared fields, and without the CRD, only the
// fields of spec itself can be taken for declared. To an operator, a null there means unset.
func unsendableNulls(s Subject) (names []string) {
	for name, value := range manifest.Get[manifest.Fields](s.Fields, "spec") {
		if value == nil && s.Foreign {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
