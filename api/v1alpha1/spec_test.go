package v1alpha1_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

var _ = Describe("Groups", func() {
	It("folds shared settings into each group, whose own win", func() {
		spec := specWith(`deploymentLabels: {a: shared, b: shared}, drainingDeployment: {replicas: 1}, ` +
			groups(`{name: b, deploymentLabels: {b: own}, drainingDeployment: {replicas: 2}}`, groupA))
		before := spec.DeepCopy()
		Expect(spec.Groups()).To(HaveExactElements(
			And(HaveField("DeploymentLabels", map[string]string{"a": "shared", "b": "shared"}), HaveField("DrainingDeployment.Replicas", new(int32(1)))),
			And(HaveField("DeploymentLabels", map[string]string{"a": "shared", "b": "own"}), HaveField("DrainingDeployment.Replicas", new(int32(2)))),
		))
		Expect(spec).To(Equal(before))
	})

	It("is the same for the template and deployment shapes", func() {
		const settings = "replicas: 2, minReadySeconds: 3, progressDeadlineSeconds: 4"
		Expect(specWith(settings).Groups()).To(Equal(specWith(`template: null, deployment: {template: ` + pod + `, ` + settings + `}`).Groups()))
	})
})

var _ = It("decodes a list in which one Pod template does not decode", func() {
	var list v1alpha1.WorkerDeploymentList
	Expect(yaml.Unmarshal([]byte(`items: [
  {spec: {deletionPolicy: Orphan, workerOptions: {temporalNamespace: prod}, `+container(`resources: {limits: {cpu: "1e1.5"}}`)+`}},
  {spec: `+baseSpec+`}]`), &list)).To(Succeed())

	bad, good := list.Items[0], list.Items[1]
	Expect(bad.Spec).To(And(HaveField("DeletionPolicy", v1alpha1.DeletionOrphan), HaveField("WorkerOptions.TemporalNamespace", "prod")))
	Expect(bad.Spec.Groups()).To(BeEmpty())
	Expect(bad.Validate()).To(ConsistOf(MatchError(ContainSubstring("cannot be decoded"))))
	Expect(good.Validate()).To(BeEmpty())
})

var _ = DescribeTable("Validate finds",
	func(name, patch string, want ...string) {
		wd := v1alpha1.WorkerDeployment{Spec: *specWith(patch)}
		wd.Name = name
		var paths []string
		for _, fault := range wd.Validate() {
			paths = append(paths, fault.Field)
		}
		Expect(paths).To(ConsistOf(want))
	},
	Entry("nothing in a good spec", "a", "rollout: {steps: [{rampPercentage: 1, pauseDuration: 1m}, {rampPercentage: 2}], gate: {timeout: 1m}}"),
	Entry("a dotted name", "a.b", "", "metadata.name"),
	Entry("no Pods", "a", "template: null", "spec.template"),
	Entry("no container", "a", "template: null, deployment: {}", "spec.deployment.template.spec.containers"),
	Entry("no image", "a", image(""), "spec.template.spec.containers[0].image"),
	Entry("a group's fault, where it was written", "a", groups("{name: z}", groupA), "spec.workerGroups[0].deployment.template.spec.containers"),
	Entry("a bad label", "a", "deploymentLabels: {a: b c}", "spec.deploymentLabels"),
	Entry("steps that do not rise", "a", "rollout: {steps: [{rampPercentage: 5}, {rampPercentage: 5}]}", "spec.rollout.steps[1].rampPercentage"),
	Entry("every bad duration at once", "a",
		"sunset: {scaledownDelay: 5d, deleteDelay: -1s}, rollout: {rollbackWindow: ten, steps: [{pauseDuration: x, gate: {timeout: x}}]}",
		"spec.sunset.scaledownDelay", "spec.sunset.deleteDelay", "spec.rollout.rollbackWindow", "spec.rollout.steps[0].pauseDuration", "spec.rollout.steps[0].gate.timeout"),
	Entry("a gate with no time", "a", "rollout: {gate: {timeout: 0s}}", "spec.rollout.gate.timeout"),
	Entry("a gate with two inputs", "a", "rollout: {gate: {input: 1, inputFrom: {}}}", "spec.rollout.gate.input"),
)

var _ = DescribeTable("Duration.Or",
	func(text string, want time.Duration) { Expect(v1alpha1.Duration(text).Or(time.Hour)).To(Equal(want)) },
	Entry("reads a duration", "1m30s", 90*time.Second),
	Entry("keeps zero", "0s", time.Duration(0)),
	Entry("falls back when empty", "", time.Hour),
	Entry("falls back on days", "5d", time.Hour),
	Entry("falls back when negative", "-1s", time.Hour),
)

var _ = Describe("RequestsIn", func() {
	It("returns requests with the most cautious last, and ignores other annotations", func() {
		Expect(v1alpha1.RequestsIn(map[string]string{
			"shiftwork.io/abort": "v2", "shiftwork.io/promote": " v1 /a/b", "shiftwork.io/other": "v1", "pause": "v1",
		})).To(Equal([]v1alpha1.Request{
			{Verb: v1alpha1.VerbPromote, BuildID: "v1", Value: " v1 /a/b"},
			{Verb: v1alpha1.VerbAbort, BuildID: "v2", Value: "v2"},
		}))
		Expect(v1alpha1.RequestsIn(nil)).To(BeEmpty())
	})

	It("leaves a request in place only if text follows its Build ID", func() {
		Expect(v1alpha1.Request{Value: "v1/again"}.Stays()).To(BeTrue())
		Expect(v1alpha1.Request{Value: "v1"}.Stays()).To(BeFalse())
	})
})
