package detectors

import (
	"math"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// stuckShare is the part of the false alarm rate that SticksMore may spend.
// FailsMore spends the rest, evenly over the steps.
const stuckShare = 0.2

// FailsMore reports whether, within one of so many steps, the target has failed
// more of its workflows than the current version, beyond chance and Tolerance.
func (p *AnalysisPolicy) FailsMore(target, current v1alpha1.Outcomes, steps int) bool {
	if target.Started == 0 || current.Started == 0 {
		return false
	}
	excess := float64(target.Failed)/float64(target.Started) - float64(current.Failed)/float64(current.Started)
	alpha := p.FalseAlarmRate * (1 - stuckShare) / float64(max(1, steps))
	return excess > p.Tolerance && evidence(target.Failed, float64(target.Started), current.Failed, float64(current.Started)) >= 1/alpha
}

// SticksMore reports whether workflows have been getting stuck faster, over the
// elapsed time, than they did before the ramp.
func (p *AnalysisPolicy) SticksMore(newlyStuck int64, elapsed time.Duration, before StuckCount) bool {
	if newlyStuck == 0 || elapsed <= 0 || before.Window <= 0 {
		return false
	}
	// A workflow shows as stuck about a minute after it starts, so those that
	// show early in the ramp stand for that much more time.
	exposure := max(elapsed, time.Minute)
	return evidence(newlyStuck, exposure.Seconds(), before.Recent, before.Window.Seconds()) >= 1/(p.FalseAlarmRate*stuckShare)
}

// evidence weighs "events come more often on side a" against "equally often on both".
//
// If they come equally often, each event falls on a with a's share of the
// exposure, whatever the common rate is and however it moves. The likelihood
// ratio of any fixed higher rate is then a martingale with mean 1, and so is an
// average of several. By Ville's inequality it ever reaches 1/alpha with
// probability at most alpha, however often it is looked at.
func evidence(a int64, exposureA float64, b int64, exposureB float64) float64 {
	ratios := [...]float64{1.5, 3, 10, 100}
	var sum float64
	for _, ratio := range ratios {
		scale := (exposureA + exposureB) / (ratio*exposureA + exposureB)
		sum += math.Exp(float64(a)*math.Log(ratio*scale) + float64(b)*math.Log(scale))
	}
	return sum / float64(len(ratios))
}
