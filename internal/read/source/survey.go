package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
)

// base is a surveyed kustomization.
type base struct {
	Place
	dir string
	// reads is what building it once will read, in order. Kustomize builds a base
	// anew for each mention, so a few small files can add up to millions.
	reads []*file
	size  limits.Reads
}

func (b *base) add(reads []*file) error {
	for _, file := range reads {
		if err := b.size.Add(file.size, "Building "+b.Name); err != nil {
			return err
		}
	}
	b.reads = append(b.reads, reads...)
	return nil
}

// inspect surveys dir, checks its files, and readies them for kustomize.
func (t *Tree) inspect(dir, argument string) error {
	top, err := t.survey(dir, nil, argument)
	if err != nil {
		return err
	}
	// Only now, when it is known that there are not too many, and whether anything
	// looks into their bulk.
	for _, file := range top.reads {
		if !file.isLate {
			if err := t.check(file); err != nil {
				return problem.Blame(err, file.argument)
			}
		}
		t.awaited[file.path] = append(t.awaited[file.path], file)
	}
	return nil
}

// survey follows the kustomization in dir and all that it refers to. It finds
// missing files, cycles and excess.
func (t *Tree) survey(dir string, referrers []*base, argument string) (*base, error) {
	if i := slices.IndexFunc(referrers, func(b *base) bool { return b.dir == dir }); i >= 0 {
		return nil, cycleError(referrers[i:])
	}
	if known := t.bases[dir]; known != nil {
		return known, nil
	}
	if err := limits.Nesting.Check(len(referrers), "The chain of bases at "+t.fs.Name(dir)); err != nil {
		return nil, err
	}
	current := &base{dir: dir, Place: Place{Argument: argument, IsOverlay: t.request.Overlay != nil && dir == t.Root}}
	kustomization, err := t.loadKustomization(current)
	if err != nil {
		return nil, err
	}
	for _, r := range referencesOf(kustomization) {
		argument := cmp.Or(argument, r.argument)
		reads, err := t.follow(r, append(referrers, current), argument)
		if err == nil {
			err = current.add(reads)
		}
		if err != nil {
			return nil, problem.Blame(err, argument)
		}
	}
	t.bases[dir], t.Notes.places[dir] = current, current.Place
	return current, nil
}

// follow returns the reads that a reference leads to.
func (t *Tree) follow(r reference, referrers []*base, argument string) ([]*file, error) {
	from := referrers[len(referrers)-1]
	t.bulk.keepInPlaceFor(r)
	if r.isInline {
		inline, err := t.checkInline(r, fmt.Sprintf("an inline entry of %s in %s", r.argument, from.Name))
		return t.readsOfPlugins(inline, from, argument), err
	}
	reads, err := t.followPath(r, referrers, argument)
	if err != nil || !r.configuresPlugins() {
		return reads, err
	}
	reads = slices.Clone(reads)
	for _, file := range reads {
		if file.role == resourceFile && !file.isLate {
			if err := t.check(file); err != nil {
				return nil, err
			}
			reads = append(reads, t.readsOfPlugins(file, from, argument)...)
		}
	}
	return reads, nil
}

func (t *Tree) followPath(r reference, referrers []*base, argument string) ([]*file, error) {
	from := referrers[len(referrers)-1]
	entry, err := t.fs.Stat(layerfs.Join(from.dir, *r.entry))
	if r.isLate || err != nil && looksRemote(*r.entry) {
		return []*file{t.lateFile(r, from, argument)}, nil
	}
	if rendered, isTemplate := layerfs.CutTemplateSuffix(*r.entry); isTemplate && r.role == resourceFile && !entry.IsDir {
		return nil, problem.New("Template listed by its own name",
			"%s lists %s in %s. Write %s instead, and set template_vars: kustomize then finds it rendered.", from.Name, *r.entry, r.argument, rendered)
	}
	if err != nil {
		return nil, notFound(r, from, err)
	}
	if err := t.confine(from, entry); err != nil {
		return nil, err
	}

	switch {
	case !entry.IsDir:
		read, err := t.fileAt(entry, r, argument)
		return []*file{read}, err
	case r.role != resourceFile:
		return nil, problem.New("Not a file", "%s lists %q in %s, which takes files, but it is a directory.", from.Name, *r.entry, r.argument)
	}
	// Kustomize asks git first.
	t.expectRemote(*r.entry)
	referenced, err := t.survey(entry.Path, referrers, argument)
	if err != nil {
		return nil, err
	}
	return referenced.reads, nil
}

// fileName is what can be told from a password that was written in a path's place.
var fileName = regexp.MustCompile(`^([\w./-]*\.[a-z]{2,10}|\.?\.?/[\w./-]+)$`)

func notFound(r reference, from *base, err error) error {
	switch {
	case r.isSecret && !fileName.MatchString(*r.entry):
		return problem.New("File not found",
			"%s lists a file for a %s that cannot be read. It is not named here, as it may be a value: those go in literals. A path starts at %s.", from.Name, r.argument, from.dir)
	case looksLikeText(*r.entry):
		return problem.New("File not found", "%s has text in %s, where a path belongs. Put the text in a file, or in files, and list its path.", from.Name, r.argument).At("files")
	case errors.Is(err, fs.ErrNotExist):
		return problem.New("File not found", "%s lists %q in %s, but %s does not exist. Create it or correct the path, which starts at %s.",
			from.Name, *r.entry, r.argument, layerfs.Join(from.dir, *r.entry), from.dir)
	default:
		return err
	}
}

// LoadRestrictionAdvice is the way out for a file outside its kustomization.
const LoadRestrictionAdvice = `Move it there, give an overlay a root that contains it, or set load_restrictor = "none" in kustomize_options.`

// confine refuses what kustomize will not let a kustomization read, before the
// survey reads it.
func (t *Tree) confine(from *base, entry layerfs.Entry) error {
	if err := t.confineToClone(from.dir, entry); err != nil || entry.IsDir {
		return err
	}
	if !t.request.Options.LoadAnywhere && !layerfs.Contains(from.dir, entry.Path) {
		return problem.New("File outside the kustomization", "%s lists %s, which is not in or below %s. %s", from.Name, entry.Path, from.dir, LoadRestrictionAdvice)
	}
	return nil
}

func cycleError(cycle []*base) error {
	var names []string
	for _, member := range cycle {
		names = append(names, filepath.ToSlash(member.Name))
	}
	return problem.New("Bases form a cycle", "%s -> %s. Remove one of these references.", strings.Join(names, " -> "), names[0])
}
