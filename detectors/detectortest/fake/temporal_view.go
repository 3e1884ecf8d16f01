package fake

import (
	"context"
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Hook is called twice for each call, and may itself use the Temporal. An error from the first
// time fails the call before it takes effect. An error from the second, when Done
// is set, replaces the reply, as when that is lost.
type Hook func(call *Call) error

// Call is a call as a Hook sees it.
type Call struct {
	// Method is the name of a method of loop.Temporal, such as "SetCurrent".
	Method   string
	Identity string
	// BuildID and Percent are set where the method takes them.
	BuildID string
	Percent float32
	// Write is false for a method that only reads.
	Write bool

	// Done is set once the server has answered, and Err is then its refusal, if any.
	Done bool
	Err  error
	// Routing is the reply to a Describe that is Done. The Hook may edit it.
	Routing *detectors.Routing
}

// As returns the deployment as a client with this identity sees it: the operator, or a person.
func (t *Temporal) As(identity string) loop.Temporal {
	return temporalView{server: t, identity: identity}
}

type temporalView struct {
	server   *Temporal
	identity string
}

// serve runs one call between the Hook's two turns.
func serve[T any](ctx context.Context, v temporalView, call Call, handle func(*Temporal) (T, error)) (none T, err error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	hook := v.server.Hook
	call.Identity = v.identity
	if hook != nil {
		if err := hook(&call); err != nil {
			return none, err
		}
	}
	leave := v.server.enter()
	reply, err := handle(v.server)
	leave()
	if hook != nil {
		call.Done, call.Err = true, err
		call.Routing, _ = any(&reply).(*detectors.Routing)
		if lost := hook(&call); lost != nil {
			return none, lost
		}
	}
	if err != nil {
		return none, err
	}
	return reply, nil
}

// write serves a change, and returns the token that follows it.
func (v temporalView) write(ctx context.Context, call Call, change func(*Temporal) error) ([]byte, error) {
	call.Write = true
	return serve(ctx, v, call, func(t *Temporal) ([]byte, error) {
		err := change(t)
		return t.token(), err
	})
}

func (v temporalView) Describe(ctx context.Context) (detectors.Routing, error) {
	return serve(ctx, v, Call{Method: "Describe"}, func(t *Temporal) (detectors.Routing, error) { return t.describe(), nil })
}

func (v temporalView) Queues(ctx context.Context, buildID string) ([]detectors.Queue, error) {
	return serve(ctx, v, Call{Method: "Queues", BuildID: buildID}, func(t *Temporal) (queues []detectors.Queue, _ error) {
		if version := t.version(buildID); version != nil {
			queues = slices.Clone(version.queues)
		}
		return queues, nil
	})
}

func (v temporalView) Pollers(ctx context.Context, queues []detectors.Queue) ([]detectors.Poller, error) {
	return serve(ctx, v, Call{Method: "Pollers"}, func(t *Temporal) ([]detectors.Poller, error) { return t.pollers(queues), nil })
}

func (v temporalView) Pinned(ctx context.Context, buildIDs []string) (map[string]int64, error) {
	return serve(ctx, v, Call{Method: "Pinned"}, func(t *Temporal) (map[string]int64, error) { return t.countPinned(buildIDs), nil })
}

func (v temporalView) Outcomes(ctx context.Context, buildID string, queues []string, since time.Time) (v1alpha1.Outcomes, error) {
	return serve(ctx, v, Call{Method: "Outcomes", BuildID: buildID}, func(t *Temporal) (v1alpha1.Outcomes, error) {
		return t.countOutcomes(buildID, queues, since), nil
	})
}

func (v temporalView) Stuck(ctx context.Context, queues []string, exceptBuildID string, since time.Time) (int64, error) {
	return serve(ctx, v, Call{Method: "Stuck"}, func(t *Temporal) (int64, error) { return t.countStuck(queues, exceptBuildID, since), nil })
}

func (v temporalView) Gate(ctx context.Context, workflowID string) (detectors.GateRun, error) {
	return serve(ctx, v, Call{Method: "Gate"}, func(t *Temporal) (detectors.GateRun, error) { return t.gateRun(workflowID) })
}

func (v temporalView) StartGate(ctx context.Context, gate loop.GateStart) (detectors.GateRun, error) {
	return serve(ctx, v, Call{Method: "StartGate", BuildID: gate.BuildID, Write: true}, func(t *Temporal) (detectors.GateRun, error) {
		return t.startGate(gate)
	})
}

func (v temporalView) Claim(ctx context.Context, token []byte) ([]byte, error) {
	return v.write(ctx, Call{Method: "Claim"}, func(t *Temporal) error { return t.setManager(v.identity, v.identity, token) })
}

func (v temporalView) SetCurrent(ctx context.Context, route loop.Route) ([]byte, error) {
	return v.write(ctx, Call{Method: "SetCurrent", BuildID: route.BuildID}, func(t *Temporal) error { return t.setCurrent(v.identity, route) })
}

func (v temporalView) SetRamp(ctx context.Context, route loop.Route, percent float32) ([]byte, error) {
	return v.write(ctx, Call{Method: "SetRamp", BuildID: route.BuildID, Percent: percent}, func(t *Temporal) error {
		return t.setRamp(v.identity, route, percent)
	})
}

func (v temporalView) CreateVersion(ctx context.Context, buildID string) error {
	_, err := v.write(ctx, Call{Method: "CreateVersion", BuildID: buildID}, func(t *Temporal) error { return t.createVersion(buildID) })
	return err
}

func (v temporalView) DeleteVersion(ctx context.Context, buildID string, evenIfDraining bool) error {
	_, err := v.write(ctx, Call{Method: "DeleteVersion", BuildID: buildID}, func(t *Temporal) error { return t.deleteVersion(v.identity, buildID, evenIfDraining) })
	return err
}

func (v temporalView) DeleteDeployment(ctx context.Context) error {
	_, err := v.write(ctx, Call{Method: "DeleteDeployment"}, (*Temporal).deleteDeployment)
	return err
}
