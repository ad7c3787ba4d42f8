// Package reach finds the fields that each argument of a data source reaches.
//
// Terraform tells a provider nothing of what is sensitive, and drops that mark from
// all that a data source returns. But a module sees it on the arguments, and hides
// what those reach. So this answers for every argument, and when in doubt names more.
package reach

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/render"
)

// Read is one read of a data source.
type Read struct {
	Arguments cty.Value
	// Result is from before variables are substituted.
	manifest.Result
	Rendered []render.Rendered
	// Again reads with other arguments. It is for charts, which can do anything to a value.
	Again func(arguments cty.Value) (manifest.Result, error)
}

// Trace is what a read's arguments reach, by the index of each object.
type Trace []traced

type traced struct {
	path   []string
	places places
}

// Of traces a read. It leaves the objects as they are.
func Of(ctx context.Context, read Read) Trace {
	t := tracer{ctx: ctx, Read: read, index: &index{objects: read.Objects, copies: read.Copies}}
	var trace Trace
	var values []chartValues
	for _, part := range partsOf(read.Arguments) {
		found := t.follow(part)
		if len(found.values) > 0 {
			values = append(values, chartValues{part, found})
		}
		trace = append(trace, traced{part.path, found.places})
	}
	t.followThroughCharts(values)
	return trace
}

type tracer struct {
	Read
	*index
	ctx context.Context
}

// finding is where a part of the arguments shows.
type finding struct {
	places places
	// values are its texts that a chart may take as values.
	values []string
}

func (t tracer) follow(p part) finding {
	found := finding{places: places{}}
	switch argument, last := p.path[0], p.path[len(p.path)-1]; {
	case argument == "content":
		maps.Copy(found.places, t.everywhere())
	case argument == "substitute":
		t.findWhere(found.places, regexp.MustCompile(`\$\{[#!]?`+regexp.QuoteMeta(last)+`\b`).MatchString)
	case argument == "template_vars" || argument == "vars" && !t.isOverlay():
		t.followVariable(p, &found)
	case argument == "files":
		t.followFile(p.texts()[0], &found)
	case last == "values_inline" || last == "values_local":
		t.search(valuesIn(parse(p.texts()[0])...), &found)
	case argument == "secret_generator" && slices.Contains(p.path, "literals"):
		// They are always sensitive, and only a copy takes one out of its Secret.
		key, text, _ := strings.Cut(p.texts()[0], "=")
		t.findCopies(found.places, clue{text: strings.Trim(text, `"'`), trail: "." + key})
	case slices.Contains(settings, argument):
		t.search(credentialsIn(p.texts()...), &found)
	default:
		for _, text := range p.texts() {
			t.search(slices.Concat(t.cluesIn(text), keysIn(p, text)), &found)
		}
	}
	return found
}

// settings are the arguments whose text is in no object. Only a URL is, as the origin of one.
var settings = []string{
	"accept", "config_hash_salt", "exclude", "ignore_manifest_warnings", "kustomize_options", "path", "pattern", "root", "scopes", "stages", "timeout",
}

// isOverlay tells kustomize's vars from those of templates.
func (t tracer) isOverlay() bool { return t.Arguments.Type().HasAttribute("resources") }

func (t tracer) followFile(text string, found *finding) {
	for _, rendering := range t.Rendered {
		if string(rendering.Text) == text {
			text = string(rendering.Output)
		}
	}
	t.searchOrDoubt(t.cluesIn(text), found)
}

// followVariable renders each template again with another value, and follows what differs.
func (t tracer) followVariable(p part, found *finding) {
	var other *render.Templates
	for _, rendering := range t.Rendered {
		if len(p.path) > 1 && !strings.Contains(string(rendering.Text), p.path[1]) {
			continue
		}
		if other == nil {
			other, _ = render.New(p.in(t.Arguments, scrambled(p.value)).GetAttr(p.path[0]))
		}
		// If the template refuses that value, all of it is in doubt.
		output, _ := other.Render(t.ctx, rendering.Template)
		if string(output) != string(rendering.Output) {
			t.searchOrDoubt(without(t.cluesIn(string(rendering.Output)), t.cluesIn(string(output))), found)
		}
	}
}

// searchOrDoubt is for a file. If nothing of it is anywhere, it has been read in a way that is not known here.
func (t tracer) searchOrDoubt(clues []clue, found *finding) {
	if !t.search(clues, found) && len(clues) > 0 && len(found.values) == 0 {
		maps.Copy(found.places, t.everywhere())
	}
}

// search reports whether any clue was found, if only in a Secret.
func (t tracer) search(clues []clue, found *finding) (isFound bool) {
	for _, c := range clues {
		if c.isValue && t.HasCharts {
			found.values = append(found.values, c.text)
		} else if t.find(found.places, c) {
			isFound = true
		}
	}
	return isFound
}
