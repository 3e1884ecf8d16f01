package transformertest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

// onDeployment is a transformer of the first Deployment.
type onDeployment func(*transformers.Call, *unstructured.Unstructured) error

func (f onDeployment) TransformManifests(_ context.Context, call *transformers.Call, manifests *transformers.Manifests) error {
	return f(call, manifests.Items[0].Object)
}

func (f onDeployment) registration() transformers.Registration {
	return transformers.Registration{Name: "t", Manifests: f}
}

func setHostname(deployment *unstructured.Unstructured, name string) error {
	return unstructured.SetNestedField(deployment.Object, name, "spec", "template", "spec", "hostname")
}

// recorder keeps the failures of a test that is meant to fail.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

var _ = Describe("Check", func() {
	var calls atomic.Int64
	DescribeTable("names the rule that is broken", func(ctx context.Context, transform onDeployment, rule string) {
		Expect(transformertest.Check(ctx, transform.registration(), transformertest.Case{})).To(MatchError(MatchRegexp("(?s)^" + rule)))
	},
		Entry("an error", func(*transformers.Call, *unstructured.Unstructured) error { return errors.New("no") }, `does not render: transformer "t": no`),
		Entry("the guard", func(_ *transformers.Call, d *unstructured.Unstructured) error { d.SetNamespace("other"); return nil }, `does not render.*metadata.namespace`),
		Entry("a counter", func(_ *transformers.Call, d *unstructured.Unstructured) error {
			return setHostname(d, fmt.Sprint("host", calls.Add(1)))
		}, `is not deterministic.*\n\+ +hostname: host`),
		Entry("warnings that vary", func(call *transformers.Call, _ *unstructured.Unstructured) error {
			call.Warnings = []string{fmt.Sprint(calls.Add(1))}
			return nil
		}, `is not deterministic.*warnings`),
		Entry("a suffix added each time", func(_ *transformers.Call, d *unstructured.Unstructured) error {
			d.SetAnnotations(map[string]string{"trail": d.GetAnnotations()["trail"] + "x"})
			return nil
		}, `is not safe to run on its own output.*\+ +trail: xx`),
		Entry("Pods that follow the role", func(call *transformers.Call, d *unstructured.Unstructured) error {
			return setHostname(d, string(call.Version.Role))
		}, `makes Pod templates, which are frozen, depend on the role`),
	)

	It("fails a test through Conform, for the failing case alone", func() {
		picky := onDeployment(func(call *transformers.Call, _ *unstructured.Unstructured) error {
			if len(call.Parameters) > 0 {
				return errors.New("no")
			}
			return nil
		})
		t := &recorder{TB: GinkgoTB()}
		transformertest.Conform(t, picky.registration(), transformertest.Case{}, transformertest.Case{Parameters: "a: 1"})
		Expect(t.failures).To(ConsistOf(HavePrefix("case 2: does not render")))
	})
})

var _ = Describe("A case", func() {
	echo := onDeployment(func(call *transformers.Call, _ *unstructured.Unstructured) error {
		call.Warnings = []string{fmt.Sprintf("%s %s %s", call.Version.Name, call.Version.Role, string(call.Parameters))}
		return nil
	}).registration()
	given := strings.Replace(transformertest.Sample, "name: orders", "name: billing", 1) +
		"  transformers: [{name: other}, {name: t, parameters: {a: 1}}]\n---\nkind: Connection\n"
	const template = "kind: WorkerResourceTemplate\nmetadata: {name: extra}\nspec: {template: {apiVersion: v1, kind: ConfigMap}}\n"

	DescribeTable("reaches the transformer", func(c transformertest.Case, seen string) {
		Expect(transformertest.Render(GinkgoTB(), echo, c).Warnings).To(ConsistOf("t: " + seen))
	},
		Entry("the sample", transformertest.Case{Role: v1alpha1.RoleDraining}, "orders draining "),
		Entry("a given WorkerDeployment", transformertest.Case{YAML: given}, `billing current {"a":1}`),
		Entry("its own parameters first", transformertest.Case{YAML: given, Parameters: "b: 2"}, `billing current {"b":2}`),
	)

	It("renders its templates", func() {
		result := transformertest.Render(GinkgoTB(), echo, transformertest.Case{YAML: template, Allowed: transformers.Kinds{{Kind: "ConfigMap"}}})
		Expect(result.Objects("ConfigMap")).To(HaveLen(1))
	})

	DescribeTable("is refused", func(ctx context.Context, c transformertest.Case, cause string) {
		Expect(transformertest.Run(ctx, echo, c)).Error().To(MatchError(ContainSubstring(cause)))
	},
		Entry("with a misspelt field", transformertest.Case{YAML: transformertest.Sample + "  replics: 1\n"}, "replics"),
		Entry("with two WorkerDeployments", transformertest.Case{YAML: given + "---\n" + given}, "more than one"),
		Entry("with no Pods", transformertest.Case{WorkerDeployment: &v1alpha1.WorkerDeployment{}}, "spec.template"),
		Entry("with a refused template", transformertest.Case{YAML: template}, "not an allowed kind"),
		Entry("with parameters that are not YAML", transformertest.Case{Parameters: "a: ["}, "Parameters"),
	)
})
