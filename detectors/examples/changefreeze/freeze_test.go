package changefreeze

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func TestFreeze(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Freeze")
}

var freeze = Freeze{From: kit.Now.Add(time.Hour), Until: kit.Now.Add(3 * time.Hour)}

var _ = DescribeTable("The detector",
	func(given *kit.Situation, answer OmegaMatcher) {
		Expect(freeze.Detect(given.State())).To(answer)
	},
	Entry("holds a rollout", kit.GivenAt(freeze.From).Current("v1").Target("v2"),
		And(kit.Hold("ChangeFreeze", "v2"), kit.Block(detectors.ActionRise), kit.LookAgainAt(freeze.Until))),
	Entry("rests before the freeze", kit.Given().Current("v1").Target("v2"), kit.DoNothing()),
	Entry("rests after it", kit.GivenAt(freeze.Until).Current("v1").Target("v2"), kit.DoNothing()),
	Entry("rests with no rollout", kit.GivenAt(freeze.From).Current("v1"), kit.DoNothing()),
	Entry("lets a rollback through", kit.GivenAt(freeze.From).Current("v2").Target("v1").WasCurrent(time.Minute), kit.DoNothing()),
)

var _ = It("keeps a ramp where it is until the freeze ends", func() {
	w := kit.NewWorld(GinkgoT(), freeze)
	w.SetRollout(kit.Progressive(10*time.Minute, 20))
	w.Deploy("worker:v1")
	w.Advance(55 * time.Minute)

	v2 := w.Deploy("worker:v2")
	w.Advance(2 * time.Hour)
	Expect(w.Share(v2)).To(BeEquivalentTo(20))
	Expect(w.Reason()).To(Equal("ChangeFreeze"))

	w.Advance(6 * time.Minute)
	Expect(w.Current()).To(Equal(v2))
})
