package loop_test

import (
	"fmt"
	"testing"
	"time"

	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

// BenchmarkPass times one reconcile on the fake cluster: at rest, and the first after a restart, which renders and compares everything.
func BenchmarkPass(b *testing.B) {
	for _, size := range []struct{ versions, templates int }{{1, 0}, {5, 2}, {50, 2}, {5, 20}, {50, 20}} {
		w := kit.NewWorld(b)
		for i := range size.templates {
			w.Attach(fmt.Sprint("budget-", i), `template: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {maxUnavailable: 1, selector: {matchLabels: {}}}}`)
		}
		for i := range size.versions {
			buildID := w.Deploy(fmt.Sprint("worker:v", i))
			w.Advance(time.Second)
			w.StartWorkflow(buildID)
		}
		name := fmt.Sprintf("versions=%d/templates=%d", size.versions, size.templates)
		b.Run(name+"/rest", func(b *testing.B) {
			for b.Loop() {
				w.Pass()
				w.RunErrand()
			}
		})
		b.Run(name+"/restart", func(b *testing.B) {
			for b.Loop() {
				w.Restart()
				w.Pass()
			}
		})
	}
}
