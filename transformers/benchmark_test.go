package transformers_test

import (
	"testing"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

func BenchmarkRender(b *testing.B) {
	const spec = `template: {spec: {containers: [{name: worker, image: "orders:v1", args: [--id=__TEMPORAL_WORKER_BUILD_ID__],
  env: [{name: A, value: b}, {name: C, value: d}], ports: [{containerPort: 9090}], resources: {requests: {cpu: 100m, memory: 128Mi}}}]}}`
	usual := inputFor(spec, wrt("scaler", hpa(externalMetric("{matchLabels: {a: b}}")), "overrides: {draining: {spec: {maxReplicas: 2}}}"), wrt("budget", budget))

	for _, c := range []struct {
		name     string
		in       transformers.Input
		pipeline *transformers.Pipeline
	}{
		{"Deployment", inputFor(spec), pipeline()},
		{"HPAAndBudget", usual, pipeline()},
		{"HPAAndBudgetAndPlugin", usual, pipeline(plugin("p", early))},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if out, err := c.pipeline.Render(b.Context(), c.in); err != nil || len(out.Refused) > 0 {
					b.Fatal(err, out.Refused)
				}
			}
		})
	}
}
