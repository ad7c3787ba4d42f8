package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/dev/testbed"
)

// The two copies of the app share a cluster, because a second one would cost as much as the steps.
const (
	subject = "subject"
	twin    = "kubectl-twin"
)

//go:embed cluster.yaml
var clusterYAML string

// rootModule protects no ID, because a missing ID fails validation before the guard is tried.
const rootModule = `
data "kustomization_documents" "app" {
  pattern           = "app.yaml"
  default_namespace = %q
  follow_hooks      = true
}

module "app" {
  source            = "./modules/%s"
  kustomization     = data.kustomization_documents.app
  protect           = ["_/PersistentVolumeClaim"]
  protect_annotated = true
  timeout           = "1m"
}

output "review" {
  value = module.app.review
}
`

// run is one history on its way through one module.
type run struct {
	options
	cluster   *testbed.Cluster
	client    *apiclient.Client
	workspace testbed.Workspace

	// checked is the app as of the last check, which is what the twin has.
	checked app
	// uids holds the uid that each live object of the subject has to keep, by its kind and name.
	uids map[string]string
}

func startRun(ctx context.Context, scratch testbed.Scratch, module string, o options) (*run, error) {
	cluster, err := testbed.StartCluster(ctx)
	if err != nil {
		return nil, err
	}
	r := &run{options: o, cluster: cluster, uids: map[string]string{}}
	r.client, err = apiclient.New(cluster)
	if err == nil {
		_, err = cluster.Kubectl(ctx, clusterYAML, "apply", "--server-side", "--filename=-")
	}
	if err == nil {
		err = r.initWorkspace(ctx, scratch, module)
	}
	if err != nil {
		cluster.Stop()
		return nil, err
	}
	return r, nil
}

func (r *run) initWorkspace(ctx context.Context, scratch testbed.Scratch, module string) error {
	dir := filepath.Join(scratch.Dir, module)
	// Each command starts each provider several times. These spare it the keys, and most of the collector's work.
	r.workspace = testbed.Workspace{Terraform: scratch.Terraform, Dir: dir, Kubeconfig: r.cluster.Kubeconfig, Env: []string{"TF_DISABLE_PLUGIN_TLS=1", "GOGC=800"}}
	if err := errors.Join(
		os.CopyFS(filepath.Join(dir, "modules"), os.DirFS(r.modulesDir)),
		testbed.WriteFiles(dir, map[string]string{"main.tf": testbed.RequiredProviders + fmt.Sprintf(rootModule, subject, module)}),
	); err != nil {
		return err
	}
	return r.workspace.QuickInit(ctx)
}

// note prints what came of a step.
func (r *run) note(format string, args ...any) { fmt.Fprintf(r.log, "        "+format+"\n", args...) }

// await polls until the cluster has caught up with a change.
func await(ctx context.Context, what string, isDone func() bool) error {
	for deadline := time.Now().Add(time.Minute); !isDone(); time.Sleep(50 * time.Millisecond) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return errors.Join(fmt.Errorf("gave up waiting for %s", what), ctx.Err())
		}
	}
	return nil
}
