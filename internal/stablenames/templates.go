package stablenames

import (
	"cmp"

	"terraform-provider-kustomization/internal/manifest"
)

// podTemplatesIn finds them by their shape, so in custom resources too.
func podTemplatesIn(object manifest.Object) (templates []manifest.Fields) {
	manifest.Walk(object.Fields, manifest.Root(), func(value any, at manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		if len(at) > 0 && len(manifest.Items(fields, "spec", "containers")) > 0 {
			templates = append(templates, fields)
			return false
		}
		return true
	})
	return templates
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
