package detectors_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

// world is a World in which v1 is current, and whose status is checked after every step.
type world struct {
	*kit.World
	v1 string
	// calls are the operator's calls to Temporal. refuse, if set, may fail one or edit its reply.
	calls  []fake.Call
	refuse fake.Hook
}

func emptyWorld() *world {
	w := &world{World: kit.NewWorld(GinkgoT())}
	w.Temporal.Hook = func(call *fake.Call) error {
		if call.Identity != w.Loop.Identity {
			return nil
		}
		if !call.Done {
			w.calls = append(w.calls, *call)
		}
		if w.refuse == nil {
			return nil
		}
		return w.refuse(call)
	}
	var checked *v1alpha1.WorkerDeployment
	w.AfterStep = func() {
		if wd := w.WorkerDeployment(); wd != checked && wd != nil {
			checked = wd
			w.checkStatus()
		}
	}
	return w
}

// newWorld makes its preparations, and then runs v1 for ten minutes.
func newWorld(rollout v1alpha1.Rollout, prepare ...func(*world)) *world {
	GinkgoHelper()
	w := emptyWorld()
	w.SetRollout(rollout)
	for _, step := range prepare {
		step(w)
	}
	w.v1 = w.Deploy("worker:v1")
	w.Advance(10 * time.Minute)
	w.expectComplete(w.v1)
	return w
}

var allAtOnce = v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce}

func twoSteps() v1alpha1.Rollout { return kit.Progressive(time.Minute, 20, 50) }

// push deploys an image, and lets a second pass.
func (w *world) push(image string, behaviour ...kit.Image) string {
	GinkgoHelper()
	for _, b := range behaviour {
		w.SetImage(image, b)
	}
	buildID := w.Deploy(image)
	w.Advance(time.Second)
	return buildID
}

func (w *world) ask(verb v1alpha1.Verb, value string) {
	w.Request(verb, value)
	w.Advance(time.Second)
}

// kstatus is what Flux, and kubectl's and Helm's waits, make of the resource.
func (w *world) kstatus() kstatus.Status {
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(w.WorkerDeployment())
	Expect(err).NotTo(HaveOccurred())
	result, err := kstatus.Compute(&unstructured.Unstructured{Object: object})
	Expect(err).NotTo(HaveOccurred())
	return result.Status
}

func (w *world) checkStatus() {
	wd := w.WorkerDeployment()
	switch w.kstatus() {
	case kstatus.CurrentStatus:
		identity, err := wd.Spec.Identify()
		Expect(err).NotTo(HaveOccurred())
		Expect(wd.Status.ObservedGeneration).To(Equal(wd.Generation), "Current for an old generation")
		Expect(wd.Status.CurrentVersion).To(HaveField("BuildID", identity.BuildID), "Current before the spec's version is")
	case kstatus.FailedStatus:
		Expect(w.Condition(v1alpha1.ConditionProgressing).Status).To(Equal(metav1.ConditionFalse))
	}
}

func (w *world) expectComplete(buildID string) {
	GinkgoHelper()
	Expect(w.Condition(v1alpha1.ConditionReady)).To(HaveField("Reason", v1alpha1.ReasonRolloutComplete), func() string { return w.story() })
	Expect(w.Share(buildID)).To(BeEquivalentTo(100))
	Expect(w.kstatus()).To(Equal(kstatus.CurrentStatus))
}

func (w *world) expectReason(reason string, texts ...string) {
	GinkgoHelper()
	Expect(w.Reason()).To(Equal(reason), func() string { return w.story() })
	for _, text := range texts {
		Expect(w.Condition(v1alpha1.ConditionReady).Message).To(ContainSubstring(text))
	}
}

// expectStalled also expects that v1 has all the traffic.
func (w *world) expectStalled(reason string, texts ...string) {
	GinkgoHelper()
	w.expectReason(reason, texts...)
	Expect(w.kstatus()).To(Equal(kstatus.FailedStatus))
	Expect(w.Share(w.v1)).To(BeEquivalentTo(100))
}

func (w *world) expectShare(buildID string, percent float32) {
	GinkgoHelper()
	Expect(w.Share(buildID)).To(Equal(percent), func() string { return w.story() })
}

// expectSilence lets time pass, and expects no write to Kubernetes or Temporal, and no event.
func (w *world) expectSilence(d time.Duration) {
	GinkgoHelper()
	w.Cluster.Writes, w.Cluster.Events, w.calls = nil, nil, nil
	w.Advance(d)
	Expect(w.Cluster.Writes).To(BeEmpty())
	Expect(w.Events()).To(BeEmpty())
	Expect(w.calls).NotTo(ContainElement(HaveField("Write", true)))
}

// always checks something after every step from now on, and returns what ends that.
func (w *world) always(check func()) (stop func()) {
	before := w.AfterStep
	w.AfterStep = func() {
		before()
		check()
	}
	return func() { w.AfterStep = before }
}

func (w *world) keepsPods(buildID string) (stop func()) {
	return w.always(func() {
		Expect(w.ReadyPods(buildID)).To(BeNumerically(">", 0), func() string { return buildID + " lost its Pods\n" + w.story() })
	})
}

// fail makes the operator's calls of one method fail, or with no method all of them.
func (w *world) fail(method string) {
	w.refuse = func(call *fake.Call) error {
		if method == "" || call.Method == method {
			return loop.ErrUnreachable
		}
		return nil
	}
}

// person is someone with the temporal command, and a route for them to write.
func (w *world) person(buildID string) (loop.Temporal, loop.Route) {
	return w.Temporal.As("alice"), loop.Route{BuildID: buildID, Token: w.Routing().Token}
}

func (w *world) revisions() []*appsv1.ControllerRevision {
	return fake.List[*appsv1.ControllerRevision](w.Cluster)
}

func (w *world) story() string {
	return strings.Join(append(w.Events(), "Ready: "+w.Condition(v1alpha1.ConditionReady).Message), "\n")
}

func autoscaled(spec string) func(*world) {
	return func(w *world) {
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Replicas = nil })
		w.Attach("scaler", spec)
	}
}

var (
	failsGate      = kit.Image{Gate: fake.GateOutcome{Status: fake.Failed}}
	failsWorkflows = kit.Image{Workflows: fake.Behaviour{Fails: true}}
)
