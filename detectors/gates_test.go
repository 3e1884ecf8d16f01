package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	gomegatypes "github.com/onsi/gomega/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var smoke, soak = &v1alpha1.Gate{WorkflowType: "Smoke"}, &v1alpha1.Gate{WorkflowType: "Soak"}

// gatedRollout has Smoke before any traffic, and Soak in the first of two steps.
func gatedRollout() v1alpha1.Rollout {
	rollout := kit.Progressive(time.Minute, 20, 50)
	rollout.Gate, rollout.Steps[0].Gate = smoke, soak
	return rollout
}

func gated() *kit.Situation { return live().Rollout(gatedRollout()) }

// proposeLike matches exactly one change for each matcher.
func proposeLike(changes ...gomegatypes.GomegaMatcher) gomegatypes.GomegaMatcher {
	var proposals []gomegatypes.GomegaMatcher
	for _, change := range changes {
		proposals = append(proposals, HaveField("Change", change))
	}
	return HaveField("Changes", HaveExactElements(proposals))
}

func haltFor(reason, text string) gomegatypes.GomegaMatcher {
	return And(BeAssignableToTypeOf(detectors.Halt{}), HaveField("Reason", reason), HaveField("Message", ContainSubstring(text)))
}

var _ = DescribeTable("Gates", answers(detectors.Gates),
	Entry("rests with no gate", live().Target("v2"), kit.DoNothing()),
	Entry("starts one on each workflow queue", gated().Target("v2").Polls("a", "b"),
		proposeLike(And(HaveField("Queue", "a"), HaveField("Gate", smoke)), HaveField("Queue", "b")), kit.Block(detectors.ActionRise)),
	Entry("waits for a queue to start it on", gated().Target("v2").Unregistered(), kit.ProposeNothing(), kit.Hold(v1alpha1.ReasonWaitingForGate, "polls a workflow queue")),
	Entry("follows a run", gated().Target("v2").Gate(fake.Running).ReadAgo(detectors.TopicGate, time.Second),
		kit.ProposeNothing(), kit.Ask(detectors.TopicGate, "v2"), kit.Hold(v1alpha1.ReasonWaitingForGate)),
	Entry("records a pass before traffic rises", gated().Target("v2").Gate(fake.Completed), proposeLike(BeAssignableToTypeOf(detectors.PassGate{})), kit.Block(detectors.ActionRise)),
	Entry("halts on a failure", gated().Target("v2").Gate(fake.Failed), proposeLike(haltFor(v1alpha1.ReasonGateFailed, "ended as Failed")), kit.Block(detectors.ActionRise)),
	Entry("halts on a timeout", gated().Target("v2").Gate(fake.TimedOut), proposeLike(haltFor(v1alpha1.ReasonGateFailed, "ended as TimedOut"))),
	Entry("starts a new run on a retry", gated().Target("v2").Gate(fake.Failed).After(detectors.Halt{}).Obeyed(v1alpha1.VerbRetry), proposeLike(HaveField("WorkflowID", ContainSubstring(":v2:2:0:")))),
	Entry("says when a run cannot be read", gated().Target("v2").Gate(fake.Running).Failing(detectors.TopicGate, time.Second), kit.HoldFailing(v1alpha1.ReasonTemporalStateFetchFailed)),
	Entry("starts a step's own gate", gated().Ramping("v2", 20, 0), proposeLike(HaveField("Gate", soak))),
	Entry("has none for a step without one", gated().Ramping("v2", 50, 0), kit.DoNothing()),
	Entry("runs the first gate even for a full promotion", gated().Target("v2").Obeyed(v1alpha1.VerbPromoteFull), proposeLike(HaveField("Gate", smoke))),
	Entry("skips it for a rollback", gated().Target("v0").WasCurrent(5*time.Minute), kit.DoNothing()),
)
