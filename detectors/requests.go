package detectors

import (
	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

var obeyed = map[v1alpha1.Verb]string{
	v1alpha1.VerbRetry:       "Retrying the rollout of %s, as requested.",
	v1alpha1.VerbResume:      "Resumed the rollout of %s, as requested.",
	v1alpha1.VerbPromote:     "Moving %s on by one step, as requested.",
	v1alpha1.VerbPromoteFull: "Skipping the remaining steps of %s, as requested.",
	v1alpha1.VerbPause:       "Paused the rollout of %s, as requested.",
	v1alpha1.VerbAbort:       "Aborted the rollout of %s, as requested.",
}

// detectRequests moves people's requests from annotations into the version's
// memory, where they outlast a GitOps tool that removes the annotation. A
// request for a Build ID that has not been cut yet waits for it.
func detectRequests(s *State) (r Result) {
	halted := s.Candidate() != nil && s.Candidate().Memory.Halt != nil
	for _, request := range v1alpha1.RequestsIn(s.Annotations) {
		v := s.Version(request.BuildID)
		if v == nil || v.Revision == "" || (request.Stays() && v.Memory.Handled[request.Verb] == request.Value) {
			continue
		}
		r.Hold(ActionRise, v1alpha1.ReasonWaitingForPromotion, "Acting on the request to %s %s.", request.Verb, v.BuildID)
		if !s.Routing.Known && request.Verb == v1alpha1.VerbPromote {
			continue // which step it ends is not known yet
		}
		if why := s.pointless(v, request.Verb, halted); why != "" {
			r.Propose(Obey{Request: request, Ignore: true}, "Ignored the request to %s %s, since %s.", request.Verb, v.BuildID, why)
			continue
		}
		halted = halted && request.Verb != v1alpha1.VerbRetry
		r.Propose(Obey{Request: request, Share: s.Position().Share, Direct: s.Spec.Strategy == v1alpha1.Manual}, obeyed[request.Verb], v.BuildID)
	}
	return r
}

func (s *State) pointless(v *Version, verb v1alpha1.Verb, halted bool) string {
	switch {
	case v.BuildID != s.Target:
		return "it is not the target"
	case v != s.Candidate():
		return "it is already current"
	case halted && verb != v1alpha1.VerbRetry:
		return "its rollout has stopped; retry it first"
	}
	return ""
}
