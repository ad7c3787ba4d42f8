// Package documents reads manifests without kustomize, in time linear in their size.
package documents

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
	"terraform-provider-kustomization/internal/read/render"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// Request says where the documents are.
type Request struct {
	// Pattern is a glob. If it is empty, Content holds the documents.
	Pattern string
	Exclude []string
	Content string
	// Templates, if set, makes every match a template.
	Templates  *render.Templates
	AllowEmpty bool
	// Typed is yamldoc.Reader's.
	Typed bool
}

// CheckGlobs refuses a pattern that is not well formed.
func (r Request) CheckGlobs() error {
	isInvalid := func(glob string) bool { return !doublestar.ValidatePattern(filepath.ToSlash(glob)) }
	if _, wildcards := doublestar.SplitPattern(filepath.ToSlash(r.Pattern)); isInvalid(wildcards) {
		return problem.New("Invalid glob", "pattern has a [ or a { that is not closed.").At("pattern")
	}
	if i := slices.IndexFunc(r.Exclude, isInvalid); i >= 0 {
		return problem.New("Invalid glob", "exclude: %q is not a valid pattern.", r.Exclude[i]).At("exclude")
	}
	return nil
}

// Read returns the objects in every document.
func Read(ctx context.Context, request Request) (manifest.Result, error) {
	if err := request.CheckGlobs(); err != nil {
		return manifest.Result{}, err
	}
	reader := &reader{Request: request, yaml: yamldoc.Reader{Typed: request.Typed}}
	var err error
	if request.Pattern == "" {
		err = reader.add(ctx, "content", []byte(request.Content))
	} else {
		err = reader.addMatches(ctx)
	}
	if err == nil && len(reader.result.Objects) == 0 && !request.AllowEmpty {
		return manifest.Result{}, problem.New("No objects", "There is no object in %s. %s", cmp.Or(request.Pattern, "content"), emptyAdvice)
	}
	return reader.result, err
}

const emptyAdvice = "An empty result would delete everything that was applied from it; set allow_empty = true if that is intended."

type reader struct {
	Request
	yaml   yamldoc.Reader
	read   limits.Reads
	result manifest.Result
}

func (r *reader) addMatches(ctx context.Context) error {
	disk, err := layerfs.New(false)
	if err != nil {
		return err
	}
	matches, err := r.match(disk)
	if err != nil {
		return err
	}
	for _, match := range matches {
		if err := ctx.Err(); err != nil {
			return err
		}
		name := disk.Name(match.Path)
		if _, isTemplate := layerfs.CutTemplateSuffix(name); isTemplate && r.Templates == nil {
			return problem.New("Template without vars", "%s is a template. Set vars to render it ({} will do if it has no variables), or exclude it.", name)
		}
		content, err := disk.Read(match)
		if err != nil {
			return err
		}
		if warning := yamldoc.BlankWarning(name, content); warning != nil {
			r.result.Warnings = append(r.result.Warnings, warning)
		}
		if err := r.add(ctx, name, content); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) add(ctx context.Context, name string, content []byte) (err error) {
	if r.Templates != nil {
		if content, err = r.Templates.Render(ctx, render.Template{Name: name, Text: content}); err != nil {
			return err
		}
	}
	if err := r.read.Add(limits.Reads{Files: 1, Bytes: len(content)}, name); err != nil {
		return err
	}
	objects, err := r.yaml.Objects(name, content)
	r.result.Objects = append(r.result.Objects, objects...)
	return err
}

// match returns the files to read, having checked that they are within the limits.
func (r *reader) match(disk *layerfs.FS) ([]layerfs.Entry, error) {
	base, glob := split(disk, r.Pattern)
	names, err := doublestar.Glob(os.DirFS(base), glob, doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, problem.New("Cannot search for files", "Looking for %s in %s: %v.", glob, base, err).At("pattern")
	}
	slices.Sort(names)
	for _, pattern := range r.Exclude {
		names = exclude(disk, base, names, pattern)
	}

	var matches []layerfs.Entry
	var total limits.Reads
	for _, name := range slices.Compact(names) {
		entry, err := disk.Stat(filepath.Join(base, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, problem.New("Broken link", "%s links to a file that does not exist.", disk.Name(filepath.Join(base, name)))
		case err != nil:
			return nil, err
		case entry.IsDir:
			continue
		}
		if err := total.Add(limits.Reads{Files: 1, Bytes: entry.Size}, r.Pattern); err != nil {
			return nil, err
		}
		matches = append(matches, entry)
	}
	if len(matches) == 0 && !r.AllowEmpty {
		return nil, problem.New("No files match", "No file in %s matches %s, or exclude removes them all. %s", base, glob, emptyAdvice).At("pattern")
	}
	return matches, nil
}

// exclude drops the names that pattern matches. It may be written like the main
// pattern, from the working directory, or from where that one's wildcards start.
func exclude(disk *layerfs.FS, base string, names []string, pattern string) []string {
	pattern = filepath.ToSlash(pattern)
	excludeBase, glob := split(disk, pattern)
	return slices.DeleteFunc(names, func(name string) bool {
		path := filepath.Join(base, name)
		fromExcludeBase, _ := filepath.Rel(excludeBase, path)
		return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "./"), name) ||
			layerfs.Contains(excludeBase, path) && doublestar.MatchUnvalidated(glob, filepath.ToSlash(fromExcludeBase))
	})
}

// split separates a pattern's fixed directory, made absolute, from its wildcards.
func split(disk *layerfs.FS, pattern string) (base, glob string) {
	base, glob = doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	return disk.Abs(base), glob
}
