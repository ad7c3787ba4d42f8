package build

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"sigs.k8s.io/kustomize/kyaml/filesys"

	"terraform-provider-kustomization/internal/layerfs"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/yamldoc"
)

var disk = filesys.MakeFsOnDisk()

// fileSystem is what kustomize reads through. A build calls only the two methods
// below, and the disk's RemoveAll on the git clones that it made.
type fileSystem struct {
	filesys.FileSystem
	*session
}

// CleanedAbs implements filesys.FileSystem.
func (f fileSystem) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	entry, err := f.stat(path)
	if err != nil {
		return "", "", err
	}
	if !entry.IsDir {
		return filesys.ConfirmedDir(filepath.Dir(entry.Path)), filepath.Base(entry.Path), nil
	}
	// Only a fresh git clone has not been surveyed yet.
	err = f.inspect(entry.Path, f.argumentOf[f.root])
	return filesys.ConfirmedDir(entry.Path), "", f.fail(err, f.root)
}

// ReadFile implements filesys.FileSystem.
func (f fileSystem) ReadFile(path string) ([]byte, error) {
	entry, err := f.stat(path)
	if err != nil {
		return nil, err
	} else if entry.IsDir {
		return nil, fmt.Errorf("'%s' must resolve to a file", path)
	}
	name, role := f.fs.Name(entry.Source), roleOfRead()
	content, err := f.read(entry)
	if err != nil {
		return nil, f.fail(err, entry.Path)
	}
	// A template may well render to nothing.
	if (role == resourceFile || role == envFile) && !entry.IsTemplate() {
		f.warn(yamldoc.BlankWarning(name, content))
	}
	content, err = f.admit(role, name, content)
	return content, f.fail(err, entry.Path)
}

func (s *session) stat(path string) (layerfs.Entry, error) {
	entry, err := s.fs.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return entry, fmt.Errorf("%s does not exist", path)
	}
	return entry, err
}

// admit counts and guards content that kustomize is waiting for.
func (s *session) admit(role role, name string, content []byte) ([]byte, error) {
	if err := s.reads.Add(limits.Reads{Files: 1, Bytes: len(content)}, "Reading "+name); err != nil {
		return nil, err
	}
	return s.guard(role, name, content)
}
