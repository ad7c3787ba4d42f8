package build

import (
	"bytes"
	"io"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/yamldoc"
)

// programs maps the kustomize code that runs a program to what messages call it.
var programs = []struct{ caller, name string }{
	{"api/internal/builtins.(*HelmChartInflationGeneratorPlugin).Generate", "helm"},
	{"api/internal/plugins/execplugin.", "a plugin"},
	{"api/internal/plugins/fnplugin.", "a plugin"},
	{"kyaml/fn/runtime/", "a plugin"},
}

// programOfRead names the program whose output kustomize is reading now, or is "".
// It is asked for every document, so it resolves the stack only once.
func programOfRead() string {
	stack := slices.Collect(callers())
	for _, program := range programs {
		if onStack(stack, kustomizePackages+program.caller) && onStack(stack, kustomizePackages+"kyaml/kio.(*ByteReader).Read") {
			return program.name
		}
	}
	return ""
}

// newDecoder stands in for kustomize's. What a program prints passes through no
// file, so this is the one place to see it before kustomize does.
func (s *session) newDecoder(document io.Reader) *yaml.Decoder {
	program := programOfRead()
	if program == "" {
		return yaml.NewDecoder(document)
	}
	text, err := io.ReadAll(document)
	if err == nil {
		err = s.guardPrinted(program, text)
	}
	if s.fail(err, s.root) != nil {
		panic(err) // The way out of kustomize; the build reports the failure.
	}
	return yaml.NewDecoder(bytes.NewReader(text))
}

var helmSource = regexp.MustCompile(`(?m)\A(?:---\n)?# Source: (\S+)$`)

// guardPrinted checks one document of a program's output.
func (s *session) guardPrinted(program string, text []byte) error {
	name := "what " + program + " printed"
	if source := helmSource.FindSubmatch(text); source != nil {
		name += " for " + string(source[1])
	}
	// Each transformer prints every object again, so these are not totalled.
	file, err := new(yamldoc.Reader).ParseLoosely(name, text)
	if err != nil {
		return err
	}
	if len(file.Docs) > 1 {
		return problem.New("More than one document", "%s: kustomize would ignore this document. Put --- before it, on a line of its own.", file.At(file.Docs[1]))
	}
	for _, doc := range file.Docs {
		s.secrets.addObject(doc)
		// If its items are no objects, kustomize fails, or reads it after all.
		if yamldoc.LooksLikeList(doc) && !yamldoc.IsList(doc) && len(yamldoc.Lookup(doc, "items").Content) == 0 {
			return mistakenForList(file, doc)
		}
	}
	return nil
}
