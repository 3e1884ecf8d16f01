package loop_test

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

func TestLoop(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Loop")
}

var (
	allAtOnce = v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce}
	manual    = v1alpha1.Rollout{Strategy: v1alpha1.Manual}
)

// settled is a World in which v1 has been the target for ten minutes.
func settled(rollout v1alpha1.Rollout, prepare ...func(*kit.World)) (w *kit.World, v1 string) {
	w = kit.NewWorld(GinkgoT())
	w.SetRollout(rollout)
	for _, step := range prepare {
		step(w)
	}
	v1 = w.Deploy("worker:v1")
	w.Advance(10 * time.Minute)
	return w, v1
}

func autoscaled(w *kit.World) {
	w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Replicas = nil })
	w.Attach("scaler", kit.HPA(1, 50))
}

// cost lets time pass, and counts the operator's calls to Temporal and writes to Kubernetes.
func cost(w *kit.World, d time.Duration) (calls, writes int) {
	hook, before := w.Temporal.Hook, len(w.Cluster.Writes)
	w.Temporal.Hook = func(call *fake.Call) error {
		if !call.Done {
			calls++
		}
		if hook != nil {
			return hook(call)
		}
		return nil
	}
	w.Advance(d)
	w.Temporal.Hook = hook
	return calls, len(w.Cluster.Writes) - before
}

func saying(reason, part string) OmegaMatcher {
	return And(HaveField("Reason", reason), HaveField("Message", ContainSubstring(part)))
}
