package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Status waits for a run of writes and questions to end, so that it shows
// outcomes and not each step on the way. These bound the wait.
const (
	newSpecReportedWithin = time.Second
	reportedWithin        = 10 * time.Second
)

// report writes each status that has changed.
func (p *pass) report(ctx context.Context) error {
	settled := !p.wrote && !p.awaitingTemporal()
	p.sweepSetbacks(settled)
	if settled {
		p.memo.inquiry = time.Time{}
	} else if !p.reportOverdue() {
		return nil
	}
	err := p.reportTemplates(ctx)
	status := p.status()
	p.setConditions(&status)
	if equality.Semantic.DeepEqual(status, p.wd.Status) || p.waitsForRush(status, settled) {
		return err
	}
	next := p.wd.DeepCopy()
	next.Status = status
	if statusErr := p.setStatus(ctx, next); statusErr != nil {
		return errors.Join(err, statusErr)
	}
	p.announceConditions(&status)
	return err
}

func (p *pass) reportOverdue() bool {
	newSpec := p.wd.Status.ObservedGeneration != p.wd.Generation
	if !newSpec && p.link != nil && !p.state.Routing.Known && p.state.Routing.Problem == "" {
		return false // after a restart, the old status knows more than the operator does
	}
	due := p.memo.inquiry.Add(reportedWithin)
	if newSpec {
		due = p.memo.inquiry.Add(newSpecReportedWithin)
	}
	if p.now.Before(due) {
		p.trouble.LookAgainAt(due)
		return false
	}
	return !p.wrote || !p.now.Before(due.Add(reportedWithin))
}

// waitsForRush reports whether a starting rollout's status can wait: it is in the
// middle of a step that goes well, or its sole news is that the target has begun to register.
func (p *pass) waitsForRush(status v1alpha1.WorkerDeploymentStatus, settled bool) bool {
	last := p.wd.Status
	if p.state.RushSince.IsZero() || p.state.StartingUntil().IsZero() ||
		last.ObservedGeneration != status.ObservedGeneration || last.TargetVersion.BuildID != status.TargetVersion.BuildID {
		return false
	}
	if !settled {
		return meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionProgressing)
	}
	status.TargetVersion.VersionStatus, status.VersionCount = last.TargetVersion.VersionStatus, last.VersionCount
	return equality.Semantic.DeepEqual(status, last)
}

func (p *pass) setStatus(ctx context.Context, object Object) error {
	if err := p.Cluster.SetStatus(ctx, object); err != nil {
		if err = ignoreNotFound(err); err != nil {
			return fmt.Errorf("write the status of %s: %w", keyOf(object), err)
		}
		return nil
	}
	p.note(written{object: object})
	return nil
}

func (p *pass) status() v1alpha1.WorkerDeploymentStatus {
	s, routing, last := p.state, p.state.Routing.Value, &p.wd.Status
	status := v1alpha1.WorkerDeploymentStatus{
		ObservedGeneration:   p.wd.Generation,
		Conditions:           slices.Clone(last.Conditions),
		ManagerIdentity:      routing.Manager,
		LastModifierIdentity: routing.LastModifier,
		VersionConflictToken: routing.Token,
		VersionCount:         int32(len(routing.Records)), //nolint:gosec // Temporal caps it
	}
	if !s.Routing.Known {
		status.VersionCount = last.VersionCount
	}
	if routing.Current != "" {
		status.CurrentVersion = new(p.versionStatus(routing.Current))
	}
	if s.Target != "" {
		status.TargetVersion = p.targetStatus()
	}
	others := make([]string, 0, len(s.Versions)+1)
	for i := range s.Versions {
		others = append(others, s.Versions[i].BuildID)
	}
	if routing.Ramp != nil && routing.Ramp.BuildID != "" && s.Version(routing.Ramp.BuildID) == nil {
		others = append(others, routing.Ramp.BuildID)
	}
	for _, id := range others {
		if id != s.Target && id != routing.Current {
			status.DeprecatedVersions = append(status.DeprecatedVersions, p.deprecatedStatus(id))
		}
	}
	return status
}

func (p *pass) versionStatus(id string) v1alpha1.VersionStatus {
	status := v1alpha1.VersionStatus{BuildID: id, Status: v1alpha1.VersionNotRegistered, TaskQueues: p.lastTaskQueues(id)}
	v := p.state.Version(id)
	if v == nil {
		if record := p.state.Routing.Value.Record(id); record != nil {
			status.Status = record.State
		}
		return status
	}
	status.Status = v.State
	if len(v.Queues.Value) > 0 {
		status.TaskQueues = nil
		for _, q := range v.Queues.Value {
			status.TaskQueues = append(status.TaskQueues, v1alpha1.TaskQueue{Name: q.Name})
		}
		status.TaskQueues = slices.Compact(status.TaskQueues)
	}
	healthy, since := v.Registered(), time.Time{}
	for _, g := range v.Groups {
		if g.Deployment == nil {
			healthy = false
			continue
		}
		if status.Deployment == nil {
			d := p.versions[id].deployment(g.Name)
			status.Deployment = &corev1.ObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Namespace: d.Namespace, Name: d.Name, UID: d.UID}
		}
		healthy = healthy && g.Deployment.Available && g.Deployment.Ready > 0
		since = slices.MaxFunc([]time.Time{since, g.Deployment.Since}, time.Time.Compare)
	}
	if healthy {
		status.HealthySince = statusTime(since)
	}
	return status
}

// lastTaskQueues spares reading every version's queues after a restart.
func (p *pass) lastTaskQueues(id string) []v1alpha1.TaskQueue {
	if last := &p.wd.Status; p.lastQueues == nil {
		p.lastQueues = map[string][]v1alpha1.TaskQueue{last.TargetVersion.BuildID: last.TargetVersion.TaskQueues}
		if last.CurrentVersion != nil {
			p.lastQueues[last.CurrentVersion.BuildID] = last.CurrentVersion.TaskQueues
		}
		for _, v := range last.DeprecatedVersions {
			p.lastQueues[v.BuildID] = v.TaskQueues
		}
	}
	return p.lastQueues[id]
}

func (p *pass) targetStatus() v1alpha1.TargetVersionStatus {
	s, last := p.state, &p.wd.Status.TargetVersion
	status := v1alpha1.TargetVersionStatus{VersionStatus: p.versionStatus(s.Target)}
	v := s.Version(s.Target)
	if v == nil {
		return status
	}
	position := s.Position()
	if len(s.Spec.Steps) > 0 {
		status.SkipsSteps = string(position.Shortcut)
	}
	if ramp := s.Routing.Value.Ramp; s.Routing.Value.Ramping(s.Target) {
		status.RampPercentage, status.RampingSince, status.RampLastModifiedAt = new(ramp.Percent), statusTime(ramp.Since), statusTime(ramp.ChangedAt)
		if position.Step >= 0 {
			status.Step, status.StepEndsAt = int32(position.Step+1), statusTime(position.EndsAt) //nolint:gosec // at most 20 steps
		}
	}
	for _, run := range v.Gate.Value {
		status.TestWorkflows = append(status.TestWorkflows, v1alpha1.WorkflowRun{WorkflowID: run.WorkflowID, RunID: run.RunID, Status: run.Status, TaskQueue: run.Queue})
	}
	slices.SortFunc(status.TestWorkflows, func(a, b v1alpha1.WorkflowRun) int { return cmp.Compare(a.TaskQueue, b.TaskQueue) })
	if !v.Gate.Known && last.BuildID == s.Target {
		status.TestWorkflows = last.TestWorkflows
	}
	if status.Analysis = s.Figures(); v.Memory.Halt != nil {
		status.Analysis = v.Memory.Halt.Analysis
	} else if s.Parked() && status.Analysis != nil && last.Analysis != nil && last.Step == status.Step && last.Analysis.Verdict == status.Analysis.Verdict {
		status.Analysis = last.Analysis // the counts move all the time, and a parked rollout is at rest
	}
	return status
}

func (p *pass) deprecatedStatus(id string) v1alpha1.DeprecatedVersionStatus {
	routing := p.state.Routing.Value
	status := v1alpha1.DeprecatedVersionStatus{VersionStatus: p.versionStatus(id)}
	if routing.Ramping(id) {
		status.RampPercentage = new(routing.Ramp.Percent)
	}
	if record := routing.Record(id); record != nil && status.Status == v1alpha1.VersionDrained {
		status.DrainedSince = statusTime(record.DrainedAt)
	}
	if v := p.state.Version(id); v != nil {
		status.EligibleForDeletion = p.state.Posture(v).Asleep &&
			!slices.ContainsFunc(v.Groups, func(g detectors.Group) bool { return g.Deployment != nil && g.Deployment.Replicas > 0 })
	}
	return status
}

// statusTime is a time as the API server stores it, or nil for none.
func statusTime(t time.Time) *metav1.Time {
	if t.IsZero() {
		return nil
	}
	return &metav1.Time{Time: t.Truncate(time.Second)}
}

func timeOf(t *metav1.Time) time.Time {
	return ptr.Deref(t, metav1.Time{}).Time
}
