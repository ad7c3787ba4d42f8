package stablenames

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
)

// late holds the ConfigMaps and Secrets that keep their names, and whose content is finished only at apply.
type late struct {
	configs map[manifest.ID]*generated
	// namespace is where an object without one will go.
	namespace string
}

func lateIn(objects []manifest.Object, renamed index, namespace string) late {
	found := late{map[manifest.ID]*generated{}, namespace}
	for _, object := range objects {
		id := object.ID()
		if id.GroupKind != manifest.ConfigMap && id.GroupKind != manifest.Secret || object.Hashed && renamed.has(id.Name) {
			continue
		}
		texts := object.SecretTexts()
		for _, field := range []string{"data", "stringData", "binaryData"} {
			entries := manifest.Get[manifest.Fields](object.Fields, field)
			for key := range entries {
				texts = append(texts, key, manifest.Get[string](entries, key))
			}
		}
		if keys := manifest.PlaceholderKeys(texts...); len(keys) > 0 {
			id.Namespace = cmp.Or(id.Namespace, namespace)
			// The hash is of the ID. One of the content would give a Secret away.
			found.configs[id] = &generated{ID: id, object: object, hash: fmt.Sprintf("-%.5x", sha256.Sum256([]byte(id.String()))), placeholders: keys}
		}
	}
	return found
}

func (x index) has(hashedName string) bool {
	plain, hash := splitHash(hashedName)
	return slices.ContainsFunc(x[hash], func(config *generated) bool { return config.Name == plain })
}

// usedBy leaves out the pods that run to an end. Each new one reads the new value, and a changed template would run a Job again.
func (l late) usedBy(user user, template podTemplate) (used []*generated) {
	policy := manifest.Get[string](template.fields, "spec", "restartPolicy")
	if len(l.configs) == 0 || user.ID().GroupKind == manifest.Job || policy == "Never" || policy == "OnFailure" {
		return nil
	}
	for _, id := range template.reads(cmp.Or(user.ID().Namespace, l.namespace)) {
		if config := l.configs[id]; config != nil {
			used = append(used, config)
		}
	}
	return used
}
