package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func emptied() *kit.Situation { return kit.Given().Deleting(v1alpha1.DeletionDrain) }

var _ = DescribeTable("Deletion", answers(detectors.Deletion),
	Entry("ignores a resource that lives", live(), kit.DoNothing()),
	Entry("orphans at once", live().Deleting(v1alpha1.DeletionOrphan), kit.Propose(detectors.Release{Orphan: true})),
	Entry("forces at once", live().Pinned(3).Deleting(v1alpha1.DeletionForce), kit.Propose(detectors.Release{})),
	Entry("clears the ramp first", emptied().Current("v1").Ramping("v2", 20, time.Minute), kit.Propose(detectors.ClearRamp{BuildID: "v2"})),
	Entry("then stops new routing", emptied().Current("v1"), kit.Propose(detectors.Unroute{BuildID: "v1"})),
	Entry("leaves routing to a version that is not its own", emptied().Draining("v1").With(func(s *detectors.State) { s.Routing.Value.Current = "other" }),
		kit.ProposeNothing(), kit.Hold(v1alpha1.ReasonDeleting, "the workflows pinned to v1 to finish", "Orphan or Force")),
	Entry("says that it waits for a foreign manager", emptied().Current("v1").Manager("alice"), kit.Hold(v1alpha1.ReasonDeleting, "route away from v1")),
	Entry("says that it waits for pollers to be forgotten", emptied().Retired("v1", time.Minute), kit.Hold(v1alpha1.ReasonDeleting, "forget the pollers of v1")),
	Entry("deletes the emptied deployment", emptied(), kit.Propose(detectors.DeleteDeployment{})),
	Entry("asks Temporal before it lets go", emptied().Unread(detectors.TopicRouting), kit.ProposeNothing()),
	Entry("leaves a foreign manager's deployment", emptied().Manager("alice"), kit.Propose(detectors.Release{})),
	Entry("does not wait for Temporal once nothing runs", emptied().Failing(detectors.TopicRouting, time.Minute), kit.Propose(detectors.Release{})),
)
