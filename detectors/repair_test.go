package detectors_test

import (
	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func drifted(v *detectors.Version) { v.Drift = []string{"Deployment x was edited"} }

var _ = DescribeTable("Repair", answers(detectors.Repair),
	Entry("rests when nothing differs", live().Draining("v0"), kit.DoNothing()),
	Entry("renders only the version that differs", live().Draining("v0").WithVersion(drifted), kit.Propose(detectors.Render{BuildID: "v0"})),
	Entry("needs no Temporal", live().WithVersion(drifted).Unread(detectors.TopicRouting), kit.Propose(detectors.Render{BuildID: "v1"})),
)
