package layerfs

import (
	"os"
	"path/filepath"
)

// Join resolves path against dir, unless it is absolute.
func Join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Contains reports whether path is dir or lies below it.
func Contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// canonical follows the links in as much of path as exists on disk.
func canonical(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return canonicalParent(path)
}

func canonicalParent(path string) string {
	path = filepath.Clean(path)
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	return filepath.Join(canonical(dir), filepath.Base(path))
}
