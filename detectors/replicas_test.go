package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func scale(buildID string, replicas int32) kit.Matcher {
	return kit.Propose(detectors.Scale{BuildID: buildID, Group: v1alpha1.DefaultGroup, Replicas: replicas})
}

func drainingAt(replicas int32) func(*detectors.Version) {
	return func(v *detectors.Version) { v.Groups[0].DrainingReplicas = &replicas }
}

// busy is v1, current, which its autoscaler has at 8 Pods.
func busy() *kit.Situation { return stepped().Autoscaled(1, 10).Pods(8, 8) }

var _ = DescribeTable("Replicas", answers(detectors.Replicas),
	Entry("rests at the spec's count", live(), kit.DoNothing()),
	Entry("follows the spec", live().Replicas(5), scale("v1", 5)),
	Entry("lets the spec switch the current version off", live().Replicas(0), scale("v1", 0)),
	Entry("leaves an autoscaler's count alone", busy(), kit.DoNothing()),
	Entry("raises an HPA's target from zero", live().Autoscaled(3, 10).Pods(0, 0), scale("v1", 3)),
	Entry("leaves a scaler that may idle at zero", live().Autoscaled(0, 10).Pods(0, 0), kit.DoNothing()),
	Entry("leaves a paused scaler", live().Autoscaled(1, 10).Pods(0, 0).WithVersion(func(v *detectors.Version) { v.Groups[0].ScalerPaused = true }), kit.DoNothing()),
	Entry("shows replicas beside a scaler, and does not fight", busy().Replicas(2), kit.ProposeNothing(), kit.Notice(v1alpha1.ConditionScalingConflict)),
	Entry("sizes the target for its first step", busy().Target("v2").Autoscaled(1, 10).Pods(1, 1), scale("v2", 2)),
	Entry("sizes the target for its next step", busy().Ramping("v2", 50, 0).Autoscaled(1, 10).Pods(4, 4), scale("v2", 8)),
	Entry("stays within the scaler's maximum", busy().Ramping("v2", 50, 0).Autoscaled(1, 6).Pods(4, 4), scale("v2", 6)),
	Entry("brings back a draining version's Pods", live().Draining("v0").Pods(0, 0), scale("v0", 2)),
	Entry("shrinks a draining version as asked", live().Draining("v0").WithVersion(drainingAt(1)), scale("v0", 1)),
	Entry("keeps one Pod for a draining version", live().Draining("v0").WithVersion(drainingAt(0)), scale("v0", 1)),
	Entry("keeps one even when the spec says none", live().Draining("v0").Replicas(0), scale("v0", 1)),
	Entry("does not shrink a version that Temporal has lost", live().Draining("v0").WithVersion(drainingAt(1)).Unlisted(time.Minute), kit.DoNothing()),
	Entry("lets a sleeping version sleep", live().Asleep("v0", time.Hour), kit.DoNothing()),
)
