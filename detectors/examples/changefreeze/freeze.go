// Package changefreeze is an example detector. It keeps traffic from moving to a new version during a change freeze.
package changefreeze

import (
	"time"

	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Freeze holds rollouts from one time until another. Rollbacks, withdrawals and repairs go on.
type Freeze struct {
	From, Until time.Time
}

// Name implements detectors.ChangeDetector.
func (Freeze) Name() string { return "change-freeze" }

// Detect implements detectors.ChangeDetector.
func (f Freeze) Detect(s *detectors.State) (r detectors.Result) {
	frozen := !s.Now.Before(f.From) && s.Now.Before(f.Until)
	if !frozen || s.Candidate() == nil || s.Position().Shortcut == detectors.ShortcutRollback {
		return r
	}
	r.Hold(detectors.ActionRise, "ChangeFreeze", "%s gets no more traffic until the change freeze ends, on %s.", s.Target, f.Until.Format(time.DateOnly))
	r.LookAgainAt(f.Until)
	return r
}
