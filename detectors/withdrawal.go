package detectors

import (
	"cmp"
	"fmt"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	// maxSetbacks ends the rollout of a version whose workers keep coming and going.
	maxSetbacks = 3
	// rampPollersEvery is how often a ramping version's pollers are looked at.
	rampPollersEvery = 5 * time.Second
	// silentFor is how long a queue must show no poller. A restarted server shows none until workers reconnect.
	silentFor = 15 * time.Second
)

// detectWithdrawal takes the ramp away from a version that should not have it.
func detectWithdrawal(s *State) (r Result) {
	ramp, v := s.Routing.Value.Ramp, s.Candidate()
	if ramp == nil || s.Target == "" {
		return r
	}
	onTarget := v != nil && ramp.BuildID == v.BuildID
	switch {
	case onTarget && v.Memory.Halt != nil && (s.Spec.Strategy != v1alpha1.Manual || !ramp.ChangedAt.After(v.Memory.Halt.At)):
		r.Propose(ClearRamp{ramp.BuildID}, "Withdrew the ramp of %s. %s", v.BuildID, v.Memory.Halt.Message)
	case s.Spec.Strategy == v1alpha1.Manual: // the ramp is a person's
	case !onTarget:
		r.Propose(ClearRamp{ramp.BuildID}, "Withdrew the ramp of %s, since the spec asks for %s.", cmp.Or(ramp.BuildID, "unversioned workers"), s.Target)
	case s.Routing.Known && !s.ForeignManager():
		r.Poll(s, v.About(TopicPollers), v.Pollers.Attempt, s.slowWhenParked(rampPollersEvery))
		if why := s.unfit(v, ramp.Percent); why != "" {
			r.withdrawUnfit(s, v, why)
		}
	}
	return r
}

func (r *Result) withdrawUnfit(s *State, v *Version, why string) {
	r.Propose(ClearRamp{v.BuildID}, "Withdrew the ramp of %s, since %s.", v.BuildID, why)
	rollout := v.Memory.Rollout
	switch {
	case !rollout.SetbackAt.Before(s.Routing.Value.Ramp.Since): // this ramp's has been noted
	case rollout.Setbacks+1 >= maxSetbacks:
		message := fmt.Sprintf("%s lost its workers %d times while it ramped.", v.BuildID, maxSetbacks)
		r.Propose(Halt{v.BuildID, HaltMemory{Reason: v1alpha1.ReasonUnstable, Message: message}}, "%s", message)
	default:
		r.Propose(NoteSetback{v.BuildID}, "%s starts its steps again once its workers are back.", v.BuildID)
	}
}

// unfit says why the version cannot carry its share. Losing up to half of the
// Pods for it is borne, so that an eviction does not restart a rollout.
func (s *State) unfit(v *Version, share float32) string {
	for i := range v.Groups {
		g := &v.Groups[i]
		// One that has lost none is not failing, though the need may just have risen.
		if (g.Ready() == 0 || g.Lost > g.Ready()) && 2*g.Ready() < s.podsFor(v, g, share) {
			return fmt.Sprintf("%s has %d ready Pods", describe(v, g), g.Ready())
		}
	}
	// A worker whose activity slots are all taken stops polling for more, and is not dead.
	busy := func(q Queue) bool { return q.Type != WorkflowQueue || v.polls(q) }
	if silent := s.queuesWithout(v.Queues.Value, busy); len(silent) > 0 && v.Pollers.Known && v.Pollers.At.Sub(v.PollersSince) >= silentFor && v.Pollers.Problem == "" {
		return "none of its workers polls " + list(silent)
	}
	return ""
}
