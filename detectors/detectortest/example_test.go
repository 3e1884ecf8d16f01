package detectortest_test

import (
	"fmt"
	"time"

	"github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

// A World plays a whole rollout, and the days after it, in a fraction of a second.
func ExampleWorld() {
	w := detectortest.NewWorld(nil) // in a test, pass t or GinkgoT()
	w.SetRollout(detectortest.Progressive(time.Minute, 20, 50))
	v1 := w.Deploy("worker:v1")
	w.Advance(time.Minute)

	v2 := w.Deploy("worker:v2")
	for range 3 {
		w.Advance(50 * time.Second)
		fmt.Println(w.Share(v2), w.Reason())
	}
	w.Advance(2 * time.Hour)
	fmt.Println(w.Replicas(v1), len(w.Deployments(v1)))
	w.Advance(24 * time.Hour)
	fmt.Println(w.Replicas(v1), len(w.Deployments(v1)))
	// Output:
	// 20 Ramping
	// 50 Ramping
	// 100 RolloutComplete
	// 0 1
	// 0 0
}
