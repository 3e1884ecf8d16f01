package loop

import (
	"sync"
	"time"
)

// rushFrom is how many rollouts must be starting at once to be a rush.
const rushFrom = 10

// Rush counts the rollouts that are starting, across all WorkerDeployments. When many
// are, each is slow, and saying so would load the servers just when they are busiest.
// The zero value is ready to use.
type Rush struct {
	mu       sync.Mutex
	starting int
	since    time.Time
}

// began is zero while there is no rush.
func (r *Rush) began() time.Time {
	if r == nil {
		return time.Time{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.since
}

func (r *Rush) join(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.starting++; r.starting == rushFrom {
		r.since = now
	}
}

func (r *Rush) leave() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.starting--; r.starting < rushFrom {
		r.since = time.Time{}
	}
}

// observeRush keeps the rollout in the count for as long as it is starting.
func (p *pass) observeRush() {
	until := p.state.StartingUntil()
	p.trouble.LookAgainAt(until)
	if until.IsZero() {
		p.memo.leaveRush()
	} else if p.memo.rush == nil && p.Rush != nil {
		p.memo.rush = p.Rush
		p.Rush.join(p.now)
	}
	p.state.RushSince = p.Rush.began()
}

func (m *Memo) leaveRush() {
	if m.rush != nil {
		m.rush.leave()
		m.rush = nil
	}
}
