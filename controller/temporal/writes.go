package temporal

import (
	"context"
	"fmt"
	"uuid"

	"go.temporal.io/api/workflowservice/v1"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// The server takes a write with no token as leave to overwrite anyone.
var errNoToken = fmt.Errorf("%w: the write has no conflict token", loop.ErrStaleToken)

// Claim implements loop.Temporal.
func (m *Member) Claim(ctx context.Context, token []byte) ([]byte, error) {
	if len(token) == 0 {
		return nil, errNoToken
	}
	return operate(ctx, m, func(c caller) ([]byte, error) {
		var reply workflowservice.SetWorkerDeploymentManagerResponse
		err := c.call(ctx, setManager, &workflowservice.SetWorkerDeploymentManagerRequest{
			Namespace:          c.namespace,
			DeploymentName:     m.name,
			NewManagerIdentity: &workflowservice.SetWorkerDeploymentManagerRequest_Self{Self: true},
			ConflictToken:      token,
			Identity:           m.fleet.options.Identity,
		}, &reply)
		return reply.GetConflictToken(), err
	})
}

// SetCurrent implements loop.Temporal.
func (m *Member) SetCurrent(ctx context.Context, route loop.Route) ([]byte, error) {
	if len(route.Token) == 0 {
		return nil, errNoToken
	}
	return operate(ctx, m, func(c caller) ([]byte, error) {
		var reply workflowservice.SetWorkerDeploymentCurrentVersionResponse
		err := c.change(ctx, setCurrent, &workflowservice.SetWorkerDeploymentCurrentVersionRequest{
			Namespace:               c.namespace,
			DeploymentName:          m.name,
			BuildId:                 route.BuildID,
			ConflictToken:           route.Token,
			Identity:                m.fleet.options.Identity,
			IgnoreMissingTaskQueues: route.IgnoreMissingQueues,
		}, &reply, func(h *hints) { h.promoted(route.BuildID) })
		return reply.GetConflictToken(), err
	})
}

// SetRamp implements loop.Temporal.
func (m *Member) SetRamp(ctx context.Context, route loop.Route, percent float32) ([]byte, error) {
	if len(route.Token) == 0 {
		return nil, errNoToken
	}
	return operate(ctx, m, func(c caller) ([]byte, error) {
		var reply workflowservice.SetWorkerDeploymentRampingVersionResponse
		err := c.change(ctx, setRamp, &workflowservice.SetWorkerDeploymentRampingVersionRequest{
			Namespace:               c.namespace,
			DeploymentName:          m.name,
			BuildId:                 route.BuildID,
			Percentage:              percent,
			ConflictToken:           route.Token,
			Identity:                m.fleet.options.Identity,
			IgnoreMissingTaskQueues: route.IgnoreMissingQueues,
		}, &reply, func(h *hints) { h.ramped(route.BuildID, percent) })
		return reply.GetConflictToken(), err
	})
}

// CreateVersion implements loop.Temporal.
func (m *Member) CreateVersion(ctx context.Context, buildID string) error {
	return m.perform(ctx, errExists, func(c caller) error {
		return c.change(ctx, createVersion, &workflowservice.CreateWorkerDeploymentVersionRequest{
			Namespace:         c.namespace,
			DeploymentVersion: m.version(buildID),
			Identity:          m.fleet.options.Identity,
			RequestId:         uuid.New().String(),
		}, &workflowservice.CreateWorkerDeploymentVersionResponse{}, func(h *hints) { h.created(buildID) })
	})
}

// DeleteVersion implements loop.Temporal.
func (m *Member) DeleteVersion(ctx context.Context, buildID string, evenIfDraining bool) error {
	return m.perform(ctx, loop.ErrNotFound, func(c caller) error {
		return c.change(ctx, deleteVersion, &workflowservice.DeleteWorkerDeploymentVersionRequest{
			Namespace:         c.namespace,
			DeploymentVersion: m.version(buildID),
			Identity:          m.fleet.options.Identity,
			SkipDrainage:      evenIfDraining,
		}, &workflowservice.DeleteWorkerDeploymentVersionResponse{}, func(h *hints) { h.deleted(buildID) })
	})
}

// DeleteDeployment implements loop.Temporal.
func (m *Member) DeleteDeployment(ctx context.Context) error {
	return m.perform(ctx, loop.ErrNotFound, func(c caller) error {
		return c.change(ctx, deleteDeployment, &workflowservice.DeleteWorkerDeploymentRequest{
			Namespace:      c.namespace,
			DeploymentName: m.name,
			Identity:       m.fleet.options.Identity,
		}, &workflowservice.DeleteWorkerDeploymentResponse{}, (*hints).removed)
	})
}

// perform runs an operation with no result, for which one kind of error means that it had been done.
func (m *Member) perform(ctx context.Context, alreadyDone error, operation func(caller) error) error {
	_, err := operate(ctx, m, func(c caller) (struct{}, error) { return struct{}{}, operation(c) })
	return ignore(err, alreadyDone)
}
