package detectortest_test

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func TestKit(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Detector test kit")
}

func everything() (r detectors.Result) {
	s := kit.Given().State()
	r.Propose(detectors.SetRamp{BuildID: "v2", Percent: 20}, "Ramped.")
	r.Hold(detectors.ActionPromote, "Frozen", "It is Friday.")
	r.Notice("Audited", "Always", "Someone is watching.")
	r.Need(s, detectors.Question{Topic: detectors.TopicPinned, BuildID: "v1"}, detectors.Attempt{})
	r.Check(s, detectors.ActionRamp, detectors.AskRouting, detectors.Attempt{})
	r.LookAgainAt(kit.Now.Add(time.Minute))
	return r
}

var _ = Describe("The matchers", func() {
	DescribeTable("tell a near miss from a match",
		func(match kit.Matcher, misses ...kit.Matcher) {
			Expect(everything()).To(match)
			Expect(detectors.Plan{Result: everything()}).To(match)
			Expect(detectors.Result{}).NotTo(match)
			for _, miss := range misses {
				Expect(everything()).NotTo(miss)
			}
		},
		Entry("Propose", kit.Propose(detectors.SetRamp{BuildID: "v2", Percent: 20}), kit.Propose(detectors.SetRamp{BuildID: "v2", Percent: 50}), kit.ProposeNothing(), kit.DoNothing()),
		Entry("Hold", kit.Hold("Frozen", "Friday"), kit.Hold("Paused"), kit.Hold("Frozen", "Friday", "Monday"), kit.HoldFailing("Frozen"), kit.Stall("Frozen")),
		Entry("Block", kit.Block(detectors.ActionPromote), kit.Block(detectors.ActionRise)),
		Entry("Notice", kit.Notice("Audited", "watching"), kit.Notice("Degraded"), kit.Notice("Audited", "asleep")),
		Entry("Ask", kit.Ask(detectors.TopicPinned, "v1"), kit.Ask(detectors.TopicPinned, "v2"), kit.Ask(detectors.TopicRouting, "")),
		Entry("Check", kit.Check(detectors.TopicRouting, "", detectors.ActionRamp), kit.Check(detectors.TopicRouting, "", detectors.ActionRise)),
		Entry("LookAgainIn", kit.LookAgainIn(time.Minute), kit.LookAgainIn(time.Second)),
	)

	It("refuse anything but a Result or a Plan", func() {
		Expect(kit.DoNothing().Match(kit.Given())).Error().To(MatchError(ContainSubstring("*detectortest.Situation")))
	})

	It("list all that was found when they fail", func() {
		Expect(kit.Stall("Frozen", "Monday").FailureMessage(everything())).To(Equal(`Expected it to hold as Frozen (stalled), saying ["Monday"], but it
  proposes SetRamp{BuildID:v2 Percent:20}: Ramped.
  holds Promote as Frozen (waiting): It is Friday.
  notices Audited as Always: Someone is watching.
  asks for the pinned of v1
  checks the routing before Ramp
  looks again at 2030-01-07T09:01:00Z`))
	})
})
