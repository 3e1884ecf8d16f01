package detectors

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// probeAfter is how long ready Pods may go unregistered before the server's cap is suspected.
const probeAfter = 15 * time.Second

// detectVersionLimit finds out whether the server's cap on versions keeps the
// target from registering. Its workers are told nothing that the operator can see.
func detectVersionLimit(s *State) (r Result) {
	v, routing := s.Candidate(), s.Routing.Value
	switch {
	case v == nil || routing.Record(v.BuildID) != nil || routing.Routes(v.BuildID) || len(routing.Records) < 2:
	case s.atVersionLimit():
		r.Hold(ActionRise, v1alpha1.ReasonVersionLimitReached,
			"%s cannot register: Temporal allows this deployment %d versions (matching.maxVersionsInDeployment), and has %s. %s",
			v.BuildID, s.VersionLimit, s.occupants(), s.wayToRoom())
	case !v.readySince().IsZero() && r.reached(s, latest(v.readySince(), v.rolloutSince()).Add(probeAfter)):
		r.Propose(CreateRecord{v.BuildID}, "Temporal has room for %s, whose workers have not polled yet.", v.BuildID)
	}
	return r
}

func (s *State) atVersionLimit() bool {
	v := s.Candidate()
	return v != nil && s.Routing.Value.Record(v.BuildID) == nil && s.VersionLimit > 0 && len(s.Routing.Value.Records) >= s.VersionLimit
}

// evictee is the one version that retires ahead of its sunset to make room, or nil.
func (s *State) evictee() *Version {
	if !s.atVersionLimit() {
		return nil
	}
	for i := range slices.Backward(s.Versions) {
		v := &s.Versions[i]
		unused := v.State == v1alpha1.VersionDrained || v.State == v1alpha1.VersionInactive
		overdue := !v.Memory.RetiredAt.IsZero() && s.Now.Sub(v.Memory.RetiredAt) > CleanupPatience
		if unused && !overdue && !s.inService(v) && !v.Memory.InUse {
			return v
		}
	}
	return nil
}

func (s *State) occupants() string {
	var names []string
	for _, record := range s.Routing.Value.Records {
		why := strings.ToLower(string(record.State))
		if v := s.Version(record.BuildID); v == nil {
			why += ", not run by this resource"
		} else if v.Memory.InUse {
			why = "has pinned workflows"
		}
		names = append(names, fmt.Sprintf("%s (%s)", record.BuildID, why))
	}
	slices.Sort(names)
	return list(names)
}

func (s *State) wayToRoom() string {
	if v := s.evictee(); v != nil {
		return "Retiring " + v.BuildID + " early to make room."
	}
	return "Let the workflows pinned to one of them finish, or raise the cap."
}

// list joins names for a message, which must stay short however many there are.
func list(names []string) string {
	const most = 10
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
