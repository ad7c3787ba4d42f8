package stage

import (
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/manifest"
)

func idOf(t *testing.T, kind string) manifest.ID {
	t.Helper()
	id, err := manifest.ParseID(kind + "/shop/web")
	if err != nil {
		t.Fatal(err)
	}
	return id
}

// A failure here means that an upgrade would delete users' objects.
func TestStagesNeverChange(t *testing.T) {
	for _, want := range []struct {
		stage Stage
		tier  int
		kinds string
	}{
		{Definitions, 0, "apiextensions.k8s.io/CustomResourceDefinition _/Namespace"},
		{Config, 1, `_/ConfigMap _/Secret _/Service _/PodTemplate rbac.authorization.k8s.io/Role storage.k8s.io/StorageClass
			scheduling.k8s.io/PriorityClass node.k8s.io/RuntimeClass discovery.k8s.io/EndpointSlice coordination.k8s.io/Lease
			resource.k8s.io/DeviceClass networking.k8s.io/NetworkPolicy networking.k8s.io/IngressClass cert-manager.io/Certificate
			trust.cert-manager.io/Bundle external-secrets.io/ExternalSecret generators.external-secrets.io/Password
			secrets-store.csi.x-k8s.io/SecretProviderClass secrets.hashicorp.com/VaultAuth k8s.cni.cncf.io/NetworkAttachmentDefinition
			bitnami.com/SealedSecret`},
		{Workloads, 1, "apps/Deployment apps/StatefulSet apps/DaemonSet apps/ReplicaSet _/ReplicationController _/Pod batch/Job batch/CronJob"},
		{Rest, 2, `networking.k8s.io/Ingress autoscaling/HorizontalPodAutoscaler policy/PodDisruptionBudget apps/ControllerRevision
			example.com/Deployment example.com/Namespace acme.cert-manager.io/Order bitnami.com/Other snapshot.storage.k8s.io/VolumeSnapshot`},
		{Extensions, 2, "admissionregistration.k8s.io/MutatingWebhookConfiguration admissionregistration.k8s.io/ValidatingAdmissionPolicy apiregistration.k8s.io/APIService"},
	} {
		for kind := range strings.FieldsSeq(want.kinds) {
			if got := Of(idOf(t, kind), nil); got != want.stage || got.Tier() != want.tier {
				t.Errorf("%s is in %s, tier %d; want %s, tier %d", kind, got, got.Tier(), want.stage, want.tier)
			}
		}
	}
}

func TestAnIDOverridesAKind(t *testing.T) {
	overrides := Overrides{"batch/Job": Rest, "batch/Job/shop/web": Config}
	other := idOf(t, "batch/Job")
	other.Name = "other"
	if byID, byKind := Of(idOf(t, "batch/Job"), overrides), Of(other, overrides); byID != Config || byKind != Rest {
		t.Errorf("got %s and %s", byID, byKind)
	}
}

func TestKbstTiers(t *testing.T) {
	for kind, want := range map[string]int{
		"_/Namespace": 0, "apiextensions.k8s.io/CustomResourceDefinition": 0,
		"networking.k8s.io/Ingress": 1, "apiregistration.k8s.io/APIService": 1, "admissionregistration.k8s.io/ValidatingAdmissionPolicy": 1,
		"admissionregistration.k8s.io/MutatingWebhookConfiguration": 2, "admissionregistration.k8s.io/ValidatingWebhookConfiguration": 2,
	} {
		if got := KbstTier(idOf(t, kind).GroupKind); got != want {
			t.Errorf("%s is in tier %d, want %d", kind, got, want)
		}
	}
}
