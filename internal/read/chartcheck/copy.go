package chartcheck

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed trace.tpl
var traceTemplate string

// given is what trace.tpl is told of the first render.
type given struct {
	// FileOf maps the kind and name of an object to its template file.
	FileOf          map[string]string `json:"fileOf"`
	HasPlaceholders bool              `json:"hasPlaceholders"`
}

// copyChart writes the traced copy of a chart into dir. Files that need no change
// are linked, since a values file may hold a password.
func (t *tracer) copyChart(chart, dir string, given given) error {
	if err := t.copyDir(chart, dir, ""); err != nil {
		return err
	}
	// A helper's callers may have been copied before the helper was seen.
	if len(t.lookingUp) > 0 {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		if err := t.copyDir(chart, dir, ""); err != nil {
			return err
		}
	}
	if !t.hasTraced && !given.HasPlaceholders {
		return errNothingToTrace
	}
	encoded, err := json.Marshal(given)
	if err != nil {
		return err
	}
	// Helm renders a chart's templates in reverse order, so this one comes last.
	last := filepath.Join(dir, "templates", "!chartcheck.yaml")
	text := fmt.Sprintf("{{ $given := fromJson %q }}%s", encoded, traceTemplate)
	return errors.Join(os.MkdirAll(filepath.Dir(last), 0o700), os.WriteFile(last, []byte(text), 0o600))
}

// These match a path from the chart's root, in which subcharts may nest.
var (
	leadsToTemplates = regexp.MustCompile(`^(charts/[^/]+/)*(charts/|templates/.*)?$`)
	isTemplate       = regexp.MustCompile(`^(charts/[^/]+/)*templates/`)
	isArchive        = regexp.MustCompile(`^(charts/[^/]+/)*charts/[^/]+\.tgz$`)
)

func (t *tracer) copyDir(chart, dir, prefix string) error {
	entries, err := os.ReadDir(filepath.Join(chart, prefix))
	if err := errors.Join(err, os.MkdirAll(filepath.Join(dir, prefix), 0o700)); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := t.copyEntry(chart, dir, prefix+entry.Name()); err != nil {
			return err
		}
	}
	return nil
}

func (t *tracer) copyEntry(chart, dir, name string) error {
	from, to := filepath.Join(chart, name), filepath.Join(dir, name)
	info, err := os.Stat(from)
	switch {
	case err != nil:
		return err
	case info.IsDir() && leadsToTemplates.MatchString(name+"/"):
		return t.copyDir(chart, dir, name+"/")
	case info.Mode().IsRegular() && (isTemplate.MatchString(name) || isArchive.MatchString(name)):
		content, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		if traced := t.traceFile(name, content); !bytes.Equal(traced, content) {
			return os.WriteFile(to, traced, 0o600)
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

// traceFile leaves alone a file that it cannot read. Helm has rendered the chart, so it ignores that file.
func (t *tracer) traceFile(name string, content []byte) []byte {
	var traced []byte
	var err error
	switch {
	case isTemplate.MatchString(name):
		traced, err = t.traceTemplate(content)
	case isArchive.MatchString(name):
		traced, err = t.traceArchive(content)
	}
	if traced == nil || err != nil {
		return content
	}
	return traced
}

// traceArchive returns nil if no file in the packed subchart has changed.
func (t *tracer) traceArchive(content []byte) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	var traced bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&traced, gzip.NoCompression)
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
		after := t.traceFile(name, before)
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
	return traced.Bytes(), nil
}
