package transformers_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

const scopedYAML = `workerDeploymentName: shop/orders, workerDeploymentBuildId: ` + buildID + `, namespace: prod`

func externalMetric(selector string) string {
	return `metrics: [{type: Resource}, {type: External, external: {metric: {name: m, selector: ` + selector + `}}}]`
}

var _ = Describe("Tokens", func() {
	DescribeTable("are replaced",
		func(written, want string) { Expect(at(copyOf(widget(written)), "spec")).To(MatchYAML(want)) },
		Entry("for the name", `[__TEMPORAL_WORKER_DEPLOYMENT_NAME__, "{{temporal_worker_deployment_name}}"]`, `[shop_orders, shop_orders]`),
		Entry("for the Build ID", `[__TEMPORAL_WORKER_BUILD_ID__, "{{temporal_worker_build_id}}"]`, `[`+buildID+`, `+buildID+`]`),
		Entry("for the namespace", `[__TEMPORAL_NAMESPACE__, "{{temporal_namespace}}"]`, `[prod, prod]`),
		Entry("many times in one string", `"a __TEMPORAL_NAMESPACE____TEMPORAL_NAMESPACE__ {{{temporal_namespace}}}"`, `"a prodprod {prod}"`),
		Entry("at any depth", `{a: [[{b: __TEMPORAL_NAMESPACE__}], 1, true, null]}`, `{a: [[{b: prod}], 1, true, null]}`),
		Entry("in keys", `{__TEMPORAL_NAMESPACE__.yaml: __TEMPORAL_NAMESPACE__}`, `{prod.yaml: prod}`),
		Entry("unless they are unknown", `[__FOO__, "{{foo}}", __TEMPORAL_FOO__, "{{ temporal_namespace }}"]`, `[__FOO__, "{{foo}}", __TEMPORAL_FOO__, "{{ temporal_namespace }}"]`),
	)

	It("are replaced in Pod templates", func() {
		out := render(inputFor(`template: {spec: {containers: [{name: "w-{{temporal_namespace}}", image: a, args: [--id=__TEMPORAL_WORKER_BUILD_ID__]}]}}`))
		Expect(at(out.Manifests[0], "spec.template.spec.containers.0.args")).To(MatchYAML(`[--id=` + buildID + `]`))
	})

	It("are not looked for in a replaced or an injected value", func() {
		in := input(wrt("t", widget(`{"k {{temporal_worker_build_id}}": "v {{temporal_worker_build_id}}"}`)))
		in.Version.BuildID = "a__TEMPORAL_NAMESPACE__b"
		out := render(in)
		Expect(at(out.Manifests[1], "spec")).To(MatchYAML(`{k a__TEMPORAL_NAMESPACE__b: v a__TEMPORAL_NAMESPACE__b}`))
		Expect(out.Manifests[0].Object.GetLabels()).To(HaveKeyWithValue(v1alpha1.LabelBuildID, in.Version.BuildID))
	})
})

var _ = DescribeTable("The built-ins fill in",
	func(body, path, want string) { Expect(at(copyOf(body), path)).To(MatchYAML(want)) },
	Entry("an empty scaleTargetRef", hpa("scaleTargetRef: {}"), "spec.scaleTargetRef", targetYAML),
	Entry("an HPA's absent scaleTargetRef", hpa(""), "spec.scaleTargetRef", targetYAML),
	Entry("a ScaledObject's absent scaleTargetRef", scaledObject(prometheus, ""), "spec.scaleTargetRef", targetYAML),
	Entry("scaleTargetRef in lists", widget(`{a: [{b: [{scaleTargetRef: {}}]}]}`), "spec", `{a: [{b: [{scaleTargetRef: `+targetYAML+`}]}]}`),
	Entry("no scaleTargetRef outside spec", `{apiVersion: v1, kind: ConfigMap, data: {scaleTargetRef: a}}`, "data", `{scaleTargetRef: a}`),

	Entry("an empty selector", budget, "spec.selector.matchLabels", selectorYAML),
	Entry("no selector that has no matchLabels", widget(`{selector: {app: a}}`), "spec.selector", `{app: a}`),
	Entry("labels, over the user's", `{apiVersion: v1, kind: ConfigMap, metadata: {labels: {a: b, temporal.io/build-id: x, temporal.io/worker-group: x}}}`,
		"metadata.labels", `{a: b, temporal.io/deployment-name: orders, temporal.io/build-id: `+buildID+`}`),

	Entry("an HPA's minimum", hpa(""), "spec.minReplicas", "1"),
	Entry("an external metric's labels", hpa(externalMetric(`{matchLabels: {a: b}}`)), "spec.metrics.1.external.metric.selector.matchLabels",
		`{a: b, temporal_worker_deployment_name: shop_orders, temporal_worker_build_id: `+buildID+`, temporal_namespace: prod}`),
	Entry("a metric label that holds its token", hpa(externalMetric(`{matchLabels: {temporal_namespace: __TEMPORAL_NAMESPACE__}}`)),
		"spec.metrics.1.external.metric.selector.matchLabels.temporal_namespace", "prod"),
	Entry("no metric that has no matchLabels", hpa(externalMetric(`{}`)), "spec.metrics.1.external.metric.selector", `{}`),

	Entry("a ScaledObject's minimum", scaledObject(prometheus, ""), "spec.minReplicaCount", "1"),
	Entry("quotes in trigger metadata", scaledObject(`{type: prometheus, metadata: {a: 5, b: 0.5, c: true, d: null, e: 10000000}}`, ""),
		"spec.triggers.0.metadata", `{a: "5", b: "0.5", c: "true", e: "10000000"}`),
	Entry("nothing in another trigger's namespace", scaledObject(`{type: prometheus, metadata: {namespace: ""}}`, ""), "spec.triggers.0.metadata", `{namespace: ""}`),
)

var _ = It("refuses a metric label that an HPA cannot select by", func() {
	in := input(wrt("t", hpa(externalMetric(`{matchLabels: {}}`))))
	in.Version.Namespace = strings.Repeat("n", 63-len("_orders"))
	Expect(render(in).Refused).To(BeEmpty())
	in.Version.Namespace += "n"
	Expect(pipeline().Render(context.Background(), in)).To(HaveField("Refused", ConsistOf(MatchError(ContainSubstring("no more than 63")))))
})

var _ = DescribeTable("A temporal trigger is scoped to its version",
	func(trigger string) {
		Expect(at(copyOf(scaledObject(prometheus+", "+trigger, "")), "spec.triggers.1")).To(MatchYAML(temporal(scopedYAML)))
	},
	Entry("with no metadata", `{type: temporal}`),
	Entry("with empty keys", temporal(`workerDeploymentName: "", workerDeploymentBuildId: "", namespace: ""`)),
	Entry("with tokens", temporal(`workerDeploymentName: __TEMPORAL_WORKER_DEPLOYMENT_NAME__, workerDeploymentBuildId: "{{temporal_worker_build_id}}", namespace: __TEMPORAL_NAMESPACE__`)),
	Entry("with the right name and namespace written out", temporal(`workerDeploymentName: shop/orders, namespace: prod`)),
	Entry("with the token in a legacy buildId", temporal(`buildId: __TEMPORAL_WORKER_BUILD_ID__`)),
	Entry("with legacy keys that are off", temporal(`buildId: "", selectAllActive: false, selectUnversioned: "false"`)),
)

var _ = It("refuses a temporal trigger that spells out another namespace or deployment", func(ctx context.Context) {
	out, err := pipeline().Render(ctx, input(wrt("t", scaledObject(temporal(`namespace: other, workerDeploymentName: other`), ""))))
	Expect(err).NotTo(HaveOccurred())
	Expect(out.Refused["t"]).To(MatchError(And(ContainSubstring("metadata.namespace"), ContainSubstring("metadata.workerDeploymentName"))))
})

var _ = It("reads a count written as 2.0", func() {
	t := wrt("t", "{}")
	t.Spec.Template.Raw = []byte(`{"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "spec": {"minReplicas": 2.0, "maxReplicas": 1e1}}`)
	Expect(render(input(t)).Manifests[1].Object.Object["spec"]).To(And(HaveKeyWithValue("minReplicas", int64(2)), HaveKeyWithValue("maxReplicas", int64(10))))
})

var _ = DescribeTable("The built-ins change nothing in their own output",
	func(role v1alpha1.Role, body string, spec ...string) {
		in := input(wrt("t", body, spec...))
		in.Version.Role = role
		first := render(in)
		again := render(in, plugin("replay", early, func(manifests *transformers.Manifests) { manifests.Items = first.Manifests }))
		Expect(again).To(Equal(first))
	},
	Entry("an HPA", v1alpha1.RoleCurrent, hpa(externalMetric(`{matchLabels: {}}`))),
	Entry("a budget", v1alpha1.RoleCurrent, budget),
	Entry("a ScaledObject at zero", v1alpha1.RoleCurrent, scaledObject(temporal("buildId: __TEMPORAL_WORKER_BUILD_ID__"), "minReplicaCount: 0"), "allowScaleToZero: true"),
	Entry("a ScaledObject that ramps", v1alpha1.RoleRamping, scaledObject(temporal(""), "idleReplicaCount: 0"), "allowScaleToZero: true"),
)

var _ = DescribeTable("allowScaleToZero",
	func(role v1alpha1.Role, written, minimum, idle string, least int) {
		in := input(wrt("t", scaledObject(temporal(""), written), "allowScaleToZero: true"))
		in.Version.Role = role
		out := render(in)
		Expect(at(out.Manifests[1], "spec.minReplicaCount")).To(Equal(minimum))
		Expect(at(out.Manifests[1], "spec.idleReplicaCount")).To(Equal(idle))
		Expect(out.Scalers["default"].Min).To(BeEquivalentTo(least))
		Expect(out.Warnings).To(ConsistOf(And(HavePrefix(`autoscaler: template "t"`), ContainSubstring("a running activity shows no backlog"))))
	},
	Entry("keeps 0 for the current version", v1alpha1.RoleCurrent, "minReplicaCount: 0", "0", "null", 0),
	Entry("keeps 0 for a draining version", v1alpha1.RoleDraining, "minReplicaCount: 0", "0", "null", 0),
	Entry("gives 1 to a ramping version", v1alpha1.RoleRamping, "minReplicaCount: 0", "1", "null", 1),
	Entry("gives 1 to a version with no role", v1alpha1.Role(""), "minReplicaCount: 0", "1", "null", 1),
	Entry("lets the current version idle", v1alpha1.RoleCurrent, "minReplicaCount: 3, idleReplicaCount: 0", "3", "0", 0),
	Entry("does not let a ramping version idle", v1alpha1.RoleRamping, "minReplicaCount: 3, idleReplicaCount: 0", "3", "null", 3),
	Entry("still reads no minimum as 1", v1alpha1.RoleCurrent, "", "1", "null", 1),
)

var _ = DescribeTable("A floor",
	func(t *v1alpha1.WorkerResourceTemplate, floor int, path, want string, before transformers.Scaler) {
		in := input(t)
		in.Floors = map[string]int32{"default": int32(floor)}
		out := render(in)
		Expect(at(out.Manifests[1], path)).To(Equal(want))
		before.Kind, before.Name = out.Manifests[1].Object.GetKind(), out.Manifests[1].Object.GetName()
		Expect(out.Scalers).To(Equal(map[string]transformers.Scaler{"default": before}))
	},
	Entry("raises the minimum", wrt("t", hpa("minReplicas: 2")), 8, "spec.minReplicas", "8", transformers.Scaler{Min: 2, Max: 10}),
	Entry("stops at the maximum", wrt("t", hpa("")), 80, "spec.minReplicas", "10", transformers.Scaler{Min: 1, Max: 10}),
	Entry("never lowers the minimum", wrt("t", hpa("minReplicas: 5")), 2, "spec.minReplicas", "5", transformers.Scaler{Min: 5, Max: 10}),
	Entry("stops at KEDA's default maximum", wrt("t", scaledObject(prometheus, "")), 500, "spec.minReplicaCount", "100", transformers.Scaler{Min: 1, Max: 100}),
	Entry("drops the idle count", wrt("t", scaledObject(temporal(""), "idleReplicaCount: 0"), "allowScaleToZero: true"), 1,
		"spec.idleReplicaCount", "null", transformers.Scaler{Min: 0, Max: 100}),
	Entry("of 0 does nothing", wrt("t", scaledObject(temporal(""), "idleReplicaCount: 0"), "allowScaleToZero: true"), 0,
		"spec.idleReplicaCount", "0", transformers.Scaler{Min: 0, Max: 100}),
)
