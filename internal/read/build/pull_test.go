//go:build integration

package build

import (
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
)

func runHelm(t *testing.T, home string, args ...string) {
	t.Helper()
	_, err := testbed.Output(testbed.Command(t.Context(), home, testbed.Current.Path("helm"), args...))
	testkit.Must(t, err)
}

// publish adds a chart to a repository. Its ConfigMap holds its origin and its version.
func publish(t *testing.T, repository, origin, version string) {
	t.Helper()
	chart := testkit.Dir(t, files{
		"Chart.yaml":       "{apiVersion: v2, name: app, version: " + version + "}",
		"values.yaml":      "origin: " + origin,
		"values-prod.yaml": "origin: prod",
		"templates/a.yaml": configMap("a", "{{ .Values.origin }} {{ .Chart.Version }}"),
	})
	runHelm(t, chart, "package", chart, "--destination", repository)
	runHelm(t, chart, "repo", "index", repository)
}

func TestAPulledChartFollowsItsRepoAndVersion(t *testing.T) {
	served, dir := t.TempDir(), t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(served)))
	defer server.Close()
	publish(t, served+"/one", "one", "1.0.0")
	publish(t, served+"/two", "two", "1.0.0")
	want := func(want, repo, settings string) {
		t.Helper()
		testkit.Must(t, testbed.WriteFiles(dir, files{"kustomization.yaml": fmt.Sprintf("helmCharts: [{name: app, repo: '%s/%s', %s}]", server.URL, repo, settings)}))
		if got := testkit.Values(mustRun(t, chartRequest(dir)).Objects)["a"]; got != want {
			t.Errorf("%s with %q gives %q, want %q", repo, settings, got, want)
		}
	}

	want("one 1.0.0", "one", "version: 1.0.0")
	want("two 1.0.0", "two", "version: 1.0.0")
	want("prod 1.0.0", "two", "version: 1.0.0, valuesFile: charts/app-1.0.0/app/values-prod.yaml")
	for _, version := range []string{"1.0.0", "1.0.1"} {
		publish(t, served+"/one", "one", version)
		want("one "+version, "one", "version: ^1.0.0")
		want("one "+version, "one", "")
	}

	server.Close()
	want("one 1.0.0", "one", "version: 1.0.0")
	testkit.Must(t, testbed.WriteFiles(dir+"/charts/app-1.0.0/app", files{
		"Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}", "templates/a.yaml": configMap("a", "vendored"),
	}))
	want("vendored", "one", "version: 1.0.0")
}

func TestAPrivateChartIsPulledAfterHelmRegistryLogin(t *testing.T) {
	packages, home := t.TempDir(), t.TempDir()
	publish(t, packages, "private", "1.0.0")
	archive, err := os.ReadFile(filepath.Join(packages, "app-1.0.0.tgz"))
	testkit.Must(t, err)

	blobs := map[string]string{}
	describe := func(mediaType, content string) string {
		digest := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content)))
		blobs[digest] = content
		return fmt.Sprintf(`{"mediaType": %q, "digest": %q, "size": %d}`, mediaType, digest, len(content))
	}
	const manifestType = "application/vnd.oci.image.manifest.v1+json"
	blobs["1.0.0"] = fmt.Sprintf(`{"schemaVersion": 2, "config": %s, "layers": [%s]}`,
		describe("application/vnd.cncf.helm.config.v1+json", `{"name": "app", "version": "1.0.0"}`), describe("application/vnd.cncf.helm.chart.content.v1.tar+gzip", string(archive)))
	describe(manifestType, blobs["1.0.0"])
	registry := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "sesame" {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		content := blobs[filepath.Base(r.URL.Path)]
		w.Header().Set("Content-Type", manifestType)
		w.Header().Set("Content-Length", fmt.Sprint(len(content)))
		w.Header().Set("Docker-Content-Digest", fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))))
		_, _ = w.Write([]byte(content))
	}))
	defer registry.Close()

	host := strings.TrimPrefix(registry.URL, "https://")
	dir := testkit.Dir(t, files{
		"ca.pem":             string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: registry.Certificate().Raw})),
		"kustomization.yaml": "helmCharts: [{name: app, version: 1.0.0, repo: 'oci://" + host + "/charts'}]",
	})
	t.Setenv("SSL_CERT_FILE", dir+"/ca.pem")
	t.Setenv("HOME", home)
	for _, name := range []string{"XDG_CONFIG_HOME", "HELM_CONFIG_HOME", "DOCKER_CONFIG"} {
		t.Setenv(name, "")
	}
	_, err = Run(t.Context(), chartRequest(dir))
	testkit.WantError(t, err, "helm registry login")

	runHelm(t, home, "registry", "login", host, "--username", "user", "--password", "sesame")
	if got := testkit.Values(mustRun(t, chartRequest(dir)).Objects)["a"]; got != "private 1.0.0" {
		t.Errorf("got %q", got)
	}
}
