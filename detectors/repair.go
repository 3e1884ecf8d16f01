package detectors

import "strings"

// detectRepair keeps each version's live objects as they were rendered.
func detectRepair(s *State) (r Result) {
	for i := range s.Versions {
		if v := &s.Versions[i]; len(v.Drift) > 0 {
			r.Propose(Render{v.BuildID}, "Brought the objects of %s in line: %s.", v.BuildID, strings.Join(v.Drift, "; "))
		}
	}
	return r
}
