package loop

import (
	"context"
	"errors"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Temporal is one Worker Deployment, reached with one namespace's credentials.
//
// Calls may block on the operator's budget, and end by a deadline of their own.
// Lists come sorted. An error's text ends up in a condition, so it is stable and
// holds no credential.
type Temporal interface {
	// Describe reads the routing. A deployment that Temporal does not have is no
	// error: Exists is false. ManagerSince and DescribedAt are left zero.
	Describe(ctx context.Context) (detectors.Routing, error)
	// Queues lists the queues that a version has polled; none for an unknown version.
	Queues(ctx context.Context, buildID string) ([]detectors.Queue, error)
	// Pollers lists the live pollers, of any version, on the queues.
	Pollers(ctx context.Context, queues []detectors.Queue) ([]detectors.Poller, error)
	// Pinned counts the running workflows pinned to each version.
	Pinned(ctx context.Context, buildIDs []string) (map[string]int64, error)
	// Outcomes counts the workflows, gates aside, that started on a version since
	// a time. An empty Build ID stands for unversioned workers on the queues.
	Outcomes(ctx context.Context, buildID string, queues []string, since time.Time) (v1alpha1.Outcomes, error)
	// Stuck counts running workflows on the queues whose tasks keep failing, less
	// those pinned to exceptBuildID, if set. Unless since is zero, only those started since then count.
	Stuck(ctx context.Context, queues []string, exceptBuildID string, since time.Time) (int64, error)
	// Gate reads a gate's run, or fails with ErrNotFound.
	Gate(ctx context.Context, workflowID string) (detectors.GateRun, error)

	// StartGate starts a gate pinned to its version. If the ID has been used, it returns that run.
	StartGate(ctx context.Context, gate GateStart) (detectors.GateRun, error)
	// Claim sets the ManagerIdentity to the operator's, and returns the new token.
	Claim(ctx context.Context, token []byte) ([]byte, error)
	// SetCurrent returns the new token. An empty Build ID routes to unversioned workers.
	SetCurrent(ctx context.Context, route Route) ([]byte, error)
	// SetRamp returns the new token. An empty Build ID with 0 percent clears the ramp.
	SetRamp(ctx context.Context, route Route, percent float32) ([]byte, error)
	// CreateVersion lists a version that no worker has polled for. One that exists is no error.
	CreateVersion(ctx context.Context, buildID string) error
	// DeleteVersion deletes a version's record. One that is absent is no error.
	DeleteVersion(ctx context.Context, buildID string, evenIfDraining bool) error
	// DeleteDeployment deletes a deployment with no versions. One that is absent is no error.
	DeleteDeployment(ctx context.Context) error
}

// Route is the common part of a routing write.
type Route struct {
	BuildID string
	// Token is from the Describe that the decision rests on, and is never empty.
	Token               []byte
	IgnoreMissingQueues bool
}

// GateStart is a gate workflow to start.
type GateStart struct {
	BuildID, Queue, WorkflowID, WorkflowType string
	Timeout                                  time.Duration
	// Input is nil for a workflow with no argument. It may be a Secret's value.
	Input       []byte
	Encoding    v1alpha1.GateEncoding
	MessageType string
}

// Temporal's refusals, for errors.Is.
var (
	// ErrBusy is throttling, a backlog, or a deployment busy with another write. It is not a failure to report.
	ErrBusy = errors.New("the server is busy")
	// ErrUnreachable is no answer at all. A write may or may not have happened.
	ErrUnreachable = errors.New("the server cannot be reached")
	// ErrStaleToken says that routing has changed since it was read.
	ErrStaleToken = errors.New("routing has changed since it was read")
	// ErrNotManager says that someone else holds the ManagerIdentity.
	ErrNotManager = errors.New("someone else holds the ManagerIdentity")
	// ErrMissingQueues says that the version lacks queues on which the current one has work.
	ErrMissingQueues = errors.New("the version lacks active task queues")
	// ErrNotFound is an unknown version, deployment or workflow, or a gate on a queue that the version has not polled.
	ErrNotFound = errors.New("not found")
	// ErrHasPollers says that a version's record cannot be deleted until its last polls are forgotten.
	ErrHasPollers = errors.New("the version has pollers")
	// ErrInUse says that a version is routed or draining, or that a deployment has versions.
	ErrInUse = errors.New("still in use")
	// ErrVersionLimit says that the deployment has as many versions as the server allows.
	ErrVersionLimit = errors.New("the deployment has reached the server's cap on versions")
)

type urgentKey struct{}

// Urgent marks calls that a rollout in flight is waiting for. They spend the budget first.
func Urgent(ctx context.Context) context.Context {
	return context.WithValue(ctx, urgentKey{}, true)
}

// IsUrgent reports whether the context was marked by Urgent.
func IsUrgent(ctx context.Context) bool {
	return ctx.Value(urgentKey{}) != nil
}

type leavingKey struct{}

// Leaving marks the Connect of a WorkerDeployment that is being deleted. Its
// Secrets are often deleted with it, and it needs their last values to drain.
func Leaving(ctx context.Context) context.Context {
	return context.WithValue(ctx, leavingKey{}, true)
}

// IsLeaving reports whether the context was marked by Leaving.
func IsLeaving(ctx context.Context) bool {
	return ctx.Value(leavingKey{}) != nil
}
