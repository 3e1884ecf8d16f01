package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func overdue(cause string) kit.Matcher {
	return kit.Stall(v1alpha1.ReasonDeadlineExceeded, "10m0s", cause)
}

// notReady is a target that was cut so long ago, and has never had a ready Pod.
func notReady(since time.Duration) *kit.Situation {
	return live().Target("v2").Cut(since).Pods(0, 2).Unregistered()
}

var _ = DescribeTable("Deadline", answers(detectors.Deadline),
	Entry("rests when the target has its workers", live().Manual().Target("v2").Cut(time.Hour), kit.DoNothing()),
	Entry("waits until it is due", notReady(4*time.Minute), kit.DoNothing(), kit.LookAgainIn(6*time.Minute)),
	Entry("gives the Pods' cause, and blocks nothing", notReady(10*time.Minute).PodTrouble("cannot pull"), overdue("cannot pull"), Not(kit.Block(detectors.ActionPromote))),
	Entry("gives Temporal's cause", live().Target("v2").Cut(time.Hour).Silent(time.Hour), overdue("none of its workers polls default")),
	Entry("gives the cap as the cause", live().Inactive("v0").Target("v2").Cut(time.Hour).Unregistered().With(capped), overdue("cap on versions")),
	Entry("starts again on a retry", notReady(time.Hour).Obeyed(v1alpha1.VerbRetry), kit.DoNothing(), kit.LookAgainIn(10*time.Minute)),
	Entry("does not run while paused", notReady(time.Hour).Obeyed(v1alpha1.VerbPause), kit.DoNothing()),
	Entry("starts again on resuming", notReady(time.Hour).Obeyed(v1alpha1.VerbResume), kit.DoNothing(), kit.LookAgainIn(10*time.Minute)),
	Entry("runs from the end of a step", live().Steps(time.Hour, 20).Ramping("v2", 20, time.Hour).Replicas(8).Pods(7, 8), kit.DoNothing(), kit.LookAgainIn(10*time.Minute)),
	Entry("runs from a promotion that cut the step short", live().Steps(24*time.Hour, 20).Ramping("v2", 20, time.Hour).Replicas(8).Pods(7, 8).Obeyed(v1alpha1.VerbPromote),
		kit.DoNothing(), kit.LookAgainIn(10*time.Minute)),
	Entry("does not stall on a Pod lost while waiting for approval", approving().Ramping("v2", 20, 24*time.Hour).Replicas(8).Pods(7, 8), kit.DoNothing()),
	Entry("starts again when more Pods are needed", busy().Ramping("v2", 50, time.Hour).Autoscaled(1, 10).Pods(7, 8).After(detectors.NotePeak{Group: v1alpha1.DefaultGroup, Replicas: 8}),
		kit.DoNothing(), kit.LookAgainIn(10*time.Minute)),
)
