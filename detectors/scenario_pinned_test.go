package detectors_test

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("A workflow pinned to A", func() {
	var w *world
	var workflow string
	BeforeEach(func() {
		w = newWorld(allAtOnce)
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Sunset = v1alpha1.Sunset{ScaledownDelay: "0s", DeleteDelay: "1h"}
		})
		workflow = w.StartWorkflow("")
	})
	finishes := func() {
		GinkgoHelper()
		Expect(w.Temporal.Finish(workflow)).To(BeTrue(), func() string { return w.story() })
	}

	DescribeTable("keeps its workers when Temporal misreports",
		func(lie func(routing *detectors.Routing, a string), d time.Duration) {
			w.keepsPods(w.v1)
			v2 := w.push("worker:v2")
			w.refuse = func(call *fake.Call) error {
				if call.Routing != nil {
					lie(call.Routing, w.v1)
				}
				return nil
			}
			w.NoticeRouting()
			w.Advance(d / 2)
			w.Restart()
			w.Advance(d / 2)
			w.refuse = nil
			w.Advance(time.Minute)
			w.expectComplete(v2)
			Expect(w.Replicas(w.v1) + w.Replicas(v2)).To(BeEquivalentTo(4))
			finishes()
		},
		Entry("A as neither current nor draining", func(r *detectors.Routing, a string) {
			*r.Record(a) = detectors.Record{BuildID: a, State: v1alpha1.VersionInactive}
		}, time.Hour),
		Entry("A as drained", func(r *detectors.Routing, a string) { r.Record(a).State = v1alpha1.VersionDrained }, time.Hour),
		Entry("no A", func(r *detectors.Routing, a string) {
			r.Records = slices.DeleteFunc(r.Records, func(record detectors.Record) bool { return record.BuildID == a })
		}, time.Hour),
		Entry("no deployment for 30 s", func(r *detectors.Routing, _ string) { *r = detectors.Routing{} }, 30*time.Second),
		Entry("no deployment for an hour", func(r *detectors.Routing, _ string) { *r = detectors.Routing{} }, time.Hour),
	)

	DescribeTable("gets them back at once",
		func(damage func(d *appsv1.Deployment)) {
			w.push("worker:v2")
			w.Advance(time.Minute)
			damage(w.Deployments(w.v1)[0].DeepCopy())
			w.Advance(time.Second)
			Expect(w.ReadyPods(w.v1)).To(BeEquivalentTo(2))
			Expect(w.Deployments(w.v1)[0].Spec.Template.Spec.Containers[0].Image).To(Equal("worker:v1"))
			finishes()
		},
		Entry("when A is scaled to 0", func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)); w.Apply(d) }),
		Entry("when its Deployment is deleted", func(d *appsv1.Deployment) { w.Remove(d) }),
		Entry("when its image is edited", func(d *appsv1.Deployment) { d.Spec.Template.Spec.Containers[0].Image = "other"; w.Apply(d) }),
		Entry("when its revisions are deleted", func(*appsv1.Deployment) {
			for _, revision := range w.revisions() {
				w.Remove(revision)
			}
		}),
	)

	It("lets A go once it has finished, though Temporal calls A Draining for good", func() {
		w.Temporal.DrainageGrace = 1000 * time.Hour
		w.push("worker:v2")
		w.Advance(3 * time.Hour)
		Expect(w.ReadyPods(w.v1)).To(BeEquivalentTo(2))
		finishes()
		w.Advance(2 * w.Pace)
		Expect(w.Replicas(w.v1)).To(BeZero())

		writes := len(w.Cluster.Writes)
		w.Restart()
		w.Advance(30 * time.Minute)
		Expect(w.Cluster.Writes[writes:]).To(BeEmpty())
		w.Advance(40 * time.Minute)
		Expect(w.Routing().Record(w.v1)).To(BeNil())
		Expect(w.revisions()).To(HaveLen(1))
	})

	It("wakes A from zero, and restarts its deletion clock", func() {
		finishes()
		w.push("worker:v2")
		w.Advance(50 * time.Minute)
		Expect(w.Replicas(w.v1)).To(BeZero())
		workflow = w.StartWorkflow(w.v1)
		w.Advance(w.Pace + time.Second)
		finishes()
		w.Advance(55 * time.Minute)
		Expect(w.Deployments(w.v1)).To(HaveLen(1))
		Expect(w.Replicas(w.v1)).To(BeZero())
		w.Advance(15 * time.Minute)
		Expect(w.Deployments(w.v1)).To(BeEmpty())
		Expect(w.Routing().Record(w.v1)).To(BeNil())
		Expect(w.revisions()).To(HaveLen(1))
	})

	It("leaves A untouched when connectionRef moves to another auth mode", func() {
		w.push("worker:v2")
		before := w.Deployments(w.v1)[0]
		w.Apply(&v1alpha1.Connection{Namespace: kit.Namespace, Name: "mtls", Spec: v1alpha1.ConnectionSpec{
			HostPort: "temporal.example:7233", Credentials: v1alpha1.Credentials{MutualTLSSecretRef: &v1alpha1.SecretRef{Name: "cert"}},
		}})
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.ConnectionRef.Name = "mtls" })
		v3 := w.push("worker:v3")
		w.Advance(time.Hour)
		Expect(w.Deployments(v3)[0].Spec.Template.Spec.Volumes).To(HaveLen(1))
		Expect(w.Deployments(w.v1)).To(ConsistOf(BeIdenticalTo(before)))
	})

	It("loses no Pod in an outage of 90 s, and the rollout resumes within 15 s", func() {
		w.SetRollout(twoSteps())
		v2 := w.push("worker:v2")
		w.keepsPods(w.v1)
		w.keepsPods(v2)
		w.fail("")
		w.Advance(90 * time.Second)
		w.expectShare(v2, 20)
		Expect(w.Condition(v1alpha1.ConditionReady).Message).To(ContainSubstring(loop.ErrUnreachable.Error()))
		w.refuse = nil
		w.Advance(15 * time.Second)
		w.expectShare(v2, 50)
	})

	expectNothingLeft := func() {
		GinkgoHelper()
		Expect(w.WorkerDeployment()).To(BeNil(), func() string { return w.story() })
		Expect(fake.List[*appsv1.Deployment](w.Cluster)).To(BeEmpty())
		Expect(w.revisions()).To(BeEmpty())
	}
	policy := func(policy v1alpha1.DeletionPolicy) {
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.DeletionPolicy = policy })
	}

	DescribeTable("finishes before a deletion does",
		func(cascade metav1.DeletionPropagation) {
			w.SetRollout(twoSteps())
			w.push("worker:v2")
			stop := w.keepsPods(w.v1)
			w.Delete(cascade)
			w.Advance(time.Hour)
			Expect(w.Routing()).To(And(HaveField("Current", ""), HaveField("Ramp", BeNil())))
			w.expectReason(v1alpha1.ReasonDeleting, "the workflows pinned to "+w.v1)
			w.Restart()
			w.expectSilence(time.Hour)
			stop()
			finishes()
			w.Advance(10 * time.Minute)
			expectNothingLeft()
			Expect(w.Routing().Exists).To(BeFalse())
		},
		Entry("with background cascade", metav1.DeletePropagationBackground),
		Entry("with foreground cascade", metav1.DeletePropagationForeground),
		Entry("with orphan cascade", metav1.DeletePropagationOrphan),
	)

	DescribeTable("outlives an orphaning deletion, and a new resource adopts A",
		func(cascade metav1.DeletionPropagation) {
			uid := w.Deployments(w.v1)[0].UID
			w.keepsPods(w.v1)
			policy(v1alpha1.DeletionOrphan)
			w.Delete(cascade)
			w.Advance(time.Minute)
			Expect(w.WorkerDeployment()).To(BeNil())
			Expect(w.Current()).To(Equal(w.v1))
			w.Create()
			w.Advance(time.Second)
			w.expectComplete(w.v1)
			Expect(w.Deployments(w.v1)).To(ConsistOf(HaveField("UID", uid)))
		},
		Entry("with background cascade", metav1.DeletePropagationBackground),
		Entry("with foreground cascade", metav1.DeletePropagationForeground),
	)

	It("is given up on when the policy changes to Force", func() {
		w.Delete(metav1.DeletePropagationBackground)
		w.Advance(time.Minute)
		w.fail("")
		policy(v1alpha1.DeletionForce)
		w.Settle()
		expectNothingLeft()
	})

	It("keeps a foreign manager's routing through a deletion", func() {
		finishes()
		Expect(w.Temporal.SetManager("alice")).To(Succeed())
		w.keepsPods(w.v1)
		w.Delete(metav1.DeletePropagationBackground)
		w.Advance(time.Hour)
		Expect(w.Current()).To(Equal(w.v1))
		w.expectReason(v1alpha1.ReasonDeleting, "route away from "+w.v1)
	})

	DescribeTable("does not hang the deletion of its namespace",
		func(before func()) {
			before()
			w.DeleteNamespace()
			w.Advance(2 * time.Minute)
			expectNothingLeft()
			Expect(fake.List[*corev1.Namespace](w.Cluster)).To(BeEmpty())
		},
		Entry("at rest", func() {}),
		Entry("with Temporal down", func() { w.fail("") }),
		Entry("while a deletion waits", func() { w.Delete(metav1.DeletePropagationBackground); w.Advance(time.Minute) }),
	)
})
