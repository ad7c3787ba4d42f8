package source

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/layerfs"
	"terraform-provider-kustomization/internal/read/redact"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

func (t *Tree) findKustomization(dir string) (file layerfs.Entry, found bool, err error) {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		entry, err := t.fs.Stat(filepath.Join(dir, name))
		switch {
		case errors.Is(err, fs.ErrNotExist) || entry.IsDir:
		case err != nil:
			return file, false, err
		case found:
			return file, false, problem.New("Two kustomizations", "Both %s and %s exist. Remove one.", t.fs.Name(file.Source), t.fs.Name(entry.Source))
		default:
			file, found = entry, true
		}
	}
	return file, found, nil
}

// loadKustomization names b, and parses and checks its kustomization.
func (t *Tree) loadKustomization(b *base) (*types.Kustomization, error) {
	entry, found, err := t.findKustomization(b.dir)
	switch {
	case err != nil:
		return nil, err
	case !found:
		return nil, problem.New("No kustomization", "%s has no kustomization.yaml. Only path and an overlay's resources can name a plain directory, and only a local one.", t.fs.Name(b.dir))
	case b.IsOverlay:
		b.Name = overlayName
	case t.generated[b.dir]:
		b.Name = t.fs.Name(b.dir)
	default:
		b.Name = t.fs.Name(entry.Source)
	}
	if err := t.confine(b, entry); err != nil {
		return nil, err
	}
	f, err := t.fileAt(entry, reference{role: kustomizationFile}, b.Argument)
	if err != nil {
		return nil, err
	}
	f.name = b.Name
	parsed, err := t.parseSettings(f)
	if err != nil {
		return nil, err
	}
	if f.text, err = t.checkCharts(parsed); err != nil {
		return nil, err
	}
	f.isChecked = true

	var kustomization types.Kustomization
	if err := kustomization.Unmarshal(f.text); err != nil {
		return nil, invalidKustomization(b.Name, err)
	}
	if err := cmp.Or(checkFieldCase(parsed), t.Notes.checkFields(b.Name, &kustomization), b.add([]*file{f})); err != nil {
		return nil, err
	}
	if len(kustomization.OpenAPI) > 0 {
		t.onOwnSchema()
	}
	for _, notice := range *kustomization.CheckDeprecatedFields() {
		notice = strings.TrimPrefix(notice, "# Warning: ")
		if b.IsOverlay {
			notice, _, _ = strings.Cut(notice, " instead.")
			notice += " instead."
		}
		t.Notes.Warn(problem.New("Deprecated kustomize field", "In %s, %s", b.Name, notice))
	}
	return &kustomization, nil
}

// checkFieldCase refuses resources beside Resources: kustomize ignores case, and keeps one.
func checkFieldCase(file *yamldoc.File) error {
	for _, doc := range file.Docs {
		var seen []string
		for key := range yamldoc.Pairs(doc) {
			if slices.Contains(seen, strings.ToLower(key.Value)) {
				return problem.New("Duplicate key", "%s: the key %q is already set, in other capitals. Remove one.", file.At(key), key.Value)
			}
			seen = append(seen, strings.ToLower(key.Value))
		}
	}
	return nil
}

const overlayName = "the overlay"

// CheckOverlay refuses what is wrong with an overlay whatever its files hold.
func CheckOverlay(overlay *types.Kustomization) error {
	return new(Notes).checkFields(overlayName, overlay)
}

// checkFields refuses what is wrong in k itself, and notes its literals and replacements.
func (n *Notes) checkFields(name string, k *types.Kustomization) error {
	if faults := k.EnforceFields(); len(faults) > 0 {
		return problem.New("Invalid kustomization", "%s: %s.", name, strings.Join(faults, "; "))
	}
	for _, g := range generatorsOf(k) {
		for i, literal := range g.LiteralSources {
			key, _, found := strings.Cut(literal, "=")
			switch {
			case g.isSecret && (!found || !validKey.MatchString(key)):
				return problem.New("Invalid literal", "In %s, literal %d of a %s is not of the form KEY=value. %s", name, i+1, g.argument, keyAdvice)
			case g.isSecret:
				n.Secrets.AddAssignment(literal)
			case !found || key == "":
				return problem.New("Invalid literal", "In %s, literal %d of a %s is not of the form KEY=value.", name, i+1, g.argument)
			}
		}
	}
	for _, variable := range k.Vars { //nolint:staticcheck // Kustomize still runs them.
		n.noteCopy(variable.FieldRef.FieldPath, nil)
	}
	var inline []types.Replacement
	for _, replacement := range k.Replacements {
		inline = append(inline, replacement.Replacement)
	}
	return n.checkReplacements(name, inline)
}

var wrongType = regexp.MustCompile(`cannot unmarshal (\w+).* into Go (?:struct field \w*\.(\S+)|value) of type (\S+)`)

func invalidKustomization(name string, err error) error {
	cause := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "invalid Kustomization: "), "json: ")
	// Go's names for kustomize's embedded structs mean nothing to a user.
	cause = strings.NewReplacer("GeneratorArgs.", "", "KvPairSources.", "", "ResId.", "", "Gvk.", "", "Replacement.", "").Replace(cause)
	switch match := wrongType.FindStringSubmatch(cause); {
	case match == nil:
		return problem.New("Invalid kustomization", "%s: %s. Check its spelling and indentation.", name, redact.QuotedInput(cause))
	case match[3] == "string" && match[1] != "object" && match[1] != "array":
		return problem.New("Invalid kustomization", "%s: %s takes text, but YAML reads its value as a %s. Quote it.", name, match[2], match[1])
	default:
		return problem.New("Invalid kustomization", "%s: found %s where %s takes %s. Check its indentation and dashes.", name, match[1], cmp.Or(match[2], "the file"), match[3])
	}
}
