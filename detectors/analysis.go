package detectors

import (
	"cmp"
	"fmt"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectAnalysis compares the ramping target with the current version, and halts it if it is worse.
func detectAnalysis(s *State) (r Result) {
	v, p := s.Candidate(), s.Position()
	if v == nil || s.Spec.Analysis == nil || p.Next == 0 || p.Shortcut != "" || len(v.WorkflowQueues()) == 0 {
		return r
	}
	if v.Memory.Rollout.StuckAt.IsZero() {
		if r.Need(s, v.About(TopicStuck), v.Stuck.Attempt) {
			r.Propose(NoteStuck{v.BuildID, v.Stuck.Value}, "%d workflows were stuck before the analysis of %s began.", v.Stuck.Value.Total, v.BuildID)
		}
		r.holdForCounts(v, v.Stuck.Problem)
		return r
	}
	if p.Share == 0 {
		return r
	}

	elapsed := s.Now.Sub(s.Routing.Value.Ramp.ChangedAt)
	every := min(max(elapsed/20, time.Second), 30*time.Second)
	every = s.slowWhenParked(every)
	problem := cmp.Or(v.Outcomes.Problem, v.Stuck.Problem)
	if problem != "" {
		every = min(every, 10*time.Second) // the rollout is waiting for the counts to return
	}
	r.Poll(s, v.About(TopicOutcomes), v.Outcomes.Attempt, every)
	r.Poll(s, v.About(TopicStuck), v.Stuck.Attempt, max(every, 5*time.Second))
	figures := s.Figures()
	switch {
	case figures != nil && (figures.Verdict == v1alpha1.VerdictFailing || figures.Verdict == v1alpha1.VerdictStuck):
		message := s.explain(v, p, figures)
		r.Propose(Halt{v.BuildID, HaltMemory{Reason: v1alpha1.ReasonAnalysisFailed, Message: message, Analysis: figures}}, "%s", message)
		r.Hold(ActionRise, v1alpha1.ReasonAnalysisFailed, "%s", message)
	case p.approved(v):
	case problem == "" && s.Now.Before(p.EndsAt): // no rise is due
	case figures == nil || problem != "":
		r.holdForCounts(v, problem)
	case figures.Verdict == v1alpha1.VerdictInconclusive && s.Spec.Analysis.WaitForSamples:
		r.Hold(ActionRise, v1alpha1.ReasonWaitingForSamples, "%s stays at %g%% until it has started %d workflows there. To go on without them: %s",
			v.BuildID, p.Share, s.Spec.Analysis.MinSamples, s.command(v1alpha1.VerbPromote))
	default:
		r.Check(s, ActionRise, v.About(TopicOutcomes), v.Outcomes.Attempt)
		r.Check(s, ActionPromote, v.About(TopicStuck), v.Stuck.Attempt)
	}
	return r
}

func (r *Result) holdForCounts(v *Version, problem string) {
	if problem == "" {
		r.Hold(ActionRise, v1alpha1.ReasonRamping, "Counting workflows to judge %s by.", v.BuildID)
		return
	}
	r.hold(Failing, ActionRise, v1alpha1.ReasonAnalysisUnavailable,
		"The traffic of %s does not rise, since workflows cannot be counted: %s. Mend that, or set spec.rollout.analysis.disabled.", v.BuildID, problem)
}

// Figures judges the ramping target by its last readings. It is nil until the present step has been counted.
func (s *State) Figures() *v1alpha1.AnalysisStatus {
	v, policy := s.Candidate(), s.Spec.Analysis
	if v == nil || policy == nil || !v.Outcomes.Known || !s.Routing.Value.Ramping(v.BuildID) || v.Outcomes.Value.Percent != s.Routing.Value.Ramp.Percent {
		return nil
	}
	counts, before := v.Outcomes.Value, v.Memory.Rollout
	if counts.Since.Sub(s.Routing.Value.Ramp.ChangedAt).Abs() > time.Second {
		return nil // it is from an earlier attempt at the same step
	}
	figures := &v1alpha1.AnalysisStatus{Verdict: v1alpha1.VerdictHealthy, Target: counts.Target, Current: counts.Current}
	if v.Stuck.Known && !before.StuckAt.IsZero() {
		figures.NewlyStuck = max(0, v.Stuck.Value.Total-before.Stuck.Total)
	}
	switch {
	case policy.FailsMore(counts.Target, counts.Current, len(s.Spec.Steps)):
		figures.Verdict = v1alpha1.VerdictFailing
	case policy.SticksMore(figures.NewlyStuck, v.Stuck.At.Sub(before.StuckAt), before.Stuck):
		figures.Verdict = v1alpha1.VerdictStuck
	case counts.Target.Started < policy.MinSamples:
		figures.Verdict = v1alpha1.VerdictInconclusive
	}
	return figures
}

func (s *State) explain(v *Version, p Position, figures *v1alpha1.AnalysisStatus) string {
	if figures.Verdict == v1alpha1.VerdictStuck {
		return fmt.Sprintf("Since %s began to ramp, %d more workflows are stuck on failing tasks, such as nondeterminism or a panic.", v.BuildID, figures.NewlyStuck)
	}
	return fmt.Sprintf("At %g%%, %s failed %d of %d workflows, against %d of %d on %s.", p.Share, v.BuildID,
		figures.Target.Failed, figures.Target.Started, figures.Current.Failed, figures.Current.Started, cmp.Or(s.Routing.Value.Current, "unversioned workers"))
}
