// Package layerfs lays in-memory files over the disk, and finds a file as its
// template. It only reads.
package layerfs

import (
	"errors"
	"fmt"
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

// FS is the files that one data source sees. Its methods take absolute paths.
type FS struct {
	workDir        string
	findsTemplates bool
	memory         map[string][]byte
	// children lists, by directory, the names that exist in memory.
	children map[string]map[string]bool
	hidden   map[string]bool
}

// New returns the disk alone. With findsTemplates, X is also found as X.tpl.
func New(findsTemplates bool) (*FS, error) {
	workDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return &FS{
		// Terraform's file("../x") starts from the real directory too.
		workDir:        canonical(workDir),
		findsTemplates: findsTemplates,
		memory:         map[string][]byte{},
		children:       map[string]map[string]bool{},
		hidden:         map[string]bool{},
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

// Place is the Entry.Source that a file in memory has at path.
func Place(path string) string { return canonicalParent(path) }

// Add puts a file in memory, in front of any on disk.
func (f *FS) Add(path string, content []byte) {
	path = Place(path)
	f.memory[path] = content
	for child, dir := path, filepath.Dir(path); child != dir; child, dir = dir, filepath.Dir(dir) {
		if f.children[dir] == nil {
			f.children[dir] = map[string]bool{}
		}
		f.children[dir][filepath.Base(child)] = true
	}
}

// Hide makes a file on disk, and the templates for a path, invisible. A
// directory stays.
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

// ErrBrokenLink is the fs.ErrNotExist of a link whose target cannot be reached.
var ErrBrokenLink = fmt.Errorf("broken link: %w", fs.ErrNotExist)

// Stat finds path, or the template for it. A missing path is an fs.ErrNotExist.
func (f *FS) Stat(path string) (Entry, error) {
	path = canonicalParent(path)
	entry, err := f.statExact(path)
	if f.hidden[path] || entry.IsDir || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return entry, err
	}
	if err == nil && !f.findsTemplates {
		return entry, nil
	}
	for _, suffix := range templateSuffixes {
		template, templateErr := f.statExact(path + suffix)
		switch {
		case errors.Is(templateErr, ErrBrokenLink) && err != nil:
			err = templateErr
		case errors.Is(templateErr, fs.ErrNotExist) || template.IsDir:
		case templateErr != nil:
			return Entry{}, templateErr
		case !f.findsTemplates:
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
	case f.hidden[path] && (err != nil || !info.IsDir()):
		return Entry{}, fs.ErrNotExist
	case err != nil && isLink(path):
		return Entry{}, ErrBrokenLink
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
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

// Read returns a file's content, or that of its template.
func (f *FS) Read(entry Entry) ([]byte, error) {
	if entry.InMemory {
		return f.memory[entry.Source], nil
	}
	content, err := os.ReadFile(entry.Source)
	if err != nil {
		return nil, f.unreadable(entry.Source, err)
	}
	return content, nil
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
