// Package localcluster runs real servers on loopback for the demo, the
// end-to-end tests and the benchmark: etcd, kube-apiserver,
// kube-controller-manager and the Temporal dev server. There is no scheduler
// and no container engine. A stand-in kubelet marks each Pod Ready and runs a
// Temporal worker for it, configured from the Pod's environment.
//
// One process owns a [Cluster]. Others attach through its [Handle].
package localcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
)

// startTimeout is generous because the servers may share two cores with a compiler.
const startTimeout = 3 * time.Minute

// Options adjust a cluster. The zero value suits most tests.
type Options struct {
	// CRDs are files or folders to install before the controller manager starts.
	// The garbage collector takes up to 30 s to notice a kind installed later.
	CRDs []string
	// APIServerArgs are extra kube-apiserver flags.
	APIServerArgs []string

	// TemporalPort is the frontend's port. Zero picks a free one.
	TemporalPort int
	// TemporalNamespaces exist from the start, beside "default".
	TemporalNamespaces []string
	// DynamicConfig maps Temporal settings to JSON values, such as `5` or `"2s"`.
	DynamicConfig map[string]string
	// DefaultTimers keeps Temporal's drainage and poller timers at minutes.
	// Otherwise they are seconds.
	DefaultTimers bool

	// KeepDir leaves the logs and data in place after Stop.
	KeepDir bool
}

// Cluster is a set of running servers. They end with Stop, and on Linux also
// when this process ends, however it does.
type Cluster struct {
	Handle

	options Options
	// A server that was not asked for is nil.
	etcd, apiServer, controllerManager, temporal *Process
	stopKubelet                                  func()
}

// Start runs every server and the stand-in kubelet. The context bounds only the start.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	return start(ctx, options, (*Cluster).startTemporal, (*Cluster).startKubernetes)
}

// StartTemporal runs Temporal alone.
func StartTemporal(ctx context.Context, options Options) (*Cluster, error) {
	return start(ctx, options, (*Cluster).startTemporal)
}

// StartAPIServer runs etcd and kube-apiserver alone: objects are validated and
// stored, and nothing acts on them.
func StartAPIServer(ctx context.Context, options Options) (*Cluster, error) {
	// With no controller to create default ServiceAccounts, this plugin would refuse every Pod.
	options.APIServerArgs = append([]string{"--disable-admission-plugins=ServiceAccount"}, options.APIServerArgs...)
	return start(ctx, options, (*Cluster).startAPIServer)
}

func start(ctx context.Context, options Options, parts ...func(*Cluster, context.Context) error) (*Cluster, error) {
	dir, err := os.MkdirTemp("", "shiftwork-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{Dir: dir, options: options}

	group, ctx := errgroup.WithContext(ctx)
	for _, part := range parts {
		group.Go(func() error { return part(c, ctx) })
	}
	if err := group.Wait(); err != nil {
		return nil, errors.Join(fmt.Errorf("start local cluster: %w", err), c.Stop())
	}
	return c, nil
}

// Stop ends the workers and the servers, and removes Dir unless KeepDir is set.
func (c *Cluster) Stop() error {
	if c.stopKubelet != nil {
		c.stopKubelet()
	}
	for _, server := range []*Process{c.controllerManager, c.apiServer, c.etcd, c.temporal} {
		if server != nil {
			server.Kill()
		}
	}
	if c.options.KeepDir {
		return nil
	}
	return os.RemoveAll(c.Dir)
}

// retry calls try until it succeeds or the context ends, and then reports its last error.
func retry(ctx context.Context, interval time.Duration, try func(context.Context) error) error {
	for {
		err := try(ctx)
		if err == nil {
			return nil
		}
		if !sleep(ctx, interval) {
			return fmt.Errorf("%w (last attempt: %w)", context.Cause(ctx), err)
		}
	}
}

// sleep reports whether the whole duration passed before the context ended.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return ctx.Err() == nil
	}
}
