package transformers_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

const identityYAML = `{name: TEMPORAL_NAMESPACE, value: prod}, {name: TEMPORAL_DEPLOYMENT_NAME, value: shop/orders}, {name: TEMPORAL_WORKER_BUILD_ID, value: ` + buildID + `}`

func namesOf(manifests []transformers.Manifest) (names []string) {
	for _, m := range manifests {
		names = append(names, m.Object.GetName())
	}
	return names
}

var _ = Describe("Generation", func() {
	It("makes exactly this Deployment", func() {
		out := render(inputFor(`
deploymentLabels: {tier: gold, temporal.io/build-id: forged}
deployment:
  replicas: 0
  minReadySeconds: 5
  paused: true
  strategy: {type: Recreate}
  template:
    metadata: {labels: {app: orders, temporal.io/build-id: forged, temporal.io/worker-group: forged}}
    spec:
      containers:
      - {name: worker, image: a, env: [{name: A, value: b}, {name: TEMPORAL_NAMESPACE, value: forged}], readinessProbe: {grpc: {port: 1}}}
      - {name: second, image: b}`))
		Expect(transformers.Snapshot{Manifests: out.Manifests}.YAML()).To(MatchYAML(`
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ` + deploymentName + `
  namespace: shop
  labels: {tier: gold, temporal.io/deployment-name: orders, temporal.io/build-id: ` + buildID + `}
spec:
  replicas: 0
  minReadySeconds: 5
  paused: true
  strategy: {type: Recreate}
  progressDeadlineSeconds: 600
  revisionHistoryLimit: 2
  selector: {matchLabels: ` + selectorYAML + `}
  template:
    metadata: {labels: {app: orders, temporal.io/deployment-name: orders, temporal.io/build-id: ` + buildID + `}}
    spec:
      containers:
      - {name: worker, image: a, resources: {}, env: [` + identityYAML + `, {name: A, value: b}], readinessProbe: {grpc: {port: 1}}}
      - {name: second, image: b, resources: {}, env: [` + identityYAML + `]}`))
	})

	DescribeTable("fills in defaults only where nothing is written",
		func(written, path, want string) {
			Expect(at(render(inputFor(`deployment: {template: ` + pod + `, ` + written + `}`)).Manifests[0], path)).To(MatchYAML(want))
		},
		Entry("no replicas", "", "spec.replicas", "null"),
		Entry("a deadline", "progressDeadlineSeconds: 30", "spec.progressDeadlineSeconds", "30"),
		Entry("a deadline beyond minReadySeconds", "minReadySeconds: 600", "spec.progressDeadlineSeconds", "1200"),
		Entry("no history", "revisionHistoryLimit: 0", "spec.revisionHistoryLimit", "0"),
	)

	It("gives each group a Deployment, and a copy of the templates that apply to it", func() {
		out := render(inputFor(twoGroups, wrt("scaler", hpa(""), "workerGroups: [b]"), wrt("budget", budget)))
		Expect(namesOf(out.Manifests)).To(Equal([]string{
			v1alpha1.ObjectName("orders", buildID, "a"), v1alpha1.ObjectName("orders", buildID, "b"),
			v1alpha1.ObjectName("orders", "budget", buildID, "a"),
			v1alpha1.ObjectName("orders", "scaler", buildID, "b"), v1alpha1.ObjectName("orders", "budget", buildID, "b"),
		}))
		for _, m := range out.Manifests {
			Expect(m.Object.GetLabels()).To(Equal(v1alpha1.SelectorLabels("orders", buildID, m.Group)))
			Expect(m.Object.GetNamespace()).To(Equal("shop"))
		}
		Expect(out.Manifests[3].Template).To(Equal("scaler"))
		Expect(at(out.Manifests[3], "spec.scaleTargetRef.name")).To(MatchYAML(out.Manifests[1].Object.GetName()))
		Expect(out.Scalers).To(And(HaveLen(1), HaveKey("b")))
	})

	It("leaves status and empty metadata out of a copy", func() {
		m := copyOf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: "", creationTimestamp: null, annotations: {a: b}}, status: {}}`)
		Expect(m.Object.Object).NotTo(HaveKey("status"))
		Expect(at(m, "metadata")).To(MatchYAML(`{name: ` + version.ObjectName("t", "") + `, namespace: shop, annotations: {a: b}, labels: ` + selectorYAML + `}`))
	})

	DescribeTable("merges in the role's override, and keeps 64-bit integers",
		func(role v1alpha1.Role, want string) {
			in := input(wrt("t", widget(`{a: 1, b: 1, big: 9007199254740993}`), `overrides: {ramping: {spec: {a: 2}}, draining: {spec: {b: null}}}`))
			in.Version.Role = role
			Expect(at(render(in).Manifests[1], "spec")).To(Equal(want))
		},
		Entry("ramping", v1alpha1.RoleRamping, `{"a":2,"b":1,"big":9007199254740993}`),
		Entry("current", v1alpha1.RoleCurrent, `{"a":1,"b":1,"big":9007199254740993}`),
		Entry("draining", v1alpha1.RoleDraining, `{"a":1,"big":9007199254740993}`),
	)
})

var _ = Describe("An added object", func() {
	DescribeTable("gets a name for its version, a namespace, a group and labels",
		func(order int, metadata, short string) {
			m := render(inputFor(twoGroups), plugin("p", order, add(`{apiVersion: v1, kind: ConfigMap, metadata: `+metadata+`}`))).Manifests[2]
			Expect(m.Object.GetName()).To(And(Equal(v1alpha1.ObjectName("orders", short, buildID, "default")), Equal(version.ObjectName(short, ""))))
			Expect(m.Object.GetNamespace()).To(Equal("shop"))
			Expect(m.Group).To(Equal("a"))
			Expect(m.Object.GetLabels()).To(Equal(v1alpha1.SelectorLabels("orders", buildID, "a")))
		},
		Entry("from its short name", early, "{name: settings}", "settings"),
		Entry("from its kind", early, "null", "configmap"),
		Entry("after the built-ins", late, "{name: settings}", "settings"),
		Entry("unless it has one", early, "{name: "+version.ObjectName("settings", "")+"}", "settings"),
		Entry("though its short name ends like a hash", early, "{name: cfg-0123456789}", "cfg-0123456789"),
	)

	It("is treated by the built-ins like a template's copy", func() {
		out := render(input(), plugin("p", early, add(scaledObject(temporal(`taskQueue: "{{temporal_namespace}}"`), ""))))
		Expect(at(out.Manifests[1], "spec")).To(MatchYAML(`{scaleTargetRef: ` + targetYAML + `, minReplicaCount: 1, triggers: [` + temporal("taskQueue: prod, "+scopedYAML) + `]}`))
		Expect(out.Scalers).To(HaveKey("default"))
	})

	DescribeTable("keeps its name when it is named again",
		func(name string) {
			v := transformers.Version{Name: name, BuildID: buildID}
			full := v.ObjectName("settings", "a")
			Expect(full).To(Equal(v1alpha1.ObjectName(name, "settings", buildID, "a")))
			Expect(v.ObjectName(full, "a")).To(Equal(full))
		},
		EntryDescription("for a worker named %s"),
		Entry(nil, "orders"), Entry(nil, "default"), Entry(nil, "9lives"), Entry(nil, "a-0123456789ab"),
		Entry(nil, strings.Repeat("a", 63)), Entry(nil, strings.Repeat("a", 35)+"--b"),
	)
})
