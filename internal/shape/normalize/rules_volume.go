package normalize

import "terraform-provider-kustomization/internal/manifest"

var (
	fileMode = defaults(manifest.Fields{"defaultMode": int64(0o644)})
	iscsi    = defaults(manifest.Fields{"iscsiInterface": "default"})
	rbd      = defaults(manifest.Fields{"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"})
	scaleIO  = defaults(manifest.Fields{"storageMode": "ThinProvisioned", "fsType": "xfs"})
)

var volumeRules = map[string]typeRule{
	"core.Volume": func(volume manifest.Fields) {
		if len(volume) == 1 && volume["name"] != nil {
			volume["emptyDir"] = manifest.Fields{}
		}
	},
	"core.ImageVolumeSource": func(source manifest.Fields) { writePullPolicy(source, "reference", "pullPolicy") },

	"core.ConfigMapVolumeSource":   fileMode,
	"core.DownwardAPIVolumeSource": fileMode,
	"core.ProjectedVolumeSource":   fileMode,
	"core.SecretVolumeSource":      fileMode,

	"core.ISCSIPersistentVolumeSource":   iscsi,
	"core.ISCSIVolumeSource":             iscsi,
	"core.RBDPersistentVolumeSource":     rbd,
	"core.RBDVolumeSource":               rbd,
	"core.ScaleIOPersistentVolumeSource": scaleIO,
	"core.ScaleIOVolumeSource":           scaleIO,

	"core.AzureDiskVolumeSource":         defaults(manifest.Fields{"cachingMode": "ReadWrite", "fsType": "ext4", "kind": "Shared", "readOnly": false}),
	"core.HostPathVolumeSource":          defaults(manifest.Fields{"type": ""}),
	"core.PersistentVolumeClaimSpec":     defaults(manifest.Fields{"volumeMode": "Filesystem"}),
	"core.ServiceAccountTokenProjection": defaults(manifest.Fields{"expirationSeconds": int64(3600)}),
}
