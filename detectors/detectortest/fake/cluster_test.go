package fake_test

import (
	"context"
	"errors"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

func TestFakes(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Fakes")
}

func deployment(name string, owners ...loop.Object) *appsv1.Deployment {
	d := &appsv1.Deployment{Namespace: "shop", Name: name, Labels: map[string]string{v1alpha1.LabelDeploymentName: "orders"}}
	for _, owner := range owners {
		d.OwnerReferences = append(d.OwnerReferences, metav1.OwnerReference{Name: owner.GetName(), UID: owner.GetUID(), BlockOwnerDeletion: new(true)})
	}
	return d
}

var _ = Describe("The fake cluster", func() {
	var c *fake.Cluster
	var d *appsv1.Deployment
	ctx, key := context.Background(), types.NamespacedName{Namespace: "shop", Name: "orders"}
	create := func(d *appsv1.Deployment) *appsv1.Deployment {
		GinkgoHelper()
		Expect(c.Create(ctx, d)).To(Succeed())
		return d
	}
	stored := func(name string) *appsv1.Deployment { return fake.Find[*appsv1.Deployment](c, "shop", name) }
	collect := func() {
		for busy := true; busy; {
			busy = c.CollectGarbage()
		}
	}
	BeforeEach(func() {
		c = fake.NewCluster(new(fake.Clock).Now)
		d = create(deployment("a"))
	})

	It("defaults, and shares no memory with its caller", func() {
		Expect(d.Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
		*d.Spec.Replicas = 7
		Expect(stored("a").Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
	})

	It("refuses a taken name, an old resourceVersion, another UID and a new selector", func() {
		Expect(c.Create(ctx, deployment("a"))).To(MatchError(apierrors.IsAlreadyExists, "already exists"))
		old := d.DeepCopy()
		d.Spec.Paused = true
		Expect(c.Update(ctx, d)).To(Succeed())
		Expect(c.Update(ctx, old)).To(MatchError(apierrors.IsConflict, "conflict"))
		d.Spec.Selector = &metav1.LabelSelector{}
		Expect(c.Update(ctx, d)).To(MatchError(apierrors.IsInvalid, "invalid"))
		Expect(c.Delete(ctx, d)).To(Succeed())
		create(deployment("a"))
		Expect(c.Delete(ctx, old)).To(MatchError(apierrors.IsConflict, "conflict"))
	})

	It("counts generations by the spec, and keeps status apart", func() {
		before := c.Changes()
		d.Status.Replicas = 3
		Expect(c.Update(ctx, d)).To(Succeed())
		Expect(c.Changes()).To(Equal(before))
		d.Status.Replicas, d.Spec.Paused = 3, true
		Expect(c.SetStatus(ctx, d)).To(Succeed())
		Expect(d).To(And(HaveField("Generation", int64(1)), HaveField("Spec.Paused", false)))
		d.Spec.Paused = true
		Expect(c.Update(ctx, d)).To(Succeed())
		Expect(d).To(And(HaveField("Generation", int64(2)), HaveField("Status.Replicas", int32(3))))
	})

	It("keeps a deleted object until its finalizers go", func() {
		d.Finalizers = []string{"example.com/hold"}
		Expect(c.Update(ctx, d)).To(Succeed())
		Expect(c.Delete(ctx, d)).To(Succeed())
		Expect(c.Get(ctx, d)).To(Succeed())
		Expect(d.DeletionTimestamp).NotTo(BeNil())
		d.Finalizers = nil
		Expect(c.Update(ctx, d)).To(Succeed())
		Expect(c.Get(ctx, d)).To(MatchError(apierrors.IsNotFound, "not found"))
	})

	DescribeTable("collects dependents, and spares one with another owner",
		func(cascade metav1.DeletionPropagation, waits bool, left ...string) {
			other := create(deployment("other"))
			create(deployment("grandchild", create(deployment("child", d))))
			create(deployment("shared", d, other))
			Expect(c.Remove(d, cascade)).To(Succeed())
			Expect(stored("a") != nil).To(Equal(waits))
			collect()
			var names []string
			for _, d := range fake.List[*appsv1.Deployment](c) {
				names = append(names, d.Name)
			}
			Expect(names).To(Equal(left))
			Expect(stored("shared").OwnerReferences).To(ConsistOf(HaveField("Name", "other")))
		},
		Entry("in the background", metav1.DeletePropagationBackground, false, "other", "shared"),
		Entry("in the foreground", metav1.DeletePropagationForeground, true, "other", "shared"),
		Entry("or orphans them", metav1.DeletePropagationOrphan, true, "child", "grandchild", "other", "shared"),
	)

	It("empties a terminating namespace, and creates nothing in it", func() {
		namespace := &corev1.Namespace{Name: "shop"}
		Expect(c.Apply(namespace)).To(Succeed())
		Expect(c.Remove(namespace, metav1.DeletePropagationBackground)).To(Succeed())
		Expect(c.Create(ctx, deployment("b"))).To(MatchError(apierrors.IsForbidden, "forbidden"))
		collect()
		Expect(fake.List[loop.Object](c)).To(BeEmpty())
	})

	It("serves a frozen kind as it was, and tells of changes when it catches up", func() {
		c.Freeze("Deployment")
		before := c.Changes()
		create(deployment("b"))
		Expect(c.Snapshot(ctx, key)).To(HaveField("Deployments", HaveLen(1)))
		Expect(c.Changes()).To(Equal(before))
		c.Freeze("Deployment")
		create(deployment("c"))
		Expect(c.Snapshot(ctx, key)).To(HaveField("Deployments", HaveLen(2)))
		Expect(c.Changes()).To(BeNumerically(">", before))
		c.ThawAll()
		Expect(c.Snapshot(ctx, key)).To(HaveField("Deployments", HaveLen(3)))
	})

	DescribeTable("lets a hook",
		func(whenDone bool) {
			lost, b := errors.New("lost"), deployment("b")
			c.Hook = func(write *fake.Write) error {
				if write.Done == whenDone {
					return lost
				}
				return nil
			}
			Expect(c.Create(ctx, b)).To(MatchError(lost))
			Expect(b.UID).To(BeEmpty())
			Expect(stored("b") != nil).To(Equal(whenDone))
		},
		Entry("fail a write", false),
		Entry("lose its reply", true),
	)
})
