package loop

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// Memo is what the operator keeps in memory about one WorkerDeployment, to save
// reads and renders. Losing it is safe. The zero value is ready to use.
type Memo struct {
	uid  types.UID
	spec specMemo

	routing detectors.Reading[detectors.Routing]
	// resumeTried says that the link has had its one chance to vouch for status's routing.
	resumeTried bool
	// address is the server that the readings are from.
	address string
	// deniedSince is since when Temporal has denied a deployment that it had.
	deniedSince  time.Time
	versionLimit int
	versions     map[string]*versionMemo
	// failedCut is the last render of a new version, if it failed.
	failedCut *rendering

	errand         *Errand
	temporalWrites fight
	// inquiry is when the present run of errands and writes began.
	inquiry time.Time
	// quietUntil spares a server that has been busy since busySince.
	quietUntil, busySince time.Time
	// expectingSince is since when the target's workers have been due to register.
	expectingSince time.Time
	// rush is where its rollout is counted, while that is starting.
	rush *Rush
	// unusableSince is since when a wanted kind has been missing.
	unusableSince time.Time

	// obeyed is each verb's last remembered request, and the resourceVersion that it was read from.
	obeyed   map[v1alpha1.Verb]string
	written  map[objectKey]written
	setbacks map[string]*setback
}

// specMemo is what follows from one generation of the spec.
type specMemo struct {
	generation   int64
	normal       detectors.Spec
	groups       []v1alpha1.WorkerGroup
	identity     v1alpha1.Identity
	upstreamHash string
	invalid      error
}

type versionMemo struct {
	// object is the revision as last seen; frozen and memory are decoded from it.
	object *appsv1.ControllerRevision
	frozen *revision.Frozen
	memory detectors.Memory

	// version holds the readings, and the state last believed.
	version    detectors.Version
	hadTraffic bool

	rendering *rendering
	agreed    map[objectKey]*agreement
	groups    map[string]*groupMemo
	warned    []string
}

// groupMemo is what has been seen of one worker group's Deployment.
type groupMemo struct {
	// replicas is the last live count, for restoring an autoscaled Deployment.
	replicas         int32
	ready, mostReady int32
	lostAt           time.Time
	// replacedAt is the generation at which the operator last changed its Pod template.
	replacedAt int64
	scales     fight
}

func (v *versionMemo) group(name string) *groupMemo {
	if v.groups[name] == nil {
		v.groups[name] = &groupMemo{}
	}
	return v.groups[name]
}

// follow notes the group as it is now, and tells it what it has lost.
func (m *groupMemo) follow(g *detectors.Group, ramping bool, now time.Time) {
	if g.Deployment != nil {
		m.replicas = g.Deployment.Replicas
	} else {
		m.replacedAt = 0
	}
	if g.Ready() < m.ready {
		m.lostAt = now
	}
	if m.ready = g.Ready(); !ramping || m.ready > m.mostReady {
		m.mostReady = m.ready
	}
	g.Lost, g.LostAt = m.mostReady-m.ready, m.lostAt
}

// Close abandons the errand in flight, if any, and its place in a Rush.
func (m *Memo) Close() {
	m.leaveRush()
	if m.errand != nil {
		m.errand.cancel()
	}
}

// bind starts afresh for a new resource, from what its status remembers.
func (m *Memo) bind(wd *v1alpha1.WorkerDeployment) {
	if m.versions != nil && m.uid == wd.UID {
		return
	}
	m.Close()
	*m = Memo{uid: wd.UID, versions: map[string]*versionMemo{}, obeyed: map[v1alpha1.Verb]string{}, spec: specMemo{generation: -1}}
	m.routing.Value = routingIn(&wd.Status)
	for _, record := range m.routing.Value.Records {
		v := m.version(record.BuildID)
		v.version.State = record.State
		v.hadTraffic = record.State != v1alpha1.VersionInactive
	}
}

func (m *Memo) version(buildID string) *versionMemo {
	if m.versions[buildID] == nil {
		m.versions[buildID] = &versionMemo{
			version: detectors.Version{BuildID: buildID, State: v1alpha1.VersionNotRegistered},
			agreed:  map[objectKey]*agreement{},
			groups:  map[string]*groupMemo{},
		}
	}
	return m.versions[buildID]
}

// registered adds to the routing a version that had no queues until lastAbsent, and
// now has. Registering changes nothing else, not even the token.
func (m *Memo) registered(buildID string, lastAbsent time.Time) {
	routing := &m.routing.Value
	if record := routing.Record(buildID); !routing.Exists || lastAbsent.IsZero() || (record != nil && record.State != v1alpha1.VersionNotRegistered) {
		expire(&m.routing.Attempt) // there is no token yet, or more to learn
		return
	}
	routing.Records = slices.DeleteFunc(slices.Clone(routing.Records), func(r detectors.Record) bool { return r.BuildID == buildID })
	routing.Records = append(routing.Records, detectors.Record{BuildID: buildID, State: v1alpha1.VersionInactive, CreatedAt: lastAbsent})
}

// routingIn recovers as much of Temporal's routing as a status shows.
func routingIn(status *v1alpha1.WorkerDeploymentStatus) detectors.Routing {
	routing := detectors.Routing{Manager: status.ManagerIdentity, LastModifier: status.LastModifierIdentity, Token: status.VersionConflictToken}
	add := func(v v1alpha1.VersionStatus, percent *float32, record detectors.Record) {
		if v.Status == "" || v.Status == v1alpha1.VersionNotRegistered || routing.Record(v.BuildID) != nil {
			return
		}
		record.BuildID, record.State = v.BuildID, v.Status
		routing.Exists, routing.Records = true, append(routing.Records, record)
		if percent != nil && v.Status == v1alpha1.VersionRamping {
			routing.Ramp = &detectors.Ramp{BuildID: v.BuildID, Percent: *percent}
		}
	}
	if status.CurrentVersion != nil {
		routing.Current = status.CurrentVersion.BuildID
		add(*status.CurrentVersion, nil, detectors.Record{})
	}
	target := status.TargetVersion
	add(target.VersionStatus, target.RampPercentage, detectors.Record{})
	if routing.Ramp != nil {
		routing.Ramp.Since, routing.Ramp.ChangedAt = timeOf(target.RampingSince), timeOf(target.RampLastModifiedAt)
	}
	for _, v := range status.DeprecatedVersions {
		add(v.VersionStatus, v.RampPercentage, detectors.Record{DrainedAt: timeOf(v.DrainedSince)})
	}
	return routing
}

// believe sets a version's state from the routing, unless that cannot follow from what came before.
func (v *versionMemo) believe(routing detectors.Routing, isTarget bool, now time.Time) {
	id, last := v.version.BuildID, v.version.State
	state, record := v1alpha1.VersionNotRegistered, routing.Record(id)
	if record != nil {
		state = record.State
		v.hadTraffic = v.hadTraffic || !record.ActivatedAt.IsZero()
	}
	switch {
	case routing.Current == id:
		state = v1alpha1.VersionCurrent
	case routing.Ramping(id):
		state = v1alpha1.VersionRamping
	case state == v1alpha1.VersionCurrent || state == v1alpha1.VersionRamping:
		state = v1alpha1.VersionDraining // its record trails the routing
	case record == nil && last != v1alpha1.VersionNotRegistered,
		state == v1alpha1.VersionInactive && v.hadTraffic && !isTarget:
		state = v1alpha1.VersionUnknown
	}
	v.hadTraffic = v.hadTraffic || slices.Contains([]v1alpha1.VersionState{v1alpha1.VersionCurrent, v1alpha1.VersionRamping}, state)
	v.version.State = state
	if state != v1alpha1.VersionUnknown {
		v.version.UnknownSince = time.Time{}
	} else if v.version.UnknownSince.IsZero() {
		v.version.UnknownSince = now
	}
}
