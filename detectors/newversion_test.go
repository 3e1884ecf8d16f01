package detectors_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var _ = DescribeTable("NewVersion", answers(detectors.NewVersion),
	Entry("rests when the target is cut", live(), kit.DoNothing()),
	Entry("cuts a new Build ID", live().Wants("v2"), kit.Propose(detectors.Cut{BuildID: "v2"}), kit.Block(detectors.ActionRise)),
	Entry("cuts nothing during a deletion", live().Wants("v2").Deleting(v1alpha1.DeletionDrain), kit.DoNothing()),
	Entry("cuts again under a custom Build ID", live().WithVersion(func(v *detectors.Version) { v.Superseded = true }), kit.Propose(detectors.Cut{BuildID: "v1"})),
	Entry("adopts Deployments before anything else", live().WithVersion(func(v *detectors.Version) { v.Revision = "" }),
		kit.Propose(detectors.Adopt{BuildID: "v1"}), kit.Block(detectors.ActionCut|detectors.ActionRouting|detectors.ActionRetire)),
	Entry("says where the pipeline has moved on, and changes nothing", live().WithVersion(func(v *detectors.Version) { v.Outdated = "template.spec.containers" }),
		kit.ProposeNothing(), kit.Notice(v1alpha1.ConditionPipelineOutdated, "template.spec.containers")),
)

var _ = It("NewVersion begins the rollout of an older version afresh", func() {
	s := kit.Given().Draining("v1").Current("v2").State()
	s.Target = "v1"
	Expect(detectors.NewVersion.Detect(s)).To(And(kit.Propose(detectors.Revisit{BuildID: "v1"}), kit.Block(detectors.ActionRise|detectors.ActionGate)))
})
