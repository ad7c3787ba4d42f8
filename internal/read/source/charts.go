package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/chartpull"
	"terraform-provider-kustomization/internal/read/chartvalues"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// checkCharts checks the inline values of each chart in a kustomization, and returns its text for kustomize.
func (t *Tree) checkCharts(kustomization *yamldoc.File) ([]byte, error) {
	hasChanged := false
	for _, doc := range kustomization.Docs {
		for key, list := range yamldoc.Pairs(doc) {
			for _, item := range list.Content {
				switch strings.ToLower(key.Value) {
				case "helmcharts", "helmchartinflationgenerator":
					hasChanged = t.checkInlineValues(item) || hasChanged
				case "generators":
					hasChanged = t.checkInlineGenerator(item) || hasChanged
				}
			}
		}
	}
	if hasChanged {
		return kustomization.Encode()
	}
	return kustomization.Text(), nil
}

// checkInlineGenerator leaves it to the survey to report an entry that does not parse.
func (t *Tree) checkInlineGenerator(entry *yaml.Node) (hasChanged bool) {
	parsed, err := new(yamldoc.Reader).Parse("", []byte(entry.Value))
	if err != nil {
		return false
	}
	for _, doc := range parsed.Docs {
		hasChanged = t.checkChartGenerator(doc) || hasChanged
	}
	text, err := parsed.Encode()
	if err != nil || !hasChanged {
		return false
	}
	entry.SetString(string(text))
	return true
}

func (t *Tree) checkChartGenerator(doc *yaml.Node) (hasChanged bool) {
	written := identityOf(doc)
	return written.apiVersion == "builtin" && written.kind == "HelmChartInflationGenerator" && t.checkInlineValues(doc)
}

func (t *Tree) checkInlineValues(chart *yaml.Node) (hasChanged bool) {
	t.Notes.Secrets.AddValues(chartvalues.Inline(chart))
	return t.request.Typed && chartvalues.MarkInline(chart)
}

func (t *Tree) checkValues(f *file) ([]byte, error) {
	if f.role == extraValuesFile && (f.entry.InMemory || f.entry.IsTemplate()) {
		return nil, problem.New("Values file not on disk",
			"Helm itself reads the additional values file %s, so it cannot be a template or in files. Use it as the chart's values file, or give the values inline.", f.name)
	}
	parsed, err := t.yaml.ParseLoosely(f.name, f.content)
	if err != nil {
		return nil, err
	}
	for _, doc := range parsed.Docs {
		t.Notes.Secrets.AddValues(doc)
	}
	return t.wrapValues(parsed.Text()), nil
}

func (t *Tree) wrapValues(text []byte) []byte {
	if t.request.Typed {
		return chartvalues.WrapFile(text)
	}
	return text
}

func (t *Tree) isChartDefaults(path string) bool {
	return t.request.Options.Helm && filepath.Base(path) == chartvalues.Defaults
}

// provideChartFile lets kustomize find a file of a pulled chart where it looks
// for it, and gives a chart without values an empty file, which kustomize requires.
func (t *Tree) provideChartFile(path string) {
	if _, err := t.fs.Stat(path); !t.request.Options.Helm || !errors.Is(err, fs.ErrNotExist) && !t.chartFiles[path] {
		return
	}
	located, isPulled := chartpull.Locate(path)
	content, err := os.ReadFile(located)
	_, noChart := os.Stat(filepath.Join(filepath.Dir(located), "Chart.yaml"))
	if isPulled && err == nil || t.isChartDefaults(path) && noChart == nil && errors.Is(err, fs.ErrNotExist) {
		t.fs.Add(path, content)
		t.chartFiles[path] = true
	}
}
