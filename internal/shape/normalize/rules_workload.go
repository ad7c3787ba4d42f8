package normalize

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

var workloadRules = map[string]typeRule{
	"apps.DeploymentSpec":  rollingUpdate("strategy", manifest.Fields{"maxSurge": "25%", "maxUnavailable": "25%"}),
	"apps.DaemonSetSpec":   rollingUpdate("updateStrategy", manifest.Fields{"maxSurge": int64(0), "maxUnavailable": int64(1)}),
	"apps.StatefulSetSpec": statefulSet,

	"batch.PodFailurePolicyOnPodConditionsPattern": defaults(manifest.Fields{"status": "True"}),

	"autoscaling.HorizontalPodAutoscalerBehavior": defaults(manifest.Fields{
		"scaleUp": manifest.Fields{
			"selectPolicy":               "Max",
			"stabilizationWindowSeconds": int64(0),
			"policies":                   []any{scalingPolicy("Pods", 4), scalingPolicy("Percent", 100)},
		},
		"scaleDown": manifest.Fields{"selectPolicy": "Max", "policies": []any{scalingPolicy("Percent", 100)}},
	}),
	"autoscaling.HorizontalPodAutoscaler": func(autoscaler manifest.Fields) {
		if autoscaler["apiVersion"] == "autoscaling/v2" {
			cpu := manifest.Fields{"name": "cpu", "target": manifest.Fields{"type": "Utilization", "averageUtilization": int64(80)}}
			fill(autoscaler, manifest.Fields{"spec": manifest.Fields{"metrics": []any{manifest.Fields{"type": "Resource", "resource": cpu}}}})
		}
	},

	"resource.DeviceSubRequest":   deviceCount,
	"resource.ExactDeviceRequest": deviceCount,
	"resource.DeviceToleration":   defaults(manifest.Fields{"operator": "Equal"}),
}

func rollingUpdate(field string, parameters manifest.Fields) typeRule {
	return func(spec manifest.Fields) {
		fill(spec, manifest.Fields{field: manifest.Fields{"type": "RollingUpdate"}})
		if manifest.Get[string](spec, field, "type") == "RollingUpdate" {
			fill(spec, manifest.Fields{field: manifest.Fields{"rollingUpdate": parameters}})
		}
	}
}

func statefulSet(spec manifest.Fields) {
	// An explicit RollingUpdate without parameters gets none.
	strategy := manifest.Get[manifest.Fields](spec, "updateStrategy")
	if strategy["type"] == nil || strategy["rollingUpdate"] != nil {
		rollingUpdate("updateStrategy", manifest.Fields{"partition": int64(0)})(spec)
	}
	for _, claim := range manifest.Items(spec, "volumeClaimTemplates") {
		claim["apiVersion"], claim["kind"] = "v1", "PersistentVolumeClaim"
	}
}

func scalingPolicy(unit string, value int64) manifest.Fields {
	return manifest.Fields{"type": unit, "value": value, "periodSeconds": int64(15)}
}

func deviceCount(request manifest.Fields) {
	fill(request, manifest.Fields{"allocationMode": "ExactCount"})
	if request["allocationMode"] == "ExactCount" {
		fill(request, manifest.Fields{"count": int64(1)})
	}
}

// SpecHashAnnotation is named in the modules' values.tf too.
const SpecHashAnnotation = "terraform-provider-kustomization/spec-hash"

// annotateSpecHash changes the annotations whenever the spec changes. Only then
// does kubernetes_manifest expect the revision that the cluster keeps there to move.
func annotateSpecHash(s *subject) error {
	if s.kind != manifest.Deployment && s.kind != manifest.DaemonSet {
		return nil
	}
	s.diverge()
	return HashSpec(s.Fields)
}

// HashSpec sets SpecHashAnnotation.
func HashSpec(object manifest.Fields) error {
	spec, err := manifest.JSON(object["spec"])
	if err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(spec))
	parts := []string{hex.EncodeToString(digest[:8])}
	// The module fills these in and hashes the result, so new values count too.
	for _, key := range manifest.PlaceholderKeys(spec) {
		parts = append(parts, manifest.Placeholder(key))
	}
	manifest.Annotate(object, SpecHashAnnotation, strings.Join(parts, " "))
	return nil
}
