package detectors_test

import (
	"context"
	"errors"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// plugin is a transformer that can be replaced, or go down, while the operator runs.
type plugin struct {
	mark       string
	err        error
	generation uint64
}

func (p *plugin) Registrations() ([]transformers.Registration, uint64) {
	return []transformers.Registration{{Name: "marker", Config: p, Selector: labels.Everything()}}, p.generation
}

func (p *plugin) TransformConfig(_ context.Context, _ *transformers.Call, config *transformers.Config) error {
	config.Groups[0].Deployment.Template.Spec.Hostname = p.mark
	return p.err
}

func (p *plugin) become(w *world, next plugin) {
	next.generation = p.generation + 1
	*p = next
	w.Wake()
}

var _ = Describe("A transformer", func() {
	var w *world
	var p *plugin
	BeforeEach(func() {
		p = &plugin{mark: "first"}
		w = newWorld(twoSteps(), autoscaled(kit.HPA(1, 10)), func(w *world) { w.Loop.Pipeline.Sources = []transformers.Source{p} })
	})
	mark := func(buildID string) string { return w.Deployments(buildID)[0].Spec.Template.Spec.Hostname }

	It("that changes restarts no Pod, and reaches the next version", func() {
		before := w.Deployments(w.v1)[0]
		p.become(w, plugin{mark: "second"})
		w.Advance(time.Minute)
		w.Restart()
		w.expectSilence(time.Minute)
		Expect(w.Deployments(w.v1)).To(ConsistOf(BeIdenticalTo(before)))
		Expect(w.Condition(v1alpha1.ConditionPipelineOutdated).Message).To(ContainSubstring("hostname"))
		w.expectComplete(w.v1)
		Expect(mark(w.push("worker:v2"))).To(Equal("second"))
		Expect(w.Condition(v1alpha1.ConditionPipelineOutdated)).To(BeZero())
	})

	It("that fails holds the next version until it works", func() {
		p.become(w, plugin{err: errors.New("it exited")})
		v2 := w.push("worker:v2")
		w.expectReason(v1alpha1.ReasonTransformerFailed, "marker", "it exited")
		Expect(w.Deployments(v2)).To(BeEmpty())
		p.become(w, plugin{mark: "second"})
		w.Advance(3 * time.Minute)
		w.expectComplete(v2)
	})

	It("that fails does not stop running versions being repaired, promoted and retired", func() {
		v2 := w.push("worker:v2")
		p.become(w, plugin{err: errors.New("it exited")})
		w.Restart()
		w.Remove(w.Deployments(w.v1)[0])
		w.Remove(w.Attached(w.v1)[0])
		w.Advance(time.Second)
		Expect(mark(w.v1)).To(Equal("first"))
		Expect(w.Attached(w.v1)).To(HaveLen(1))
		w.Advance(2 * time.Hour)
		w.expectComplete(v2)
		Expect(w.Replicas(w.v1)).To(BeZero())
	})
})

var _ = Describe("Worker groups", func() {
	group := func(name, image string) v1alpha1.WorkerGroup {
		return v1alpha1.WorkerGroup{Name: name, Deployment: v1alpha1.DeploymentSpec{Replicas: new(int32(2)), Template: kit.PodTemplate(image)}}
	}
	var w *world
	run := func(groups ...v1alpha1.WorkerGroup) string {
		w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Template, spec.Replicas, spec.WorkerGroups = nil, nil, groups
		})
		w.Advance(time.Second)
		return w.Create()
	}
	BeforeEach(func() {
		w = emptyWorld()
		w.SetRollout(v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce, Gate: smoke})
		w.v1 = run(group("cpu", "cpu:v1"), group("gpu", "gpu:v1"))
		w.Advance(time.Minute)
		w.expectComplete(w.v1)
	})

	It("share a version, which waits for the slowest and passes a gate on each", func() {
		w.SetImage("gpu:v2", kit.Image{Boot: time.Minute})
		v2 := run(group("cpu", "cpu:v1"), group("gpu", "gpu:v2"))
		w.Advance(30 * time.Second)
		Expect(w.Deployments(v2)).To(HaveLen(2))
		w.expectReason(v1alpha1.ReasonWaitingForPollers, "group gpu")
		w.Advance(40 * time.Second)
		w.expectComplete(v2)
		Expect(w.Temporal.Gates()).To(HaveLen(4))
	})

	It("must each poll, even on a queue that they share", func() {
		w.SetImage("extra:v1", kit.Image{NeverPolls: true})
		v2 := run(group("cpu", "cpu:v1"), group("extra", "extra:v1"), group("gpu", "gpu:v1"))
		w.Advance(time.Minute)
		w.expectReason(v1alpha1.ReasonWaitingForPollers, "no worker of group extra")
		w.SetImage("extra:v1", kit.Image{Queues: []string{"cpu"}})
		w.Advance(time.Minute)
		w.expectComplete(v2)
	})

	It("stay with an older version when the spec drops one", func() {
		workflow, err := w.Temporal.StartWorkflow(fake.WorkflowStart{Queue: "gpu"})
		Expect(err).NotTo(HaveOccurred())
		w.SetImage("cpu:v2", kit.Image{Queues: []string{"cpu", "gpu"}})
		v2 := run(group("cpu", "cpu:v2"))
		w.Advance(2 * time.Hour)
		w.expectComplete(v2)
		Expect(w.Temporal.Finish(workflow)).To(BeTrue())
		w.Advance(2 * time.Hour)
		Expect(w.Replicas(w.v1)).To(BeZero())
	})
})

var _ = Describe("A custom Build ID", func() {
	var w *world
	named := func(buildID string) func(*world) {
		return func(w *world) {
			w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.UnsafeCustomBuildID = buildID })
		}
	}
	BeforeEach(func() { w = newWorld(gatedRollout(), named("blue")) })

	It("updates its version in place, and is not Ready until the Pods are", func() {
		uid := w.Deployments("blue")[0].UID
		w.keepsPods("blue")
		Expect(w.push("worker:v2", kit.Image{Boot: 5 * time.Minute})).To(Equal("blue"))
		w.Advance(2 * time.Minute)
		Expect(w.kstatus()).To(Equal(kstatus.InProgressStatus))
		w.Advance(4 * time.Minute)
		w.expectComplete("blue")
		Expect(w.Deployments("blue")).To(ConsistOf(And(HaveField("UID", uid), HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Image", "worker:v2"))))))
		Expect(w.revisions()).To(HaveLen(1))

		By("going back to the first image")
		w.push("worker:v1")
		w.expectComplete("blue")
		Expect(w.Deployments("blue")[0].Spec.Template.Spec.Containers[0].Image).To(Equal("worker:v1"))
		w.expectSilence(time.Hour)
	})

	It("rolls out when it changes, and a fix in place runs a failed gate again", func() {
		named("green")(w)
		w.push("worker:v2", failsGate)
		w.expectStalled(v1alpha1.ReasonGateFailed)
		w.push("worker:v3")
		w.Advance(3 * time.Minute)
		w.expectComplete("green")
	})

	It("runs its gate only on the new Pods after a fix in place", func() {
		named("green")(w)
		w.push("worker:v2", failsGate)
		w.push("worker:v3", kit.Image{Boot: time.Minute})
		w.Advance(4 * time.Minute)
		w.expectComplete("green")
	})
})

var _ = Describe("The operator", func() {
	It("writes nothing at rest, or after a restart, and reads little", func() {
		w := newWorld(gatedRollout(), autoscaled(kit.HPA(1, 10)))
		w.StartWorkflow("")
		w.push("worker:v2")
		w.Advance(5 * time.Minute)
		w.push("worker:v3")
		w.Advance(2 * time.Hour)
		Expect(w.Status().DeprecatedVersions).To(HaveExactElements(HaveField("EligibleForDeletion", true), HaveField("Status", v1alpha1.VersionDraining)))
		w.expectSilence(time.Hour)
		Expect(len(w.calls)).To(BeNumerically("<=", 2*(time.Hour/w.Pace+1)), "the routing, and the sleeping version's workflows")
		w.Restart()
		w.expectSilence(time.Hour)
	})

	It("ends a rollout alike with a restart after any step of it", func() {
		for crashAt, reached := 1, true; reached; crashAt++ {
			rollout := gatedRollout()
			rollout.Steps[0].PauseDuration, rollout.Steps[1].PauseDuration = "1s", "1s"
			w := newWorld(rollout, autoscaled(kit.HPA(2, 10)))
			steps := 0
			w.always(func() {
				if steps++; steps == crashAt {
					w.Restart()
				}
			})
			v2 := w.Deploy("worker:v2")
			w.Advance(10 * time.Second)
			w.expectComplete(v2)
			Expect(w.Temporal.Gates()).To(HaveLen(3))
			reached = steps >= crashAt
		}
	})

	It("does not wait for its cache to show a new Deployment that has lost its label", func() {
		w := newWorld(allAtOnce)
		w.Cluster.Freeze("Deployment")
		v2 := w.Deploy("worker:v2")
		w.Settle()
		d := w.Deployments(v2)[0].DeepCopy()
		delete(d.Labels, v1alpha1.LabelDeploymentName)
		w.Apply(d)
		w.Cluster.ThawAll()
		w.Advance(2 * time.Second)
		w.expectComplete(v2)
	})

	It("makes no write twice while its cache lags", func() {
		w := newWorld(allAtOnce, autoscaled(kit.HPA(1, 10)))
		w.Cluster.Writes = nil
		w.Cluster.Freeze("Deployment", "ControllerRevision", "HorizontalPodAutoscaler")
		v2 := w.Deploy("worker:v2")
		w.Advance(10 * time.Second)
		w.Cluster.ThawAll()
		w.Advance(time.Second)
		w.expectComplete(v2)
		Expect(w.Cluster.Writes).To(HaveEach(HaveField("Err", Succeed())))
		Expect(w.Cluster.Events).NotTo(ContainElement(HaveField("Reason", "Render")))
	})
})
