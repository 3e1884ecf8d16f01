// Command demo takes three versions of a worker through Shiftwork, on real local servers, with
// kubectl and the temporal command. It fails if anything that it tells of did not happen.
package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

//go:embed manifests
var manifests embed.FS

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx)
	if ctx.Err() != nil {
		err = errors.New("it was interrupted, and its servers have stopped")
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "\nThe demo did not finish:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	root, err := localcluster.Root()
	if err != nil {
		return err
	}
	started := time.Now()
	d := &demo{bin: filepath.Join(root, "bin"), screen: screen.New(os.Stdout)}
	d.print(screen.Bold, "Shiftwork rolls out Temporal workers, version by version.")
	d.print(screen.Plain, `
Starting etcd, Kubernetes, Temporal and the operator on loopback. No image is
pulled: a stand-in kubelet runs a real Temporal worker for each Pod.`)

	if d.cluster, err = localcluster.Start(ctx, localcluster.Options{CRDs: []string{filepath.Join(root, "config", "crd", "bases")}}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.cluster.Stop()) }()
	if err := d.writeManifests(); err != nil {
		return err
	}
	operator, err := d.startOperator(ctx)
	if err != nil {
		return fmt.Errorf("start the operator and its plugin, which `make build` writes: %w", err)
	}
	defer func() { err = errors.Join(err, operator.Stop()) }()
	temporal, err := d.cluster.TemporalClient(localcluster.DefaultNamespace)
	if err != nil {
		return err
	}
	defer temporal.Close()
	d.queue = localcluster.Queue{Client: temporal, Name: "orders"}

	if err := d.tell(ctx); err != nil {
		log := operator.Log()
		return fmt.Errorf("%w\n\nThe operator's log ends:\n%s", err, log[max(0, len(log)-2000):])
	}
	d.print(screen.Bold, "\nAll of that happened, in %.0f s. To try it by hand: make dev", time.Since(started).Seconds())
	return nil
}

// writeManifests puts the files where the commands run.
func (d *demo) writeManifests() error {
	files, err := manifests.ReadDir("manifests")
	if err != nil {
		return err
	}
	for _, file := range files {
		text, err := manifests.ReadFile("manifests/" + file.Name())
		if err != nil {
			return err
		}
		filled := strings.ReplaceAll(string(text), "$TEMPORAL_ADDRESS", d.cluster.TemporalAddress)
		if err := os.WriteFile(filepath.Join(d.cluster.Dir, file.Name()), []byte(filled), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// startOperator registers the sidecar plugin, which prints its own configuration when run by hand.
func (d *demo) startOperator(ctx context.Context) (*localcluster.Process, error) {
	config, err := exec.CommandContext(ctx, filepath.Join(d.bin, "plugins", "sidecar")).Output()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(d.cluster.Dir, "config.yaml")
	if err := os.WriteFile(path, config, 0o600); err != nil {
		return nil, err
	}
	return d.cluster.StartOperator(localcluster.OperatorOptions{
		Args: []string{"--config=" + path, "--identity=" + operatorIdentity},
		Env:  []string{"TMPDIR=" + d.cluster.Dir},
	})
}
