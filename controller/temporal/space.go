package temporal

import (
	"context"
	"hash/fnv"
	"math"
	"sync/atomic"
	"time"
)

const (
	// A namespace with up to fewMembers is watched by their own Describes alone.
	fewMembers    = 4
	closePace     = 5 * time.Second
	pacePerMember = 3 * time.Second
	slowestPace   = 5 * time.Minute

	// directDemand is the Describes a second that members may spend on waiting for workers. Past it they are a crowd.
	directDemand = 21
	// crowdLingers keeps the stragglers of a crowd from each looking for themselves.
	crowdLingers = 10 * time.Second
	// safetyNet is how often a member in a crowd still describes, in case the List lags badly.
	safetyNet = 20 * time.Second
)

type spaceKey struct {
	hostPort, namespace string
}

// space is one namespace of one server: the unit of Temporal's limits, and of a List.
type space struct {
	key   spaceKey
	lanes [classes]*lane
	// calls counts those in line or in flight.
	calls atomic.Int64
	// replan tells the watcher that its interval may have changed.
	replan chan struct{}
	stop   context.CancelFunc

	// The rest is guarded by Fleet.mu. members are keyed by their names in Temporal.
	members    map[string]*Member
	failing    map[*Member]struct{}
	waiting    map[*Member]wait
	claims     map[*Member]claim
	crowdUntil time.Time
	// wholeAt is when the last List of all deployments began.
	wholeAt time.Time
	// blind says that the last List failed, so no one can rely on it.
	blind bool
}

// wait is a member's wish to see a version register.
type wait struct {
	every time.Duration
	// onList says that the member has been told to leave the looking to the List.
	onList bool
}

func (f *Fleet) place(m *Member, key spaceKey) {
	if m.space != nil && m.space.key == key {
		return
	}
	if m.space != nil {
		// Its client must not outlive the move, even if the new Secrets cannot be read.
		m.use(nil, errLeft)
		f.displace(m)
	}
	s := f.spaces[key]
	if s == nil {
		s = &space{
			key:     key,
			lanes:   f.options.Budget.lanes(),
			replan:  make(chan struct{}, 1),
			members: map[string]*Member{},
			failing: map[*Member]struct{}{},
			waiting: map[*Member]wait{},
			claims:  map[*Member]claim{},
		}
		s.stop = f.spawn(func(ctx context.Context) { f.watch(ctx, s) })
		f.spaces[key] = s
	}
	m.space, s.members[m.name] = s, m
	signal(s.replan)
}

func (f *Fleet) displace(m *Member) {
	s := m.space
	m.space, m.hints = nil, hints{}
	delete(s.members, m.name)
	delete(s.waiting, m)
	delete(s.claims, m)
	if len(s.members) == 0 {
		delete(f.spaces, s.key)
		s.stop()
	}
}

// Pace is the interval for reads at rest. It grows with the members of the
// Temporal namespace, and differs a little among them, so that their reads spread.
func (m *Member) Pace() time.Duration {
	m.fleet.mu.Lock()
	defer m.fleet.unlock()
	if m.space == nil || len(m.space.members) <= fewMembers {
		return closePace
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(m.name)) // never fails
	// FNV leaves similar names close together; the golden ratio scatters them.
	_, lot := math.Modf(float64(hash.Sum32()) * math.Phi)
	pace := min(time.Duration(len(m.space.members))*pacePerMember, slowestPace)
	if !m.resumed {
		lot /= 5 // the first reads after a restart are spread over the whole interval
	}
	return time.Duration(float64(pace) * (1 - lot))
}

// Expect takes how often the member wants to look for a version that is about to
// register, or 0 for not at all, and returns how often it should Describe. In a
// crowd that is seldom, since one List watches for all and sets Stale.
func (m *Member) Expect(every time.Duration) time.Duration {
	m.fleet.mu.Lock()
	defer m.fleet.unlock()
	s := m.space
	if s == nil {
		return every
	}
	if every <= 0 {
		delete(s.waiting, m)
		return 0
	}
	s.waiting[m] = wait{every: every}
	demand, now := 0.0, time.Now()
	for _, w := range s.waiting {
		demand += 1 / w.every.Seconds()
	}
	if demand > directDemand && len(s.waiting) > 1 {
		s.crowdUntil = now.Add(crowdLingers)
	}
	switch {
	case !now.Before(s.crowdUntil) || every >= safetyNet:
		return every
	case s.blind:
		return min(time.Duration(float64(every)*max(1, demand/directDemand)), safetyNet)
	}
	s.waiting[m] = wait{every: every, onList: true}
	signal(s.replan)
	return safetyNet
}
