package loop_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("Calls to Temporal", func() {
	It("promote a version that has just registered with no Describe in between", func() {
		w, _ := settled(allAtOnce)
		w.SetImage("worker:v2", kit.Image{NeverPolls: true})
		v2 := w.Deploy("worker:v2")
		w.Advance(6900 * time.Millisecond)
		var methods []string
		w.Temporal.Hook = func(call *fake.Call) error {
			if call.Done {
				methods = append(methods, call.Method)
			}
			return nil
		}
		w.SetImage("worker:v2", kit.Image{})
		Expect(w.AdvanceUntil(300*time.Millisecond, func() bool { return w.Reason() == v1alpha1.ReasonRolloutComplete })).To(BeTrue())
		Expect(w.Current()).To(Equal(v2))
		Expect(methods).To(Equal([]string{"Queues", "SetCurrent"}))
	})

	It("do not overwrite a person's routing with a rise that rests on an older reading", func() {
		w, v1 := settled(allAtOnce, func(w *kit.World) { w.Pace = 5 * time.Minute })
		w.SetImage("worker:v2", kit.Image{Boot: 5 * time.Second})
		w.Deploy("worker:v2")
		w.Advance(time.Second)
		Expect(w.Temporal.SetManager("alice")).To(Succeed())
		w.Advance(10 * time.Second)
		Expect(w.Current()).To(Equal(v1))
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonForeignManager))
	})

	It("leave the check for missing queues to Temporal once the reading of the current version's is old", func() {
		w, v1 := settled(allAtOnce)
		w.SetImage("worker:v2", kit.Image{Boot: time.Minute})
		w.Deploy("worker:v2")
		w.Advance(50 * time.Second)
		w.Temporal.StartWorker(fake.Worker{Identity: "late", BuildID: v1, Queues: fake.Queues("late")})
		Expect(w.Temporal.StartWorkflow(fake.WorkflowStart{Queue: "late"})).Error().NotTo(HaveOccurred())
		w.Advance(19 * time.Second) // its workers register after 10, and a wait is usual for 10 more
		Expect(w.Reason()).NotTo(Equal(v1alpha1.ReasonTaskQueuesMissing))
		w.Advance(2 * time.Second)
		Expect(w.Current()).To(Equal(v1))
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonTaskQueuesMissing))
	})

	It("list a version with a gate before its workers have started", func() {
		w, _ := settled(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: &v1alpha1.Gate{WorkflowType: "Check"}})
		w.SetImage("worker:v2", kit.Image{Boot: 5 * time.Second})
		v2 := w.Deploy("worker:v2")
		w.Advance(4 * time.Second)
		Expect(w.Routing().Record(v2)).To(HaveField("State", v1alpha1.VersionNotRegistered))
		w.Advance(2 * time.Second)
		Expect(w.Current()).To(Equal(v2))
	})

	It("are abandoned when a write that waits for the budget is no longer called for", func() {
		w, v1 := settled(allAtOnce)
		w.Deploy("worker:v2")
		promoting := func() bool {
			return w.ErrandPending() && len(w.Last.Plan.Changes) > 0 && w.Last.Plan.Changes[0].Change.Action() == detectors.ActionPromote
		}
		for range 100 {
			if w.Tick(); !promoting() {
				w.RunErrand()
				w.Pass()
			}
		}
		Expect(promoting()).To(BeTrue())
		w.SetImage("worker:v2", kit.Image{Trouble: kit.CrashLoop})
		w.Tick()
		w.Pass()
		w.Advance(time.Minute)
		Expect(w.Current()).To(Equal(v1))
	})

	It("do not promote on a look at the pollers from before the edit that asks for it", func() {
		w, v1 := settled(allAtOnce)
		w.SetRollout(manual)
		v2 := w.Deploy("worker:v2")
		w.Advance(10 * time.Second)
		w.NoticeRouting()
		w.Pass()
		Expect(w.ErrandPending()).To(BeTrue())
		w.RunErrand()

		w.Temporal.StopWorkers(v2)
		w.Clock.Advance(w.Temporal.PollerTTL / 6)
		w.Temporal.PollerTTL = time.Second
		w.SetRollout(allAtOnce)
		w.Advance(time.Second)
		Expect(w.Current()).To(Equal(v1))
	})

	It("do not act on a count that grew old while a later call was slow", func() {
		w, v1 := settled(allAtOnce, func(w *kit.World) {
			w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Sunset.ScaledownDelay = "0s" })
		})
		w.Deploy("worker:v2")
		Expect(w.AdvanceUntil(time.Hour, func() bool { return w.Replicas(v1) == 0 })).To(BeTrue())
		// With the delay gone, one errand counts the version and then reads the routing.
		w.Clock.Advance(time.Minute)
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Sunset.DeleteDelay = "0s" })
		counted := false
		w.Temporal.Hook = func(call *fake.Call) error {
			if counted = counted || call.Method == "Pinned"; counted && call.Method == "Describe" {
				w.Temporal.Hook = nil
				w.StartWorkflow(v1)
				w.Clock.Advance(time.Minute)
			}
			return nil
		}
		w.AfterStep = func() { Expect(w.Deployments(v1)).To(HaveLen(1)) }
		w.Advance(time.Minute)
		Expect(w.Temporal.Hook).To(BeNil())
		Expect(w.ReadyPods(v1)).To(BeEquivalentTo(2))
	})

	It("take a rollout to its end though each takes five seconds", func() {
		w, _ := settled(kit.Progressive(2*time.Second, 20, 60))
		w.Temporal.Hook = func(call *fake.Call) error {
			if call.Done {
				w.Clock.Advance(5 * time.Second)
			}
			return nil
		}
		v2 := w.Deploy("worker:v2")
		for i := 0; i < 100 && w.Current() != v2; i++ {
			w.Tick()
			w.RunErrand()
			w.Pass()
			w.Clock.Advance(100 * time.Millisecond)
		}
		Expect(w.Current()).To(Equal(v2))
	})

	It("do not repeat without end a write that succeeds and does not last", func() {
		w, _ := settled(allAtOnce)
		w.Temporal.Hook = func(call *fake.Call) error {
			if call.Routing != nil {
				call.Routing.Manager = ""
			}
			if call.Method == "Claim" && call.Done {
				w.NoticeRouting()
			}
			return nil
		}
		calls, _ := cost(w, time.Minute)
		Expect(calls).To(BeNumerically("<", 100))
	})

	It("back off from a server that stays busy, and report it in the end", func() {
		w, _ := settled(allAtOnce)
		w.Temporal.Hook = func(*fake.Call) error { return loop.ErrBusy }
		w.Advance(4 * time.Minute)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonRolloutComplete))
		calls, _ := cost(w, time.Hour)
		Expect(calls).To(BeNumerically("<=", 125))
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonTemporalStateFetchFailed, "busy"))
	})

	It("grow rare, and write nothing, while a rollout waits for approval under traffic", func() {
		rollout := kit.Progressive(time.Minute, 20)
		rollout.Steps[0].RequireApproval = true
		w, _ := settled(rollout)
		w.Pace = 5 * time.Minute
		w.SetTraffic(0.2)
		w.Deploy("worker:v2")
		w.Advance(2 * time.Hour)
		calls, writes := cost(w, time.Hour)
		Expect(calls).To(BeNumerically("<", 100))
		Expect(writes).To(BeZero())
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonWaitingForPromotion))
	})
})
