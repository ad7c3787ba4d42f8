// Package source is what kustomize may read: the root, the overlay, in-memory
// and rendered files, and plain directories.
//
// Kustomize overflows the stack on some files and drops parts of others. So a
// survey follows the kustomizations before it starts, and checks each file for
// the role that they give it. Kustomize then reads the checked text.
package source

import (
	"context"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/read/layerfs"
	"terraform-provider-kustomization/internal/read/render"
	"terraform-provider-kustomization/internal/read/yamldoc"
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
	// Typed is yamldoc.Reader's. It also makes a chart's values and APIs those of helm install.
	Typed bool
}

// Options are kustomize's switches. None implies another.
type Options struct {
	AlphaPlugins, Exec, Helm bool
	HelmPath                 string
	// HelmAPIVersions and HelmKubeVersion are what every chart is told of the cluster.
	HelmAPIVersions []string
	HelmKubeVersion string
	// LoadAnywhere lets a kustomization read files outside its directory.
	LoadAnywhere bool
}

// Tree serves the files of one build. It grows during the build, as remote
// bases arrive.
type Tree struct {
	// Root is the directory or URL to give kustomize.
	Root string
	// HasRemote says that kustomize will fetch something.
	HasRemote bool
	// Notes is where the tree writes down what messages will need.
	Notes *Notes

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
	unread map[string]string
	// chartFiles are the paths that provideChartFile has filled.
	chartFiles map[string]bool
	served     limits.Reads
	bulk       bulk
}

// Open checks all that can be checked before kustomize starts. onOwnSchema is
// called for a kustomization with an OpenAPI schema, before kustomize reads it.
func Open(ctx context.Context, request Request, onOwnSchema func()) (*Tree, error) {
	fs, err := layerfs.New(request.Templates != nil)
	if err != nil {
		return nil, err
	}
	t := &Tree{
		Notes:       &Notes{places: map[string]Place{}, origins: map[identity][]string{}},
		request:     request,
		ctx:         ctx,
		onOwnSchema: onOwnSchema,
		fs:          fs,
		yaml:        yamldoc.Reader{Typed: request.Typed},
		bases:       map[string]*base{},
		generated:   map[string]bool{},
		files:       map[use]*file{},
		awaited:     map[string][]*file{},
		chartFiles:  map[string]bool{},
		bulk:        bulk{byKey: map[string]yaml.Node{}},
	}
	if request.Templates != nil {
		t.Notes.Secrets = request.Templates.Texts()
	}
	return t, t.openRoot()
}
