package detectors

import (
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Position is where a rollout stands. It follows from Temporal's routing, so
// it survives a restart and picks up from wherever a person left the ramp.
type Position struct {
	// Share is the target's percentage of new work.
	Share float32
	// Next is its next percentage: 100 to become current, 0 when the operator will not raise it.
	Next float32
	// Step indexes Spec.Steps. It is -1 before the first, and when steps are skipped.
	Step int
	// EndsAt is when that step's pause is over.
	EndsAt time.Time
	// Shortcut says why the steps are skipped, if they are.
	Shortcut Shortcut
}

// Shortcut is a reason to skip the steps, worded to end a sentence.
type Shortcut string

// The shortcuts.
const (
	ShortcutRollback  Shortcut = "it was current within the rollback window"
	ShortcutRequested Shortcut = "someone asked to promote it fully"
	ShortcutAllAtOnce Shortcut = "the strategy is AllAtOnce"
	ShortcutFirst     Shortcut = "no other workers serve its queues"
)

// Position returns where the rollout of the target stands.
func (s *State) Position() Position {
	p := Position{Step: -1}
	v := s.Candidate()
	if v == nil {
		return p
	}
	ramp := s.Routing.Value.Ramp
	if s.Routing.Value.Ramping(v.BuildID) {
		p.Share = ramp.Percent
	}
	if v.Memory.Halt != nil || (s.Spec.Strategy == v1alpha1.Manual && !v.Memory.Rollout.Full) {
		return p
	}
	p.Next = 100
	if p.Shortcut = s.shortcut(v); p.Shortcut != "" {
		return p
	}
	for i, step := range s.Spec.Steps {
		if float32(step.Percent) > p.Share {
			p.Next = float32(step.Percent)
			break
		}
		p.Step, p.EndsAt = i, ramp.ChangedAt.Add(step.Pause)
	}
	return p
}

func (s *State) shortcut(v *Version) Shortcut {
	switch {
	case s.recentlyCurrent(v):
		return ShortcutRollback
	case v.Memory.Rollout.Full:
		return ShortcutRequested
	case s.Spec.Strategy == v1alpha1.AllAtOnce:
		return ShortcutAllAtOnce
	case s.strangerIsCurrent() && v.Pollers.Known && !slices.ContainsFunc(v.Pollers.Value, s.isCurrent):
		return ShortcutFirst
	}
	return ""
}

// strangerIsCurrent reports whether new work goes to workers that the operator
// does not run, unversioned ones included. Only their polls show that they exist.
func (s *State) strangerIsCurrent() bool {
	return s.Version(s.Routing.Value.Current) == nil
}

func (s *State) isCurrent(p Poller) bool {
	return p.BuildID == s.Routing.Value.Current
}

// recentlyCurrent reports whether the version was current within the rollback
// window before it became the target again.
func (s *State) recentlyCurrent(v *Version) bool {
	routing := s.Routing.Value
	record := routing.Record(v.BuildID)
	if record == nil || record.CurrentAt.IsZero() || s.Spec.RollbackWindow == 0 {
		return false
	}
	// It stopped being current when the next version started. DeactivatedAt alone
	// would also count a later ramp.
	until := routing.CurrentSince
	ends := []time.Time{record.DeactivatedAt}
	for _, other := range routing.Records {
		ends = append(ends, other.CurrentAt)
	}
	for _, end := range ends {
		if end.After(record.CurrentAt) && end.Before(until) {
			until = end
		}
	}
	wantedAt := v.rolloutSince()
	if wantedAt.Before(record.CurrentAt) {
		wantedAt = s.Now // it stayed the target while a person routed away from it
	}
	return wantedAt.Sub(until) <= s.Spec.RollbackWindow
}

// rolloutSince is when the present attempt to roll the version out began.
func (v *Version) rolloutSince() time.Time {
	return latest(v.CutAt, v.Memory.Rollout.Since)
}

// Parked reports whether the rollout waits for a person, which may take days.
func (s *State) Parked() bool {
	v, p := s.Candidate(), s.Position()
	return v != nil && (p.Next == 0 || s.ForeignManager() || !s.Now.Before(p.EndsAt) && (v.Memory.Rollout.Paused || s.awaitsApproval(v, p)))
}

// slowWhenParked stretches the interval of a ramp's watch. It still runs, since the ramp still has traffic.
func (s *State) slowWhenParked(every time.Duration) time.Duration {
	if !s.Parked() {
		return every
	}
	return max(every, backoff(s.Now.Sub(s.Routing.Value.Ramp.ChangedAt)/5, every, max(s.Pace, 2*time.Minute)))
}

// awaitsApproval reports whether only a person can end the step that the version is at.
func (s *State) awaitsApproval(v *Version, p Position) bool {
	return p.Step >= 0 && s.Spec.Steps[p.Step].RequireApproval && !p.approved(v)
}

// approved reports whether a person has ended the step that the version is at.
func (p Position) approved(v *Version) bool {
	return p.Step >= 0 && v.Memory.Rollout.Approved >= p.Share
}
