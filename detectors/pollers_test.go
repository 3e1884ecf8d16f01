package detectors_test

import (
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func ignoring(patterns ...string) *kit.Situation {
	return live().Polls(kit.Queue, "old-mail-eu").Rollout(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, IgnoredTaskQueues: patterns}).Target("v2")
}

var _ = DescribeTable("Pollers", answers(detectors.Pollers),
	Entry("rests when every queue is polled", live().Target("v2"), kit.DoNothing()),
	Entry("expects the workers of ready Pods", live().Target("v2").Cut(time.Second).Unregistered(),
		kit.Block(detectors.ActionRise|detectors.ActionGate), HaveField("ExpectWorkers", 100*time.Millisecond)),
	Entry("expects none while no Pod is ready", notReady(time.Second), kit.Block(detectors.ActionRise), HaveField("ExpectWorkers", BeZero())),
	Entry("names the queues that nothing has polled", live().Target("v2").Unregistered(), kit.Hold(v1alpha1.ReasonWaitingForPollers, "default (activity), default (workflow)")),
	Entry("names the queues that have gone silent", live().Target("v2").Silent(time.Second), kit.Hold(v1alpha1.ReasonWaitingForPollers, "none of its workers polls default")),
	Entry("learns the queues of both versions", live().Unread(detectors.TopicQueues).Target("v2").Unread(detectors.TopicQueues),
		kit.Ask(detectors.TopicQueues, "v1"), kit.Ask(detectors.TopicQueues, "v2"), kit.Block(detectors.ActionRise)),
	Entry("looks again before traffic rises", live().Target("v2").ReadAgo(detectors.TopicPollers, 5*time.Second), kit.Check(detectors.TopicPollers, "v2", detectors.ActionRise)),
	Entry("takes a registration just now for a poll", live().Target("v2").Cut(time.Second).Unread(detectors.TopicPollers), kit.DoNothing()),
	Entry("still does while the write waits its turn", live().Target("v2").Cut(12*time.Second).Unread(detectors.TopicPollers).
		With(func(s *detectors.State) { s.Inquiry = s.Now.Add(-11 * time.Second) }), kit.DoNothing()),
	Entry("waits when the look-up fails", kit.Given().Steps(time.Minute, 20).Target("v1").Failing(detectors.TopicPollers, time.Second),
		kit.HoldFailing(v1alpha1.ReasonTemporalStateFetchFailed), kit.Block(detectors.ActionRise)),
	Entry("gives a first version time to register all its queues", kit.Given().Steps(time.Minute, 20).Target("v1").Cut(0), kit.Block(detectors.ActionRise), kit.LookAgainIn(600*time.Millisecond)),
	Entry("reads them again after that, and lets its gate start", kit.Given().Rollout(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: smoke}).Target("v1").Cut(time.Second).
		ReadAgo(detectors.TopicQueues, 900*time.Millisecond), kit.Ask(detectors.TopicQueues, "v1"), kit.Block(detectors.ActionRise), Not(kit.Block(detectors.ActionGate))),
	Entry("does not delay one with neither gate nor steps", kit.Given().Target("v1").Cut(0), kit.DoNothing()),
	Entry("names a dropped queue, and the field", ignoring(), kit.Hold(v1alpha1.ReasonTaskQueuesMissing, "old-mail-eu (workflow)", "ignoredTaskQueues")),
	Entry("reads no pollers while a queue is missing", ignoring().Unread(detectors.TopicPollers), kit.Block(detectors.ActionRise), Not(kit.Ask(detectors.TopicPollers, "v2"))),
	Entry("reads them once none is", ignoring("old-*").Unread(detectors.TopicPollers), kit.Block(detectors.ActionRise), kit.Ask(detectors.TopicPollers, "v2")),
	Entry("lets it be dropped by name", ignoring("old-mail-eu"), kit.DoNothing()),
	Entry("lets it be dropped by pattern", ignoring("old-*-e*"), kit.DoNothing()),
	Entry("does not take a part of the name for it", ignoring("old-mail", "mail*", "*mail", "old-mail-eu*eu"), kit.Block(detectors.ActionRise)),
	Entry("names a group that does not poll", live().Target("v2").Groups("cpu", "gpu").WithVersion(func(v *detectors.Version) {
		v.Pollers.Value = slices.DeleteFunc(v.Pollers.Value, func(p detectors.Poller) bool { return strings.Contains(p.Identity, "gpu") })
	}), kit.Hold(v1alpha1.ReasonWaitingForPollers, "no worker of group gpu")),
)
