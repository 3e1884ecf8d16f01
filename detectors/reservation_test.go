package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func starting() *kit.Situation {
	return live().Rollout(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: &v1alpha1.Gate{WorkflowType: "Check"}}).Target("v2").Cut(0)
}

var _ = DescribeTable("Reservation", answers(detectors.Reservation),
	Entry("lists a new version that has a gate", starting().Unregistered(), kit.Propose(detectors.CreateRecord{BuildID: "v2"})),
	Entry("not once it is listed", starting(), kit.DoNothing()),
	Entry("not late in the rollout", starting().Cut(3*time.Second).Unregistered(), kit.DoNothing()),
	Entry("not while a person may route to it", starting().Unregistered().Manager(""), kit.DoNothing()),
	Entry("not with no predecessor to name its queues", starting().Unregistered().With(func(s *detectors.State) { s.Routing.Value.Current = "" }), kit.DoNothing()),
	Entry("not at the cap", starting().Unregistered().With(capped), kit.DoNothing()),
	Entry("and one without", live().Target("v2").Cut(0).Unregistered(), kit.Propose(detectors.CreateRecord{BuildID: "v2"})),
	Entry("but not that one in a rush", live().Target("v2").Cut(0).Unregistered().With(func(s *detectors.State) { s.RushSince = s.Now }), kit.DoNothing()),
	Entry("nor when a person promotes it", live().Manual().Target("v2").Cut(0).Unregistered().Manager(kit.Operator), kit.DoNothing()),
)
