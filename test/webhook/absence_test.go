package webhook_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

const configuration = "validatingwebhookconfiguration/shiftwork.shiftwork-system"

// withoutWebhook stores objects as a cluster with no webhook would.
func (u user) withoutWebhook(store func()) {
	GinkgoHelper()
	probe := template("probe", hpa("minReplicas: 0"))
	selectAllBut := func(namespace string) {
		u.Run("patch", configuration, fmt.Sprintf(`-p={"webhooks": [{"name": "validate.shiftwork.io", "namespaceSelector": `+
			`{"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": [%q]}]}}]}`, namespace))
	}
	selectAllBut(u.Namespace)
	Eventually(func() error { return u.try(probe).err }).Should(Succeed())
	store()
	selectAllBut("none")
	Eventually(func() error { return u.try(probe).err }).ShouldNot(Succeed())
}

var _ = Describe("Without the webhook", func() {
	It("the controller enforces the same rules, and makes nothing that breaks one", func() {
		u := connected()
		// Each template has a WorkerDeployment to itself, but for the two autoscalers.
		attach := func(name, to, spec string) {
			t := template(name, spec)
			Expect(unstructured.SetNestedField(t.Object, to, "spec", "workerDeploymentRef", "name")).To(Succeed())
			u.store(t)
		}
		deploy := func(name, fields string) {
			wd := worker(fields)
			wd.SetName(name)
			u.store(wd)
		}
		u.withoutWebhook(func() {
			for _, bad := range badTemplates {
				attach(bad.name, "for-"+bad.name, bad.spec)
				deploy("for-"+bad.name, "")
			}
			attach("first", "orders", hpa(""))
			attach("second", "orders", scaledObject("", ""))
			deploy("orders", "")
			for _, bad := range badWorkers {
				deploy(bad.name, bad.fields)
			}
		})
		ready := func(name string) func() (string, error) {
			return func() (string, error) {
				var t v1alpha1.WorkerResourceTemplate
				if err := u.Get(name, &t); err != nil || len(t.Status.Conditions) == 0 {
					return "", err
				}
				return string(t.Status.Conditions[0].Status) + ": " + t.Status.Conditions[0].Message, nil
			}
		}
		for _, bad := range append(badTemplates, badTemplate{name: "second", status: "already has an autoscaler"}) {
			Eventually(ready(bad.name)).Should(And(HavePrefix("False"), ContainSubstring(bad.status)), bad.name)
		}
		Eventually(ready("first")).Should(HavePrefix("True"))
		Expect(u.Run("get", "hpa,scaledobjects,pdb,services,configmaps,pv", "-l", v1alpha1.LabelDeploymentName, "-o=name")).To(MatchRegexp(`^horizontalpodautoscaler\S*first\S*\s*$`))
		for _, bad := range badWorkers {
			u.Worker(bad.name).Await(bad.reason, bad.status)
			Expect(u.Worker(bad.name).Deployments("")()).To(BeEmpty(), bad.name)
		}
	})
})

var _ = Describe("An update that asks for nothing new", func() {
	var u user
	var stored []*unstructured.Unstructured
	BeforeEach(func() {
		u = connected()
		stored = []*unstructured.Unstructured{worker("rollout: {gate: {workflowType: Gate, timeout: 0s}}"), template("scaler", hpa("minReplicas: 0"))}
		u.withoutWebhook(func() {
			for _, object := range stored {
				object.SetFinalizers([]string{"example.com/hold"})
				u.store(object)
			}
		})
	})

	It("goes through while the webhook is down, though nothing else does", func() {
		chart.Service.RouteTo(nil)
		DeferCleanup(chart.Service.RouteTo, follower)
		Expect(u.try(worker("")).err).To(MatchError(ContainSubstring("failed calling webhook")))
		Expect(u.tryEdit(stored[0], "spec: {replicas: 2}").err).To(MatchError(ContainSubstring("failed calling webhook")))
		for _, object := range stored {
			Expect(u.tryEdit(object, "metadata: {finalizers: null, annotations: {shiftwork.io/abort: v1}}")).To(admit())
			Expect(u.Client.Delete(u.Ctx, object)).To(Succeed())
			Expect(u.tryEdit(object, "metadata: {finalizers: null}")).To(admit())
		}
		Expect(u.tryEdit(stored[0], "spec: {deletionPolicy: Force}")).To(admit())
	})

	It("goes through from a typed client, which rewrites an invalid spec without changing it", func() {
		Expect(u.tryEdit(stored[0], "spec: {replicas: 2}")).To(refuse("^spec.rollout.gate.timeout"))
		Eventually(func() error {
			wd := Must(u.Worker("orders").Read())
			wd.Finalizers = nil
			return u.Client.Update(u.Ctx, wd, client.DryRunAll)
		}).Should(Succeed())
	})
})
