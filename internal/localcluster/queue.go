package localcluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
)

// Queue starts and finishes the workers' workflows on one task queue.
type Queue struct {
	Client client.Client
	Name   string
}

// Start starts a workflow wherever Temporal routes it.
func (q Queue) Start(ctx context.Context, workflowType string, args ...any) (client.WorkflowRun, error) {
	return q.Client.ExecuteWorkflow(ctx, q.startOptions(workflowType), workflowType, args...)
}

// StartOn starts a workflow pinned to a version, whatever the routing. The
// deployment's name is "<namespace>/<name>".
func (q Queue) StartOn(ctx context.Context, deployment, buildID, workflowType string, args ...any) (client.WorkflowRun, error) {
	options := q.startOptions(workflowType)
	options.VersioningOverride = &client.PinnedVersioningOverride{
		Version: worker.WorkerDeploymentVersion{DeploymentName: deployment, BuildID: buildID},
	}
	return q.Client.ExecuteWorkflow(ctx, options, workflowType, args...)
}

func (q Queue) startOptions(workflowType string) client.StartWorkflowOptions {
	return client.StartWorkflowOptions{
		ID:        workflowType + "-" + rand.Text(),
		TaskQueue: q.Name,
		// Repeating a start whose reply was lost then finds the first run.
		WorkflowIDReusePolicy: enumspb.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
	}
}

// AwaitBuild waits until a versioned worker has completed a task of the
// workflow, which is when it becomes pinned, and returns that worker's Build ID.
func (q Queue) AwaitBuild(ctx context.Context, run client.WorkflowRun) (buildID string, err error) {
	err = retry(ctx, 50*time.Millisecond, func(ctx context.Context) error {
		reply, err := q.Client.DescribeWorkflow(ctx, run.GetID(), "")
		if err != nil {
			return err
		}
		if buildID = reply.RawResponse.GetWorkflowExecutionInfo().GetVersioningInfo().GetDeploymentVersion().GetBuildId(); buildID == "" {
			return errors.New("no versioned worker has run workflow " + run.GetID())
		}
		return nil
	})
	return buildID, err
}

// Signal tells a waiting workflow to finish, without waiting for it.
func (q Queue) Signal(ctx context.Context, run client.WorkflowRun) error {
	if err := q.Client.SignalWorkflow(ctx, run.GetID(), "", FinishSignal, nil); err != nil {
		return fmt.Errorf("signal workflow %s: %w", run.GetID(), err)
	}
	return nil
}

// Finish signals a waiting workflow and returns the Build ID that finished it.
func (q Queue) Finish(ctx context.Context, run client.WorkflowRun) (string, error) {
	if err := q.Signal(ctx, run); err != nil {
		return "", err
	}
	return Result(ctx, run)
}

// RunQuick runs a [QuickWorkflow] to its end and returns the Build ID that ran it.
func (q Queue) RunQuick(ctx context.Context) (string, error) {
	run, err := q.Start(ctx, QuickWorkflow)
	if err != nil {
		return "", err
	}
	return Result(ctx, run)
}

// Result waits for a workflow other than a gate, and returns the Build ID that finished it.
func Result(ctx context.Context, run client.WorkflowRun) (buildID string, err error) {
	err = run.Get(ctx, &buildID)
	return buildID, err
}

// StartUnversionedWorker runs a worker with no version in this process. Its
// workflows return [UnversionedBuild].
func (q Queue) StartUnversionedWorker() (stop func(), err error) {
	return startWorker(q.Client, q.Name, program{buildID: UnversionedBuild}, worker.Options{})
}
