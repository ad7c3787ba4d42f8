package build

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/yamldoc"
)

// part is what a reference turned out to be.
type part struct {
	// argument is the data source's argument to blame.
	argument string
	reads    limits.Reads

	// At most one of these is set.
	base      *base
	manifests *manifestFile
	patch     *addition
	// output is the size of a file that goes into a ConfigMap as text.
	output int
}

type manifestFile struct {
	name   string
	raw    []byte
	parsed *yamldoc.File
}

// preview looks into a file during the survey, without parsing it.
func (s *session) preview(r reference, entry layerfs.Entry) (part, error) {
	raw, err := s.read(entry)
	if err != nil {
		return part{}, err
	}
	result := part{reads: limits.Reads{Files: 1, Bytes: len(raw)}}
	if r.embedded {
		if r.argument == "config_map_generator" && utf8.Valid(raw) {
			result.output = manifest.JSONSize(string(raw))
		}
		return result, nil
	}

	text, _ := yamldoc.Text(raw) // The guard reports any error.
	result.reads.Entries = yamldoc.CountEntries(text)
	if r.accepts == manifests {
		result.manifests = &manifestFile{name: s.fs.Name(entry.Source), raw: raw}
	} else if slices.Contains([]string{"patches", "patches_strategic_merge", "replacements"}, r.argument) {
		s.detour.closeIfMentioned(text)
		result.patch = patchAddition(r, text)
	}
	return result, nil
}

// patchAddition is nil for a patch without a target, which changes one object.
func patchAddition(r reference, patch []byte) *addition {
	if r.target == nil {
		return nil
	}
	return &addition{target: *r.target, entries: yamldoc.CountEntries(patch), size: len(patch)}
}

// parseAhead parses a file for the forecast. To parse it only once, it is kept
// until kustomize asks for it, but not beyond what takes some 50 MB.
func (s *session) parseAhead(file manifestFile) (_ *yamldoc.File, err error) {
	const mostEntriesKept = 125_000
	if s.yaml.Entries() > mostEntriesKept {
		return s.yamlAhead.Manifests(file.name, file.raw)
	}
	if file.parsed, err = s.parseManifests(file.name, file.raw); err == nil {
		s.previewed[file.name] = &file
	}
	return file.parsed, err
}

// parseManifests returns a file for the caller to keep and to change.
func (s *session) parseManifests(name string, raw []byte) (*yamldoc.File, error) {
	known := s.previewed[name]
	delete(s.previewed, name)
	// A plugin may have written to it since.
	if known != nil && bytes.Equal(known.raw, raw) {
		return known.parsed, nil
	}
	return s.yaml.Manifests(name, raw)
}
