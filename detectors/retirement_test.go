package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

const day = 24 * time.Hour

var sleepV0 = detectors.Sleep{BuildID: "v0"}

// checked says how long ago Temporal last looked at the drainage of v0.
func checked(ago time.Duration) func(*detectors.State) {
	return func(s *detectors.State) { s.Routing.Value.Record("v0").CheckedAt = s.Now.Add(-ago) }
}

var _ = DescribeTable("Retirement", answers(detectors.Retirement),
	Entry("keeps what is current, ramping or draining", ramping().Draining("v0"), kit.DoNothing()),
	Entry("trusts Draining while Temporal keeps checking", live().Draining("v0").WasCurrent(day).With(checked(14*time.Minute)), kit.DoNothing()),
	Entry("starts the sunset when it has stopped", live().Draining("v0").WasCurrent(day).With(checked(20*time.Minute)), kit.DoNothing(), kit.LookAgainIn(55*time.Minute)),
	Entry("and then goes by its own count", live().Draining("v0").WasCurrent(day).With(checked(2*time.Hour)), kit.Propose(sleepV0)),
	Entry("which keeps a version in use", live().Draining("v0").WasCurrent(day).With(checked(2*time.Hour)).Pinned(1), kit.Propose(detectors.Wake{BuildID: "v0", InUse: true})),
	Entry("keeps a drained version through its delay", live().Drained("v0", 20*time.Minute), kit.DoNothing(), kit.LookAgainIn(40*time.Minute)),
	Entry("then counts its workflows", live().Drained("v0", time.Hour).ReadAgo(detectors.TopicPinned, 2*time.Second), kit.ProposeNothing(), kit.Ask(detectors.TopicPinned, "v0")),
	Entry("puts it to sleep when there are none", live().Drained("v0", time.Hour), kit.Propose(sleepV0)),
	Entry("keeps it when there are some", live().Drained("v0", time.Hour).Pinned(1), kit.Propose(detectors.Wake{BuildID: "v0", InUse: true})),
	Entry("keeps it when they cannot be counted", live().Drained("v0", time.Hour).Failing(detectors.TopicPinned, time.Minute), kit.ProposeNothing(), kit.Notice(v1alpha1.ConditionDegraded)),
	Entry("keeps it until the routing is known", live().Drained("v0", time.Hour).Unread(detectors.TopicRouting), kit.DoNothing()),
	Entry("does not delay one that never had traffic", live().Inactive("v0"), kit.Propose(sleepV0)),
	Entry("keeps one that Temporal has just lost", live().Draining("v0").Unlisted(time.Minute), kit.DoNothing(), kit.LookAgainIn(4*time.Minute)),
	Entry("believes that after long", live().Draining("v0").Unlisted(time.Hour), kit.Propose(sleepV0)),
	Entry("unless Temporal still knows its queues", live().Draining("v0").Unlisted(time.Hour).Polls(kit.Queue), kit.ProposeNothing()),
	Entry("keeps one that uses another server", live().Draining("v0").Unlisted(day).WithVersion(func(v *detectors.Version) { v.Elsewhere = "Connection old" }),
		kit.ProposeNothing(), kit.Notice(v1alpha1.ConditionDegraded, "Connection old")),
	Entry("waits for the autoscaler to go", live().Asleep("v0", 0).Autoscaled(1, 5).Pods(1, 1), kit.ProposeNothing()),
	Entry("then scales to zero", live().Asleep("v0", 0).Pods(1, 1), kit.Propose(detectors.ScaleToZero{BuildID: "v0", Group: v1alpha1.DefaultGroup})),
	Entry("watches a sleeping version for work", live().Asleep("v0", time.Hour).ReadAgo(detectors.TopicPinned, time.Minute), kit.ProposeNothing(), kit.Ask(detectors.TopicPinned, "v0")),
	Entry("wakes it for work", live().Asleep("v0", time.Hour).Pinned(1), kit.Propose(detectors.Wake{BuildID: "v0", InUse: true})),
	Entry("wakes it when a person routes to it", live().Asleep("v0", time.Hour).With(func(s *detectors.State) { s.Routing.Value.Ramp = &detectors.Ramp{BuildID: "v0", Percent: 5} }),
		kit.Propose(detectors.Wake{BuildID: "v0"})),
	Entry("notes when that work has finished", live().Drained("v0", day).After(detectors.Wake{InUse: true}), kit.Propose(detectors.NoteIdle{BuildID: "v0"})),
	Entry("and starts the sunset again", live().Drained("v0", day).After(detectors.NoteIdle{}), kit.DoNothing(), kit.LookAgainIn(time.Hour)),
	Entry("retires after the second delay", live().Asleep("v0", day), kit.Propose(detectors.Retire{BuildID: "v0"})),
	Entry("counts again first", live().Asleep("v0", day).ReadAgo(detectors.TopicPinned, 2*time.Second), kit.ProposeNothing(), kit.Ask(detectors.TopicPinned, "v0")),
	Entry("deletes the record", live().Retired("v0", time.Minute), kit.Propose(detectors.DeleteRecord{BuildID: "v0"})),
	Entry("but not under a foreign manager", live().Retired("v0", time.Minute).Manager("alice"), kit.ProposeNothing()),
	Entry("deletes the revision last", live().Retired("v0", time.Minute).Unlisted(0), kit.Propose(detectors.Forget{BuildID: "v0"})),
	Entry("skips the delays for a deletion", emptied().Drained("v0", 0), kit.Propose(sleepV0)),
	Entry("does not let a record hang a deletion", emptied().Retired("v0", time.Hour), kit.Propose(detectors.Forget{BuildID: "v0"})),
	Entry("skips the delays to make room", live().Drained("v0", 0).Target("v2").Unregistered().With(capped), kit.Propose(sleepV0)),
)
