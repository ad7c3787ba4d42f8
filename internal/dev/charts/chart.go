package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Each chart is installed under these names.
const (
	releaseName = "trial"
	namespace   = "trial"
)

// chart is a subfolder NAME, with what lies beside it.
type chart struct {
	name, dir string
	// values is the content of NAME.values.yaml, and settings that of NAME.hcl.
	values, settings string
	// change is the values that the upgrade adds, as JSON.
	change string
}

func chartsIn(folder, only string) (charts []chart, err error) {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	found, _ := fs.Glob(os.DirFS(folder), "*/Chart.yaml")
	for _, file := range found {
		name := strings.TrimSuffix(file, "/Chart.yaml")
		if !wanted.MatchString(name) {
			continue
		}
		dir := filepath.Join(folder, name)
		values, valuesErr := readOptional(dir + ".values.yaml")
		settings, settingsErr := readOptional(dir + ".hcl")
		if err := errors.Join(valuesErr, settingsErr); err != nil {
			return nil, err
		}
		charts = append(charts, chart{name: name, dir: dir, values: values, settings: settings})
	}
	if charts == nil {
		return nil, fmt.Errorf("no subfolder of %s has a chart to check", folder)
	}
	return charts, nil
}

func readOptional(path string) (string, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return string(content), err
}

// step is a moment in a release's life.
type step int

const (
	install step = iota
	upgrade
	remove
	steps
)

func (s step) String() string { return [...]string{"install", "upgrade", "removal"}[s] }

// installer is Helm or a module.
type installer interface {
	take(ctx context.Context, step step, chart chart) error
}
