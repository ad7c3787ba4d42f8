package yamldoc

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/transform"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// Resources parses a file for kustomize. Afterwards each of its Docs is one
// object, with Lists unwrapped. An object may yet be patched, dropped or used as
// a plugin's configuration, so Object has the last word on those to be applied.
func (r *Reader) Resources(name string, raw []byte) (*File, error) {
	file, err := r.Parse(name, raw)
	if err != nil {
		return nil, err
	}
	file.Docs = file.unwrap(file.Docs, len(file.Docs) == 1)
	for _, doc := range file.Docs {
		if err := file.checkResource(doc); err != nil {
			return nil, err
		}
		if err := r.applyTypes(file, doc); err != nil {
			return nil, err
		}
	}
	return file, nil
}

// Patches parses a file of strategic merge patches, or a JSON patch.
func (r *Reader) Patches(name string, raw []byte) (*File, error) {
	file, err := r.Parse(name, raw)
	if err != nil {
		return nil, err
	}
	for _, doc := range file.Docs {
		switch {
		case doc.Kind == yaml.MappingNode:
			err = r.applyTypes(file, doc)
		case doc.Kind != yaml.SequenceNode:
			err = file.invalid(doc, "Invalid patch", "a patch is an object, or a list of JSON patch operations. To name a file, use path.")
		case len(file.Docs) > 1:
			err = file.invalid(doc, "Invalid patch", "kustomize reads only the first document of a JSON patch. Join the operations into one list.")
		default:
			r.noteRespelled(doc)
		}
		if err != nil {
			return nil, err
		}
	}
	return file, nil
}

// Objects reads a file of Kubernetes objects, for use without kustomize.
func (r *Reader) Objects(name string, raw []byte) ([]manifest.Object, error) {
	file, err := r.Resources(name, raw)
	if err != nil {
		return nil, err
	}
	objects := make([]manifest.Object, len(file.Docs))
	for i, doc := range file.Docs {
		if err := file.checkIdentity(doc); err != nil && !isLocalConfig(doc) {
			return nil, err
		}
		if objects[i], err = file.object(doc); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// Object converts what kustomize has built. Patches and plugins may have
// changed anything, so it is checked again.
func (r *Reader) Object(source string, doc *yaml.Node) (manifest.Object, error) {
	file := &File{Name: source}
	for node := range Walk(doc) {
		node.Line = 0 // Nodes from many files are mixed by now.
		r.output += len(node.Value)
	}
	// Kustomize can give one long text to any number of objects at no cost. The
	// steps that follow would pay for each, so they are spared what cannot fit.
	if err := cmp.Or(limits.OutputSize.Check(r.output, "The output, at "+source+","), file.checkResource(doc), file.checkIdentity(doc)); err != nil {
		return manifest.Object{}, err
	}
	if r.Typed {
		if err := (typing{file: file, respelled: r.respelled}).object(doc); err != nil {
			return manifest.Object{}, err
		}
	}
	return file.object(doc)
}

func (f *File) object(doc *yaml.Node) (manifest.Object, error) {
	value, err := f.Value(doc)
	fields, _ := value.(manifest.Fields)
	return manifest.Object{Fields: fields, Source: f.At(doc)}, err
}

func (f *File) unwrap(docs []*yaml.Node, isWholeFile bool) []*yaml.Node {
	var objects []*yaml.Node
	for _, doc := range docs {
		items := doc
		if IsList(doc) {
			items = Lookup(doc, "items")
		} else if doc.Kind != yaml.SequenceNode {
			objects = append(objects, doc)
			continue
		}
		// Kustomize takes any other list through JSON, which has no block scalars.
		if !isWholeFile || text(doc, "kind") != "List" || bytes.Contains(f.text, []byte("\n---")) {
			quoteBlockScalars(items)
		}
		objects, f.edited = append(objects, f.unwrap(items.Content, false)...), true
	}
	return objects
}

// LooksLikeList reports whether kustomize would replace doc with its items.
func LooksLikeList(doc *yaml.Node) bool {
	return strings.HasSuffix(text(doc, "kind"), "List") && Lookup(doc, "items").Kind != 0
}

// IsList tells a RoleList from a custom AllowList that has items of its own.
func IsList(doc *yaml.Node) bool {
	items := Lookup(doc, "items")
	isEmpty := len(items.Content) == 0 && text(items) == ""
	if !LooksLikeList(doc) || items.Kind != yaml.SequenceNode && !isEmpty {
		return false
	}
	if text(doc, "kind") == "List" || text(doc, "metadata", "name") == "" {
		return true
	}
	return len(items.Content) > 0 && !slices.ContainsFunc(items.Content, func(item *yaml.Node) bool {
		return text(item, "kind") == ""
	})
}

// isLocalConfig reports whether kustomize keeps doc out of its output.
func isLocalConfig(doc *yaml.Node) bool {
	local := Lookup(doc, "metadata", "annotations", "config.kubernetes.io/local-config")
	return local.Kind != 0 && local.Value != "false"
}

const notAManifest = "Not a Kubernetes manifest"

// checkIdentity refuses an object that cannot be applied.
func (f *File) checkIdentity(doc *yaml.Node) error {
	apiVersion, kind, name := text(doc, "apiVersion"), text(doc, "kind"), text(doc, "metadata", "name")
	switch {
	case apiVersion == "":
		return f.invalid(doc, notAManifest, "the %s has no apiVersion.", kind)
	case strings.HasPrefix(apiVersion, "kustomize.config.k8s.io/"):
		return f.invalid(doc, notAManifest, "this is a kustomize %s. Name it kustomization.yaml, and build its directory with kustomization_build.", kind)
	case name == "" && text(doc, "metadata", "generateName") != "":
		return f.invalid(doc, "Object without a name", "the %s has a generateName but no metadata.name. Terraform needs a fixed name to find it again.", kind)
	case name == "":
		return f.invalid(doc, "Object without a name", "the %s has no metadata.name.", kind)
	case strings.Contains(kind+name+text(doc, "metadata", "namespace"), "/") || strings.Count(apiVersion, "/") > 1:
		return f.invalid(doc, "Invalid name", "%s %s %q has a slash in its name, namespace, kind or version, which Kubernetes does not allow.", apiVersion, kind, name)
	}
	return nil
}

// checkResource refuses a document that kustomize cannot hold.
func (f *File) checkResource(doc *yaml.Node) error {
	kind, name := text(doc, "kind"), text(doc, "metadata", "name")
	switch {
	case doc.Kind != yaml.MappingNode:
		return f.invalid(doc, notAManifest, "the document is not a mapping with apiVersion, kind and metadata.")
	case kind == "":
		return f.invalid(doc, notAManifest, "the document has no kind. If the file is not a manifest, move it or leave it out.")
	case name == "":
		return f.checkIdentity(doc) // It tells why the name is missing.
	case isLocalConfig(doc):
		return nil
	}
	// These make the ID, so they are text even where nothing else is typed.
	for _, path := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
		if node := Lookup(doc, path...); node.Kind == yaml.ScalarNode && !isNull(node) && node.ShortTag() != tagString {
			f.retag(node, tagString, node.Value)
		}
	}
	for _, field := range []string{"labels", "annotations"} {
		if node := Lookup(doc, "metadata", field); node.Kind != yaml.MappingNode && !isNull(node) {
			return f.invalid(node, "Invalid metadata", "metadata.%s of %s %q must be a mapping of key: value.", field, kind, name)
		}
	}
	return nil
}

// BlankWarning warns of a file with nothing in it, as a failed export leaves
// one. It is nil for any other.
func BlankWarning(name string, raw []byte) *problem.Problem {
	text := transform.NewReader(bytes.NewReader(raw), decoder())
	if words, _ := fmt.Fscan(text, new(string)); words > 0 {
		return nil
	}
	return problem.New("Empty file", "%s is empty, so whatever it held will be deleted. If that is intended, remove the file or put a comment in it.", name)
}
