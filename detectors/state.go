package detectors

import (
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// State is one snapshot of a WorkerDeployment, its objects and Temporal.
type State struct {
	Now time.Time
	// Inquiry is when the operator began the present run of questions. Readings
	// taken since are fresh, however long the answers took. With no run, it is Now.
	Inquiry time.Time
	// Pace is how often things at rest are read. It grows with the fleet.
	Pace time.Duration
	// RushSince is since when many rollouts have been starting at once, or zero. A rush
	// puts off explanations and drops calls that only save time. No routing waits for it.
	RushSince time.Time

	Namespace, Name     string
	Labels, Annotations map[string]string
	// Identity is the operator's ManagerIdentity.
	Identity string
	Spec     Spec
	// Deleting is the policy in force once the resource has been deleted, and empty until then.
	Deleting v1alpha1.DeletionPolicy
	// Faults are what is wrong with the spec, its Connection or its stored versions.
	Faults []Hold

	// Target is the Build ID that the spec asks for. It is empty during deletion.
	Target string
	// Versions are the ones with a revision or a Deployment, the most recent target first.
	Versions []Version
	// Routing is Temporal's view. Until it is Known, its Value is what status last showed.
	Routing Reading[Routing]
	// VersionLimit is the server's cap on versions, once it has refused one.
	VersionLimit int
}

// Routing is a Worker Deployment as Temporal describes it.
type Routing struct {
	// Exists is false until a worker has polled.
	Exists bool
	// Current is a Build ID, or empty for unversioned workers.
	Current      string
	CurrentSince time.Time
	// Ramp is nil when nothing ramps.
	Ramp *Ramp
	// Manager is the ManagerIdentity; ManagerSince is when the operator first saw it.
	Manager      string
	ManagerSince time.Time
	LastModifier string
	// DescribedAt is when Temporal gave this answer.
	DescribedAt time.Time
	// Token must accompany a routing write.
	Token []byte
	// Records has every version that Temporal lists, the operator's or not.
	Records []Record
}

// Ramp is a share of new work.
type Ramp struct {
	// BuildID is empty for unversioned workers.
	BuildID string
	Percent float32
	// Since is when this version began to ramp; ChangedAt, when it got this Percent.
	Since, ChangedAt time.Time
}

// Record is one version as Temporal lists it.
type Record struct {
	BuildID string
	// State is NotRegistered for a record that no worker has polled for.
	State     v1alpha1.VersionState
	CreatedAt time.Time
	// ActivatedAt is when it first got traffic; CurrentAt, when it last became
	// current; DeactivatedAt, when it last lost its traffic. Zero means never.
	ActivatedAt, CurrentAt, DeactivatedAt time.Time
	// CheckedAt is when Temporal last looked whether it has drained, and DrainedAt when it found so.
	CheckedAt, DrainedAt time.Time
}

// Version is one build of the worker.
type Version struct {
	BuildID string
	// Revision identifies its stored revision. It is empty for Deployments that have none yet.
	Revision string
	CutAt    time.Time
	// Superseded says that the spec has other Pods under the same custom Build ID.
	Superseded bool
	// Outdated says where a fresh render differs from the frozen Pod templates.
	Outdated string
	Memory   Memory
	Groups   []Group
	// Drift names the live objects that differ from their rendering.
	Drift []string
	// Objects counts its live Deployments and attached resources.
	Objects int

	// State is Temporal's, or Unknown, since UnknownSince, when Temporal's
	// answer cannot follow from the one before.
	State        v1alpha1.VersionState
	UnknownSince time.Time
	// Elsewhere names its Connection, if that has another address than the one the operator reads.
	Elsewhere string

	// The answers to questions about this version.
	Queues     Reading[[]Queue]
	Pollers    Reading[[]Poller]
	Pinned     Reading[int64]
	Gate       Reading[[]GateRun]
	Outcomes   Reading[StepOutcomes]
	Stuck      Reading[StuckCount]
	PodTrouble Reading[string]
	// PollersSince is since when each reading of Pollers has shown the same versions on the same queues.
	PollersSince time.Time
}

// Group is one worker group of a version.
type Group struct {
	Name string
	// Replicas and DrainingReplicas are from the spec; nil means unset.
	Replicas, DrainingReplicas *int32
	// Scaler is the autoscaler that the group's templates give it, or nil.
	Scaler *Scaler
	// ScalerLive says that an autoscaler exists in the cluster; ScalerPaused, that someone has paused it.
	ScalerLive, ScalerPaused bool
	// Lost is how many fewer ready Pods it has than at its best in the present
	// ramp. LostAt is when the operator last saw it lose one.
	Lost   int32
	LostAt time.Time
	// Deployment is nil while it is missing.
	Deployment *Deployment
}

// Scaler is an autoscaler's range. Min is 0 for one that may idle at zero.
type Scaler struct {
	Min, Max int32
}

// Deployment is a group's live Deployment.
type Deployment struct {
	Name string
	// Replicas is the count asked for; Ready, how many of those are available.
	Replicas, Ready int32
	// Available is the condition of that name, and Since its last transition.
	Available bool
	Since     time.Time
	// Updating says that some of its Pods are from an earlier template.
	Updating bool
	// Failure says why it cannot create Pods, such as a quota.
	Failure string
}

// Version finds a version by Build ID, or returns nil.
func (s *State) Version(buildID string) *Version {
	for i := range s.Versions {
		if s.Versions[i].BuildID == buildID {
			return &s.Versions[i]
		}
	}
	return nil
}

// Candidate returns the target while it is cut and not yet current, and otherwise nil.
func (s *State) Candidate() *Version {
	if v := s.Version(s.Target); v != nil && v.Revision != "" && s.Routing.Value.Current != s.Target {
		return v
	}
	return nil
}

// TemporalName is the deployment's name in Temporal.
func (s *State) TemporalName() string {
	return v1alpha1.TemporalName(s.Namespace, s.Name)
}

// ForeignManager reports whether someone else holds the ManagerIdentity.
func (s *State) ForeignManager() bool {
	return s.Routing.Value.Manager != "" && s.Routing.Value.Manager != s.Identity
}

// Record finds a listed version, or returns nil.
func (r Routing) Record(buildID string) *Record {
	for i := range r.Records {
		if r.Records[i].BuildID == buildID {
			return &r.Records[i]
		}
	}
	return nil
}

// Ramping reports whether the version is the ramping one.
func (r Routing) Ramping(buildID string) bool {
	return r.Ramp != nil && r.Ramp.BuildID == buildID
}

// Routes reports whether the version is current or ramping.
func (r Routing) Routes(buildID string) bool {
	return r.Current == buildID || r.Ramping(buildID)
}

// Registered reports whether Temporal lists the version, and its workers have polled.
func (v *Version) Registered() bool {
	return v.State != v1alpha1.VersionNotRegistered && v.State != v1alpha1.VersionUnknown
}

// Group finds a worker group, or returns nil.
func (v *Version) Group(name string) *Group {
	if i := slices.IndexFunc(v.Groups, func(g Group) bool { return g.Name == name }); i >= 0 {
		return &v.Groups[i]
	}
	return nil
}

// Ready counts the group's available Pods.
func (g *Group) Ready() int32 {
	if g.Deployment == nil {
		return 0
	}
	return g.Deployment.Ready
}

// Autoscaled reports whether the count is someone else's to choose.
func (g *Group) Autoscaled() bool {
	return g.Replicas == nil || g.hasScaler()
}

func (g *Group) hasScaler() bool {
	return g.Scaler != nil || g.ScalerLive
}

func (g *Group) updating() bool {
	return g.Deployment != nil && g.Deployment.Updating
}

// switchedOff reports whether the spec asks for no Pods at all.
func (g *Group) switchedOff() bool {
	return !g.Autoscaled() && *g.Replicas == 0
}

// describe names a version's group in a sentence.
func describe(v *Version, g *Group) string {
	if g.Name == v1alpha1.DefaultGroup {
		return v.BuildID
	}
	return v.BuildID + " (group " + g.Name + ")"
}

func latest(times ...time.Time) time.Time {
	return slices.MaxFunc(times, time.Time.Compare)
}
