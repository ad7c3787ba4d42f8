package normalize

import (
	"encoding/base64"
	"encoding/pem"
	"maps"
	"regexp"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// typeRule rewrites one API struct, wherever in an object it appears.
type typeRule func(manifest.Fields)

// typeRules maps a struct's name, without its version, to its rule.
//
// Most write out a server default. On update, kubernetes_manifest fills each
// unset field with the live value at the same position. So a default in a list
// item, in an optional struct, or derived from another field would outlive the
// edit that ends it. Other defaults are constant, and are left to the server.
var typeRules = func() map[string]typeRule {
	all := map[string]typeRule{}
	for _, group := range []map[string]typeRule{podRules, volumeRules, workloadRules, networkRules, policyRules} {
		maps.Copy(all, group)
	}
	return all
}()

var versionInName = regexp.MustCompile(`/v\w+\.`)

func applyTypeRules(s *subject) error {
	ruleOf := map[*kubeapi.Type]typeRule{}
	eachStruct(s.Fields, s.apiType, manifest.Root(), func(fields manifest.Fields, apiType *kubeapi.Type, _ manifest.Path) {
		rule, known := ruleOf[apiType]
		if !known {
			rule = typeRules[versionInName.ReplaceAllString(apiType.Name, ".")]
			ruleOf[apiType] = rule
		}
		writeRequiredZeros(fields, apiType)
		dropPlaceholderCABundle(fields, apiType)
		if rule != nil {
			rule(fields)
		}
	})
	return nil
}

// defaults is the rule for a struct whose defaults are constant.
func defaults(values manifest.Fields) typeRule {
	return func(fields manifest.Fields) { fill(fields, values) }
}

// fill sets the values that fields lacks, at any depth.
func fill(fields, values manifest.Fields) {
	for key, value := range values {
		nested, isNested := value.(manifest.Fields)
		existing, canMerge := fields[key].(manifest.Fields)
		switch {
		case isNested && canMerge:
			fill(existing, nested)
		// The server takes "" for unset, in a field that it always returns too.
		case fields[key] == nil || fields[key] == "" && !isNested:
			fields[key] = manifest.Clone(value)
		}
	}
}

// writeRequiredZeros adds the scalars that the server returns even when unset.
func writeRequiredZeros(fields manifest.Fields, apiType *kubeapi.Type) {
	for key, field := range apiType.Fields {
		shape := field.Type.Shape
		if field.Presence == kubeapi.Always && fields[key] == nil && (shape == kubeapi.String || shape == kubeapi.Int || shape == kubeapi.Bool) {
			fields[key] = zeroOf(field.Type)
		}
	}
}

// dropPlaceholderCABundle removes a stand-in such as Cg==, which would be put
// back over the certificate that an injector writes.
func dropPlaceholderCABundle(fields manifest.Fields, apiType *kubeapi.Type) {
	bundle, isText := fields["caBundle"].(string)
	if !isText || apiType.Child("caBundle").Shape != kubeapi.Bytes || manifest.HasPlaceholder(bundle) {
		return
	}
	if decoded, err := base64.StdEncoding.DecodeString(bundle); err == nil {
		if block, _ := pem.Decode(decoded); block == nil {
			delete(fields, "caBundle")
		}
	}
}
