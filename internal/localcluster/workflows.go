package localcluster

import (
	"fmt"
	"hash/crc32"
	"time"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

// The workflow types that every worker runs. All but the gate return the Build ID that finished them.
const (
	// QuickWorkflow is pinned, and ends at once.
	QuickWorkflow = "Quick"
	// PinnedWorkflow is pinned, and waits for [FinishSignal].
	PinnedWorkflow = "Pinned"
	// AutoUpgradeWorkflow follows the routing, and waits for [FinishSignal].
	AutoUpgradeWorkflow = "AutoUpgrade"
	// GateWorkflow takes one payload of any encoding, or none, and returns a [GateResult].
	GateWorkflow = "Gate"
)

// FinishSignal ends a workflow that waits.
const FinishSignal = "finish"

// GateResult is what a gate received, and where it ran.
type GateResult struct {
	BuildID  string            `json:"buildID"`
	Data     []byte            `json:"data"`
	Metadata map[string]string `json:"metadata"`
}

// program is one build's workflow code.
type program struct {
	buildID string
	behaviour
}

func (p program) register(registry worker.WorkflowRegistry, versioned bool) {
	options := func(name string, versioning workflow.VersioningBehavior) workflow.RegisterOptions {
		if !versioned {
			return workflow.RegisterOptions{Name: name}
		}
		return workflow.RegisterOptions{Name: name, VersioningBehavior: versioning}
	}
	registry.RegisterWorkflowWithOptions(p.quick, options(QuickWorkflow, workflow.VersioningBehaviorPinned))
	registry.RegisterWorkflowWithOptions(p.wait, options(PinnedWorkflow, workflow.VersioningBehaviorPinned))
	registry.RegisterWorkflowWithOptions(p.autoUpgrade, options(AutoUpgradeWorkflow, workflow.VersioningBehaviorAutoUpgrade))
	registry.RegisterWorkflowWithOptions(p.gate, options(GateWorkflow, workflow.VersioningBehaviorPinned))
}

func (p program) quick(ctx workflow.Context) (string, error) {
	p.panicIfAsked()
	// Temporal ramps by another hash of the ID, so the two choices are independent.
	if int(crc32.ChecksumIEEE([]byte(workflow.GetInfo(ctx).WorkflowExecution.ID))%100) < p.failPercent {
		return "", fmt.Errorf("build %s failed, as %s asks", p.buildID, EnvFailPercent)
	}
	return p.buildID, nil
}

func (p program) wait(ctx workflow.Context) (string, error) {
	p.panicIfAsked()
	workflow.GetSignalChannel(ctx, FinishSignal).Receive(ctx, nil)
	return p.quick(ctx)
}

func (p program) autoUpgrade(ctx workflow.Context) (string, error) {
	// The timer never fires. It leaves an event in the history that a replay must match.
	if !p.nondeterministic {
		workflow.NewTimer(ctx, 365*24*time.Hour)
	}
	return p.wait(ctx)
}

func (p program) gate(ctx workflow.Context, input converter.RawValue) (GateResult, error) {
	if err := workflow.Sleep(ctx, p.gateDelay); err != nil {
		return GateResult{}, err
	}
	if p.gateFails {
		return GateResult{}, fmt.Errorf("the gate of build %s failed, as %s asks", p.buildID, EnvGateFails)
	}
	result := GateResult{BuildID: p.buildID, Data: input.Payload().GetData(), Metadata: map[string]string{}}
	for key, value := range input.Payload().GetMetadata() {
		result.Metadata[key] = string(value)
	}
	return result, nil
}

func (p program) panicIfAsked() {
	if p.panics {
		panic("build " + p.buildID + " panicked, as " + EnvPanics + " asks")
	}
}
