package build

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/problem"
)

// prepareRoot turns the request into a directory that kustomize can build.
func (s *session) prepareRoot() error {
	if s.Overlay == nil && isRemote(s.Path) {
		s.root = s.Path
		s.addFiles()
		return nil
	}
	s.root = s.fs.Abs(s.Path)
	s.addFiles()

	argument := "path"
	if s.Overlay != nil {
		argument = "root"
	}
	entry, err := s.fs.Stat(s.root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = problem.New("Directory not found", "%s does not exist. A relative path starts in the working directory; inside a module, start it with ${path.module}.", s.root)
	case err != nil:
	case !entry.IsDir:
		err = problem.New("Not a directory", "%s is a file. Name its directory, or read single files with kustomization_documents.", s.fs.Name(s.root))
	case s.Overlay != nil:
		argument, err = "", s.placeOverlay()
	default:
		err = s.adoptPlainDirectory(s.root)
	}
	if err == nil {
		err = s.inspect(s.root, argument)
	}
	return problem.Blame(err, argument)
}

// addFiles lays the in-memory files over the disk. Their paths start at the
// root. Those of kustomization_build may also be written like its path, from
// the working directory.
func (s *session) addFiles() {
	for key, content := range s.Files {
		paths := []string{layerfs.Join(s.root, key)}
		if fromWorkDir := s.fs.Abs(key); s.Overlay == nil && layerfs.Contains(s.root, fromWorkDir) {
			paths = []string{fromWorkDir}
		} else if s.Overlay == nil {
			paths = append(paths, fromWorkDir)
		}
		for _, path := range paths {
			if filepath.IsAbs(path) {
				s.unread[s.fs.Add(path, []byte(content))] = key
			}
		}
	}
}

// placeOverlay makes the overlay the root's kustomization. Helm and plugins need
// that to be a real directory, so a kustomization file lying there is hidden.
func (s *session) placeOverlay() error {
	// Its directories are about to be respelled, so work on a copy.
	var overlay types.Kustomization
	if encoded, err := json.Marshal(s.Overlay); err != nil {
		return err
	} else if err := json.Unmarshal(encoded, &overlay); err != nil {
		return err
	}
	references := referencesOf(&overlay)
	home, relocated := s.root, false

	dirs := map[*string]string{}
	for _, reference := range references {
		if !reference.mayBeDir() {
			continue
		}
		entry, err := s.fs.Stat(layerfs.Join(s.root, *reference.entry))
		if err != nil || !entry.IsDir {
			continue // The survey reports what is wrong.
		}
		if reference.argument == "resources" {
			if err := s.adoptPlainDirectory(entry.Path); err != nil {
				return problem.Blame(err, reference.argument)
			}
		}
		dirs[reference.entry] = entry.Path
		// Kustomize takes a base at or above the overlay for a cycle.
		if layerfs.Contains(entry.Path, home) {
			home, relocated = filepath.Join(filepath.Dir(entry.Path), ".overlay"), true
		}
	}
	if relocated && needsRoot(&overlay, references, dirs) {
		return problem.New("Base contains the overlay",
			"A base is, or contains, the overlay's root %s. Kustomize takes that for a cycle, and this overlay cannot stand elsewhere because it uses files, charts or plugins. Set root to a directory outside the base that holds them, or give patches inline.",
			s.root).At("resources")
	}

	// Kustomize refuses an absolute directory.
	for entry, dir := range dirs {
		relative, err := filepath.Rel(home, dir)
		if err != nil {
			return problem.New("Base on another drive", "%s cannot be reached from %s. Set root to a directory on the base's drive.", dir, home)
		}
		*entry = relative
	}
	s.root = home
	return s.addKustomization(home, overlay)
}

// needsRoot reports whether the overlay reads anything but directories from its root.
func needsRoot(overlay *types.Kustomization, references []reference, dirs map[*string]string) bool {
	others := len(overlay.HelmCharts) + len(overlay.HelmChartInflationGenerator) +
		len(overlay.Generators) + len(overlay.Transformers) + len(overlay.Validators)
	return others > 0 || slices.ContainsFunc(references, func(r reference) bool {
		return dirs[r.entry] == "" && r.isLocal()
	})
}

func (s *session) addKustomization(dir string, kustomization types.Kustomization) error {
	// Kustomize refuses a kustomization that sets nothing, as resources = [] does.
	if kustomization.MetaData == nil {
		kustomization.MetaData = &types.ObjectMeta{}
	}
	content, err := json.Marshal(kustomization)
	if err != nil {
		return err
	}
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		s.fs.Hide(filepath.Join(dir, name))
	}
	s.fs.Add(filepath.Join(dir, konfig.DefaultKustomizationFileName()), content)
	s.generated[dir] = true
	return nil
}
