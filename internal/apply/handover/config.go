package handover

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stablenames"
)

// Config says which ConfigMaps and Secrets restart an object's pods, or run a Job again.
//
// Whoever reads a pod could test guesses against a hash of a Secret or of a value.
// So the modules put a revision in its place: the time when that content last changed.
type Config struct {
	// Content is set on what may have a revision: a Secret, or a ConfigMap that holds a value or an argument.
	Content *Content `json:"content,omitempty"`
	// Revised are the IDs of those that have a revision, and ConfigDigest is a hash of the others.
	Revised      []string `json:"revised,omitempty"`
	ConfigDigest string   `json:"config_digest,omitempty"`
	// RevisionKeys maps each placeholder that stands for the revision to the words of the hash
	// that state of format 2 or 3 has there, if any. Each word is text, or the key of a hashed value.
	RevisionKeys map[string][]string `json:"revision_keys,omitempty"`
}

// Content changes whenever the data does, if the values of its keys are counted too.
type Content struct {
	Digest string   `json:"digest"`
	Keys   []string `json:"keys"`
}

func contentOf(entry catalog.Entry) (Content, error) {
	object := entry.Object
	if entry.ForManifest != nil {
		object.Fields = entry.ForManifest // It has no stringData.
	}
	text, err := manifest.JSON([]any{object.Fields["data"], object.Fields["binaryData"]})
	keys := manifest.PlaceholderKeys(append(object.SecretTexts(), text)...)
	return Content{Digest: fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))), Keys: append([]string{}, keys...)}, err
}

// configs has the Content of each Secret, and of each ConfigMap that an object follows.
type configs struct {
	contents map[manifest.ID]Content
	isSalted bool
	// reached are the ConfigMaps that an argument may make sensitive. With revisesReached, one has.
	reached        map[manifest.ID]bool
	revisesReached bool
}

// followed are the ConfigMaps and Secrets whose change must reach an object. A hook's Job follows all that it uses.
func followed(entry catalog.Entry) []manifest.ID {
	ids := slices.Collect(maps.Keys(entry.Hashed))
	if entry.ID.GroupKind == manifest.Job && entry.Stage.RunsJobs() {
		ids = append(ids, entry.Uses...)
	}
	slices.SortFunc(ids, func(a, b manifest.ID) int { return cmp.Compare(a.String(), b.String()) })
	return slices.Compact(ids)
}

func configsIn(built *catalog.Catalog, options catalog.Options) (found configs, err error) {
	found = configs{contents: map[manifest.ID]Content{}, isSalted: options.ConfigHashSalt != ""}
	for _, user := range built.Entries {
		for _, id := range followed(user) {
			found.contents[id] = Content{}
		}
	}
	for _, entry := range built.Entries {
		if _, isFollowed := found.contents[entry.ID]; isFollowed || entry.ID.GroupKind == manifest.Secret {
			if found.contents[entry.ID], err = contentOf(entry); err != nil {
				return configs{}, err
			}
		}
	}
	return found, nil
}

func (c configs) hasRevision(id manifest.ID) bool {
	return id.GroupKind == manifest.Secret || len(c.contents[id].Keys) > 0 || c.revisesReached && c.reached[id]
}

// follow sets the object's Config. If the entry has a hash that gives a secret away, it gets copies of its fields without that.
func (c configs) follow(entry *catalog.Entry, object *Object) error {
	if c.hasRevision(entry.ID) || c.reached[entry.ID] {
		object.Content = new(c.contents[entry.ID])
	}
	var digests []string
	for _, id := range followed(*entry) {
		if c.hasRevision(id) {
			object.Revised = append(object.Revised, id.String())
		} else {
			digests = append(digests, c.contents[id].Digest)
		}
	}
	if len(digests) > 0 {
		object.ConfigDigest = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, digests)))
	}

	isExposed, allGenerated := false, true
	for id, isGenerated := range entry.Hashed {
		isExposed = isExposed || c.hasRevision(id) && (!c.isSalted || id.GroupKind != manifest.Secret) || c.reached[id] && entry.ID.GroupKind == manifest.Job
		allGenerated = allGenerated && isGenerated
	}
	if !isExposed {
		return nil
	}
	return hideHashes(entry, object, allGenerated)
}

func hideHashes(entry *catalog.Entry, object *Object, wasHashed bool) error {
	object.RevisionKeys = map[string][]string{}
	var errs []error
	hidden := func(fields manifest.Fields) manifest.Fields {
		if fields == nil {
			return nil
		}
		fields = manifest.Clone(fields)
		manifest.Walk(fields, manifest.Root(), func(value any, at manifest.Path) bool {
			annotations, _ := value.(manifest.Fields)
			if hash, isHash := annotations[stablenames.Annotation].(string); isHash && at.String() != "metadata.annotations" {
				key := fmt.Sprintf("revision-%.8x", sha256.Sum256([]byte(entry.ID.String()+at.String())))
				annotations[stablenames.Annotation], object.RevisionKeys[key] = manifest.Placeholder(key), []string{}
				if wasHashed {
					object.RevisionKeys[key] = strings.Fields(strings.ReplaceAll(hash, "__TF__", ""))
				}
			}
			return true
		})
		if (manifest.Object{Fields: fields}).Annotation(normalize.SpecHashAnnotation) != "" {
			errs = append(errs, normalize.HashSpec(fields))
		}
		return fields
	}
	entry.Object.Fields, entry.WithEmpties = hidden(entry.Object.Fields), hidden(entry.WithEmpties)
	entry.ForManifest, entry.ForKubectl = entry.Object.Fields, hidden(entry.ForKubectl)
	if entry.ForKubectl == nil {
		entry.ForKubectl = entry.Object.Fields
	}
	return errors.Join(errs...)
}
