package contract_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

var ctx = context.Background()

// scene is a world as the operator sees it, with a task queue of its own.
type scene struct {
	world
	loop.Temporal
	key   types.NamespacedName
	queue string
}

func newScene(newWorld func(types.NamespacedName) world) *scene {
	return sceneOf(newWorld, newKey())
}

func sceneOf(newWorld func(types.NamespacedName) world, key types.NamespacedName) *scene {
	w := newWorld(key)
	return &scene{world: w, Temporal: w.As(operator), key: key, queue: key.Name}
}

// inBothWorlds runs the specs against the fake, and against the server.
func inBothWorlds(subject string, specs func(s *scene)) bool { //nolint:unparam // like Describe, it is called in a var declaration
	for _, w := range []struct {
		name string
		make func(types.NamespacedName) world
		poll time.Duration
	}{{"the fake", newFakeWorld, time.Millisecond}, {"the server", newRealWorld, 40 * time.Millisecond}} {
		Describe(subject+" on "+w.name, func() {
			s := &scene{}
			BeforeEach(func() {
				SetDefaultEventuallyPollingInterval(w.poll)
				DeferCleanup(SetDefaultEventuallyPollingInterval, 40*time.Millisecond)
				*s = *newScene(w.make)
			})
			specs(s)
		})
	}
	return true
}

// register starts a worker for each version, named after it, and waits until it has polled the scene's queue.
func (s *scene) register(buildIDs ...string) {
	GinkgoHelper()
	for _, buildID := range buildIDs {
		s.registerOn(buildID, s.queue)
	}
}

func (s *scene) registerOn(buildID string, queues ...string) {
	GinkgoHelper()
	s.StartWorker(fake.Worker{Identity: "pod-" + buildID, BuildID: buildID, Queues: fake.Queues(queues...)})
	Eventually(s.Queues).WithArguments(ctx, buildID).Should(ConsistOf(fake.Queues(queues...)))
	s.awaitState(buildID, v1alpha1.VersionInactive)
}

func (s *scene) routing() detectors.Routing {
	GinkgoHelper()
	return must(s.Describe(ctx))
}

func (s *scene) record(buildID string) detectors.Record {
	GinkgoHelper()
	if record := s.routing().Record(buildID); record != nil {
		return *record
	}
	return detectors.Record{}
}

func (s *scene) awaitState(buildID string, state v1alpha1.VersionState) {
	GinkgoHelper()
	Eventually(s.record).WithArguments(buildID).Should(HaveField("State", state))
}

func (s *scene) route(buildID string) loop.Route {
	GinkgoHelper()
	return loop.Route{BuildID: buildID, Token: s.routing().Token}
}

func (s *scene) promote(buildID string) {
	GinkgoHelper()
	must(s.SetCurrent(ctx, s.route(buildID)))
}

// start starts a workflow, on the scene's queue unless it names another. A queue learns of a version a little after the version does.
func (s *scene) start(start fake.WorkflowStart) (id string) {
	GinkgoHelper()
	if start.Queue == "" {
		start.Queue = s.queue
	}
	Eventually(func() (err error) {
		id, err = s.StartWorkflow(start)
		return err
	}).Should(Succeed())
	return id
}

func (s *scene) awaitPinned(want map[string]int64) {
	GinkgoHelper()
	var buildIDs []string
	for buildID := range want {
		buildIDs = append(buildIDs, buildID)
	}
	Eventually(s.Pinned).WithArguments(ctx, buildIDs).Should(Equal(want))
}

// outlast checks that something holds through a drainage check, by the world's clock.
func (s *scene) outlast(holds func()) {
	for until := s.now().Add(drainage * 3 / 2); s.now().Before(until); time.Sleep(5 * time.Millisecond) {
		holds()
	}
}
