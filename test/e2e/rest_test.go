package e2e

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// counted runs the operator behind proxies to both servers. Its rights end at
// the namespace, so that it does not look after other specs' ClusterConnections.
func counted() (*Env, *localcluster.Process, *localcluster.TemporalProxy, *localcluster.APIProxy) {
	GinkgoHelper()
	e := bare()
	e.Run("create", "serviceaccount", "operator")
	e.Run("create", "rolebinding", "operator", "--clusterrole=cluster-admin", "--serviceaccount="+e.Namespace+":operator")
	confined := e.Handle
	confined.Kubeconfig = Must(e.ServiceAccountKubeconfig(e.Ctx, e.Namespace, "operator"))
	temporal, api := e.Proxy(localcluster.TemporalProxyOptions{}), Must(confined.StartAPIProxy())
	DeferCleanup(api.Close)
	e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: temporal.Address})
	return e, e.RunOperator(localcluster.OperatorOptions{Kubeconfig: api.Kubeconfig, Env: []string{"POD_NAMESPACE=" + e.Namespace}}), temporal, api
}

var _ = Describe("At rest, the operator", func() {
	It("makes no request to Kubernetes and logs nothing, and a restart writes nothing", func() {
		e, operator, temporal, api := counted()

		// The API server respells and defaults much of this.
		e.Apply(template("budget", budget) + "\n---\n" + template("scaler", `template: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {
			scaleTargetRef: {}, maxReplicas: 5, behavior: {scaleUp: {stabilizationWindowSeconds: 0}},
			metrics: [{type: External, external: {metric: {name: slots, selector: {matchLabels: {}}}, target: {type: Value, value: "0.75"}}}]}}`))
		w, _, _ := draining(e, Autoscaled, Sunset("0s", "1h"))
		b := w.AwaitCurrent()
		w.Roll(Build("v3"), func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Template.Spec.Containers[0].Resources.Requests = corev1.ResourceList{"cpu": resource.MustParse("0.5")}
			spec.Template.Spec.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 9090}}
		})
		Eventually(w.Pods(b)).Should(BeEmpty())
		Eventually(func() []v1alpha1.DeprecatedVersionStatus { return w.Status().DeprecatedVersions }).Should(ContainElement(HaveField("EligibleForDeletion", true)))
		Eventually(w.Events).Should(ContainElement(HavePrefix("ScaleToZero")))

		pods, log := w.Pods("")(), operator.Log()
		api.ResetCounts()
		Consistently(api.Requests, "15s").Should(BeEmpty())
		Expect(operator.Log()).To(Equal(log))

		temporal.ResetCounts()
		Expect(operator.Restart()).To(Succeed())
		Eventually(temporal.Calls).Should(HaveKeyWithValue(describe, BeNumerically(">=", 3)))
		Expect(api.Writes()).To(BeEmpty())
		Expect(temporal.Calls()).NotTo(HaveKey(MatchRegexp("^(Set|Delete|Create|Start)")))
		Expect(w.Pods("")()).To(Equal(pods))
	})

	It("notices a manual routing change in a fleet that it reads seldom", func() {
		e := running()
		var w *Worker
		for i := range 12 {
			w = e.NewWorker(fmt.Sprint("orders-", i), manual)
		}
		w.Await(v1alpha1.ReasonWaitingForPromotion)
		w.CLI("set-current-version", "--build-id", w.Status().TargetVersion.BuildID)
		w.AwaitCurrent()
	})

	It("does not describe a whole fleet again when it restarts, and sees what changed meanwhile", func() {
		e, operator, temporal, api := counted()
		var fleet []*Worker
		for i := range 16 {
			fleet = append(fleet, e.NewWorker(fmt.Sprint("orders-", i)))
		}
		for _, w := range fleet {
			w.AwaitCurrent()
		}

		operator.Kill()
		changed := fleet[len(fleet)-1]
		changed.CLI("manager-identity", "set", "--self")
		changed.CLI("set-current-version", "--unversioned")
		temporal.ResetCounts()
		api.ResetCounts()
		Expect(operator.Restart()).To(Succeed())
		changed.Await(v1alpha1.ReasonForeignManager)
		Expect(temporal.Calls()[describe]).To(BeNumerically("<", len(fleet)))
		Expect(api.Writes()).To(HaveKeyWithValue("patch workerdeployments/status", 1))
	})
})

var _ = Describe("Shards", func() {
	It("each look after their own resources, under their own lease", func() {
		e := connected()
		shard := func(selector string) {
			e.RunOperator(localcluster.OperatorOptions{
				Args: []string{"--leader-elect", "--shard-selector=" + selector, "--identity=" + selector}, Env: []string{"POD_NAMESPACE=" + e.Namespace},
			})
		}
		e.Apply(template("scaler", hpa(1, 3)))
		orders, mail := e.NewWorker("orders", Autoscaled), e.NewWorker("mail")
		e.Run("label", "wd", "orders", "shard=a")
		shard("!shard")
		mail.AwaitCurrent()
		Expect(orders.Status().ObservedGeneration).To(BeEquivalentTo(-1))
		shard("shard=a")
		orders.AwaitCurrent()
		Expect([]string{orders.Status().ManagerIdentity, mail.Status().ManagerIdentity}).To(Equal([]string{"shard=a", "!shard"}))
		Consistently(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonAllVersionsApplied))
		Expect(strings.Fields(e.Run("get", "leases", "-o", "name"))).To(HaveLen(2))
	})
})
