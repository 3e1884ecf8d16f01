package detectors_test

import (
	"fmt"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

// A detector that holds a rollout while an older version still drains.
func ExampleFunc() {
	oneAtATime := detectors.Func("one-at-a-time", func(s *detectors.State) (r detectors.Result) {
		for _, v := range s.Versions {
			if v.State == v1alpha1.VersionDraining && v.BuildID != s.Target {
				r.Hold(detectors.ActionRise, "StillDraining", "Traffic does not move until %s has drained.", v.BuildID)
			}
		}
		return r
	})

	plan := kit.Given().Draining("v1").Current("v2").Target("v3").Plan(oneAtATime)
	fmt.Println(len(plan.Changes), "changes;", plan.Held[0].Detector, "is held:", plan.Holds[0].Message)
	// Output: 0 changes; promotion is held: Traffic does not move until v1 has drained.
}

func ExampleDetect() {
	state := kit.Given().Steps(time.Minute, 20, 50).Current("v1").Ramping("v2", 20, time.Minute).State()
	for _, proposal := range detectors.Detect(state, detectors.Builtin()).Changes {
		fmt.Printf("%s: %s\n", proposal.Detector, proposal.Sentence)
	}
	// Output: promotion: Ramped v2 to 50% of new work.
}
