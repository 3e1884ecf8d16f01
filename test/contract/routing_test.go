package contract_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var _ = inBothWorlds("Routing", func(s *scene) {
	It("has nothing before a worker polls", func() {
		Expect(s.routing()).To(BeZero())
		Expect(s.Queues(ctx, "a")).To(BeEmpty())
		Expect(s.Pollers(ctx, fake.Queues(s.queue))).To(BeEmpty())
		Expect(s.Pinned(ctx, []string{"a"})).To(Equal(map[string]int64{"a": 0}))
		Expect(refusal(s.Claim(ctx, []byte("x")))).To(MatchError(loop.ErrNotFound))
		Expect(refusal(s.SetCurrent(ctx, loop.Route{BuildID: "a", Token: []byte("x")}))).To(MatchError(loop.ErrNotFound))
		Expect(s.CreateVersion(ctx, "a")).To(MatchError(loop.ErrNotFound))
		Expect(s.DeleteVersion(ctx, "a", false)).To(Succeed())
		Expect(s.DeleteDeployment(ctx)).To(Succeed())
	})

	It("ramps, promotes and rolls back, and keeps the times", func() {
		s.register("b", "a")
		fresh := s.routing()
		Expect(fresh.Records).To(HaveExactElements(HaveField("BuildID", "a"), HaveField("BuildID", "b")))
		Expect(fresh.Records[0]).To(Equal(detectors.Record{BuildID: "a", State: v1alpha1.VersionInactive, CreatedAt: fresh.Records[0].CreatedAt}))
		Expect(fresh.Records[0].CreatedAt).To(BeTemporally(">", fresh.Records[1].CreatedAt))
		Expect(fresh).To(And(HaveField("Current", ""), HaveField("CurrentSince", BeZero()), HaveField("Ramp", BeNil())))

		s.promote("a")
		first := s.routing().CurrentSince
		Expect(s.record("a")).To(And(HaveField("State", v1alpha1.VersionCurrent), HaveField("ActivatedAt", first), HaveField("CurrentAt", first)))
		Expect(refusal(s.SetRamp(ctx, s.route("a"), 5))).To(MatchError(ContainSubstring("is already current")))
		Expect(refusal(s.SetRamp(ctx, s.route("unknown"), 5))).To(MatchError(loop.ErrNotFound))

		By("ramping, where 0% still counts")
		must(s.SetRamp(ctx, s.route("b"), 0))
		began := s.routing().Ramp.Since
		Expect(s.record("b")).To(And(HaveField("State", v1alpha1.VersionRamping), HaveField("ActivatedAt", began), HaveField("CurrentAt", BeZero())))
		must(s.SetRamp(ctx, s.route("b"), 12.5))
		Expect(s.routing().Ramp).To(And(HaveField("Percent", float32(12.5)), HaveField("Since", began), HaveField("ChangedAt", BeTemporally(">", began))))

		By("promoting the ramping version, which clears the ramp")
		s.promote("b")
		promoted := s.routing()
		Expect(promoted).To(And(HaveField("Current", "b"), HaveField("Ramp", BeNil()), HaveField("LastModifier", operator)))
		Expect(*promoted.Record("a")).To(And(
			HaveField("State", v1alpha1.VersionDraining), HaveField("DeactivatedAt", promoted.CurrentSince), HaveField("CurrentAt", first)))

		By("rolling back past a ramp to unversioned workers, which stays")
		must(s.SetRamp(ctx, s.route(""), 10))
		s.promote("a")
		back := s.routing()
		Expect(back.Ramp).To(And(HaveField("BuildID", ""), HaveField("Percent", float32(10))))
		Expect(*back.Record("a")).To(And(HaveField("ActivatedAt", first), HaveField("CurrentAt", back.CurrentSince), HaveField("DeactivatedAt", BeZero())))
		must(s.SetRamp(ctx, s.route(""), 0))
		s.promote("")
		Expect(s.routing()).To(And(HaveField("Current", ""), HaveField("Ramp", BeNil())))
	})

	It("guards writes by the token, and then by the manager", func() {
		s.register("a")
		stale := s.routing().Token
		s.register("b")
		Expect(s.routing().Token).To(Equal(stale), "registering changes no token")
		Expect(refusal(s.Claim(ctx, nil))).To(MatchError(loop.ErrStaleToken))

		Expect(s.SetManager(person)).To(Succeed())
		Expect(refusal(s.Claim(ctx, stale))).To(MatchError(loop.ErrStaleToken))
		Expect(refusal(s.SetCurrent(ctx, loop.Route{BuildID: "a", Token: stale}))).To(MatchError(loop.ErrStaleToken))
		Expect(refusal(s.SetCurrent(ctx, s.route("a")))).To(And(MatchError(loop.ErrNotManager), MatchError(ContainSubstring(person))))
		Expect(refusal(s.SetRamp(ctx, s.route("a"), 5))).To(MatchError(loop.ErrNotManager))
		Expect(s.DeleteVersion(ctx, "a", false)).To(MatchError(loop.ErrNotManager))
		Expect(s.CreateVersion(ctx, "c")).To(Succeed())
		must(s.As(person).SetCurrent(ctx, s.route("b")))
		Expect(s.routing()).To(And(HaveField("Manager", person), HaveField("LastModifier", person), HaveField("Current", "b")))

		Expect(s.UnsetManager()).To(Succeed())
		Expect(s.routing().Manager).To(BeEmpty())
		claimed := must(s.Claim(ctx, s.routing().Token))
		routed := must(s.SetCurrent(ctx, loop.Route{BuildID: "a", Token: claimed}))
		Expect(s.routing()).To(And(HaveField("Manager", operator), HaveField("Token", routed)))
		Expect(s.SetCurrent(ctx, loop.Route{BuildID: "a", Token: claimed})).To(Equal(routed), "the last modifier may repeat its write")
	})

	It("routes to dead workers, but not past a missing queue that has work", func() {
		other := s.queue + "-other"
		s.registerOn("a", s.queue, other)
		s.register("b")
		s.promote("a")
		s.StopWorker("pod-a")
		s.StopWorker("pod-b")
		for range 3 {
			s.start(fake.WorkflowStart{Queue: other, PinTo: "a"})
		}

		// The server caches its figures for a queue, so an early try may go through.
		Eventually(func() error {
			must(s.SetRamp(ctx, s.route(""), 0))
			return refusal(s.SetRamp(ctx, s.route("b"), 5))
		}).Should(MatchError(loop.ErrMissingQueues))
		Expect(refusal(s.SetCurrent(ctx, s.route("b")))).To(MatchError(loop.ErrMissingQueues))
		must(s.SetCurrent(ctx, loop.Route{BuildID: "b", Token: s.routing().Token, IgnoreMissingQueues: true}))
		Expect(s.routing().Current).To(Equal("b"))
	})

	It("lists the pollers of every version, and unversioned ones", func() {
		s.register("a")
		s.StartWorker(fake.Worker{Identity: "legacy", Queues: fake.Queues(s.queue)})
		activities, workflows := fake.Queues(s.queue)[0], fake.Queues(s.queue)[1]
		Eventually(s.Pollers).WithArguments(ctx, []detectors.Queue{workflows, activities}).Should(Equal([]detectors.Poller{
			{Queue: activities, Identity: "legacy"}, {Queue: activities, BuildID: "a", Identity: "pod-a"},
			{Queue: workflows, Identity: "legacy"}, {Queue: workflows, BuildID: "a", Identity: "pod-a"},
		}))
	})
})

var _ = inBothWorlds("A version", func(s *scene) {
	It("drains, stays Drained under new pinned work, and can be deleted from under it", func() {
		s.register("a", "b")
		s.promote("a")
		Expect(s.DeleteVersion(ctx, "a", false)).To(MatchError(loop.ErrInUse))
		held := s.start(fake.WorkflowStart{PinTo: "a"})
		s.awaitPinned(map[string]int64{"a": 1, "b": 0})
		s.promote("b")
		s.outlast(func() { Expect(s.record("a").State).To(Equal(v1alpha1.VersionDraining)) })
		Expect(s.DeleteVersion(ctx, "a", false)).To(MatchError(loop.ErrInUse))
		Expect(s.DeleteVersion(ctx, "a", true)).To(MatchError(loop.ErrHasPollers), "that it drains can be overruled, and its pollers cannot")
		Eventually(s.record).WithArguments("a").Should(HaveField("CheckedAt", BeTemporally(">", s.record("a").DeactivatedAt.Add(drainage/2))))

		Expect(s.Finish(held)).To(BeTrue())
		s.awaitState("a", v1alpha1.VersionDrained)
		drained := s.record("a")
		Expect(drained.DrainedAt).To(BeTemporally(">", drained.DeactivatedAt.Add(drainage)))
		s.start(fake.WorkflowStart{PinTo: "a"})
		s.awaitPinned(map[string]int64{"a": 1})
		Expect(s.DeleteVersion(ctx, "a", false)).To(MatchError(loop.ErrHasPollers))

		s.promote("")
		s.StopWorker("pod-a")
		Expect(s.DeleteVersion(ctx, "a", false)).To(MatchError(loop.ErrHasPollers))
		s.StopWorker("pod-b")
		Expect(s.DeleteDeployment(ctx)).To(MatchError(loop.ErrInUse))
		Eventually(func() error {
			Expect(s.record("a")).To(Equal(drained))
			return s.DeleteVersion(ctx, "a", false)
		}).Should(Succeed())
		Expect(s.DeleteVersion(ctx, "a", false)).To(Succeed())
		Expect(s.Pinned(ctx, []string{"a"})).To(HaveKeyWithValue("a", int64(1)))

		Eventually(s.DeleteVersion).WithArguments(ctx, "b", false).Should(Succeed())
		Expect(s.DeleteDeployment(ctx)).To(Succeed())
		Expect(s.routing()).To(BeZero())
	})

	It("can be created before its workers poll, which shows the cap", func() {
		s.register("a")
		Expect(s.CreateVersion(ctx, "a")).To(Succeed())
		Expect(s.CreateVersion(ctx, "b")).To(Succeed())
		Expect(s.CreateVersion(ctx, "b")).To(Succeed())
		Expect(s.record("a").State).To(Equal(v1alpha1.VersionInactive))
		created := s.record("b")
		Expect(created.State).To(Equal(v1alpha1.VersionNotRegistered))
		Expect(s.Queues(ctx, "b")).To(BeEmpty())

		By("registering and routing as any other")
		s.register("b")
		Expect(s.record("b").CreatedAt).To(BeTemporally("~", created.CreatedAt, drainage))
		s.promote("b")
		s.start(fake.WorkflowStart{})
		s.awaitPinned(map[string]int64{"a": 0, "b": 1})

		By("evicting the oldest that is unused, at the cap")
		Expect(s.CreateVersion(ctx, "c")).To(Succeed())
		s.register("d")
		Expect(s.routing().Records).To(HaveExactElements(HaveField("BuildID", "a"), HaveField("BuildID", "b"), HaveField("BuildID", "d")))
		Expect(s.CreateVersion(ctx, "e")).To(And(MatchError(loop.ErrVersionLimit), MatchError(ContainSubstring("(3)"))))
	})
})
