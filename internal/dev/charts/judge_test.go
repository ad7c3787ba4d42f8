package main

import (
	"errors"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

func TestJudge(t *testing.T) {
	const (
		owned = "annotations: {meta.helm.sh/release-name: a}"
		one   = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, " + owned + "}, data: {a: one}}"
		two   = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, " + owned + "}, data: {a: two}}"
		job   = "{apiVersion: batch/v1, kind: Job, metadata: {name: job, annotations: {helm.sh/hook: post-install}}, spec: {uses: settings}}"
		test  = "{apiVersion: v1, kind: Pod, metadata: {name: test, annotations: {helm.sh/hook: test}}}"
	)
	// Each text is the live objects, then a bar, then what ran.
	historyOf := func(texts []string) (h history) {
		for _, text := range texts {
			live, ran, _ := strings.Cut(strings.ReplaceAll(text, "+", "\n---\n"), "|")
			now := moment{objects: map[manifest.ID]manifest.Object{}, ran: testkit.Objects(t, ran)}
			for _, object := range testkit.Objects(t, live) {
				now.objects[object.ID()] = object
			}
			h.moments = append(h.moments, now)
		}
		return h
	}
	for want, test := range map[string]struct {
		helm, ours []string
		failure    error
	}{
		"right: 2 objects":                        {helm: []string{one + "|" + job, one + "|" + job, job}, ours: []string{one + "+" + job + "|" + job, one, ""}},
		"wrong: after the upgrade: _/ConfigMap":   {helm: []string{one, two, ""}, ours: []string{one, one}, failure: stop{}},
		"wrong: after the upgrade: Job job has n": {helm: []string{one + "|" + job, two + "|" + job, ""}, ours: []string{one + "|" + job, two, ""}},
		"wrong: after the install: Job job has r": {helm: []string{one, one, "|" + job}, ours: []string{one + "|" + job, one, ""}},
		"wrong: after the install: _/Pod":         {helm: []string{"", "", ""}, ours: []string{test, test, ""}},
		"wrong: after the removal: _/ConfigMap":   {helm: []string{one, one, one}, ours: []string{one, one, ""}},
		"wrong: after the removal: batch/Job":     {helm: []string{"", "", ""}, ours: []string{job, job, job}},
		"wrong: at the upgrade: refused":          {helm: []string{one, one, ""}, ours: []string{one}, failure: errors.New("refused")},
		"stopped: at the install":                 {helm: []string{one, one, ""}, failure: stop{}},
	} {
		ours := historyOf(test.ours)
		ours.failure = test.failure
		result, detail := judge(historyOf(test.helm), ours)
		if got := string(result) + ": " + strings.ReplaceAll(detail, "\n", " "); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
