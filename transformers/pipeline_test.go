package transformers_test

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

// reporter gives its parameters back as a warning.
func reporter(selector labels.Selector, defaults string) transformers.Registration {
	return transformers.Registration{Name: "p", Selector: selector, Defaults: json.RawMessage(defaults),
		Config: configFunc(func(call *transformers.Call, _ *transformers.Config) error {
			call.Warnings = append(call.Warnings, "got "+string(call.Parameters))
			return nil
		})}
}

func requesting(refs string) transformers.Input {
	return inputFor("template: " + pod + "\ntransformers: " + refs)
}

type counter struct{ generation uint64 }

func (c *counter) Registrations() ([]transformers.Registration, uint64) { return nil, c.generation }

var _ = Describe("Pipeline", func() {
	DescribeTable("chooses transformers, and their parameters",
		func(registration transformers.Registration, refs string, warnings ...string) {
			Expect(render(requesting(refs), registration).Warnings).To(ConsistOf(warnings))
		},
		Entry("not unasked", reporter(nil, ""), "[]"),
		Entry("on request", reporter(nil, ""), "[{name: p}]", "p: got "),
		Entry("by label", reporter(labels.Set{"team": "a"}.AsSelector(), `{"a":1}`), "[]", `p: got {"a":1}`),
		Entry("not by another label", reporter(labels.Set{"team": "b"}.AsSelector(), ""), "[]"),
		Entry("once, when selected and requested", reporter(labels.Everything(), ""), "[{name: p, parameters: {b: 2}}]", `p: got {"b":2}`),
		Entry("with the tenant's over the defaults", reporter(nil, `{"a":{"b":1,"c":1}}`), "[{name: p, parameters: {a: {c: 2}}}]", `p: got {"a":{"b":1,"c":2}}`),
	)

	DescribeTable("fails on",
		func(refs, name, words string, registrations ...transformers.Registration) {
			Expect(failure(requesting(refs), registrations...)).To(And(HaveField("Transformer", name), MatchError(ContainSubstring(words))))
		},
		Entry("an unknown transformer", "[{name: p}]", "p", "is not registered"),
		Entry("a name used twice", "[]", "p", "registered twice", reporter(nil, ""), plugin("p", late)),
		Entry("a built-in's name", "[]", "labels", "built-in's name", plugin("labels", early)),
		Entry("the guard's name", "[]", "guard", "built-in's name", plugin("guard", early)),
		Entry("a transformer with no phase", "[{name: p}]", "p", "neither", transformers.Registration{Name: "p"}),
		Entry("parameters that are a list", "[{name: p, parameters: [1]}]", "p", "parameters: must be an object", reporter(nil, "")),
	)

	DescribeTable("passes on a transformer's error",
		func(cause error, retryable bool) {
			p := plugin("p", early)
			p.Manifests = manifestsFunc(func(*transformers.Call, *transformers.Manifests) error { return cause })
			fault := failure(input(), p)
			Expect(fault).To(And(MatchError(cause), HaveField("Transformer", "p")))
			Expect(transformers.IsRetryable(fault)).To(Equal(retryable))
		},
		Entry("as final", errors.New("bad"), false),
		Entry("as retryable", transformers.Retryable(errors.New("busy")), true),
		Entry("as retryable at a deadline", context.DeadlineExceeded, true),
	)

	It("calls no plugin once the context has ended", func(ctx context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		cancel()
		called := false
		_, err := pipeline(plugin("p", early, func(*transformers.Manifests) { called = true })).Render(ctx, input())
		Expect(err).To(And(MatchError(context.Canceled), Satisfy(transformers.IsRetryable)))
		Expect(called).To(BeFalse())
	})

	It("changes its generation with any source's", func() {
		a, b := &counter{1}, &counter{2}
		p := &transformers.Pipeline{Sources: []transformers.Source{a, transformers.Static(), b}}
		first := p.Generation()
		Expect(p.Generation()).To(Equal(first))
		a.generation++
		second := p.Generation()
		b.generation--
		Expect(map[uint64]bool{first: true, second: true, p.Generation(): true}).To(HaveLen(3))
	})

	It("renders one input from many goroutines, alike, and leaves it as it was", func() {
		meddler := plugin("p", early, set(deploymentA, worker+"args", "[a]"))
		meddler.Config = configFunc(func(call *transformers.Call, config *transformers.Config) error {
			call.Version.Labels["team"] += "!"
			config.Groups[0].Deployment.Template.Spec.Containers[0].Image += "-mirrored"
			return nil
		})
		in, p := guarded(), pipeline(meddler)
		outputs, errs := make([]transformers.Output, 16), make([]error, 16)
		var group sync.WaitGroup
		for i := range outputs {
			group.Go(func() { outputs[i], errs[i] = p.Render(context.Background(), in) })
		}
		group.Wait()
		Expect(errors.Join(errs...)).To(Succeed())
		Expect(outputs).To(HaveEach(outputs[0]))
		Expect(at(outputs[0].Manifests[0], worker+"image")).To(Equal(`"orders:v1-mirrored"`))
		Expect(in).To(Equal(guarded()))
		Expect(in.Version.Labels).To(HaveKeyWithValue("team", "a"))
	})
})

var _ = Describe("Explain", func() {
	It("shows each step in order, and what it changed", func(ctx context.Context) {
		in := guarded()
		in.Floors = map[string]int32{"a": 3}
		plugins := []transformers.Registration{
			plugin("z", late), plugin("b", early), plugin("a", early, set(deploymentA, worker+"args", "[__TEMPORAL_NAMESPACE__]")), reporter(labels.Everything(), ""),
		}
		out, steps, err := pipeline(plugins...).Explain(ctx, in)
		Expect(err).NotTo(HaveOccurred())
		Expect(out).To(Equal(render(in, plugins...)))

		var story []string
		for _, step := range steps {
			before, err := step.Before.YAML()
			Expect(err).NotTo(HaveOccurred())
			after, err := step.After.YAML()
			Expect(err).NotTo(HaveOccurred())
			story = append(story, string(step.Phase)+" "+step.Transformer+map[bool]string{true: " changed"}[before != after])
		}
		Expect(story).To(Equal([]string{
			"config p", "config defaults changed", "generate generate changed", "manifests a changed", "manifests b", "manifests tokens changed",
			"manifests scaleTargetRef changed", "manifests labels changed", "manifests autoscaler changed", "manifests z", "manifests floors changed",
		}))
		Expect(steps[len(steps)-1].After.Manifests).To(Equal(out.Manifests))
	})

	It("shows that defaults leaves Pod templates alone", func(ctx context.Context) {
		_, steps, err := pipeline().Explain(ctx, input())
		Expect(err).NotTo(HaveOccurred())
		Expect(steps[0].Transformer).To(Equal(transformers.NameDefaults))
		Expect(steps[0].After.Groups[0].Deployment.Template).To(Equal(input().Groups[0].Deployment.Template))
	})

	It("returns the steps before a failure", func(ctx context.Context) {
		_, steps, err := pipeline(plugin("p", early, func(*transformers.Manifests) { panic("boom") })).Explain(ctx, input())
		Expect(err).To(HaveOccurred())
		Expect(steps).To(HaveExactElements(HaveField("Transformer", "defaults"), HaveField("Transformer", "generate")))
	})
})
