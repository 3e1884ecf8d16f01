package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var _ = DescribeTable("Ownership", answers(detectors.Ownership),
	Entry("rests as the manager", live(), kit.DoNothing()),
	Entry("claims again after a hand-back", live().Manager(""), kit.Propose(detectors.Claim{})),
	Entry("leaves the claim to the routing change that is due", live().Target("v2").Manager(""), kit.DoNothing()),
	Entry("claims nothing under Manual", live().Manual().Manager(""), kit.DoNothing()),
	Entry("yields to another, and names both and the command", live().Target("v2").Manager("alice"),
		kit.Block(detectors.ActionRouting|detectors.ActionCleanup), kit.Hold(v1alpha1.ReasonForeignManager), kit.LookAgainIn(500*time.Millisecond),
		kit.Notice(v1alpha1.ConditionManagedElsewhere, `"alice"`, `"shiftwork"`, "manager-identity unset --namespace default --deployment-name shop/orders")),
	Entry("backs off to 5 s", live().Manager("alice").With(func(s *detectors.State) { s.Routing.Value.ManagerSince = s.Now.Add(-time.Hour) }), kit.LookAgainIn(5*time.Second)),
	Entry("keeps a namespace one word in the command", live().Manager("alice").With(func(s *detectors.State) { s.Spec.TemporalNamespace = "it's mine" }),
		kit.Notice(v1alpha1.ConditionManagedElsewhere, `--namespace 'it'\''s mine' `)),
)
