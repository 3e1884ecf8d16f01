package detectors_test

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/format"
	gomegatypes "github.com/onsi/gomega/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func TestDetectors(t *testing.T) {
	format.MaxLength, format.MaxDepth = 0, 20
	RegisterFailHandler(Fail)
	RunSpecs(t, "Detectors")
}

// answers is the body of a detector's table. It also holds the detector to leaving its State alone.
func answers(detector detectors.ChangeDetector) func(*kit.Situation, ...gomegatypes.GomegaMatcher) {
	return func(given *kit.Situation, matchers ...gomegatypes.GomegaMatcher) {
		state := given.State()
		before := format.Object(state, 0)
		result := detector.Detect(state)
		Expect(matchers).NotTo(BeEmpty())
		for _, matcher := range matchers {
			Expect(result).To(matcher)
		}
		Expect(format.Object(state, 0)).To(Equal(before), "the detector modified its State")
	}
}

// live is v1, current, under AllAtOnce.
func live() *kit.Situation { return kit.Given().Current("v1") }

// stepped is v1, current, under steps of a minute at 20% and 50%.
func stepped() *kit.Situation { return live().Steps(time.Minute, 20, 50) }

// approving is v1, current, under a step at 20% that needs approval.
func approving() *kit.Situation {
	return live().Rollout(v1alpha1.Rollout{Strategy: v1alpha1.Progressive, Steps: []v1alpha1.Step{{RampPercentage: 20, RequireApproval: true}}})
}
