package detectors

import "time"

const (
	// explainAfter is how long a wait is usual. Until then its message stays the
	// same, which spares writes to status, and Pods are not read.
	explainAfter = 10 * time.Second
	// startsWithin is the same in a rush, and so how long a rollout counts towards one.
	startsWithin = time.Minute
)

// StartingUntil is when the rollout stops counting towards a rush, or zero if
// it does not count: it has traffic, waits for a person, or began too long ago.
func (s *State) StartingUntil() time.Time {
	v := s.Candidate()
	if v == nil || v.Memory.Halt != nil || s.Routing.Value.Ramping(v.BuildID) || s.Parked() {
		return time.Time{}
	}
	if until := v.rolloutSince().Add(min(startsWithin, s.Spec.ProgressDeadline/2)); s.Now.Before(until) {
		return until
	}
	return time.Time{}
}

// explainAt is when a wait that began at since stops being usual. One that was explained before a rush stays so.
func (s *State) explainAt(since time.Time) time.Time {
	at := since.Add(min(explainAfter, s.Spec.ProgressDeadline/2))
	if !s.RushSince.IsZero() && s.RushSince.Before(at) {
		return latest(at, s.StartingUntil())
	}
	return at
}
