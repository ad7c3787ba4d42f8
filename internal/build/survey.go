package build

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// base is a surveyed kustomization.
type base struct {
	dir string
	// name is how messages call it.
	name string
	// reads is what building it once will read. Kustomize builds a base anew
	// for each mention, so a few small files can add up to millions.
	reads limits.Reads
	parts []part
	// metadata is the labels and annotations that it gives every object.
	metadata    addition
	isComponent bool
	// forecast is nil until it is made.
	forecast *forecast
}

// inspect checks all that can be checked before kustomize builds dir.
func (s *session) inspect(dir, argument string) error {
	surveyed, err := s.survey(dir, nil, argument)
	if err == nil {
		_, err = s.forecast(surveyed)
	}
	return err
}

// survey checks the kustomization in dir and all that it refers to, without
// building. It finds missing files, cycles and excess before kustomize starts.
func (s *session) survey(dir string, referrers []*base, argument string) (*base, error) {
	if i := slices.IndexFunc(referrers, func(b *base) bool { return b.dir == dir }); i >= 0 {
		return nil, cycleError(referrers[i:])
	}
	if known := s.bases[dir]; known != nil {
		return known, nil
	}
	if err := limits.Nesting.Check(len(referrers), "The chain of bases at "+s.fs.Name(dir)); err != nil {
		return nil, err
	}

	file, found, err := s.findKustomization(dir)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, problem.New("No kustomization", "%s has no kustomization.yaml. Only path and an overlay's resources can name a plain directory, and only a local one.", s.fs.Name(dir))
	}
	current := &base{dir: dir, name: s.fs.Name(file.Source), reads: limits.Reads{Files: 1, Bytes: file.Size}}
	if s.isOverlay(dir) {
		current.name = "the overlay"
	} else if s.generated[dir] {
		current.name = s.fs.Name(dir)
	}
	kustomization, err := s.loadKustomization(current, file)
	if err != nil {
		return nil, err
	}
	current.metadata, current.isComponent = metadataAddition(kustomization), kustomization.Kind == types.ComponentKind

	s.argumentOf[dir] = argument
	for _, reference := range referencesOf(kustomization) {
		argument := cmp.Or(argument, reference.argument)
		part, err := s.surveyReference(reference, append(referrers, current), argument)
		if err == nil {
			err = current.reads.Add(part.reads, "Building "+current.name)
		}
		if err != nil {
			return nil, problem.Blame(err, argument)
		}
		part.argument = argument
		current.parts = append(current.parts, part)
	}
	s.bases[dir] = current
	return current, nil
}

func (s *session) isOverlay(dir string) bool { return s.Overlay != nil && dir == s.root }

func (s *session) surveyReference(r reference, referrers []*base, argument string) (part, error) {
	from := referrers[len(referrers)-1]
	s.detour.closeIfOpaque(r)
	if r.inline != asIs {
		_, err := s.guard(r.inline, fmt.Sprintf("an inline entry of %s in %s", r.argument, from.name), []byte(*r.entry))
		return part{patch: patchAddition(r, []byte(*r.entry))}, err
	}
	if isRemote(*r.entry) {
		return part{reads: limits.Reads{Files: 1}}, nil
	}
	if rendered, isTemplate := layerfs.CutTemplateSuffix(*r.entry); isTemplate && r.accepts == manifests {
		return part{}, problem.New("Template listed by its own name",
			"%s lists %s in %s. Write %s instead, and set template_vars: kustomize then finds it rendered.", from.name, *r.entry, r.argument, rendered)
	}

	path := layerfs.Join(from.dir, *r.entry)
	entry, err := s.fs.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return part{}, problem.New("File not found", "%s lists %q in %s, but %s does not exist. Create it or correct the path, which starts at %s.",
			from.name, *r.entry, r.argument, path, from.dir)
	case err != nil:
		return part{}, err
	case entry.IsDir && r.accepts == aFile:
		return part{}, problem.New("Not a file", "%s lists %q in %s, which takes files, but it is a directory.", from.name, *r.entry, r.argument)
	case entry.IsDir:
		referenced, err := s.survey(entry.Path, referrers, argument)
		if err != nil {
			return part{}, err
		}
		return part{reads: referenced.reads, base: referenced}, nil
	case !s.Options.LoadAnywhere && !layerfs.Contains(from.dir, entry.Path):
		return part{}, problem.New("File outside the kustomization", "%s lists %s, which is not in or below %s. %s", from.name, entry.Path, from.dir, loadRestrictionAdvice)
	}
	s.argumentOf[entry.Path] = argument
	return s.preview(r, entry)
}

const loadRestrictionAdvice = `Move it there, give an overlay a root that contains it, or set load_restrictor = "none" in kustomize_options.`

func cycleError(cycle []*base) error {
	var names []string
	for _, member := range cycle {
		names = append(names, filepath.ToSlash(member.name))
	}
	return problem.New("Bases form a cycle", "%s -> %s. Remove one of these references.", strings.Join(names, " -> "), names[0])
}
