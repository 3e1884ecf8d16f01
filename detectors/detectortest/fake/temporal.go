package fake

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Temporal is one Worker Deployment on a server with the defaults of Temporal
// 1.31. It runs no goroutine: each call first catches up with the clock.
//
// Its methods are safe for concurrent use. Set its fields between calls.
type Temporal struct {
	// PollerTTL is how long a stopped worker is remembered. The default is 5 minutes.
	PollerTTL time.Duration
	// DrainageGrace is the wait before the first drainage check, and
	// DrainageRefresh the time between checks. Both default to 3 minutes.
	DrainageGrace, DrainageRefresh time.Duration
	// StuckAfter is how long a workflow's tasks fail before that can be counted. The default is 55 s.
	StuckAfter time.Duration
	// MaxVersions is the cap on versions. The default is 100.
	MaxVersions int
	// Hook, if set, sees every call made through As, before and after it takes effect.
	Hook Hook

	mu    sync.Mutex
	clock func() time.Time
	now   time.Time
	name  string

	// routing has no Records or Token: describe adds them.
	routing  detectors.Routing
	revision int
	// versions are in order of creation, which is the order of eviction.
	versions []*versionRecord
	workers  []*workerState

	workflows, open []*workflowState
	byID            map[string]*workflowState
	behaviours      map[string]Behaviour
	gateOutcomes    map[string]GateOutcome
}

type versionRecord struct {
	detectors.Record
	queues    []detectors.Queue
	nextCheck time.Time
}

// NewTemporal returns a server on which no worker has polled yet. The name is
// the deployment's, and appears only in errors.
func NewTemporal(now func() time.Time, name string) *Temporal {
	return &Temporal{
		PollerTTL:       5 * time.Minute,
		DrainageGrace:   3 * time.Minute,
		DrainageRefresh: 3 * time.Minute,
		StuckAfter:      55 * time.Second,
		MaxVersions:     100,
		clock:           now,
		name:            name,
		byID:            map[string]*workflowState{},
		behaviours:      map[string]Behaviour{},
		gateOutcomes:    map[string]GateOutcome{},
	}
}

// Routing returns the true routing, without passing the Hook.
func (t *Temporal) Routing() detectors.Routing {
	defer t.enter()()
	return t.describe()
}

// SetManager sets the ManagerIdentity as the temporal command does: whoever holds it, and with no token.
func (t *Temporal) SetManager(identity string) error {
	defer t.enter()()
	return t.setManager(identity, identity, t.token())
}

// UnsetManager clears the ManagerIdentity, whoever holds it.
func (t *Temporal) UnsetManager() error {
	defer t.enter()()
	return t.setManager(cmp.Or(t.routing.Manager, t.routing.LastModifier), "", t.token())
}

// enter locks and catches up with the clock. What it returns lets a change take effect, and unlocks.
func (t *Temporal) enter() (leave func()) {
	t.mu.Lock()
	t.now = t.clock()
	t.endGates()
	t.checkDrainage()
	t.forgetWorkers()
	t.registerWorkers()
	return func() {
		defer t.mu.Unlock()
		t.registerWorkers()
		t.dispatch()
	}
}

func (t *Temporal) describe() detectors.Routing {
	routing := t.routing
	if !routing.Exists {
		return detectors.Routing{}
	}
	if routing.Ramp != nil {
		routing.Ramp = new(*routing.Ramp)
	}
	routing.Token = t.token()
	for _, v := range t.versions {
		routing.Records = append(routing.Records, v.Record)
	}
	slices.SortFunc(routing.Records, func(a, b detectors.Record) int { return cmp.Compare(a.BuildID, b.BuildID) })
	return routing
}

func (t *Temporal) version(buildID string) *versionRecord {
	for _, v := range t.versions {
		if v.BuildID == buildID {
			return v
		}
	}
	return nil
}

// addVersion makes room at the cap by evicting the oldest version that could be deleted, whoever the manager is.
func (t *Temporal) addVersion(buildID string) (*versionRecord, error) {
	if v := t.version(buildID); v != nil {
		return v, nil
	}
	if len(t.versions) >= t.MaxVersions {
		i := slices.IndexFunc(t.versions, func(v *versionRecord) bool { return !t.routing.Routes(v.BuildID) && t.busy(v, false) == nil })
		if i < 0 {
			return nil, fmt.Errorf("%w: maximum number of versions (%d) have been registered in the deployment", loop.ErrVersionLimit, t.MaxVersions)
		}
		t.versions = slices.Delete(t.versions, i, i+1)
	}
	v := &versionRecord{BuildID: buildID, State: v1alpha1.VersionNotRegistered, CreatedAt: t.now}
	t.versions = append(t.versions, v)
	return v, nil
}

// busy says why an unrouted version cannot be deleted. Pinned workflows are no reason.
func (t *Temporal) busy(v *versionRecord, skipDrainage bool) error {
	if v.State == v1alpha1.VersionDraining && !skipDrainage {
		return fmt.Errorf("%w: version %s cannot be deleted since it is draining", loop.ErrInUse, v.BuildID)
	}
	if slices.ContainsFunc(t.workers, func(w *workerState) bool { return w.BuildID == v.BuildID && w.registered }) {
		return fmt.Errorf("%w: version %s cannot be deleted since it has active pollers", loop.ErrHasPollers, v.BuildID)
	}
	return nil
}

// checkDrainage runs the checks that have come due. Drained is final until the version is routed again.
func (t *Temporal) checkDrainage() {
	for _, v := range t.versions {
		for v.State == v1alpha1.VersionDraining && !v.nextCheck.After(t.now) {
			if v.CheckedAt = v.nextCheck; !t.heldAt(v.BuildID, v.nextCheck) {
				v.State, v.DrainedAt = v1alpha1.VersionDrained, v.nextCheck
			}
			v.nextCheck = v.nextCheck.Add(max(t.DrainageRefresh, time.Second))
		}
	}
}
