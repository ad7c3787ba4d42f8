package source

import (
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
)

// role is what kustomize is going to do with a file.
type role int

const (
	asIs role = iota
	kustomizationFile
	// resourceFile holds objects, or the configurations of plugins. Where one is
	// expected, a directory may stand too.
	resourceFile
	patchFile
	envFile
	embeddedFile
	crdsFile
	replacementsFile
	// settingsFile is one document: transformer configurations or a schema.
	settingsFile
	valuesFile
	// chartDefaultsFile is a chart's own values, which no kustomization names.
	chartDefaultsFile
	// extraValuesFile is read by helm itself.
	extraValuesFile
)

// reference is an entry of a kustomization that names a file, a directory or a
// URL, or that holds a document inline.
type reference struct {
	// argument is the overlay's name for the field.
	argument string
	entry    *string
	role     role
	isInline bool
	// isSecret is set for a file whose content goes into a Secret, or may.
	isSecret bool
	// isLate is set for a file that need not exist before the build, such as one
	// in a chart that is yet to be pulled.
	isLate bool
}

func (r reference) configuresPlugins() bool {
	return slices.Contains([]string{"generators", "transformers", "validators"}, r.argument)
}

var remoteAddress = regexp.MustCompile(`(?i)^(git::)?((https?|ssh|file)://|[a-z][a-z0-9-]*@[^/:]+[:/]|github\.com[:/])`)

// looksRemote also holds for some local paths, such as team@prod/x.
func looksRemote(entry string) bool { return remoteAddress.MatchString(entry) }

func looksLikeText(entry string) bool {
	return strings.ContainsAny(entry, "\n{") || strings.Contains(entry, ": ")
}

// referencesOf lists k's references in the order in which kustomize reads them,
// which tells apart the reads of a file that has two roles. Those that may be
// directories point into k.
//
//nolint:staticcheck // Deprecated fields still work.
func referencesOf(k *types.Kustomization) (references []reference) {
	add := func(r reference, entries ...string) {
		for i := range entries {
			if r.entry = &entries[i]; entries[i] != "" || r.role == resourceFile {
				references = append(references, r)
			}
		}
	}
	addPathsOrText := func(r reference, entries ...string) {
		for i := range entries {
			r.isInline = looksLikeText(entries[i])
			add(r, entries[i:i+1]...)
		}
	}
	addPatches := func(argument string, patches []types.Patch) {
		for _, patch := range patches {
			add(reference{argument: argument, role: patchFile}, patch.Path)
			add(reference{argument: argument, role: patchFile, isInline: true}, patch.Patch)
		}
	}

	add(reference{argument: "openapi", role: settingsFile}, k.OpenAPI["path"])
	add(reference{argument: "resources", role: resourceFile}, k.Resources...)
	add(reference{argument: "bases", role: resourceFile}, k.Bases...)
	add(reference{argument: "configurations", role: settingsFile}, k.Configurations...)
	add(reference{argument: "crds", role: crdsFile}, k.Crds...)
	for _, g := range generatorsOf(k) {
		add(reference{argument: g.argument, role: envFile, isSecret: g.isSecret}, append(slices.Clone(g.EnvSources), g.EnvSource)...)
		for _, source := range g.FileSources {
			add(reference{argument: g.argument, role: embeddedFile, isSecret: g.isSecret}, source[strings.IndexByte(source, '=')+1:])
		}
	}
	oldCharts, _ := types.SplitHelmParameters(k.HelmChartInflationGenerator)
	for _, chart := range slices.Concat(k.HelmCharts, oldCharts) {
		add(reference{argument: "helm_charts", role: extraValuesFile, isSecret: true, isLate: true}, chart.AdditionalValuesFiles...)
		add(reference{argument: "helm_charts", role: valuesFile, isSecret: true, isLate: true}, chart.ValuesFile)
	}
	addPathsOrText(reference{argument: "generators", role: resourceFile}, k.Generators...)
	add(reference{argument: "components", role: resourceFile}, k.Components...)
	for _, patch := range k.PatchesStrategicMerge {
		addPathsOrText(reference{argument: "patches_strategic_merge", role: patchFile}, string(patch))
	}
	addPatches("patches", k.Patches)
	addPatches("patches_json6902", k.PatchesJson6902)
	for _, replacement := range k.Replacements {
		add(reference{argument: "replacements", role: replacementsFile}, replacement.Path)
	}
	addPathsOrText(reference{argument: "transformers", role: resourceFile}, k.Transformers...)
	addPathsOrText(reference{argument: "validators", role: resourceFile}, k.Validators...)
	return references
}

// generator is the inputs of a ConfigMap or a Secret.
type generator struct {
	types.KvPairSources
	argument string
	isSecret bool
}

func generatorsOf(k *types.Kustomization) (generators []generator) {
	for _, args := range k.ConfigMapGenerator {
		generators = append(generators, generator{args.KvPairSources, "config_map_generator", false})
	}
	for _, args := range k.SecretGenerator {
		generators = append(generators, generator{args.KvPairSources, "secret_generator", true})
	}
	return generators
}
