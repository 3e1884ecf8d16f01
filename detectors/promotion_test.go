package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func ramp(buildID string, percent float32) kit.Matcher {
	return kit.Propose(detectors.SetRamp{BuildID: buildID, Percent: percent})
}

func promote(buildID string) kit.Matcher { return kit.Propose(detectors.Promote{BuildID: buildID}) }

var _ = DescribeTable("Promotion", answers(detectors.Promotion),
	Entry("rests when the target is current", live(), kit.DoNothing()),
	Entry("promotes under AllAtOnce", live().Target("v2"), promote("v2")),
	Entry("waits for a person under Manual", live().Manual().Target("v2"), kit.ProposeNothing(), kit.Hold(v1alpha1.ReasonWaitingForPromotion, "shiftwork.io/promote=v2")),
	Entry("promotes when that person asks", live().Manual().Target("v2").Obeyed(v1alpha1.VerbPromote), promote("v2")),
	Entry("takes the first step", stepped().Target("v2"), ramp("v2", 20)),
	Entry("waits out its pause", stepped().Ramping("v2", 20, 20*time.Second), kit.ProposeNothing(), kit.Hold(v1alpha1.ReasonRamping, "step 1 of 2"), kit.LookAgainIn(40*time.Second)),
	Entry("takes the next", stepped().Ramping("v2", 20, time.Minute), ramp("v2", 50)),
	Entry("skips none after a long absence", stepped().Ramping("v2", 20, 24*time.Hour), ramp("v2", 50)),
	Entry("goes on from where a person left the ramp", stepped().Ramping("v2", 35, time.Minute), ramp("v2", 50)),
	Entry("promotes after the last", stepped().Ramping("v2", 50, time.Minute), promote("v2")),
	Entry("ends a step when asked", stepped().Ramping("v2", 20, 0).Obeyed(v1alpha1.VerbPromote), ramp("v2", 50)),
	Entry("skips the rest when asked", stepped().Ramping("v2", 20, 0).Obeyed(v1alpha1.VerbPromoteFull), promote("v2")),
	Entry("waits for approval", approving().Ramping("v2", 20, time.Hour), kit.ProposeNothing(), kit.Hold(v1alpha1.ReasonWaitingForPromotion, "approves step 1")),
	Entry("goes on once approved", approving().Ramping("v2", 20, time.Hour).Obeyed(v1alpha1.VerbPromote), promote("v2")),
	Entry("does not raise a halted version", stepped().Target("v2").Obeyed(v1alpha1.VerbAbort), kit.DoNothing()),
	Entry("skips the steps for a first version", kit.Given().Steps(time.Minute, 20).Target("v1"), promote("v1")),
	Entry("but not beside unversioned workers", kit.Given().Steps(time.Minute, 20).Target("v1").WithVersion(func(v *detectors.Version) {
		v.Pollers.Value = append(v.Pollers.Value, detectors.Poller{Queue: v.Queues.Value[0]})
	}), ramp("v1", 20)),
	Entry("rolls back at once within the window", stepped().Target("v0").WasCurrent(50*time.Minute), promote("v0")),
	Entry("takes the steps beyond it", stepped().Target("v0").WasCurrent(70*time.Minute), ramp("v0", 20)),
	Entry("takes them with the window off", stepped().Target("v0").WasCurrent(time.Minute).With(func(s *detectors.State) { s.Spec.RollbackWindow = 0 }), ramp("v0", 20)),
)
