package source

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
)

// addFiles lays the in-memory files over the disk. Their paths start at the
// root. Those of kustomization_build may also be written like its path, from
// the working directory.
func (t *Tree) addFiles() error {
	given, keyAt, fallbacks := t.request.Files, map[string]string{}, map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if strings.Contains(key, "\n") {
			return problem.New("Invalid files", "A key of files is a file's content. Write each entry as path = content.")
		}
		path, fromWorkDir := layerfs.Join(t.Root, key), t.fs.Abs(key)
		if t.request.Overlay == nil {
			fallbacks[fromWorkDir] = key
			if layerfs.Contains(t.Root, fromWorkDir) || !filepath.IsAbs(path) {
				path = fromWorkDir
			}
		}
		path = layerfs.Place(path)
		if other, taken := keyAt[path]; taken && given[other] != given[key] {
			return problem.New("Two files for one path", "The keys %q and %q of files both stand for %s, and one would be lost. Remove one.", other, key, t.fs.Name(path))
		}
		keyAt[path] = key
	}

	t.unread = fallbacks
	maps.Copy(t.unread, keyAt)
	// Deepest first, so that a directory is seen even if it is only in memory.
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(t.unread))) {
		key := t.unread[path]
		if entry, _ := t.fs.Stat(path); !entry.IsDir {
			t.fs.Add(path, []byte(given[key]))
		} else if keyAt[path] == key {
			return problem.New("File in place of a directory", "The key %q of files stands for the directory %s, and would hide what it holds. Name a file.", key, t.fs.Name(path))
		}
	}
	return nil
}

func (t *Tree) noteRead(entry layerfs.Entry) {
	if key, ok := t.unread[entry.Source]; ok {
		maps.DeleteFunc(t.unread, func(_, other string) bool { return other == key })
	}
}

// WarnOfUnreadFiles is for the end of the build.
func (t *Tree) WarnOfUnreadFiles() {
	for _, key := range slices.Sorted(maps.Values(t.unread)) {
		t.Notes.Warn(problem.New("Unused in-memory file", "Nothing in the build reads %q. List it in resources, a patch or a generator, or check its path.", key).At("files"))
	}
}
