package temporal

import (
	"time"
)

// confirmWithin is how long a resumed member waits for a List before it looks for itself.
const confirmWithin = 5 * time.Second

// claim is what a member's status says of its routing, until a List has checked it.
type claim struct {
	current string
	at      time.Time
}

// Resume takes the version that a status shows as current, with no ramp, and reports whether
// a List will check that in place of a Describe. If it cannot, or disagrees, the member turns Stale.
// The first to ask with each credential is refused, so that every credential is tried.
func (m *Member) Resume(current string) bool {
	m.fleet.mu.Lock()
	defer m.fleet.unlock()
	s := m.space
	if s == nil || m.client == nil {
		return false
	}
	tried := m.client.tried[s.key]
	m.client.tried[s.key] = true
	if !tried || len(s.members) <= fewMembers {
		return false
	}
	m.resumed, s.claims[m] = true, claim{current: current, at: time.Now()}
	signal(s.replan)
	return true
}

// checkClaims lets a listing stand for the Describe of each member that it agrees with, once
// the server has accepted that member's own credentials.
func (s *space) checkClaims(listed listing) {
	for m, c := range s.claims {
		if m.client == nil || !m.client.accepted {
			continue
		}
		delete(s.claims, m)
		if seen := listed.marks[m.name]; seen.exists && seen.routes == (routes{current: c.current}) && m.failure == nil {
			m.known, m.knownAt = seen, listed.began
		} else {
			m.hint()
		}
	}
}

// expireClaims sends those whom no List has reached to look for themselves.
func (f *Fleet) expireClaims(s *space) {
	f.mu.Lock()
	defer f.unlock()
	for m, c := range s.claims {
		if s.blind || time.Since(c.at) > confirmWithin {
			delete(s.claims, m)
			m.hint()
		}
	}
}
