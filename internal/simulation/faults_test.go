package simulation

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

// mishap is what befalls one of the operator's writes.
type mishap string

const (
	refused    mishap = "is refused"
	replyLost  mishap = "loses its reply"
	thenCrash  mishap = "is followed by a crash"
	raceByHand mishap = "is beaten by a person's claim"
)

var errInjected = fmt.Errorf("injected: %w", loop.ErrUnreachable)

// faults are those that are under way, or lie in wait.
type faults struct {
	// mishap befalls the write after so many more, to either server.
	mishap mishap
	writes int
	// crashed fails every write until the step ends, when the operator restarts.
	crashed bool

	// Until temporalUntil, calls fail with temporalErr, or Describe's replies pass through lie.
	temporalUntil time.Time
	temporalErr   error
	lie           func(*detectors.Routing)

	// frozenSince is zero while the cache is up to date.
	frozenSince time.Time
}

func (r *run) failWrite(s step) {
	r.mishap, r.writes = pick([]mishap{refused, replyLost, thenCrash, thenCrash, raceByHand}, s.Which), s.How%6
	r.tell("write %d from now %s", r.writes, r.mishap)
}

// interfere is called before and after each write.
func (r *run) interfere(done, isClaim bool) error {
	mishap := r.mishap
	switch {
	case r.crashed:
		return errInjected
	case mishap == raceByHand:
		if isClaim && !done {
			r.mishap = ""
			r.tell("a person claims first: %v", r.Temporal.SetManager("bob"))
		}
		return nil
	case mishap == "" || done != (mishap != refused):
		return nil
	case r.writes > 0:
		r.writes--
		return nil
	}
	r.tell("  that write %s", mishap)
	r.mishap, r.crashed = "", mishap == thenCrash
	return errInjected
}

func (r *run) onWrite(write *fake.Write) error {
	if !write.Done {
		r.replicasBefore = r.Replicas(write.Object.GetLabels()[v1alpha1.LabelBuildID])
	} else if write.Err == nil {
		r.tell("  operator: %s", write)
		r.checkWrite(write)
	}
	return r.interfere(write.Done, false)
}

func (r *run) onCall(call *fake.Call) error {
	disturbed := r.Clock.Now().Before(r.temporalUntil)
	switch {
	case call.Identity != detectortest.Operator:
		return nil
	case disturbed && r.temporalErr != nil:
		return r.temporalErr
	case disturbed && call.Routing != nil:
		r.lie(call.Routing)
	case !call.Write:
	case call.Done:
		r.tell("  operator: %s %s %g: %v", call.Method, call.BuildID, call.Percent, call.Err)
		if call.Err == nil {
			r.checkCall(call)
		}
		return r.interfere(true, false)
	default:
		err := r.interfere(false, call.Method == "Claim")
		r.before = r.Routing()
		return err
	}
	return nil
}

func (r *run) disturbTemporal(s step) {
	r.temporalUntil, r.temporalErr = r.Clock.Now().Add(pick([]time.Duration{2 * time.Second, 30 * time.Second}, s.How)), nil
	victim := r.record(s.How / 2)
	switch s.Which % 6 {
	case 0:
		r.temporalErr = errInjected
	case 1:
		r.temporalErr = loop.ErrBusy
	case 2:
		r.temporalErr = errors.New("something went wrong")
	case 3:
		r.lie = func(routing *detectors.Routing) { *routing = detectors.Routing{} }
	case 4:
		r.lie = func(routing *detectors.Routing) {
			routing.Records = slices.DeleteFunc(routing.Records, func(record detectors.Record) bool { return record.BuildID == victim })
		}
	default:
		r.lie = func(routing *detectors.Routing) {
			if record := routing.Record(victim); record != nil {
				*record = detectors.Record{BuildID: victim, State: v1alpha1.VersionInactive}
			}
		}
	}
	r.tell("Temporal misbehaves (%d, about %s) for %s", s.Which%6, victim, r.temporalUntil.Sub(r.Clock.Now()))
}

// stallDrainage decides whether Temporal ever checks the versions that lose their traffic from now on.
func (r *run) stallDrainage(s step) {
	r.Temporal.DrainageGrace = r.Temporal.DrainageRefresh
	if s.How%8 == 0 {
		r.Temporal.DrainageGrace = 1000 * time.Hour
	}
	r.tell("Temporal first checks a draining version after %s", r.Temporal.DrainageGrace)
}

func (r *run) staleCache(s step) {
	kind := pick([]string{v1alpha1.KindWorkerDeployment, "Deployment", "ControllerRevision", "HorizontalPodAutoscaler", v1alpha1.KindWorkerResourceTemplate}, s.Which)
	r.tell("the cache of %s stops", kind)
	if r.Cluster.Freeze(kind); r.frozenSince.IsZero() {
		r.frozenSince = r.Clock.Now()
	}
}

func (r *run) thaw() {
	if !r.frozenSince.IsZero() {
		r.tell("the cache catches up")
		r.Cluster.ThawAll()
		r.frozenSince = time.Time{}
	}
}

func (r *run) restart(s step) {
	r.InFleet = s.How%2 == 0
	r.tell("the operator restarts, in a fleet: %t", r.InFleet)
	r.crashed, r.frozenSince = false, time.Time{}
	r.Restart()
}

func (r *run) afterStep() {
	r.observe()
	if r.crashed {
		r.restart(step{})
	}
}
