package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
	"terraform-provider-kustomization/internal/read/redact"
)

// FileSystem is what kustomize reads through.
func (t *Tree) FileSystem() filesys.FileSystem { return fileSystem{filesys.MakeFsOnDisk(), t} }

// A build calls only the two methods below, and the disk's RemoveAll on the git
// clones that it made.
type fileSystem struct {
	filesys.FileSystem
	*Tree
}

// CleanedAbs implements filesys.FileSystem.
func (f fileSystem) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	// The only kustomization that the survey has not seen is in a fresh clone.
	if dir := filepath.Dir(path); f.HasRemote && filepath.Base(path) == konfig.DefaultKustomizationFileName() && f.bases[dir] == nil && f.awaited[path] == nil {
		if err := f.inspectClone(dir); err != nil {
			return "", "", f.Notes.Fail(err)
		}
	}
	entry, err := f.stat(path)
	if err != nil || entry.IsDir {
		return filesys.ConfirmedDir(entry.Path), "", err
	}
	return filesys.ConfirmedDir(filepath.Dir(entry.Path)), filepath.Base(entry.Path), nil
}

// ReadFile implements filesys.FileSystem.
func (f fileSystem) ReadFile(path string) ([]byte, error) {
	entry, err := f.stat(path)
	if err != nil {
		return nil, err
	} else if entry.IsDir {
		return nil, fmt.Errorf("'%s' must resolve to a file", path)
	}
	file := f.next(entry.Path)
	if err := f.load(file, entry); err != nil {
		return nil, f.Notes.Fail(problem.Blame(err, file.argument))
	}
	return f.serve(file)
}

// Downloaded returns what kustomize should see of a file that it has fetched.
func (t *Tree) Downloaded(url string, content []byte) ([]byte, error) {
	file := t.next(url)
	file.name, file.content, file.isChecked = redact.Credentials(url), content, false
	if err := limits.FileSize.Check(len(content), file.name); err != nil {
		return nil, t.Notes.Fail(err)
	}
	return t.serve(file)
}

func (t *Tree) stat(path string) (layerfs.Entry, error) {
	t.provideChartFile(path)
	entry, err := t.fs.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return entry, fmt.Errorf("%s does not exist", path)
	}
	return entry, err
}

// next returns the use that this read of path is for. A file that no
// kustomization names is passed on as it is, unless it holds a chart's own values.
func (t *Tree) next(path string) *file {
	queue := t.awaited[path]
	if len(queue) == 0 && t.isChartDefaults(path) {
		return &file{use: use{path: path, role: chartDefaultsFile, isSecret: true}}
	} else if len(queue) == 0 {
		return &file{use: use{path: path, role: asIs, isSecret: true}}
	}
	if len(queue) > 1 {
		t.awaited[path] = queue[1:]
	}
	return queue[0]
}

func (t *Tree) serve(f *file) ([]byte, error) {
	err := t.served.Add(limits.Reads{Files: 1, Bytes: len(f.content)}, "Reading "+f.name)
	if err == nil {
		err = t.check(f)
	}
	if err != nil {
		return nil, t.Notes.Fail(problem.Blame(err, f.argument))
	}
	return f.text, nil
}
