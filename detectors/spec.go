package detectors

import (
	"time"

	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Spec is a WorkerDeployment's policy, with its defaults filled in.
type Spec struct {
	TemporalNamespace string
	Strategy          v1alpha1.Strategy
	// Steps is empty unless Strategy is Progressive.
	Steps []Step
	Gate  *v1alpha1.Gate
	// Analysis is nil when it is off.
	Analysis          *AnalysisPolicy
	IgnoredTaskQueues []string

	RollbackWindow, ProgressDeadline time.Duration
	ScaledownDelay, DeleteDelay      time.Duration
}

// Step is one share of a Progressive rollout.
type Step struct {
	Percent         int32
	Pause           time.Duration
	RequireApproval bool
	Gate            *v1alpha1.Gate
}

// AnalysisPolicy holds the thresholds of analysis. Rates are fractions of 1.
type AnalysisPolicy struct {
	FalseAlarmRate, Tolerance float64
	MinSamples                int64
	WaitForSamples            bool
}

// SpecOf puts a resource's policy in normal form.
func SpecOf(spec *v1alpha1.WorkerDeploymentSpec) Spec {
	rollout := spec.Rollout
	normal := Spec{
		TemporalNamespace: spec.WorkerOptions.TemporalNamespace,
		Strategy:          rollout.Strategy,
		Gate:              rollout.Gate,
		IgnoredTaskQueues: rollout.IgnoredTaskQueues,
		RollbackWindow:    rollout.RollbackWindow.Or(time.Hour),
		ScaledownDelay:    sunsetDelay(spec.Sunset.ScaledownDelay, time.Hour),
		DeleteDelay:       sunsetDelay(spec.Sunset.DeleteDelay, 24*time.Hour),
	}
	for _, group := range spec.Groups() {
		seconds := ptr.Deref(group.Deployment.ProgressDeadlineSeconds, 600)
		normal.ProgressDeadline = max(normal.ProgressDeadline, time.Duration(seconds)*time.Second)
	}
	if rollout.Strategy != v1alpha1.Progressive {
		return normal
	}
	for _, step := range rollout.Steps {
		normal.Steps = append(normal.Steps, Step{step.RampPercentage, step.PauseDuration.Or(0), step.RequireApproval, step.Gate})
	}
	if analysis := ptr.Deref(rollout.Analysis, v1alpha1.Analysis{}); !analysis.Disabled {
		normal.Analysis = &AnalysisPolicy{
			FalseAlarmRate: ptr.Deref(analysis.FalseAlarmPercent, 1) / 100,
			Tolerance:      ptr.Deref(analysis.TolerancePercent, 1) / 100,
			MinSamples:     int64(ptr.Deref(analysis.MinSamples, 20)),
			WaitForSamples: analysis.OnInconclusive == v1alpha1.InconclusiveWait,
		}
	}
	return normal
}

// sunsetDelay reads a delay that does not parse as endless, since unknown means keep.
func sunsetDelay(delay v1alpha1.Duration, fallback time.Duration) time.Duration {
	if delay.Check() != nil {
		return 100 * 365 * 24 * time.Hour
	}
	return delay.Or(fallback)
}
