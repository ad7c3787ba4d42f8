package source

import (
	"net/url"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/read/layerfs"
	"terraform-provider-kustomization/internal/read/render"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// use is a path or a URL in one role. The same file may have others.
type use struct {
	path     string
	role     role
	isSecret bool
}

// file is what one use reads.
type file struct {
	use
	// name is how messages call it, and argument is what they blame.
	name, argument string
	// isLate is set if it is read only when kustomize asks for it.
	isLate bool
	entry  layerfs.Entry
	size   limits.Reads
	// stored is what lies on disk, content is that rendered, and text is what
	// kustomize gets once the file is checked.
	stored, content, text []byte
	isChecked             bool
	// pluginFiles are the files that the plugins configured in it will read.
	pluginFiles []reference
}

// fileAt reads a file for the survey, once however often it is mentioned.
func (t *Tree) fileAt(entry layerfs.Entry, r reference, argument string) (*file, error) {
	key := use{entry.Path, r.role, r.isSecret}
	if known := t.files[key]; known != nil {
		return known, nil
	}
	f := &file{use: key, argument: argument}
	t.files[key] = f
	if err := t.load(f, entry); err != nil {
		return nil, err
	}
	f.size = limits.Reads{Files: 1, Bytes: len(f.content)}
	if f.role != embeddedFile {
		text, _ := yamldoc.Text(f.content) // The check reports any error.
		f.size.Entries = yamldoc.CountEntries(text)
		if f.role != resourceFile && f.role != envFile {
			t.bulk.keepInPlaceIfNamed(text)
		}
	}
	return f, nil
}

// lateFile notes the role of a file that kustomize may ask for.
func (t *Tree) lateFile(r reference, from *base, argument string) *file {
	path := layerfs.Join(from.dir, *r.entry)
	if entry, err := t.fs.Stat(path); err == nil {
		path = entry.Path
	} else if address, err := url.ParseRequestURI(*r.entry); err == nil && address.Host != "" {
		path = address.String()
	}
	t.expectRemote(*r.entry)
	if r.isSecret && !fileName.MatchString(*r.entry) {
		t.Notes.Secrets.Add(*r.entry)
	}
	return &file{use: use{path, r.role, r.isSecret}, argument: argument, isLate: true, size: limits.Reads{Files: 1}}
}

// load reads and renders a file, unless it is as it was. Only a plugin may write
// to one during the build.
func (t *Tree) load(f *file, entry layerfs.Entry) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	if err := t.confineToClone(entry.Path, entry); err != nil {
		return err
	}
	if f.entry == entry && !t.request.Options.AlphaPlugins {
		return nil
	}
	stored, err := t.fs.Read(entry)
	if err != nil || f.entry == entry && string(f.stored) == string(stored) {
		return err
	}
	t.noteRead(entry)
	f.name, f.entry, f.stored, f.content, f.isChecked = t.fs.Name(entry.Source), entry, stored, stored, false
	if entry.IsTemplate() {
		f.content, err = t.request.Templates.Render(t.ctx, render.Template{Name: f.name, Text: stored, Secret: f.isSecret, Remote: t.cloneOf(entry.Path) != ""})
	} else if f.role == resourceFile || f.role == patchFile || f.role == envFile {
		// A template may well render to nothing.
		t.Notes.Warn(yamldoc.BlankWarning(f.name, stored))
	}
	return err
}
