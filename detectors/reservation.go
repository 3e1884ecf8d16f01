package detectors

import (
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// reserveWithin is how long into a rollout a reservation is worth asking for. A server before 1.31 refuses them all.
const reserveWithin = 2 * time.Second

// detectReservation lists the target in Temporal while its Pods start. Temporal
// keeps calls about a version waiting during its first second, which would
// otherwise be the second after its workers register.
//
// Temporal lets anyone who may route send work to a listed version that has no
// workers, so this is only done while the operator holds the ManagerIdentity.
func detectReservation(s *State) (r Result) {
	v, routing := s.Candidate(), s.Routing.Value
	switch {
	case v == nil || routing.Record(v.BuildID) != nil || routing.Manager != s.Identity || s.atVersionLimit():
	case s.Spec.Gate == nil && (s.Spec.Strategy == v1alpha1.Manual || !s.RushSince.IsZero()): // no call would come that soon
	case s.strangerIsCurrent(): // the record's age must then say how long its queues have had to register
	case s.Now.Before(v.rolloutSince().Add(reserveWithin)):
		r.Propose(CreateRecord{v.BuildID}, "Listed %s in Temporal, ahead of its workers.", v.BuildID)
	}
	return r
}
