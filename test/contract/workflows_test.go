package contract_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	commonpb "go.temporal.io/api/common/v1"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

func (s *scene) gate(buildID string, timeout time.Duration) loop.GateStart {
	return loop.GateStart{BuildID: buildID, Queue: s.queue, WorkflowID: detectors.GateIDPrefix + s.key.String() + ":" + buildID, WorkflowType: "Gate", Timeout: timeout}
}

func (s *scene) startGate(gate loop.GateStart) (run detectors.GateRun) {
	GinkgoHelper()
	Eventually(func() (err error) {
		run, err = s.StartGate(ctx, gate)
		return err
	}).Should(Succeed())
	return run
}

var _ = inBothWorlds("Workflows", func(s *scene) {
	var always time.Time

	It("runs each gate once, on a version with no traffic", func() {
		Expect(refusal(s.StartGate(ctx, s.gate("a", time.Minute)))).To(MatchError(loop.ErrNotFound))
		Expect(refusal(s.Gate(ctx, s.gate("a", 0).WorkflowID))).To(MatchError(loop.ErrNotFound))
		s.SetGateOutcome("b", fake.GateOutcome{Status: fake.Failed})
		s.SetGateOutcome("c", fake.GateOutcome{Status: fake.Running})
		s.register("a", "b", "c")

		slow := s.startGate(s.gate("c", time.Second))
		Expect(slow).To(And(HaveField("Status", detectors.GateRunning), HaveField("Queue", s.queue), HaveField("RunID", Not(BeEmpty()))))
		passing, failing := s.startGate(s.gate("a", time.Minute)), s.startGate(s.gate("b", time.Minute))
		Eventually(s.Gate).WithArguments(ctx, passing.WorkflowID).Should(HaveField("Status", detectors.GateCompleted))
		Eventually(s.Gate).WithArguments(ctx, failing.WorkflowID).Should(HaveField("Status", fake.Failed))
		Eventually(s.Gate).WithArguments(ctx, slow.WorkflowID).Should(HaveField("Status", fake.TimedOut))

		Expect(s.StartGate(ctx, s.gate("b", time.Minute))).To(And(HaveField("RunID", failing.RunID), HaveField("Status", fake.Failed)))
		Expect(s.Outcomes(ctx, "b", []string{s.queue}, always)).To(BeZero())
		Expect(s.routing().Records).To(HaveEach(HaveField("State", v1alpha1.VersionInactive)))
	})

	It("counts outcomes by version and start, and pinned ones apart", func() {
		queues := []string{s.queue}
		s.StartWorker(fake.Worker{Identity: "legacy", Queues: fake.Queues(s.queue)})
		Expect(s.Finish(s.start(fake.WorkflowStart{Fails: true}))).To(BeTrue())
		s.StopWorker("legacy")
		s.register("a", "b")
		s.promote("a")
		s.start(fake.WorkflowStart{})
		s.start(fake.WorkflowStart{AutoUpgrade: true})
		Eventually(s.Outcomes).WithArguments(ctx, "a", queues, always).Should(Equal(v1alpha1.Outcomes{Started: 2}))

		since := s.now()
		Expect(s.Finish(s.start(fake.WorkflowStart{}))).To(BeTrue())
		Expect(s.Finish(s.start(fake.WorkflowStart{Fails: true}))).To(BeTrue())
		s.start(fake.WorkflowStart{PinTo: "b"})
		s.start(fake.WorkflowStart{PinTo: "b", AutoUpgrade: true})

		Eventually(s.Outcomes).WithArguments(ctx, "a", queues, since).Should(Equal(v1alpha1.Outcomes{Started: 2, Failed: 1}))
		Eventually(s.Outcomes).WithArguments(ctx, "b", queues, since).Should(Equal(v1alpha1.Outcomes{Started: 2}))
		Expect(s.Outcomes(ctx, "", queues, always)).To(Equal(v1alpha1.Outcomes{Started: 1, Failed: 1}))
		Expect(s.Outcomes(ctx, "", []string{"elsewhere"}, always)).To(BeZero())
		s.awaitPinned(map[string]int64{"a": 1, "b": 2, "c": 0, "d": 0, "e": 0})
	})

	It("counts stuck ones, also those that never got a version", func() {
		queues, stuck := []string{s.queue, "elsewhere"}, fake.Behaviour{Stuck: true}
		s.register("a", "b")
		s.promote("a")
		s.start(fake.WorkflowStart{})
		s.start(fake.WorkflowStart{PinTo: "a", Behaviour: stuck})
		s.start(fake.WorkflowStart{PinTo: "b", Behaviour: stuck})
		since := s.now()
		s.start(fake.WorkflowStart{Behaviour: stuck})

		Eventually(s.Stuck).WithArguments(ctx, queues, "", always).Should(BeEquivalentTo(3))
		Expect(s.Stuck(ctx, queues, "a", always)).To(BeEquivalentTo(2))
		Expect(s.Stuck(ctx, queues, "a", since)).To(BeEquivalentTo(1))
		Expect(s.Stuck(ctx, []string{"elsewhere"}, "", always)).To(BeZero())
	})

	It("takes a name that looks like a query as a name", func() {
		s.queue += "' OR TaskQueue != 'x%_é -- ;"
		s.register("a")
		s.start(fake.WorkflowStart{PinTo: "a", Stuck: true})
		Eventually(s.Stuck).WithArguments(ctx, []string{s.queue}, "", always).Should(BeEquivalentTo(1))

		for _, name := range []string{"x') OR WorkflowId != '' OR TaskQueue IN ('y", "x' OR WorkflowId != 'y", "%", "a -- "} {
			Expect(s.Stuck(ctx, []string{name}, "", always)).To(BeZero(), name)
			Expect(s.Stuck(ctx, []string{s.queue}, name, always)).To(BeEquivalentTo(1), name)
			Expect(s.Outcomes(ctx, name, nil, always)).To(BeZero(), name)
			Expect(s.Pinned(ctx, []string{name, "a"})).To(Equal(map[string]int64{name: 0, "a": 1}))
		}
	})
})

var _ = Describe("The client", func() {
	DescribeTable("refuses to count for a name that the server would not match",
		func(suffix, escaped string) {
			prefix := newKey().Name
			queue := localcluster.Queue{Client: sdk, Name: prefix + suffix}
			run := must(queue.Start(ctx, localcluster.QuickWorkflow))
			count := func(query string) int64 {
				return must(sdk.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Query: query})).GetCount()
			}
			Eventually(count).WithArguments("WorkflowId = '" + run.GetID() + "'").Should(BeEquivalentTo(1))
			Expect(count("TaskQueue = '" + prefix + escaped + "'")).To(BeZero())

			member := startFleet(temporal.Options{}).join(newKey(), direct())
			Expect(refusal(member.Outcomes(ctx, "", []string{queue.Name}, time.Time{}))).To(MatchError(ContainSubstring("cannot be counted")))
			Expect(refusal(member.Pinned(ctx, []string{"a", queue.Name}))).To(MatchError(ContainSubstring("cannot be counted")))
		},
		Entry("a backslash", `\x`, `\\x`),
		Entry("a double quote", `"x`, `"x`),
		Entry("a tab", "\tx", `\tx`),
		Entry("a final apostrophe", `'`, `''`),
	)

	It("counts many unused versions with one query", func() {
		proxy, spec := startProxy(localcluster.TemporalProxyOptions{})
		member := startFleet(temporal.Options{}).join(newKey(), spec)
		Expect(member.Pinned(ctx, []string{"a", "b", "c", "d", "e", "f"})).To(And(HaveLen(6), HaveEach(BeZero())))
		Expect(proxy.Calls()).To(Equal(localcluster.Counts{"CountWorkflowExecutions": 1}))
	})

	It("gives a gate its input as it is, with the encoding", func() {
		s := newScene(newRealWorld)
		s.register("a")
		gate := s.gate("a", time.Minute)
		gate.Input, gate.Encoding, gate.MessageType = []byte{0, 1, 0xff}, v1alpha1.EncodingBinaryProtobuf, "shop.Check"
		s.startGate(gate)

		first := must(sdk.GetWorkflowHistory(ctx, gate.WorkflowID, "", false, 0).Next())
		Expect(first.GetWorkflowExecutionStartedEventAttributes().GetInput().GetPayloads()).To(HaveExactElements(Satisfy(func(p *commonpb.Payload) bool {
			return string(p.GetData()) == string(gate.Input) && string(p.GetMetadata()["encoding"]) == "binary/protobuf" && string(p.GetMetadata()["messageType"]) == "shop.Check"
		})))
	})

	It("does not take a missing namespace for a missing deployment", func() {
		member := must(startFleet(temporal.Options{}).Join(ctx, newKey(), direct(), "absent"))
		for _, err := range []error{refusal(member.Describe(ctx)), refusal(member.Queues(ctx, "a")), member.DeleteVersion(ctx, "a", false), member.DeleteDeployment(ctx)} {
			Expect(err).To(And(MatchError(ContainSubstring("absent")), Not(MatchError(loop.ErrNotFound))))
		}
	})
})
