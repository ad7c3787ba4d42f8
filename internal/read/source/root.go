package source

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
)

// openRoot turns the request into a directory that kustomize can build.
func (t *Tree) openRoot() error {
	t.Root = t.fs.Abs(t.request.Path)
	if _, err := t.fs.Stat(t.Root); err != nil && t.request.Overlay == nil && looksRemote(t.request.Path) {
		t.Root = t.request.Path
		t.expectRemote(t.Root)
	}
	if err := t.addFiles(); err != nil || t.HasRemote {
		return problem.Blame(err, "files")
	}

	argument := "path"
	if t.request.Overlay != nil {
		argument = "root"
	}
	entry, err := t.fs.Stat(t.Root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = problem.New("Directory not found", "%s does not exist. A relative path starts in the working directory; inside a module, start it with ${path.module}.", t.Root)
	case err != nil:
	case !entry.IsDir:
		err = problem.New("Not a directory", "%s is a file. Name its directory, or read single files with kustomization_documents.", t.fs.Name(t.Root))
	case t.request.Overlay != nil:
		argument, err = "", t.placeOverlay()
	default:
		err = t.adoptPlainDirectory(t.Root)
	}
	if err == nil {
		t.Notes.rootArgument = argument
		err = t.inspect(t.Root, argument)
	}
	return problem.Blame(err, argument)
}

// placeOverlay makes the overlay the root's kustomization. Helm and plugins need
// that to be a real directory, so a kustomization file lying there is hidden.
func (t *Tree) placeOverlay() error {
	// Its directories are about to be respelled, so work on a copy.
	var overlay types.Kustomization
	if encoded, err := json.Marshal(t.request.Overlay); err != nil {
		return err
	} else if err := json.Unmarshal(encoded, &overlay); err != nil {
		return err
	}
	references := referencesOf(&overlay)
	home, relocated := t.Root, false

	dirs := map[*string]string{}
	for _, reference := range references {
		if reference.role != resourceFile || reference.isInline {
			continue
		}
		entry, err := t.fs.Stat(layerfs.Join(t.Root, *reference.entry))
		if err != nil || !entry.IsDir {
			continue // The survey reports what is wrong.
		}
		if reference.argument == "resources" {
			if err := t.adoptPlainDirectory(entry.Path); err != nil {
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
			t.Root).At("resources")
	}

	// Kustomize refuses an absolute directory.
	for entry, dir := range dirs {
		relative, err := filepath.Rel(home, dir)
		if err != nil {
			return problem.New("Base on another drive", "%s cannot be reached from %s. Set root to a directory on the base's drive.", dir, home)
		}
		*entry = asLocal(relative)
	}
	t.Root = home
	return t.addKustomization(home, overlay)
}

// needsRoot reports whether the overlay reads anything but directories from its root.
func needsRoot(overlay *types.Kustomization, references []reference, dirs map[*string]string) bool {
	others := len(overlay.HelmCharts) + len(overlay.HelmChartInflationGenerator) +
		len(overlay.Generators) + len(overlay.Transformers) + len(overlay.Validators)
	return others > 0 || slices.ContainsFunc(references, func(r reference) bool {
		return dirs[r.entry] == "" && !r.isInline && !looksRemote(*r.entry)
	})
}

// asLocal keeps kustomize from taking a path such as team@prod/x/y for a git address.
func asLocal(relative string) string { return "./" + filepath.ToSlash(relative) }

func (t *Tree) addKustomization(dir string, kustomization types.Kustomization) error {
	// Kustomize refuses a kustomization that sets nothing, as resources = [] does.
	if kustomization.MetaData == nil {
		kustomization.MetaData = &types.ObjectMeta{}
	}
	content, err := json.Marshal(kustomization)
	if err != nil {
		return err
	}
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		t.fs.Hide(filepath.Join(dir, name))
	}
	t.fs.Add(filepath.Join(dir, konfig.DefaultKustomizationFileName()), content)
	t.generated[dir] = true
	return nil
}
