package stablenames

import (
	"cmp"
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// podTemplate is a part of an object that has the shape of one.
type podTemplate struct {
	fields manifest.Fields
	// isPattern is set for a policy's description of other pods, which would then all need our annotation.
	isPattern bool
	// takesAnnotations is false if the CRD's schema has no place for them.
	takesAnnotations bool
}

var (
	// patternPath is where a policy matches or edits other objects.
	patternPath = regexp.MustCompile(`\.(pattern|anyPattern|patchStrategicMerge)\b`)
	// Of all that these policy engines hold, only what they generate becomes an object.
	policyGroup = regexp.MustCompile(`(^|\.)(kyverno\.io|gatekeeper\.sh|kubewarden\.io)$`)
)

// podTemplatesIn finds them by their shape, so in custom resources too. The schema is nil if it is not known.
func podTemplatesIn(object manifest.Object, schema crd.Schema) (templates []podTemplate) {
	closed := map[string]bool{}
	schema.EachObject(object.Fields, func(_ manifest.Fields, described crd.Schema, at manifest.Path) {
		if described.Child("spec") != nil {
			closed[at.String()] = !takesAnnotations(described)
		}
	})
	manifest.Walk(object.Fields, manifest.Root(), func(value any, at manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		if len(at) == 0 || len(manifest.Items(fields, "spec", "containers")) == 0 {
			return true
		}
		path := at.String()
		isPolicy := policyGroup.MatchString(object.ID().Group) && !strings.Contains(path, ".generate.")
		templates = append(templates, podTemplate{fields: fields, isPattern: isPolicy || patternPath.MatchString(path), takesAnnotations: !closed[path]})
		return false
	})
	return templates
}

func takesAnnotations(template crd.Schema) bool {
	if template["x-kubernetes-embedded-resource"] == true {
		return true
	}
	described := template
	for _, key := range []string{"metadata", "annotations", Annotation} {
		if described.Child(key) == nil {
			return described.KeepsUnknown()
		}
		described = described.Child(key)
	}
	return true
}

// references are the fields by which a pod names a ConfigMap or a Secret.
var references = map[string]manifest.GroupKind{
	"configMap": manifest.ConfigMap, "configMapKeyRef": manifest.ConfigMap, "configMapRef": manifest.ConfigMap,
	"secret": manifest.Secret, "secretKeyRef": manifest.Secret, "secretRef": manifest.Secret, "imagePullSecrets": manifest.Secret,
}

// namedIn returns what a pod template uses by its plain name. Kustomize leaves
// those in a custom resource as they are, unless it is told where to look.
func (x index) namedIn(template manifest.Fields, namespace string) (used []*generated) {
	manifest.Walk(template, manifest.Root(), func(value any, _ manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		for key := range fields {
			kind, isReference := references[key]
			if !isReference {
				continue
			}
			for _, reference := range append(manifest.Items(fields, key), manifest.Get[manifest.Fields](fields, key)) {
				name := cmp.Or(manifest.Get[string](reference, "name"), manifest.Get[string](reference, "secretName"))
				used = append(used, x.named(manifest.ID{GroupKind: kind, Namespace: namespace, Name: name})...)
			}
		}
		return true
	})
	return used
}

// named takes an empty namespace for any, since it is not filled in yet.
func (x index) named(id manifest.ID) (found []*generated) {
	for _, configs := range x {
		for _, config := range configs {
			if config.GroupKind == id.GroupKind && config.Name == id.Name && (config.Namespace == id.Namespace || config.Namespace == "" || id.Namespace == "") {
				found = append(found, config)
			}
		}
	}
	return found
}
