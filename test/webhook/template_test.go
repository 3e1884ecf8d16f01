package webhook_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// badTemplate is refused by the webhook for these faults. Without it, status says the same.
type badTemplate struct {
	name, spec, status string
	faults             []string
}

var badTemplates = []badTemplate{
	{"not-installed", `template: {apiVersion: example.com/v1, kind: Absent}`, "not installed", []string{`^spec.template.kind: .*Absent of example.com/v1 is not installed`}},
	{"cluster-scoped", `template: {apiVersion: v1, kind: PersistentVolume}`, "cluster-scoped", []string{`^spec.template.kind: .*cluster-scoped`}},
	{"not-allowed", `template: {apiVersion: v1, kind: ConfigMap}`, "not an allowed kind", []string{`^spec.template.kind: .*not an allowed kind`}},
	{"no-rbac", `template: {apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}}`, "may not list services",
		[]string{`^spec.template.kind: .*the operator may not get, list, watch, create, update, delete services.*allowedResources`}},
	{"zero", hpa("minReplicas: 0"), "must not be 0", []string{`^spec.template.spec.minReplicas: .*must not be 0`}},
	{"hand-set", hpa("scaleTargetRef: {kind: Deployment, name: other}"), "scaleTargetRef", []string{`^spec.template.spec.scaleTargetRef: `}},
	{"misspelt", `template: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailible: 1}}`, `unknown field "spec.minAvailible"`,
		[]string{`^spec.template: .*unknown field "spec.minAvailible"`}},
	{"refused-by-kubernetes", `template: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: -1}}`, "spec.minAvailable",
		[]string{`^spec.template.spec.minAvailable: Invalid value: -1: must be greater`}},
}

var _ = Describe("A template", func() {
	var u user
	BeforeEach(func() { u = connected() })

	It("is refused for each of the controller's rules, before its WorkerDeployment exists and after", func() {
		for range 2 {
			for _, bad := range badTemplates {
				Expect(u.try(template(bad.name, bad.spec))).To(refuse(bad.faults...), bad.name)
			}
			u.Apply(string(Must(worker("").MarshalJSON())))
		}
	})

	It("that is sound only waits for its WorkerDeployment and its group", func() {
		Expect(u.try(template("scaler", hpa("")))).To(admit("WorkerDeployment orders does not exist yet"))
		u.store(worker(""))
		Expect(u.try(template("scaler", hpa("")))).To(admit())
		Expect(u.try(template("scaler", "workerGroups: [gpu], "+hpa("")))).To(admit(`no worker group "gpu" yet`))
	})

	It("follows its kind's CRD as that comes and goes", func() {
		try := func() *answer { return u.try(template("t", "template: {apiVersion: example.com/v1, kind: Fleeting}")) }
		Expect(try()).To(refuse("not installed"))
		u.Apply(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: fleetings.example.com}, spec: {
			group: example.com, scope: Namespaced, names: {kind: Fleeting, plural: fleetings},
			versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`)
		Eventually(try).Should(admit("does not exist yet"))
		u.Run("delete", "crd/fleetings.example.com")
		Eventually(try).Should(refuse("not installed"))
	})

	It("has all its faults reported at once", func() {
		u.store(template("first", hpa("")))
		u.as = rest.ImpersonationConfig{UserName: "tenant"}
		u.grant("tenant", "create", "workerresourcetemplates.temporal.io")
		Expect(u.try(template("second", `overrides: {draining: {spec: {maxReplicas: -1}}}, template: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,
			metadata: {name: mine}, spec: {minReplicas: 0, maxReplicas: 3, scaleTargetRef: {name: other}}}`))).To(refuse(
			`^spec.template: .*already has an autoscaler, from template "first"`, `^spec.template.kind: .*user "tenant" may not`,
			`^spec.template.metadata.name: `, `^spec.template.spec.minReplicas: `, `^spec.template.spec.scaleTargetRef: `, `^spec.overrides.draining.spec.maxReplicas: `))
	})

	It("is tried in each role, and a fault is put where it was written", func() {
		const budget = `template: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: `
		Expect(u.try(template("budget", `overrides: {draining: {spec: {minAvailable: -1}}}, `+budget+`1}}`))).To(refuse(`^spec.overrides.draining.spec.minAvailable: `))
		Expect(u.try(template("budget", `overrides: {current: {metadata: {labels: {a: b}}}}, `+budget+`-1}}`))).To(refuse(`^spec.template.spec.minAvailable: `))
	})

	It("is refused for a trigger that names another Temporal namespace, once that can be told", func() {
		scaler := template("scaler", scaledObject("", "namespace: other,"))
		Expect(u.try(scaler)).To(admit("does not exist yet"))
		u.store(worker(""))
		Expect(u.try(scaler)).To(refuse(`^spec.template.spec.triggers\[0\].metadata.namespace: `))
	})

	It("cannot give a group a second autoscaler, by an edit to the older template either", func() {
		older := u.store(template("a", "workerGroups: [cpu], "+hpa("")))
		u.store(template("b", "workerGroups: [gpu], "+scaledObject("", "")))
		Expect(u.try(template("c", hpa("")))).To(refuse(`"cpu" already has an autoscaler`, `"gpu" already has an autoscaler`))
		Expect(u.tryEdit(older, "spec: {workerGroups: [cpu, gpu]}")).To(refuse(`"gpu" already has an autoscaler, from template "b"`))
		Expect(u.tryEdit(older, "spec: {template: {spec: {maxReplicas: 9}}}")).To(refuse())
	})

	It("meets its own WorkerDeployment's others under either name of the reference, whether or not Kubernetes can select them", Serial, func() {
		u.store(template("a", "workerGroups: [cpu], "+hpa("")))
		u.store(template("b", "workerDeploymentRef: null, temporalWorkerDeploymentRef: {name: orders}, workerGroups: [gpu], "+hpa("")))
		u.store(template("other", "workerDeploymentRef: {name: other}, workerGroups: [disk], "+hpa("")))
		rivals := refuse(`"cpu" already has an autoscaler`, `"gpu" already has an autoscaler`)
		selected := func() (string, error) {
			return cluster.Kubectl("get", "wrt", "-n", u.Namespace, "-o=name", "--field-selector=spec.workerDeploymentRef.name=other")
		}
		Expect(selected()).To(HaveSuffix("/other\n"))
		Expect(u.try(template("c", hpa("")))).To(rivals)

		Must(cluster.Kubectl("patch", "crd/workerresourcetemplates.temporal.io", "--type=json", `--patch=[{"op": "remove", "path": "/spec/versions/0/selectableFields"}]`))
		DeferCleanup(cluster.InstallCRDs, InRepo("config/crd/bases"))
		Eventually(func() error { _, err := selected(); return err }).Should(MatchError(ContainSubstring("field label not supported")))
		Expect(u.try(template("c", hpa("")))).To(rivals)
	})

	It("that opts in to scaling to zero is warned of running activities", func() {
		u.store(worker(""))
		Expect(u.try(template("scaler", scaledObject("minReplicaCount: 0,", "")))).To(refuse("minReplicaCount must not be 0"))
		Expect(u.try(template("scaler", "allowScaleToZero: true, "+scaledObject("minReplicaCount: 0,", "")))).To(admit("a running activity shows no backlog"))
	})

	DescribeTable("with a temporal trigger is warned of an old KEDA", func(version string, warnings ...string) {
		u.store(worker(""))
		u.Run("label", "--overwrite", "crd/scaledobjects.keda.sh", "app.kubernetes.io/version="+version)
		DeferCleanup(u.Run, "label", "crd/scaledobjects.keda.sh", "app.kubernetes.io/version-")
		Expect(u.try(template("scaler", scaledObject("", "")))).To(admit(warnings...))
		Expect(u.try(template("scaler", strings.Replace(scaledObject("", ""), "type: temporal", "type: cron", 1)))).To(admit())
	},
		Entry("2.19", "2.19.0", "KEDA 2.19.0 .* upgrade to KEDA 2.20"),
		Entry("2.9, which is not compared as text", "v2.9.3", "KEDA 2.9.3"),
		Entry("but not of 2.20", "2.20.0"),
		Entry("nor of a version that cannot be told", "main"),
	)

	It("needs its author to be able to manage the kind", func() {
		scaler := u.store(template("scaler", hpa("")))
		u.as = rest.ImpersonationConfig{UserName: "tenant", Groups: []string{"team"}}
		u.grant("tenant", "patch", "workerresourcetemplates.temporal.io")
		const edit = "spec: {template: {spec: {maxReplicas: 9}}}"
		Expect(u.tryEdit(scaler, edit)).To(refuse(`user "tenant" may not create, update, delete horizontalpodautoscalers.autoscaling in namespace ` + u.Namespace))
		Expect(u.tryEdit(scaler, "metadata: {labels: {a: b}}")).To(admit())
		u.grant("tenant", "create,update", "horizontalpodautoscalers")
		Expect(u.tryEdit(scaler, edit)).To(refuse(`may not delete horizontalpodautoscalers`))

		u.Run("create", "rolebinding", "team", "--clusterrole=edit", "--group=team")
		Eventually(func() *answer { return u.tryEdit(scaler, edit) }).Should(refuse())
	})

	It("is not refused because its copy exists already", func() {
		u.store(worker(""))
		scaler := u.store(template("scaler", hpa("")))
		Eventually(func() string { return u.Run("get", "hpa", "-l", v1alpha1.LabelDeploymentName, "-o=name") }).ShouldNot(BeEmpty())
		Expect(u.tryEdit(scaler, "spec: {template: {spec: {maxReplicas: 9}}}")).To(admit())
		Expect(u.tryEdit(scaler, "spec: {template: {spec: {behavior: {scaleUp: {selectPolicy: Most}}}}}")).To(refuse(
			`^spec.template.spec.behavior.scaleUp.selectPolicy: Unsupported value: "Most"`))
	})
})

// grant gives a user verbs on a resource in the namespace, and waits until the API server knows.
func (u user) grant(name, verbs, resource string) {
	GinkgoHelper()
	u.Run("create", "role", resource, "--verb="+verbs, "--resource="+resource)
	u.Run("create", "rolebinding", resource, "--role="+resource, "--user="+name)
	Eventually(func() (string, error) {
		return u.Kubectl("auth", "can-i", strings.Split(verbs, ",")[0], resource, "--as="+name, "-n", u.Namespace)
	}).Should(HavePrefix("yes"))
}
