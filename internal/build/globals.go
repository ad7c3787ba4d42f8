package build

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"slices"
	"strings"

	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// interceptGlobals takes over the globals through which kustomize leaves
// the file system interface, until the returned function is called.
func (s *session) interceptGlobals() (restore func()) {
	output, flags, transport := log.Writer(), log.Flags(), http.DefaultTransport
	log.SetOutput(logger{session: s, others: output})
	log.SetFlags(0)
	http.DefaultTransport = downloader{session: s, next: transport}
	newDecoder := kyaml.NewDecoder
	if s.Options.Helm || s.Options.AlphaPlugins {
		kyaml.NewDecoder = s.newDecoder
	}
	return func() {
		kyaml.NewDecoder = newDecoder
		log.SetOutput(output)
		log.SetFlags(flags)
		http.DefaultTransport = transport
	}
}

func calledBy(prefix string) bool { return onStack(slices.Collect(callers()), prefix) }

func onStack(stack []string, prefix string) bool {
	return slices.ContainsFunc(stack, func(function string) bool {
		return strings.HasPrefix(function, prefix)
	})
}

// logger turns kustomize's log lines into warnings, and its log.Fatal into a
// panic, which can be recovered.
type logger struct {
	*session
	others io.Writer
}

func (l logger) Write(line []byte) (int, error) {
	if !calledBy(kustomizePackages) {
		return l.others.Write(line)
	}
	message := strings.TrimSpace(string(line))
	if calledBy("log.Fatal") {
		panic(message)
	}
	// Kustomize mistakes the absence of sorting for a flag that conflicts with sortOptions.
	if !strings.Contains(message, "Sorting order") {
		l.warn(problem.New("Warning from kustomize", "%s", l.secrets.hide(withoutQuotedInput(message))))
	}
	return len(line), nil
}

// downloader guards a file that kustomize fetches by URL like one on disk.
type downloader struct {
	*session
	next http.RoundTripper
}

func (d downloader) RoundTrip(request *http.Request) (*http.Response, error) {
	if !calledBy(kustomizePackages) {
		return d.next.RoundTrip(request)
	}
	response, err := d.next.RoundTrip(request.WithContext(d.ctx))
	// A web page is a git host's answer; kustomize goes on to clone it.
	if err != nil || response.StatusCode != http.StatusOK || strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return response, err
	}
	defer response.Body.Close()

	name := withoutCredentials(request.URL.String())
	content, err := io.ReadAll(io.LimitReader(response.Body, int64(limits.FileSize.Max)+1))
	if err != nil {
		return nil, err
	}
	if err = limits.FileSize.Check(len(content), name); err == nil {
		content, err = d.admit(roleOfRead(), name, content)
	}
	if err != nil {
		return nil, d.fail(err, d.root)
	}
	admitted := *response
	admitted.Body, admitted.ContentLength = io.NopCloser(bytes.NewReader(content)), int64(len(content))
	return &admitted, nil
}
