package revision_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

func TestRevision(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Revision")
}

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

func load[T any](path string) *T {
	GinkgoHelper()
	var value T
	Expect(yaml.UnmarshalStrict(must(os.ReadFile(path)), &value)).To(Succeed())
	return &value
}

func formatOne() *appsv1.ControllerRevision {
	return load[appsv1.ControllerRevision]("testdata/format-1.yaml")
}

func encode(frozen *revision.Frozen) *appsv1.ControllerRevision {
	GinkgoHelper()
	return must(revision.Encode("shop", "orders", 7, *frozen, detectors.Memory{}))
}

var _ = Describe("A revision of format 1", func() {
	It("is read with each value in its place", func() {
		frozen := must(revision.Decode(formatOne()))
		Expect(frozen.CutAt).To(BeTemporally("==", time.Date(2026, 9, 1, 10, 0, 0, 5e8, time.UTC)))
		Expect(frozen.Fingerprint).To(HavePrefix("0123"))
		Expect(frozen.Wiring.MutualTLSSecretRef.Name).To(Equal("client"))
		Expect(frozen.Groups[0].Deployment.Template.Spec.Containers).To(HaveLen(1))
		Expect(frozen.Deployments[v1alpha1.DefaultGroup].Spec.Template.Spec.Containers).To(HaveLen(2))
		Expect(revision.MemoryOf(formatOne())).To(And(HaveField("Halt.Reason", v1alpha1.ReasonAborted), HaveField("AsleepSince.Day()", 3), HaveField("RetiredAt.Day()", 4)))
	})

	It("is written again with nothing lost, under the same name", func() {
		stored := formatOne()
		written := must(revision.Encode("shop", "orders", 7, *must(revision.Decode(stored)), must(revision.MemoryOf(stored))))
		Expect(json.Marshal(written)).To(MatchJSON(must(json.Marshal(stored))))
	})

	It("is read with fields that a later release has added", func() {
		stored := formatOne()
		stored.Data.Raw = append([]byte(`{"later":true,`), stored.Data.Raw[1:]...)
		Expect(revision.Decode(stored)).To(Equal(must(revision.Decode(formatOne()))))
	})
})

var _ = Describe("Encode", func() {
	It("gives an edit in place a name of its own", func() {
		frozen := must(revision.Decode(formatOne()))
		before := encode(frozen).Name
		frozen.Fingerprint = "ffff"
		Expect(encode(frozen).Name).NotTo(Equal(before))
	})

	It("names no connection for a version whose own could not be told", func() {
		frozen := must(revision.Decode(formatOne()))
		frozen.Connection = nil
		Expect(encode(frozen).Annotations).NotTo(HaveKey(revision.ConnectionAnnotation))
	})

	It("leaves out attached objects that would make it too large", func() {
		frozen := must(revision.Decode(formatOne()))
		frozen.Attached[0].Object.Object["data"] = strings.Repeat("x", 1<<20)
		Expect(revision.Decode(encode(frozen))).To(And(HaveField("Attached", BeEmpty()), HaveField("Deployments", Equal(frozen.Deployments))))
	})
})

var _ = DescribeTable("Decode refuses",
	func(data, message string) {
		stored := formatOne()
		stored.Data.Raw = []byte(data)
		Expect(revision.Decode(stored)).Error().To(MatchError(And(ContainSubstring(stored.Name), ContainSubstring(message))))
	},
	Entry("a newer format, whatever its shape", `{"groups":"other","format":2}`, "needs a newer operator"),
	Entry("what is not JSON", `{`, "decode revision"),
	Entry("another version's data", `{"format":1,"buildID":"v2","groups":[{"name":"a"}],"deployments":{"a":{}}}`, "does not hold the version"),
	Entry("a version with no groups", `{"format":1,"buildID":"v1-0123456789"}`, "does not hold the version"),
	Entry("a group with no Deployment", `{"format":1,"buildID":"v1-0123456789","groups":[{"name":"a"}]}`, "no Deployment for group a"),
)

var _ = Describe("MemoryOf", func() {
	It("refuses a damaged annotation, which might have held an abort", func() {
		stored := formatOne()
		stored.Annotations[revision.MemoryAnnotation] = "{"
		Expect(revision.MemoryOf(stored)).Error().To(MatchError(ContainSubstring(revision.MemoryAnnotation)))
	})
})

var _ = DescribeTable("Is",
	func(edit func(*appsv1.ControllerRevision), ours bool) {
		stored := formatOne()
		edit(stored)
		Expect(revision.Is(stored)).To(Equal(ours))
	},
	Entry("knows the operator's own", func(*appsv1.ControllerRevision) {}, true),
	Entry("passes over one that only has the labels", func(r *appsv1.ControllerRevision) { r.Annotations = nil }, false),
	Entry("passes over a StatefulSet's", func(r *appsv1.ControllerRevision) {
		r.OwnerReferences = []metav1.OwnerReference{{Kind: "StatefulSet", Controller: new(true)}}
	}, false),
)

var _ = Describe("UpstreamHash", func() {
	It("is what temporal-worker-controller 9cd89c0 wrote for the same template", func() {
		spec := v1alpha1.WorkerDeploymentSpec{Template: load[corev1.PodTemplateSpec]("testdata/upstream-template.yaml")}
		Expect(revision.UpstreamHash(spec.Groups())).To(Equal("05f844c560ba905150669538e04ce3cda786d8bf6b77d66a6dd5d2141c3006a3"))
	})
})
