package fake

import (
	"cmp"
	"fmt"
	"time"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// GateOutcome is how a version's gates end. The zero value completes at once.
type GateOutcome struct {
	// Status is Completed, if empty, or Failed. A gate that stays Running ends by its timeout, or by Finish.
	Status string
	// After is how long a gate takes once a worker has begun it.
	After time.Duration
}

type gateState struct {
	start   loop.GateStart
	begunAt time.Time
}

// SetGateOutcome decides the version's gates, the running ones included.
func (t *Temporal) SetGateOutcome(buildID string, outcome GateOutcome) {
	defer t.enter()()
	t.gateOutcomes[buildID] = outcome
}

// Gates lists the gates that have been started, oldest first.
func (t *Temporal) Gates() (gates []loop.GateStart) {
	defer t.enter()()
	for _, w := range t.workflows {
		if w.gate != nil {
			gates = append(gates, w.gate.start)
		}
	}
	return gates
}

func (t *Temporal) startGate(start loop.GateStart) (detectors.GateRun, error) {
	if t.byID[start.WorkflowID] == nil {
		w, err := t.startWorkflow(start.WorkflowID, WorkflowStart{Queue: start.Queue, PinTo: start.BuildID})
		if err != nil {
			return detectors.GateRun{}, err
		}
		w.gate = &gateState{start: start}
	}
	return t.gateRun(start.WorkflowID)
}

func (t *Temporal) gateRun(id string) (detectors.GateRun, error) {
	w := t.byID[id]
	if w == nil {
		return detectors.GateRun{}, fmt.Errorf("%w: workflow not found for ID: %s", loop.ErrNotFound, id)
	}
	return detectors.GateRun{Queue: w.Queue, WorkflowID: id, RunID: "run-of-" + id, Status: w.Status, StartedAt: w.StartedAt}, nil
}

func (t *Temporal) endGates() {
	for _, w := range t.open {
		if w.gate == nil || !w.running() {
			continue
		}
		outcome := t.gateOutcomes[w.BuildID]
		limit, end := t.now, w.gate.begunAt.Add(outcome.After)
		deadline := w.StartedAt.Add(w.gate.start.Timeout)
		overdue := w.gate.start.Timeout > 0 && !t.now.Before(deadline)
		if overdue {
			limit = deadline
		}
		switch {
		case w.begun && outcome.Status != Running && !end.After(limit) && t.served(w.BuildID, w.queue()):
			w.Status, w.ClosedAt = cmp.Or(outcome.Status, Completed), end
		case overdue:
			w.Status, w.ClosedAt = TimedOut, deadline
		}
	}
}
