package fake

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// The statuses of a workflow, and of a gate.
const (
	Running   = detectors.GateRunning
	Completed = detectors.GateCompleted
	Failed    = "Failed"
	TimedOut  = "TimedOut"
)

// Behaviour is what goes wrong in a workflow. The zero value is nothing.
type Behaviour struct {
	// Fails makes it end as Failed when it is finished.
	Fails bool
	// Stuck makes its tasks fail, so that it stays Running and gains no version.
	Stuck bool
}

// WorkflowStart describes a workflow to start.
type WorkflowStart struct {
	Queue string
	// PinTo overrides the routing with a Build ID.
	PinTo string
	// AutoUpgrade makes it follow the routing. Otherwise it is pinned to the version that runs its first task.
	AutoUpgrade bool
	Behaviour
}

// Workflow is a workflow as it stands.
type Workflow struct {
	ID, Queue string
	// BuildID is empty until a versioned worker has run a task of it, unless it has an override.
	BuildID             string
	Pinned              bool
	Status              string
	StartedAt, ClosedAt time.Time
}

type workflowState struct {
	Workflow
	start WorkflowStart
	// lot, from 0 to 100, puts it in every ramp with a higher percentage.
	lot float32
	// begun says that a task has succeeded.
	begun      bool
	stuckSince time.Time
	gate       *gateState
}

func (w *workflowState) running() bool { return w.Status == Running }

func (w *workflowState) isGate() bool { return strings.HasPrefix(w.ID, detectors.GateIDPrefix) }

func (w *workflowState) queue() detectors.Queue {
	return detectors.Queue{Name: w.Queue, Type: detectors.WorkflowQueue}
}

// SetBehaviour makes every workflow but a gate behave so while it runs on the
// version, or with an empty Build ID on unversioned workers.
func (t *Temporal) SetBehaviour(buildID string, behaviour Behaviour) {
	defer t.enter()()
	t.behaviours[buildID] = behaviour
}

// StartWorkflow starts a workflow, which runs until it is finished, and returns its ID. It fails
// only for PinTo, with loop.ErrNotFound, if that version has not polled the queue.
func (t *Temporal) StartWorkflow(start WorkflowStart) (id string, err error) {
	defer t.enter()()
	id = "workflow-" + strconv.Itoa(len(t.workflows)+1)
	_, err = t.startWorkflow(id, start)
	return id, err
}

// Finish ends a running workflow, if a worker of its version is there to do
// it and it is not stuck. It reports whether it did.
func (t *Temporal) Finish(id string) bool {
	defer t.enter()()
	w := t.byID[id]
	return w != nil && t.finish(w)
}

// FinishAll tries Finish on every running workflow but the gates, and counts those that ended.
func (t *Temporal) FinishAll() (ended int) {
	defer t.enter()()
	for _, w := range t.open {
		if w.gate == nil && t.finish(w) {
			ended++
		}
	}
	return ended
}

// Workflow finds a workflow or a gate by its ID.
func (t *Temporal) Workflow(id string) (workflow Workflow, found bool) {
	defer t.enter()()
	if w := t.byID[id]; w != nil {
		return w.Workflow, true
	}
	return Workflow{}, false
}

// Workflows lists every workflow and gate, oldest first.
func (t *Temporal) Workflows() (all []Workflow) {
	defer t.enter()()
	for _, w := range t.workflows {
		all = append(all, w.Workflow)
	}
	return all
}

// RunningPinned maps each Build ID to the IDs of the running workflows pinned to it, oldest first.
// Gates are among them, and so are the workflows of a version whose record has been deleted.
func (t *Temporal) RunningPinned() map[string][]string {
	defer t.enter()()
	pinned := map[string][]string{}
	for _, w := range t.open {
		if w.running() && w.Pinned {
			pinned[w.BuildID] = append(pinned[w.BuildID], w.ID)
		}
	}
	return pinned
}

// startWorkflow leaves the state of an overriding version as it is, even Drained or Inactive.
func (t *Temporal) startWorkflow(id string, start WorkflowStart) (*workflowState, error) {
	// Multiples of the golden ratio spread evenly, so even a few workflows split as the ramp says.
	_, lot := math.Modf(float64(len(t.workflows)+1) * math.Phi)
	w := &workflowState{
		ID: id, Queue: start.Queue, BuildID: start.PinTo, Pinned: start.PinTo != "", Status: Running, StartedAt: t.now,
		start: start,
		lot:   float32(100 * lot),
	}
	if w.Pinned && !t.hasPolled(start.PinTo, w.queue()) {
		return nil, fmt.Errorf("%w: pinned version '%s:%s' is not present in task queue '%s'", loop.ErrNotFound, t.name, start.PinTo, start.Queue)
	}
	t.workflows, t.open, t.byID[id] = append(t.workflows, w), append(t.open, w), w
	return w, nil
}

// destination is where the workflow's next task goes. A routed version gets only the queues that it has polled.
func (t *Temporal) destination(w *workflowState) string {
	if w.Pinned {
		return w.BuildID
	}
	if ramp := t.routing.Ramp; ramp != nil && w.lot < ramp.Percent && (ramp.BuildID == "" || t.hasPolled(ramp.BuildID, w.queue())) {
		return ramp.BuildID
	}
	if t.hasPolled(t.routing.Current, w.queue()) {
		return t.routing.Current
	}
	return ""
}

// runTask reports whether a worker took the workflow's task, and it succeeded.
func (t *Temporal) runTask(w *workflowState) bool {
	buildID := t.destination(w)
	if !t.served(buildID, w.queue()) {
		return false
	}
	if w.start.Stuck || (w.gate == nil && t.behaviours[buildID].Stuck) {
		if w.stuckSince.IsZero() {
			w.stuckSince = t.now
		}
		return false
	}
	w.BuildID, w.Pinned = buildID, w.Pinned || (buildID != "" && !w.start.AutoUpgrade)
	w.begun, w.stuckSince = true, time.Time{}
	return true
}

// dispatch hands out the tasks that wait: first ones, and retries.
func (t *Temporal) dispatch() {
	t.open = slices.DeleteFunc(t.open, func(w *workflowState) bool { return !w.running() })
	for _, w := range t.open {
		if (!w.begun || !w.stuckSince.IsZero()) && t.runTask(w) && w.gate != nil {
			w.gate.begunAt = t.now
		}
	}
}

func (t *Temporal) finish(w *workflowState) bool {
	if !w.running() || !t.runTask(w) {
		return false
	}
	w.Status, w.ClosedAt = Completed, t.now
	if w.start.Fails || (w.gate == nil && t.behaviours[w.BuildID].Fails) {
		w.Status = Failed
	}
	return true
}

// heldAt reports whether a pinned workflow ran on the version at a time since the last call.
func (t *Temporal) heldAt(buildID string, at time.Time) bool {
	return slices.ContainsFunc(t.open, func(w *workflowState) bool {
		return w.Pinned && w.BuildID == buildID && (w.running() || w.ClosedAt.After(at))
	})
}

func (t *Temporal) countPinned(buildIDs []string) map[string]int64 {
	counts := make(map[string]int64, len(buildIDs))
	for _, buildID := range buildIDs {
		counts[buildID] = 0
	}
	for _, w := range t.open {
		if _, asked := counts[w.BuildID]; asked && w.running() && w.Pinned {
			counts[w.BuildID]++
		}
	}
	return counts
}

func (t *Temporal) countOutcomes(buildID string, queues []string, since time.Time) (outcomes v1alpha1.Outcomes) {
	for _, w := range t.workflows {
		if w.BuildID != buildID || w.isGate() || w.StartedAt.Before(since) || (buildID == "" && !slices.Contains(queues, w.Queue)) {
			continue
		}
		outcomes.Started++
		if w.Status == Failed || w.Status == TimedOut {
			outcomes.Failed++
		}
	}
	return outcomes
}

func (t *Temporal) countStuck(queues []string, exceptBuildID string, since time.Time) (count int64) {
	for _, w := range t.open {
		reported := w.running() && !w.stuckSince.IsZero() && t.now.Sub(w.stuckSince) >= t.StuckAfter
		excepted := w.isGate() || (w.Pinned && w.BuildID == exceptBuildID)
		if reported && !excepted && slices.Contains(queues, w.Queue) && !w.StartedAt.Before(since) {
			count++
		}
	}
	return count
}
