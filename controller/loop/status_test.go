package loop_test

import (
	"context"
	"errors"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("Status", func() {
	It("stays Ready while an autoscaler waits for nodes", func() {
		w, _ := settled(allAtOnce, autoscaled)
		v2 := w.Deploy("worker:v2")
		w.Advance(10 * time.Second)
		w.AfterStep = func() { Expect(w.Reason()).To(Equal(v1alpha1.ReasonRolloutComplete)) }
		w.SetDemand(v2, 2)
		w.Advance(5 * time.Minute)
		w.SetImage("worker:v2", kit.Image{Boot: 2 * time.Minute})
		d := w.Deployments(v2)[0].DeepCopy()
		d.Spec.Replicas = new(int32(8))
		w.Apply(d)
		w.SetDemand(v2, 8)
		w.Pass() // before the Deployment's status has caught up
		w.Advance(3 * time.Minute)
		Expect(w.ReadyPods(v2)).To(BeEquivalentTo(8))
	})

	It("does not miss the deadline at once when a Pod is evicted during a long hold", func() {
		w, _ := settled(allAtOnce, func(w *kit.World) {
			w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Replicas = new(int32(4)) })
		})
		Expect(w.Temporal.SetManager("alice")).To(Succeed())
		w.SetImage("worker:v2", kit.Image{Boot: 30 * time.Second})
		v2 := w.Deploy("worker:v2")
		w.Advance(time.Hour)
		var pods []*corev1.Pod
		Expect(fake.List[*corev1.Pod](w.Cluster)).To(ContainElement(HaveField("Labels", HaveKeyWithValue(v1alpha1.LabelBuildID, v2)), &pods))
		w.Remove(pods[0])
		w.Advance(10 * time.Second)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonForeignManager))
	})

	It("says that a rollback will skip its steps", func() {
		w, _ := settled(allAtOnce)
		w.Deploy("worker:v2")
		w.Advance(time.Minute)
		w.SetRollout(kit.Progressive(time.Hour, 10))
		w.SetImage("worker:v1", kit.Image{Trouble: kit.CrashLoop})
		w.Deploy("worker:v1")
		w.Advance(time.Minute)
		Expect(w.Status().TargetVersion.SkipsSteps).To(ContainSubstring("rollback window"))
	})

	It("stalls a gate that has no queue to run on", func() {
		w, _ := settled(allAtOnce)
		w.SetRollout(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: &v1alpha1.Gate{WorkflowType: "Smoke"}, IgnoredTaskQueues: []string{"*"}})
		w.Deploy("worker:v2")
		w.Advance(11 * time.Minute)
		Expect(w.Condition(v1alpha1.ConditionStalled)).To(saying(v1alpha1.ReasonDeadlineExceeded, "no workflow queue"))
	})

	It("says that the target's workers have not followed connectionRef", func() {
		w, _ := settled(allAtOnce)
		w.Apply(&v1alpha1.Connection{Namespace: kit.Namespace, Name: "cloud", Spec: v1alpha1.ConnectionSpec{HostPort: "cloud.example:7233"}})
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.ConnectionRef.Name = "cloud" })
		w.Advance(time.Minute)
		Expect(w.Condition(v1alpha1.ConditionDegraded)).To(saying(v1alpha1.ReasonConnectionDiffers, "kubectl shiftwork restart"))
		w.Deploy("worker:v2")
		w.Advance(time.Minute)
		Expect(w.Condition(v1alpha1.ConditionDegraded)).To(BeZero())
	})

	It("names a draining version of which nothing is left", func() {
		w, v1 := settled(allAtOnce)
		w.StartWorkflow(v1)
		w.Deploy("worker:v2")
		w.Advance(time.Minute)
		for _, revision := range fake.List[*appsv1.ControllerRevision](w.Cluster) {
			w.Remove(revision)
		}
		w.Remove(w.Deployments(v1)[0])
		w.Restart()
		w.Advance(time.Minute)
		Expect(w.Condition(v1alpha1.ConditionDegraded)).To(saying(v1alpha1.ReasonWorkersUnavailable, v1))
	})

	It("gives the way out of a deletion that cannot reach Temporal", func() {
		w, _ := settled(allAtOnce)
		w.Loop.Connect = func(context.Context, types.NamespacedName, v1alpha1.ConnectionSpec, string) (loop.Link, error) {
			return nil, &loop.ConnectError{Reason: v1alpha1.ReasonAuthSecretInvalid, Err: errors.New("its Secret is gone")}
		}
		w.Delete(metav1.DeletePropagationBackground)
		w.Advance(time.Minute)
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonAuthSecretInvalid, "Orphan or Force"))
	})

	It("gives the command that frees the CLI after a switch to Manual", func() {
		w, _ := settled(allAtOnce)
		w.SetRollout(manual)
		w.Deploy("worker:v2")
		w.Advance(time.Minute)
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonWaitingForPromotion, "manager-identity unset"))
	})
})
