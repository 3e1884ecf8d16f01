package main

import (
	"context"
	"fmt"
	"time"

	deploymentpb "go.temporal.io/api/deployment/v1"
	"go.temporal.io/api/workflowservice/v1"
	temporalclient "go.temporal.io/sdk/client"
	"golang.org/x/time/rate"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const (
	person = "benchmark"
	// askAgain is the time between calls that wait for Temporal to change.
	askAgain = 25 * time.Millisecond
)

// hand calls Temporal as a person's script would, within its default rate limits.
type hand struct {
	client        temporalclient.Client
	service       workflowservice.WorkflowServiceClient
	reads, writes *rate.Limiter
	patience      time.Duration
}

func newHand(client temporalclient.Client, patience time.Duration) *hand {
	return &hand{client: client, service: client.WorkflowService(), reads: rate.NewLimiter(50, 100), writes: rate.NewLimiter(10, 40), patience: patience}
}

// insist repeats a call until it succeeds, since a busy server refuses some, and returns when the last try began.
func (h *hand) insist(ctx context.Context, what string, limit *rate.Limiter, call func(context.Context) error) (began time.Time, err error) {
	var last error
	_, err = await(ctx, h.patience, askAgain, func(ctx context.Context) bool {
		if limit.Wait(ctx) != nil {
			return false
		}
		began = time.Now()
		last = call(ctx)
		return last == nil
	})
	if err != nil {
		return began, fmt.Errorf("%s: %w (%w)", what, err, last)
	}
	return began, nil
}

// awaitRegistered returns when the first call began that found this many task queues in the version.
// It asks about the version, since Temporal holds a question about the deployment for a second or two just then.
func (h *hand) awaitRegistered(ctx context.Context, deployment, buildID string, queues int) (time.Time, error) {
	return h.insist(ctx, "the worker's registration", h.reads, func(ctx context.Context) error {
		reply, err := h.service.DescribeWorkerDeploymentVersion(ctx, &workflowservice.DescribeWorkerDeploymentVersionRequest{
			Namespace:         localcluster.DefaultNamespace,
			DeploymentVersion: &deploymentpb.WorkerDeploymentVersion{DeploymentName: deployment, BuildId: buildID},
		})
		if found := len(reply.GetVersionTaskQueues()); err == nil && found < queues {
			return fmt.Errorf("%s has %d of %d task queues", buildID, found, queues)
		}
		return err
	})
}

func (h *hand) routing(ctx context.Context, deployment string) (config *deploymentpb.RoutingConfig, err error) {
	_, err = h.insist(ctx, "describe by hand", h.reads, func(ctx context.Context) error {
		reply, err := h.service.DescribeWorkerDeployment(ctx, &workflowservice.DescribeWorkerDeploymentRequest{
			Namespace: localcluster.DefaultNamespace, DeploymentName: deployment,
		})
		config = reply.GetWorkerDeploymentInfo().GetRoutingConfig()
		return err
	})
	return config, err
}

// runGate tries again until the version's workflow queue is among those that have registered.
func (h *hand) runGate(ctx context.Context, queue localcluster.Queue, deployment, buildID, workflowType string) error {
	_, err := h.insist(ctx, "the gate by hand", h.reads, func(ctx context.Context) error {
		run, err := queue.StartOn(ctx, deployment, buildID, workflowType)
		if err != nil {
			return err
		}
		return run.Get(ctx, nil)
	})
	return err
}

func (h *hand) setCurrent(ctx context.Context, deployment, buildID string) error {
	_, err := h.insist(ctx, "route by hand", h.writes, func(ctx context.Context) error {
		_, err := h.service.SetWorkerDeploymentCurrentVersion(ctx, &workflowservice.SetWorkerDeploymentCurrentVersionRequest{
			Namespace: localcluster.DefaultNamespace, DeploymentName: deployment, BuildId: buildID, Identity: person,
		})
		return err
	})
	return err
}

// setManager hands back if the manager is empty.
func (h *hand) setManager(ctx context.Context, deployment, manager string) error {
	_, err := h.insist(ctx, "set the manager by hand", h.writes, func(ctx context.Context) error {
		_, err := h.service.SetWorkerDeploymentManager(ctx, &workflowservice.SetWorkerDeploymentManagerRequest{
			Namespace: localcluster.DefaultNamespace, DeploymentName: deployment, Identity: person,
			NewManagerIdentity: &workflowservice.SetWorkerDeploymentManagerRequest_ManagerIdentity{ManagerIdentity: manager},
		})
		return err
	})
	return err
}
