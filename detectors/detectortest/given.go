package detectortest

import (
	"cmp"
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

const week = 7 * 24 * time.Hour

// Now is the time in a State from Given: a Monday, at 09:00 UTC.
var Now = fake.Epoch

// Situation builds a State.
//
// Current, Target, Ramping, Draining, Drained, Inactive, Asleep and Retired each add a
// version with 2 of 2 Pods ready, workers on Queue, no workflows, and readings just taken.
// Methods such as Pods and Pinned then change the version that was added last.
type Situation struct {
	state detectors.State
}

// Given starts a situation with no version, the AllAtOnce strategy and the operator as manager.
func Given() *Situation { return GivenAt(Now) }

// GivenAt is Given at another time.
func GivenAt(now time.Time) *Situation {
	routing := detectors.Routing{Exists: true, Manager: Operator, ManagerSince: now.Add(-week), DescribedAt: now, Token: []byte("token")}
	return &Situation{detectors.State{
		Now: now, Inquiry: now, Pace: 30 * time.Second, Namespace: Namespace, Name: Name, Identity: Operator,
		Labels: map[string]string{}, Annotations: map[string]string{},
		Spec: detectors.SpecOf(&newManifest().Spec), Routing: detectors.Read(routing, now),
	}}
}

// State returns what has been built.
func (b *Situation) State() *detectors.State {
	s := b.state
	s.Target = cmp.Or(s.Target, s.Routing.Value.Current)
	s.Versions = slices.Clone(s.Versions)
	slices.Reverse(s.Versions)
	if i := slices.IndexFunc(s.Versions, func(v detectors.Version) bool { return v.BuildID == s.Target }); i > 0 {
		s.Versions = slices.Concat(s.Versions[i:i+1], s.Versions[:i], s.Versions[i+1:])
	}
	if s.Deleting != "" {
		s.Target = ""
	}
	return &s
}

// Plan runs the built-in detectors, and then the extra ones, on what has been built.
func (b *Situation) Plan(extra ...detectors.ChangeDetector) detectors.Plan {
	return detectors.Detect(b.State(), append(detectors.Builtin(), extra...))
}

// With makes any change that has no method of its own.
func (b *Situation) With(edit func(s *detectors.State)) *Situation {
	edit(&b.state)
	return b
}

// Rollout sets spec.rollout.
func (b *Situation) Rollout(rollout v1alpha1.Rollout) *Situation {
	spec := newManifest().Spec
	spec.Rollout = rollout
	b.state.Spec = detectors.SpecOf(&spec)
	return b
}

// Steps makes the rollout Progressive, with equally long pauses.
func (b *Situation) Steps(pause time.Duration, percentages ...int32) *Situation {
	return b.Rollout(Progressive(pause, percentages...))
}

// Manual leaves routing to a person.
func (b *Situation) Manual() *Situation {
	return b.Rollout(v1alpha1.Rollout{Strategy: v1alpha1.Manual})
}

// Wants makes the spec ask for a Build ID, whether or not it has been cut.
func (b *Situation) Wants(buildID string) *Situation {
	b.state.Target = buildID
	return b
}

// Manager sets the ManagerIdentity, as of now.
func (b *Situation) Manager(identity string) *Situation {
	b.routing().Manager, b.routing().ManagerSince = identity, b.state.Now
	return b
}

// Annotate sets an annotation on the WorkerDeployment.
func (b *Situation) Annotate(key, value string) *Situation {
	b.state.Annotations[key] = value
	return b
}

// Request annotates the WorkerDeployment with a request.
func (b *Situation) Request(verb v1alpha1.Verb, value string) *Situation {
	return b.Annotate(verb.Annotation(), value)
}

// Deleting says that the WorkerDeployment has been deleted under a policy.
func (b *Situation) Deleting(policy v1alpha1.DeletionPolicy) *Situation {
	b.state.Deleting = policy
	return b
}

// Current adds a version that has been current for a week. It is the target, unless another is.
func (b *Situation) Current(buildID string) *Situation {
	record := b.add(buildID, v1alpha1.VersionCurrent, week+time.Hour)
	record.ActivatedAt, record.CurrentAt = b.ago(week), b.ago(week)
	b.routing().Current, b.routing().CurrentSince = buildID, b.ago(week)
	return b
}

// Target adds the version that the spec asks for, cut a minute ago and ready for traffic.
func (b *Situation) Target(buildID string) *Situation {
	b.add(buildID, v1alpha1.VersionInactive, time.Minute)
	b.last().Memory.Rollout.Stuck, b.last().Memory.Rollout.StuckAt = b.last().Stuck.Value, b.ago(time.Minute)
	return b.Wants(buildID)
}

// Ramping adds the target, which has had a percentage of new work for so long and has failed none of it.
func (b *Situation) Ramping(buildID string, percent float32, since time.Duration) *Situation {
	b.Target(buildID).Cut(since + time.Minute)
	b.last().State, b.last().Memory.Rollout.StuckAt = v1alpha1.VersionRamping, b.ago(since)
	b.record().State, b.record().ActivatedAt = v1alpha1.VersionRamping, b.ago(since)
	b.routing().Ramp = &detectors.Ramp{BuildID: buildID, Percent: percent, Since: b.ago(since), ChangedAt: b.ago(since)}
	return b.Outcomes(v1alpha1.Outcomes{Started: 100}, v1alpha1.Outcomes{Started: 400})
}

// Inactive adds a version that registered and never had traffic.
func (b *Situation) Inactive(buildID string) *Situation {
	b.add(buildID, v1alpha1.VersionInactive, time.Hour)
	return b
}

// Draining adds a version that lost its traffic a minute ago.
func (b *Situation) Draining(buildID string) *Situation {
	b.add(buildID, v1alpha1.VersionDraining, 3*week).CheckedAt = b.ago(time.Minute)
	return b.WasCurrent(time.Minute)
}

// Drained adds a version that Temporal found drained so long ago.
func (b *Situation) Drained(buildID string, ago time.Duration) *Situation {
	b.add(buildID, v1alpha1.VersionDrained, 3*week+ago).DrainedAt = b.ago(ago)
	return b.WasCurrent(ago + 3*time.Minute)
}

// Asleep adds a drained version that has been at zero Pods for so long.
func (b *Situation) Asleep(buildID string, since time.Duration) *Situation {
	b.Drained(buildID, since+time.Hour).Pods(0, 0).last().Memory.AsleepSince = b.ago(since)
	return b
}

// Retired adds a version whose objects were deleted so long ago, and whose record and revision remain.
func (b *Situation) Retired(buildID string, ago time.Duration) *Situation {
	b.Asleep(buildID, ago+24*time.Hour).NoDeployment().last().Memory.RetiredAt = b.ago(ago)
	return b
}

func (b *Situation) add(buildID string, state v1alpha1.VersionState, age time.Duration) *detectors.Record {
	now := b.state.Now
	b.state.Versions = append(b.state.Versions, detectors.Version{
		BuildID: buildID, Revision: "revision-of-" + buildID, CutAt: b.ago(age), State: state,
		Pinned: detectors.Read(int64(0), now), Stuck: detectors.Read(detectors.StuckCount{Window: time.Hour}, now), PodTrouble: detectors.Read("", now),
	})
	b.routing().Records = append(b.routing().Records, detectors.Record{BuildID: buildID, State: state, CreatedAt: b.ago(age)})
	return b.Groups(v1alpha1.DefaultGroup).Polls(Queue).record()
}

func (b *Situation) ago(d time.Duration) time.Time { return b.state.Now.Add(-d) }
func (b *Situation) routing() *detectors.Routing   { return &b.state.Routing.Value }
func (b *Situation) record() *detectors.Record     { return b.routing().Record(b.last().BuildID) }

func (b *Situation) last() *detectors.Version {
	if len(b.state.Versions) == 0 {
		panic("detectortest: add a version, such as with Current or Target, before describing it")
	}
	return &b.state.Versions[len(b.state.Versions)-1]
}

// group is the last version's last group.
func (b *Situation) group() *detectors.Group { return &b.last().Groups[len(b.last().Groups)-1] }
