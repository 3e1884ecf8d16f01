// Command dev runs a local cluster with the operator, for trying kubectl by hand, until Ctrl-C.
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
  export PATH="%[3]s:%[4]s:$PATH"

Then try:

  kubectl explain workerdeployment.spec
  kubectl apply -f config/samples/basic
  kubectl get wd --watch
  temporal worker deployment list
  tail -f %[5]s

No image is pulled. Each Pod gets a built-in worker that polls the task queue
<namespace>_<name> and runs the workflow types Quick, Pinned, AutoUpgrade and Gate.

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
	operator, err := cluster.StartOperator(localcluster.OperatorOptions{})
	if err != nil {
		return fmt.Errorf("start the operator, which `make build` writes: %w", err)
	}
	defer operator.Kill()

	fmt.Printf(instructions, cluster.Kubeconfig, cluster.TemporalAddress, filepath.Dir(kubectl), filepath.Join(root, "bin"), operator.LogFile)
	select {
	case <-ctx.Done():
		return nil
	case <-operator.Exited():
		return fmt.Errorf("the operator ended:\n%s", operator.Log())
	}
}
