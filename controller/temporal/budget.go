package temporal

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// Budget is the calls a second that the operator may make to each namespace of each server.
type Budget struct {
	// Reads describe a deployment or a version. Calls that Temporal limits only
	// in general, such as those for gates and pollers, get as many again.
	Reads float64
	// Writes change routing or delete a version.
	Writes float64
	// Visibility calls count workflows and list deployments.
	Visibility float64
}

// DefaultBudget stays under Temporal's default limits of 50, 10 and 10, which KEDA and applications share.
var DefaultBudget = Budget{Reads: 40, Writes: 9, Visibility: 6}

// class is one of Temporal's rate limits.
type class int

const (
	reads class = iota
	writes
	visibility
	general
	classes
)

const (
	// patience is the longest wait for the budget, and is enough for 2,000 reads in line.
	patience = time.Minute
	// yieldFor is how long the first routine call in line gives way, so that none starves.
	yieldFor = time.Second
	// maxRoutine bounds the routine calls in flight, so that a slow server is not buried.
	maxRoutine = 16
)

var errBudgetSpent = fmt.Errorf("%w: the operator's budget of calls is spent", loop.ErrBusy)

// lane hands out one class's calls. Urgent ones draw on the bucket directly;
// routine ones go one by one, and leave a reserve in it.
type lane struct {
	bucket   *rate.Limiter
	reserve  float64
	turn     chan struct{}
	inFlight chan struct{}
	// served counts the calls that have succeeded.
	served atomic.Uint64
}

func (b Budget) lanes() (lanes [classes]*lane) {
	lanes[reads] = newLane(cmp.Or(max(b.Reads, 0), DefaultBudget.Reads), time.Second)
	// Temporal saves up four seconds' worth of writes too.
	lanes[writes] = newLane(cmp.Or(max(b.Writes, 0), DefaultBudget.Writes), 4*time.Second)
	lanes[visibility] = newLane(cmp.Or(max(b.Visibility, 0), DefaultBudget.Visibility), time.Second)
	lanes[general] = newLane(lanes[reads].rate(), time.Second)
	return lanes
}

// newLane makes a lane that saves up the calls of an idle time.
func newLane(perSecond float64, saves time.Duration) *lane {
	burst := max(1, int(perSecond*saves.Seconds()))
	return &lane{
		bucket:   rate.NewLimiter(rate.Limit(perSecond), burst),
		reserve:  float64(burst / 4),
		turn:     make(chan struct{}, 1),
		inFlight: make(chan struct{}, maxRoutine),
	}
}

func (l *lane) rate() float64 { return float64(l.bucket.Limit()) }

// admit waits for leave to make one call. The caller reports its end with done.
func (l *lane) admit(ctx context.Context) (done func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if loop.IsUrgent(ctx) {
		return func() {}, l.draw(ctx)
	}
	if done, err = occupy(ctx, l.inFlight); err != nil {
		return nil, err
	}
	if err := l.drawRoutine(ctx); err != nil {
		done()
		return nil, err
	}
	return done, nil
}

func (l *lane) drawRoutine(ctx context.Context) error {
	next, err := occupy(ctx, l.turn)
	if err != nil {
		return err
	}
	defer next()
	for until := time.Now().Add(yieldFor); time.Now().Before(until); {
		short := l.reserve + 1 - l.bucket.Tokens()
		if short <= 0 {
			break
		}
		if sleep(ctx, min(time.Duration(short/l.rate()*float64(time.Second)), time.Until(until))) != nil {
			return errBudgetSpent
		}
	}
	return l.draw(ctx)
}

func (l *lane) draw(ctx context.Context) error {
	if l.bucket.Wait(ctx) != nil {
		return errBudgetSpent
	}
	return nil
}

// drain gives up the calls saved so far: once the server throttles, a burst would be wasted.
func (l *lane) drain() {
	l.bucket.AllowN(time.Now(), max(0, int(l.bucket.Tokens())))
}

func occupy(ctx context.Context, places chan struct{}) (leave func(), err error) {
	select {
	case places <- struct{}{}:
		return func() { <-places }, nil
	case <-ctx.Done():
		return nil, errBudgetSpent
	}
}
