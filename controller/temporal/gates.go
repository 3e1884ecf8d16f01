package temporal

import (
	"cmp"
	"context"
	"errors"
	"time"
	"uuid"

	commonpb "go.temporal.io/api/common/v1"
	enumspb "go.temporal.io/api/enums/v1"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Gate implements loop.Temporal.
func (m *Member) Gate(ctx context.Context, workflowID string) (detectors.GateRun, error) {
	return operate(ctx, m, func(c caller) (detectors.GateRun, error) {
		var reply workflowservice.DescribeWorkflowExecutionResponse
		request := &workflowservice.DescribeWorkflowExecutionRequest{Namespace: c.namespace, Execution: &commonpb.WorkflowExecution{WorkflowId: workflowID}}
		if err := c.call(ctx, describeWorkflow, request, &reply); err != nil {
			return detectors.GateRun{}, err
		}
		info := reply.GetWorkflowExecutionInfo()
		run := detectors.GateRun{
			Queue:      info.GetTaskQueue(),
			WorkflowID: workflowID,
			RunID:      info.GetExecution().GetRunId(),
			Status:     info.GetStatus().String(),
			StartedAt:  timeOf(info.GetStartTime()),
		}
		// Neither of these is an end.
		if s := info.GetStatus(); s == enumspb.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW || s == enumspb.WORKFLOW_EXECUTION_STATUS_PAUSED {
			run.Status = detectors.GateRunning
		}
		return run, nil
	})
}

// StartGate implements loop.Temporal.
func (m *Member) StartGate(ctx context.Context, gate loop.GateStart) (detectors.GateRun, error) {
	var reply workflowservice.StartWorkflowExecutionResponse
	err := m.perform(ctx, nil, func(c caller) error {
		c.confidential = string(gate.Input)
		return c.call(ctx, startWorkflow, m.startRequest(c.namespace, gate), &reply)
	})
	if errors.Is(err, errExists) {
		return m.Gate(ctx, gate.WorkflowID)
	} else if err != nil {
		return detectors.GateRun{}, err
	}
	return detectors.GateRun{Queue: gate.Queue, WorkflowID: gate.WorkflowID, RunID: reply.GetRunId(), Status: detectors.GateRunning, StartedAt: time.Now()}, nil
}

func (m *Member) startRequest(namespace string, gate loop.GateStart) *workflowservice.StartWorkflowExecutionRequest {
	return &workflowservice.StartWorkflowExecutionRequest{
		Namespace:                namespace,
		WorkflowId:               gate.WorkflowID,
		WorkflowType:             &commonpb.WorkflowType{Name: gate.WorkflowType},
		TaskQueue:                taskQueue(gate.Queue),
		Input:                    gateInput(gate),
		WorkflowExecutionTimeout: durationpb.New(gate.Timeout),
		WorkflowIdReusePolicy:    enumspb.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		Identity:                 m.fleet.options.Identity,
		RequestId:                uuid.New().String(),
		VersioningOverride: &workflowpb.VersioningOverride{Override: &workflowpb.VersioningOverride_Pinned{
			Pinned: &workflowpb.VersioningOverride_PinnedOverride{
				Behavior: workflowpb.VersioningOverride_PINNED_OVERRIDE_BEHAVIOR_PINNED,
				Version:  m.version(gate.BuildID),
			},
		}},
	}
}

func gateInput(gate loop.GateStart) *commonpb.Payloads {
	if gate.Input == nil {
		return nil
	}
	metadata := map[string][]byte{"encoding": []byte(cmp.Or(gate.Encoding, v1alpha1.EncodingJSON))}
	if gate.MessageType != "" {
		metadata["messageType"] = []byte(gate.MessageType)
	}
	return &commonpb.Payloads{Payloads: []*commonpb.Payload{{Metadata: metadata, Data: gate.Input}}}
}
