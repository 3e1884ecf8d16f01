package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

const (
	// busyPause is how long a WorkerDeployment leaves a busy server alone.
	busyPause = 500 * time.Millisecond
	// busyFor is how long every errand may be throttled before that is reported.
	busyFor = 5 * time.Minute
	// slowLook is the shortest interval at which the routing is read for a version that is about to register.
	slowLook = 2 * time.Second
)

// Errand is a pass's calls to Temporal. A WorkerDeployment has at most one at a time.
type Errand struct {
	calls  []call
	urgent bool
	now    func() time.Time
	// intent is what the user wanted when it was sent.
	intent string
	writes []detectors.Proposal

	abandoned context.Context
	cancel    context.CancelFunc
	// done publishes the answers, and when each came, to the next pass.
	done    atomic.Bool
	answers []answer
	times   []time.Time
}

// call does I/O on values that it captured, and returns what to make of the result.
type call func(ctx context.Context) answer

// answer runs within a later pass, before that observes. At is when the call ended.
type answer func(p *pass, at time.Time)

// Run makes the calls. It may run beside a pass.
func (e *Errand) Run(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(e.abandoned, cancel)()
	if e.urgent {
		ctx = Urgent(ctx)
	}
	for _, call := range e.calls {
		if e.abandoned.Err() == nil {
			e.answers = append(e.answers, call(ctx))
			e.times = append(e.times, e.now())
		}
	}
	e.done.Store(true)
}

func (p *pass) intent() string {
	return fmt.Sprint(p.wd.Generation, v1alpha1.RequestsIn(p.wd.Annotations))
}

// collect takes in a finished errand. One that is still waiting its turn is
// abandoned once the user wants something else.
func (p *pass) collect() {
	e := p.memo.errand
	switch {
	case e == nil:
	case e.done.Load():
		quietUntil := p.memo.quietUntil
		for i, answer := range e.answers {
			answer(p, e.times[i])
		}
		if p.memo.quietUntil.Equal(quietUntil) {
			p.memo.busySince = time.Time{}
		}
		e.cancel()
		p.memo.errand = nil
	case e.intent != p.intent():
		e.cancel()
	}
}

// dispatch sends the plan's writes and questions on an errand.
func (p *pass) dispatch() {
	if p.link == nil {
		return
	}
	plan := &p.out.Plan
	p.expectWorkers(p.link.Expect(plan.ExpectWorkers))
	writes := p.temporalWrites()
	if p.memo.errand != nil {
		p.review(p.memo.errand)
		return
	}
	if len(writes)+len(plan.Questions) == 0 {
		return
	}
	if p.now.Before(p.memo.quietUntil) {
		p.putOff = true
		p.trouble.LookAgainAt(p.memo.quietUntil)
		return
	}
	if p.wrote {
		writes = nil // what was just written to Kubernetes may bear on the decision, so that is made again first
	}
	var calls []call
	for _, proposal := range writes {
		calls = append(calls, p.writeCall(proposal))
	}
	if calls = append(calls, p.readCalls(plan.Questions)...); len(calls) == 0 {
		return
	}
	e := &Errand{calls: calls, now: p.Now, intent: p.intent(), writes: writes}
	e.urgent = p.state.Target != p.state.Routing.Value.Current || p.state.Routing.Value.Ramp != nil
	e.urgent = e.urgent && !p.state.ForeignManager() && (len(writes) > 0 || !p.state.Parked())
	e.abandoned, e.cancel = context.WithCancel(context.Background())
	p.memo.errand, p.out.Errand = e, e
	p.review(e)
}

// expectWorkers looks for the target to register. A close look reads its queues,
// which answer at once. A slow one reads the routing, which tells more.
func (p *pass) expectWorkers(every time.Duration) {
	s, plan := p.state, &p.out.Plan
	v := s.Candidate()
	if every == 0 || v == nil {
		p.memo.expectingSince = time.Time{}
		return
	}
	p.memo.expectingSince = cmp.Or(p.memo.expectingSince, p.now)
	if every < slowLook {
		plan.Poll(s, v.About(detectors.TopicQueues), v.Queues.Attempt, every)
		return
	}
	last := s.Routing.Attempt
	if !last.At.IsZero() && last.At.Before(p.memo.expectingSince) {
		last.At = p.memo.expectingSince
	}
	plan.Poll(s, detectors.AskRouting, last, every)
}

// review abandons an errand whose write, still waiting for the budget, is no
// longer called for: Pods have gone, say, or a count has grown too old.
func (p *pass) review(e *Errand) {
	for _, write := range e.writes {
		same := func(other detectors.Proposal) bool { return changeKey(other.Change) == changeKey(write.Change) }
		if !slices.ContainsFunc(p.out.Plan.Changes, same) && !slices.ContainsFunc(p.out.Plan.Postponed, same) {
			e.cancel()
			return
		}
		p.trouble.LookAgainAt(p.now.Add(5 * time.Second))
	}
}

// awaitingTemporal reports whether the pass has calls that are under way, or put off.
func (p *pass) awaitingTemporal() bool {
	return p.memo.errand != nil || p.putOff
}

// inconclusive reports whether a call's failure says nothing about Temporal's
// state. Throttling says nothing until it has gone on for minutes.
func (p *pass) inconclusive(err error, at time.Time) bool {
	m := p.memo
	if errors.Is(err, ErrBusy) {
		m.busySince = cmp.Or(m.busySince, at)
		m.quietUntil = at.Add(backoff(at.Sub(m.busySince)/2, busyPause, 30*time.Second))
		return at.Sub(m.busySince) < busyFor
	}
	return err != nil && m.errand.abandoned.Err() != nil
}
