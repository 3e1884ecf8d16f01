// Package detectortest tests detectors with no server.
//
// [Given] states one situation, for a detector to be called on, and the
// matchers say what it should answer. A [World] plays whole rollouts through the
// operator's own loop, on the fakes of package fake.
package detectortest

import (
	"context"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// The names in a World, and in a State from Given.
const (
	Namespace = "shop"
	Name      = "orders"
	// Operator is the operator's ManagerIdentity.
	Operator = "shiftwork"
	// Connection is the Connection that a World starts with.
	Connection = "temporal"
	// Queue is what a worker polls unless its Image says otherwise. A named worker group polls its own name.
	Queue = v1alpha1.DefaultGroup
)

const (
	// stepTakes keeps a cause and its effect from sharing an instant.
	stepTakes = time.Millisecond
	// spinAfter is far more rounds than any real change takes to settle.
	spinAfter = 300
	// retryAfter is the wait after a pass that failed.
	retryAfter = time.Second
)

// T is the part of *testing.T, and of GinkgoT(), that a World uses.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// World is one WorkerDeployment, with a cluster, a Temporal server and an operator.
//
// Nothing happens between calls: an edit takes effect at the next Settle or
// Advance, or step by step through Pass, RunErrand and Tick. Set its fields between calls.
type World struct {
	Clock    *fake.Clock
	Cluster  *fake.Cluster
	Temporal *fake.Temporal
	// Loop is the operator. Its Detectors, Pipeline and Identity may be changed.
	Loop *loop.Loop
	// Pace is how often the operator reads at rest. The default is 30 s.
	Pace time.Duration
	// InFleet makes it one of many: after a restart it is not read at once, if its routing has not changed.
	InFleet bool
	// AfterStep, if set, runs after every pass, errand and tick that did something.
	AfterStep func()
	// Last and Err are what the last pass returned.
	Last loop.Outcome
	Err  error

	t        T
	manifest *v1alpha1.WorkerDeployment
	kubelet  kubelet
	demand   map[string]int32
	traffic  traffic

	memo   *loop.Memo
	errand *loop.Errand
	// seen is the cluster's count of changes when the last pass began.
	seen      int
	lookAgain time.Time
	stale     bool
}

// NewWorld returns a World with a Connection and no WorkerDeployment yet. The
// extra detectors run after the built-in ones. With a nil t, a failure panics.
func NewWorld(t T, extra ...detectors.ChangeDetector) *World {
	if t == nil {
		t = panicking{}
	}
	w := &World{Clock: &fake.Clock{}, Pace: 30 * time.Second, t: t, manifest: newManifest(), demand: map[string]int32{}, memo: &loop.Memo{}}
	w.Cluster = fake.NewCluster(w.Clock.Now)
	w.Temporal = fake.NewTemporal(w.Clock.Now, v1alpha1.TemporalName(Namespace, Name))
	w.kubelet = kubelet{World: w, images: map[string]Image{}, sets: map[types.UID]*podSet{}}
	w.Loop = &loop.Loop{
		Cluster:   w.Cluster,
		Detectors: append(detectors.Builtin(), extra...),
		Pipeline:  &transformers.Pipeline{},
		Identity:  Operator,
		Now:       w.Clock.Now,
		Connect: func(context.Context, types.NamespacedName, v1alpha1.ConnectionSpec, string) (loop.Link, error) {
			return link{w.Temporal.As(w.Loop.Identity), w}, nil
		},
	}
	w.Apply(&v1alpha1.Connection{Namespace: Namespace, Name: Connection, Spec: v1alpha1.ConnectionSpec{HostPort: "temporal.example:7233"}})
	return w
}

// Register adds transformers to the operator's pipeline.
func (w *World) Register(registrations ...transformers.Registration) {
	w.Loop.Pipeline.Sources = append(w.Loop.Pipeline.Sources, transformers.Static(registrations...))
	w.Wake()
}

// Settle runs the operator and Kubernetes until each waits for a later time. It fails the test if they never do.
func (w *World) Settle() {
	w.t.Helper()
	for range spinAfter {
		ticked, ran, due := w.Tick(), w.RunErrand(), w.PassDue()
		if due {
			w.Pass()
		}
		if !ticked && !ran && !due {
			return
		}
	}
	w.t.Fatalf("the operator spins: it has not come to rest after %d rounds.\n%s", spinAfter, w.lastPass())
}

// Advance lets time pass, and settles at every timer on the way.
func (w *World) Advance(d time.Duration) {
	w.t.Helper()
	w.AdvanceUntil(d, func() bool { return false })
}

// AdvanceUntil is Advance that stops early once done, and reports whether it did.
func (w *World) AdvanceUntil(limit time.Duration, done func() bool) bool {
	w.t.Helper()
	end := w.Clock.Now().Add(limit)
	for w.Settle(); !done(); w.Settle() {
		if !w.Clock.Now().Before(end) {
			return false
		}
		w.Clock.AdvanceTo(earliest(end, w.NextTimer()))
	}
	return true
}

// NextTimer is when the operator, a Pod or the traffic next has something to do, or zero.
func (w *World) NextTimer() time.Time {
	return earliest(w.lookAgain, w.kubelet.next, w.traffic.next)
}

// PassDue reports whether the cluster has changed, an errand has ended or a timer has come since the last pass.
func (w *World) PassDue() bool {
	return w.seen != w.Cluster.Changes() || w.reached(w.lookAgain)
}

// Pass makes one pass of the operator, due or not. Its result is in Last and Err.
func (w *World) Pass() {
	w.seen, w.Cluster.Allowed = w.Cluster.Changes(), w.Loop.Pipeline.Kinds()
	w.Last, w.Err = w.Loop.Pass(context.Background(), types.NamespacedName{Namespace: Namespace, Name: Name}, w.memo)
	w.lookAgain = w.Last.LookAgain
	if w.Err != nil {
		w.lookAgain = earliest(w.lookAgain, w.Clock.Now().Add(retryAfter))
	}
	if w.Last.Errand != nil {
		w.errand = w.Last.Errand
	}
	if w.Last.Gone {
		w.memo = &loop.Memo{}
	}
	w.stepped()
}

// ErrandPending reports whether the operator has calls to Temporal that have not been made.
func (w *World) ErrandPending() bool { return w.errand != nil }

// RunErrand makes the operator's pending calls to Temporal, and reports whether there were any.
func (w *World) RunErrand() bool {
	errand := w.errand
	if errand == nil {
		return false
	}
	w.errand = nil
	errand.Run(context.Background())
	w.Wake()
	w.stepped()
	return true
}

// Tick makes one round of the garbage collector, the autoscalers, the Deployment
// controller, the kubelet and the traffic. It reports whether the cluster changed.
func (w *World) Tick() bool {
	before := w.Cluster.Version()
	if w.kubelet.restedAt != before || w.reached(w.kubelet.next) {
		w.Cluster.CollectGarbage()
		w.autoscale()
		w.kubelet.sync()
	}
	w.runTraffic()
	if w.Cluster.Version() == before {
		w.kubelet.restedAt = before
		return false
	}
	w.stepped()
	return true
}

// Restart replaces the operator with one that remembers nothing and has a fresh cache. A pending errand is lost.
func (w *World) Restart() {
	w.memo.Close()
	w.memo, w.errand = &loop.Memo{}, nil
	w.Cluster.ThawAll()
	w.Wake()
}

// Wake makes a pass due, as the operator does when its transformers change.
func (w *World) Wake() { w.lookAgain = w.Clock.Now() }

// NoticeRouting tells the operator that the routing has changed, as its watch
// over a whole Temporal namespace does. Otherwise it finds out at its Pace.
func (w *World) NoticeRouting() {
	w.stale = true
	w.Wake()
}

func (w *World) stepped() {
	w.Clock.Advance(stepTakes)
	if w.AfterStep != nil {
		w.AfterStep()
	}
}

func (w *World) reached(t time.Time) bool { return !t.IsZero() && !w.Clock.Now().Before(t) }

func (w *World) lastPass() string {
	var text strings.Builder
	fmt.Fprintf(&text, "The last pass returned error %v, and %s\nThe last writes:", w.Err, describe(w.Last.Plan))
	for _, write := range w.Cluster.Writes[max(0, len(w.Cluster.Writes)-8):] {
		fmt.Fprintf(&text, "\n  %s (error %v)", write, write.Err)
	}
	return text.String()
}

func (w *World) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("the cluster refused: %v", err)
	}
}

// earliest ignores zero times.
func earliest(times ...time.Time) time.Time {
	var r detectors.Result
	for _, t := range times {
		r.LookAgainAt(t)
	}
	return r.LookAgain
}

type link struct {
	loop.Temporal
	w *World
}

func (l link) Pace() time.Duration                    { return l.w.Pace }
func (link) Expect(every time.Duration) time.Duration { return every }
func (link) Newcomer() (string, time.Time)            { return "", time.Time{} }
func (link) Warnings() []string                       { return nil }

func (l link) Resume(current string) bool {
	routing := l.w.Routing()
	return l.w.InFleet && routing.Current == current && routing.Ramp == nil
}

func (l link) Stale() (stale bool) {
	stale, l.w.stale = l.w.stale, false
	return stale
}

type panicking struct{}

func (panicking) Helper()                           {}
func (panicking) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
