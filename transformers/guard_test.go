package transformers_test

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// The manifests of guarded(), by index.
const (
	deploymentA = iota
	deploymentB
	scalerA
	budgetB
)

const worker = "spec.template.spec.containers.0."

func guarded() transformers.Input {
	return inputFor(twoGroups, wrt("scaler", scaledObject(temporal(""), ""), "workerGroups: [a]"), wrt("budget", budget, "workerGroups: [b]"))
}

func drop(index int) edit {
	return func(m *transformers.Manifests) { m.Items = slices.Delete(m.Items, index, index+1) }
}

func repeat(index, times int) edit {
	return func(m *transformers.Manifests) {
		m.Items = append(m.Items, slices.Repeat(m.Items[index:index+1], times)...)
	}
}

func origin(index int, group, template string) edit {
	return func(m *transformers.Manifests) { m.Items[index].Group, m.Items[index].Template = group, template }
}

var _ = Describe("The guard", func() {
	DescribeTable("names a transformer, before the built-ins or after them, that",
		func(bad edit, words string) {
			for _, order := range []int{early, transformers.OrderLabels + 1, late} {
				fault := failure(guarded(), plugin("before", order-1), plugin("bad", order, bad), plugin("after", order+1), plugin("last", 3000))
				Expect(fault.Transformer).To(Equal("bad"), "at order %d: %v", order, fault)
				Expect(fault).To(MatchError(ContainSubstring(words)))
				Expect(transformers.IsRetryable(fault)).To(BeFalse())
			}
		},
		Entry("drops a Deployment", drop(deploymentB), `Deployment of worker group "b" is missing`),
		Entry("repeats a Deployment", repeat(deploymentA, 1), "same name"),
		Entry("adds a Deployment", add(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: other}}`), "has one Deployment"),
		Entry("renames a Deployment", set(deploymentA, "metadata.name", "other"), "metadata.name"),
		Entry("moves a Deployment", set(deploymentA, "metadata.namespace", "other"), "metadata.namespace"),
		Entry("strips a Deployment's labels", set(deploymentA, "metadata.labels", "{}"), "metadata.labels"),
		Entry("changes the selector", set(deploymentA, "spec.selector.matchLabels.app", "a"), "spec.selector"),
		Entry("removes the selector", set(deploymentA, "spec.selector", "null"), "spec.selector"),
		Entry("adds an expression to the selector", set(deploymentA, "spec.selector.matchExpressions", "[{key: a, operator: Exists}]"), "spec.selector"),
		Entry("strips the Pods' labels", set(deploymentA, "spec.template.metadata.labels", "{app: a}"), "spec.template.metadata.labels"),
		Entry("renames a container", set(deploymentA, worker+"name", "other"), `"worker" is missing`),
		Entry("removes the identity variables", set(deploymentA, worker+"env", "[]"), "TEMPORAL_DEPLOYMENT_NAME must be"),
		Entry("changes the Build ID", set(deploymentA, worker+"env.2.value", "other"), "TEMPORAL_WORKER_BUILD_ID must be"),
		Entry("shadows a variable", set(deploymentA, worker+"env", "["+identityYAML+", {name: TEMPORAL_NAMESPACE, value: other}]"), "TEMPORAL_NAMESPACE must be"),
		Entry("breaks a Deployment's types", set(deploymentA, "spec.replicas", "many"), "does not decode"),
		Entry("overflows replicas", set(deploymentA, "spec.replicas", "4294967296"), "does not decode"),
		Entry("sets an owner", set(deploymentA, "metadata.ownerReferences", "[{name: a}]"), "metadata.ownerReferences"),
		Entry("sets a finalizer", set(budgetB, "metadata.finalizers", "[a]"), "metadata.finalizers"),

		Entry("renames a copy", set(budgetB, "metadata.name", "other"), `not template "budget"'s copy`),
		Entry("changes a copy's kind", edit(func(m *transformers.Manifests) {
			m.Items[budgetB].Object.SetAPIVersion("v1")
			m.Items[budgetB].Object.SetKind("ConfigMap")
		}), `not template "budget"'s copy`),
		Entry("moves a copy", set(budgetB, "metadata.namespace", "other"), "metadata.namespace"),
		Entry("repeats a copy", repeat(budgetB, 1), "same name"),
		Entry("claims an unknown template", origin(budgetB, "b", "other"), `not template "other"'s copy`),
		Entry("disowns a copy", origin(budgetB, "b", ""), `belongs to a copy of template "budget"`),
		Entry("moves a copy to another group", origin(budgetB, "a", "budget"), "PodDisruptionBudget"),
		Entry("moves a Deployment to another group", origin(deploymentB, "a", ""), "metadata.name"),
		Entry("names an unknown group", origin(budgetB, "c", "budget"), "not one of the worker groups"),

		Entry("adds a forbidden kind", add(`{apiVersion: v1, kind: Secret}`), "not an allowed kind"),
		Entry("adds to another namespace", add(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: other}}`), "metadata.namespace"),
		Entry("adds an invalid name in the full form", add(`{apiVersion: v1, kind: ConfigMap, metadata: {name: orders/A-0123456789}}`), "must be a short name"),
		Entry("adds a second autoscaler", add(hpa(`scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: `+v1alpha1.ObjectName("orders", buildID, "a")+`}`)),
			`worker group "a" already has an autoscaler`),
		Entry("aims an autoscaler elsewhere", set(scalerA, "spec.scaleTargetRef", "{name: other}"), "spec.scaleTargetRef"),
		Entry("scales to zero", set(scalerA, "spec.minReplicaCount", "0"), "minReplicaCount must not be 0"),
		Entry("idles at zero", set(scalerA, "spec.idleReplicaCount", "0"), "idleReplicaCount must not be 0"),

		Entry("returns no object", edit(func(m *transformers.Manifests) { m.Items[0].Object = nil }), "has no object"),
		Entry("returns an object with no kind", add(`{apiVersion: v1}`), "kind"),
		Entry("returns what is not JSON", edit(func(m *transformers.Manifests) { m.Items[0].Object.Object["a"] = func() {} }), "unsupported type"),
		Entry("returns too many objects", repeat(budgetB, transformers.MaxObjects), "at most 256"),
		Entry("returns too many levels", add(widget(nested(transformers.MaxDepth))), "more than 64 levels"),
		Entry("panics", edit(func(*transformers.Manifests) { panic("boom") }), "panic: boom"),
	)

	DescribeTable("names a transformer that undoes a built-in's work",
		func(role v1alpha1.Role, bad edit, words string) {
			in := guarded()
			in.Version.Role = role
			in.Templates[0] = wrt("scaler", scaledObject(temporal(""), "minReplicaCount: 0"), "workerGroups: [a]", "allowScaleToZero: true")
			Expect(failure(in, plugin("bad", late, bad))).To(And(HaveField("Transformer", "bad"), MatchError(ContainSubstring(words))))
		},
		Entry("labels", v1alpha1.RoleCurrent, set(budgetB, "metadata.labels", "null"), "metadata.labels"),
		Entry("KEDA's minimum", v1alpha1.RoleCurrent, set(scalerA, "spec.minReplicaCount", "null"), "omitted minimum"),
		Entry("the trigger that wakes the version", v1alpha1.RoleCurrent, set(scalerA, "spec.triggers.0.metadata.workerDeploymentBuildId", "other"), "must not be 0"),
		Entry("a ramping version's one Pod", v1alpha1.RoleRamping, set(scalerA, "spec.minReplicaCount", "0"), "must not be 0"),
	)

	DescribeTable("names a config transformer that",
		func(bad func(*transformers.Config), words string) {
			fault := failure(guarded(), configPlugin("bad", bad), configPlugin("good", func(*transformers.Config) {}), plugin("later", early))
			Expect(fault).To(And(HaveField("Transformer", "bad"), MatchError(ContainSubstring(words))))
		},
		Entry("drops a group", func(c *transformers.Config) { c.Groups = c.Groups[:1] }, "changed the worker groups"),
		Entry("adds a group", func(c *transformers.Config) { c.Groups = append(c.Groups, c.Groups[0]) }, "changed the worker groups"),
		Entry("renames a group", func(c *transformers.Config) { c.Groups[0].Name = "c" }, "changed the worker groups"),
		Entry("removes every container", func(c *transformers.Config) { c.Groups[0].Deployment.Template.Spec.Containers = nil }, "needs a container"),
		Entry("panics", func(c *transformers.Config) { c.Groups[5].Name = "f" }, "index out of range"),
	)

	It("names the first of two at fault, with its own fault", func() {
		fault := failure(guarded(), plugin("one", 1, set(budgetB, "metadata.finalizers", "[a]")), plugin("two", 2, set(deploymentA, "metadata.name", "a")))
		Expect(fault).To(And(HaveField("Transformer", "one"), MatchError(ContainSubstring("finalizers"))))
	})

	It("forgives a fault that a later transformer mends", func() {
		breaks, mends := plugin("one", 1, set(budgetB, "metadata.finalizers", "[a]")), plugin("two", 2, set(budgetB, "metadata.finalizers", "null"))
		Expect(render(guarded(), breaks, mends)).To(Equal(render(guarded())))
		Expect(failure(guarded(), breaks, mends, plugin("three", 3, drop(deploymentA))).Transformer).To(Equal("three"))
	})

	DescribeTable("blames no plugin for the spec's fault",
		func(spec, transformer string) {
			Expect(failure(inputFor(spec), plugin("innocent", early)).Transformer).To(Equal(transformer))
		},
		Entry("no groups", "{}", transformers.NameGenerate),
		Entry("two groups of one name", "workerGroups: [{name: a}, {name: a}]", transformers.NameGenerate),
		Entry("no containers", "template: {}", transformers.NameGuard),
		Entry("keys that become one", `template: {metadata: {annotations: {prod: a, __TEMPORAL_NAMESPACE__: b}}}`, transformers.NameTokens),
	)

	DescribeTable("lets a transformer",
		func(good edit, index int, path, want string) {
			for _, order := range []int{early, late} {
				Expect(at(render(guarded(), plugin("good", order, good)).Manifests[index], path)).To(Equal(want))
			}
		},
		Entry("add a sidecar of Go types before the worker", edit(func(m *transformers.Manifests) {
			spec := dig(m.Items[0].Object.Object, []string{"spec", "template", "spec"}).(map[string]any)
			spec["containers"] = append([]any{corev1.Container{Name: "sidecar"}}, spec["containers"].([]any)...)
		}), deploymentA, "spec.template.spec.containers.0", `{"name":"sidecar","resources":{}}`),
		Entry("set a Pod field that is newer than the operator", edit(func(m *transformers.Manifests) {
			dig(m.Items[0].Object.Object, []string{"spec", "template", "spec"}).(map[string]any)["future"] = 1<<53 + 1
		}), deploymentA, "spec.template.spec.future", fmt.Sprint(1<<53+1)),
		Entry("drop a copy", drop(scalerA), scalerA, "kind", `"PodDisruptionBudget"`),
		Entry("reorder the manifests", edit(func(m *transformers.Manifests) { slices.Reverse(m.Items) }), scalerA, "kind", `"ScaledObject"`),
	)
})
