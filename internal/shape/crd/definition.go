// Package crd reads a CustomResourceDefinition: what it serves, and what its
// schema says about a custom resource.
package crd

import (
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// Definition is a CustomResourceDefinition. The zero value stands for none, and serves nothing.
type Definition struct {
	manifest.Object
}

// Definitions holds CRDs by the kind that each defines.
type Definitions map[manifest.GroupKind]Definition

// In finds the definitions among objects.
func In(objects []manifest.Object) Definitions {
	definitions := Definitions{}
	for _, object := range objects {
		if object.ID().GroupKind == manifest.CRD {
			definitions[Definition{object}.Kind()] = Definition{object}
		}
	}
	return definitions
}

// Exists is false for the zero value.
func (d Definition) Exists() bool { return d.Fields != nil }

// Kind is the kind that it defines.
func (d Definition) Kind() manifest.GroupKind {
	return manifest.GroupKind{
		Group: manifest.Get[string](d.Fields, "spec", "group"),
		Kind:  manifest.Get[string](d.Fields, "spec", "names", "kind"),
	}
}

// Scope is that of the kind that it defines.
func (d Definition) Scope() kubeapi.Scope {
	return kubeapi.Scope(manifest.Get[string](d.Fields, "spec", "scope"))
}

// Served returns the apiVersions that it serves.
func (d Definition) Served() []string {
	var served []string
	for _, version := range manifest.Items(d.Fields, "spec", "versions") {
		if version["served"] == true {
			served = append(served, d.apiVersionOf(version))
		}
	}
	return served
}

// Schema returns the schema of an apiVersion, or nil.
func (d Definition) Schema(apiVersion string) Schema {
	for _, version := range manifest.Items(d.Fields, "spec", "versions") {
		if d.apiVersionOf(version) == apiVersion {
			return manifest.Get[manifest.Fields](version, "schema", "openAPIV3Schema")
		}
	}
	return nil
}

// ReplicasPath returns the field that an autoscaler sets in an apiVersion, or nil if it cannot be scaled.
func (d Definition) ReplicasPath(apiVersion string) []string {
	for _, version := range manifest.Items(d.Fields, "spec", "versions") {
		if path := manifest.Get[string](version, "subresources", "scale", "specReplicasPath"); path != "" && d.apiVersionOf(version) == apiVersion {
			return strings.Split(strings.TrimPrefix(path, "."), ".")
		}
	}
	return nil
}

// Plural is the name of its resource in the API.
func (d Definition) Plural() string { return manifest.Get[string](d.Fields, "spec", "names", "plural") }

func (d Definition) apiVersionOf(version manifest.Fields) string {
	return d.Kind().Group + "/" + manifest.Get[string](version, "name")
}

// aggregated matches groups that an APIService is known to serve. A search for
// their CRDs would end in reading every CRD of the cluster, on every plan.
var aggregated = regexp.MustCompile(`^(projectcalico\.org|(apps|authorization|build|image|oauth|project|route|template|user)\.openshift\.io)$`)

// LikelyNames returns the names that the CRD of a kind may have. A cluster can
// only be asked for a CRD by its name, which holds a plural that its author chose.
func LikelyNames(kind manifest.GroupKind) []string {
	if !strings.Contains(kind.Group, ".") || aggregated.MatchString(kind.Group) {
		return nil
	}
	singular := strings.ToLower(kind.Kind)
	plurals := []string{singular + "s"}
	switch {
	case strings.HasSuffix(singular, "s"):
		plurals = []string{singular + "es", singular}
	case strings.HasSuffix(singular, "y"):
		plurals = append(plurals, strings.TrimSuffix(singular, "y")+"ies")
	case strings.ContainsAny(singular[max(0, len(singular)-1):], "hoxz"):
		plurals = append(plurals, singular+"es")
	}
	for i := range plurals {
		plurals[i] += "." + kind.Group
	}
	return plurals
}
