package loop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

const (
	temporalActions = detectors.ActionGate | detectors.ActionRouting | detectors.ActionCleanup
	// queuesFor is how long a reading of the current version's queues counts as complete.
	queuesFor = 30 * time.Second
)

// temporalWrites lists the plan's writes to Temporal that are due, and reports those that keep failing.
func (p *pass) temporalWrites() (due []detectors.Proposal) {
	for _, proposal := range p.out.Plan.Changes {
		if proposal.Change.Action()&temporalActions == 0 {
			continue
		}
		key := changeKey(proposal.Change)
		if p.backingOff(key) == nil {
			due = append(due, proposal)
		}
		if s := p.memo.setbacks[key]; s != nil {
			p.reportRefusal(proposal.Change, s)
		}
	}
	return due
}

func (p *pass) reportRefusal(change detectors.Change, s *setback) {
	var usual time.Duration
	switch {
	case errors.Is(s.err, ErrHasPollers):
		usual = detectors.CleanupPatience
	case errors.Is(s.err, ErrNotFound), errors.Is(s.err, ErrUnreachable), errors.Is(s.err, ErrInUse):
		usual = 10 * time.Second
	}
	hold := detectors.Hold{Severity: detectors.Failing}
	switch _, isProbe := change.(detectors.CreateRecord); {
	case p.now.Sub(s.since) < usual || isProbe:
		return
	case change.Action() == detectors.ActionCleanup:
		p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonCleanupFailed, "Temporal's record of %s cannot be deleted: %v.", change.Version(), s.err)
		return
	case change.Action() == detectors.ActionClaim:
		p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonRoutingRefused, "The ManagerIdentity cannot be claimed: %v.", s.err)
		return
	case change.Action() == detectors.ActionGate:
		hold.Reason, hold.Message = v1alpha1.ReasonGateNotStarted, fmt.Sprintf("The gate of %s cannot be started: %v.", change.Version(), s.err)
	default:
		hold.Reason, hold.Message = v1alpha1.ReasonRoutingRefused, fmt.Sprintf("Temporal refuses to change the routing of %s: %v.", change.Version(), s.err)
	}
	p.trouble.Holds = append(p.trouble.Holds, hold)
}

// writeCall makes one write. From here on the routing that was read is no longer fresh.
func (p *pass) writeCall(proposal detectors.Proposal) call {
	if start, ok := proposal.Change.(detectors.StartGate); ok {
		return p.startGate(proposal, start)
	}
	if readAt := p.state.Inquiry.Add(-detectors.FreshFor); p.memo.routing.At.After(readAt) {
		p.memo.routing.At = readAt
	}
	link, routing := p.link, p.state.Routing.Value
	// Under Manual the ManagerIdentity stays empty, or a person's next CLI call would be refused.
	claim := proposal.Change.Action()&detectors.ActionRouting != 0 && routing.Manager == "" && p.state.Spec.Strategy != v1alpha1.Manual
	route := Route{BuildID: proposal.Change.Version(), Token: routing.Token, IgnoreMissingQueues: p.queuesCompared()}
	return func(ctx context.Context) answer {
		var err error
		if claim {
			route.Token, err = link.Claim(ctx, route.Token)
		}
		if err == nil {
			route.Token, err = write(ctx, link, proposal.Change, route)
		}
		return func(p *pass, at time.Time) {
			if p.settle(proposal, err, at) {
				p.memo.routing.Value = after(p.memo.routing.Value, proposal.Change, at)
				if proposal.Change.Action()&detectors.ActionRouting != 0 {
					p.memo.routing.Value.Token, p.memo.routing.Value.LastModifier = route.Token, p.Identity
				}
				if claim {
					p.memo.routing.Value.Manager = p.Identity
				}
			} else {
				expire(&p.memo.routing.Attempt)
			}
			if current := p.memo.versions[routing.Current]; current != nil && errors.Is(err, ErrMissingQueues) {
				expire(&current.version.Queues.Attempt) // it has gained one, which status can then name
			}
			if errors.Is(err, ErrVersionLimit) {
				p.memo.versionLimit = len(routing.Records)
			}
			if _, last := proposal.Change.(detectors.DeleteDeployment); last && err != nil && !p.inconclusive(err, at) {
				// An empty record is not worth holding a deletion for.
				p.memo.routing.Problem, p.memo.routing.At = err.Error(), at
			}
		}
	}
}

// queuesCompared reports whether the detectors have made Temporal's own check for missing queues needless.
// They know which queues do not matter, and the check is a good part of what a routing write costs the server.
func (p *pass) queuesCompared() bool {
	s := p.state
	current, shortcut := s.Version(s.Routing.Value.Current), s.Position().Shortcut
	return len(s.Spec.IgnoredTaskQueues) > 0 || shortcut == detectors.ShortcutFirst || shortcut == detectors.ShortcutRollback ||
		(current != nil && len(current.Queues.Value) > 0 && current.Queues.Problem == "" && p.now.Sub(current.Queues.At) < queuesFor)
}

func write(ctx context.Context, link Temporal, change detectors.Change, route Route) (token []byte, err error) {
	nowhere := Route{Token: route.Token, IgnoreMissingQueues: true}
	switch change := change.(type) {
	case detectors.SetRamp:
		return link.SetRamp(ctx, route, change.Percent)
	case detectors.ClearRamp:
		return link.SetRamp(ctx, nowhere, 0)
	case detectors.Promote:
		return link.SetCurrent(ctx, route)
	case detectors.Unroute:
		return link.SetCurrent(ctx, nowhere)
	case detectors.CreateRecord:
		err = link.CreateVersion(ctx, change.BuildID)
	case detectors.DeleteRecord:
		err = link.DeleteVersion(ctx, change.BuildID, change.EvenIfDraining)
	case detectors.DeleteDeployment:
		err = link.DeleteDeployment(ctx)
	}
	return route.Token, err
}

// settle records how a write to Temporal went, and reports whether it was made.
func (p *pass) settle(proposal detectors.Proposal, err error, at time.Time) bool {
	least, most := 50*time.Millisecond, 5*time.Second
	if proposal.Change.Action()&(detectors.ActionCleanup|detectors.ActionClaim) != 0 {
		least, most = 2*time.Second, time.Minute
	}
	switch {
	case p.inconclusive(err, at):
	case errors.Is(err, ErrStaleToken), errors.Is(err, ErrNotManager):
		p.memo.quietUntil = at.Add(50 * time.Millisecond) // someone else was quicker; the next read shows who
	case err == nil && proposal.Change.Action()&(detectors.ActionGate|detectors.ActionRise) == 0:
		// A write that succeeds and does not last must not be repeated without end.
		p.record(changeKey(proposal.Change), p.memo.temporalWrites.round(at), max(least, time.Second), most)
	default:
		p.record(changeKey(proposal.Change), err, least, most)
	}
	if err == nil {
		p.announce(proposal)
	}
	return err == nil
}

// after is the routing once a change has been made. Temporal is slow to answer
// a read just after a write, and status should not wait for that.
func after(routing detectors.Routing, change detectors.Change, at time.Time) detectors.Routing {
	routing.Records = slices.Clone(routing.Records)
	mark := func(buildID string, state v1alpha1.VersionState) {
		record := routing.Record(buildID)
		if record == nil {
			return
		}
		switch record.State, record.DrainedAt = state, (time.Time{}); state {
		case v1alpha1.VersionDraining:
			record.DeactivatedAt = at
		case v1alpha1.VersionCurrent:
			record.CurrentAt = at
		}
		if record.ActivatedAt.IsZero() {
			record.ActivatedAt = at
		}
	}
	id := change.Version()
	switch change := change.(type) {
	case detectors.SetRamp:
		ramp := detectors.Ramp{BuildID: id, Percent: change.Percent, Since: at, ChangedAt: at}
		if routing.Ramping(id) {
			ramp.Since = routing.Ramp.Since
		}
		routing.Ramp = &ramp
		mark(id, v1alpha1.VersionRamping)
	case detectors.ClearRamp:
		routing.Ramp = nil
		mark(id, v1alpha1.VersionDraining)
	case detectors.Promote:
		if routing.Ramping(id) {
			routing.Ramp = nil
		}
		mark(routing.Current, v1alpha1.VersionDraining)
		mark(id, v1alpha1.VersionCurrent)
		routing.Current, routing.CurrentSince = id, at
	case detectors.Unroute:
		mark(routing.Current, v1alpha1.VersionDraining)
		routing.Current, routing.CurrentSince = "", at
	case detectors.CreateRecord:
		routing.Records = append(routing.Records, detectors.Record{BuildID: id, State: v1alpha1.VersionNotRegistered, CreatedAt: at})
	case detectors.DeleteRecord:
		routing.Records = slices.DeleteFunc(routing.Records, func(r detectors.Record) bool { return r.BuildID == id })
	case detectors.DeleteDeployment:
		return detectors.Routing{}
	}
	return routing
}
