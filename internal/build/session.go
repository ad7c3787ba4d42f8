package build

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// session is the state of one build.
type session struct {
	Request
	// ctx is kept because kustomize's file system interface takes none.
	ctx  context.Context
	fs   *layerfs.FS
	yaml yamldoc.Reader
	// yamlAhead parses the files that yaml will parse again, so that they count once.
	yamlAhead yamldoc.Reader

	// root is the directory or URL that kustomize is given.
	root string
	// bases holds the surveyed kustomizations, by directory.
	bases map[string]*base
	// previewed holds the manifests that a forecast has parsed, by name.
	previewed map[string]*manifestFile
	// generated holds the directories whose kustomization exists only in this build.
	generated map[string]bool
	// argumentOf maps a file or directory to the argument that led to it.
	argumentOf map[string]string
	// unread maps the in-memory files that nothing has read yet to their keys.
	unread      map[string]string
	reads       limits.Reads
	selfCopies  int
	usesOpenAPI bool
	detour      detour

	// failure is the first guard's error. Kustomize swallows or rewords it.
	failure     error
	definitions definitions
	secrets     secrets
	// tabFiles are embedded files that kustomize may be unable to hash.
	tabFiles []string
	warnings []*problem.Problem
}

func newSession(ctx context.Context, request Request) (*session, error) {
	fs, err := layerfs.New(request.Render)
	if err != nil {
		return nil, err
	}
	return &session{
		Request:     request,
		ctx:         ctx,
		fs:          fs,
		yaml:        yamldoc.Reader{Typed: request.Typed},
		yamlAhead:   yamldoc.Reader{Typed: request.Typed},
		bases:       map[string]*base{},
		previewed:   map[string]*manifestFile{},
		generated:   map[string]bool{},
		argumentOf:  map[string]string{},
		unread:      map[string]string{},
		definitions: definitions{},
		detour:      detour{closed: isRemote(request.Path), versions: map[string]yaml.Node{}},
	}, nil
}

func (s *session) run() (manifest.Result, error) {
	defer func() {
		if s.usesOpenAPI {
			openapi.ResetOpenAPI()
		}
	}()
	if err := s.prepareRoot(); err != nil {
		return manifest.Result{}, err
	}

	resources, err := s.kustomize()
	if s.failure != nil {
		return manifest.Result{}, s.failure
	} else if err != nil {
		return manifest.Result{}, s.explain(err)
	}
	objects, err := s.objects(resources)
	if err != nil {
		return manifest.Result{}, err
	}

	for _, key := range slices.Compact(slices.Sorted(maps.Values(s.unread))) {
		s.warn(problem.New("Unused in-memory file", "Nothing in the build reads %q. List it in resources, a patch or a generator, or check its path.", key).At("files"))
	}
	return manifest.Result{Objects: objects, Warnings: s.warnings}, nil
}

func (s *session) kustomize() (resources resmap.ResMap, err error) {
	defer s.interceptGlobals()()
	defer func() {
		if cause := recover(); cause != nil {
			s.usesOpenAPI = true // It may have been left half loaded.
			err = fmt.Errorf("%s%v", crashPrefix, cause)
		}
	}()
	return krusty.MakeKustomizer(s.Options.forKrusty()).Run(fileSystem{FileSystem: disk, session: s}, s.root)
}

// needOpenAPI gives a build with a schema of its own a clean slate, and one to
// the next build. Reloading the built-in schema is too slow to do every time.
func (s *session) needOpenAPI() {
	if !s.usesOpenAPI {
		s.usesOpenAPI = true
		openapi.ResetOpenAPI()
	}
}

// fail records err, if it is the first, and returns it.
func (s *session) fail(err error, path string) error {
	if err != nil && s.failure == nil {
		s.failure = problem.Blame(err, s.argumentOf[path])
	}
	return err
}

// warn ignores nil, and a repeat from a base that is built twice.
func (s *session) warn(warning *problem.Problem) {
	if warning != nil && !slices.ContainsFunc(s.warnings, func(other *problem.Problem) bool { return *other == *warning }) {
		s.warnings = append(s.warnings, warning)
	}
}

// read returns a file's content, and notes that it is in use.
func (s *session) read(entry layerfs.Entry) ([]byte, error) {
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	if key, ok := s.unread[entry.Source]; ok {
		maps.DeleteFunc(s.unread, func(_, other string) bool { return other == key })
	}
	return s.fs.Read(entry)
}
