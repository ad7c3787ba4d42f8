package apiclient

import (
	"context"
	"net/http"
	"path"

	"terraform-provider-kustomization/internal/manifest"
)

// A testbed has no nodes, so these do their work. They are meant to be called
// again and again, and leave to the next call whatever fails.

// FinishRollouts marks each pending pod in the namespace ready.
func (c *Client) FinishRollouts(ctx context.Context, namespace string) {
	c.setStatus(ctx, path.Join("/api/v1/namespaces", namespace, "pods"), "status.phase=Pending", manifest.Fields{
		"phase": "Running", "conditions": trueConditions("Ready"),
	})
}

// CompleteJobs marks each Job in the namespace complete, and returns those that were not.
func (c *Client) CompleteJobs(ctx context.Context, namespace string) []manifest.Fields {
	const moment = "2026-01-01T00:00:00Z"
	return c.setStatus(ctx, path.Join("/apis/batch/v1/namespaces", namespace, "jobs"), "status.successful=0", manifest.Fields{
		"startTime": moment, "completionTime": moment, "succeeded": 1, "conditions": trueConditions("SuccessCriteriaMet", "Complete"),
	})
}

// CompletePods lets each pod in the namespace that is meant to end succeed, and returns those that had not.
func (c *Client) CompletePods(ctx context.Context, namespace string) []manifest.Fields {
	return c.setStatus(ctx, path.Join("/api/v1/namespaces", namespace, "pods"), "spec.restartPolicy!=Always,status.phase!=Succeeded", manifest.Fields{"phase": "Succeeded"})
}

func trueConditions(names ...string) (conditions []manifest.Fields) {
	for _, name := range names {
		conditions = append(conditions, manifest.Fields{"type": name, "status": "True"})
	}
	return conditions
}

func (c *Client) setStatus(ctx context.Context, collection, selector string, status manifest.Fields) (changed []manifest.Fields) {
	list, _ := c.send(ctx, http.MethodGet, collection+"?fieldSelector="+selector, "", nil)
	for _, item := range manifest.Items(list, "items") {
		location := path.Join(collection, manifest.Get[string](item, "metadata", "name"), "status")
		if _, err := c.send(ctx, http.MethodPatch, location+"?fieldManager=controller", "application/merge-patch+json", manifest.Fields{"status": status}); err == nil {
			changed = append(changed, item)
		}
	}
	return changed
}
