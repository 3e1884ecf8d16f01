package detectors

import (
	"cmp"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectDeadline reports a target that has waited too long for its workers.
// Like a Deployment's deadline it blocks nothing: if the workers come, the rollout goes on.
// Time spent in a step's pause, or waiting for a person, does not count.
func detectDeadline(s *State) (r Result) {
	v, p := s.Candidate(), s.Position()
	if v == nil || v.Memory.Halt != nil || !s.Routing.Known || v.Memory.Rollout.Paused || s.awaitsApproval(v, p) {
		return r
	}
	since := latest(v.rolloutSince(), v.Memory.Rollout.MovedAt, v.Memory.Rollout.SetbackAt, s.Routing.Value.CurrentSince)
	if !p.approved(v) {
		since = latest(since, p.EndsAt)
	}
	cause := s.pollerTrouble(v)
	switch g := s.shortGroup(v, p); {
	case g != nil:
		cause = cmp.Or(podTrouble(v, g), "too few of its Pods are ready")
		if v.Registered() {
			since = latest(since, g.LostAt)
		}
		if v.Registered() && g.Deployment != nil && !g.Deployment.Available {
			since = latest(since, g.Deployment.Since) // it had its Pods until then
		}
	case s.atVersionLimit():
		cause = "Temporal's cap on versions is taken up by " + s.occupants()
	case len(s.silentQueues(v)) > 0:
		since = latest(since, v.PollersSince)
	case cause == "" && s.Spec.Gate != nil && v.Queues.Known && p.Share == 0 && len(s.gateQueues(v)) == 0:
		cause = "it polls no workflow queue for its gate to run on"
	}
	if cause != "" && r.reached(s, since.Add(s.Spec.ProgressDeadline)) {
		r.hold(Stalled, 0, v1alpha1.ReasonDeadlineExceeded,
			"%s has made no progress for %s: %s. Mend that and the rollout goes on, or push another build.", v.BuildID, s.Spec.ProgressDeadline, cause)
	}
	return r
}
