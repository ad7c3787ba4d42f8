package catalog

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

const (
	ciphertext = "ENC[AES256_GCM,"
	// keepEncrypted marks an object whose user decrypts it.
	keepEncrypted = "terraform-provider-kustomization/keep-encrypted"
)

// encryptedFile matches the checksum that SOPS adds to a file, in any of its formats.
var encryptedFile = regexp.MustCompile(`(\b|sops_)mac"?\s*[:=]\s*"?ENC\[AES256_GCM,`)

// spellings are how ciphertext starts inside a longer value: as it is, escaped
// for a URL, and in base64 at each of its three alignments.
var spellings = func() []string {
	const start = ciphertext + "data:"
	all := []string{start, url.QueryEscape(start)}
	for skipped := range 3 {
		rest := start[skipped:]
		all = append(all, base64.StdEncoding.EncodeToString([]byte(rest[:len(rest)/3*3])))
	}
	return all
}()

func hasCiphertext(text string) bool {
	return strings.HasPrefix(text, ciphertext) || slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(text, spelling) })
}

// encryptedFields returns the paths of the texts that hold ciphertext, and apart from them those that hold a whole encrypted file.
func encryptedFields(object manifest.Object) (values, files []string) {
	manifest.Walk(object.Fields, manifest.Root(), func(value any, at manifest.Path) bool {
		text, _ := value.(string)
		if len(text) < len(ciphertext) {
			return true
		}
		if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && hasCiphertext(string(decoded)) {
			text = string(decoded)
		}
		switch {
		case !hasCiphertext(text):
		case encryptedFile.MatchString(text):
			files = append(files, at.String())
		default:
			values = append(values, at.String())
		}
		return true
	})
	return values, files
}

const decryptAdvice = "Nothing here decrypts it, so the cluster would get the ciphertext. Decrypt the file outside the build, as with a sops provider, " +
	"and pass the text in files under the same path, or in content; the guide to Secrets has an example. " +
	"If the program that reads it decrypts it, annotate the object with " + keepEncrypted + `: "true".`

// doubt is ciphertext that a program may well decrypt.
type doubt struct {
	object manifest.Object
	place  string
}

// checkEncrypted refuses what SOPS has encrypted, whose ciphertext would become a
// password. It returns the doubts, which can be accepted once the IDs are final.
func checkEncrypted(objects []manifest.Object) (doubts []doubt, err error) {
	var encrypted []string
	for _, object := range objects {
		id := object.ID()
		// A SopsSecret and its like are their operator's to decrypt.
		if id.GroupKind == manifest.CRD || strings.HasPrefix(id.Kind, "Sops") || object.Annotation(keepEncrypted) == "true" {
			continue
		}
		values, files := encryptedFields(object)
		isBuiltIn := kubeapi.ScopeOf(id.GroupKind) != "" || strings.HasPrefix(id.Kind, ciphertext)
		if isBuiltIn && object.Fields["sops"] != nil {
			values = []string{"the whole object"}
		}
		fields := slices.Concat(values, files)
		if len(fields) == 0 {
			continue
		}
		place := strings.TrimSuffix(", from "+object.Source, ", from ") + ": " + slices.Min(fields)
		if isBuiltIn && (len(values) > 0 || id.GroupKind == manifest.Secret) {
			encrypted = append(encrypted, id.String()+place)
		} else {
			doubts = append(doubts, doubt{object, place})
		}
	}
	if len(encrypted) > 0 {
		return nil, problem.Listing("Encrypted with SOPS", encrypted, decryptAdvice)
	}
	return doubts, nil
}

func encryptedStops(doubts []doubt, accept manifest.Selection) []*problem.Problem {
	encrypted := stop{accept: accept}
	for _, doubt := range doubts {
		encrypted.add(doubt.object.ID(), doubt.place)
	}
	return encrypted.problems("Object holds text encrypted with SOPS", decryptAdvice)
}
