package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func capped(s *detectors.State) { s.VersionLimit = len(s.Routing.Value.Records) }

var _ = DescribeTable("VersionLimit", answers(detectors.VersionLimit),
	Entry("rests once the target has registered", live().Draining("v0").Target("v2").With(capped), kit.DoNothing()),
	Entry("gives ready Pods time to register", live().Draining("v0").Target("v2").Cut(5*time.Second).Unregistered(), kit.DoNothing(), kit.LookAgainIn(10*time.Second)),
	Entry("does not suspect the cap while no Pod is ready", live().Draining("v0").Target("v2").Pods(0, 2).Unregistered(), kit.DoNothing()),
	Entry("then finds out whether there is room", live().Draining("v0").Target("v2").Unregistered(), kit.Propose(detectors.CreateRecord{BuildID: "v2"})),
	Entry("names the cap and the blockers", live().Draining("v0").Target("v2").Unregistered().With(capped),
		kit.Hold(v1alpha1.ReasonVersionLimitReached, "2 versions", "v0 (draining), v1 (current)", "raise the cap")),
	Entry("names the oldest unused version as the one to go", kit.Given().Drained("a", time.Minute).Drained("b", time.Minute).Current("v1").Target("v2").Unregistered().With(capped),
		kit.Hold(v1alpha1.ReasonVersionLimitReached, "Retiring a early")),
	Entry("passes over one whose record will not go", kit.Given().Retired("a", time.Hour).Drained("b", time.Minute).Current("v1").Target("v2").Unregistered().With(capped),
		kit.Hold(v1alpha1.ReasonVersionLimitReached, "Retiring b early")),
)
