package loop_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var _ = Describe("A rollout in a rush", func() {
	var (
		w      *kit.World
		v1     string
		rush   *loop.Rush
		others []*kit.World
	)
	member := func(w *kit.World) {
		w.Loop.Rush = rush
		w.SetImage("worker:v1", kit.Image{Queues: []string{"orders", "mail"}})
	}
	// beside starts other resources' rollouts. Each stands still until its own World advances.
	beside := func(count int, rollout v1alpha1.Rollout, image kit.Image) {
		for range count {
			other, _ := settled(allAtOnce, member)
			other.Clock.AdvanceTo(w.Clock.Now())
			other.SetRollout(rollout)
			other.SetImage("worker:v2", image)
			other.Deploy("worker:v2")
			other.Settle()
			others = append(others, other)
		}
	}
	slow := kit.Image{Boot: 5 * time.Second, Queues: []string{"orders", "mail"}}
	deploy := func(image kit.Image) string {
		w.SetImage("worker:v2", image)
		return w.Deploy("worker:v2")
	}
	explainsAfter := func(wait time.Duration) {
		GinkgoHelper()
		deploy(kit.Image{Trouble: kit.CannotPull})
		w.Advance(wait - time.Second)
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonWaitingForPollers, "Waiting for the workers"))
		w.Advance(2 * time.Second)
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonWaitingForPollers, "ImagePullBackOff"))
	}

	BeforeEach(func() {
		rush, others = &loop.Rush{}, nil
		w, v1 = settled(allAtOnce, member)
	})

	DescribeTable("says what keeps its Pods later, and within a minute", func(count int, rollout v1alpha1.Rollout, wait time.Duration) {
		beside(count, rollout, slow)
		explainsAfter(wait)
	},
		Entry("alone", 0, allAtOnce, 10*time.Second),
		Entry("as the ninth", 8, allAtOnce, 10*time.Second),
		Entry("as the tenth", 9, allAtOnce, time.Minute),
		Entry("beside rollouts that wait for a person", 9, manual, 10*time.Second),
	)

	DescribeTable("is alone again once another", func(image kit.Image, leave func(other *kit.World)) {
		beside(9, allAtOnce, image)
		leave(others[0])
		explainsAfter(10 * time.Second)
	},
		Entry("has its traffic", slow, func(other *kit.World) { other.Advance(6 * time.Second) }),
		Entry("has been stuck for a minute", kit.Image{Trouble: kit.NeverReady}, func(other *kit.World) { other.Advance(61 * time.Second) }),
		Entry("is being deleted", slow, func(other *kit.World) { other.Delete(metav1.DeletePropagationBackground); other.Settle() }),
		Entry("is forgotten", slow, (*kit.World).Restart),
	)

	It("keeps an explanation that it gave before the rush", func() {
		explainsAfter(10 * time.Second)
		beside(9, allAtOnce, slow)
		w.Wake()
		w.Advance(5 * time.Second)
		Expect(w.Last.State.RushSince).NotTo(BeZero())
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonWaitingForPollers, "ImagePullBackOff"))
	})

	It("writes no status for a version that has only some of its queues yet, and is no slower for it", func() {
		beside(9, allAtOnce, slow)
		v2 := deploy(kit.Image{Boot: 2 * time.Second, Queues: []string{"orders"}})
		w.Advance(time.Second)
		before := w.Status()
		w.Advance(20 * time.Second)
		Expect(w.Routing().Record(v2)).To(HaveField("State", v1alpha1.VersionInactive))
		Expect(w.Status()).To(Equal(before))

		w.SetImage("worker:v2", kit.Image{Queues: []string{"orders", "mail"}})
		w.Advance(6 * time.Second)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonRolloutComplete))
	})

	DescribeTable("writes status while Temporal keeps its promotion waiting", func(count int, wait time.Duration) {
		beside(count, allAtOnce, slow)
		deploy(slow)
		w.Advance(4 * time.Second)
		for range 100 {
			if w.Tick(); w.PassDue() {
				w.Pass()
			}
			if len(w.Last.Plan.Changes) > 0 && w.ErrandPending() {
				break
			}
			w.RunErrand()
			w.Clock.Advance(100 * time.Millisecond)
		}
		after := func(d time.Duration) string {
			w.Clock.Advance(d)
			w.Pass()
			return w.Condition(v1alpha1.ConditionReady).Message
		}
		Expect(after(wait - 2*time.Second)).To(ContainSubstring("Waiting for the workers"))
		Expect(after(4 * time.Second)).To(ContainSubstring("Changing the routing"))
	},
		Entry("after 10 s alone", 0, 10*time.Second),
		Entry("at the end of its first minute in a rush", 9, 55*time.Second),
	)

	It("shows a person's routing at once", func(ctx SpecContext) {
		beside(10, allAtOnce, slow)
		v2 := deploy(kit.Image{Queues: []string{"orders"}})
		w.Advance(5 * time.Second)
		Expect(w.Status().CurrentVersion.BuildID).To(Equal(v1))
		Expect(w.Temporal.SetManager("alice")).To(Succeed())
		Expect(w.Temporal.As("alice").SetRamp(ctx, loop.Route{BuildID: v2, Token: w.Routing().Token}, 5)).NotTo(BeEmpty())
		w.NoticeRouting()
		w.Advance(time.Second)
		Expect(w.Status().TargetVersion.RampPercentage).To(HaveValue(BeEquivalentTo(5)))
	})
})
