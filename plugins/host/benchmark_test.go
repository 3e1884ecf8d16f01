package host_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/plugins/plugintest"
	"github.com/shiftwork-operator/shiftwork/transformers"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

const autoscaler = `
kind: WorkerResourceTemplate
metadata: {name: hpa}
spec:
  template:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec:
      scaleTargetRef: {}
      minReplicas: 2
      maxReplicas: 10
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
`

// BenchmarkCall times one call on a usual version: a Deployment and an autoscaler.
func BenchmarkCall(b *testing.B) {
	var worker v1alpha1.WorkerDeployment
	if err := yaml.Unmarshal([]byte(transformertest.Sample), &worker); err != nil {
		b.Fatal(err)
	}
	version := transformertest.Render(b, puppet.Registration(), transformertest.Case{YAML: autoscaler})
	call := &transformers.Call{Version: version.Version}
	for _, place := range []struct {
		name string
		transformers.Registration
	}{{"in-process", usual.Registration()}, {"plugin", plugintest.Start(b, must(os.Executable()), "usual")}} {
		b.Run("config/"+place.name, func(b *testing.B) {
			measure(b, func() error {
				return place.Config.TransformConfig(b.Context(), call, &transformers.Config{Groups: worker.Spec.DeepCopy().Groups()})
			})
		})
		b.Run("manifests/"+place.name, func(b *testing.B) {
			measure(b, func() error {
				items := slices.Clone(version.Manifests)
				items[0].Object = items[0].Object.DeepCopy()
				return place.Manifests.TransformManifests(b.Context(), call, &transformers.Manifests{Items: items})
			})
		})
	}
}

// measure adds the median, which a busy machine moves far less than the mean.
func measure(b *testing.B, call func() error) {
	b.Helper()
	var took []time.Duration
	for b.Loop() {
		began := time.Now()
		if err := call(); err != nil {
			b.Fatal(err)
		}
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(float64(took[len(took)/2].Microseconds()), "median-µs")
}
