package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

const informed = detectors.ActionRetire | detectors.ActionRouting | detectors.ActionCleanup

var _ = DescribeTable("Prerequisites", answers(detectors.Prerequisites),
	Entry("rests until the routing is due", live(), kit.DoNothing(), kit.LookAgainIn(30*time.Second)),
	Entry("reads the routing at its pace", live().ReadAgo(detectors.TopicRouting, 30*time.Second), kit.Ask(detectors.TopicRouting, "")),
	Entry("does nothing on a routing that is overdue", live().ReadAgo(detectors.TopicRouting, 30*time.Second), kit.ProposeNothing(), kit.Check(detectors.TopicRouting, "", informed)),
	Entry("lets only a rise, which the token guards, rest on a routing that is not fresh", live().ReadAgo(detectors.TopicRouting, 2*time.Second),
		kit.Check(detectors.TopicRouting, "", informed&^detectors.ActionRise), Not(kit.Check(detectors.TopicRouting, "", detectors.ActionRise))),
	Entry("holds everything until the first answer", live().Unread(detectors.TopicRouting),
		kit.Ask(detectors.TopicRouting, ""), kit.Block(informed|detectors.ActionCut|detectors.ActionGate)),
	Entry("bears a blip, but does not act in it", live().Failing(detectors.TopicRouting, time.Second),
		kit.Hold(v1alpha1.ReasonTemporalStateFetchFailed), kit.Block(informed)),
	Entry("reports an outage", live().Failing(detectors.TopicRouting, 10*time.Minute),
		kit.HoldFailing(v1alpha1.ReasonTemporalStateFetchFailed, "cannot be reached"), kit.LookAgainIn(30*time.Second)),
	Entry("retries sooner while a rollout waits", live().Target("v2").Failing(detectors.TopicRouting, 10*time.Minute), kit.LookAgainIn(5*time.Second)),
	Entry("passes on the loop's faults", live().With(func(s *detectors.State) {
		s.Faults = []detectors.Hold{{Blocks: detectors.ActionCut, Reason: v1alpha1.ReasonInvalidSpec, Severity: detectors.Stalled}}
	}), kit.Stall(v1alpha1.ReasonInvalidSpec), kit.Block(detectors.ActionCut)),
)
