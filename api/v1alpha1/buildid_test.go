package v1alpha1_test

import (
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

func identify(spec *v1alpha1.WorkerDeploymentSpec) v1alpha1.Identity {
	GinkgoHelper()
	Expect(spec.Undecodable).To(BeEmpty())
	identity, err := spec.Identify()
	Expect(err).NotTo(HaveOccurred())
	return identity
}

func container(fields string) string {
	return `template: {spec: {containers: [{name: worker, image: "orders:v1", ` + fields + `}]}}`
}

func image(name string) string {
	return `template: {spec: {containers: [{name: worker, image: "` + name + `"}]}}`
}

const (
	groupA = `{name: a, deployment: {template: {spec: {containers: [{name: worker, image: "a:first"}]}}}}`
	groupB = `{name: b, deployment: {template: {spec: {containers: [{name: worker, image: "b:second"}]}}}}`
)

func groups(list ...string) string {
	return `template: null, workerGroups: [` + strings.Join(list, ",") + `]`
}

var _ = Describe("The Build ID", func() {
	// A change to any of these would roll out every worker when the operator is upgraded.
	DescribeTable("never moves",
		func(patch, want string) { Expect(identify(specWith(patch)).BuildID).To(Equal(want)) },
		Entry("for the least worker", "", "v1-4c17e24e7f89"),
		Entry("for a usual worker", container(`env: [{name: A, value: "<b>"}], ports: [{containerPort: 80}], resources: {requests: {cpu: 100m}}`), "v1-09945bced112"),
		Entry("for worker groups", groups(groupA, groupB), "first-9198e2f32ee3"),
		Entry("with a transformer", `transformers: [{name: a, parameters: {big: 9007199254740993}}]`, "v1-84b099a05d2c"),
		Entry("with what JSON can spell in several ways", `transformers: [{name: a, parameters: {"é": "\b\f\x7f\u2028\ufffd😀/", z: [1.5e+21, 1.0e-7, 0.1]}}]`, "v1-ce030f286516"),
	)

	DescribeTable("is the same",
		func(a, b string) { Expect(identify(specWith(a))).To(Equal(identify(specWith(b)))) },
		Entry("in the deployment shape", "", `template: null, deployment: {template: `+pod+`}`),
		Entry("in any order of groups", groups(groupA, groupB), groups(groupB, groupA)),
		Entry("in any order of transformers", `transformers: [{name: a}, {name: b}]`, `transformers: [{name: b}, {name: a}]`),
		Entry("with any replicas", "", "replicas: 5, minReadySeconds: 5, progressDeadlineSeconds: 50, drainingDeployment: {replicas: 1}"),
		Entry("with any Deployment settings", "", `template: null, deploymentLabels: {a: b}, deployment: {paused: true, strategy: {type: Recreate}, template: `+pod+`}`),
		Entry("with any policy", "", "rollout: {strategy: Manual}, sunset: {deleteDelay: 1s}, deletionPolicy: Force"),
		Entry("with any connection", "", "workerOptions: {connectionRef: {name: other}, temporalNamespace: other}"),
		Entry("with a port's default protocol", container("ports: [{containerPort: 80}]"), container("ports: [{containerPort: 80, protocol: TCP}]")),
		Entry("with empty fields", "", container("resources: {}, env: []")),
		Entry("with a quantity spelt otherwise", container("resources: {limits: {cpu: 0.5}}"), container("resources: {limits: {cpu: 500m}}")),
	)

	DescribeTable("differs",
		func(a, b string) { Expect(identify(specWith(a)).BuildID).NotTo(Equal(identify(specWith(b)).BuildID)) },
		Entry("with another image of the same tag", "", image("other:v1")),
		Entry("with a Pod annotation", "", "template: {metadata: {annotations: {a: b}}}"),
		Entry("with an emptyDir", "template: {spec: {volumes: [{name: a}]}}", "template: {spec: {volumes: [{name: a, emptyDir: {}}]}}"),
		Entry("with a UDP port", container("ports: [{containerPort: 80}]"), container("ports: [{containerPort: 80, protocol: UDP}]")),
		Entry("with a named group, whose Pods carry its label", "", groups(`{name: a, deployment: {template: `+pod+`}}`)),
		Entry("with a change to the second group", groups(groupA, groupB), groups(groupA, strings.Replace(groupB, "second", "third", 1))),
		Entry("with a transformer", "", "transformers: [{name: a}]"),
		Entry("with a transformer's parameter", "transformers: [{name: a, parameters: {b: 1}}]", "transformers: [{name: a, parameters: {b: 2}}]"),
	)

	It("differs for each of 10,000 environment values", func() {
		spec, seen := specWith(container("env: [{name: A}]")), map[string]bool{}
		for i := range 10_000 {
			spec.Template.Spec.Containers[0].Env[0].Value = strconv.Itoa(i)
			id := identify(spec).BuildID
			Expect(seen[id]).To(BeFalse(), id)
			seen[id] = true
		}
	})

	DescribeTable("starts with",
		func(name, want string) {
			Expect(identify(specWith(image(name))).BuildID).To(MatchRegexp(`^` + want + `-[0-9a-f]{12}$`))
		},
		Entry("the tag", "localhost:5000/team/orders:1.2_3", `1\.2_3`),
		Entry("the tag, beside a digest", "orders:v1@sha256:"+strings.Repeat("ab", 32), "v1"),
		Entry("the digest", "orders@sha256:"+strings.Repeat("ab", 32), "abababababab"),
		Entry("the image's name", "localhost:5000/team/orders", "orders"),
		Entry("a fixed word, where the image does not parse", "orders:{{temporal_namespace}}", "build"),
	)

	It("is unsafeCustomBuildID, while the fingerprint still follows the Pods", func() {
		Expect(identify(specWith("workerOptions: {unsafeCustomBuildID: mine}"))).To(Equal(
			v1alpha1.Identity{BuildID: "mine", Fingerprint: identify(specWith("")).Fingerprint}))
	})

	It("is a valid label value, and gives a valid name, for any tag", func() {
		tags := rapid.OneOf(rapid.StringMatching(`\w[\w.-]{0,127}`), rapid.StringMatching(`[_.a-]{45,60}`), rapid.String())
		names := rapid.StringMatching(`[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`)
		spec := specWith("")
		for seed := range 2000 {
			spec.Template.Spec.Containers[0].Image = "orders:" + tags.Example(seed)
			id := identify(spec).BuildID
			Expect(content.IsLabelValue(id)).To(BeEmpty(), id)
			name := v1alpha1.ObjectName(names.Example(seed), id, v1alpha1.DefaultGroup)
			Expect(validation.IsDNS1035Label(name)).To(BeEmpty(), name)
			Expect(len(name)).To(BeNumerically("<=", v1alpha1.MaxNameLength), name)
		}
	})
})

var _ = Describe("ObjectName", func() {
	DescribeTable("never moves",
		func(want string, parts ...string) { Expect(v1alpha1.ObjectName(parts...)).To(Equal(want)) },
		Entry("for a Deployment", "orders-v1-e691d92e64", "orders", "v1-0123456789ab", "default"),
		Entry("for a group's copy", "orders-hpa-v1-2-3-gpu-6ecb03080a", "orders", "hpa", "V1.2_3-0123456789ab", "gpu"),
		Entry("for a name that starts with a digit", "w9lives-v1-ee8fb389bb", "9lives", "v1", "default"),
		Entry("for a long name", strings.Repeat("a", 36)+"-342ee8b354", strings.Repeat("a", 63), "v1", "default"),
	)

	It("tells apart parts that read the same", func() {
		Expect(v1alpha1.ObjectName("a-b", "c")).NotTo(Equal(v1alpha1.ObjectName("a", "b-c")))
		Expect(v1alpha1.ObjectName("a", "v1.2")).NotTo(Equal(v1alpha1.ObjectName("a", "v1_2")))
	})
})
