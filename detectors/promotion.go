package detectors

import (
	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectPromotion proposes the target's next share when its time has come.
// Whether the target is fit for it is for other detectors' holds to say.
func detectPromotion(s *State) (r Result) {
	v, p := s.Candidate(), s.Position()
	if v == nil || v.Memory.Halt != nil {
		return r
	}
	if p.Next == 0 {
		reason := v1alpha1.ReasonWaitingForPromotion
		if p.Share > 0 {
			reason = v1alpha1.ReasonRamping
		}
		first := ""
		if s.Routing.Value.Manager == s.Identity {
			first = " (after " + s.unsetCommand() + ")"
		}
		r.Hold(0, reason, "The strategy is Manual. Route to %s with the temporal CLI%s, or run: %s", v.BuildID, first, s.command(v1alpha1.VerbPromote))
		return r
	}
	if p.Step >= 0 && !p.approved(v) {
		if !r.reached(s, p.EndsAt) {
			r.Hold(0, v1alpha1.ReasonRamping, "%s gets %g%% of new work, at step %d of %d.", v.BuildID, p.Share, p.Step+1, len(s.Spec.Steps))
			return r
		}
		if s.awaitsApproval(v, p) {
			r.Hold(ActionRise, v1alpha1.ReasonWaitingForPromotion, "%s stays at %g%% until someone approves step %d: %s", v.BuildID, p.Share, p.Step+1, s.command(v1alpha1.VerbPromote))
			return r
		}
	}
	switch {
	case p.Next < 100:
		r.Propose(SetRamp{v.BuildID, p.Next}, "Ramped %s to %g%% of new work.", v.BuildID, p.Next)
	case p.Shortcut != "":
		r.Propose(Promote{v.BuildID}, "Made %s current at once, since %s.", v.BuildID, p.Shortcut)
	default:
		r.Propose(Promote{v.BuildID}, "Made %s current, since its last step has ended.", v.BuildID)
	}
	return r
}
