package immutable

import "terraform-provider-kustomization/internal/manifest"

var (
	deviceCount = manifest.Fields{"allocationMode": "ExactCount", "count": int64(1)}
	fileMode    = manifest.Fields{"defaultMode": int64(0o644)}
	filesystem  = manifest.Fields{"volumeMode": "Filesystem"}
	iscsi       = manifest.Fields{"iscsiInterface": "default"}
	rbd         = manifest.Fields{"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"}
	scaleIO     = manifest.Fields{"storageMode": "ThinProvisioned", "fsType": "xfs"}
)

// defaults holds the server's constant defaults within immutable fields, by the name of their struct.
var defaults = map[string]manifest.Fields{
	"CSIDriverSpec":   {"attachRequired": true, "volumeLifecycleModes": []any{"Persistent"}},
	"PriorityClass":   {"preemptionPolicy": "PreemptLowerPriority"},
	"RoleRef":         {"apiGroup": "rbac.authorization.k8s.io"},
	"StatefulSetSpec": {"podManagementPolicy": "OrderedReady"},
	"StorageClass":    {"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"},

	"DeviceRequest":      deviceCount,
	"DeviceSubRequest":   deviceCount,
	"DeviceToleration":   {"operator": "Equal"},
	"ExactDeviceRequest": deviceCount,

	"PersistentVolumeClaim":     {"apiVersion": "v1", "kind": "PersistentVolumeClaim"},
	"PersistentVolumeClaimSpec": filesystem,
	"PersistentVolumeSpec":      filesystem,

	"Container":             {"terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"},
	"ContainerPort":         {"protocol": "TCP"},
	"FileKeySelector":       {"optional": false},
	"GRPCAction":            {"service": ""},
	"HTTPGetAction":         {"path": "/", "scheme": "HTTP"},
	"ObjectFieldSelector":   {"apiVersion": "v1"},
	"Probe":                 {"failureThreshold": int64(3), "periodSeconds": int64(10), "successThreshold": int64(1), "timeoutSeconds": int64(1)},
	"ResourceFieldSelector": {"divisor": "0"},
	"PodSpec": {
		"dnsPolicy": "ClusterFirst", "enableServiceLinks": true, "restartPolicy": "Always", "schedulerName": "default-scheduler",
		"securityContext": manifest.Fields{}, "terminationGracePeriodSeconds": int64(30),
	},

	"AzureDiskVolumeSource":         {"cachingMode": "ReadWrite", "fsType": "ext4", "kind": "Shared", "readOnly": false},
	"ConfigMapVolumeSource":         fileMode,
	"DownwardAPIVolumeSource":       fileMode,
	"HostPathVolumeSource":          {"type": ""},
	"ISCSIPersistentVolumeSource":   iscsi,
	"ISCSIVolumeSource":             iscsi,
	"ProjectedVolumeSource":         fileMode,
	"RBDPersistentVolumeSource":     rbd,
	"RBDVolumeSource":               rbd,
	"ScaleIOPersistentVolumeSource": scaleIO,
	"ScaleIOVolumeSource":           scaleIO,
	"SecretVolumeSource":            fileMode,
	"ServiceAccountTokenProjection": {"expirationSeconds": int64(3600)},
	"Volume":                        {"emptyDir": manifest.Fields{}},
}
