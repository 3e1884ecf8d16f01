package detectors

import (
	"cmp"
	"fmt"
	"slices"
)

// Plan is the detectors' results, combined. Its Changes are those that may be
// made now, in the order to make them, with at most one routing change. Its
// Holds are sorted with the one to show first.
type Plan struct {
	Result
	// Held are the changes that a hold blocks.
	Held []Proposal
	// Postponed are the changes that wait for the answer to a Check.
	Postponed []Proposal
}

// Detect runs the detectors on one State.
func Detect(s *State, detectors []ChangeDetector) Plan {
	var all Result
	for _, detector := range detectors {
		all.merge(detector.Name(), detectSafely(s, detector))
	}
	var blocked Action
	for _, hold := range all.Holds {
		blocked |= hold.Blocks &^ ActionRepair
	}
	slices.SortStableFunc(all.Holds, func(a, b Hold) int { return cmp.Compare(b.rank(), a.rank()) })
	slices.SortStableFunc(all.Changes, func(a, b Proposal) int { return cmp.Compare(a.Change.Action(), b.Change.Action()) })

	plan := Plan{Result: all}
	plan.Changes = nil
	routed := false
	for _, proposal := range all.Changes {
		action := proposal.Change.Action()
		offTarget := action&ActionRise != 0 && proposal.Change.Version() != s.Target
		if action&blocked != 0 || offTarget || (routed && action&ActionRouting != 0) {
			plan.Held = append(plan.Held, proposal)
			continue
		}
		routed = routed || action&ActionRouting != 0
		if plan.check(action) {
			plan.Changes = append(plan.Changes, proposal)
		} else {
			plan.Postponed = append(plan.Postponed, proposal)
		}
	}
	return plan
}

// rank puts a hold that only describes the rollout after those that block it.
func (h Hold) rank() int {
	if h.Severity == Waiting && h.Blocks == 0 {
		return -1
	}
	return int(h.Severity)
}

// check puts the questions that come before an action, and reports whether there were none.
func (p *Plan) check(action Action) bool {
	none := true
	for _, check := range p.Checks {
		if check.Before&action != 0 {
			p.ask(check.Question)
			none = false
		}
	}
	return none
}

// detectSafely turns a detector's panic into a hold: what it would have blocked is unknown.
func detectSafely(s *State, detector ChangeDetector) (r Result) {
	defer func() {
		if cause := recover(); cause != nil {
			r = Result{Holds: []Hold{{
				Blocks: ActionCut | ActionRise | ActionRetire | ActionCleanup, Severity: Failing, Reason: "DetectorFailed",
				Message: fmt.Sprintf("Detector %q panicked: %v. Running versions are kept as they are.", detector.Name(), cause),
			}}}
		}
	}()
	r = detector.Detect(s)
	if slices.ContainsFunc(r.Changes, func(p Proposal) bool { return p.Change == nil }) {
		panic("it proposed a nil Change")
	}
	return r
}

func (r *Result) merge(detector string, other Result) {
	for _, proposal := range other.Changes {
		proposal.Detector = detector
		r.Changes = append(r.Changes, proposal)
	}
	for _, hold := range other.Holds {
		hold.Detector = detector
		r.Holds = append(r.Holds, hold)
	}
	for _, question := range other.Questions {
		r.ask(question)
	}
	r.Notices = append(r.Notices, other.Notices...)
	r.Checks = append(r.Checks, other.Checks...)
	r.LookAgainAt(other.LookAgain)
	r.ExpectWorkers = cmp.Or(r.ExpectWorkers, other.ExpectWorkers)
}
