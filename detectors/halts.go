package detectors

import (
	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectHalts keeps a stopped or paused rollout where it is.
func detectHalts(s *State) (r Result) {
	if current := s.Version(s.Routing.Value.Current); current != nil && current.Memory.steered() && s.Routing.Known {
		r.Propose(Conclude{current.BuildID}, "%s is current, so what was asked of its rollout is done with.", current.BuildID)
	}
	switch v := s.Candidate(); {
	case v == nil:
	case v.Memory.Halt != nil:
		r.hold(Stalled, ActionRise|ActionGate, v.Memory.Halt.Reason,
			"%s It gets no new work. Push a fixed build, or try it again: %s", v.Memory.Halt.Message, s.command(v1alpha1.VerbRetry))
	case v.Memory.Rollout.Paused:
		r.Hold(ActionRise, v1alpha1.ReasonPaused, "The rollout of %s is paused. To go on: %s", v.BuildID, s.command(v1alpha1.VerbResume))
	}
	return r
}

// command is the plain kubectl command for a request about the target.
func (s *State) command(verb v1alpha1.Verb) string {
	return "kubectl annotate wd " + s.kubectlArgs() + " --overwrite " + verb.Annotation() + "=" + s.Target
}
