package detectors

import (
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// blipFor is how long reads of Temporal may fail before Ready says so.
const blipFor = 3 * time.Second

// detectPrerequisites keeps Temporal's routing in view, and holds whatever
// would act on a view that is missing or old.
func detectPrerequisites(s *State) (r Result) {
	r.Holds = append(r.Holds, s.Faults...)

	every := s.Pace
	if s.Target != s.Routing.Value.Current && s.Routing.Problem != "" {
		every = 0 // a rollout or a deletion is waiting for Temporal's return
	}
	r.Poll(s, AskRouting, s.Routing.Attempt, every)

	switch {
	case s.Routing.Problem != "":
		severity := Waiting
		if !s.Routing.Known || r.reached(s, s.Routing.FailingSince.Add(blipFor)) {
			severity = Failing
		}
		r.hold(severity, ActionInformed, v1alpha1.ReasonTemporalStateFetchFailed,
			"Temporal cannot be read: %s. Running workers are kept, and nothing is rolled out or retired until it answers.", s.Routing.Problem)
	case !s.Routing.Known:
		r.Hold(ActionInformed, v1alpha1.ReasonWaitingForPollers, "Waiting for Temporal's first answer.")
	default:
		before := ActionInformed &^ (ActionCut | ActionGate)
		// A rise may rest on any routing that is not overdue. Temporal refuses the write if routing or
		// manager have changed since, and just after a worker registers it keeps a Describe waiting.
		if s.Routing.At.After(s.Inquiry.Add(-s.Pace)) {
			before &^= ActionRise
		}
		r.Check(s.forRemoval(), before, AskRouting, s.Routing.Attempt)
	}
	return r
}
