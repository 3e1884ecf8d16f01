package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/serviceerror"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

func policy(p v1alpha1.DeletionPolicy) Option {
	return func(spec *v1alpha1.WorkerDeploymentSpec) { spec.DeletionPolicy = p }
}

func awaitGone(e *Env, name string, object client.Object) {
	GinkgoHelper()
	Eventually(func() error { return e.Get(name, object) }).Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
}

var _ = Describe("Deleting a WorkerDeployment", func() {
	DescribeTable("lets its workflow finish, then cleans up and releases its Connection", func(cascade string) {
		e := running()
		e.Apply(template("scaler", hpa(1, 3)))
		w := e.NewWorker("orders", Autoscaled)
		a := w.AwaitCurrent()
		run, pods := w.Pin(a), w.Pods(a)()
		e.Run("delete", "wd/orders", "connection/temporal", "--wait=false", "--cascade="+cascade)
		w.Await(v1alpha1.ReasonDeleting, "workflows pinned to "+a)
		Eventually(w.Routing).Should(HaveField("Current", ""))
		Consistently(w.Pods(a), "8s").Should(Equal(pods))
		Expect(e.Get(ConnectionName, &v1alpha1.Connection{})).To(Succeed())

		Expect(w.Queue.Finish(e.Ctx, run)).To(Equal(a))
		awaitGone(e, "orders", &v1alpha1.WorkerDeployment{})
		Expect(e.Run("get", "deployments,controllerrevisions,hpa", "-o", "name")).To(BeEmpty())
		_, err := w.Routing()
		Expect(err).To(BeAssignableToTypeOf(&serviceerror.NotFound{}))
		awaitGone(e, ConnectionName, &v1alpha1.Connection{})
		Eventually(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonWorkerDeploymentNotFound))
	}, Entry("in the background", "background"), Entry("in the foreground", "foreground"))

	It("with Orphan leaves workers and routing, which a new resource of that name adopts", func() {
		e := running()
		w, a, run := draining(e, policy(v1alpha1.DeletionOrphan))
		b, pods := w.AwaitCurrent(), w.Pods("")()
		e.Run("delete", "wd/orders", "--cascade=foreground", "--timeout=60s")
		Consistently(w.Pods("")).Should(Equal(pods))
		Expect(w.Routing()).To(HaveField("Current", b))

		By("leaving them alone while the new resource names another Temporal namespace")
		e.NewWorker("orders", func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.TemporalNamespace = "default" })
		w.Await(v1alpha1.ReasonRevisionUnreadable, e.TemporalNamespace)
		e.Run("delete", "wd/orders", "--timeout=60s")

		e.NewWorker("orders", Build("v2"), Sunset("0s", "0s"))
		Expect(w.AwaitCurrent()).To(Equal(b))
		Expect(w.Pods("")()).To(Equal(pods))
		Expect(metav1.GetControllerOf(w.Deployment(a))).To(HaveField("UID", Must(w.Read()).UID))
		Expect(w.Queue.Finish(e.Ctx, run)).To(Equal(a))
		Eventually(w.Revisions).Should(Equal([]string{b}))
	})

	It("never overrides a foreign manager, and can be forced while it waits", func() {
		w := running().NewWorker("orders")
		a := w.AwaitCurrent()
		w.CLI("manager-identity", "set", "--self")
		w.Run("delete", "wd/orders", "--wait=false")
		w.Await(v1alpha1.ReasonDeleting, "ManagerIdentity")
		Consistently(w.Pods(a)).Should(HaveLen(1))
		w.Edit(policy(v1alpha1.DeletionForce))
		awaitGone(w.Env, "orders", &v1alpha1.WorkerDeployment{})
		Eventually(w.Pods("")).Should(BeEmpty())
		Expect(w.Revisions()).To(BeEmpty())
		Expect(w.Routing()).To(And(HaveField("Current", a), HaveField("Manager", "alice")))
	})

	It("drains though its Secret is deleted with it", func() {
		e := bare()
		_, _, spec := secured(e, localcluster.TemporalProxyOptions{APIKeys: []string{"key"}})
		secret(e, "key", map[string][]byte{"key": []byte("key")})
		spec.Credentials = apiKey("key")
		e.Connect(ConnectionName, spec)
		e.RunOperator(localcluster.OperatorOptions{})
		w := e.NewWorker("orders")
		a := w.AwaitCurrent()
		run := w.Pin(a)
		e.Run("delete", "secret", "key", "ca")
		w.Await(v1alpha1.ReasonAuthSecretInvalid)
		e.Run("delete", "wd/orders", "--wait=false")
		w.Await(v1alpha1.ReasonDeleting)
		Expect(w.Queue.Finish(e.Ctx, run)).To(Equal(a))
		awaitGone(e, "orders", &v1alpha1.WorkerDeployment{})
	})

	It("never hangs the deletion of its namespace", func() {
		e := running()
		e.Apply(template("scaler", hpa(1, 3)))
		draining(e, Autoscaled)
		e.Run("delete", "namespace", e.Namespace, "--wait=false")
		awaitGone(e, e.Namespace, &corev1.Namespace{})

		By("looking after a later namespace of that name")
		e.Run("create", "namespace", e.Namespace)
		e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: e.TemporalAddress})
		w := e.NewWorker("later")
		w.AwaitCurrent()
		Expect(w.Read()).To(HaveField("Finalizers", ConsistOf(v1alpha1.Finalizer)))
	})
})
