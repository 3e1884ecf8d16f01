package detectors_test

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("A ramp under analysis", func() {
	It("of a build that fails everything is withdrawn within 15 s and 20 failures, and not retried", func() {
		w := newWorld(kit.Progressive(5*time.Minute, 20, 50, 80))
		w.SetTraffic(5)
		w.SetImage("worker:v2", failsWorkflows)
		v2 := w.Deploy("worker:v2")
		Expect(w.AdvanceUntil(time.Second, func() bool { return w.Share(v2) == 20 })).To(BeTrue())
		pinned := w.StartWorkflow(v2)
		Expect(w.AdvanceUntil(15*time.Second, func() bool { return w.Share(v2) == 0 })).To(BeTrue())
		failures := slices.DeleteFunc(w.Temporal.Workflows(), func(run fake.Workflow) bool { return run.Status != fake.Failed })
		GinkgoWriter.Printf("withdrawn %s after the first failure, and %d failures\n", w.Clock.Now().Sub(failures[0].StartedAt), len(failures))
		Expect(len(failures)).To(BeNumerically("<=", 20))

		w.expectStalled(v1alpha1.ReasonAnalysisFailed, "At 20%")
		Expect(w.Status().TargetVersion.Analysis).To(And(HaveField("Verdict", v1alpha1.VerdictFailing), HaveField("Target.Failed", BeEquivalentTo(len(failures)))))
		w.SetTraffic(0)
		w.Restart()
		w.Advance(time.Hour)
		w.expectStalled(v1alpha1.ReasonAnalysisFailed)

		By("keeping its Pods for what is pinned to it")
		v3 := w.push("worker:v3")
		w.Advance(3 * time.Hour)
		w.expectComplete(v3)
		Expect(w.Temporal.Finish(pinned)).To(BeTrue())
	})

	It("of a build whose workflows stick is withdrawn", func() {
		w := newWorld(kit.Progressive(5*time.Minute, 20))
		w.SetTraffic(2)
		w.push("worker:v2", kit.Image{Workflows: fake.Behaviour{Stuck: true}})
		w.Advance(2 * time.Minute)
		w.expectStalled(v1alpha1.ReasonAnalysisFailed, "stuck")
	})

	It("goes on when workflows stick as often as they did before", func() {
		w := newWorld(kit.Progressive(10*time.Minute, 50))
		// They are pinned by the time that they stick, to each version in turn.
		stickFor := func(d time.Duration, buildIDs ...string) {
			for i := range int(d / (30 * time.Second)) {
				Expect(w.Temporal.StartWorkflow(fake.WorkflowStart{Queue: kit.Queue, PinTo: buildIDs[i%len(buildIDs)], Stuck: true})).NotTo(BeEmpty())
				w.Advance(30 * time.Second)
			}
		}
		stickFor(time.Hour, w.v1)
		v2 := w.push("worker:v2")
		stickFor(11*time.Minute, w.v1, v2)
		w.expectComplete(v2)
	})

	It("goes on through an outage that hits both versions", func() {
		w := newWorld(twoSteps())
		w.SetTraffic(5)
		v2 := w.push("worker:v2")
		w.Advance(20 * time.Second)
		w.SetImage("worker:v1", failsWorkflows)
		w.SetImage("worker:v2", failsWorkflows)
		w.Advance(30 * time.Second)
		Expect(w.Status().TargetVersion.Analysis.Target.Failed).To(BeNumerically(">", 20))
		w.Advance(75 * time.Second)
		w.expectComplete(v2)
	})

	It("waits for samples if told to", func() {
		rollout := kit.Progressive(time.Minute, 20)
		rollout.Analysis = &waitForSamples
		w := newWorld(rollout)
		v2 := w.push("worker:v2")
		w.Advance(time.Hour)
		w.expectReason(v1alpha1.ReasonWaitingForSamples)
		w.SetTraffic(5)
		w.Advance(time.Minute)
		w.expectComplete(v2)
	})

	DescribeTable("holds while the counts cannot be read, and says why",
		func(method string) {
			w := newWorld(twoSteps())
			v2 := w.push("worker:v2")
			w.fail(method)
			w.Advance(20 * time.Minute)
			w.expectShare(v2, 20)
			w.expectReason(v1alpha1.ReasonAnalysisUnavailable, loop.ErrUnreachable.Error())
			w.refuse = nil
			w.Advance(15 * time.Second)
			w.expectShare(v2, 50)
		},
		Entry("of outcomes", "Outcomes"),
		Entry("of stuck workflows", "Stuck"),
	)

	It("is judged afresh on a retry", func() {
		w := newWorld(twoSteps())
		w.SetTraffic(5)
		v2 := w.push("worker:v2", failsWorkflows)
		w.Advance(20 * time.Second)
		w.expectStalled(v1alpha1.ReasonAnalysisFailed)
		w.SetImage("worker:v2", kit.Image{})
		w.ask(v1alpha1.VerbRetry, v2)
		w.Advance(2 * time.Minute)
		w.expectComplete(v2)
	})
})
