package loop

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

var errDenied = errors.New("it denies that this deployment exists, though it had it")

// readCalls turns questions into calls. The routing is read last, so that it is the freshest.
func (p *pass) readCalls(questions []detectors.Question) (calls []call) {
	var pinned []string
	for _, q := range questions {
		v := p.state.Version(q.BuildID)
		if v == nil || p.justFailed(v, q.Topic) {
			continue
		}
		switch q.Topic {
		case detectors.TopicPinned:
			pinned = append(pinned, v.BuildID)
		case detectors.TopicQueues, detectors.TopicPollers:
			withPollers := slices.Contains(questions, v.About(detectors.TopicPollers))
			if q.Topic == detectors.TopicPollers || !withPollers {
				calls = append(calls, p.readWorkers(v, withPollers, slices.Contains(questions, v.About(detectors.TopicQueues))))
			}
		case detectors.TopicGate:
			calls = append(calls, p.readGate(v))
		case detectors.TopicOutcomes:
			calls = append(calls, p.readOutcomes(v))
		case detectors.TopicStuck:
			calls = append(calls, p.readStuck(v))
		case detectors.TopicPodTrouble:
			calls = append(calls, p.readPods(v))
		}
	}
	if len(pinned) > 0 {
		calls = append(calls, p.readPinned(pinned))
	}
	if slices.Contains(questions, detectors.AskRouting) {
		calls = append(calls, p.readRouting())
	}
	return calls
}

// justFailed keeps a detector that asks without back-off from spinning.
func (p *pass) justFailed(v *detectors.Version, topic detectors.Topic) bool {
	last := map[detectors.Topic]detectors.Attempt{
		detectors.TopicQueues: v.Queues.Attempt, detectors.TopicPollers: v.Pollers.Attempt, detectors.TopicPinned: v.Pinned.Attempt,
		detectors.TopicGate: v.Gate.Attempt, detectors.TopicOutcomes: v.Outcomes.Attempt, detectors.TopicStuck: v.Stuck.Attempt,
		detectors.TopicPodTrouble: v.PodTrouble.Attempt,
	}[topic]
	next := last.At.Add(busyPause)
	if last.Problem == "" || !p.now.Before(next) {
		return false
	}
	p.trouble.LookAgainAt(next)
	return true
}

// take records an answer. A failure leaves the last good value in place.
func take[T any](p *pass, reading *detectors.Reading[T], value T, err error, at time.Time) {
	switch {
	case p.inconclusive(err, at):
	case err == nil:
		*reading = detectors.Read(value, at)
	case reading.Problem == "":
		reading.Attempt = detectors.Attempt{At: at, Problem: err.Error(), FailingSince: at}
	default:
		reading.At, reading.Problem = at, err.Error()
	}
}

// about makes an answer that updates one version's readings, if it still exists.
func about(buildID string, update func(p *pass, v *detectors.Version, at time.Time)) answer {
	return func(p *pass, at time.Time) {
		if v := p.memo.versions[buildID]; v != nil {
			update(p, &v.version, at)
		}
	}
}

func (p *pass) readRouting() call {
	link, address, hasVersions := p.link, p.memo.address, len(p.state.Versions) > 0
	return func(ctx context.Context) answer {
		routing, err := link.Describe(ctx)
		return func(p *pass, at time.Time) {
			m := p.memo
			if m.address != address {
				return
			}
			if err == nil && !routing.Exists && m.routing.Value.Exists && hasVersions {
				if m.deniedSince = cmp.Or(m.deniedSince, at); at.Sub(m.deniedSince) < detectors.UnknownFor {
					err = errDenied
				}
			} else if err == nil {
				m.deniedSince = time.Time{}
			}
			if routing.DescribedAt, routing.ManagerSince = at, at; m.routing.Known && routing.Manager == m.routing.Value.Manager {
				routing.ManagerSince = m.routing.Value.ManagerSince
			}
			if len(routing.Records) > m.versionLimit {
				m.versionLimit = 0 // someone has raised it
			}
			take(p, &m.routing, routing, err, at)
		}
	}
}

func (p *pass) readWorkers(v *detectors.Version, withPollers, withQueues bool) call {
	link, id, queues := p.link, v.BuildID, v.Queues.Value
	withQueues = withQueues || len(queues) == 0
	awaited := id == p.state.Target && v.State == v1alpha1.VersionNotRegistered
	return func(ctx context.Context) answer {
		var queuesErr error
		if withQueues {
			queues, queuesErr = link.Queues(ctx, id)
		}
		var pollers []detectors.Poller
		pollersErr := queuesErr
		if withPollers && queuesErr == nil {
			pollers, pollersErr = link.Pollers(ctx, queues)
		}
		return about(id, func(p *pass, v *detectors.Version, at time.Time) {
			if withQueues {
				if queuesErr == nil && !slices.Equal(queues, v.Queues.Value) {
					v.Pollers = detectors.Reading[[]detectors.Poller]{} // it says nothing of the new queues
				}
				if awaited && len(queues) > 0 && v.Queues.Problem == "" {
					p.memo.registered(id, v.Queues.At)
				}
				take(p, &v.Queues, queues, queuesErr, at)
			}
			if withPollers {
				if !v.Pollers.Known || pollersErr != nil || !maps.Equal(polled(pollers), polled(v.Pollers.Value)) {
					v.PollersSince = at
				}
				take(p, &v.Pollers, pollers, pollersErr, at)
			}
		})
	}
}

func polled(pollers []detectors.Poller) map[detectors.Poller]bool {
	set := map[detectors.Poller]bool{}
	for _, poller := range pollers {
		poller.Identity = ""
		set[poller] = true
	}
	return set
}

func (p *pass) readPinned(ids []string) call {
	link := p.link
	return func(ctx context.Context) answer {
		counts, err := link.Pinned(ctx, ids)
		return func(p *pass, at time.Time) {
			for _, id := range ids {
				if v := p.memo.versions[id]; v != nil {
					take(p, &v.version.Pinned, counts[id], err, at)
				}
			}
		}
	}
}

func (p *pass) readOutcomes(v *detectors.Version) call {
	link, id, queues, routing := p.link, v.BuildID, v.WorkflowQueues(), p.state.Routing.Value
	ramp := cmp.Or(routing.Ramp, &detectors.Ramp{ChangedAt: p.now})
	return func(ctx context.Context) answer {
		counts := detectors.StepOutcomes{Percent: ramp.Percent, Since: ramp.ChangedAt}
		// The current version is counted second, so an outage that begins in between counts against it too.
		var err error
		if counts.Target, err = link.Outcomes(ctx, id, queues, ramp.ChangedAt); err == nil {
			counts.Current, err = link.Outcomes(ctx, routing.Current, queues, ramp.ChangedAt)
		}
		return about(id, func(p *pass, v *detectors.Version, at time.Time) { take(p, &v.Outcomes, counts, err, at) })
	}
}

func (p *pass) readStuck(v *detectors.Version) call {
	link, id, queues, routing, now := p.link, v.BuildID, v.WorkflowQueues(), p.state.Routing.Value, p.now
	isBaseline := v.Memory.Rollout.StuckAt.IsZero()
	return func(ctx context.Context) answer {
		// The window covers only the current version's time, less the minute that a workflow takes to show as stuck.
		count := detectors.StuckCount{Window: min(max(now.Sub(routing.CurrentSince)-time.Minute, time.Minute), time.Hour)}
		var err error
		if count.Total, err = link.Stuck(ctx, queues, routing.Current, time.Time{}); err == nil && isBaseline {
			// The target will get its own workflows stuck at the rate that the current version has.
			count.Recent, err = link.Stuck(ctx, queues, "", now.Add(-count.Window-time.Minute))
		}
		return about(id, func(p *pass, v *detectors.Version, at time.Time) { take(p, &v.Stuck, count, err, at) })
	}
}

func (p *pass) readPods(v *detectors.Version) call {
	cluster, key, id := p.Cluster, p.key, v.BuildID
	return func(ctx context.Context) answer {
		pods, err := cluster.Pods(ctx, key.Namespace, v1alpha1.SelectorLabels(key.Name, id, v1alpha1.DefaultGroup))
		return about(id, func(p *pass, v *detectors.Version, at time.Time) { take(p, &v.PodTrouble, podTrouble(pods), err, at) })
	}
}
