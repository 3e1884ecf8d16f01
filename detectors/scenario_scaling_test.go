package detectors_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

const scalesToZero = `allowScaleToZero: true
template:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  spec:
    scaleTargetRef: {}
    minReplicaCount: 0
    maxReplicaCount: 10
    triggers: [{type: temporal, metadata: {endpoint: "temporal.example:7233", taskQueue: default}}]
`

// rises records how many Pods a version has ready at each change of its share.
func (w *world) rises(buildID string) map[float32]int32 {
	ready := map[float32]int32{}
	w.always(func() {
		if _, seen := ready[w.Share(buildID)]; !seen && w.Share(buildID) > 0 {
			ready[w.Share(buildID)] = w.ReadyPods(buildID)
		}
	})
	return ready
}

func (w *world) scalerMinimum(buildID, field string) int64 {
	GinkgoHelper()
	Expect(w.Attached(buildID)).To(HaveLen(1))
	minimum, found, err := unstructured.NestedInt64(w.Attached(buildID)[0].Object, "spec", field)
	Expect(found, err).To(BeTrue())
	return minimum
}

var _ = Describe("Capacity", func() {
	var w *world
	slow := kit.Image{Boot: 90 * time.Second}
	BeforeEach(func() {
		w = newWorld(twoSteps(), autoscaled(kit.HPA(1, 10)))
		w.SetDemand(w.v1, 8)
		w.Settle()
	})

	It("comes before each rise, though both autoscalers would shrink", func() {
		v2 := w.push("worker:v2", slow)
		w.SetDemand(v2, 1)
		ready := w.rises(v2)
		Expect(w.AdvanceUntil(time.Hour, func() bool { return w.Share(v2) == 50 })).To(BeTrue())
		w.SetDemand(w.v1, 4)
		w.Restart()
		w.Advance(70 * time.Second)
		w.expectReason(v1alpha1.ReasonWaitingForCapacity, "4 of the 8")
		w.Advance(time.Minute)
		Expect(ready).To(Equal(map[float32]int32{20: 2, 50: 4, 100: 8}))
		Expect(w.scalerMinimum(v2, "minReplicas")).To(BeEquivalentTo(1))
	})

	It("stays within the new scaler's maximum", func() {
		w.Attach("scaler", kit.HPA(1, 10)+"overrides: {ramping: {spec: {maxReplicas: 5}}}")
		v2 := w.push("worker:v2", slow)
		ready := w.rises(v2)
		w.Advance(10 * time.Minute)
		Expect(ready).To(HaveKeyWithValue(float32(100), int32(5)))
	})

	It("comes before a rollback to a sleeping version, which gets its scaler back", func() {
		v2 := w.push("worker:v2")
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Sunset.ScaledownDelay = "1m" })
		stop := w.always(func() {
			Expect(w.Replicas(w.v1) > 0 || len(w.Attached(w.v1)) == 0).To(BeTrue(), "the scaler must go first")
		})
		w.Advance(10 * time.Minute)
		stop()
		Expect(w.Replicas(w.v1)).To(BeZero())
		Expect(w.Replicas(v2)).To(BeEquivalentTo(8))

		w.SetDemand(w.v1, 1)
		ready := w.rises(w.v1)
		w.push("worker:v1", slow)
		w.Advance(2 * time.Minute)
		Expect(ready).To(Equal(map[float32]int32{100: 8}))
		Expect(w.Attached(w.v1)).To(HaveLen(1))
	})

	It("that is lost takes the ramp with it, and the third time ends the rollout", func() {
		v2 := w.push("worker:v2")
		for range 3 {
			w.expectShare(v2, 20)
			w.SetImage("worker:v2", kit.Image{Trouble: kit.CrashLoop})
			w.Advance(time.Second)
			w.expectShare(v2, 0)
			w.SetImage("worker:v2", kit.Image{})
			w.Advance(5 * time.Second)
		}
		w.expectStalled(v1alpha1.ReasonUnstable)
	})

	It("that stops polling takes the ramp with it", func() {
		w.SetRollout(kit.Progressive(time.Hour, 20))
		v2 := w.push("worker:v2")
		w.SetImage("worker:v2", kit.Image{NeverPolls: true})
		w.Advance(2 * time.Minute)
		w.expectShare(v2, 0)
		w.expectReason(v1alpha1.ReasonWaitingForPollers, "none of its workers polls")
	})

	It("does not stall a rollout that waits for approval when the current version grows", func() {
		w.SetRollout(v1alpha1.Rollout{Strategy: v1alpha1.Progressive, Steps: []v1alpha1.Step{{RampPercentage: 20, RequireApproval: true}}})
		v2 := w.push("worker:v2", slow)
		w.Advance(time.Hour)
		w.always(func() { Expect(w.Reason()).NotTo(Equal(v1alpha1.ReasonDeadlineExceeded)) })
		w.SetDemand(w.v1, 9)
		w.ask(v1alpha1.VerbPromote, v2)
		w.Advance(2 * time.Minute)
		w.expectComplete(v2)
	})
})

var _ = Describe("An autoscaler", func() {
	It("follows its overrides by the version's state", func() {
		w := newWorld(twoSteps(), autoscaled(kit.HPA(2, 10)+"overrides: {current: {spec: {minReplicas: 5}}, draining: {spec: {minReplicas: 1}}, ramping: {spec: {minReplicas: 4}}}"))
		w.StartWorkflow("")
		v2 := w.push("worker:v2")
		minimums := func() []int64 {
			return []int64{w.scalerMinimum(w.v1, "minReplicas"), w.scalerMinimum(v2, "minReplicas")}
		}
		Expect(minimums()).To(Equal([]int64{5, 4}))
		w.Advance(2 * time.Minute)
		Expect(minimums()).To(Equal([]int64{1, 5}))
		w.Restart()
		w.expectSilence(time.Hour)
	})

	It("that may scale to zero keeps one Pod until its version is current", func() {
		w := newWorld(twoSteps(), autoscaled(scalesToZero))
		w.SetDemand(w.v1, 0)
		w.Settle()
		Expect(w.Replicas(w.v1)).To(BeZero())
		w.expectComplete(w.v1)
		w.expectSilence(time.Hour)

		v2 := w.Deploy("worker:v2")
		w.SetDemand(v2, 0)
		w.Advance(90 * time.Second)
		Expect(w.scalerMinimum(v2, "minReplicaCount")).To(BeEquivalentTo(1))
		Expect(w.ReadyPods(v2)).To(BeEquivalentTo(1))
		w.Advance(time.Minute)
		w.expectComplete(v2)
		Expect(w.Replicas(v2)).To(BeZero())
	})

	It("is refused a minimum of zero unless its template opts in", func() {
		w := newWorld(allAtOnce, autoscaled(strings.TrimPrefix(scalesToZero, "allowScaleToZero: true\n")))
		Expect(w.Attached(w.v1)).To(BeEmpty())
		Expect(w.Condition(v1alpha1.ConditionDegraded).Message).To(ContainSubstring("minReplicaCount"))
	})

	It("is never beside another on one Deployment", func() {
		w := newWorld(allAtOnce, autoscaled(kit.HPA(1, 10)))
		w.always(func() { Expect(len(w.Attached(w.v1))).To(BeNumerically("<=", 1)) })
		w.Attach("scaler", scalesToZero)
		w.Advance(time.Second)
		Expect(w.Attached(w.v1)).To(ConsistOf(HaveField("GetKind()", "ScaledObject")))
	})

	It("starts working when its kind is installed", func() {
		w := newWorld(allAtOnce, func(w *world) { w.Cluster.Uninstall("ScaledObject") }, autoscaled(scalesToZero))
		Expect(w.Condition(v1alpha1.ConditionDegraded).Message).To(ContainSubstring("ScaledObject"))
		w.Cluster.Install("ScaledObject")
		w.Advance(15 * time.Second)
		Expect(w.Attached(w.v1)).To(HaveLen(1))
		Expect(w.Condition(v1alpha1.ConditionDegraded)).To(BeZero())
	})

	It("wins over replicas, with no flapping", func() {
		w := newWorld(allAtOnce)
		w.Attach("scaler", kit.HPA(4, 10))
		w.Settle()
		Expect(w.Condition(v1alpha1.ConditionScalingConflict).Status).To(Equal(metav1.ConditionTrue))
		w.expectSilence(time.Hour)
		Expect(w.Replicas(w.v1)).To(BeEquivalentTo(4))
	})
})
