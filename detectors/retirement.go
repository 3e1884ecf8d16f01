package detectors

import (
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	// UnknownFor is how long Temporal must deny a version, or a deployment, before that is believed.
	UnknownFor = 5 * time.Minute
	// CleanupPatience is how long deleting a record may usually take. Temporal
	// refuses for five minutes after the last poll.
	CleanupPatience = 15 * time.Minute
	// drainagePatience is five of Temporal's checks on a draining version.
	drainagePatience = 15 * time.Minute
)

// detectRetirement takes an unused version through sleep, retirement and the
// deletion of its record and revision, and wakes it if work comes back. Neither
// Drained nor Inactive proves a version unused, so each step follows a fresh
// count of the running workflows pinned to it.
func detectRetirement(s *State) (r Result) {
	if !s.Routing.Known {
		return r
	}
	s = s.forRemoval()
	evictee := s.evictee()
	for i := range s.Versions {
		v := &s.Versions[i]
		marked := !v.Memory.AsleepSince.IsZero()
		switch {
		case v.Revision == "":
		case marked && !s.asleep(v), v.Memory.InUse && s.inService(v):
			r.Propose(Wake{BuildID: v.BuildID}, "Woke %s, since it is in service again.", v.BuildID)
		case !s.inService(v) && !r.watchForWork(s, v):
			if sunset, ok := r.sunsetOf(s, v); ok {
				if v == evictee || s.Deleting != "" {
					sunset.scaledown, sunset.delete = 0, 0
				}
				r.retire(s, v, sunset)
			}
		}
	}
	return r
}

// watchForWork reports whether pinned workflows keep the version awake.
func (r *Result) watchForWork(s *State, v *Version) bool {
	if v.Memory.InUse || s.asleep(v) {
		r.Poll(s, v.About(TopicPinned), v.Pinned.Attempt, s.Pace)
	}
	busy := v.Pinned.Value > 0
	switch {
	case busy && !v.Memory.InUse:
		r.Propose(Wake{v.BuildID, true}, "Keeping the workers of %s, since %d running workflows are pinned to it.", v.BuildID, v.Pinned.Value)
	case !busy && v.Memory.InUse && s.Fresh(v.Pinned.Attempt):
		r.Propose(NoteIdle{v.BuildID}, "The workflows pinned to %s have finished, so its sunset starts again.", v.BuildID)
	}
	if v.Pinned.Problem != "" {
		r.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonCleanupFailed, "%s is not retired, since its workflows cannot be counted: %s.", v.BuildID, v.Pinned.Problem)
	}
	return busy || v.Memory.InUse
}

type sunset struct {
	from              time.Time
	scaledown, delete time.Duration
}

// sunsetOf times the retirement of a version that is out of service. It is not ok while its state is in doubt.
func (r *Result) sunsetOf(s *State, v *Version) (sunset, bool) {
	routing := s.Routing.Value
	usual := sunset{from: v.Memory.IdleSince, scaledown: s.Spec.ScaledownDelay, delete: s.Spec.DeleteDelay}
	record := routing.Record(v.BuildID)
	switch {
	case !routing.Exists && s.Deleting == "":
		return sunset{}, false
	case !v.Memory.RetiredAt.IsZero():
		return sunset{}, true
	case record == nil && v.Elsewhere != "":
		r.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonCleanupFailed, "%s is kept, since its workers use %s and this Temporal server does not know it. "+
			"Once its workflows on that server have finished, give that connection this server's address.", v.BuildID, v.Elsewhere)
		return sunset{}, false
	case v.State == v1alpha1.VersionUnknown:
		usual.from = latest(usual.from, v.UnknownSince)
		return usual, r.reached(s, v.UnknownSince.Add(UnknownFor))
	case record == nil || (record.ActivatedAt.IsZero() && v.State != v1alpha1.VersionDrained):
		return sunset{}, true // it never had traffic, so there are no closed workflows to query
	case s.drainageStalled(v):
		usual.from = latest(usual.from, latest(record.CheckedAt, record.DeactivatedAt).Add(drainagePatience))
		return usual, true
	}
	usual.from = latest(usual.from, record.DrainedAt, record.DeactivatedAt)
	return usual, v.State == v1alpha1.VersionDrained
}

func (r *Result) retire(s *State, v *Version, sunset sunset) {
	hasPods := func(g Group) bool { return g.Deployment != nil && g.Deployment.Replicas > 0 }
	retired := !v.Memory.RetiredAt.IsZero()
	switch {
	case !s.asleep(v):
		if r.reached(s, sunset.from.Add(sunset.scaledown)) && r.provenUnused(s, v) {
			r.Propose(Sleep{v.BuildID}, "No running workflow is pinned to %s, so it is being scaled down.", v.BuildID)
		}
	case !retired && slices.ContainsFunc(v.Groups, func(g Group) bool { return g.ScalerLive }):
		r.LookAgainAt(s.Now.Add(10 * time.Second)) // its autoscaler goes first, or it would bring the Pods back
	case !retired && slices.ContainsFunc(v.Groups, hasPods) && !r.reached(s, v.Memory.AsleepSince.Add(max(sunset.delete, time.Minute))):
		// Where an admission policy forbids zero replicas, the deletion still comes.
		for i := range v.Groups {
			if g := &v.Groups[i]; hasPods(*g) && r.provenUnused(s, v) {
				r.Propose(ScaleToZero{v.BuildID, g.Name}, "Scaled %s to zero.", describe(v, g))
			}
		}
	case !retired || v.Objects > 0:
		if r.reached(s, v.Memory.AsleepSince.Add(sunset.delete)) && r.provenUnused(s, v) {
			r.Propose(Retire{v.BuildID}, "Retired %s and deleted its Deployments.", v.BuildID)
		}
	default:
		r.cleanUp(s, v)
	}
}

// cleanUp keeps the revision for as long as Temporal lists the version, since a workflow can be pinned to it until then.
func (r *Result) cleanUp(s *State, v *Version) {
	listed := s.Routing.Value.Record(v.BuildID) != nil
	giveUp := s.Deleting != "" && (s.ForeignManager() || r.reached(s, v.Memory.RetiredAt.Add(CleanupPatience)))
	switch {
	case listed && !giveUp && s.ForeignManager(), !r.provenUnused(s, v):
	case listed && !giveUp:
		r.Propose(DeleteRecord{v.BuildID, s.drainageStalled(v)}, "Deleted version %s from Temporal.", v.BuildID)
	default:
		r.Propose(Forget{v.BuildID}, "Deleted the revision of %s; nothing of it is left in the cluster.", v.BuildID)
	}
}

// provenUnused needs a fresh count of zero, and for a version that the listing lacks, a second opinion.
func (r *Result) provenUnused(s *State, v *Version) bool {
	unused := r.Need(s, v.About(TopicPinned), v.Pinned.Attempt) && v.Pinned.Value == 0
	if s.Routing.Value.Record(v.BuildID) != nil {
		return unused
	}
	if len(v.Queues.Value) > 0 && s.Fresh(v.Queues.Attempt) {
		r.Poll(s, AskRouting, s.Routing.Attempt, 5*time.Second)
	}
	return r.Need(s, v.About(TopicQueues), v.Queues.Attempt) && len(v.Queues.Value) == 0 && unused
}
