// Command dev runs a local cluster with the operator, for trying kubectl by hand, until Ctrl-C.
// The variable SHIFTWORK_OPERATOR names a program to run in place of bin/shiftwork.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// samplePort is the Temporal port that the samples name.
const samplePort = 7233

const instructions = `
The cluster and the operator are running. In another terminal:

  export KUBECONFIG=%[1]s
  export TEMPORAL_ADDRESS=%[2]s
  export SHIFTWORK_DEV_CONFIG=%[6]s
  export PATH="%[3]s:%[4]s:$PATH"

Then try:

  kubectl explain workerdeployment.spec
  kubectl apply -f config/samples/basic
  kubectl shiftwork status helloworld --watch
  temporal workflow execute --task-queue default_helloworld --type Quick
  tail -f %[5]s

No image is pulled. Each Pod gets a built-in worker that polls the task queue
<namespace>_<name> and runs the workflow types Quick, Pinned, AutoUpgrade and Gate.
docs/local-cluster.md says how to make it fail, and how to run a plugin.

Press Ctrl-C to stop everything and delete its data.
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx)
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	root, err := localcluster.Root()
	if err != nil {
		return err
	}
	kubectl, err := localcluster.Tool("kubectl")
	if err != nil {
		return err
	}
	options := localcluster.Options{CRDs: []string{filepath.Join(root, "config", "crd", "bases")}}
	if localcluster.PortIsFree(samplePort) {
		options.TemporalPort = samplePort
	} else {
		fmt.Printf("Port %d is in use. Set each Connection's hostPort to the address below.\n", samplePort)
	}

	fmt.Println("Starting etcd, Kubernetes and Temporal on loopback...")
	cluster, err := localcluster.Start(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	config := filepath.Join(cluster.Dir, "config.yaml")
	if err := os.WriteFile(config, []byte("plugins: []\n"), 0o600); err != nil {
		return err
	}
	operator, err := cluster.StartOperator(localcluster.OperatorOptions{Binary: os.Getenv("SHIFTWORK_OPERATOR"), Args: []string{"--config", config}})
	if err != nil {
		return fmt.Errorf("start the operator, which `make build` writes or SHIFTWORK_OPERATOR names: %w", err)
	}
	defer operator.Kill()

	fmt.Printf(instructions, cluster.Kubeconfig, cluster.TemporalAddress, filepath.Dir(kubectl), filepath.Join(root, "bin"), operator.LogFile, config)
	select {
	case <-ctx.Done():
		return nil
	case <-operator.Exited():
		return fmt.Errorf("the operator ended:\n%s", operator.Log())
	}
}
