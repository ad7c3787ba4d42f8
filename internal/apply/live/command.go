package live

import (
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// command gives the kubectl command that sets a path to what the manifest has there.
func (a Applied) command(id string, found located) string {
	object, _ := manifest.ParseID(id)
	words := []string{strings.TrimSuffix(strings.ToLower(object.Kind)+"."+object.Group, "."), quoted(object.Name)}
	if a.Namespace != "" {
		words = append(words, "--namespace="+a.Namespace)
	}
	target := strings.Join(words, " ")

	keys := found.at.Keys()
	if found.value == nil || a.IsSensitive || keys == nil {
		return "kubectl edit " + target
	}
	// If kubectl owned the field, it would stay when the manifest no longer has it.
	asOurs := " --dry-run=client --output=json | kubectl apply --server-side --force-conflicts --field-manager=" + quoted(a.FieldManager) + " --filename=-"
	if verb := map[string]string{"labels": "label", "annotations": "annotate"}[keys[min(1, len(keys)-1)]]; keys[0] == "metadata" && len(keys) == 3 && verb != "" {
		if text, isText := found.value.(string); isText && !strings.ContainsAny(text, "\r\n") {
			return "kubectl " + verb + " --overwrite " + target + " " + quoted(keys[2]+"="+text) + asOurs
		}
	}
	patch := found.value
	for _, key := range slices.Backward(keys) {
		patch = manifest.Fields{key: patch}
	}
	text, _ := manifest.JSON(patch) // It was read from JSON.
	return "kubectl patch " + target + " --type=merge --patch=" + quoted(text) + asOurs
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
