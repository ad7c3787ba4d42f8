package layerfs_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/read/layerfs"
)

func layers(t *testing.T, onDisk testkit.Files) *layerfs.FS {
	t.Helper()
	t.Chdir(testkit.Dir(t, onDisk))
	layered, err := layerfs.New(true)
	testkit.Must(t, err)
	return layered
}

func TestWhichLayerAPathFinds(t *testing.T) {
	layered := layers(t, testkit.Files{
		"real/disk": "disk", "real/both": "disk", "real/template.tftpl": "template", "real/hidden": "disk", "real/hidden.tpl": "template", "real/directory/a": "disk",
	})
	testkit.Must(t, os.Symlink("real", "link"))
	root := layered.Abs(".")
	layered.Add(root+"/link/both", []byte("memory"))
	layered.Add(root+"/link/new/a", []byte("memory"))
	layered.Hide(root + "/link/hidden")
	layered.Hide(root + "/link/directory")

	for path, want := range map[string]string{"disk": "disk", "both": "memory", "new/a": "memory", "template": "template", "new": "a directory", "directory": "a directory", "hidden": "", "disk/a": ""} {
		for _, dir := range []string{"/real/", "/link/"} {
			entry, err := layered.Stat(root + dir + path)
			var got []byte
			if entry.IsDir {
				got = []byte("a directory")
			} else if !errors.Is(err, fs.ErrNotExist) {
				got, err = layered.Read(entry)
			}
			if string(got) != want || want != "" && layered.Name(entry.Path) != "real/"+path {
				t.Errorf("%s%s: got %q at %s, %v", dir, path, got, entry.Path, err)
			}
		}
	}
}

func TestAListingJoinsTheLayers(t *testing.T) {
	layered := layers(t, testkit.Files{"b": "", "d.tpl": ""})
	for _, path := range []string{"a/deep", "b", "c"} {
		layered.Add(layered.Abs(path), nil)
	}
	if names, err := layered.List(layered.Abs(".")); !slices.Equal(names, []string{"a", "b", "c", "d.tpl"}) {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestAmbiguousTemplates(t *testing.T) {
	layered := layers(t, testkit.Files{"a": "", "a.tpl": "", "b.tpl": "", "b.tftpl": ""})
	for path, cause := range map[string]string{"a": "Both a and a.tpl", "b": "Both b.tpl and b.tftpl"} {
		_, err := layered.Stat(layered.Abs(path))
		testkit.WantError(t, err, cause)
	}
}
