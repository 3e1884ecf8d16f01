package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var _ = DescribeTable("Health", answers(detectors.Health),
	Entry("rests when the current version has its Pods", live(), kit.DoNothing()),
	Entry("reports that it has none, and why", live().Pods(0, 2).PodTrouble("it crashes"), kit.HoldFailing(v1alpha1.ReasonWorkersUnavailable, "it crashes")),
	Entry("asks why", live().Pods(0, 2).Unread(detectors.TopicPodTrouble), kit.Ask(detectors.TopicPodTrouble, "v1")),
	Entry("reports a missing Deployment", live().NoDeployment(), kit.HoldFailing(v1alpha1.ReasonWorkersUnavailable, "does not exist")),
	Entry("bears a scale-up", live().Cut(10*time.Second).Pods(2, 8), kit.DoNothing(), kit.LookAgainIn(50*time.Second)),
	Entry("reports one that does not end", live().Cut(time.Minute).Pods(2, 8), kit.HoldFailing(v1alpha1.ReasonWorkersUnavailable)),
	Entry("bears idling at zero", live().Autoscaled(0, 5).Pods(0, 0), kit.DoNothing()),
	Entry("bears waking from zero", live().Cut(10*time.Second).Autoscaled(0, 5).Pods(0, 1), kit.DoNothing()),
	Entry("names the group", live().Groups("cpu", "gpu").Pods(0, 2), kit.HoldFailing(v1alpha1.ReasonWorkersUnavailable, "group gpu")),
)
