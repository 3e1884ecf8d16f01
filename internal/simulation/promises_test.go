package simulation

import (
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

// race is how long ago the operator may have looked when it acts. Temporal has
// no transaction that spans a count and a deletion, so work that arrives within
// it is not the operator's fault.
const race = 17 * time.Second

// witness is what is really so, kept apart from anything that the operator believes.
type witness struct {
	// busySince is since when a version has had routing or pinned workflows without a break.
	busySince map[string]time.Time
	// lastTarget and lastReady are when a version was last asked for, and last had a ready Pod.
	lastTarget, lastReady map[string]time.Time
	// ownAt is when the ManagerIdentity was last not someone else's.
	ownAt time.Time
	// marks is what the plugin put on each version's Pods.
	marks map[string]string
	// lost holds versions that were let go within a race, whose late workflows nothing can save.
	lost map[string]bool

	// asked is the spec's Build ID at a generation.
	asked      string
	generation int64
	uid        string

	// errand is the last one seen; decidedAt is the oldest that its view of the cluster can be.
	errand    *loop.Errand
	decidedAt time.Time
	// before and replicasBefore are from just before the write that is under way.
	before         detectors.Routing
	replicasBefore int32
	temporalWrites int
	eventsSeen     int
}

func newWitness() witness {
	return witness{
		busySince: map[string]time.Time{}, lastTarget: map[string]time.Time{}, lastReady: map[string]time.Time{},
		marks: map[string]string{}, lost: map[string]bool{},
	}
}

func (r *run) target() string {
	wd := r.WorkerDeployment()
	if wd != nil && (wd.Generation != r.generation || string(wd.UID) != r.uid) {
		identity, err := wd.Spec.Identify()
		if err != nil {
			r.Fatalf("%v", err)
		}
		r.asked, r.generation, r.uid = identity.BuildID, wd.Generation, string(wd.UID)
	}
	return r.asked
}

// observe runs after every step of anything.
func (r *run) observe() {
	now, routing, pinned := r.Clock.Now(), r.Routing(), r.Temporal.RunningPinned()
	for id := range r.busySince {
		if len(pinned[id]) == 0 && !routing.Routes(id) {
			delete(r.busySince, id)
		}
	}
	for _, record := range routing.Records {
		if id := record.BuildID; r.busySince[id].IsZero() && (len(pinned[id]) > 0 || routing.Routes(id)) {
			r.busySince[id] = now
		}
	}
	if !isForeign(routing) {
		r.ownAt = now
	}
	if !r.deleting() {
		r.lastTarget[r.target()] = now
	}
	for _, d := range fake.List[*appsv1.Deployment](r.Cluster) {
		if d.Status.AvailableReplicas > 0 {
			r.lastReady[d.Labels[v1alpha1.LabelBuildID]] = now
		}
	}
	if e := r.Last.Errand; e != nil && e != r.errand {
		r.errand, r.decidedAt = e, r.Last.State.Now
		if !r.frozenSince.IsZero() {
			r.decidedAt = r.frozenSince
		}
	}
	for _, event := range r.Cluster.Events[r.eventsSeen:] {
		r.checkText(event.Message)
	}
	r.eventsSeen = len(r.Cluster.Events)
}

func (r *run) checkText(text string) {
	if strings.Contains(text, strings.Trim(secret, `"`)) {
		r.Fatalf("promise 7: a Secret's value shows in %q", text)
	}
}

func (r *run) checkUnused(id, deed string, decidedAt time.Time) {
	if since := r.busySince[id]; !since.IsZero() && since.Before(decidedAt.Add(-race)) {
		r.Fatalf("promise 1: the operator %s of %s, which has been in use for %s", deed, id, r.Clock.Now().Sub(since))
	}
}

func (r *run) checkWrite(write *fake.Write) {
	id, now := write.Object.GetLabels()[v1alpha1.LabelBuildID], r.Clock.Now()
	switch object := write.Object.(type) {
	case *appsv1.ControllerRevision:
		if write.Method == "Delete" {
			r.checkUnused(id, "deleted the revision", now)
			delete(r.marks, id)
			r.lost[id] = true
		}
	case *appsv1.Deployment:
		if write.Method == "Delete" {
			r.checkUnused(id, "deleted the Deployment", now)
			return
		}
		if *object.Spec.Replicas == 0 && r.replicasBefore > 0 {
			r.checkUnused(id, "removed the Pods", now)
		}
		mark := object.Spec.Template.Annotations[pluginMark]
		if first, ok := r.marks[id]; mark == "" || ok && mark != first {
			r.Fatalf("promise 3: the Pods of %s had the plugin's mark %q, and now get %q", id, first, mark)
		}
		r.marks[id] = mark
	case *v1alpha1.WorkerDeployment:
		if write.Method == "SetStatus" {
			r.checkStatus(object)
		}
	}
}

func (r *run) checkStatus(wd *v1alpha1.WorkerDeployment) {
	status := wd.Status
	for _, condition := range status.Conditions {
		if r.checkText(condition.Message); condition.ObservedGeneration != status.ObservedGeneration || condition.Reason == "" || condition.Message == "" {
			r.Fatalf("promise 5: condition %+v is not whole, or not of generation %d", condition, status.ObservedGeneration)
		}
	}
	if meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady) && status.ObservedGeneration == wd.Generation &&
		(status.CurrentVersion == nil || status.CurrentVersion.BuildID != r.target()) {
		r.Fatalf("promise 5: Ready, though %+v is current and the spec asks for %s", status.CurrentVersion, r.target())
	}
}

func (r *run) checkCall(call *fake.Call) {
	r.temporalWrites++
	id, after := call.BuildID, r.Routing()
	changed := after.Manager != r.before.Manager || after.Current != r.before.Current || shareIn(after) != shareIn(r.before)
	// Temporal guards the deletion of an empty deployment with neither the manager nor a token.
	raced := call.Method == "DeleteDeployment" && r.ownAt.After(r.decidedAt.Add(-race))
	if isForeign(r.before) && changed && !raced {
		r.Fatalf("promise 2: the operator made %s while %s held the ManagerIdentity", call.Method, r.before.Manager)
	}
	switch {
	case call.Method == "DeleteVersion" && r.before.Record(id) != nil:
		r.checkUnused(id, "deleted the record", r.decidedAt)
	case id == "" || !changed:
	case r.lastTarget[id].Before(r.decidedAt.Add(-time.Second)):
		r.Fatalf("promise 4: the operator routed to %s, which is not the target", id)
	case r.lastReady[id].Before(r.decidedAt.Add(-time.Second)):
		r.Fatalf("promise 4: the operator routed to %s, which has no ready Pod", id)
	}
}

func isForeign(routing detectors.Routing) bool {
	return routing.Manager != "" && routing.Manager != detectortest.Operator
}

func shareIn(routing detectors.Routing) detectors.Ramp {
	if routing.Ramp == nil {
		return detectors.Ramp{}
	}
	return detectors.Ramp{BuildID: routing.Ramp.BuildID, Percent: routing.Ramp.Percent}
}

// converge ends the faults. Every workflow must then get its workers, the last
// spec must roll out, all else must go, and the operator must fall silent.
func (r *run) converge() {
	r.tell("the faults stop")
	r.thaw()
	r.faults, r.pluginDown, r.Temporal.DrainageGrace = faults{}, false, r.Temporal.DrainageRefresh
	for _, image := range []string{"w:a", "w:b", "w:c"} {
		r.SetImage(image, detectortest.Image{})
	}
	if r.WorkerDeployment() == nil {
		r.Create()
	}
	r.await("promise 1: not every version with workflows has its Pods", func() bool {
		for id := range r.Temporal.RunningPinned() {
			if r.ReadyPods(id) == 0 && !r.lost[id] {
				return r.WorkerDeployment() == nil
			}
		}
		return true
	})

	r.tell("hand back: %v", r.Temporal.UnsetManager())
	if r.deleting() {
		r.await("the deletion does not end", func() bool { r.Temporal.FinishAll(); return r.WorkerDeployment() == nil })
	}
	r.SetRollout(detectortest.Progressive(2*time.Second, 50))
	last := r.Deploy("w:last")
	r.await("the last rollout does not end, or leaves something behind", func() bool {
		r.Temporal.FinishAll()
		ours := slices.DeleteFunc(r.Routing().Records, func(record detectors.Record) bool { return r.lost[record.BuildID] })
		return r.Reason() == v1alpha1.ReasonRolloutComplete && r.Current() == last && r.Routing().Ramp == nil && len(ours) == 1 &&
			len(fake.List[*appsv1.ControllerRevision](r.Cluster)) == 1 && len(fake.List[*appsv1.Deployment](r.Cluster)) == 1
	})

	r.Advance(r.Pace + time.Second)
	r.tell("at rest")
	writes := len(r.Cluster.Writes) + r.temporalWrites + len(r.Cluster.Events)
	r.Advance(2 * r.Pace)
	r.restart(step{})
	r.Advance(r.Pace)
	if len(r.Cluster.Writes)+r.temporalWrites+len(r.Cluster.Events) != writes {
		r.Fatalf("promise 6: the operator writes at rest")
	}
}

func (r *run) await(failure string, done func() bool) {
	if !r.AdvanceUntil(20*time.Minute, done) {
		r.Fatalf("%s\nstatus: %+v\nrouting: %+v\npinned: %v", failure, r.Status(), r.Routing(), r.Temporal.RunningPinned())
	}
}
