// Package handover is all that the provider tells the modules and nobody else. It
// travels as one JSON text, which modules/kustomization/shared/objects.tf reads.
package handover

import (
	"crypto/sha256"
	"fmt"

	"terraform-provider-kustomization/internal/apply/reach"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
)

// format is how the modules tell that this provider is theirs. Raise it here and in
// shared/variables.tf when the modules of the last release would misread the text.
const format = 4

// Handover leaves out what is empty, and what the data source's other outputs say.
type Handover struct {
	// Format comes first, so that the modules can check it before they decode the rest.
	Format int `json:"format"`
	// Digest changes with any object.
	Digest string `json:"digest"`

	Normalize        bool               `json:"normalize"`
	DefaultNamespace string             `json:"default_namespace"`
	Unwarned         manifest.Selection `json:"ignore_manifest_warnings"`
	Accept           manifest.Selection `json:"accept"`
	FormerDefaults   []string           `json:"former_defaults,omitempty"`

	Reach   []Reach           `json:"reach,omitempty"`
	Objects map[string]Object `json:"objects"`
}

// New describes each object of a catalog that was made with the options.
func New(built *catalog.Catalog, options catalog.Options, groups ...reach.Group) (Handover, error) {
	handover := Handover{
		Format:           format,
		Normalize:        options.Normalize != nil,
		DefaultNamespace: options.Normalize.Namespace(),
		Unwarned:         options.Unwarned,
		Accept:           options.Accept,
		FormerDefaults:   built.FormerDefaults,
		Objects:          make(map[string]Object, len(built.Entries)),
	}
	configs, err := configsIn(built, options)
	if err != nil {
		return Handover{}, err
	}
	configs.reached = hashedAndReached(built, groups...)
	digest, size := sha256.New(), 0
	var text []byte
	for _, entry := range built.Entries {
		object, err := describe(entry, configs, handover.DefaultNamespace)
		if err != nil {
			return Handover{}, err
		}
		size += len(entry.JSON) + object.size()
		if err := limits.OutputSize.Check(size, "The output, at "+entry.ID.String()+","); err != nil {
			return Handover{}, err
		}
		handover.Objects[entry.ID.String()] = object
		text = append(text[:0], entry.JSON...)
		digest.Write(text)
	}
	for _, group := range groups {
		described, err := reachOf(group, built, configs, handover.DefaultNamespace)
		if err != nil {
			return Handover{}, err
		}
		for id, object := range described.Objects {
			size += object.size()
			if err := limits.OutputSize.Check(size, "The output, at "+id+","); err != nil {
				return Handover{}, err
			}
		}
		handover.Reach = append(handover.Reach, described)
	}
	handover.Digest = fmt.Sprintf("%x", digest.Sum(nil))
	return handover, nil
}
