package loop_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("Under Manual, a person's routing stands", func() {
	var w *kit.World
	var v1 string
	BeforeEach(func() {
		w, v1 = settled(manual)
		w.Request(v1alpha1.VerbPromote, v1)
		w.Advance(time.Minute)
	})

	It("after a promotion by request", func(ctx context.Context) {
		v2 := w.Deploy("worker:v2")
		w.Request(v1alpha1.VerbPromote, v2)
		w.Advance(time.Minute)
		Expect(w.Current()).To(Equal(v2))
		Expect(w.Temporal.As("alice").SetCurrent(ctx, loop.Route{BuildID: v1, Token: w.Routing().Token})).NotTo(BeEmpty())
		w.Advance(time.Hour)
		Expect(w.Current()).To(Equal(v1))
	})

	It("after an abort", func(ctx context.Context) {
		v2 := w.Deploy("worker:v2")
		w.Request(v1alpha1.VerbAbort, v2)
		w.Advance(time.Minute)
		Expect(w.Temporal.As("alice").SetRamp(ctx, loop.Route{BuildID: v2, Token: w.Routing().Token}, 10)).NotTo(BeEmpty())
		w.Advance(time.Hour)
		Expect(w.Share(v2)).To(BeEquivalentTo(10))
	})
})

var _ = Describe("Traffic", func() {
	It("can return to the current version, whose autoscaler may not shrink it during a ramp", func() {
		w, v1 := settled(kit.Progressive(time.Hour, 90), autoscaled)
		w.SetDemand(v1, 20)
		w.Settle()
		v2 := w.Deploy("worker:v2")
		w.Advance(time.Minute)
		w.SetDemand(v1, 2)
		w.Advance(10 * time.Minute)
		Expect(w.Share(v2)).To(BeEquivalentTo(90))
		Expect(w.ReadyPods(v1)).To(BeEquivalentTo(20))
	})

	It("waits for a renamed group to match the one that it replaces", func() {
		w, v1 := settled(allAtOnce, autoscaled)
		w.SetDemand(v1, 20)
		w.Settle()
		w.SetImage("worker:v2", kit.Image{Queues: []string{kit.Queue}, Boot: 30 * time.Second})
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Template, spec.WorkerGroups = nil, []v1alpha1.WorkerGroup{{Name: "flows", Deployment: v1alpha1.DeploymentSpec{Template: kit.PodTemplate("worker:v2")}}}
		})
		v2 := w.Create()
		Expect(w.AdvanceUntil(time.Hour, func() bool { return w.Current() == v2 })).To(BeTrue())
		Expect(w.ReadyPods(v2)).To(BeEquivalentTo(20))
	})

	It("stays on a ramping version while it grows to follow the current one, and leaves when it loses most of its Pods", func() {
		w, v1 := settled(kit.Progressive(time.Hour, 50), autoscaled)
		w.SetImage("worker:v2", kit.Image{Boot: 30 * time.Second})
		v2 := w.Deploy("worker:v2")
		w.Advance(time.Minute)
		w.AfterStep = func() { Expect(w.Share(v2)).To(BeEquivalentTo(50)) }
		w.SetDemand(v1, 10)
		w.Advance(2 * time.Minute)

		w.AfterStep = nil
		var pods []*corev1.Pod
		Expect(fake.List[*corev1.Pod](w.Cluster)).To(ContainElement(HaveField("Labels", HaveKeyWithValue(v1alpha1.LabelBuildID, v2)), &pods))
		for _, pod := range pods[2:] {
			w.Remove(pod)
		}
		w.Advance(5 * time.Second)
		Expect(w.ReadyPods(v2)).To(BeEquivalentTo(2))
		Expect(w.Share(v2)).To(BeZero())
	})

	It("goes through the steps again after a setback, approved ones too", func() {
		w, _ := settled(kit.Progressive(time.Hour, 10, 50))
		v2 := w.Deploy("worker:v2")
		w.Advance(time.Minute)
		w.Request(v1alpha1.VerbPromote, v2)
		w.Advance(time.Minute)
		Expect(w.Share(v2)).To(BeEquivalentTo(50))
		w.SetImage("worker:v2", kit.Image{Trouble: kit.CrashLoop})
		w.Advance(time.Minute)
		w.SetImage("worker:v2", kit.Image{})
		w.Advance(time.Minute)
		Expect(w.Share(v2)).To(BeEquivalentTo(10))
	})

	It("records a request once for each state of the resource, while the cache trails", func() {
		w, _ := settled(kit.Progressive(time.Hour, 20))
		v2 := w.Deploy("worker:v2")
		w.Advance(time.Minute)
		w.Request(v1alpha1.VerbResume, v2)
		w.Cluster.Freeze(v1alpha1.KindWorkerDeployment)
		w.Annotate("other", "edit")
		w.Cluster.Writes = nil
		w.Advance(time.Second)
		var remembered []fake.Write
		Expect(w.Cluster.Writes).To(ContainElement(HaveField("Kind", "ControllerRevision"), &remembered))
		Expect(remembered).To(HaveLen(2)) // as cached, and as the write of its status returned it
	})

	It("stays paused through a retry", func() {
		w, _ := settled(kit.Progressive(time.Minute, 20))
		v2 := w.Deploy("worker:v2")
		w.Advance(10 * time.Second)
		w.Request(v1alpha1.VerbPause, v2)
		w.Advance(10 * time.Minute)
		w.Request(v1alpha1.VerbRetry, v2)
		w.Advance(time.Minute)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonPaused))
	})

	It("is analysed on ignored queues too", func() {
		rollout := kit.Progressive(5*time.Minute, 20)
		rollout.IgnoredTaskQueues = []string{"*"}
		w, _ := settled(rollout)
		w.SetTraffic(2)
		w.SetImage("worker:v2", kit.Image{Workflows: fake.Behaviour{Fails: true}})
		w.Deploy("worker:v2")
		w.Advance(time.Minute)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonAnalysisFailed))
	})
})
