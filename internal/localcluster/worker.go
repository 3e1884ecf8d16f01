package localcluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	deploymentpb "go.temporal.io/api/deployment/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
)

// UnversionedBuild is what workflows return in place of a Build ID on an unversioned worker.
const UnversionedBuild = "unversioned"

// The SDK's workflow cache belongs to the process, so with it one build could
// resume another's workflow without replaying it.
var disableWorkflowCache = sync.OnceFunc(func() { worker.SetStickyWorkflowCacheSize(0) })

// podWorker is the program that the stand-in kubelet runs for a container.
type podWorker struct {
	container
	identity string
	log      *slog.Logger
}

// run returns when the context ends, or when the worker's behaviour tells it to stop.
func (w podWorker) run(ctx context.Context, started func(time.Time)) {
	if !sleep(ctx, w.behaviour.bootDelay) {
		return
	}
	options, err := w.clientOptions()
	if err != nil {
		w.log.Error("worker cannot start", "error", err)
		return
	}
	options.Identity, options.Logger = w.identity, log.NewStructuredLogger(w.log)
	_ = retry(ctx, time.Second, func(ctx context.Context) error {
		err := w.serve(ctx, options, started)
		if err != nil && ctx.Err() == nil {
			w.log.Warn("worker will start again", "error", err)
		}
		return err
	})
}

func (w podWorker) serve(ctx context.Context, options client.Options, started func(time.Time)) error {
	temporal, err := client.DialContext(ctx, options)
	if err != nil {
		return err
	}
	defer temporal.Close()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	version := worker.WorkerDeploymentVersion{DeploymentName: w.env[envDeploymentName], BuildID: w.env[envBuildID]}
	if version.BuildID == "" {
		return errors.New(envBuildID + " is not set")
	}
	for _, queue := range w.behaviour.queues {
		stop, err := startWorker(temporal, queue, program{buildID: version.BuildID, behaviour: w.behaviour}, worker.Options{
			DeploymentOptions: worker.DeploymentOptions{UseVersioning: true, Version: version},
			OnFatalError:      fail,
		})
		if err != nil {
			return err
		}
		defer stop()
	}
	started(time.Now())

	if w.behaviour.stopAfterRegistering {
		return retry(ctx, time.Second, func(ctx context.Context) error {
			return w.checkRegistered(ctx, temporal, options.Namespace)
		})
	}
	<-ctx.Done()
	return context.Cause(ctx)
}

func (w podWorker) checkRegistered(ctx context.Context, temporal client.Client, namespace string) error {
	reply, err := temporal.WorkflowService().DescribeWorkerDeploymentVersion(ctx, &workflowservice.DescribeWorkerDeploymentVersionRequest{
		Namespace:         namespace,
		DeploymentVersion: &deploymentpb.WorkerDeploymentVersion{DeploymentName: w.env[envDeploymentName], BuildId: w.env[envBuildID]},
	})
	if err != nil {
		return err
	}
	types := map[string]int{}
	for _, queue := range reply.GetVersionTaskQueues() {
		types[queue.GetName()]++
	}
	for _, queue := range w.behaviour.queues {
		if types[queue] < 2 {
			return fmt.Errorf("task queue %s is not yet registered for both workflows and activities", queue)
		}
	}
	return nil
}

// startWorker polls for workflows and for activities, as most real workers do, with one poller each.
func startWorker(temporal client.Client, queue string, p program, options worker.Options) (stop func(), err error) {
	disableWorkflowCache()
	onePoller := worker.NewPollerBehaviorSimpleMaximum(worker.PollerBehaviorSimpleMaximumOptions{MaximumNumberOfPollers: 1})
	options.WorkflowTaskPollerBehavior, options.ActivityTaskPollerBehavior = onePoller, onePoller
	// The default of one second trips on a busy machine.
	options.DeadlockDetectionTimeout = time.Minute
	// Tasks in hand get time to finish. Otherwise each would wait out its timeout.
	options.WorkerStopTimeout = time.Second

	w := worker.New(temporal, queue, options)
	p.register(w, options.DeploymentOptions.UseVersioning)
	if err := w.Start(); err != nil {
		return nil, fmt.Errorf("start a worker on %s: %w", queue, err)
	}
	return w.Stop, nil
}
