// Package layerfs lays in-memory files and rendered templates over the disk.
// It only reads.
package layerfs

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// Renderer turns a template into the file that it stands for.
type Renderer func(name string, template []byte) ([]byte, error)

// FS is the files that one data source sees. Its methods take absolute paths.
type FS struct {
	workDir string
	render  Renderer
	memory  map[string][]byte
	// children lists, by directory, the names that exist in memory.
	children map[string]map[string]bool
	hidden   map[string]bool
	// rendered holds each template's result, since a file is read more than once.
	rendered map[string][]byte
}

// New returns the disk alone. With a Renderer, X is also found as a template.
func New(render Renderer) (*FS, error) {
	workDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return &FS{
		// Terraform's file("../x") starts from the real directory too.
		workDir:  canonical(workDir),
		render:   render,
		memory:   map[string][]byte{},
		children: map[string]map[string]bool{},
		hidden:   map[string]bool{},
		rendered: map[string][]byte{},
	}, nil
}

// Abs resolves a path against the working directory, and follows its links.
func (f *FS) Abs(path string) string { return canonical(Join(f.workDir, path)) }

// Name is how messages call a path: relative, if it is near the working directory.
func (f *FS) Name(path string) string {
	relative, err := filepath.Rel(f.workDir, path)
	if err != nil || len(relative) > len(path) {
		return path
	}
	return filepath.ToSlash(relative)
}

// Add puts a file in memory, in front of any on disk, and returns its Entry.Source.
func (f *FS) Add(path string, content []byte) string {
	path = canonicalParent(path)
	f.memory[path] = content
	for child, dir := path, filepath.Dir(path); child != dir; child, dir = dir, filepath.Dir(dir) {
		if f.children[dir] == nil {
			f.children[dir] = map[string]bool{}
		}
		f.children[dir][filepath.Base(child)] = true
	}
	return path
}

// Hide makes a file on disk, and the templates for a path, invisible.
func (f *FS) Hide(path string) { f.hidden[canonicalParent(path)] = true }

// Entry is a file or a directory.
type Entry struct {
	// Path is free of links. Source is the template, or else equal to Path.
	Path, Source string
	IsDir        bool
	InMemory     bool
	Size         int
}

// IsTemplate reports whether the entry's content is rendered.
func (e Entry) IsTemplate() bool { return e.Path != e.Source }

// Stat finds path, or the template for it. A missing path is an fs.ErrNotExist.
func (f *FS) Stat(path string) (Entry, error) {
	path = canonicalParent(path)
	entry, err := f.statExact(path)
	if f.hidden[path] || entry.IsDir || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return entry, err
	}
	if err == nil && f.render == nil {
		return entry, nil
	}
	for _, suffix := range templateSuffixes {
		template, templateErr := f.statExact(path + suffix)
		switch {
		case errors.Is(templateErr, fs.ErrNotExist) || template.IsDir:
		case templateErr != nil:
			return Entry{}, templateErr
		case f.render == nil:
			return Entry{}, problem.New("Template without template_vars",
				"%s does not exist, but %s does. Set template_vars to render it; {} will do if it has no variables.",
				f.Name(path), f.Name(path+suffix))
		case err == nil:
			return Entry{}, problem.New("File beside its template",
				"Both %s and %s exist, and either could be meant. Remove one.", f.Name(entry.Source), f.Name(path+suffix))
		default:
			entry, err = template, nil
			entry.Path = path
		}
	}
	return entry, err
}

func (f *FS) statExact(path string) (Entry, error) {
	entry := Entry{Path: path, Source: path}
	if content, ok := f.memory[path]; ok {
		entry.InMemory, entry.Size = true, len(content)
		return entry, limits.FileSize.Check(entry.Size, f.Name(path))
	}
	if f.children[path] != nil {
		entry.IsDir = true
		return entry, nil
	}

	info, err := os.Stat(path)
	switch {
	case f.hidden[path] || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return Entry{}, fs.ErrNotExist
	case err != nil:
		return Entry{}, f.unreadable(path, err)
	case !info.IsDir() && !info.Mode().IsRegular():
		return Entry{}, problem.New("Not a regular file", "%s is a FIFO, a socket or a device, which could block for ever. Use a regular file.", f.Name(path))
	}
	target := canonical(path)
	entry = Entry{Path: target, Source: target, IsDir: info.IsDir(), Size: int(info.Size())}
	return entry, limits.FileSize.Check(entry.Size, f.Name(path))
}

// Read returns a file's content, rendered if it is a template.
func (f *FS) Read(entry Entry) (content []byte, err error) {
	if rendered, known := f.rendered[entry.Source]; known && entry.IsTemplate() {
		return rendered, nil
	}
	if entry.InMemory {
		content = f.memory[entry.Source]
	} else if content, err = os.ReadFile(entry.Source); err != nil {
		return nil, f.unreadable(entry.Source, err)
	}
	if !entry.IsTemplate() {
		return content, nil
	}
	if content, err = f.render(f.Name(entry.Source), content); err == nil {
		f.rendered[entry.Source] = content
	}
	return content, err
}

// List returns the sorted names in a directory, templates under their own names.
func (f *FS) List(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, f.unreadable(dir, err)
	}
	names := slices.Collect(maps.Keys(f.children[dir]))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func (f *FS) unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return problem.New("Unreadable file", "%s: %v.", f.Name(path), err)
}

var templateSuffixes = []string{".tpl", ".tftpl"}

// CutTemplateSuffix returns the name of the file that a template stands for.
func CutTemplateSuffix(name string) (rendered string, isTemplate bool) {
	for _, suffix := range templateSuffixes {
		if rendered, isTemplate = strings.CutSuffix(name, suffix); isTemplate {
			break
		}
	}
	return rendered, isTemplate
}
