package source

import (
	"os"
	"path/filepath"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
)

// expectRemote notes an entry that kustomize may fetch.
func (t *Tree) expectRemote(entry string) {
	if looksRemote(entry) {
		t.HasRemote = true
		t.bulk.keepInPlace()
	}
}

// inspectClone surveys a remote base, which git has put somewhere below a
// temporary directory of its own.
func (t *Tree) inspectClone(dir string) error {
	clone := dir
	for temp := t.fs.Abs(os.TempDir()); layerfs.Contains(temp, filepath.Dir(clone)) && filepath.Dir(clone) != temp; {
		clone = filepath.Dir(clone)
	}
	t.clones = append(t.clones, clone)
	return t.inspect(dir, t.Notes.rootArgument)
}

// cloneOf is "" for a local path.
func (t *Tree) cloneOf(path string) string {
	for _, clone := range t.clones {
		if layerfs.Contains(clone, path) {
			return clone
		}
	}
	return ""
}

// confineToClone refuses a path or a link that leads from a remote base to the local disk.
func (t *Tree) confineToClone(from string, entry layerfs.Entry) error {
	if clone := t.cloneOf(from); clone != "" && !layerfs.Contains(clone, entry.Source) {
		return problem.New("File outside the remote base", "%s, in a remote base, leads to %s, which is outside its repository.", from, entry.Source)
	}
	return nil
}
