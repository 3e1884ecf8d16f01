package detectors

import (
	"math"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Posture is how a version's objects should be rendered at present.
type Posture struct {
	Role v1alpha1.Role
	// Asleep versions have Deployments and nothing attached. Retired ones have neither.
	Asleep, Retired bool
	// Floors is, by group, the Pods that the rollout needs an autoscaler to keep.
	Floors map[string]int32
}

// Posture returns how the version's objects should be rendered.
func (s *State) Posture(v *Version) Posture {
	routing := s.Routing.Value
	switch {
	case routing.Current == v.BuildID:
		// It must be able to take all work back, however little a ramp leaves it.
		if target := s.Candidate(); target != nil && routing.Ramping(target.BuildID) {
			return Posture{Role: v1alpha1.RoleCurrent, Floors: target.Memory.Rollout.Peak}
		}
		return Posture{Role: v1alpha1.RoleCurrent}
	case v.BuildID == s.Target:
		p := s.Position()
		floors := make(map[string]int32, len(v.Groups))
		for i := range v.Groups {
			floors[v.Groups[i].Name] = shareOf(s.incumbentPods(v, &v.Groups[i]), max(p.Share, p.Next))
		}
		return Posture{Role: v1alpha1.RoleRamping, Floors: floors}
	case routing.Ramping(v.BuildID):
		return Posture{Role: v1alpha1.RoleRamping}
	case s.asleep(v):
		return Posture{Role: v1alpha1.RoleDraining, Asleep: true, Retired: !v.Memory.RetiredAt.IsZero()}
	case !s.Routing.Known && !routing.Exists:
		return Posture{Role: v1alpha1.RoleCurrent} // any of them may be
	}
	return Posture{Role: v1alpha1.RoleDraining}
}

// inService reports whether the version has, or is about to get, work that needs no count to prove.
func (s *State) inService(v *Version) bool {
	return v.BuildID == s.Target || s.Routing.Value.Routes(v.BuildID) || (v.State == v1alpha1.VersionDraining && !s.drainageStalled(v))
}

// drainageStalled reports whether Draining is a word that Temporal has stopped
// keeping up to date. The operator's own counts then decide, as for a drained version.
func (s *State) drainageStalled(v *Version) bool {
	record := s.Routing.Value.Record(v.BuildID)
	switch {
	case record == nil || record.State != v1alpha1.VersionDraining:
		return false
	case !s.Routing.Known:
		return !v.Memory.AsleepSince.IsZero() // the word is only an old status's
	}
	checked := latest(record.CheckedAt, record.DeactivatedAt)
	return !checked.IsZero() && s.Routing.Value.DescribedAt.Sub(checked) > drainagePatience
}

// asleep discounts a mark from before the version last had traffic.
func (s *State) asleep(v *Version) bool {
	if v.Memory.AsleepSince.IsZero() || s.inService(v) {
		return false
	}
	record := s.Routing.Value.Record(v.BuildID)
	return record == nil || !v.Memory.AsleepSince.Before(record.DeactivatedAt)
}

// incumbentPods is how many Pods of this group it takes to carry all new work.
func (s *State) incumbentPods(v *Version, g *Group) int32 {
	pods := v.Memory.Rollout.Peak[g.Name]
	current := s.Version(s.Routing.Value.Current)
	if current == nil {
		return pods
	}
	for _, other := range current.Groups {
		// A new group may be taking over from any group that is gone.
		renamed := current.Group(g.Name) == nil && v.Group(other.Name) == nil
		if (other.Name == g.Name || renamed) && other.Deployment != nil {
			pods = max(pods, other.Deployment.Replicas)
		}
	}
	return pods
}

// podsFor is how many ready Pods the target's group needs for a share of new work.
func (s *State) podsFor(v *Version, g *Group, share float32) int32 {
	switch {
	case g.switchedOff():
		return 0
	case !g.Autoscaled():
		return shareOf(*g.Replicas, share)
	case g.Scaler != nil:
		return max(1, min(shareOf(s.incumbentPods(v, g), share), g.Scaler.Max))
	}
	return shareOf(s.incumbentPods(v, g), share)
}

// shareOf rounds up, to at least one Pod.
func shareOf(pods int32, percent float32) int32 {
	return max(1, int32(math.Ceil(float64(pods)*float64(percent)/100)))
}
