package source

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
)

// adoptPlainDirectory gives a directory without a kustomization one in memory,
// which lists every manifest below it.
func (t *Tree) adoptPlainDirectory(dir string) error {
	if _, found, err := t.findKustomization(dir); found || err != nil {
		return err
	}
	resources, err := t.listManifests(dir, "", []string{dir})
	if err != nil {
		return err
	}
	if len(resources) == 0 {
		return problem.New("No manifests", "%s holds no kustomization and no .yaml, .yml or .json file. An empty result would delete everything that was applied from it.", dir)
	}
	return t.addKustomization(dir, types.Kustomization{Resources: resources})
}

// listManifests returns the manifests and kustomizations in root/below, relative
// to root. ancestors are the real directories that lead there.
func (t *Tree) listManifests(root, below string, ancestors []string) ([]string, error) {
	names, err := t.fs.List(filepath.Join(root, below))
	if err != nil {
		return nil, err
	}
	var resources []string
	for _, name := range names {
		if strings.HasPrefix(name, ".") {
			continue // Such as .git, .terraform and .yamllint.yaml.
		}
		found, err := t.listEntry(root, filepath.Join(below, name), ancestors)
		if err != nil {
			return nil, err
		}
		resources = append(resources, found...)
		if err := limits.FilesRead.Check(len(resources), t.fs.Name(root)); err != nil {
			return nil, err
		}
	}
	return resources, nil
}

func (t *Tree) listEntry(root, relative string, ancestors []string) ([]string, error) {
	entry, err := t.fs.Stat(filepath.Join(root, relative))
	if rendered, isTemplate := layerfs.CutTemplateSuffix(relative); isTemplate && isManifestName(rendered) && !entry.IsDir {
		relative = rendered
		entry, err = t.fs.Stat(filepath.Join(root, relative))
	}
	path, resource := filepath.Join(root, relative), []string{asLocal(relative)}

	switch {
	case errors.Is(err, layerfs.ErrBrokenLink):
		// Any other name may be that of a directory, such as v1.2 or conf.d.
		if slices.Contains(otherFileTypes, strings.ToLower(filepath.Ext(relative))) {
			return nil, nil
		}
		return nil, problem.New("Broken link", "%s links to something that does not exist, so any manifests there are missing. Mend the link, or remove it.", t.fs.Name(path))
	case !entry.IsDir && !isManifestName(relative):
		return nil, nil
	case err != nil || !entry.IsDir:
		return resource, err
	case slices.Contains(ancestors, entry.Path):
		return nil, problem.New("Directory cycle", "%s links to a directory that contains it.", t.fs.Name(path))
	}
	if _, found, err := t.findKustomization(entry.Path); found || err != nil {
		return resource, err
	}
	return t.listManifests(root, relative, append(ancestors, entry.Path))
}

// otherFileTypes are endings that tell a file from a directory, and from a manifest.
var otherFileTypes = []string{".bak", ".crt", ".env", ".jpg", ".key", ".lock", ".log", ".md", ".pdf", ".pem", ".png", ".py", ".sh", ".svg", ".tf", ".tfvars", ".txt"}

func isManifestName(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}
