package detectors

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// GateIDPrefix starts the ID of every gate workflow.
const GateIDPrefix = "shiftwork-gate:"

// detectGates runs the gate that is due on each of the target's workflow
// queues, and holds traffic until every run has completed.
func detectGates(s *State) (r Result) {
	v := s.Candidate()
	if v == nil || v.Memory.Halt != nil {
		return r
	}
	gate, percent := s.dueGate(v)
	if gate == nil {
		return r
	}
	queues := s.gateQueues(v)
	if len(queues) == 0 {
		if v.Registered() && v.Queues.Known {
			r.Poll(s, v.About(TopicQueues), v.Queues.Attempt, backoff(s.Now.Sub(v.rolloutSince()), 100*time.Millisecond, s.Pace))
		}
		r.Hold(ActionRise, v1alpha1.ReasonWaitingForGate, "Gate %s cannot start until %s polls a workflow queue.", gate.WorkflowType, v.BuildID)
		return r
	}
	waiting := false
	for _, queue := range queues {
		start := StartGate{BuildID: v.BuildID, Queue: queue, WorkflowID: s.gateID(v, percent, queue), Gate: gate}
		if !slices.Contains(v.Memory.Rollout.PassedGates, start.WorkflowID) {
			waiting = true
			r.followGate(s, v, start)
		}
	}
	switch {
	case waiting && v.Gate.Problem != "":
		r.hold(Failing, ActionRise, v1alpha1.ReasonTemporalStateFetchFailed, "Gate %s of %s cannot be read: %s.", gate.WorkflowType, v.BuildID, v.Gate.Problem)
	case waiting:
		r.Hold(ActionRise, v1alpha1.ReasonWaitingForGate, "Waiting for gate %s to complete on %s.", gate.WorkflowType, v.BuildID)
	}
	return r
}

func (r *Result) followGate(s *State, v *Version, start StartGate) {
	name := fmt.Sprintf("%s on %s, queue %s", start.Gate.WorkflowType, v.BuildID, start.Queue)
	i := slices.IndexFunc(v.Gate.Value, func(run GateRun) bool { return run.WorkflowID == start.WorkflowID })
	if i < 0 {
		r.Propose(start, "Started gate %s.", name)
		return
	}
	switch run := v.Gate.Value[i]; run.Status {
	case GateRunning:
		r.Poll(s, v.About(TopicGate), v.Gate.Attempt, backoff(s.Now.Sub(run.StartedAt), 50*time.Millisecond, 5*time.Second))
	case GateCompleted:
		r.Propose(PassGate{v.BuildID, run.WorkflowID}, "Gate %s, has passed.", name)
	default:
		// The failure's own text is left out: it may repeat a Secret's input.
		message := fmt.Sprintf("Gate %s, ended as %s; see workflow %s.", name, run.Status, run.WorkflowID)
		r.Propose(Halt{v.BuildID, HaltMemory{Reason: v1alpha1.ReasonGateFailed, Message: message}}, "%s", message)
	}
}

// dueGate returns the gate before any traffic, or the present step's with its percentage.
func (s *State) dueGate(v *Version) (*v1alpha1.Gate, int32) {
	switch p := s.Position(); {
	case p.Shortcut == ShortcutRollback:
		return nil, 0
	case p.Step >= 0:
		return s.Spec.Steps[p.Step].Gate, s.Spec.Steps[p.Step].Percent
	case s.Routing.Value.Ramping(v.BuildID):
		return nil, 0
	}
	return s.Spec.Gate, 0
}

// gateID is the same on every pass, so that a gate runs once whatever crashes,
// and new for each attempt, since Temporal refuses an ID that has closed.
func (s *State) gateID(v *Version, percent int32, queue string) string {
	sum := sha256.Sum256([]byte(v.Revision + "\x00" + queue))
	return fmt.Sprintf("%s%s:%s:%d:%d:%x", GateIDPrefix, s.TemporalName(), v.BuildID, v.Memory.Attempt+1, percent, sum[:4])
}

func (s *State) gateQueues(v *Version) []string {
	return slices.DeleteFunc(v.WorkflowQueues(), func(name string) bool { return s.ignored(Queue{Name: name}) })
}

// WorkflowQueues names the workflow queues that the version has polled.
func (v *Version) WorkflowQueues() (names []string) {
	for _, q := range v.Queues.Value {
		if q.Type == WorkflowQueue {
			names = append(names, q.Name)
		}
	}
	return names
}
