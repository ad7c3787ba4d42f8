package normalize

import (
	"cmp"
	_ "crypto/sha256" // An image's digest parses only if its algorithm is linked.
	_ "crypto/sha512"

	"github.com/distribution/reference"

	"terraform-provider-kustomization/internal/manifest"
)

var podRules = map[string]typeRule{
	"core.PodSpec":   aliasServiceAccount,
	"core.Container": container,

	"core.ContainerPort":         defaults(manifest.Fields{"protocol": "TCP"}),
	"core.FileKeySelector":       defaults(manifest.Fields{"optional": false}),
	"core.GRPCAction":            defaults(manifest.Fields{"service": ""}),
	"core.HTTPGetAction":         defaults(manifest.Fields{"path": "/", "scheme": "HTTP"}),
	"core.ObjectFieldSelector":   defaults(manifest.Fields{"apiVersion": "v1"}),
	"core.ResourceFieldSelector": defaults(manifest.Fields{"divisor": "0"}),
	"core.Probe": defaults(manifest.Fields{
		"failureThreshold": int64(3), "periodSeconds": int64(10), "successThreshold": int64(1), "timeoutSeconds": int64(1),
	}),
}

// aliasServiceAccount writes both names of the field, as the server does.
func aliasServiceAccount(pod manifest.Fields) {
	if name := cmp.Or(manifest.Get[string](pod, "serviceAccountName"), manifest.Get[string](pod, "serviceAccount")); name != "" {
		pod["serviceAccountName"], pod["serviceAccount"] = name, name
	}
}

func container(fields manifest.Fields) {
	fill(fields, manifest.Fields{"terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"})
	writePullPolicy(fields, "image", "imagePullPolicy")
}

func writePullPolicy(fields manifest.Fields, imageKey, policyKey string) {
	if policy := pullPolicyOf(manifest.Get[string](fields, imageKey)); policy != "" {
		fill(fields, manifest.Fields{policyKey: policy})
	}
}

// pullPolicyOf returns the server's default, or "" if a placeholder hides it.
func pullPolicyOf(image string) string {
	if manifest.HasPlaceholder(image) {
		return "" // It may stand for any part, the tag included.
	}
	named, err := reference.ParseNormalizedNamed(image)
	if err != nil {
		return "IfNotPresent"
	}
	if tagged, ok := reference.TagNameOnly(named).(reference.Tagged); ok && tagged.Tag() == "latest" {
		return "Always"
	}
	return "IfNotPresent"
}
