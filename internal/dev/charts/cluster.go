package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// cluster serves one run after another, and is emptied after each.
type cluster struct {
	*testbed.Cluster
	client *apiclient.Client
	// own are the objects that it has without any chart.
	own map[manifest.ID]bool
}

func startCluster(ctx context.Context) (_ *cluster, err error) {
	c := &cluster{own: map[manifest.ID]bool{}}
	if c.Cluster, err = testbed.StartCluster(ctx); err != nil {
		return nil, err
	}
	var own []manifest.Object
	if c.client, err = apiclient.New(c.Cluster); err == nil {
		_, err = c.client.Apply(ctx, manifest.Fields{"apiVersion": "v1", "kind": "Namespace", "metadata": manifest.Fields{"name": namespace}})
	}
	if err == nil {
		own, err = c.client.ListAll(ctx)
	}
	if err != nil {
		c.Stop()
		return nil, err
	}
	for _, object := range own {
		c.own[object.ID()] = true
	}
	return c, nil
}

// moment is what a step has left in the cluster, and the Jobs and Pods that it ran.
type moment struct {
	objects map[manifest.ID]manifest.Object
	ran     []manifest.Object
}

// history ends early if a step has failed.
type history struct {
	moments []moment
	failure error
}

func (c *cluster) run(ctx context.Context, installer installer, chart chart) (h history, err error) {
	for step := range steps {
		now := moment{objects: map[manifest.ID]manifest.Object{}}
		if now.ran, h.failure = c.withNodes(ctx, func() error { return installer.take(ctx, step, chart) }); h.failure != nil {
			break
		}
		added, err := c.added(ctx)
		if err != nil {
			return h, err
		}
		for _, object := range slices.DeleteFunc(added, isByProduct) {
			now.objects[object.ID()] = object
		}
		h.moments = append(h.moments, now)
	}
	return h, c.empty(ctx)
}

// withNodes does the work of nodes while a step is taken, and returns what has run to its end.
func (c *cluster) withNodes(ctx context.Context, take func() error) (ran []manifest.Object, err error) {
	work := func() {
		for _, namespace := range []string{namespace, "default", "kube-system"} {
			c.client.FinishRollouts(ctx, namespace)
			for kind, completed := range map[string][]manifest.Fields{"Job": c.client.CompleteJobs(ctx, namespace), "Pod": c.client.CompletePods(ctx, namespace)} {
				for _, fields := range completed {
					fields["kind"] = kind
					ran = append(ran, manifest.Object{Fields: fields})
				}
			}
		}
	}
	done := make(chan error)
	go func() { done <- take() }()
	for {
		select {
		case err := <-done:
			work()
			return ran, err
		case <-time.After(time.Second / 2):
			work()
		}
	}
}

func (c *cluster) added(ctx context.Context) ([]manifest.Object, error) {
	all, err := c.client.ListAll(ctx)
	return slices.DeleteFunc(all, func(object manifest.Object) bool { return c.own[object.ID()] || isTheClusters(object) }), err
}

// isTheClusters holds for what the control plane keeps in being, such as a namespace's default account.
func isTheClusters(object manifest.Object) bool {
	id := object.ID()
	return id.Kind == "ServiceAccount" && id.Name == "default" || slices.Contains(managersOf(object), "kube-apiserver") && id.GroupKind != manifest.CRD && len(managersOf(object)) == 1
}

// isByProduct holds for what a controller has made or is deleting, and for Helm's record of the release.
func isByProduct(object manifest.Object) bool {
	metadata := manifest.Get[manifest.Fields](object.Fields, "metadata")
	isControllers := slices.Equal(managersOf(object), []string{"kube-controller-manager"})
	return isControllers || metadata["ownerReferences"] != nil || metadata["deletionTimestamp"] != nil || object.Fields["type"] == "helm.sh/release.v1"
}

// managersOf is empty for an object that has nothing but a name.
func managersOf(object manifest.Object) (managers []string) {
	for _, entry := range manifest.Items(object.Fields, "metadata", "managedFields") {
		if entry["subresource"] == nil {
			managers = append(managers, manifest.Get[string](entry, "manager"))
		}
	}
	return slices.Compact(managers)
}

func (c *cluster) empty(ctx context.Context) error {
	var left []manifest.Object
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Second / 4) {
		var err error
		if left, err = c.added(ctx); err != nil || len(left) == 0 {
			return err
		}
		// What fails, as through a webhook that is yet to be deleted, is tried again.
		for _, object := range left {
			_ = c.client.Delete(ctx, object.Fields)
			if object.ID().GroupKind != manifest.CRD {
				_, _ = c.client.Patch(ctx, object.Fields, "", "charts", manifest.Fields{"metadata": manifest.Fields{"finalizers": nil}})
			}
		}
	}
	return fmt.Errorf("cannot delete %s", left[0].ID())
}
