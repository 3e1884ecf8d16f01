package detectors_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

// form is one way in which a request reaches the resource.
type form struct {
	ask func(w *world, verb v1alpha1.Verb, buildID string)
	// left is how many annotations one request leaves behind.
	left int
}

func inGit(w *world, verb v1alpha1.Verb, buildID string) {
	w.ask(verb, buildID+"/"+w.Clock.Now().Format(time.RFC3339))
}

var _ = DescribeTableSubtree("A request",
	func(f form) {
		var w *world
		var v2 string
		BeforeEach(func() {
			w = newWorld(kit.Progressive(10*time.Minute, 20, 50))
			v2 = w.push("worker:v2")
		})
		ask := func(verb v1alpha1.Verb) {
			f.ask(w, verb, v2)
			w.Restart()
			w.Settle()
		}

		It("pauses and resumes, twice", func() {
			for _, share := range []float32{20, 50} {
				ask(v1alpha1.VerbPause)
				w.Advance(time.Hour)
				w.expectShare(v2, share)
				w.expectReason(v1alpha1.ReasonPaused)
				ask(v1alpha1.VerbResume)
			}
			w.expectComplete(v2)
		})

		It("promotes by one step", func() {
			ask(v1alpha1.VerbPromote)
			w.Advance(time.Minute)
			w.expectShare(v2, 50)
			Expect(w.WorkerDeployment().Annotations).To(HaveLen(f.left))
			ask(v1alpha1.VerbPromote)
			w.expectComplete(v2)
		})

		It("promotes fully", func() {
			ask(v1alpha1.VerbPromoteFull)
			w.expectComplete(v2)
		})

		It("aborts and retries", func() {
			ask(v1alpha1.VerbAbort)
			w.Advance(time.Hour)
			w.expectStalled(v1alpha1.ReasonAborted)
			ask(v1alpha1.VerbRetry)
			w.expectShare(v2, 20)
			w.Advance(20 * time.Minute)
			w.expectComplete(v2)
		})

		It("does not reach a later build", func() {
			v3 := w.push("worker:v3")
			for _, verb := range v1alpha1.Verbs() {
				ask(verb)
				w.expectShare(v3, 20)
				w.expectReason(v1alpha1.ReasonRamping)
			}
		})

		It("approves a step, and only that one", func() {
			w.SetRollout(v1alpha1.Rollout{Strategy: v1alpha1.Progressive, Steps: []v1alpha1.Step{{RampPercentage: 20, RequireApproval: true}, {RampPercentage: 50, RequireApproval: true}}})
			for _, share := range []float32{20, 50} {
				w.Advance(time.Hour)
				w.expectShare(v2, share)
				w.expectReason(v1alpha1.ReasonWaitingForPromotion, "shiftwork.io/promote="+v2)
				ask(v1alpha1.VerbPromote)
			}
			w.expectComplete(v2)
		})
	},
	Entry("from kubectl", form{ask: (*world).ask}),
	Entry("kept in Git", form{ask: inGit, left: 1}),
	Entry("that GitOps then removes", form{ask: func(w *world, verb v1alpha1.Verb, buildID string) {
		inGit(w, verb, buildID)
		w.ask(verb, "")
	}}),
)

var _ = It("A request that comes with its build is obeyed before any traffic", func() {
	w := newWorld(allAtOnce)
	v2 := w.Deploy("worker:v2")
	w.ask(v1alpha1.VerbPause, v2+"/from-git")
	w.expectShare(v2, 0)
	w.expectReason(v1alpha1.ReasonPaused)
})
