package catalog

import (
	"regexp"
	"slices"
	"strings"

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

// checkEncrypted refuses a Secret or a ConfigMap that SOPS has encrypted, whose
// ciphertext would become a password. A custom resource is its operator's to decrypt.
func checkEncrypted(objects []manifest.Object) ([]*problem.Problem, error) {
	var encrypted, holdingFiles []string
	for _, object := range objects {
		id := object.ID()
		if id.GroupKind != manifest.Secret && id.GroupKind != manifest.ConfigMap && !strings.HasPrefix(id.Kind, ciphertext) ||
			object.Annotation(keepEncrypted) == "true" {
			continue
		}
		texts := object.SecretTexts()
		for _, field := range []string{"data", "stringData", "binaryData"} {
			for key := range manifest.Get[manifest.Fields](object.Fields, field) {
				texts = append(texts, manifest.Get[string](object.Fields, field, key))
			}
		}
		holdsFile := slices.ContainsFunc(texts, encryptedFile.MatchString)
		place := strings.TrimSuffix(id.String()+", from "+object.Source, ", from ")
		switch {
		case object.Fields["sops"] != nil, holdsFile && id.GroupKind == manifest.Secret,
			slices.ContainsFunc(texts, func(text string) bool { return strings.HasPrefix(text, ciphertext) }):
			encrypted = append(encrypted, place)
		case holdsFile:
			// Programs that decrypt their own configuration file are common.
			holdingFiles = append(holdingFiles, place)
		}
	}

	const advice = "Nothing here decrypts it, so the cluster would get the ciphertext. Decrypt the file outside the build, as with a sops provider, " +
		"and pass the text in files under the same path, or in content; the guide to Secrets has an example. " +
		"If the program that reads it decrypts it, annotate the object with " + keepEncrypted + `: "true".`
	switch {
	case len(encrypted) > 0:
		return nil, problem.Listing("Encrypted with SOPS", encrypted, advice)
	case len(holdingFiles) > 0:
		return []*problem.Problem{problem.Listing("ConfigMap holds a file encrypted with SOPS", holdingFiles, advice)}, nil
	}
	return nil, nil
}
