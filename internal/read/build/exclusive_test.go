package build

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

func TestOneBuildNeverAffectsAnother(t *testing.T) {
	const deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{name: %s}]}}}}"
	dir := testkit.Dir(t, files{
		"a.yaml":      fmt.Sprintf(deployment, "first"),
		"patch.yaml":  fmt.Sprintf(deployment, "second"),
		"schema.json": `{"definitions": {"example.Widget": {"type": "object"}}}`,
	})

	var builds sync.WaitGroup
	for i := range 20 {
		// The built-in schema merges containers by name. Under another, the patch replaces them.
		kustomization, want := fmt.Sprintf("resources: [a.yaml]\npatches: [{path: patch.yaml}]\nnameSuffix: '%d'\n", i), 2
		if i == 10 {
			kustomization, want = kustomization+"openapi: {path: schema.json}", 1
		}
		builds.Go(func() {
			result, err := run(t, input{Path: dir, Files: files{"kustomization.yaml": kustomization}})
			if err != nil {
				t.Error(err)
				return
			}
			object := result.Objects[0]
			if got := len(manifest.Items(object.Fields, "spec", "template", "spec", "containers")); got != want || object.ID().Name != fmt.Sprint("a", i) {
				t.Errorf("build %d gave %s with %d containers, want %d", i, object.ID(), got, want)
			}
		})
	}
	builds.Wait()
}

func TestReadsBehindAStuckBuildFail(t *testing.T) {
	inDir(t, files{"fine/a.yaml": configMap("a", "a")})
	release, fine := make(chan struct{}), input{Path: "fine"}

	_, err := exclusively(t.Context(), Request{Request: input{Path: "stuck"}, Timeout: time.Millisecond}, func(context.Context) (manifest.Result, error) {
		<-release
		return manifest.Result{}, nil
	})
	testkit.WantError(t, err, "Timed out")

	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err = Run(interrupted, Request{Request: fine})
	testkit.WantError(t, err, "Interrupted")

	_, err = run(t, fine)
	testkit.WantError(t, err, "The build of stuck was stopped")

	close(release)
	turn <- struct{}{}
	<-turn
	wantValues(t, fine, values{"a": "a"})
}
