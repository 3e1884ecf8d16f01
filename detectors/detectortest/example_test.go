package detectortest_test

import (
	"fmt"
	"time"

	"github.com/shiftwork-operator/shiftwork/detectors"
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

// Given states a situation, and the matchers judge a detector's answer to it.
func ExampleGiven() {
	state := detectortest.Given().Steps(time.Minute, 20, 50).Current("v1").Ramping("v2", 20, 15*time.Second).State()
	result := detectors.Promotion.Detect(state)

	// In a test: Expect(result).To(detectortest.Propose(...)). This one fails, and says:
	fmt.Println(detectortest.Propose(detectors.Promote{BuildID: "v2"}).FailureMessage(result))
	// Output:
	// Expected it to propose Promote{BuildID:v2}, but it
	//   holds nothing as Ramping (waiting): v2 gets 20% of new work, at step 1 of 2.
	//   looks again at 2030-01-07T09:00:45Z
}
