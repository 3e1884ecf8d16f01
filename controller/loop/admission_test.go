package loop_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

// admitting passes the operator's writes of Deployments through an admission policy.
func admitting(policy func(method string, d *appsv1.Deployment) error) func(*kit.World) {
	return func(w *kit.World) {
		w.Cluster.Hook = func(write *fake.Write) error {
			if d, ok := write.Object.(*appsv1.Deployment); ok && !write.Done && write.Method != "Delete" {
				return policy(write.Method, d)
			}
			return nil
		}
	}
}

var _ = Describe("Under an admission policy", func() {
	It("that changes Pods, neither a restart nor an edit of labels changes them again, and an edit by hand is still undone", func() {
		digest, conflicts := "@first", 1
		w, v1 := settled(allAtOnce, admitting(func(method string, d *appsv1.Deployment) error {
			pod := &d.Spec.Template.Spec
			if !strings.Contains(pod.Containers[0].Image, "@") {
				pod.Containers[0].Image += digest
			}
			if method == "Create" {
				pod.Containers = append(pod.Containers, corev1.Container{Name: "mesh", Image: "mesh:1"})
			} else if conflicts--; conflicts == 0 {
				return apierrors.NewConflict(schema.GroupResource{}, d.Name, nil)
			}
			return nil
		}))
		pods := w.Deployments(v1)[0].Spec.Template
		Expect(pods.Spec.Containers).To(HaveExactElements(HaveField("Image", "worker:v1@first"), HaveField("Name", "mesh")))

		digest = "@second"
		w.Restart()
		_, writes := cost(w, time.Minute)
		Expect(writes).To(BeZero())
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.DeploymentLabels = map[string]string{"team": "shop"} })
		w.Settle()
		Expect(w.Deployments(v1)[0]).To(And(HaveField("Labels", HaveKey("team")), HaveField("Spec.Template", pods)))

		edited := w.Deployments(v1)[0].DeepCopy()
		edited.Spec.Template.Spec.Containers[0].Image = "other@x"
		w.Apply(edited)
		w.Restart()
		w.Settle()
		Expect(w.Deployments(v1)[0].Spec.Template.Spec.Containers[0].Image).To(HavePrefix("worker:v1"))
	})

	It("that demands two replicas, the operator backs off, says so, and still retires a version", func() {
		w, v1 := settled(allAtOnce, admitting(func(_ string, d *appsv1.Deployment) error {
			d.Spec.Replicas = new(max(*d.Spec.Replicas, 2))
			return nil
		}))
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Replicas = new(int32(1)) })
		_, writes := cost(w, time.Minute)
		Expect(writes).To(BeNumerically("<", 20))
		Expect(w.Condition(v1alpha1.ConditionReady)).To(saying(v1alpha1.ReasonApplyFailed, "admission policy"))

		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Replicas, spec.Sunset = new(int32(2)), v1alpha1.Sunset{ScaledownDelay: "0s", DeleteDelay: "5m"}
		})
		w.Deploy("worker:v2")
		w.Advance(15 * time.Minute)
		Expect(w.Deployments(v1)).To(BeEmpty())
	})

	It("that refuses an edit in place, the edit can be reverted", func() {
		w, _ := settled(allAtOnce, admitting(func(_ string, d *appsv1.Deployment) error {
			if d.Spec.Template.Spec.Containers[0].Image == "worker:bad" {
				return apierrors.NewInvalid(schema.GroupKind{Kind: "Deployment"}, d.Name, nil)
			}
			return nil
		}), func(w *kit.World) {
			w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.UnsafeCustomBuildID = "fixed" })
		})
		w.Deploy("worker:bad")
		w.Advance(time.Minute)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonInvalidSpec))
		w.Deploy("worker:v1")
		w.Advance(time.Minute)
		Expect(w.Reason()).To(Equal(v1alpha1.ReasonRolloutComplete))
		Expect(fake.List[*appsv1.ControllerRevision](w.Cluster)).To(HaveLen(1))
	})
})
