package hooks

import (
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

func TestKeeps(t *testing.T) {
	for metadata, want := range map[string]bool{
		`annotations: {helm.sh/resource-policy: keep}`:                                 true,
		`annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}`:                   true,
		`labels: {kustomize.toolkit.fluxcd.io/prune: Disabled}`:                        true,
		`annotations: {argocd.argoproj.io/sync-options: "Replace=true, Delete=false"}`: true,
		`annotations: {argocd.argoproj.io/sync-options: Prune=confirm}`:                true,
		`annotations: {argocd.argoproj.io/sync-options: Delete=confirm}`:               true,
		`annotations: {argocd.argoproj.io/sync-options: PruneLast=true}`:               false,
		`labels: {kustomize.toolkit.fluxcd.io/prune: enabled}`:                         false,
		`labels: {helm.sh/resource-policy: keep}`:                                      false,
	} {
		object := testkit.Objects(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, "+metadata+"}}")[0]
		if got := Keeps(object); got != want {
			t.Errorf("%s: got %t", metadata, got)
		}
	}
}
