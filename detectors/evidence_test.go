package detectors_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	gomegatypes "github.com/onsi/gomega/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

const (
	simulatedRollouts = 2000
	stepSeconds       = 300
	// usuallyStuck is the share of workflows that stick on any build. They stick on their
	// first task and carry no version, so that all of them count against the target.
	usuallyStuck = 0.001
	// stuckShowsAfter is the seconds until a stuck workflow can be counted.
	stuckShowsAfter = 55
)

var simulatedSteps = []float64{0.10, 0.25, 0.50}

// builds is how often each version's workflows fail.
type builds struct {
	current, target float64
	// outage makes both fail 90% for a minute of the second step.
	outage bool
	// targetSticks is the share of the target's workflows that stick, beyond the usual.
	targetSticks float64
}

// withdrawn plays one rollout with workflows that arrive at random, and judges it every second.
func (b builds) withdrawn(policy *detectors.AnalysisPolicy, perSecond float64, random *rand.Rand) bool {
	before := detectors.StuckCount{Window: time.Hour}
	for t := random.ExpFloat64(); t < perSecond*usuallyStuck*before.Window.Seconds(); t += random.ExpFloat64() {
		before.Recent++
	}
	var stuck int64
	shows := make([]int64, len(simulatedSteps)*stepSeconds+stuckShowsAfter)
	next := random.ExpFloat64() / perSecond
	for step, share := range simulatedSteps {
		var target, current v1alpha1.Outcomes
		for second := step * stepSeconds; second < (step+1)*stepSeconds; second++ {
			for ; next < float64(second+1); next += random.ExpFloat64() / perSecond {
				side, fails, sticks := &current, b.current, 0.0
				if random.Float64() < share {
					side, fails, sticks = &target, b.target, b.targetSticks
				}
				if b.outage && second >= 400 && second < 460 {
					fails = 0.9
				}
				switch lot := random.Float64(); {
				case lot < usuallyStuck:
					shows[second]++ // at a steady rate, as many show as stick
				case lot < usuallyStuck+sticks:
					shows[second+stuckShowsAfter]++
				case lot > 1-fails:
					side.Started, side.Failed = side.Started+1, side.Failed+1
				default:
					side.Started++
				}
			}
			stuck += shows[second]
			if policy.FailsMore(target, current, len(simulatedSteps)) || policy.SticksMore(stuck, time.Duration(second+1)*time.Second, before) {
				return true
			}
		}
	}
	return false
}

var _ = It("The simulation of analysis meets its goals, and is the table in docs/analysis.md", func() {
	policy := detectors.SpecOf(&v1alpha1.WorkerDeploymentSpec{Rollout: twoSteps()}).Analysis
	seldom, always := BeNumerically("<", 1), BeNumerically(">", 99)
	table := "| Workflows that fail | Withdrawn at 1 a second | Withdrawn at 10 a second |\n|---|---|---|\n"
	for i, row := range []struct {
		name string
		builds
		low, high gomegatypes.GomegaMatcher
	}{
		{"0% on both", builds{}, seldom, seldom},
		{"1% on both", builds{current: 0.01, target: 0.01}, seldom, seldom},
		{"5% on both", builds{current: 0.05, target: 0.05}, seldom, seldom},
		{"10% on both", builds{current: 0.1, target: 0.1}, seldom, seldom},
		{"30% on both", builds{current: 0.3, target: 0.3}, seldom, seldom},
		{"1% on both, and 90% on both for a minute", builds{current: 0.01, target: 0.01, outage: true}, seldom, seldom},
		{"1% on the current version, 10% on the new", builds{current: 0.01, target: 0.1}, BeNumerically(">", 50), always},
		{"1% on the current version, all on the new", builds{current: 0.01, target: 1}, always, always},
		{"1% on both, and 10% of the new version's stick", builds{current: 0.01, target: 0.01, targetSticks: 0.1}, BeNumerically(">", 50), always},
	} {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		percent := func(perSecond float64) float64 {
			count := 0
			for range simulatedRollouts {
				if row.withdrawn(policy, perSecond, random) {
					count++
				}
			}
			return 100 * float64(count) / simulatedRollouts
		}
		low, high := percent(1), percent(10)
		Expect(low).To(row.low, row.name)
		Expect(high).To(row.high, row.name)
		table += fmt.Sprintf("| %s | %.2f%% | %.2f%% |\n", row.name, low, high)
	}
	GinkgoWriter.Print(table)
	page, err := os.ReadFile("../docs/analysis.md")
	Expect(err).NotTo(HaveOccurred())
	Expect(strings.Contains(string(page), table)).To(BeTrueBecause("docs/analysis.md should have this table:\n%s", table))
})
