package webhook_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// badWorkers are refused by the webhook for these faults. Without it, status gives this reason and text.
var badWorkers = []struct {
	name, fields, reason, status string
	faults                       []string
}{
	{"no-image", `template: {spec: {containers: [{name: worker}]}}`, v1alpha1.ReasonInvalidSpec, "needs an image",
		[]string{`^spec.template.spec.containers\[0\].image: Required value: a container needs an image`}},
	{"undecodable", `template: {spec: {containers: [{name: worker, image: w, resources: {limits: {cpu: "1e1.5"}}}]}}`, v1alpha1.ReasonInvalidSpec, "cannot be decoded",
		[]string{`^spec: .*cannot be decoded`}},
	{"no-such-plugin", `transformers: [{name: absent}]`, v1alpha1.ReasonTransformerFailed, "is not registered",
		[]string{`^spec.transformers\[0\]: .*"absent": it is not registered`}},
	{"bad-parameters", `transformers: [{name: sidecar, parameters: {name: agent, image: a, imagee: b}}]`, v1alpha1.ReasonTransformerFailed, "imagee",
		[]string{`^spec.transformers\[0\]: .*"sidecar".*imagee`}},
	{"bad-pod", `template: {spec: {containers: [{name: worker, image: w, volumeMounts: [{name: data, mountPath: /data}]}]}}`, v1alpha1.ReasonInvalidSpec, `Not found: "data"`,
		[]string{`^spec.template.spec.containers\[0\].volumeMounts\[0\].name: Not found: "data"$`}},
}

var _ = Describe("A WorkerDeployment", func() {
	var u user
	BeforeEach(func() { u = connected() })

	It("that is sound is admitted in silence, and nothing is made by the preflight", func() {
		Expect(u.try(worker(`transformers: [{name: sidecar, parameters: {name: agent, image: a}}]`))).To(admit())
		Expect(u.Run("get", "deployments", "-o=name")).To(BeEmpty())
	})

	It("is refused for each of the controller's rules", func() {
		for _, bad := range badWorkers {
			Expect(u.try(worker(bad.fields))).To(refuse(bad.faults...), bad.name)
		}
	})

	It("has all its faults reported at once, where they were written", func() {
		Expect(u.try(worker(`template: null, rollout: {gate: {workflowType: Gate, timeout: 0s}},
			transformers: [{name: absent}, {name: sidecar}, {name: gone}], workerGroups: [
			{name: z, deployment: {template: {spec: {containers: [{name: Not_A_Name, image: w}]}}}},
			{name: a, deployment: {strategy: {type: Slowly}, template: {spec: {containers: [{name: worker, image: w}]}}}}]`))).To(refuse(
			`^spec.rollout.gate.timeout: `, `^spec.transformers\[0\]: `, `^spec.transformers\[1\]: `, `^spec.transformers\[2\]: `,
			`^spec.workerGroups\[0\].deployment.template.spec.containers\[0\].name: `, `^spec.workerGroups\[1\].deployment.strategy: `))
	})

	It("is only warned of what may not be there yet", func() {
		Expect(u.try(worker(`workerOptions: {connectionRef: {name: later}}`))).To(admit("Connection later does not exist yet"))
		Expect(u.try(worker(`workerOptions: {connectionRef: {name: later, kind: ClusterConnection}}`))).To(admit("ClusterConnection later does not exist yet"))
		Expect(u.try(worker(`workerOptions: {temporalNamespace: later}`))).To(admit(`Temporal namespace "later" cannot be used .*not found`))
		Expect(u.try(worker(`transformers: [{name: broken}]`))).To(admit(`could not be checked: transformer "broken"`))
		Expect(u.try(worker(`rollout: {strategy: Progressive, gate: {workflowType: Gate, inputFrom: {secretKeyRef: {name: one, key: k}}}, steps: [
			{rampPercentage: 5, pauseDuration: 1m, gate: {workflowType: Gate, inputFrom: {configMapKeyRef: {name: two, key: k}}}},
			{rampPercentage: 9, pauseDuration: 1m, gate: {workflowType: Gate, inputFrom: {configMapKeyRef: {name: three, key: k, optional: true}}}}]}`))).To(
			admit("Secret one does not exist yet", "ConfigMap two does not exist yet"))

		u.Connect("locked", v1alpha1.ConnectionSpec{HostPort: u.TemporalAddress, MutualTLSSecretRef: &v1alpha1.SecretRef{Name: "tls"}})
		Expect(u.try(worker(`workerOptions: {connectionRef: {name: locked}}`))).To(admit(`Secret "tls" does not exist`))
		u.Connect("down", v1alpha1.ConnectionSpec{HostPort: fmt.Sprintf("127.0.0.1:%d", Must(localcluster.FreePort()))})
		Expect(u.try(worker(`workerOptions: {connectionRef: {name: down}}`))).To(admit("through Connection down yet: .*connection refused"))
	})

	It("is admitted while Temporal hangs", func() {
		proxy := u.Proxy(localcluster.TemporalProxyOptions{})
		proxy.Intercept(localcluster.AnyMethod, func(ctx context.Context, _ localcluster.Call, _ func() ([]byte, error)) ([]byte, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		})
		u.Connect("hung", v1alpha1.ConnectionSpec{HostPort: proxy.Address})
		answer := u.sendOnce(u.creation(worker(`workerOptions: {connectionRef: {name: hung}}`)))
		Expect(answer).To(And(refuse(), HaveField("Warnings()", ContainElement(MatchRegexp("not answer|ran out of time")))))
	})

	It("passes on what the API server says of its Pods", func() {
		u.Run("label", "namespace", u.Namespace, "pod-security.kubernetes.io/warn=restricted")
		Eventually(func() *answer { return u.try(worker("")) }).Should(admit("would violate PodSecurity"))
	})

	It("is not held up by a quota, nor by a template that no longer fits", func() {
		u.store(template("scaler", "workerGroups: [gpu], "+hpa("")))
		u.Run("create", "quota", "none", "--hard=count/deployments.apps=0")
		Eventually(func() *answer { return u.try(worker("")) }).Should(admit("WorkerResourceTemplate scaler will not be applied", "a new Deployment would have to wait.*exceeded quota"))
	})

	It("can be scaled, though not given new Pods, once its plugin is gone", func() {
		wd := worker(`transformers: [{name: absent}]`)
		u.withoutWebhook(func() { u.store(wd) })
		Expect(u.tryEdit(wd, "spec: {replicas: 9}")).To(admit(`"absent": it is not registered`))
		Expect(u.tryEdit(wd, "spec: {template: {metadata: {labels: {a: b}}}}")).To(refuse(`"absent": it is not registered`))
	})
})
