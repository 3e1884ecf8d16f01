package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

var peakOf8 = detectors.NotePeak{BuildID: "v2", Group: v1alpha1.DefaultGroup, Replicas: 8}

var _ = DescribeTable("Capacity", answers(detectors.Capacity),
	Entry("rests when the target has its Pods", live().Target("v2"), kit.DoNothing()),
	Entry("holds gates and traffic while Pods start, and reads none", notReady(time.Second).Unread(detectors.TopicPodTrouble),
		kit.Hold(v1alpha1.ReasonWaitingForPollers), kit.Block(detectors.ActionRise|detectors.ActionGate), Not(kit.Ask(detectors.TopicPodTrouble, "v2"))),
	Entry("asks why once that takes long", notReady(time.Minute).Unread(detectors.TopicPodTrouble), kit.Ask(detectors.TopicPodTrouble, "v2")),
	Entry("says why", notReady(time.Minute).PodTrouble("cannot pull"), kit.Hold(v1alpha1.ReasonWaitingForPollers, "0 of the 2", "cannot pull")),
	Entry("wants every Pod before all the traffic", live().Target("v2").Pods(1, 2),
		kit.Hold(v1alpha1.ReasonWaitingForCapacity, "1 of the 2"), kit.Block(detectors.ActionRise), Not(kit.Block(detectors.ActionGate))),
	Entry("wants only a share of them for a step", stepped().Target("v2").Pods(1, 2), kit.DoNothing()),
	Entry("says nothing until the step ends", stepped().Ramping("v2", 50, time.Second).Pods(1, 2), kit.DoNothing()),
	Entry("holds a step that a person ends early", stepped().Ramping("v2", 50, time.Second).Pods(1, 2).Obeyed(v1alpha1.VerbPromote), kit.Block(detectors.ActionRise)),
	Entry("notes what the current version runs", busy().Target("v2").Autoscaled(1, 10), kit.Propose(peakOf8)),
	Entry("goes by that once the current version has shrunk", busy().Pods(4, 4).Ramping("v2", 50, time.Minute).Autoscaled(1, 10).Pods(7, 8).After(peakOf8),
		kit.Hold(v1alpha1.ReasonWaitingForCapacity, "7 of the 8")),
	Entry("wants no more than the scaler allows", busy().Ramping("v2", 50, time.Minute).Autoscaled(1, 6).Pods(6, 6).After(peakOf8), kit.DoNothing()),
	Entry("holds gates while an earlier template's Pods run", live().Target("v2").WithVersion(func(v *detectors.Version) { v.Groups[0].Deployment.Updating = true }),
		kit.Hold(v1alpha1.ReasonWaitingForPollers, "being replaced"), kit.Block(detectors.ActionRise|detectors.ActionGate)),
	Entry("waits for every group", live().Target("v2").Groups("cpu", "gpu").Pods(0, 2), kit.Hold(v1alpha1.ReasonWaitingForPollers, "v2 (group gpu)")),
	Entry("does not wait for a group that is switched off", live().Target("v2").Groups("cpu", "gpu").Replicas(0).Pods(0, 0), kit.DoNothing()),
)
