package detectors

import (
	"fmt"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectDeletion ends a deleted WorkerDeployment by its policy. Under Drain it
// stops new routing; Retirement then removes each version as it falls unused.
func detectDeletion(s *State) (r Result) {
	routing := s.Routing.Value
	switch {
	case s.Deleting == "":
	case s.Deleting == v1alpha1.DeletionOrphan:
		r.Propose(Release{Orphan: true}, "Left the workers and the routing in place.")
	case s.Deleting == v1alpha1.DeletionForce:
		r.Propose(Release{}, "Removed the workers without waiting for their workflows.")
	case len(s.Versions) > 0:
		if ramp := routing.Ramp; ramp != nil && s.Version(ramp.BuildID) != nil {
			r.Propose(ClearRamp{ramp.BuildID}, "Withdrew the ramp of %s, since the resource is being deleted.", ramp.BuildID)
		} else if s.Version(routing.Current) != nil {
			r.Propose(Unroute{routing.Current}, "Stopped routing new work to %s, since the resource is being deleted.", routing.Current)
		}
		r.Hold(ActionCut, v1alpha1.ReasonDeleting, "Deletion waits for %s. To stop waiting, set spec.deletionPolicy to Orphan or Force.", list(s.awaited()))
	case s.Routing.At.IsZero() && len(s.Faults) == 0: // Temporal has not been asked yet
	case len(s.Faults) == 0 && s.Routing.Problem == "" && routing.Exists && len(routing.Records) == 0 && !s.ForeignManager():
		r.Propose(DeleteDeployment{}, "Deleted deployment %s from Temporal.", s.TemporalName())
	default:
		r.Propose(Release{}, "No version is left, so the deletion is complete.")
	}
	return r
}

func (s *State) awaited() (waits []string) {
	for i := range s.Versions {
		v := &s.Versions[i]
		wait := "%s to be scaled down"
		switch {
		case s.Routing.Value.Routes(v.BuildID) && s.ForeignManager():
			wait = "the ManagerIdentity's holder to route away from %s, or hand back"
		case s.inService(v) || v.Memory.InUse:
			wait = "the workflows pinned to %s to finish"
		case !v.Memory.RetiredAt.IsZero():
			wait = "Temporal to forget the pollers of %s"
		case v.State == v1alpha1.VersionUnknown:
			wait = "Temporal to account for %s"
		}
		waits = append(waits, fmt.Sprintf(wait, v.BuildID))
	}
	return waits
}
