package main

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

type helm struct{ home, kubeconfig string }

func (h helm) run(ctx context.Context, args ...string) (string, error) {
	args = append(args, "--namespace", namespace, "--kubeconfig", h.kubeconfig)
	return testbed.Output(testbed.Command(ctx, h.home, testbed.Current.Path("helm"), args...))
}

func (h helm) runOnChart(ctx context.Context, command string, chart chart, change string) (string, error) {
	if err := testbed.WriteFiles(h.home, map[string]string{"values.yaml": chart.values, "change.yaml": change}); err != nil {
		return "", err
	}
	return h.run(ctx, command, releaseName, chart.dir, "-f", filepath.Join(h.home, "values.yaml"), "-f", filepath.Join(h.home, "change.yaml"))
}

func (h helm) take(ctx context.Context, step step, chart chart) (err error) {
	switch step {
	case install:
		_, err = h.runOnChart(ctx, "install", chart, "")
	case upgrade:
		_, err = h.runOnChart(ctx, "upgrade", chart, chart.change)
	default:
		_, err = h.run(ctx, "uninstall", releaseName)
	}
	return err
}

const changed = "changed-by-the-trial"

// findChange returns values that change what the chart renders, or none if it finds no such value.
func (h helm) findChange(ctx context.Context, chart chart) (string, error) {
	text, err := readOptional(filepath.Join(chart.dir, "values.yaml"))
	if err != nil {
		return "", err
	}
	var defaults manifest.Fields
	_ = yaml.Unmarshal([]byte(text), &defaults) // Helm says what is wrong with them.
	before, _ := h.runOnChart(ctx, "template", chart, "")

	const mostTries = 20
	candidates := candidatesIn(defaults, nil)
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(len(a.path), len(b.path)), slices.Compare(a.path, b.path))
	})
	for _, candidate := range candidates[:min(len(candidates), mostTries)] {
		value := candidate.value
		for _, key := range slices.Backward(candidate.path) {
			value = manifest.Fields{key: value}
		}
		change, err := json.Marshal(value)
		if err != nil {
			return "", err
		}
		// A chart that makes up a password differs in any case, so a text must show.
		after, err := h.runOnChart(ctx, "template", chart, string(change))
		if err == nil && after != before && strings.Contains(after, changed) == strings.Contains(string(change), changed) {
			return string(change), nil
		}
	}
	return "{}", nil
}

// candidate is a value to change. One of a lower rank is safer to change, or reaches more.
type candidate struct {
	path  []string
	value any
	rank  int
}

var identifying = regexp.MustCompile(`(?i)name|storage|size|class|selector`)

func candidatesIn(values manifest.Fields, at []string) (candidates []candidate) {
	for key, value := range values {
		path := append(slices.Clone(at), key)
		if key == "podAnnotations" {
			candidates = append(candidates, candidate{path, manifest.Fields{"example.com/trial": changed}, 0})
		}
		if identifying.MatchString(key) {
			continue // A new one replaces an object, or is refused.
		}
		switch value := value.(type) {
		case manifest.Fields:
			candidates = append(candidates, candidatesIn(value, path)...)
			if key == "annotations" {
				candidates = append(candidates, candidate{path, manifest.Fields{"example.com/trial": changed}, 1})
			}
		case float64:
			candidates = append(candidates, candidate{path, value + 1, 2})
		case string:
			candidates = append(candidates, candidate{path, changed, 2})
		}
	}
	return candidates
}
