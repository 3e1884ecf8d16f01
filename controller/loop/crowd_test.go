package loop_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var _ = Describe("A rollout in a crowd", func() {
	// crowded has just cut so many versions. A World has one resource, so they are all its own.
	crowded := func(cuts int) (w *kit.World, v1 string) {
		w, v1 = settled(allAtOnce, func(w *kit.World) { w.SetImage("worker:v1", kit.Image{Queues: []string{"orders", "mail"}}) })
		for i := range cuts {
			image := fmt.Sprint("worker:other", i)
			w.SetImage(image, kit.Image{Trouble: kit.NeverReady})
			w.Deploy(image)
			w.Settle()
		}
		return w, v1
	}

	DescribeTable("says what keeps its Pods later, and within a minute", func(cuts int, after time.Duration) {
		w, _ := crowded(cuts)
		w.SetImage("worker:v2", kit.Image{Trouble: kit.CannotPull})
		w.Deploy("worker:v2")
		w.Advance(after - time.Second)
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonWaitingForPollers, "Waiting for the workers"))
		w.Advance(2 * time.Second)
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonWaitingForPollers, "ImagePullBackOff"))
	},
		Entry("alone", 0, 10*time.Second),
		Entry("among 20", 19, 20*time.Second),
		Entry("among 70", 69, time.Minute),
	)

	It("writes no status for a version that has only some of its queues yet, and is no slower for it", func() {
		w, _ := crowded(40)
		w.SetImage("worker:v2", kit.Image{Boot: 2 * time.Second, Queues: []string{"orders"}})
		v2 := w.Deploy("worker:v2")
		w.Advance(time.Second)
		before := w.Status()
		w.Advance(20 * time.Second)
		Expect(w.Routing().Record(v2)).To(HaveField("State", v1alpha1.VersionInactive))
		Expect(w.Status()).To(Equal(before))

		w.SetImage("worker:v2", kit.Image{Queues: []string{"orders", "mail"}})
		w.Advance(6 * time.Second)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonRolloutComplete))
	})

	It("shows a person's routing at once", func() {
		w, _ := crowded(40)
		w.SetImage("worker:v2", kit.Image{Queues: []string{"orders"}})
		w.Deploy("worker:v2")
		w.Advance(5 * time.Second)
		Expect(w.Temporal.SetManager("alice")).To(Succeed())
		w.NoticeRouting()
		w.Advance(time.Second)
		Expect(w.Status().ManagerIdentity).To(Equal("alice"))
	})
})
