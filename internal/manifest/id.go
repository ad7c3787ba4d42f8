// Package manifest is a Kubernetes object and its identity.
package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// blank stands for an empty group or namespace.
const blank = "_"

// GroupKind is a kind in any version, written group/Kind.
type GroupKind struct {
	Group, Kind string
}

// Kinds that several packages treat specially.
var (
	CRD       = GroupKind{"apiextensions.k8s.io", "CustomResourceDefinition"}
	Namespace = GroupKind{"", "Namespace"}
	ConfigMap = GroupKind{"", "ConfigMap"}
	Secret    = GroupKind{"", "Secret"}
	Service   = GroupKind{"", "Service"}

	DaemonSet   = GroupKind{"apps", "DaemonSet"}
	Deployment  = GroupKind{"apps", "Deployment"}
	StatefulSet = GroupKind{"apps", "StatefulSet"}
	Job         = GroupKind{"batch", "Job"}
	Pod         = GroupKind{"", "Pod"}
)

// KindOf drops the version from an apiVersion and kind.
func KindOf(apiVersion, kind string) GroupKind {
	if group, _, found := strings.Cut(apiVersion, "/"); found {
		return GroupKind{group, kind}
	}
	return GroupKind{"", kind}
}

func (gk GroupKind) String() string { return cmp.Or(gk.Group, blank) + "/" + gk.Kind }

// ParseGroupKind is the inverse of GroupKind.String.
func ParseGroupKind(s string) (GroupKind, error) {
	parts, err := split(s, "group/Kind")
	if err != nil {
		return GroupKind{}, err
	}
	return GroupKind{unblank(parts[0]), parts[1]}, nil
}

// ID identifies an object, written group/Kind/namespace/name. It holds no
// version and no content, so an edit never moves an object in Terraform state.
type ID struct {
	GroupKind
	Namespace, Name string
}

func (id ID) String() string {
	return id.GroupKind.String() + "/" + cmp.Or(id.Namespace, blank) + "/" + id.Name
}

// ParseID is the inverse of ID.String.
func ParseID(s string) (ID, error) {
	parts, err := split(s, "group/Kind/namespace/name")
	if err != nil {
		return ID{}, err
	}
	return ID{GroupKind{unblank(parts[0]), parts[1]}, unblank(parts[2]), parts[3]}, nil
}

// Selection is a set of IDs and group/Kinds. The entry * selects every object.
type Selection []string

// Has reports whether it selects the object.
func (s Selection) Has(id ID) bool { return slices.Contains(s, "*") || s.Names(id) }

// Names reports whether it selects the object by its ID or its kind.
func (s Selection) Names(id ID) bool {
	return slices.Contains(s, id.GroupKind.String()) || slices.Contains(s, id.String())
}

func split(s, form string) ([]string, error) {
	parts := strings.Split(s, "/")
	if len(parts) != strings.Count(form, "/")+1 || slices.Contains(parts, "") {
		return nil, fmt.Errorf("%q is not of the form %s, with %s for an empty part", s, form, blank)
	}
	return parts, nil
}

func unblank(part string) string {
	if part == blank {
		return ""
	}
	return part
}
