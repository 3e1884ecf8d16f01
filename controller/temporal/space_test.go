package temporal

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
)

// membersOfOneSpace have no client, and their Fleet has ended, so nothing is dialled.
func membersOfOneSpace(count int) (members []*Member) {
	f := NewFleet(Options{})
	f.end()
	for i := range count {
		m := newMember(f, types.NamespacedName{Namespace: "shop", Name: fmt.Sprint("worker-", i)})
		f.place(m, spaceKey{})
		members = append(members, m)
	}
	return members
}

var _ = Describe("Pace", func() {
	It("is 5 s for a few", func() {
		Expect(membersOfOneSpace(fewMembers)[0].Pace()).To(Equal(5 * time.Second))
	})

	DescribeTable("keeps two reads each, and the List, within the goal",
		func(count int, mostPerSecond float64) {
			perSecond, seconds := 1/listAtRest.Seconds(), map[int]bool{}
			for _, m := range membersOfOneSpace(count) {
				Expect(m.Pace()).To(And(Equal(m.Pace()), BeNumerically("<=", 5*time.Minute)))
				perSecond += 2 / m.Pace().Seconds()
				seconds[int(m.Pace().Seconds())] = true
			}
			Expect(perSecond).To(BeNumerically("<", mostPerSecond))
			Expect(len(seconds)).To(BeNumerically(">", 30), "the reads are spread")
		},
		Entry("100 at 0.6 a minute each", 100, 100*0.6/60),
		Entry("1,000 at 10 a second", 1000, 10.0),
	)
})

var _ = Describe("Expect", func() {
	const eager = 100 * time.Millisecond

	It("lets one rollout look for itself among others that have long been waiting", func() {
		members := membersOfOneSpace(50)
		for _, m := range members[1:] {
			Expect(m.Expect(time.Minute)).To(Equal(time.Minute))
		}
		Expect(members[0].Expect(eager)).To(Equal(eager))
		Expect(members[0].fleet.listInterval(members[0].space)).To(Equal(listAtRest))
	})

	It("lists fast until the last who relies on that has stopped waiting", func() {
		members := membersOfOneSpace(3)
		interval := func() time.Duration { return members[0].fleet.listInterval(members[0].space) }
		members[0].Expect(eager)
		members[1].Expect(eager)
		Expect(interval()).To(BeZero())
		Expect(members[2].Expect(eager)).To(Equal(safetyNet))
		members[0].Expect(0)
		members[1].Expect(0)
		Expect(interval()).To(Equal(fastestList))
		members[2].Expect(0)
		Expect(interval()).To(BeZero())
	})
})

var _ = Describe("A List", func() {
	var m *Member
	known := mark{exists: true, current: "a", revision: 4, newest: "b", newestAt: 20, registered: true}
	edited := func(edit func(*mark)) mark {
		k := known
		edit(&k)
		return k
	}
	hints := func(listed mark, after time.Duration) bool {
		m.noteListed(listed, time.Now().Add(after))
		return m.Stale()
	}
	BeforeEach(func() {
		m = membersOfOneSpace(1)[0]
		m.client = &client{}
		m.noteKnown(known)
	})

	DescribeTable("hints at once only what lag cannot explain, and never twice",
		func(listed mark, atOnce, later bool) {
			Expect(hints(listed, 0)).To(Equal(atOnce))
			Expect(hints(listed, listAtRest)).To(Equal(later))
			Expect(hints(listed, 2*listAtRest)).To(BeFalse())
		},
		Entry("no change", known, false, false),
		Entry("a change and its undoing", edited(func(k *mark) { k.revision += 2 }), true, false),
		Entry("a new version with no workers", edited(func(k *mark) { k.newest, k.newestAt, k.registered = "c", 30, false }), true, false),
		Entry("a new version, and a change", edited(func(k *mark) { k.newest, k.newestAt, k.revision = "c", 30, 5 }), true, false),
		Entry("an older version as the newest", edited(func(k *mark) { k.newest, k.newestAt = "a", 10 }), false, true),
		Entry("a change on a server that keeps no revision", edited(func(k *mark) { k.current = "b" }), false, true),
		Entry("no deployment", mark{}, false, true),
	)

	It("names a version that has registered in place of a hint, unless the member has yet to Describe", func() {
		Expect(hints(edited(func(k *mark) { k.newest, k.newestAt = "c", 30 }), 0)).To(BeFalse())
		buildID, at := m.Newcomer()
		Expect(buildID).To(Equal("c"))
		Expect(at).To(Equal(time.Unix(0, 30)))

		m.resumed = true
		Expect(hints(edited(func(k *mark) { k.newest, k.newestAt = "d", 40 }), 0)).To(BeTrue())
	})

	It("does not hint the member's own deletions, before or after it shows them", func() {
		m.deleted("b")
		Expect(hints(known, 0)).To(BeFalse())
		Expect(hints(edited(func(k *mark) { k.newest, k.newestAt = "a", 10 }), listAtRest)).To(BeFalse())
		m.removed()
		Expect(hints(known, 0)).To(BeFalse())
		Expect(hints(mark{}, listAtRest)).To(BeFalse())
	})

	It("keeps a hint that is ahead of the Describe under way, and drops one that is not", func() {
		ahead := edited(func(k *mark) { k.revision++ })
		m.noteListed(ahead, time.Now())
		m.noteKnown(known)
		Expect(m.stale).To(BeTrue())
		m.noteKnown(ahead)
		Expect(m.Stale()).To(BeFalse())
	})
})
