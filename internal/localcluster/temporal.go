package localcluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"strconv"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/protobuf/types/known/durationpb"
)

// DefaultNamespace is the Temporal namespace that always exists.
const DefaultNamespace = "default"

var fastTimers = map[string]string{
	"matching.wv.VersionDrainageStatusVisibilityGracePeriod": `"2s"`,
	"matching.wv.VersionDrainageStatusRefreshInterval":       `"2s"`,
	"matching.PollerHistoryTTL":                              `"8s"`,
	// A poll must end before its poller is forgotten.
	"matching.longPollExpirationInterval": `"5s"`,
	"matching.maxTaskQueueIdleTime":       `"15s"`,
}

// quickReconnect lets a client find a restarted server within a second.
var quickReconnect = grpc.ConnectParams{
	Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
	MinConnectTimeout: 5 * time.Second,
}

func (o Options) dynamicConfig() map[string]string {
	config := map[string]string{
		"matching.numTaskqueueReadPartitions":  "1",
		"matching.numTaskqueueWritePartitions": "1",
		// The check would call Temporal's own servers.
		"frontend.enableServerVersionCheck": "false",
	}
	if !o.DefaultTimers {
		maps.Copy(config, fastTimers)
	}
	maps.Copy(config, o.DynamicConfig)
	return config
}

func (c *Cluster) startTemporal(ctx context.Context) (err error) {
	port := c.options.TemporalPort
	if port == 0 {
		if port, err = FreePort(); err != nil {
			return err
		}
	} else if !PortIsFree(port) {
		return fmt.Errorf("port %d is in use: choose another for Temporal", port)
	}
	c.TemporalAddress = loopbackAddress(port)

	args := []string{
		"server", "start-dev", "--headless", "--log-level=warn",
		"--ip=" + loopback,
		"--port=" + strconv.Itoa(port),
		"--db-filename=" + filepath.Join(c.Dir, "temporal.db"),
		"--sqlite-pragma=journal_mode=WAL",
		"--sqlite-pragma=synchronous=OFF",
	}
	for _, namespace := range c.options.TemporalNamespaces {
		args = append(args, "--namespace="+namespace)
	}
	for key, value := range c.options.dynamicConfig() {
		args = append(args, "--dynamic-config-value="+key+"="+value)
	}
	if c.temporal, err = c.startServer("temporal", args); err != nil {
		return err
	}
	return c.awaitTemporal(ctx)
}

func (c *Cluster) awaitTemporal(ctx context.Context) error {
	return c.temporal.await(ctx, func(ctx context.Context) error {
		// Dialling too early would put the client into gRPC's back-off.
		if err := probePort(ctx, c.TemporalAddress); err != nil {
			return err
		}
		return c.probeNamespace(ctx, DefaultNamespace)
	})
}

// StopTemporal kills the Temporal server. Its data is kept.
func (c *Cluster) StopTemporal() { c.temporal.Kill() }

// RestartTemporal runs the Temporal server again at the same address, and waits until it is usable.
func (c *Cluster) RestartTemporal(ctx context.Context) error {
	if err := c.temporal.Restart(); err != nil {
		return fmt.Errorf("restart Temporal: %w", err)
	}
	return c.awaitTemporal(ctx)
}

// TemporalClient returns a client that goes straight to the server. The caller closes it.
func (h Handle) TemporalClient(namespace string) (client.Client, error) {
	if h.TemporalAddress == "" {
		return nil, errNoTemporal
	}
	return client.NewLazyClient(client.Options{
		HostPort:                h.TemporalAddress,
		Namespace:               namespace,
		Logger:                  log.NewStructuredLogger(slog.New(slog.DiscardHandler)),
		WorkerHeartbeatInterval: -1,
		ConnectionOptions:       client.ConnectionOptions{DialOptions: []grpc.DialOption{grpc.WithConnectParams(quickReconnect)}},
	})
}

// CreateTemporalNamespace registers a namespace, if it is new, and waits until it is usable.
func (h Handle) CreateTemporalNamespace(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	temporal, err := h.TemporalClient(name)
	if err != nil {
		return err
	}
	defer temporal.Close()
	_, err = temporal.WorkflowService().RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
		Namespace:                        name,
		WorkflowExecutionRetentionPeriod: durationpb.New(24 * time.Hour),
	})
	if _, exists := errors.AsType[*serviceerror.NamespaceAlreadyExists](err); err != nil && !exists {
		return fmt.Errorf("register Temporal namespace %q: %w", name, err)
	}
	return retry(ctx, 100*time.Millisecond, func(ctx context.Context) error { return h.probeNamespace(ctx, name) })
}

// probeNamespace asks the frontend, history and matching services, since each
// learns of a namespace by itself.
func (h Handle) probeNamespace(ctx context.Context, namespace string) error {
	const absent = "localcluster-probe"
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	temporal, err := h.TemporalClient(namespace)
	if err != nil {
		return err
	}
	defer temporal.Close()
	_, err = temporal.DescribeWorkflow(ctx, absent, "")
	if _, answered := errors.AsType[*serviceerror.NotFound](err); !answered {
		return err
	}
	_, err = temporal.DescribeTaskQueue(ctx, absent, enumspb.TASK_QUEUE_TYPE_WORKFLOW)
	return err
}
