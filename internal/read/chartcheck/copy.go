package chartcheck

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// copier copies a chart with edited templates. Files that need no change are
// linked, since a values file may hold a password.
type copier struct {
	// edit returns nil for a template that needs no change.
	edit func(template []byte) ([]byte, error)
}

// These match a path from the chart's root, in which subcharts may nest.
var (
	leadsToTemplates = regexp.MustCompile(`^(charts/[^/]+/)*(charts/|templates/.*)?$`)
	isTemplate       = regexp.MustCompile(`^(charts/[^/]+/)*templates/`)
	isArchive        = regexp.MustCompile(`^(charts/[^/]+/)*charts/[^/]+\.tgz$`)
)

func (c copier) copyDir(chart, dir, prefix string) error {
	entries, err := os.ReadDir(filepath.Join(chart, prefix))
	if err := errors.Join(err, os.MkdirAll(filepath.Join(dir, prefix), 0o700)); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := c.copyEntry(chart, dir, prefix+entry.Name()); err != nil {
			return err
		}
	}
	return nil
}

func (c copier) copyEntry(chart, dir, name string) error {
	from, to := filepath.Join(chart, name), filepath.Join(dir, name)
	info, err := os.Stat(from)
	switch {
	case err != nil:
		return err
	case info.IsDir() && leadsToTemplates.MatchString(name+"/"):
		return c.copyDir(chart, dir, name+"/")
	case info.Mode().IsRegular() && (isTemplate.MatchString(name) || isArchive.MatchString(name)):
		content, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		if edited := c.editFile(name, content); !bytes.Equal(edited, content) {
			return os.WriteFile(to, edited, 0o600)
		}
	}
	return link(from, to, info.IsDir())
}

// link copies where links are not allowed, as for most users of Windows.
func link(from, to string, isDir bool) error {
	if os.Symlink(from, to) == nil {
		return nil
	}
	if isDir {
		return os.CopyFS(to, os.DirFS(from))
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o600)
}

// editFile leaves alone a file that it cannot read. Helm has rendered the chart, so it ignores that file.
func (c copier) editFile(name string, content []byte) []byte {
	var edited []byte
	var err error
	switch {
	case isTemplate.MatchString(name):
		edited, err = c.edit(content)
	case isArchive.MatchString(name):
		edited, err = c.editArchive(content)
	}
	if edited == nil || err != nil {
		return content
	}
	return edited
}

// editArchive returns nil if no file in the packed subchart has changed.
func (c copier) editArchive(content []byte) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	var edited bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&edited, gzip.NoCompression)
	reader, writer, hasChanged := tar.NewReader(unzipped), tar.NewWriter(zipper), false
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		before, err := io.ReadAll(reader)
		if err != nil {
			return nil, err
		}
		_, name, _ := strings.Cut(header.Name, "/")
		after := c.editFile(name, before)
		header.Size, hasChanged = int64(len(after)), hasChanged || !bytes.Equal(before, after)
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(after); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(writer.Close(), zipper.Close()); err != nil || !hasChanged {
		return nil, err
	}
	return edited.Bytes(), nil
}
