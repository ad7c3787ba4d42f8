//go:build integration

package e2e

import (
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// These tests are about what the cluster does by itself, and how clusters differ.

func TestLostLabelsStopThePlanUntilTheyAreBack(t *testing.T) {
	t.Parallel()
	s := newStack(t, files{"main.tf": moduleCall(""), "manifests/all.yaml": deployment("web", "web:1", "")})
	s.edit("manifests/all.yaml", "metadata: {name: web}", "metadata: {name: web, labels: {team: a}, annotations: {owner: me}}")
	s.do("apply")
	s.kubectl("label", "-n", s.name, "deployment/web", "added=fine")
	s.wantNoWarning(s.do("plan"))

	s.kubectl("label", "-n", s.name, "deployment/web", "team-")
	s.kubectl("annotate", "-n", s.name, "deployment/web", "--overwrite", "owner=you")
	report := s.wantError("plan", `apps/Deployment/{name}/web: metadata.labels["team"]`, `metadata.annotations["owner"]`)
	s.do("plan", "-destroy")
	s.shell(strings.Split(report.Errors[0].Detail, "\n\n")[2])
	s.wantLive("deployment/web", ".metadata.labels.team} {.metadata.annotations.owner", "a me")
	s.wantEmptyPlan()

	// They are Terraform's again, so they can be removed.
	s.edit("manifests/all.yaml", ", labels: {team: a}, annotations: {owner: me}", "")
	s.do("apply")
	s.wantLive("deployment/web", ".metadata.labels}{.metadata.annotations.owner", `{"added":"fine"}`)
}

func TestGatedFieldsOnTheOldestKubernetes(t *testing.T) {
	t.Parallel()
	cluster, err := testbed.Oldest.StartCluster(t.Context(), "--feature-gates=MaxUnavailableStatefulSet=true")
	must(t, err)
	t.Cleanup(cluster.Stop)
	s := newStackOn(t, terraform, cluster, files{"main.tf": moduleCall(""), "manifests/all.yaml": `
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec:
      hostUsers: false
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, labelSelector: {matchLabels: {app: store}}, matchLabelKeys: [a], mismatchLabelKeys: [b]}
      containers:
      - name: main
        image: store:1
        securityContext: {procMount: Unmasked}
        volumeMounts: [{name: data, mountPath: /data, readOnly: true, recursiveReadOnly: Enabled}]
      volumes: [{name: data}]
---
{apiVersion: v1, kind: Service, metadata: {name: store}, spec: {trafficDistribution: PreferClose, ports: [{port: 80}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: once}
spec:
  managedBy: example.com/queue
  completionMode: Indexed
  completions: 2
  successPolicy: {rules: [{succeededCount: 1}]}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: "job:1"}]}}
`})
	s.converge()
	s.edit("manifests/all.yaml", "store:1", "store:2")
	s.do("apply")
	s.edit("manifests/all.yaml", "  selector:", "  updateStrategy: {type: OnDelete}\n  selector:")
	s.wantChanges(s.converge(), changes{"apps/StatefulSet/{name}/store": "update"})
	s.wantLive("statefulset/store", ".spec.updateStrategy}{..hostUsers", `{"type":"OnDelete"}`)
}
