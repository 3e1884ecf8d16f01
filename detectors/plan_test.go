package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	gomegatypes "github.com/onsi/gomega/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func holding(blocks detectors.Action) detectors.ChangeDetector {
	return detectors.Func("mine", func(*detectors.State) (r detectors.Result) {
		r.Hold(blocks, "Mine", "Not now.")
		return r
	})
}

func proposing(changes ...detectors.Change) detectors.ChangeDetector {
	return detectors.Func("mine", func(*detectors.State) (r detectors.Result) {
		for _, change := range changes {
			r.Propose(change, "Because.")
		}
		return r
	})
}

var panicking = detectors.Func("mine", func(*detectors.State) detectors.Result { panic("oops") })

var _ = Describe("Detect", func() {
	DescribeTable("combines the detectors' results",
		func(given *kit.Situation, extra detectors.ChangeDetector, matcher gomegatypes.GomegaMatcher) {
			Expect(given.Plan(extra)).To(matcher)
		},
		Entry("rests with versions in every state", live().Draining("a").Drained("b", time.Minute).Asleep("c", time.Hour), proposing(), And(kit.DoNothing(), kit.LookAgainIn(30*time.Second))),
		Entry("lets a fit target rise", stepped().Ramping("v2", 20, time.Minute), proposing(), ramp("v2", 50)),
		Entry("lets one detector hold another's change", live().Target("v2"), holding(detectors.ActionRise), And(kit.ProposeNothing(), HaveField("Held", HaveLen(1)))),
		Entry("holds only what is named", stepped().Target("v2"), holding(detectors.ActionPromote), ramp("v2", 20)),
		Entry("lets nothing hold a repair", live().Replicas(3), holding(^detectors.Action(0)), scale("v1", 3)),
		Entry("orders changes by their action", live().Replicas(3).Wants("v2"), proposing(),
			kit.Propose(detectors.Cut{BuildID: "v2"}, detectors.Scale{BuildID: "v1", Group: v1alpha1.DefaultGroup, Replicas: 3})),
		Entry("makes one routing change, the withdrawal first", ramping().Target("v3"), proposing(), kit.Propose(clearV2)),
		Entry("gives traffic only to the target", live().Draining("v0"), proposing(detectors.Promote{BuildID: "v0"}), kit.ProposeNothing()),
		Entry("postpones a change for a fresh answer", live().Target("v2").ReadAgo(detectors.TopicPollers, 6*time.Second), proposing(),
			And(kit.ProposeNothing(), kit.Ask(detectors.TopicPollers, "v2"), HaveField("Postponed", HaveLen(1)))),
		Entry("does not ask for a change that is held", live().Target("v2").ReadAgo(detectors.TopicPollers, 6*time.Second), holding(detectors.ActionRise), Not(kit.Ask(detectors.TopicPollers, "v2"))),
		Entry("fails closed on a panic, and still withdraws", ramping().Wants("v3"), panicking, And(kit.Propose(clearV2), kit.HoldFailing("DetectorFailed", `"mine"`, "oops"))),
		Entry("fails closed on a proposal with no change", live().Target("v2"), proposing(nil), And(kit.ProposeNothing(), kit.HoldFailing("DetectorFailed", `"mine"`))),
	)

	It("signs changes and holds", func() {
		Expect(live().Target("v2").Plan().Changes).To(ConsistOf(And(HaveField("Detector", "promotion"), HaveField("Sentence", ContainSubstring("v2")))))
		Expect(live().Plan(holding(detectors.ActionRise)).Holds).To(ConsistOf(HaveField("Detector", "mine")))
	})

	It("puts the gravest hold first, and one that only describes last", func() {
		Expect(ramping().Failing(detectors.TopicOutcomes, time.Second).Plan(holding(detectors.ActionRise)).Holds).To(HaveExactElements(
			HaveField("Reason", v1alpha1.ReasonAnalysisUnavailable), HaveField("Reason", "Mine"), HaveField("Reason", v1alpha1.ReasonRamping)))
	})
})
