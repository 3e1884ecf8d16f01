package detectors_test

import (
	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var _ = DescribeTable("Halts", answers(detectors.Halts),
	Entry("rests in a usual rollout", live().Target("v2"), kit.DoNothing()),
	Entry("stalls a stopped rollout, with the command that retries", live().Target("v2").Obeyed(v1alpha1.VerbAbort),
		kit.Stall(v1alpha1.ReasonAborted, "kubectl annotate wd orders -n shop --overwrite shiftwork.io/retry=v2"), kit.Block(detectors.ActionRise|detectors.ActionGate)),
	Entry("lets a retried one go", live().Target("v2").Obeyed(v1alpha1.VerbAbort).Obeyed(v1alpha1.VerbRetry), kit.DoNothing()),
	Entry("remembers through a detour of the spec", live().Target("v2").Obeyed(v1alpha1.VerbAbort).After(detectors.Revisit{}), kit.Stall(v1alpha1.ReasonAborted)),
	Entry("does not stall the next build", live().Target("v2").Obeyed(v1alpha1.VerbAbort).Target("v3"), kit.DoNothing()),
	Entry("holds a paused one", live().Target("v2").Obeyed(v1alpha1.VerbPause), kit.Hold(v1alpha1.ReasonPaused, "shiftwork.io/resume=v2"), kit.Block(detectors.ActionRise)),
	Entry("lets a resumed one go", live().Target("v2").Obeyed(v1alpha1.VerbPause).Obeyed(v1alpha1.VerbResume), kit.DoNothing()),
	Entry("forgets the halt of a version that a person made current", live().Obeyed(v1alpha1.VerbAbort), kit.Propose(detectors.Conclude{BuildID: "v1"})),
)
