//go:build integration

package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These hard cases kubectl refuses too, or they replace the object.
var beyondKubectlManifest = []string{
	"unknown-field", "unknown-field-outside-list", "edit-configmap-immutable",
	"edit-image-job", "edit-apiversion-cr", "edit-apiversion-hpa",
}

func TestKubectlCases(t *testing.T) {
	t.Parallel()
	config := kubectlModule.in(casesConfig)
	c := newComparison(t, config)

	created := versionsOf(t, "cases/create/*.yaml")
	edited := versionsOf(t, "cases/update/*.yaml")
	// Client-side kubectl would drop this case's null.
	const freeFormNull = "cr-preserve-unknown-null.yaml"
	edited[freeFormNull] = created[freeFormNull]
	delete(created, freeFormNull)
	for file, documents := range versionsOf(t, "cases/hard/*.yaml") {
		if name := strings.TrimSuffix(file, ".yaml"); name == "duplicate-port" {
			created[file] = documents // Only client-side kubectl takes it.
		} else if !slices.Contains(beyondKubectlManifest, name) {
			edited[file] = documents
		}
	}
	// kubectl would read the key n as false.
	edited["crd-schema-int64max.yaml"][0] = strings.Replace(edited["crd-schema-int64max.yaml"][0], " n:", " count:", 1)
	for file, documents := range versionsOf(t, "cases/custom/*.yaml") {
		c.write(files{"crds/" + file: documents[0]})
		edited[file] = documents[1:]
	}

	for file, documents := range created {
		c.write(files{"cases/current/" + file: strings.Join(documents, "\n---\n")})
	}
	c.converge()
	c.wantAsKubectl()

	// A stack of their own, so that no edit has to plan all of the above.
	edits := comparison{newStackOn(t, terraform, c.cluster, files{"main.tf": config}), c.reference}
	c.installCRDs("crds")
	for _, args := range [][]string{{"apply"}, {"wait", "--for=condition=Established"}} {
		_, err := c.reference.Kubectl(t.Context(), "", append(args, "-f", filepath.Join(c.Dir, "crds"))...)
		must(t, err)
	}
	edits.applyEachVersion(edited, "--server-side")
}
