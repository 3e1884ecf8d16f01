package detectors_test

import (
	"context"
	"errors"
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("A rollout", func() {
	It("takes each step for its time, and tells the story", func() {
		w := newWorld(twoSteps())
		w.Cluster.Events = nil
		v2 := w.push("worker:v2")
		w.Advance(58 * time.Second)
		w.expectShare(v2, 20)
		Expect(w.kstatus()).To(Equal(kstatus.InProgressStatus))
		w.Advance(time.Minute)
		w.expectShare(v2, 50)
		w.Advance(2 * time.Second)
		w.expectComplete(v2)
		Expect(w.Events()).To(HaveExactElements(HavePrefix("Cut:"), ContainSubstring("to 20%"), ContainSubstring("to 50%"), HavePrefix("Promote:")))
	})

	It("starts for a new environment value under the same image", func() {
		w := newWorld(allAtOnce)
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "LEVEL", Value: "debug"}}
		})
		v2 := w.push("worker:v1")
		Expect(v2).NotTo(Equal(w.v1))
		w.expectComplete(v2)
	})

	It("clears the ramp at once when the spec returns", func() {
		w := newWorld(twoSteps())
		w.expectShare(w.push("worker:v2"), 20)
		w.Deploy("worker:v1")
		w.Settle()
		w.expectComplete(w.v1)
	})

	DescribeTable("back to a version that was current for a week",
		func(window v1alpha1.Duration, after time.Duration, share float32) {
			rollout := gatedRollout()
			rollout.RollbackWindow = window
			w := newWorld(rollout)
			w.Pace = time.Hour
			w.Advance(7 * day)
			v2 := w.push("worker:v2")
			Expect(w.AdvanceUntil(time.Hour, func() bool { return w.Current() == v2 })).To(BeTrue())
			w.Advance(after)
			w.expectShare(w.push("worker:v1"), share)
		},
		Entry("is at once after a minute", v1alpha1.Duration(""), time.Minute, float32(100)),
		Entry("takes the steps after the window", v1alpha1.Duration(""), 61*time.Minute, float32(20)),
		Entry("follows a longer window", v1alpha1.Duration("3h"), 2*time.Hour, float32(100)),
		Entry("takes the steps with no window", v1alpha1.Duration("0s"), time.Minute, float32(20)),
	)

	It("does not take a version that only ramped for one to roll back to", func() {
		w := newWorld(twoSteps())
		w.push("worker:v2")
		w.push("worker:v1")
		w.expectShare(w.push("worker:v2"), 20)
	})

	It("waits when the poller look-up fails on a first rollout", func() {
		w := emptyWorld()
		w.SetRollout(twoSteps())
		w.fail("Pollers")
		v1 := w.push("worker:v1")
		w.Advance(time.Minute)
		w.expectShare(v1, 0)
		w.expectReason(v1alpha1.ReasonTemporalStateFetchFailed)
		w.refuse = nil
		w.Advance(10 * time.Second)
		w.expectComplete(v1)
	})

	It("ramps a first version beside unversioned workers", func() {
		w := emptyWorld()
		w.SetRollout(twoSteps())
		w.Temporal.StartWorker(fake.Worker{Identity: "old", Queues: fake.Queues(kit.Queue)})
		v1 := w.push("worker:v1")
		w.expectShare(v1, 20)
		w.Advance(2 * time.Minute)
		w.expectComplete(v1)
	})

	DescribeTable("of B and C in quick succession",
		func(pinned bool, deployments int) {
			w := newWorld(v1alpha1.Rollout{Strategy: v1alpha1.Manual}, func(w *world) { w.Request(v1alpha1.VerbPromote, w.Deploy("worker:v1")) })
			b := w.push("worker:b")
			if pinned {
				w.StartWorkflow(b)
			}
			w.push("worker:c")
			Expect(w.Deployments(b)).To(HaveLen(deployments))
			Expect(w.Temporal.FinishAll()).To(Equal(deployments))
			w.Advance(10 * time.Minute)
			Expect(w.Deployments(b)).To(BeEmpty())
			Expect(w.Routing().Record(b)).To(BeNil())
			Expect(w.revisions()).To(HaveLen(2))
		},
		Entry("removes B", false, 0),
		Entry("keeps B while a workflow is pinned to it", true, 1),
	)

	Context("under a cap of 5 versions", func() {
		capOf5 := func(w *world) { w.Temporal.MaxVersions = 5 }

		It("promotes 10 builds", func() {
			w := newWorld(allAtOnce, capOf5)
			for i := 2; i <= 10; i++ {
				id := w.push("worker:v" + strconv.Itoa(i))
				w.AdvanceUntil(9*time.Minute, func() bool { return w.Current() == id })
				w.expectComplete(id)
			}
		})

		It("names the cap and the blockers where open workflows take it up", func() {
			w := newWorld(allAtOnce, capOf5)
			for i := 2; i <= 6; i++ {
				w.StartWorkflow("")
				w.push("worker:v" + strconv.Itoa(i))
			}
			w.Advance(5 * time.Minute)
			w.expectReason(v1alpha1.ReasonVersionLimitReached, "5 versions", w.v1+" (draining)")
			Expect(w.Temporal.FinishAll()).To(Equal(5))
			w.Advance(15 * time.Minute)
			w.expectComplete(w.Create())
		})
	})

	It("deletes the other records when one will never go, and reports that one", func() {
		w := newWorld(allAtOnce)
		w.refuse = func(call *fake.Call) error {
			if call.Method == "DeleteVersion" && call.BuildID == w.v1 {
				return errors.New("something went wrong")
			}
			return nil
		}
		w.push("worker:v2")
		v3 := w.push("worker:v3")
		w.Advance(26 * time.Hour)
		Expect(w.Routing().Records).To(ConsistOf(HaveField("BuildID", w.v1), HaveField("BuildID", v3)))
		Expect(w.Condition(v1alpha1.ConditionDegraded).Message).To(And(ContainSubstring(w.v1), ContainSubstring("something went wrong")))
		w.expectComplete(v3)
	})

	It("names a dropped queue, and goes on once that is said to be meant", func() {
		w := newWorld(allAtOnce, func(w *world) { w.SetImage("worker:v1", kit.Image{Queues: []string{kit.Queue, "mail"}}) })
		v2 := w.push("worker:v2")
		w.Advance(time.Minute)
		w.expectReason(v1alpha1.ReasonTaskQueuesMissing, "mail (workflow)")
		Expect(w.Temporal.StartWorkflow(fake.WorkflowStart{Queue: "mail"})).NotTo(BeEmpty())
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout.IgnoredTaskQueues = []string{"mail"} })
		w.Settle()
		w.expectComplete(v2)
	})

	It("does not promote ready Pods that do not poll", func() {
		w := newWorld(allAtOnce)
		v2 := w.push("worker:v2", kit.Image{NeverPolls: true})
		w.Advance(time.Minute)
		w.expectShare(v2, 0)
		w.expectReason(v1alpha1.ReasonWaitingForPollers, "default (workflow)")
	})

	DescribeTable("stalls at its deadline with the cause, and the next build rolls out",
		func(image kit.Image, cause string) {
			w := newWorld(allAtOnce)
			w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.ProgressDeadlineSeconds = new(int32(120)) })
			v2 := w.push("worker:v2", image)
			w.Advance(118 * time.Second)
			Expect(w.kstatus()).To(Equal(kstatus.InProgressStatus))
			w.Advance(2 * time.Second)
			w.expectStalled(v1alpha1.ReasonDeadlineExceeded, cause)
			w.expectSilence(10 * time.Minute)
			w.expectComplete(w.push("worker:v3"))
			Expect(w.Deployments(v2)).To(BeEmpty())
		},
		Entry("image pull", kit.Image{Trouble: kit.CannotPull}, "cannot pull image worker:v2"),
		Entry("crash loop", kit.Image{Trouble: kit.CrashLoop}, "keeps crashing"),
		Entry("unschedulable", kit.Image{Trouble: kit.Unschedulable}, "cannot be scheduled"),
		Entry("quota", kit.Image{Trouble: kit.OverQuota}, "exceeded quota"),
		Entry("probes", kit.Image{Trouble: kit.NeverReady}, "does not pass its probes"),
		Entry("no poll", kit.Image{NeverPolls: true}, "none of its workers has polled"),
	)

	It("goes on when the workers come after the deadline", func() {
		w := newWorld(allAtOnce)
		v2 := w.push("worker:v2", kit.Image{Boot: 11 * time.Minute})
		w.Advance(10 * time.Minute)
		w.expectStalled(v1alpha1.ReasonDeadlineExceeded)
		w.Advance(time.Minute + time.Second)
		w.expectComplete(v2)
	})

	It("is not Ready while the current version has no Pods", func() {
		w := newWorld(allAtOnce)
		w.SetImage("worker:v1", kit.Image{Trouble: kit.CrashLoop})
		w.Settle()
		w.expectReason(v1alpha1.ReasonWorkersUnavailable, "keeps crashing")
		w.SetImage("worker:v1", kit.Image{})
		w.Settle()
		w.expectComplete(w.v1)
	})

	It("yields to a person, runs what they route to, and resumes when they hand back", func(ctx context.Context) {
		w := newWorld(twoSteps())
		v2 := w.push("worker:v2")
		Expect(w.Temporal.SetManager("alice")).To(Succeed())
		alice, route := w.person(v2)
		Expect(alice.SetRamp(ctx, route, 35)).NotTo(BeEmpty())
		w.Advance(2 * time.Minute)
		w.expectShare(v2, 35)
		Expect(w.Status().ManagerIdentity).To(Equal("alice"))
		w.expectReason(v1alpha1.ReasonForeignManager, "manager-identity unset")
		Expect(w.Temporal.UnsetManager()).To(Succeed())
		w.Advance(5 * time.Second)
		w.expectShare(v2, 50)
		Expect(w.Routing().Manager).To(Equal(kit.Operator))
	})

	DescribeTable("returns to the spec's version after a person's detour",
		func(ctx context.Context, detour time.Duration, share float32) {
			w := newWorld(twoSteps())
			v2 := w.push("worker:v2")
			w.Advance(5 * time.Minute)
			Expect(w.Temporal.SetManager("alice")).To(Succeed())
			alice, route := w.person(w.v1)
			Expect(alice.SetCurrent(ctx, route)).NotTo(BeEmpty())
			w.Advance(detour)
			Expect(w.ReadyPods(w.v1)).To(BeEquivalentTo(2))
			Expect(w.Temporal.UnsetManager()).To(Succeed())
			w.Advance(6 * time.Second)
			w.expectShare(v2, share)
		},
		Entry("at once within the rollback window", 10*time.Minute, float32(100)),
		Entry("by the steps beyond it", 2*time.Hour, float32(20)),
	)

	It("loses the claim to a person who is quicker", func() {
		w := emptyWorld()
		w.refuse = func(call *fake.Call) error {
			if call.Method == "Claim" && !call.Done {
				return w.Temporal.SetManager("alice")
			}
			return nil
		}
		w.expectShare(w.push("worker:v1"), 0)
		Expect(w.Status().ManagerIdentity).To(Equal("alice"))
	})
})
