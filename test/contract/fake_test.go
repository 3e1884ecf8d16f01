package contract_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = Describe("The fake alone", func() {
	var (
		s      *scene
		server *fakeWorld
	)
	BeforeEach(func() {
		s = newScene(newFakeWorld)
		server = s.world.(*fakeWorld)
		s.register("a", "b")
		s.promote("a")
	})

	It("splits workflows as the ramp says, and finishes only those with a worker", func() {
		must(s.SetRamp(ctx, s.route("b"), 20))
		for range 100 {
			s.start(fake.WorkflowStart{})
		}
		onB := server.RunningPinned()["b"]
		Expect(len(onB)).To(BeNumerically("~", 20, 1))

		server.StopWorkers("b")
		Expect(server.FinishAll()).To(Equal(100 - len(onB)))
		Expect(server.RunningPinned()).To(Equal(map[string][]string{"b": onB}))
	})

	It("moves a workflow that a bad build has stuck when the routing moves", func() {
		server.SetBehaviour("a", fake.Behaviour{Stuck: true})
		id := s.start(fake.WorkflowStart{})
		Expect(s.Finish(id)).To(BeFalse())
		Expect(s.Stuck(ctx, []string{s.queue}, "a", time.Time{})).To(BeEquivalentTo(1))
		s.promote("b")
		Expect(server.RunningPinned()).To(Equal(map[string][]string{"b": {id}}))
	})

	It("lets a hook fail a call, lose a reply or doctor a Describe", func() {
		route := s.route("b")
		for _, done := range []bool{false, true} {
			server.Hook = func(call *fake.Call) error {
				if call.Write && call.Done == done {
					return loop.ErrUnreachable
				}
				if call.Routing != nil {
					call.Routing.Records = nil
				}
				return nil
			}
			Expect(refusal(s.SetCurrent(ctx, route))).To(MatchError(loop.ErrUnreachable))
			happened := server.Routing().Current == "b"
			Expect(happened).To(Equal(done))
		}
		Expect(s.routing().Records).To(BeEmpty())
		Expect(server.Routing().Records).To(HaveLen(2))
	})
})
