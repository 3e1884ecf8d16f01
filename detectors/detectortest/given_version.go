package detectortest

import (
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

// WithVersion makes any change to the version that has no method of its own.
func (b *Situation) WithVersion(edit func(v *detectors.Version)) *Situation {
	edit(b.last())
	return b
}

// Cut says how long ago the version was cut, got its Pods and registered.
func (b *Situation) Cut(ago time.Duration) *Situation {
	v := b.last()
	v.CutAt = b.ago(ago)
	if record := b.record(); record != nil {
		record.CreatedAt = v.CutAt
	}
	for _, g := range v.Groups {
		if g.Deployment != nil {
			g.Deployment.Since = v.CutAt
		}
	}
	return b
}

// WasCurrent says that the version was current for a week, until so long ago.
func (b *Situation) WasCurrent(until time.Duration) *Situation {
	record, routing := b.record(), b.routing()
	record.ActivatedAt, record.CurrentAt, record.DeactivatedAt = b.ago(until+week), b.ago(until+week), b.ago(until)
	if current := routing.Record(routing.Current); current != nil && routing.CurrentSince.Before(record.DeactivatedAt) {
		routing.CurrentSince, current.CurrentAt = record.DeactivatedAt, record.DeactivatedAt
	}
	return b
}

// Unregistered says that none of the version's workers has ever polled.
func (b *Situation) Unregistered() *Situation {
	v, routing := b.last(), b.routing()
	v.State = v1alpha1.VersionNotRegistered
	routing.Records = slices.DeleteFunc(routing.Records, func(r detectors.Record) bool { return r.BuildID == v.BuildID })
	return b.Polls()
}

// Unlisted says that Temporal stopped listing the version so long ago.
func (b *Situation) Unlisted(since time.Duration) *Situation {
	b.Unregistered()
	b.last().State, b.last().UnknownSince = v1alpha1.VersionUnknown, b.ago(since)
	return b
}

// Groups gives the version these worker groups. Pods, Replicas, Autoscaled and NoDeployment change the last of them.
func (b *Situation) Groups(names ...string) *Situation {
	v := b.last()
	v.Groups, v.Objects = nil, len(names)
	for _, name := range names {
		v.Groups = append(v.Groups, detectors.Group{Name: name, Replicas: new(int32(2)), Deployment: &detectors.Deployment{
			Name: v.BuildID + "-" + name, Replicas: 2, Ready: 2, Available: true, Since: v.CutAt,
		}})
	}
	return b.pollers()
}

// Pods says how many Pods are ready, of those that the Deployment asks for.
func (b *Situation) Pods(ready, of int32) *Situation {
	d := b.group().Deployment
	d.Ready, d.Replicas, d.Available = ready, of, ready >= of-of/4
	return b
}

// Replicas sets the count that the spec asks for.
func (b *Situation) Replicas(replicas int32) *Situation {
	b.group().Replicas = &replicas
	return b
}

// Autoscaled leaves the count to an autoscaler with this range.
func (b *Situation) Autoscaled(least, most int32) *Situation {
	g := b.group()
	g.Replicas, g.Scaler, g.ScalerLive = nil, &detectors.Scaler{Min: least, Max: most}, true
	return b
}

// NoDeployment says that the Deployment does not exist.
func (b *Situation) NoDeployment() *Situation {
	b.group().Deployment = nil
	b.last().Objects--
	return b
}

// PodTrouble says why the version's Pods are not ready.
func (b *Situation) PodTrouble(cause string) *Situation {
	b.last().PodTrouble.Value = cause
	return b
}

// Polls names the queues that the version's workers poll.
func (b *Situation) Polls(queues ...string) *Situation {
	b.last().Queues = detectors.Read(fake.Queues(queues...), b.state.Now)
	return b.pollers()
}

func (b *Situation) pollers() *Situation {
	v := b.last()
	v.Pollers, v.PollersSince = detectors.Read[[]detectors.Poller](nil, b.state.Now), v.CutAt
	for _, queue := range v.Queues.Value {
		for _, g := range v.Groups {
			v.Pollers.Value = append(v.Pollers.Value, detectors.Poller{Queue: queue, BuildID: v.BuildID, Identity: "1@" + v.BuildID + "-" + g.Name + "-pod@"})
		}
	}
	return b
}

// Silent says that the version's workers stopped polling so long ago.
func (b *Situation) Silent(since time.Duration) *Situation {
	b.last().Pollers.Value, b.last().PollersSince = nil, b.ago(since)
	return b
}

// Pinned says how many running workflows are pinned to the version.
func (b *Situation) Pinned(count int64) *Situation {
	b.last().Pinned.Value = count
	return b
}

// Outcomes says how the ramping version and the current one have done in this step. It follows Ramping.
func (b *Situation) Outcomes(target, current v1alpha1.Outcomes) *Situation {
	ramp := b.routing().Ramp
	b.last().Outcomes = detectors.Read(detectors.StepOutcomes{Percent: ramp.Percent, Since: ramp.ChangedAt, Target: target, Current: current}, b.state.Now)
	return b
}

// Stuck says how many workflows are stuck on the version's queues. None was before the ramp.
func (b *Situation) Stuck(count int64) *Situation {
	b.last().Stuck.Value.Total = count
	return b
}

// Gate says that the gates which are due have been started, and have this status.
func (b *Situation) Gate(status string) *Situation {
	var runs []detectors.GateRun
	for _, proposal := range detectors.Gates.Detect(b.State()).Changes {
		if start, ok := proposal.Change.(detectors.StartGate); ok {
			runs = append(runs, detectors.GateRun{Queue: start.Queue, WorkflowID: start.WorkflowID, Status: status, StartedAt: b.ago(time.Second)})
		}
	}
	b.last().Gate = detectors.Read(runs, b.state.Now)
	return b
}

// After makes changes to the version's memory, as if the operator had just made them.
func (b *Situation) After(changes ...detectors.MemoryChange) *Situation {
	for _, change := range changes {
		change.Edit(&b.last().Memory, b.state.Now)
	}
	return b
}

// Obeyed says that a request about the version has just been acted on.
func (b *Situation) Obeyed(verb v1alpha1.Verb) *Situation {
	s := b.State()
	return b.After(detectors.Obey{
		Request: v1alpha1.Request{Verb: verb, BuildID: b.last().BuildID}, Share: s.Position().Share, Direct: s.Spec.Strategy == v1alpha1.Manual,
	})
}

// ReadAgo says how old one of the version's readings is, or the routing's.
func (b *Situation) ReadAgo(topic detectors.Topic, age time.Duration) *Situation {
	attempt, _ := b.reading(topic)
	attempt.At = b.ago(age)
	return b
}

// Unread says that a reading has never been taken, as after a restart.
func (b *Situation) Unread(topic detectors.Topic) *Situation {
	attempt, known := b.reading(topic)
	*attempt, *known = detectors.Attempt{}, false
	return b
}

// Failing says that a reading has been failing for so long, the last time just now.
func (b *Situation) Failing(topic detectors.Topic, since time.Duration) *Situation {
	attempt, _ := b.reading(topic)
	*attempt = detectors.Attempt{At: b.state.Now, Problem: "the server cannot be reached", FailingSince: b.ago(since)}
	return b
}

func (b *Situation) reading(topic detectors.Topic) (*detectors.Attempt, *bool) {
	if topic == detectors.TopicRouting {
		return &b.state.Routing.Attempt, &b.state.Routing.Known
	}
	switch v := b.last(); topic {
	case detectors.TopicQueues:
		return &v.Queues.Attempt, &v.Queues.Known
	case detectors.TopicPollers:
		return &v.Pollers.Attempt, &v.Pollers.Known
	case detectors.TopicPinned:
		return &v.Pinned.Attempt, &v.Pinned.Known
	case detectors.TopicGate:
		return &v.Gate.Attempt, &v.Gate.Known
	case detectors.TopicOutcomes:
		return &v.Outcomes.Attempt, &v.Outcomes.Known
	case detectors.TopicStuck:
		return &v.Stuck.Attempt, &v.Stuck.Known
	case detectors.TopicPodTrouble:
		return &v.PodTrouble.Attempt, &v.PodTrouble.Known
	}
	panic("detectortest: there is no topic " + topic)
}
