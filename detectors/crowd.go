package detectors

import "time"

const (
	// explainAfter is how long a wait is usual. Until then its message stays the
	// same, which spares writes to status, and Pods are not read.
	explainAfter = 10 * time.Second
	// explainInCrowdAfter is the most that a crowd makes of that.
	explainInCrowdAfter = time.Minute
)

// Crowd is a time in which many versions are cut, whose rollouts slow each other down.
// It only puts off explaining a wait. No change waits for it.
type Crowd struct {
	Since, Until time.Time
}

// Excuses returns until when a wait that began at since may be put down to the crowd, or zero if it may not.
func (c Crowd) Excuses(since time.Time) time.Time {
	if since.Before(c.Since) || !since.Before(c.Until) {
		return time.Time{}
	}
	return earliest(c.Until, since.Add(explainInCrowdAfter))
}

// explainAt is when a wait that began at since stops being usual.
func (s *State) explainAt(since time.Time) time.Time {
	return earliest(latest(since.Add(explainAfter), s.Crowd.Excuses(since)), since.Add(s.Spec.ProgressDeadline/2))
}
