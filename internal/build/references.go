package build

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
)

// reference is an entry of a kustomization that names a file, a directory or a
// URL, or that holds a document inline.
type reference struct {
	// argument is the overlay's name for the field.
	argument string
	entry    *string
	accepts  accepts
	// inline is the role of the entry's text, if it is a document.
	inline role
	// target is set for a patch that has one.
	target *types.Selector
	// embedded is set for a file that a generator takes whole.
	embedded bool
}

type accepts int

const (
	aFile accepts = iota
	// manifests are a file of objects, or a directory that builds into some.
	manifests
)

func (r reference) isLocal() bool  { return r.inline == asIs && !isRemote(*r.entry) }
func (r reference) mayBeDir() bool { return r.accepts == manifests && r.isLocal() }

var remoteAddress = regexp.MustCompile(`(?i)^(git::)?((https?|ssh|file)://|[a-z][a-z0-9-]*@[^/:]+[:/]|github\.com[:/])`)

func isRemote(entry string) bool { return remoteAddress.MatchString(entry) }

// referencesOf lists k's references. Those that may be directories point into k.
func referencesOf(k *types.Kustomization) []reference {
	var references []reference
	addIfSet := func(r reference) {
		if *r.entry != "" {
			references = append(references, r)
		}
	}
	files := func(argument string, paths ...string) {
		for _, path := range paths {
			addIfSet(reference{argument: argument, entry: &path})
		}
	}
	// sources adds entries that are paths or, if inline is not asIs, documents.
	sources := func(argument string, entries []string, accepts accepts, inline role) {
		for i, entry := range entries {
			source := reference{argument: argument, entry: &entries[i], accepts: accepts}
			if strings.ContainsAny(entry, "\n{") || strings.Contains(entry, ": ") {
				source.inline = inline
			}
			references = append(references, source)
		}
	}

	sources("resources", k.Resources, manifests, asIs)
	sources("bases", k.Bases, manifests, asIs) //nolint:staticcheck // Deprecated fields still work.
	sources("components", k.Components, manifests, asIs)
	sources("generators", k.Generators, manifests, resourceFile)
	sources("transformers", k.Transformers, manifests, resourceFile)
	sources("validators", k.Validators, manifests, resourceFile)
	for _, patch := range k.PatchesStrategicMerge { //nolint:staticcheck // As above.
		sources("patches_strategic_merge", []string{string(patch)}, aFile, patchFile)
	}
	for _, patch := range slices.Concat(k.Patches, k.PatchesJson6902) { //nolint:staticcheck // As above.
		addIfSet(reference{argument: "patches", entry: &patch.Path, target: patch.Target})
		addIfSet(reference{argument: "patches", entry: &patch.Patch, target: patch.Target, inline: patchFile})
	}
	for argument, generator := range generatorsOf(k) {
		files(argument, generator.EnvSource)
		files(argument, generator.EnvSources...)
		for _, source := range generator.FileSources {
			path := source[strings.IndexByte(source, '=')+1:]
			addIfSet(reference{argument: argument, entry: &path, embedded: true})
		}
	}
	for _, replacement := range k.Replacements {
		files("replacements", replacement.Path)
	}
	files("crds", k.Crds...)
	files("configurations", k.Configurations...)
	files("openapi", k.OpenAPI["path"])
	return references
}

// generatorsOf yields each generator's inputs, under the overlay's name for its field.
func generatorsOf(k *types.Kustomization) iter.Seq2[string, types.KvPairSources] {
	return func(yield func(string, types.KvPairSources) bool) {
		for _, generator := range k.ConfigMapGenerator {
			if !yield("config_map_generator", generator.KvPairSources) {
				return
			}
		}
		for _, generator := range k.SecretGenerator {
			if !yield("secret_generator", generator.KvPairSources) {
				return
			}
		}
	}
}
