package detectors

import (
	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectReplicas sizes the versions that are awake.
func detectReplicas(s *State) (r Result) {
	for i := range s.Versions {
		v := &s.Versions[i]
		if v.Revision == "" || s.asleep(v) {
			continue
		}
		for j := range v.Groups {
			g := &v.Groups[j]
			if v.BuildID == s.Target && g.Replicas != nil && g.Scaler != nil && len(r.Notices) == 0 {
				r.Notice(v1alpha1.ConditionScalingConflict, v1alpha1.ReasonReplicasIgnored,
					"replicas is set and a WorkerResourceTemplate attaches an autoscaler. The autoscaler owns the count; remove replicas.")
			}
			if want := s.Replicas(v, g); g.Deployment != nil && want != g.Deployment.Replicas {
				r.Propose(Scale{v.BuildID, g.Name, want}, "Scaled %s from %d to %d.", describe(v, g), g.Deployment.Replicas, want)
			}
		}
	}
	return r
}

// Replicas is the count that a group's Deployment should have, or be created with.
func (s *State) Replicas(v *Version, g *Group) int32 {
	if s.asleep(v) {
		return 0
	}
	live := ptr.Deref(g.Replicas, 0)
	if g.Deployment != nil {
		live = g.Deployment.Replicas
	}
	active := v.BuildID == s.Target || s.Routing.Value.Routes(v.BuildID)
	draining := !active && (v.State == v1alpha1.VersionDraining || v.State == v1alpha1.VersionDrained)
	switch {
	case g.ScalerPaused && g.Deployment != nil:
		return live
	case g.hasScaler() || (active && g.Replicas == nil):
		return s.autoscaledReplicas(v, g, live)
	case active:
		return *g.Replicas
	case draining && g.DrainingReplicas != nil:
		return max(1, *g.DrainingReplicas)
	case draining && g.Replicas != nil:
		return max(1, *g.Replicas)
	}
	return max(1, live)
}

// autoscaledReplicas only ever raises the count, and only to where the
// autoscaler will not lower it again. An HPA ignores a Deployment at zero.
func (s *State) autoscaledReplicas(v *Version, g *Group, live int32) int32 {
	least := int32(1)
	switch {
	case g.Scaler != nil && g.Deployment != nil && (live > 0 || g.Scaler.Min == 0):
		least = 0
	case g.Scaler != nil:
		least = max(1, g.Scaler.Min)
	}
	if v == s.Candidate() && (g.Scaler != nil || !g.ScalerLive) {
		p := s.Position()
		least = max(least, s.podsFor(v, g, max(p.Share, p.Next)))
	}
	return max(live, least)
}
