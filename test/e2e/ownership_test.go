package e2e

import (
	"context"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

func as(identity string) localcluster.OperatorOptions {
	return localcluster.OperatorOptions{Args: []string{"--identity=" + identity}}
}

var _ = Describe("The ManagerIdentity", func() {
	It("can be taken by a person, whose routing keeps its workers, and handed back", func() {
		e := connected()
		e.RunOperator(localcluster.OperatorOptions{Env: []string{"CONTROLLER_IDENTITY=release/system", "POD_NAMESPACE=" + e.Namespace}})
		var namespace corev1.Namespace
		Expect(e.Client.Get(e.Ctx, client.ObjectKey{Name: e.Namespace}, &namespace)).To(Succeed())
		operator := "release/system/" + string(namespace.UID)

		w := e.NewWorker("orders", Sunset("0s", "1h"))
		a := w.AwaitCurrent()
		Expect(w.Routing()).To(HaveField("Manager", operator))
		b := w.Roll(Build("v2"))
		Eventually(w.Pods(a)).Should(BeEmpty())

		w.CLI("manager-identity", "set", "--self")
		Eventually(w.Condition(v1alpha1.ConditionManagedElsewhere)).Should(Say(v1alpha1.ReasonForeignManager, "alice", operator,
			"temporal worker deployment manager-identity unset --namespace "+e.TemporalNamespace+" --deployment-name "+w.TemporalName()))
		Expect(w.Status().ManagerIdentity).To(Equal("alice"))
		w.CLI("set-current-version", "--build-id", a)
		Eventually(func() (string, error) { return w.Queue.RunQuick(e.Ctx) }).Should(Equal(a))
		w.Await(v1alpha1.ReasonForeignManager)
		Consistently(w.Routing).Should(And(HaveField("Current", a), HaveField("Manager", "alice")))

		w.CLI("manager-identity", "unset")
		Expect(w.AwaitCurrent()).To(Equal(b))
		Expect(w.Routing()).To(HaveField("Manager", operator))
		Expect(w.Condition(v1alpha1.ConditionManagedElsewhere)()).To(BeZero())
	})

	It("stays with a person who claims it between the operator's read and its claim", func() {
		e, proxy := proxied()
		w := e.Worker("orders")
		var once sync.Once
		proxy.Intercept("SetWorkerDeploymentManager", func(_ context.Context, _ localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			defer GinkgoRecover()
			once.Do(func() { w.CLI("manager-identity", "set", "--self") })
			return forward()
		})
		e.NewWorker("orders")
		w.Await(v1alpha1.ReasonForeignManager, "alice")
		Consistently(w.Routing).Should(And(HaveField("Manager", "alice"), HaveField("Current", "")))
	})

	It("lets a cluster that is rebuilt from Git resume under the same --identity, and no other", func() {
		e := connected()
		operator := e.RunOperator(as("prod"))
		w := e.NewWorker("orders")
		a := w.AwaitCurrent()
		operator.Kill()
		e.Run("patch", "wd", "orders", "--type=merge", `--patch={"metadata":{"finalizers":null}}`)
		e.Run("delete", "wd,deployments,controllerrevisions", "--all")

		operator = e.RunOperator(as("rebuilt"))
		e.NewWorker("orders")
		Expect(w.AwaitCurrent()).To(Equal(a))
		b := w.Edit(Build("v2"))
		w.Await(v1alpha1.ReasonForeignManager, `"prod"`, `"rebuilt"`, "manager-identity unset")

		operator.Kill()
		e.RunOperator(as("prod"))
		Expect(w.AwaitCurrent()).To(Equal(b))
	})

	It("goes to one of two installations that manage the same name, and the other says so", func(ctx context.Context) {
		first := connected()
		other := startCluster(ctx, localcluster.Options{CRDs: []string{InRepo("config/crd/bases")}}).Handle
		other.TemporalAddress = first.TemporalAddress
		second := NewEnv(other, first.TemporalNamespace)
		second.Namespace = first.Namespace
		Must(second.Kubectl("create", "namespace", second.Namespace))
		second.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: second.TemporalAddress})

		first.RunOperator(as("east"))
		second.RunOperator(as("west"))
		workers := map[string]*Worker{"east": first.NewWorker("orders", Build("east")), "west": second.NewWorker("orders", Build("west"))}
		Eventually(workers["east"].Routing).Should(HaveField("Current", Not(BeEmpty())))
		winner := Must(workers["east"].Routing()).Manager
		current := workers[winner].AwaitCurrent()
		workers[map[string]string{"east": "west", "west": "east"}[winner]].Await(v1alpha1.ReasonForeignManager, `"east"`, `"west"`)
		Consistently(workers[winner].Routing).Should(And(HaveField("Current", current), HaveField("Manager", winner)))
	})
})
