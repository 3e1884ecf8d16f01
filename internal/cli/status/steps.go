package status

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
)

// StepState is how far a rollout has got with a step.
type StepState string

// The states of a step.
const (
	StepAhead   StepState = "Ahead"
	StepActive  StepState = "Active"
	StepPaused  StepState = "Paused"
	StepDone    StepState = "Done"
	StepFailed  StepState = "Failed"
	StepSkipped StepState = "Skipped"
)

// Step is one stage of a rollout: the gate before any traffic at 0 percent, a share, or promotion at 100.
type Step struct {
	Percent         int32             `json:"percent"`
	State           StepState         `json:"state"`
	Pause           v1alpha1.Duration `json:"pause,omitempty"`
	EndsAt          *metav1.Time      `json:"endsAt,omitempty"`
	RequireApproval bool              `json:"requireApproval,omitempty"`
	// Gate is a workflow type.
	Gate string `json:"gate,omitempty"`
}

// stepsOf lays the spec's steps beside the one that status says the target is at.
func stepsOf(wd *v1alpha1.WorkerDeployment, memory detectors.Memory) (steps []Step) {
	spec, target := wd.Spec.Rollout, wd.Status.TargetVersion
	if spec.Gate != nil {
		steps = append(steps, Step{State: firstGateState(wd), Gate: spec.Gate.WorkflowType})
	}
	if spec.Strategy != v1alpha1.Progressive {
		spec.Steps = nil
	}
	for i, written := range spec.Steps {
		step := Step{Percent: written.RampPercentage, State: StepAhead, Pause: written.PauseDuration, RequireApproval: written.RequireApproval}
		if written.Gate != nil {
			step.Gate = written.Gate.WorkflowType
		}
		switch at := int(target.Step) - 1; {
		case memory.Rollout.Full, target.SkipsSteps != "":
			step.State = StepSkipped
		case i < at:
			step.State = StepDone
		case i == at && kubectl.Headline(wd).Reason == v1alpha1.ReasonPaused:
			step.State = StepPaused
		case i == at:
			step.State, step.EndsAt = StepActive, target.StepEndsAt
		}
		steps = append(steps, step)
	}
	if len(steps) == 0 {
		return nil
	}
	return append(steps, Step{Percent: 100, State: StepAhead})
}

func firstGateState(wd *v1alpha1.WorkerDeployment) StepState {
	target := wd.Status.TargetVersion
	ramps := target.RampPercentage != nil
	// Once a ramp is withdrawn, the runs in status may be those of a step's gate.
	onlyGate := !slices.ContainsFunc(wd.Spec.Rollout.Steps, func(s v1alpha1.Step) bool { return s.Gate != nil })
	passed := len(target.TestWorkflows) > 0 && !slices.ContainsFunc(target.TestWorkflows, func(run v1alpha1.WorkflowRun) bool { return run.Status != gateCompleted })
	switch reason := kubectl.Headline(wd).Reason; {
	case ramps, passed, reason == v1alpha1.ReasonAnalysisFailed:
		return StepDone
	case reason == v1alpha1.ReasonWaitingForGate:
		return StepActive
	case reason == v1alpha1.ReasonGateFailed && (onlyGate || target.Status == v1alpha1.VersionInactive):
		return StepFailed
	}
	return StepAhead
}

// The statuses of a gate's run that are no failure.
const (
	gateRunning   = "Running"
	gateCompleted = "Completed"
)
