package build

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"go.yaml.in/yaml/v3"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/redact"
)

// running is the build that kustomize is in, if any.
var running atomic.Pointer[session]

// installHooks takes over the globals that kustomize calls. Apart from the file
// system, they are the only places where the provider's code runs during a build.
var installHooks = sync.OnceFunc(func() {
	log.SetOutput(logger{next: log.Writer()})
	http.DefaultTransport = downloader{next: http.DefaultTransport}
	// Each copy operation can double an object.
	jsonpatch.AccumulatedCopySizeLimit = int64(limits.PatchCopy.Max)

	newDecoder, newEncoder := kyaml.NewDecoder, kyaml.NewEncoder
	kyaml.NewDecoder = func(document io.Reader) *yaml.Decoder {
		if s := running.Load(); s != nil {
			document = s.beforeParsing(document)
		}
		return newDecoder(document)
	}
	kyaml.NewEncoder = func(out io.Writer) *yaml.Encoder {
		if s := running.Load(); s != nil {
			s.beforePrinting()
		}
		return newEncoder(out)
	}
})

// stopOn ends the build with err, if that is not nil. A hook cannot return an
// error to kustomize, so it panics, and session.kustomize recovers.
func (s *session) stopOn(err error) {
	if s.tree.Notes.Fail(err) != nil {
		panic(err)
	}
}

func (s *session) beforeParsing(document io.Reader) io.Reader {
	s.stopOn(s.ctx.Err())
	text, err := io.ReadAll(document)
	s.stopOn(err)
	text, err = s.checkDocument(text)
	s.stopOn(err)
	return bytes.NewReader(text)
}

// beforePrinting stops a replacement that would never end. One with create: true
// adds a list item if none matches, and calls itself to look again, for ever if
// the new item does not match either. It prints each item that it tests, so this
// hook then finds one function many times in a row on the stack, as it does nowhere else.
func (s *session) beforePrinting() {
	s.stopOn(s.ctx.Err())
	const framesToSkip = 16 // Enough to get past the printer's own calls, into the replacement's.
	var calls [8]uintptr
	if runtime.Callers(framesToSkip, calls[:]) == len(calls) && len(slices.Compact(calls[:])) == 1 {
		s.stopOn(problem.New("Endless replacement",
			"With create: true, a replacement would add list items for ever, because a [key=value] is a regular expression that matches no item, not even the one created for it. Remove create, or select by a plain name. See %s.",
			strings.Join(append(s.tree.Notes.CreatingPatterns, "any other that "+s.tree.Notes.Place(s.tree.Root).Name+" uses"), ", or ")))
	}
}

// callers lists the innermost functions on the stack, one to a line.
func callers() string {
	var counters [32]uintptr
	var names strings.Builder
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		names.WriteString(frame.Function + "\n")
	}
	return names.String()
}

// callingBuild is nil unless the caller is kustomize.
func callingBuild() *session {
	if s := running.Load(); s != nil && strings.Contains(callers(), "sigs.k8s.io/kustomize/") {
		return s
	}
	return nil
}

// logger turns kustomize's log lines into warnings, and its log.Fatal into a
// panic, which can be recovered.
type logger struct{ next io.Writer }

var timestamp = regexp.MustCompile(`^[\d/]+ [\d:.]+ `)

func (l logger) Write(line []byte) (int, error) {
	s := callingBuild()
	if s == nil {
		return l.next.Write(line)
	}
	message := strings.TrimSpace(timestamp.ReplaceAllString(string(line), ""))
	if strings.Contains(callers(), "\nlog.Fatal") {
		panic(message)
	}
	// Kustomize mistakes the absence of sorting for a flag that conflicts with sortOptions.
	if !strings.Contains(message, "Sorting order") {
		s.tree.Notes.Warn(problem.New("Warning from kustomize", "%s", s.tree.Notes.Secrets.Hide(redact.QuotedInput(message))))
	}
	return len(line), nil
}

// downloader has a file that kustomize fetches by URL checked like one on disk.
type downloader struct{ next http.RoundTripper }

func (d downloader) RoundTrip(request *http.Request) (*http.Response, error) {
	s := callingBuild()
	if s == nil {
		return d.next.RoundTrip(request)
	}
	response, err := d.next.RoundTrip(request.WithContext(s.ctx))
	// A web page is a git host's answer; kustomize goes on to clone it.
	if err != nil || response.StatusCode >= http.StatusMultipleChoices || strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return response, err
	}
	defer response.Body.Close()

	for request.Response != nil {
		request = request.Response.Request // The one that was redirected.
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, int64(limits.FileSize.Max)+1))
	if err == nil {
		content, err = s.tree.Downloaded(request.URL.String(), content)
	}
	if err != nil {
		return nil, err
	}
	checked := *response
	checked.Body, checked.ContentLength = io.NopCloser(bytes.NewReader(content)), int64(len(content))
	return &checked, nil
}
