package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func failed(failures, of int64) v1alpha1.Outcomes {
	return v1alpha1.Outcomes{Failed: failures, Started: of}
}

func analysed(analysis v1alpha1.Analysis) *kit.Situation {
	rollout := kit.Progressive(time.Minute, 20, 50)
	rollout.Analysis = &analysis
	return live().Rollout(rollout).Ramping("v2", 20, time.Minute)
}

var waitForSamples = v1alpha1.Analysis{OnInconclusive: v1alpha1.InconclusiveWait}

var _ = DescribeTable("Analysis", answers(detectors.Analysis),
	Entry("rests under AllAtOnce", live().Target("v2"), kit.DoNothing()),
	Entry("counts the stuck before the ramp", stepped().Target("v2").After(detectors.Revisit{}).Stuck(4),
		kit.Propose(detectors.NoteStuck{BuildID: "v2", Count: detectors.StuckCount{Total: 4, Window: time.Hour}}), kit.Block(detectors.ActionRise)),
	Entry("looks every second early in a step", stepped().Ramping("v2", 20, 5*time.Second), kit.DoNothing(), kit.LookAgainIn(time.Second)),
	Entry("looks less often later", live().Steps(24*time.Hour, 20).Ramping("v2", 20, time.Hour), kit.DoNothing(), kit.LookAgainIn(30*time.Second)),
	Entry("halts a build that fails more, with the figures", stepped().Ramping("v2", 20, 5*time.Second).Outcomes(failed(6, 6), failed(0, 24)),
		proposeLike(haltFor(v1alpha1.ReasonAnalysisFailed, "failed 6 of 6 workflows, against 0 of 24 on v1")), kit.Block(detectors.ActionRise)),
	Entry("bears one early failure", stepped().Ramping("v2", 20, time.Second).Outcomes(failed(1, 1), failed(0, 4)), kit.DoNothing()),
	Entry("bears an outage of both", stepped().Ramping("v2", 20, time.Minute).Outcomes(failed(100, 100), failed(400, 400)), kit.DoNothing()),
	Entry("bears a sure rise within the tolerance", stepped().Ramping("v2", 20, time.Minute).Outcomes(failed(500, 100000), failed(0, 400000)), kit.DoNothing()),
	Entry("takes the user's tolerance", analysed(v1alpha1.Analysis{TolerancePercent: new(0.1)}).Outcomes(failed(500, 100000), failed(0, 400000)),
		proposeLike(haltFor(v1alpha1.ReasonAnalysisFailed, "500 of 100000"))),
	Entry("can be turned off", analysed(v1alpha1.Analysis{Disabled: true}).Outcomes(failed(50, 50), failed(0, 200)), kit.DoNothing()),
	Entry("halts a build whose workflows stick", stepped().Ramping("v2", 20, time.Minute).Stuck(5), proposeLike(haltFor(v1alpha1.ReasonAnalysisFailed, "5 more workflows are stuck"))),
	Entry("bears as many as usually do", stepped().Ramping("v2", 20, time.Minute).After(detectors.NoteStuck{Count: detectors.StuckCount{Total: 300, Recent: 300, Window: time.Hour}}).
		WithVersion(func(v *detectors.Version) { v.Memory.Rollout.StuckAt = kit.Now.Add(-time.Minute) }).Stuck(305), kit.DoNothing()),
	Entry("does not judge by another step's counts", stepped().Ramping("v2", 50, time.Minute).Outcomes(failed(50, 50), failed(0, 200)).
		WithVersion(func(v *detectors.Version) { v.Outcomes.Value.Percent = 20 }), kit.ProposeNothing(), kit.Block(detectors.ActionRise)),
	Entry("counts again before a rise", stepped().Ramping("v2", 20, time.Minute).ReadAgo(detectors.TopicOutcomes, 2*time.Second), kit.Check(detectors.TopicOutcomes, "v2", detectors.ActionRise)),
	Entry("goes on with too few samples", stepped().Ramping("v2", 20, time.Minute).Outcomes(failed(0, 3), failed(0, 12)), kit.DoNothing()),
	Entry("or waits for them", analysed(waitForSamples).Outcomes(failed(0, 3), failed(0, 12)), kit.Hold(v1alpha1.ReasonWaitingForSamples, "20 workflows"), kit.Block(detectors.ActionRise)),
	Entry("unless a person promotes", analysed(waitForSamples).Outcomes(failed(0, 3), failed(0, 12)).Obeyed(v1alpha1.VerbPromote), kit.DoNothing()),
	Entry("holds when it cannot count, and tries again soon", stepped().Ramping("v2", 20, time.Hour).Failing(detectors.TopicOutcomes, 5*time.Minute),
		kit.HoldFailing(v1alpha1.ReasonAnalysisUnavailable, "cannot be reached"), kit.Block(detectors.ActionRise), kit.LookAgainIn(10*time.Second)),
)
