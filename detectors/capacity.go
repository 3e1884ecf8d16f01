package detectors

import (
	"cmp"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectCapacity lets traffic rise only when the target has the Pods to carry it.
func detectCapacity(s *State) (r Result) {
	v := s.Candidate()
	if v == nil || v.Memory.Halt != nil {
		return r
	}
	p := s.Position()
	for i := range v.Groups {
		g := &v.Groups[i]
		if pods := s.incumbentPods(v, g); g.Autoscaled() && pods > max(1, v.Memory.Rollout.Peak[g.Name]) {
			r.Propose(NotePeak{v.BuildID, g.Name, pods}, "%s needs %d Pods to carry all new work.", describe(v, g), pods)
		}
	}
	g := s.shortGroup(v, p)
	if g == nil || (!p.approved(v) && s.Now.Before(p.EndsAt)) {
		return r
	}
	blocks, reason := ActionRise, v1alpha1.ReasonWaitingForCapacity
	if v.readySince().IsZero() || g.updating() { // an earlier template's Pod must not run the gate
		blocks, reason = ActionRise|ActionGate, v1alpha1.ReasonWaitingForPollers
	}
	since := latest(v.rolloutSince(), p.EndsAt)
	if !r.reached(s, s.explainAt(since)) && p.Share == 0 {
		r.Holds = append(r.Holds, startingUp(v, blocks))
		return r
	}
	r.Poll(s, v.About(TopicPodTrouble), v.PodTrouble.Attempt, backoff(s.Now.Sub(since), 2*time.Second, time.Minute))
	if g.updating() {
		r.Hold(blocks, reason, "The Pods of %s are being replaced before its traffic rises: %s.", describe(v, g), cmp.Or(podTrouble(v, g), "the new ones are starting"))
		return r
	}
	r.Hold(blocks, reason, "%s has %d of the %d ready Pods that it needs before its traffic rises: %s.",
		describe(v, g), g.Ready(), s.podsFor(v, g, p.Next), cmp.Or(podTrouble(v, g), "they are starting"))
	return r
}

func startingUp(v *Version, blocks Action) Hold {
	return Hold{Blocks: blocks, Reason: v1alpha1.ReasonWaitingForPollers, Message: "Waiting for the workers of " + v.BuildID + " to be ready and to poll."}
}

// shortGroup returns a group with too few ready Pods for the next share, or with Pods to replace, or nil.
func (s *State) shortGroup(v *Version, p Position) *Group {
	for i := range v.Groups {
		if g := &v.Groups[i]; g.Ready() < s.podsFor(v, g, p.Next) || g.updating() {
			return g
		}
	}
	return nil
}

// readySince is zero unless every group that should have Pods has a ready one.
func (v *Version) readySince() (since time.Time) {
	for i := range v.Groups {
		switch g := &v.Groups[i]; {
		case g.switchedOff():
		case g.Ready() == 0:
			return time.Time{}
		default:
			since = latest(since, v.CutAt, g.Deployment.Since)
		}
	}
	return since
}

// podTrouble says what keeps a group's Pods from being ready, if that is known.
func podTrouble(v *Version, g *Group) string {
	if g.Deployment == nil {
		return "its Deployment does not exist"
	}
	return cmp.Or(g.Deployment.Failure, v.PodTrouble.Value)
}
