// Package source is what kustomize may read: the root, the overlay, in-memory
// and rendered files, and plain directories.
//
// Kustomize overflows the stack on some files and drops parts of others. So a
// survey follows the kustomizations before it starts, and checks each file for
// the role that they give it. Kustomize then reads the checked text.
package source

import (
	"context"
	"slices"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/redact"
	"terraform-provider-kustomization/internal/render"
	"terraform-provider-kustomization/internal/yamldoc"
)

// Request says what to read.
type Request struct {
	// Path is the directory or URL to build, or the directory that Overlay stands in.
	Path    string
	Overlay *types.Kustomization
	// Files maps a path to content that exists only in memory.
	Files map[string]string
	// Templates, if set, lets kustomize find a file as its template.
	Templates *render.Templates
	Options   Options
	// Typed is yamldoc.Reader's.
	Typed bool
}

// Options are kustomize's switches. None implies another.
type Options struct {
	AlphaPlugins, Exec, Helm bool
	HelmPath                 string
	// LoadAnywhere lets a kustomization read files outside its directory.
	LoadAnywhere bool
}

// Tree is the files of one build, and what has been learned from them. That
// grows during the build, as remote bases arrive.
type Tree struct {
	// Root is the directory or URL to give kustomize.
	Root string
	// HasRemote says that kustomize will fetch something.
	HasRemote bool
	Secrets   redact.Secrets
	// TabFiles are embedded files that kustomize may be unable to hash.
	TabFiles []string
	// CreatingPatterns are the replacement paths that could create items for ever.
	CreatingPatterns []string

	request Request
	// ctx is kept because kustomize's file system interface takes none.
	ctx         context.Context
	onOwnSchema func()
	fs          *layerfs.FS
	yaml        yamldoc.Reader

	// bases holds the surveyed kustomizations, by directory.
	bases map[string]*base
	// generated holds the directories whose kustomization exists only in this build.
	generated map[string]bool
	// clones are the directories that hold remote bases.
	clones []string
	files  map[use]*file
	// awaited lists, by path or URL, the reads that kustomize has yet to make.
	awaited map[string][]*file
	// unread maps the in-memory files that nothing has read yet to their keys.
	unread  map[string]string
	served  limits.Reads
	schemas crdSchemas
	origins origins

	failure  error
	warnings []*problem.Problem
}

// Open checks all that can be checked before kustomize starts. onOwnSchema is
// called for a kustomization with an OpenAPI schema, before kustomize reads it.
func Open(ctx context.Context, request Request, onOwnSchema func()) (*Tree, error) {
	fs, err := layerfs.New(request.Templates != nil)
	if err != nil {
		return nil, err
	}
	t := &Tree{
		request:     request,
		ctx:         ctx,
		onOwnSchema: onOwnSchema,
		fs:          fs,
		yaml:        yamldoc.Reader{Typed: request.Typed},
		bases:       map[string]*base{},
		generated:   map[string]bool{},
		files:       map[use]*file{},
		awaited:     map[string][]*file{},
		schemas:     crdSchemas{byTicket: map[string]yaml.Node{}},
		origins:     origins{},
	}
	return t, t.openRoot()
}

// Fail records err, if it is the first, and returns it. Kustomize swallows or
// rewords the errors that it is given.
func (t *Tree) Fail(err error) error {
	if t.failure == nil {
		t.failure = problem.Blame(err, t.Place(t.Root).Argument)
	}
	return err
}

// Failure is the first error that Fail got.
func (t *Tree) Failure() error { return t.failure }

// Warn ignores nil, and a repeat.
func (t *Tree) Warn(warning *problem.Problem) {
	if warning != nil && !slices.ContainsFunc(t.warnings, func(other *problem.Problem) bool { return *other == *warning }) {
		t.warnings = append(t.warnings, warning)
	}
}

// Warnings is complete once kustomize is done.
func (t *Tree) Warnings() []*problem.Problem { return append(t.warnings, t.unreadWarnings()...) }

// Place is a kustomization, as messages refer to it.
type Place struct {
	Name string
	// Argument is the data source argument that led to it.
	Argument  string
	IsOverlay bool
}

// Place describes the kustomization in dir.
func (t *Tree) Place(dir string) Place {
	if known := t.bases[dir]; known != nil {
		return known.Place
	}
	return Place{Name: redact.Credentials(dir)}
}
