package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/format"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("A gate", func() {
	It("makes a first version current under Progressive once it passes", func() {
		w := emptyWorld()
		w.SetRollout(gatedRollout())
		v1 := w.push("worker:v1", kit.Image{Gate: fake.GateOutcome{After: 30 * time.Second}})
		w.expectShare(v1, 0)
		w.expectReason(v1alpha1.ReasonWaitingForGate)
		w.Advance(35 * time.Second)
		w.expectComplete(v1)
	})

	It("runs on a queue that a first version registers a moment late", func() {
		w := emptyWorld()
		w.SetRollout(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: smoke})
		v1 := w.Deploy("worker:v1")
		w.Advance(400 * time.Millisecond)
		w.SetImage("worker:v1", kit.Image{Queues: []string{kit.Queue, "mail"}})
		w.AdvanceUntil(time.Minute, func() bool { return w.Current() == v1 })
		Expect(w.Temporal.Gates()).To(ConsistOf(HaveField("Queue", kit.Queue), HaveField("Queue", "mail")))
		w.expectComplete(v1)
	})

	DescribeTable("that does not complete stalls the rollout, and the next build rolls out",
		func(status, shown string) {
			rollout := v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: &v1alpha1.Gate{WorkflowType: "Smoke", Timeout: "30s"}}
			w := newWorld(rollout)
			w.push("worker:v2", kit.Image{Gate: fake.GateOutcome{Status: status}})
			w.Advance(40 * time.Second)
			w.expectStalled(v1alpha1.ReasonGateFailed, "Smoke", shown)
			w.Restart()
			w.expectSilence(time.Hour)
			w.expectComplete(w.push("worker:v3"))
		},
		Entry("by failing", fake.Failed, fake.Failed),
		Entry("by its timeout", fake.Running, fake.TimedOut),
	)

	It("stays failed when a backup drops the status, and runs again on a retry", func() {
		w := newWorld(gatedRollout())
		v2 := w.push("worker:v2", failsGate)
		restored := w.WorkerDeployment().DeepCopy()
		restored.Status = v1alpha1.WorkerDeploymentStatus{ObservedGeneration: -1}
		Expect(w.Cluster.ApplyStatus(restored)).To(Succeed())
		w.Restart()
		w.SetImage("worker:v2", kit.Image{})
		w.Advance(time.Minute)
		w.expectStalled(v1alpha1.ReasonGateFailed)
		w.ask(v1alpha1.VerbRetry, v2)
		w.expectShare(v2, 20)
	})

	It("runs once, however often the operator restarts", func() {
		w := newWorld(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: smoke})
		v2 := w.push("worker:v2", kit.Image{Gate: fake.GateOutcome{After: 10 * time.Second}})
		for range 12 {
			w.Restart()
			w.Advance(time.Second)
		}
		w.expectComplete(v2)
		Expect(w.Temporal.Gates()).To(HaveExactElements(HaveField("BuildID", w.v1), HaveField("BuildID", v2)))
	})

	It("of a step holds that step, and withdraws the ramp when it fails", func() {
		rollout := twoSteps()
		rollout.Steps[1].Gate = soak
		w := newWorld(rollout)
		v2 := w.push("worker:v2", kit.Image{Gate: fake.GateOutcome{Status: fake.Failed, After: 5 * time.Minute}})
		w.Advance(4 * time.Minute)
		w.expectShare(v2, 50)
		w.expectReason(v1alpha1.ReasonWaitingForGate, "Soak")
		w.Advance(3 * time.Minute)
		w.expectStalled(v1alpha1.ReasonGateFailed, "Soak")
	})

	It("waits for its Secret, and sends the value only to Temporal", func() {
		w := newWorld(allAtOnce)
		w.SetRollout(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: &v1alpha1.Gate{
			WorkflowType: "Smoke", Encoding: v1alpha1.EncodingBinary,
			InputFrom: &v1alpha1.GateInputSource{SecretKeyRef: &corev1.SecretKeySelector{Name: "input", Key: "key"}},
		}})
		v2 := w.push("worker:v2")
		w.expectReason(v1alpha1.ReasonGateNotStarted, "Secret input")
		w.Apply(&corev1.Secret{Namespace: kit.Namespace, Name: "input", Data: map[string][]byte{"key": []byte("hunter2")}})
		w.Advance(10 * time.Second)
		w.expectComplete(v2)
		Expect(w.Temporal.Gates()).To(ConsistOf(And(HaveField("Input", []byte("hunter2")), HaveField("Encoding", v1alpha1.EncodingBinary))))
		Expect(w.story()).NotTo(ContainSubstring("hunter2"))
		for _, write := range w.Cluster.Writes {
			Expect(format.Object(write.Object, 0)).NotTo(ContainSubstring("hunter2"))
		}
	})
})
