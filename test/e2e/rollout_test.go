package e2e

import (
	"context"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/serviceerror"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

func manual(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout.Strategy = v1alpha1.Manual }

func ramping(buildID string, percent float32) OmegaMatcher {
	return And(HaveField("Ramping", buildID), HaveField("Percent", percent))
}

var _ = Describe("A rollout", func() {
	It("takes a version from kubectl apply to retirement, and tells the story", func() {
		e := running()
		e.Apply(fmt.Sprintf(`
			apiVersion: temporal.io/v1alpha1
			kind: WorkerDeployment
			metadata: {name: orders}
			spec:
			  replicas: 2
			  workerOptions: {connectionRef: {name: temporal}, temporalNamespace: %s}
			  rollout:
			    strategy: Progressive
			    steps: [{rampPercentage: 20, pauseDuration: 1s}, {rampPercentage: 60, pauseDuration: 1s}]
			  sunset: {scaledownDelay: 1s, deleteDelay: 1s}
			  template:
			    spec:
			      containers:
			        - {name: worker, image: "worker:v1", args: ["--build=__TEMPORAL_WORKER_BUILD_ID__", "{{other}}"]}`, e.TemporalNamespace))
		e.Run("wait", "--for=condition=Ready", "wd/orders", "--timeout=90s")
		w := e.Worker("orders")
		a := w.AwaitCurrent()
		Expect(strings.Fields(e.Run("get", "wd"))).To(ContainElements("CURRENT", "TARGET", "RAMP", "READY", "REASON", a, "True", "RolloutComplete"))
		worker := w.Deployment(a).Spec.Template.Spec.Containers[0]
		Expect(worker.Args).To(Equal([]string{"--build=" + a, "{{other}}"}))
		Expect(worker.Env).To(ConsistOf([]corev1.EnvVar{
			{Name: "TEMPORAL_ADDRESS", Value: e.TemporalAddress}, {Name: "TEMPORAL_NAMESPACE", Value: e.TemporalNamespace},
			{Name: "TEMPORAL_DEPLOYMENT_NAME", Value: e.Namespace + "/orders"}, {Name: "TEMPORAL_WORKER_BUILD_ID", Value: a},
		}))

		run := w.Pin(a)
		b := w.Roll(Build("v2"))
		Eventually(func() (string, error) { return w.Queue.RunQuick(e.Ctx) }).Should(Equal(b))
		Consistently(w.Pods(a), "8s").Should(HaveLen(2))
		Expect(w.Status().DeprecatedVersions).To(ConsistOf(HaveField("Status", v1alpha1.VersionDraining)))
		Expect(w.Queue.Finish(e.Ctx, run)).To(Equal(a))

		Eventually(w.Revisions).Should(Equal([]string{b}))
		Expect(w.Deployments(a)()).To(BeEmpty())
		Eventually(w.Routing).Should(HaveField("States", Equal(map[string]string{b: "Current"})))
		Eventually(w.Events).Should(HaveExactElements(
			HavePrefix("Cut: Cut version "+a), HavePrefix("Promote: Made "+a), HavePrefix("Cut: Cut version "+b),
			ContainSubstring("20%"), ContainSubstring("60%"), HavePrefix("Promote: Made "+b),
			HavePrefix("Sleep:"), HavePrefix("ScaleToZero:"), HavePrefix("Retire:"), HavePrefix("DeleteRecord:"), HavePrefix("Forget:")))
	})

	It("leaves routing to a person under Manual", func() {
		w := running().NewWorker("orders", manual)
		w.Await(v1alpha1.ReasonWaitingForPromotion)
		a := w.Status().TargetVersion.BuildID
		Consistently(w.Routing).Should(And(HaveField("Current", ""), HaveField("Manager", "")))
		w.CLI("set-current-version", "--build-id", a)
		Expect(w.AwaitCurrent()).To(Equal(a))

		b := w.Edit(Build("v2"))
		w.Await(v1alpha1.ReasonWaitingForPromotion)
		w.Ask(v1alpha1.VerbPromote, b)
		Expect(w.AwaitCurrent()).To(Equal(b))
		Expect(Must(w.Routing()).Manager).To(BeEmpty())
	})

	It("clears the ramp when the spec returns to the current version", func() {
		w := running().NewWorker("orders", Progressive(Step(20, "1h")))
		a := w.AwaitCurrent()
		b := w.Edit(Build("v2"))
		Eventually(w.Routing).Should(ramping(b, 20))
		Expect(w.Roll(Build("v1"))).To(Equal(a))
		Expect(w.Routing()).To(ramping("", 0))
	})

	It("rolls back at once, and wakes the version first", func() {
		w := running().NewWorker("orders", Sunset("0s", "1h"))
		a := w.AwaitCurrent()
		w.Roll(Build("v2"))
		Eventually(w.Pods(a)).Should(BeEmpty())
		Expect(w.Roll(Build("v1"), Progressive(Step(1, "1h")))).To(Equal(a))
		Expect(w.Pods(a)()).To(HaveLen(1))
	})

	It("ramps a first version over unversioned workers, and waits while it cannot tell", func() {
		e, proxy := proxied()
		DeferCleanup(Must(e.Worker("orders").Queue.StartUnversionedWorker()))
		mend := proxy.Intercept("DescribeTaskQueue", localcluster.Fail(serviceerror.NewInternal("matching is down")))
		w := e.NewWorker("orders", Progressive(Step(30, "1h")))
		w.Await(v1alpha1.ReasonTemporalStateFetchFailed, "matching is down")
		Consistently(w.Routing).Should(And(HaveField("Current", ""), ramping("", 0)))
		mend()
		Eventually(w.Routing).Should(And(HaveField("Current", ""), ramping(w.Status().TargetVersion.BuildID, 30)))
	})

	It("removes a build that was overtaken, unless a workflow is pinned to it", func() {
		w := running().NewWorker("orders")
		a := w.AwaitCurrent()
		b := w.Edit(Build("v2"), manual)
		w.Await(v1alpha1.ReasonWaitingForPromotion)
		run := Must(w.Queue.StartOn(w.Ctx, w.TemporalName(), b, localcluster.PinnedWorkflow))
		Expect(w.Queue.AwaitBuild(w.Ctx, run)).To(Equal(b))
		c := w.Edit(Build("v3", localcluster.EnvNeverPolls, "true"))
		w.Deployment(c)
		d := w.Edit(Build("v4"))

		Eventually(w.Revisions).Should(ConsistOf(a, b, d))
		Consistently(w.Pods(b)).Should(HaveLen(1))
		Expect(w.Queue.Finish(w.Ctx, run)).To(Equal(b))
		Eventually(w.Revisions).Should(ConsistOf(a, d))
	})

	It("names a dropped task queue, until the user says that it is meant", func() {
		e := running()
		orders, mail := e.Namespace+"-orders", e.Namespace+"-mail"
		w := e.NewWorker("orders", Build("v1", localcluster.EnvTaskQueues, orders+","+mail))
		a := w.AwaitCurrent()
		w.Edit(Build("v2", localcluster.EnvTaskQueues, orders))
		w.Await(v1alpha1.ReasonTaskQueuesMissing, mail, "ignoredTaskQueues")
		Expect(w.Routing()).To(HaveField("Current", a))
		Expect(w.Roll(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout.IgnoredTaskQueues = []string{"*-mail"} })).NotTo(Equal(a))

		By("not holding a rollback for a queue that the newer version added")
		w.Roll(Build("v3", localcluster.EnvTaskQueues, orders+","+orders+"-new"))
		w.Roll(Build("v2", localcluster.EnvTaskQueues, orders), func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout.IgnoredTaskQueues = nil })
	})

	It("does not promote Ready Pods that have stopped polling", func() {
		w := running().NewWorker("orders")
		a := w.AwaitCurrent()
		b := w.Edit(Build("v2"), manual)
		w.Await(v1alpha1.ReasonWaitingForPromotion)
		pod := w.Pods(b)()[0]
		w.Run("annotate", "pod", pod, localcluster.AnnotationStopWorker+"=true")
		Eventually(func() (string, error) {
			return w.TemporalCLI("task-queue", "describe", "--namespace", w.TemporalNamespace, "--task-queue", w.Queue.Name, "--legacy-mode", "-o", "json")
		}).WithPolling(time.Second).Should(And(ContainSubstring(a), Not(ContainSubstring(pod))))
		time.Sleep(detectors.FreshFor) // until then the operator may go by a look that still showed the poller

		w.Edit(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout.Strategy = v1alpha1.AllAtOnce })
		w.Await(v1alpha1.ReasonWaitingForPollers, "none of its workers polls", w.Queue.Name)
		Consistently(w.Routing).Should(HaveField("Current", a))
		w.Run("annotate", "pod", pod, localcluster.AnnotationStopWorker+"-")
		Expect(w.AwaitCurrent()).To(Equal(b))
	})

	It("updates a custom Build ID in place", func() {
		custom := func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.UnsafeCustomBuildID = "Release_1.0" }
		w := running().NewWorker("orders", custom)
		Expect(w.AwaitCurrent()).To(Equal("Release_1.0"))
		before := w.Deployment("Release_1.0")
		Expect(w.Roll(Build("v2"))).To(Equal("Release_1.0"))
		after := w.Deployment("Release_1.0")
		Expect(after.UID).To(Equal(before.UID))
		Expect(after.Spec.Template.Spec.Containers[0].Image).To(Equal("worker:v2"))
		Expect(after.Status.UpdatedReplicas).To(Equal(after.Status.Replicas))
		Eventually(w.Revisions).Should(HaveLen(1))
	})

	It("starts no rollout when the same worker is written in another shape", func() {
		w := running().NewWorker("orders")
		a := w.AwaitCurrent()
		pod := w.Pods(a)()[0]
		Expect(w.Roll(func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Deployment = &v1alpha1.DeploymentSpec{Template: *spec.Template, Replicas: new(int32(2)), MinReadySeconds: 1}
			spec.Template, spec.Replicas, spec.DeploymentLabels = nil, nil, map[string]string{"team": "shop"}
		})).To(Equal(a))
		Eventually(w.Pods(a)).Should(And(HaveLen(2), ContainElement(pod)))
		Expect(w.Deployment(a)).To(And(HaveField("Labels", HaveKeyWithValue("team", "shop")), HaveField("Spec.MinReadySeconds", int32(1))))
	})

	It("promotes worker groups as one version, once all of them poll", func() {
		e := running()
		groups := func(tag string, gpuEnv ...string) Option {
			return func(spec *v1alpha1.WorkerDeploymentSpec) {
				spec.Template, spec.Replicas = nil, nil
				spec.WorkerGroups = []v1alpha1.WorkerGroup{
					{Name: "gpu", Deployment: v1alpha1.DeploymentSpec{Template: PodTemplate("gpu", append(gpuEnv, localcluster.EnvTaskQueues, e.Namespace+"-gpu")...)}},
					{Name: "cpu", Deployment: v1alpha1.DeploymentSpec{Template: PodTemplate(tag), Replicas: new(int32(2))}},
				}
			}
		}
		e.Apply(template("scaler", hpa(1, 4)+", workerGroups: [gpu]"))
		w := e.NewWorker("orders", groups("v1", localcluster.EnvNeverPolls, "true"))
		w.Await(v1alpha1.ReasonWaitingForPollers, "no worker of group gpu polls")
		Expect(w.Routing()).To(HaveField("Current", ""))

		b := w.Roll(groups("v2"))
		Expect(b).To(HavePrefix("v2-"))
		Expect(w.Deployments(b)()).To(ConsistOf(
			HaveField("Spec.Template.Labels", HaveKeyWithValue(v1alpha1.LabelWorkerGroup, "cpu")),
			HaveField("Spec.Template.Labels", HaveKeyWithValue(v1alpha1.LabelWorkerGroup, "gpu"))))
		Expect(hpas(w, b)()).To(ConsistOf(HaveField("Spec.ScaleTargetRef.Name", ContainSubstring("gpu"))))
	})

	It("is not stopped by another resource that is bad", func() {
		e := running()
		e.Apply(fmt.Sprintf(`{apiVersion: temporal.io/v1alpha1, kind: WorkerDeployment, metadata: {name: undecodable}, spec: {
			workerOptions: {connectionRef: {name: temporal}, temporalNamespace: %s}, rollout: {strategy: AllAtOnce},
			template: {spec: {containers: [{name: w, image: w, resources: {limits: {cpu: "1e1.5"}}}]}}}}`, e.TemporalNamespace))
		lost := e.NewWorker("lost", func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.ConnectionRef.Name = "nowhere" })
		typo := e.NewWorker("typo", func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.TemporalNamespace = "no-such" })
		w := e.NewWorker("orders")
		a := w.AwaitCurrent()
		e.Worker("undecodable").Await(v1alpha1.ReasonInvalidSpec, "cannot be decoded")
		lost.Await(v1alpha1.ReasonConnectionNotFound, "nowhere")
		typo.Await(v1alpha1.ReasonTemporalStateFetchFailed, "no-such")
		e.Run("delete", "wd", "undecodable", "lost", "typo", "--timeout=60s")

		By("looking after running versions while the spec is one that the API server refuses")
		w.Edit(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Template.Spec.Containers[0].Name = "Not_A_Name" })
		w.Await(v1alpha1.ReasonInvalidSpec, "Not_A_Name")
		Expect(e.Client.Delete(e.Ctx, w.Deployment(a))).To(Succeed())
		Expect(w.Deployment(a).DeletionTimestamp).To(BeNil())
		w.Roll(Build("v3"))
	})

	It("rolls out past the server's cap on versions, and names it when workflows fill it", slow, func(ctx context.Context) {
		temporal := Must(localcluster.StartTemporal(ctx, localcluster.Options{DynamicConfig: map[string]string{"matching.maxVersionsInDeployment": "5"}}))
		DeferCleanup(temporal.Stop)
		handle := shared
		handle.TemporalAddress = temporal.TemporalAddress
		e := NewEnv(handle, localcluster.DefaultNamespace)
		e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: e.TemporalAddress})
		e.RunOperator(localcluster.OperatorOptions{})

		w := e.NewWorker("orders")
		w.AwaitCurrent()
		var pinned []string
		var finishOldest func()
		for build := 2; build <= 10; build++ {
			id := w.Roll(Build(fmt.Sprint("v", build)))
			if build < 6 {
				continue
			}
			run := w.Pin(id)
			if pinned = append(pinned, id); build == 6 {
				finishOldest = func() { Expect(w.Queue.Finish(e.Ctx, run)).To(Equal(id)) }
			}
		}
		w.Edit(Build("v11"))
		w.Await(v1alpha1.ReasonVersionLimitReached, append(pinned, "5 versions")...)
		finishOldest()
		w.AwaitCurrent()
	})
})
