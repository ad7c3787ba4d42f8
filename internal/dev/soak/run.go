package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

//go:embed cluster.yaml
var clusterYAML string

func startCluster(ctx context.Context) (*testbed.Cluster, error) {
	cluster, err := testbed.StartCluster(ctx)
	if err != nil {
		return nil, err
	}
	if _, err = cluster.Kubectl(ctx, clusterYAML, "apply", "--server-side", "--filename=-"); err == nil {
		_, err = cluster.Kubectl(ctx, "", "wait", "--for=condition=Established", "crd", "--all")
	}
	if err != nil {
		cluster.Stop()
		return nil, err
	}
	return cluster, nil
}

// run is one install of the app through one module, and all that happens to it.
type run struct {
	*history
	config
	ctx context.Context
	// err is the first failure. After it nothing is done, so that a step can read like a script.
	err error

	module, namespace string
	client            *apiclient.Client
	workspace         testbed.Workspace
	residents         *testbed.Residents

	// known holds each object that the manifests have had since the last check, by its kind and name.
	known map[string]*knownObject
	// hasDrift means that a field of the manifests has been changed by hand since then.
	hasDrift bool
}

// newRun installs the app in a namespace of its own.
func newRun(ctx context.Context, scratch testbed.Scratch, cluster *testbed.Cluster, module string, h *history) *run {
	r := &run{history: h, ctx: ctx, module: module, namespace: fmt.Sprint(module, "-", h.taken), known: map[string]*knownObject{}}
	r.random = rand.New(rand.NewPCG(h.seed, 0))
	app, appErr := newApp(r.namespace)
	r.config = config{app: app, revisions: map[string]int{}, timeout: "1m"}
	client, clientErr := apiclient.New(cluster)
	r.client = client
	r.workspace = testbed.Workspace{
		Terraform: scratch.Terraform, Dir: filepath.Join(scratch.Dir, r.namespace), Kubeconfig: cluster.Kubeconfig,
		// Each program is spared most of the collector's work, and the threads that spin while they wait for more.
		Env: []string{"GOGC=800", "GOMAXPROCS=1", "TF_CLI_ARGS=-no-color"},
	}
	r.must(errors.Join(appErr, clientErr,
		os.CopyFS(filepath.Join(r.workspace.Dir, "modules"), os.DirFS(filepath.Join(scratch.Checkout, "modules"))),
		os.CopyFS(filepath.Join(r.workspace.Dir, "scripts"), os.DirFS(filepath.Join(scratch.Checkout, "scripts"))),
		testbed.WriteFiles(r.workspace.Dir, r.files(module)),
		r.workspace.QuickInit(ctx),
	))
	r.say("install the app")
	r.applyAndCheck()
	return r
}

func (r *run) must(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *run) fail(format string, args ...any) { r.must(fmt.Errorf(format, args...)) }

// say prints what is done, or what came of it.
func (r *run) say(format string, args ...any) {
	if r.err == nil {
		fmt.Fprintf(r.log, "      "+format+"\n", args...)
	}
}

// live returns nil for an object that is missing.
func (r *run) live(object manifest.Fields) manifest.Fields {
	if r.err != nil {
		return nil
	}
	live, err := r.client.Get(r.ctx, object)
	if !errors.Is(err, apiclient.ErrNotFound) {
		r.must(err)
	}
	return live
}

// await polls until the cluster has caught up with a change.
func (r *run) await(what string, isDone func() bool) {
	for deadline := time.Now().Add(time.Minute); r.err == nil && !isDone(); time.Sleep(50 * time.Millisecond) {
		if r.must(r.ctx.Err()); time.Now().After(deadline) {
			r.fail("gave up waiting for %s", what)
		}
	}
}
