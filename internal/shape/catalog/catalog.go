// Package catalog turns the objects of any data source into its outputs.
package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/shape/crd"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stage"
)

// Options are the arguments that say what becomes of the objects, wherever they are from.
type Options struct {
	// Normalize is nil to leave the objects as they are.
	Normalize   *normalize.Options
	Stages      stage.Overrides
	KbstTiers   bool
	StableNames bool
	// ConfigHashSalt keeps the hashes of StableNames from giving a Secret away.
	ConfigHashSalt string
	FollowHooks    bool
	// Unset are the switches that the user has left to their defaults.
	Unset Switches
	// InReleaseNamespace are the objects that chart_namespaces has given a namespace.
	InReleaseNamespace []manifest.ID
	// Accept and Unwarned are the arguments accept and ignore_manifest_warnings.
	Accept, Unwarned manifest.Selection
}

// Catalog is a data source's result.
type Catalog struct {
	// Entries are sorted by ID.
	Entries  []Entry
	Warnings []*problem.Problem
	// FormerDefaults are the arguments, as lines of HCL, without which this build has other IDs or stages than it had before they were on by default.
	FormerDefaults []string
}

// New rewrites objects in place and describes them.
func New(objects []manifest.Object, options Options) (catalog *Catalog, err error) {
	catalog = &Catalog{}
	built := objects
	if options.FollowHooks {
		objects = withoutIdleHooks(objects)
	}
	changed := Switches{FollowHooks: len(objects) < len(built), ChartNamespaces: isMovedByChart(objects, options)}
	if changed.FollowHooks && options.Unset.FollowHooks {
		changed.ChartNamespaces = isMovedByChart(built, options) // The former default brings those hooks back.
	}
	doubts, err := checkEncrypted(objects)
	if err != nil {
		return nil, err
	}
	renaming, err := stabilize(objects, options)
	if err != nil {
		return nil, err
	}
	keepFinishedJobs(objects, options)
	definitions := crd.In(objects)
	results, err := normalize.Objects(objects, definitions, options.Normalize)
	if err != nil {
		return nil, err
	}
	// Only now, because fixing a scope changes the namespace.
	if err := checkIDs(objects); err != nil {
		return nil, err
	}

	stops := slices.Concat(
		encryptedStops(doubts, options.Accept), overwriteStops(objects, options.Accept),
		restartStops(renaming.Unrestarted, options.Accept), hookStops(objects, options),
	)
	if len(stops) > 0 {
		return nil, problem.Join(stops)
	}
	changed.FollowHooks, changed.StableNames = changed.FollowHooks || isMovedByHook(objects, options), renaming.Renamed
	catalog.FormerDefaults = formerDefaults(options.Unset, changed)

	consent, configs := normalize.Consent{Accept: options.Accept, Unwarned: options.Unwarned}, configsIn(objects, options)
	hashed := hashedBy(renaming.Covers)
	var findings normalize.Findings
	size := 0
	for i, object := range objects {
		entry, err := describe(object, results[i], definitions[object.ID().GroupKind], options)
		if err != nil {
			return nil, err
		}
		entry.OnlyOn, entry.Uses, entry.Hashed = onlyOn(object, options), configs.readBy(object), hashed[entry.ID]
		entry.ManifestStops = manifestStops(entry.ID, results[i].Findings, consent)
		if !options.Accept.Has(entry.ID) {
			entry.KubectlStops = kubectlStops(entry, object, results[i])
		}
		size += len(entry.JSON)
		if err := limits.OutputSize.Check(size, "The output, at "+entry.ID.String()+","); err != nil {
			return nil, err
		}
		catalog.Entries = append(catalog.Entries, entry)
		findings = append(findings, results[i].Findings.Warning(entry.ID, consent)...)
	}
	slices.SortFunc(catalog.Entries, func(a, b Entry) int { return cmp.Compare(a.ID.String(), b.ID.String()) })
	catalog.Warnings = slices.Concat(findings.Problems(), hookWarnings(objects, options), catalog.unusedStages(options.Stages))
	return catalog, nil
}

func checkIDs(objects []manifest.Object) error {
	seen := make(map[manifest.ID]manifest.Object, len(objects))
	for _, object := range objects {
		id := object.ID()
		if first, repeated := seen[id]; repeated {
			return problem.New("Duplicate object", "Two objects have the ID %s: %s, and %s. Remove or rename one.", id, origin(first), origin(object))
		}
		seen[id] = object
		if manifest.HasPlaceholder(id.String()) || manifest.HasPlaceholder(object.APIVersion()) {
			return problem.New("Placeholder in a name",
				"%s, %s, has a placeholder in its name, namespace, kind or apiVersion. These make its Terraform address, which must be known at plan time. Use a fixed name.", id, origin(object))
		}
	}
	return nil
}

func origin(object manifest.Object) string {
	return fmt.Sprintf("the %s %s from %s", object.APIVersion(), object.ID().Kind, cmp.Or(object.Source, "a generator, a chart or a renaming"))
}

func (c *Catalog) unusedStages(overrides stage.Overrides) (warnings []*problem.Problem) {
	unused := maps.Clone(overrides)
	for _, entry := range c.Entries {
		delete(unused, entry.ID.String())
		delete(unused, entry.ID.GroupKind.String())
	}
	for _, key := range slices.Sorted(maps.Keys(unused)) {
		warnings = append(warnings, problem.New("Unused stage", "No object has the ID or the group/Kind %q.", key).At("stages"))
	}
	return warnings
}

// Hash changes when an object comes or goes. Plans print it, so it covers no content.
func (c *Catalog) Hash() string {
	hash := sha256.New()
	for _, entry := range c.Entries {
		fmt.Fprintln(hash, entry.ID)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
