package steer

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

func TestSteering(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Steering")
}

func pods(tag string) string {
	return `template: {spec: {containers: [{name: w, image: "w:` + tag + `"}]}}`
}

func specOf(fields string) (spec v1alpha1.WorkerDeploymentSpec) {
	GinkgoHelper()
	Expect(yaml.Unmarshal([]byte("{"+fields+"}"), &spec)).To(Succeed())
	return spec
}

func cut(spec v1alpha1.WorkerDeploymentSpec) *revision.Frozen {
	GinkgoHelper()
	identity, err := spec.Identify()
	Expect(err).NotTo(HaveOccurred())
	return &revision.Frozen{BuildID: identity.BuildID, Fingerprint: identity.Fingerprint, Groups: spec.Groups(), Transformers: spec.Transformers}
}

// situation is a resource whose status and revisions have these versions, the most recent target first.
type situation struct {
	target, current string
	others          map[string]v1alpha1.VersionState
	share           float32
	memory          map[string]detectors.Memory
}

func (s situation) build(order ...string) (*v1alpha1.WorkerDeployment, kubectl.Revisions) {
	wd := &v1alpha1.WorkerDeployment{Spec: specOf(pods("any") + ", rollout: {strategy: Progressive, steps: [{rampPercentage: 10, pauseDuration: 1h}]}")}
	wd.Status.TargetVersion.BuildID, wd.Status.CurrentVersion = s.target, &v1alpha1.VersionStatus{BuildID: s.current}
	if s.share > 0 {
		wd.Status.TargetVersion.RampPercentage = new(s.share)
	}
	var stored kubectl.Revisions
	for _, id := range order {
		stored.Items = append(stored.Items, kubectl.Revision{Frozen: &revision.Frozen{BuildID: id}, Memory: s.memory[id]})
		if state, ok := s.others[id]; ok {
			wd.Status.DeprecatedVersions = append(wd.Status.DeprecatedVersions, v1alpha1.DeprecatedVersionStatus{BuildID: id, Status: state})
		}
	}
	return wd, stored
}

var (
	halted = detectors.Memory{Halt: &detectors.HaltMemory{Reason: v1alpha1.ReasonAborted}}
	paused = detectors.Memory{Rollout: detectors.RolloutMemory{Paused: true}}
)

var _ = DescribeTable("A request",
	func(verb v1alpha1.Verb, buildID string, share float32, memory detectors.Memory, refusal string) {
		wd, stored := situation{target: "b", current: "a", share: share, memory: map[string]detectors.Memory{"b": memory}}.build("b", "a")
		outcome, err := predict(wd, stored, v1alpha1.Request{Verb: verb, BuildID: buildID, Value: buildID})
		if refusal == "" {
			Expect(outcome, err).To(ContainSubstring("as requested"))
		} else {
			Expect(err).To(MatchError(ContainSubstring("no effect, since " + refusal)))
		}
	},
	Entry("to promote at a step is made", v1alpha1.VerbPromote, "b", float32(10), detectors.Memory{}, ""),
	Entry("to retry a stopped rollout is made", v1alpha1.VerbRetry, "b", float32(0), halted, ""),
	Entry("to promote before the first step is not", v1alpha1.VerbPromote, "b", float32(0), detectors.Memory{}, "it is not at a step yet"),
	Entry("to promote twice is not", v1alpha1.VerbPromote, "b", float32(10), detectors.Memory{Rollout: detectors.RolloutMemory{Approved: 10}}, "it has already been promoted"),
	Entry("to pause twice is not", v1alpha1.VerbPause, "b", float32(10), paused, "it is already paused"),
	Entry("to resume what runs is not", v1alpha1.VerbResume, "b", float32(10), detectors.Memory{}, "it is not paused"),
	Entry("to resume a stopped rollout is not", v1alpha1.VerbResume, "b", float32(0), halted, "its rollout has stopped"),
	Entry("for another version is not", v1alpha1.VerbAbort, "a", float32(10), detectors.Memory{}, "it is not the target; the target is b"),
)

var _ = Describe("undo", func() {
	DescribeTable("chooses",
		func(s situation, expected string) {
			wd, stored := s.build("d", "c", "b", "a")
			Expect(chooseEarlier(wd, stored, "")).To(HaveField("BuildID", expected))
		},
		Entry("the current version during a rollout", situation{target: "d", current: "b"}, "b"),
		Entry("the version before at rest", situation{target: "d", current: "d", others: map[string]v1alpha1.VersionState{"c": v1alpha1.VersionDraining}}, "c"),
		Entry("neither one that was stopped nor one that never had traffic", situation{
			target: "d", current: "d", memory: map[string]detectors.Memory{"c": halted},
			others: map[string]v1alpha1.VersionState{"c": v1alpha1.VersionDraining, "b": v1alpha1.VersionInactive, "a": v1alpha1.VersionDrained},
		}, "a"),
	)

	group := func(name, fields string) string { return "{name: " + name + ", deployment: {" + fields + "}}" }
	DescribeTable("restores",
		func(earlier, live, expected string) {
			frozen := cut(specOf(earlier))
			spec, err := restored(specOf(live), frozen)
			Expect(spec, err).To(Equal(specOf(expected)))
			Expect(spec.Identify()).To(HaveField("BuildID", frozen.BuildID))
		},
		Entry("Pods and transformers, and not replicas", pods("1")+", replicas: 1, transformers: [{name: a}]", pods("2")+", replicas: 9", pods("1")+", replicas: 9, transformers: [{name: a}]"),
		Entry("into the shape that the spec has now", pods("1"), "deployment: {replicas: 9, "+pods("2")+"}", "deployment: {replicas: 9, "+pods("1")+"}"),
		Entry("one group in place of several", pods("1")+", replicas: 2", "workerGroups: ["+group("a", pods("2"))+"]", "deployment: {replicas: 2, "+pods("1")+"}"),
		Entry("several groups in place of one", "workerGroups: ["+group("a", pods("1"))+"]", pods("2")+", replicas: 9", "workerGroups: ["+group("a", pods("1"))+"]"),
		Entry("the groups that there were",
			"workerGroups: ["+group("a", pods("1"))+", "+group("b", pods("1"))+"]",
			"workerGroups: ["+group("c", pods("2"))+", "+group("b", pods("2")+", replicas: 9")+"]",
			"workerGroups: ["+group("b", pods("1")+", replicas: 9")+", "+group("a", pods("1"))+"]"),
		Entry("a custom Build ID", pods("1")+", workerOptions: {unsafeCustomBuildID: one}", pods("2")+", workerOptions: {unsafeCustomBuildID: two}", pods("1")+", workerOptions: {unsafeCustomBuildID: one}"),
		Entry("a computed Build ID over a custom one", pods("1"), pods("2")+", workerOptions: {unsafeCustomBuildID: two}", pods("1")),
	)

	It("refuses an adopted version, and one whose Pods would not give its Build ID", func() {
		adopted, altered := cut(specOf(pods("1"))), cut(specOf(pods("1")))
		adopted.Adopted, altered.Groups[0].Deployment.Template.Spec.Hostname = true, "other"
		_, err := restored(specOf(pods("2")), adopted)
		Expect(err).To(MatchError(ContainSubstring("apply that manifest again")))
		_, err = restored(specOf(pods("2")), altered)
		Expect(err).To(MatchError(ContainSubstring("would give another version")))
	})

	DescribeTable("knows who would put the spec back",
		func(metadata metav1.ObjectMeta, expected string) {
			tool, _ := keeper(&v1alpha1.WorkerDeployment{ObjectMeta: metadata})
			Expect(tool).To(Equal(expected))
		},
		Entry("Argo CD", metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{{Manager: "argocd-controller"}}}, "Argo CD"),
		Entry("Flux", metav1.ObjectMeta{Labels: map[string]string{"kustomize.toolkit.fluxcd.io/name": "a"}}, "Flux"),
		Entry("Helm", metav1.ObjectMeta{Annotations: map[string]string{"meta.helm.sh/release-name": "a"}}, "Helm"),
		Entry("nobody, after helm template", metav1.ObjectMeta{Labels: map[string]string{"app.kubernetes.io/managed-by": "Helm"}}, ""),
	)
})

var _ = It("undo adds no empty fields to a Pod template, and keeps those that mean something", func() {
	const containers = `[{name: a}, {name: b, resources: {limits: {cpu: "1"}}}]`
	const template = "{spec: {initContainers: " + containers + ", containers: " + containers + ", volumes: [{name: v, emptyDir: {}}]}}"
	object, err := asWritten(&v1alpha1.WorkerDeployment{Spec: specOf("template: " + template)})
	Expect(err).NotTo(HaveOccurred())
	Expect(yaml.Marshal(kubectl.PodTemplates(object)[v1alpha1.DefaultGroup])).To(MatchYAML(template))
})
