package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var clearV2 = detectors.ClearRamp{BuildID: "v2"}

func ramping() *kit.Situation { return stepped().Ramping("v2", 50, 30*time.Second) }

var _ = DescribeTable("Withdrawal", answers(detectors.Withdrawal),
	Entry("watches a sound ramp's pollers", ramping(), kit.DoNothing(), kit.LookAgainIn(5*time.Second)),
	Entry("clears it when the spec returns", ramping().Wants("v1"), kit.Propose(clearV2)),
	Entry("clears it when the spec moves on", ramping().Wants("v3"), kit.Propose(clearV2)),
	Entry("clears a halted one", ramping().Obeyed(v1alpha1.VerbAbort), kit.Propose(clearV2)),
	Entry("leaves a person's ramp under Manual", ramping().Manual().Wants("v1"), kit.DoNothing()),
	Entry("but obeys an abort there", ramping().Manual().Obeyed(v1alpha1.VerbAbort), kit.Propose(clearV2)),
	Entry("clears one that has lost its Pods", ramping().Pods(0, 2), kit.Propose(clearV2, detectors.NoteSetback{BuildID: "v2"})),
	Entry("counts that once", ramping().Pods(0, 2).After(detectors.NoteSetback{}), kit.Propose(clearV2)),
	Entry("halts at the third time", ramping().Pods(0, 2).WithVersion(func(v *detectors.Version) { v.Memory.Rollout.Setbacks = 2 }),
		proposeLike(Equal(clearV2), haltFor(v1alpha1.ReasonUnstable, "3 times"))),
	Entry("bears the loss of half the Pods for its share", ramping().Replicas(8).Pods(2, 8), kit.DoNothing()),
	Entry("bears a short silence", ramping().Silent(5*time.Second), kit.DoNothing()),
	Entry("clears one whose workers have stopped polling", ramping().Silent(20*time.Second), kit.Propose(clearV2, detectors.NoteSetback{BuildID: "v2"})),
	Entry("does not take a failed look-up for silence", ramping().Silent(20*time.Second).Failing(detectors.TopicPollers, time.Second), kit.DoNothing()),
	Entry("counts nothing against a foreign manager's ramp", ramping().Pods(0, 2).Manager("alice"), kit.DoNothing()),
)
