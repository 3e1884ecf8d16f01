package metrics_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/metrics"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

func TestMetrics(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Metrics")
}

type emptyCache struct{ client.Reader }

func (emptyCache) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return errors.New("not found")
}

type refusing struct{}

func (refusing) TransformConfig(context.Context, *transformers.Call, *transformers.Config) error {
	return errors.New("no")
}

// pass is an outcome in which the target, if it is not current, has been cut for a minute.
func pass(current, target, halt string) loop.Outcome {
	now := time.Unix(1060, 0)
	v := detectors.Version{BuildID: target, Revision: "r", CutAt: now.Add(-time.Minute), State: v1alpha1.VersionInactive}
	if halt != "" {
		v.Memory.Halt = &detectors.HaltMemory{Reason: halt}
	}
	return loop.Outcome{State: &detectors.State{
		Now: now, Target: target, Versions: []detectors.Version{v}, Routing: detectors.Read(detectors.Routing{Current: current}, now),
	}}
}

var _ = Describe("Metrics", func() {
	var registry *prometheus.Registry
	var m *metrics.Metrics
	key := types.NamespacedName{Namespace: "shop", Name: "orders"}
	// samples returns the lines of a scrape that start with the prefix and are not 0.
	samples := func(prefix string) (lines []string) {
		families, err := registry.Gather()
		Expect(err).NotTo(HaveOccurred())
		var text strings.Builder
		for _, family := range families {
			Expect(expfmt.MetricFamilyToText(&text, family)).Error().NotTo(HaveOccurred())
		}
		for line := range strings.SplitSeq(text.String(), "\n") {
			if rest, ok := strings.CutPrefix(line, prefix); ok && !strings.HasSuffix(rest, " 0") {
				lines = append(lines, rest)
			}
		}
		return lines
	}
	BeforeEach(func() {
		registry = prometheus.NewPedanticRegistry()
		m = metrics.New(registry, emptyCache{})
	})

	DescribeTable("count the end of a rollout once", func(passes []loop.Outcome, want ...string) {
		for _, outcome := range passes {
			m.ObservePass(key, outcome)
			m.ObservePass(key, loop.Outcome{})
			m.ObservePass(key, outcome)
		}
		Expect(samples("shiftwork_rollouts_total")).To(ConsistOf(want))
	},
		Entry("promoted", []loop.Outcome{pass("a", "b", ""), pass("b", "b", "")}, `{result="Promoted"} 1`),
		Entry("superseded", []loop.Outcome{pass("a", "b", ""), pass("a", "c", "")}, `{result="Superseded"} 1`),
		Entry("halted, and then replaced", []loop.Outcome{pass("a", "b", ""), pass("a", "b", "GateFailed"), pass("a", "c", "")}, `{result="GateFailed"} 1`),
		Entry("halted, retried and promoted", []loop.Outcome{pass("a", "b", ""), pass("a", "b", "Aborted"), pass("a", "b", ""), pass("b", "b", "")},
			`{result="Aborted"} 1`, `{result="Promoted"} 1`),
		Entry("but not one that ended before a restart", []loop.Outcome{pass("a", "b", "Aborted")}),
	)

	It("time a rollout from its cut", func() {
		m.ObservePass(key, pass("a", "b", ""))
		Expect(samples("shiftwork_rollout_start_timestamp_seconds")).To(ConsistOf(HaveSuffix(" 1000")))
		m.ObservePass(key, pass("b", "b", ""))
		Expect(samples("shiftwork_rollout_start_timestamp_seconds")).To(BeEmpty())
		Expect(samples("shiftwork_rollout_duration_seconds_sum")).To(ConsistOf(" 60"))
	})

	It("have no more series after a thousand builds, and none for a worker that is gone", func() {
		roll := func(from, to int) int {
			for i := from; i < to; i++ {
				m.ObservePass(key, pass(fmt.Sprint(i), fmt.Sprint(i+1), ""))
			}
			return len(samples("shiftwork_"))
		}
		Expect(roll(0, 2)).To(Equal(roll(2, 1000)))
		m.ObservePass(key, loop.Outcome{Gone: true})
		Expect(samples("shiftwork_")).NotTo(ContainElement(ContainSubstring("orders")))
	})

	It("show a hold once, and a waiting one only during a rollout", func() {
		for current, want := range map[string]int{"a": 2, "b": 1} {
			outcome := pass(current, "b", "")
			outcome.Plan.Holds = []detectors.Hold{{Reason: "Frozen", Message: "one"}, {Reason: "Frozen", Message: "two"}, {Reason: "Down", Severity: detectors.Failing}}
			m.ObservePass(key, outcome)
			Expect(samples("shiftwork_hold")).To(HaveLen(want))
		}
	})

	It("measure each detector and transformer, and leave their results alone", func() {
		timed := m.Timed([]detectors.ChangeDetector{detectors.Func("freeze", func(*detectors.State) (r detectors.Result) {
			r.Hold(detectors.ActionRise, "Frozen", "Not today.")
			return r
		})})
		Expect(detectors.Detect(&detectors.State{}, timed).Holds).To(ConsistOf(HaveField("Detector", "freeze")))
		Expect(samples("shiftwork_detector_duration_seconds_count")).To(ConsistOf(`{detector="freeze"} 1`))

		pipeline := transformers.Pipeline{Observe: m.ObserveTransformer, Sources: []transformers.Source{
			transformers.Static(transformers.Registration{Name: "picky", Config: refusing{}}),
		}}
		Expect(pipeline.Render(context.Background(), transformers.Input{
			Groups: []v1alpha1.WorkerGroup{{Name: v1alpha1.DefaultGroup}}, Requested: []v1alpha1.TransformerRef{{Name: "picky"}},
		})).Error().To(HaveOccurred())
		Expect(samples("shiftwork_transformer_duration_seconds_count")).To(ConsistOf(`{phase="config",transformer="picky"} 1`))
		Expect(samples("shiftwork_transformer_failures_total")).To(ConsistOf(`{phase="config",transformer="picky"} 1`))
	})
})
