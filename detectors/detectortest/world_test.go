package detectortest_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var _ = Describe("A World", func() {
	It("fails loudly when detectors fight", func() {
		w := kit.NewWorld(nil, detectors.Func("contrary", func(s *detectors.State) (r detectors.Result) {
			if v := s.Version(s.Target); v != nil && v.Memory.AsleepSince.IsZero() {
				r.Propose(detectors.Sleep{BuildID: v.BuildID}, "Hush.")
			}
			return r
		}))
		w.Deploy("worker:v1")
		Expect(w.Settle).To(PanicWith(And(ContainSubstring("the operator spins"), ContainSubstring("Update ControllerRevision"))))
	})

	It("does nothing between steps", func() {
		w := kit.NewWorld(GinkgoT())
		v1 := w.Deploy("worker:v1")
		Expect(w.PassDue()).To(BeTrue())
		w.Pass()
		Expect(w.RunErrand()).To(BeTrue())
		for w.PassDue() {
			w.Pass()
		}
		Expect(w.Replicas(v1)).To(BeEquivalentTo(2))
		Expect(w.ReadyPods(v1)).To(BeZero())
		Expect(w.Tick()).To(BeTrue())
		Expect(w.Temporal.Workers()).To(HaveLen(2))
		Expect(w.Current()).To(BeEmpty())
	})

	It("replaces a deleted Pod, which boots and then waits out minReadySeconds", func() {
		w := kit.NewWorld(GinkgoT())
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.MinReadySeconds = 10 })
		w.SetImage("worker:v1", kit.Image{Boot: 20 * time.Second})
		v1 := w.Deploy("worker:v1")
		w.Advance(time.Minute)
		w.Remove(fake.List[*corev1.Pod](w.Cluster)[0])
		w.Advance(19 * time.Second)
		Expect(w.Temporal.Workers()).To(HaveLen(1))
		w.Advance(10 * time.Second)
		Expect(w.Temporal.Workers()).To(HaveLen(2))
		Expect(w.ReadyPods(v1)).To(BeEquivalentTo(1))
		w.Advance(2 * time.Second)
		Expect(w.ReadyPods(v1)).To(BeEquivalentTo(2))
	})

	It("runs the user's transformers", func() {
		w := kit.NewWorld(GinkgoT())
		w.Register(transformers.Registration{Name: "priority", Config: priority{}, Selector: labels.Everything()})
		v1 := w.Deploy("worker:v1")
		w.Settle()
		Expect(w.Deployments(v1)).To(ConsistOf(HaveField("Spec.Template.Spec.PriorityClassName", "workers")))
	})

	It("plays the same history the same way", func() {
		play := func() []fake.Write {
			w := kit.NewWorld(GinkgoT())
			playRollouts(w)
			return w.Cluster.Writes
		}
		Expect(play()).To(Equal(play()))
	})
})

type priority struct{}

func (priority) TransformConfig(_ context.Context, _ *transformers.Call, config *transformers.Config) error {
	config.Groups[0].Deployment.Template.Spec.PriorityClassName = "workers"
	return nil
}

func playRollouts(w *kit.World) {
	w.SetRollout(kit.Progressive(10*time.Second, 20, 50))
	w.Attach("scaler", kit.HPA(2, 5))
	for _, image := range []string{"worker:v1", "worker:v2"} {
		w.Deploy(image)
		w.Advance(time.Minute)
	}
}

func BenchmarkTwoRollouts(b *testing.B) {
	for b.Loop() {
		playRollouts(kit.NewWorld(b))
	}
}
