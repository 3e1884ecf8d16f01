package loop

import (
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// setback is a write that has been failing.
type setback struct {
	err         error
	since, next time.Time
	// wanted says that the present pass still wants the write.
	wanted bool
}

// errRace is a write that lost to another, which the next pass will have seen.
var errRace = errors.New("the object has just changed")

// errWaiting is a write that has nothing to do until something else finishes.
var errWaiting = errors.New("waiting for a finalizer")

// attempt makes a write, unless it failed too recently. It returns the last failure.
func (p *pass) attempt(key string, write func() error) error {
	if s := p.backingOff(key); s != nil {
		return s.err
	}
	err := write()
	if apierrors.IsConflict(err) || errors.Is(err, errRace) {
		p.trouble.LookAgainAt(p.now.Add(100 * time.Millisecond))
		return errRace
	}
	if errors.Is(err, errWaiting) {
		return errRace
	}
	p.record(key, err, 250*time.Millisecond, 30*time.Second)
	return err
}

// backingOff returns the setback that a write must wait out, or nil.
func (p *pass) backingOff(key string) *setback {
	s := p.memo.setbacks[key]
	if s == nil {
		return nil
	}
	s.wanted = true
	if !p.now.Before(s.next) {
		return nil
	}
	p.trouble.LookAgainAt(s.next)
	return s
}

// record notes how a write went, and times its next try.
func (p *pass) record(key string, err error, least, most time.Duration) {
	if err == nil {
		delete(p.memo.setbacks, key)
		return
	}
	if p.memo.setbacks == nil {
		p.memo.setbacks = map[string]*setback{}
	}
	since := p.now
	if earlier := p.memo.setbacks[key]; earlier != nil {
		since = earlier.since
	}
	next := p.now.Add(backoff(p.now.Sub(since), least, most))
	p.memo.setbacks[key] = &setback{err: err, since: since, next: next, wanted: true}
	p.trouble.LookAgainAt(next)
}

// backoff is the wait before another try at something that has been failing for so long.
func backoff(failing, least, most time.Duration) time.Duration {
	return min(max(failing/2, least), most)
}

// sweepSetbacks forgets the failures of writes that a settled pass no longer wants.
func (p *pass) sweepSetbacks(settled bool) {
	for key, s := range p.memo.setbacks {
		if settled && !s.wanted {
			delete(p.memo.setbacks, key)
		}
		s.wanted = false
	}
}

func failed(err error) bool {
	return err != nil && !errors.Is(err, errRace)
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
