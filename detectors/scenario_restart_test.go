package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("After a restart, one of a fleet", func() {
	var w *world
	var writes int
	restart := func() {
		w.calls, writes = nil, len(w.Cluster.Writes)
		w.Restart()
		w.Advance(time.Second)
	}
	BeforeEach(func() {
		w = newWorld(twoSteps(), func(w *world) { w.InFleet = true })
	})

	It("is read at its usual pace, and writes nothing", func() {
		w.StartWorkflow("")
		w.push("worker:v2")
		w.Advance(10 * time.Minute)
		restart()
		Expect(w.calls).To(BeEmpty())
		w.Advance(w.Pace)
		Expect(w.calls).To(HaveExactElements(HaveField("Method", "Describe")))
		Expect(w.Cluster.Writes[writes:]).To(BeEmpty())
	})

	It("is repaired meanwhile", func() {
		restart()
		w.Remove(w.Deployments(w.v1)[0])
		w.Advance(time.Second)
		Expect(w.ReadyPods(w.v1)).To(BeEquivalentTo(2))
	})

	It("rolls out at once when it is edited", func() {
		restart()
		v2 := w.push("worker:v2")
		Expect(w.Routing().Ramp).To(HaveField("BuildID", v2))
	})

	DescribeTable("is read at once",
		func(before func()) {
			before()
			restart()
			Expect(w.calls).To(ContainElement(HaveField("Method", "Describe")))
		},
		Entry("in mid-ramp", func() { w.push("worker:v2") }),
		Entry("with a sunset under way", func() { w.push("worker:v2"); w.Advance(10 * time.Minute) }),
		Entry("with a person in charge", func() { Expect(w.Temporal.SetManager("alice")).To(Succeed()); w.Advance(time.Minute) }),
	)
})
