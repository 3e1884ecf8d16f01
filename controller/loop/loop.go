// Package loop is one reconcile pass: observe, detect, apply, report.
//
// It reaches Kubernetes and Temporal only through [Cluster] and [Link], so the
// operator, the command line and the test kit all run the same code. A pass never
// waits for Temporal. It hands back an [Errand], whose answers a later pass collects.
package loop

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Loop holds what all passes share.
type Loop struct {
	Cluster Cluster
	// Connect returns a WorkerDeployment's link without waiting for Temporal. A *ConnectError becomes a condition.
	Connect   func(ctx context.Context, key types.NamespacedName, connection v1alpha1.ConnectionSpec, temporalNamespace string) (Link, error)
	Detectors []detectors.ChangeDetector
	Pipeline  *transformers.Pipeline
	// Identity is the operator's ManagerIdentity.
	Identity string
	Now      func() time.Time
	// Rush may be nil, for a Loop that never has one.
	Rush *Rush
}

// Link is a WorkerDeployment's way to Temporal, and its share of a fleet's attention.
type Link interface {
	Temporal
	// Pace is how often to read at rest.
	Pace() time.Duration
	// Expect takes how often the caller would look for a new version, or 0, and returns how often it should.
	Expect(every time.Duration) time.Duration
	// Resume takes the current version by an old status. It reports whether Stale will say so if the routing is any other.
	Resume(current string) bool
	// Newcomer reports, once, a version that has registered since the routing was read, and when Temporal first listed it.
	Newcomer() (buildID string, at time.Time)
	// Stale reports, once, that the routing has changed since it was read.
	Stale() bool
	// Warnings are about credentials that work for the operator, and may not for workers.
	Warnings() []string
}

// ConnectError is a connection that cannot be used.
type ConnectError struct {
	// Reason is a condition's reason.
	Reason string
	Err    error
}

func (e *ConnectError) Error() string { return e.Err.Error() }
func (e *ConnectError) Unwrap() error { return e.Err }

// Outcome is what a pass did, and what should follow it.
type Outcome struct {
	// Gone says that there is no such WorkerDeployment, so its Memo can be dropped.
	Gone bool
	// LookAgain is the latest time for the next pass. Zero waits for an event.
	LookAgain time.Time
	// Errand, if set, must be run, and followed by another pass.
	Errand *Errand
	// Applied lists the changes that were made, in this pass or by the errand that it collected.
	Applied []detectors.Proposal
	// State and Plan are what the pass saw and decided.
	State *detectors.State
	Plan  detectors.Plan
}

// pass is the working state of one Pass.
type pass struct {
	*Loop
	key  types.NamespacedName
	memo *Memo
	now  time.Time

	wd        *v1alpha1.WorkerDeployment
	templates []*v1alpha1.WorkerResourceTemplate
	// connection and link are nil when the spec's connection is missing or unusable.
	connection *v1alpha1.ConnectionSpec
	link       Link
	state      *detectors.State
	versions   map[string]*version
	// sharedInputs and lastQueues are computed on first use.
	sharedInputs string
	lastQueues   map[string][]v1alpha1.TaskQueue
	// strays are attached objects whose version is gone.
	strays []Object

	// trouble collects the failures and timers that come from the loop, not from detectors.
	trouble detectors.Result
	// wrote says that the State no longer describes the cluster.
	wrote bool
	// putOff says that calls to Temporal wait for a busy server.
	putOff bool
	out    Outcome
}

// Pass reconciles one WorkerDeployment. Passes with one Memo must not overlap.
func (l *Loop) Pass(ctx context.Context, key types.NamespacedName, memo *Memo) (Outcome, error) {
	snapshot, err := l.Cluster.Snapshot(ctx, key)
	if err != nil {
		return Outcome{}, err
	}
	p := l.begin(ctx, key, memo, snapshot)
	if p.wd == nil {
		memo.Close()
		return Outcome{Gone: true}, p.reportAbandonedTemplates(ctx)
	}
	if mine, err := p.protect(ctx); !mine || err != nil {
		return p.finish(), err
	}
	p.collect()
	if err := p.observe(ctx, snapshot); err != nil {
		return p.finish(), err
	}
	p.out.State, p.out.Plan = p.state, detectors.Detect(p.state, l.Detectors)
	if released := p.apply(ctx); released {
		return p.finish(), nil
	}
	p.dispatch()
	err = p.report(ctx)
	return p.finish(), err
}

func (l *Loop) begin(ctx context.Context, key types.NamespacedName, memo *Memo, snapshot *Snapshot) *pass {
	p := &pass{Loop: l, key: key, memo: memo, now: l.Now()}
	if snapshot.WorkerDeployment != nil {
		memo.bind(snapshot.WorkerDeployment)
		p.wd = recent(ctx, p, []*v1alpha1.WorkerDeployment{snapshot.WorkerDeployment})[0]
	}
	p.templates = liveTemplates(recent(ctx, p, snapshot.Templates))
	return p
}

func (p *pass) finish() Outcome {
	if p.out.State == nil {
		p.memo.leaveRush() // no later pass is certain to
	}
	// A poll that is already due cannot be made until the errand or the pause ends, and that brings a pass.
	if due := p.out.Plan.LookAgain; due.After(p.now) || !p.awaitingTemporal() {
		p.trouble.LookAgainAt(due)
	}
	if p.wrote {
		p.trouble.LookAgainAt(p.now)
	}
	p.out.LookAgain = p.trouble.LookAgain
	return p.out
}
