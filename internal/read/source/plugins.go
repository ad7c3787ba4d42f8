package source

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// builtinConfig has the fields of kustomize's built-in plugins that lead to more
// input. It is decoded as they are, whatever the case of its keys.
type builtinConfig struct {
	Kind                         string
	Path, Patch, Patches, JSONOp string
	Paths                        []types.PatchStrategicMerge
	Replacements                 []types.ReplacementField
	TargetFilePath               string
	ValuesFile                   string
	AdditionalValuesFiles        []string
	types.KvPairSources
}

// asKustomization gives the same input to the fields that run the same plugins.
func (c builtinConfig) asKustomization() *types.Kustomization {
	k := &types.Kustomization{
		Patches:               []types.Patch{{Path: c.Path, Patch: c.Patch}, {Patch: c.Patches}, {Patch: c.JSONOp}},
		PatchesStrategicMerge: c.Paths,
		Replacements:          c.Replacements,
		Configurations:        []string{c.TargetFilePath},
		HelmCharts:            []types.HelmChart{{ValuesFile: c.ValuesFile, AdditionalValuesFiles: c.AdditionalValuesFiles}},
	}
	if args := (types.GeneratorArgs{KvPairSources: c.KvPairSources}); c.Kind == "SecretGenerator" {
		k.SecretGenerator = []types.SecretArgs{{GeneratorArgs: args}}
	} else {
		k.ConfigMapGenerator = []types.ConfigMapArgs{{GeneratorArgs: args}}
	}
	return k
}

// checkPlugin checks a document of f, if it configures a plugin.
func (t *Tree) checkPlugin(f *file, parsed *yamldoc.File, doc *yaml.Node) error {
	if err := t.checkExecAllowed(parsed, doc); err != nil || yamldoc.Lookup(doc, "apiVersion").Value != konfig.BuiltinPluginApiVersion {
		return err
	}
	fields, err := parsed.Value(doc)
	if err != nil {
		return err
	}
	var config builtinConfig
	if encoded, err := json.Marshal(fields); err == nil {
		_ = json.Unmarshal(encoded, &config) // Kustomize reports a field of the wrong type.
	}
	k := config.asKustomization()
	for _, r := range referencesOf(k) {
		if !r.isInline {
			f.pluginFiles = append(f.pluginFiles, r)
		} else if _, err := t.checkInline(r, "the patch at "+parsed.At(doc)); err != nil {
			return err
		}
	}
	return t.Notes.checkFields(parsed.At(doc), k)
}

// readsOfPlugins returns the reads of the plugins that f configures. Their paths
// start at the kustomization that runs them, and a patch may yet change them.
func (t *Tree) readsOfPlugins(f *file, from *base, argument string) (reads []*file) {
	for _, r := range f.pluginFiles {
		reads = append(reads, t.lateFile(r, from, argument))
	}
	return reads
}

// checkExecAllowed refuses an exec function that kustomize would skip in silence.
func (t *Tree) checkExecAllowed(parsed *yamldoc.File, doc *yaml.Node) error {
	if options := t.request.Options; options.Exec || !options.AlphaPlugins {
		return nil
	}
	for _, annotation := range []string{"config.kubernetes.io/function", "config.k8s.io/function"} {
		function, err := t.yaml.Parse(parsed.At(doc), []byte(yamldoc.Lookup(doc, "metadata", "annotations", annotation).Value))
		if err != nil {
			return err
		}
		if len(function.Docs) > 0 && yamldoc.Lookup(function.Docs[0], "exec").Kind != 0 {
			return problem.New("Exec functions are off", "%s runs a program. Set enable_exec = true in kustomize_options.", parsed.At(doc)).At("kustomize_options")
		}
	}
	return nil
}
