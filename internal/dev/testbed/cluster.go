package testbed

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Cluster is etcd, an API server and its controllers. It has no nodes, so pods
// never run: set a workload's status to finish its rollout.
type Cluster struct {
	// Kubeconfig is an administrator's. Unprivileged is that of the user
	// "unprivileged", who may do only what a test grants.
	Kubeconfig, Unprivileged string

	dir       string
	processes []*exec.Cmd
}

// Without these, a destroy hangs and several of kubernetes_manifest's faults stay hidden.
const controllers = "namespace,garbagecollector,serviceaccount,serviceaccount-token,clusterrole-aggregation," +
	"deployment,replicaset,daemonset,statefulset,pvc-protection,pv-protection,persistentvolume-binder"

// StartCluster returns once the cluster is ready. The caller must Stop it.
func StartCluster(ctx context.Context) (*Cluster, error) { return Current.StartCluster(ctx) }

// StartCluster runs the toolset's release of Kubernetes, with more flags for its API server.
func (t Toolset) StartCluster(ctx context.Context, flags ...string) (*Cluster, error) {
	dir, err := os.MkdirTemp("", "control-plane-")
	if err != nil {
		return nil, err
	}
	cluster := &Cluster{dir: dir, Kubeconfig: filepath.Join(dir, "admin.yaml"), Unprivileged: filepath.Join(dir, "unprivileged.yaml")}
	if err := cluster.start(ctx, t, flags); err != nil {
		cluster.Stop()
		return nil, err
	}
	return cluster, nil
}

func (c *Cluster) start(ctx context.Context, toolset Toolset, flags []string) error {
	ports, err := freePorts(ctx, 3)
	if err != nil {
		return err
	}
	etcd, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	if err := c.writeCredentials("https://127.0.0.1:" + ports[2]); err != nil {
		return err
	}

	if err := errors.Join(
		c.spawn(ctx, Current, "etcd", "--data-dir=etcd", "--unsafe-no-fsync", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
			"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer),
		c.spawn(ctx, toolset, "kube-apiserver", append(flags, "--etcd-servers="+etcd, "--secure-port="+ports[2], "--cert-dir=.",
			"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
			// This etcd reports no progress, so a watch that asks for the newest state would fail.
			"--feature-gates=WatchList=false",
			// It then dials a webhook's endpoints, of which there are none, and not its service address.
			"--enable-aggregator-routing",
			"--token-auth-file=tokens.csv", "--authorization-mode=RBAC", "--allow-privileged", "--service-cluster-ip-range=10.96.0.0/16",
			"--service-account-issuer=https://kubernetes.default.svc", "--service-account-key-file=signing.key", "--service-account-signing-key-file=signing.key")...),
	); err != nil {
		return err
	}
	if err := c.await(ctx, "kube-apiserver", "get", "--raw=/readyz"); err != nil {
		return err
	}
	if err := c.spawn(ctx, toolset, "kube-controller-manager", "--kubeconfig="+c.Kubeconfig, "--controllers="+controllers, "--secure-port=0", "--leader-elect=false",
		"--pvclaimbinder-sync-period=1s", "--kube-api-qps=500", "--kube-api-burst=500", "--service-account-private-key-file=signing.key"); err != nil {
		return err
	}
	return c.await(ctx, "kube-controller-manager", "get", "serviceaccount", "default")
}

func (c *Cluster) writeCredentials(server string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	encoded, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return err
	}
	const kubeconfig = `{apiVersion: v1, kind: Config, current-context: test,
  clusters: [{name: test, cluster: {server: %q, certificate-authority: %q, disable-compression: true}}],
  users: [{name: test, user: {token: %q}}],
  contexts: [{name: test, context: {cluster: test, user: test}}]}`
	admin, unprivileged, authority := rand.Text(), rand.Text(), filepath.Join(c.dir, "apiserver.crt")
	return WriteFiles(c.dir, map[string]string{
		"signing.key":       string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded})),
		"tokens.csv":        admin + ",admin,admin,system:masters\n" + unprivileged + ",unprivileged,unprivileged\n",
		"admin.yaml":        "---\n" + fmt.Sprintf(kubeconfig, server, authority, admin),
		"unprivileged.yaml": "---\n" + fmt.Sprintf(kubeconfig, server, authority, unprivileged),
	})
}

func freePorts(ctx context.Context, count int) ([]string, error) {
	ports := make([]string, count)
	for i := range ports {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		_, ports[i], _ = net.SplitHostPort(listener.Addr().String())
	}
	return ports, nil
}

func (c *Cluster) spawn(ctx context.Context, toolset Toolset, program string, args ...string) error {
	log, err := os.Create(filepath.Join(c.dir, program+".log"))
	if err != nil {
		return err
	}
	defer log.Close()
	process := Command(context.WithoutCancel(ctx), c.dir, toolset.Path(program), args...)
	process.Dir, process.Stdout, process.Stderr = c.dir, log, log
	if err := process.Start(); err != nil {
		return fmt.Errorf("%w (has `make tools` run?)", err)
	}
	c.processes = append(c.processes, process)
	return nil
}

func (c *Cluster) await(ctx context.Context, program string, probe ...string) error {
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(250 * time.Millisecond) {
		_, err := c.Kubectl(ctx, "", probe...)
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(c.dir, program+".log"))
			return fmt.Errorf("%s did not start: %w\n%s", program, err, log[max(0, len(log)-2000):])
		}
	}
}

// Kubectl runs kubectl as the administrator.
func (c *Cluster) Kubectl(ctx context.Context, stdin string, args ...string) (string, error) {
	command := Command(ctx, c.dir, Current.Path("kubectl"), append([]string{"--kubeconfig=" + c.Kubeconfig}, args...)...)
	command.Stdin = strings.NewReader(stdin)
	return Output(command)
}

// StopControllers leaves every status as it is, or as a test sets it.
func (c *Cluster) StopControllers() {
	controllers := c.processes[len(c.processes)-1]
	_ = controllers.Process.Kill()
	_ = controllers.Wait()
}

// Stop ends the processes and removes their files.
func (c *Cluster) Stop() {
	for _, process := range slices.Backward(c.processes) {
		_ = process.Process.Kill()
		_ = process.Wait()
	}
	_ = os.RemoveAll(c.dir)
}
