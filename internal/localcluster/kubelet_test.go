package localcluster_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	commonpb "go.temporal.io/api/common/v1"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

var _ = Describe("The stand-in kubelet", func() {
	var a app
	BeforeEach(func() { a = newApp() })

	It("runs each build's workflows, pinned or upgrading", func(ctx SpecContext) {
		v1 := createPod(ctx, a.podSpec("v1"))
		createPod(ctx, a.podSpec("v2"))
		a.promote(ctx, "v1")
		pinned, upgrading := must(a.Start(ctx, localcluster.PinnedWorkflow)), must(a.Start(ctx, localcluster.AutoUpgradeWorkflow))
		Expect(a.AwaitBuild(ctx, pinned)).To(Equal("v1"))
		Expect(a.AwaitBuild(ctx, upgrading)).To(Equal("v1"))
		Expect(must(temporal.DescribeTaskQueue(ctx, a.Name, enumspb.TASK_QUEUE_TYPE_WORKFLOW)).GetPollers()).
			To(ContainElement(HaveField("Identity", "1@"+string(v1)+"@")))

		a.promote(ctx, "v2")
		Eventually(ctx, a.RunQuick).Should(Equal("v2"))
		Expect(a.Finish(ctx, pinned)).To(Equal("v1"))
		Expect(a.Finish(ctx, upgrading)).To(Equal("v2"))
	}, specTimeout)

	It("follows annotations on a running Pod", func(ctx SpecContext) {
		pod := createPod(ctx, a.podSpec("v1"))
		run := a.startOn(ctx, "v1", localcluster.PinnedWorkflow)
		Eventually(ctx, pod.workerStarted).ShouldNot(BeEmpty())

		pod.annotate(localcluster.AnnotationStopWorker + "=true")
		Eventually(ctx, pod.workerStarted).Should(BeEmpty())
		Expect(pod.ready()).To(BeTrue())
		Expect(a.Signal(ctx, run)).To(Succeed())
		brief, cancel := context.WithTimeout(ctx, 1500*time.Millisecond)
		defer cancel()
		Expect(localcluster.Result(brief, run)).Error().To(HaveOccurred())

		pod.annotate(localcluster.AnnotationUnready + "=true")
		Eventually(ctx, pod.ready).Should(BeFalse())
		pod.annotate(localcluster.AnnotationStopWorker + "-")
		Expect(localcluster.Result(ctx, run)).To(Equal("v1"))
	}, specTimeout)

	It("stops a worker when its Pod goes", func(ctx SpecContext) {
		proxy := startProxy(localcluster.TemporalProxyOptions{})
		must(cluster.Kubectl("run", "short-lived", "--image=worker", "--env=TEMPORAL_ADDRESS="+proxy.Address,
			"--env=TEMPORAL_DEPLOYMENT_NAME="+a.deployment, "--env=TEMPORAL_WORKER_BUILD_ID=v1"))
		Eventually(ctx, proxy.WorkerCalls).Should(HaveKey("PollWorkflowTaskQueue"))
		must(cluster.Kubectl("delete", "pod", "short-lived"))
		Eventually(ctx, proxy.OpenConnections).Should(BeZero())
	}, specTimeout)

	It("delays, withholds or ends polling while the Pod is Ready", func(ctx SpecContext) {
		silent := createPod(ctx, a.podSpec("silent", localcluster.EnvNeverPolls, "true"))
		created := time.Now()
		slow := createPod(ctx, a.podSpec("slow", localcluster.EnvBootDelay, "1s"))
		brief := createPod(ctx, a.podSpec("brief", localcluster.EnvStopAfterRegistering, "true", localcluster.EnvTaskQueues, a.Name+", second"))

		Eventually(ctx, slow.workerStarted).ShouldNot(BeEmpty())
		Expect(time.Parse(time.RFC3339, slow.workerStarted())).To(BeTemporally(">=", created.Add(time.Second)))
		a.startOn(ctx, "brief", localcluster.QuickWorkflow)
		a.Name = "second"
		a.startOn(ctx, "brief", localcluster.QuickWorkflow)
		Eventually(ctx, brief.workerStarted).Should(BeEmpty())
		Expect(brief.ready()).To(BeTrue())
		Expect(silent.ready()).To(BeTrue())
		Expect(silent.workerStarted()).To(BeEmpty())
	}, specTimeout)

	DescribeTable("says why a Pod is not ready",
		func(ctx SpecContext, name, value string, status OmegaMatcher) {
			pod := createPod(ctx, a.podSpec("v1", name, value))
			Eventually(ctx, func() corev1.PodStatus { return pod.get().Status }).Should(status)
			Expect(pod.ready()).To(BeFalse())
		},
		Entry("image pull", localcluster.EnvWaitingReason, "ImagePullBackOff", waitingFor("ImagePullBackOff"), specTimeout),
		Entry("crash loop", localcluster.EnvWaitingReason, "CrashLoopBackOff", waitingFor("CrashLoopBackOff"), specTimeout),
		Entry("a mistyped behaviour", localcluster.EnvBootDelay, "soon", waitingFor("CreateContainerConfigError"), specTimeout),
		Entry("no node", localcluster.EnvUnschedulable, "true", HaveField("Conditions", ConsistOf(HaveField("Reason", "Unschedulable"))), specTimeout),
	)

	It("accepts only loopback addresses", func() {
		Expect(localcluster.RequireLoopback("temporal.example.com:7233")).To(MatchError(ContainSubstring("only loopback")))
		Expect(localcluster.RequireLoopback("localhost:7233")).To(Succeed())
	})

	It("returns a gate's payload as it came, or fails the gate", func(ctx SpecContext) {
		createPod(ctx, a.podSpec("good"))
		createPod(ctx, a.podSpec("bad", localcluster.EnvGateFails, "true"))
		input := converter.NewRawValue(&commonpb.Payload{Data: []byte{0, 1}, Metadata: map[string][]byte{"encoding": []byte("binary/protobuf")}})

		var with, without localcluster.GateResult
		Expect(a.startOn(ctx, "good", localcluster.GateWorkflow, input).Get(ctx, &with)).To(Succeed())
		Expect(with).To(Equal(localcluster.GateResult{BuildID: "good", Data: []byte{0, 1}, Metadata: map[string]string{"encoding": "binary/protobuf"}}))
		Expect(a.startOn(ctx, "good", localcluster.GateWorkflow).Get(ctx, &without)).To(Succeed())
		Expect(without.Data).To(BeEmpty())
		Expect(a.startOn(ctx, "bad", localcluster.GateWorkflow).Get(ctx, nil)).To(MatchError(ContainSubstring("gate of build bad failed")))
	}, specTimeout)

	It("fails a share of a build's workflows", func(ctx SpecContext) {
		createPod(ctx, a.podSpec("v1", localcluster.EnvFailPercent, "50"))
		a.promote(ctx, "v1")
		stream := a.Stream(localcluster.StreamOptions{Interval: 20 * time.Millisecond, MaxOpen: 5})
		Eventually(ctx, stream.Closed).Should(BeNumerically(">=", 40))
		report := stream.Stop(ctx)
		Expect(report.Failed).To(BeNumerically(">", 0))
		Expect(report.Completed["v1"]).To(And(BeNumerically(">", 0), Equal(report.Started-report.Failed)))
	}, specTimeout)

	It("reports as lost the workflows that no worker takes", func(ctx SpecContext) {
		stream := a.Stream(localcluster.StreamOptions{Interval: time.Millisecond, MaxOpen: 3})
		Eventually(ctx, func() (string, error) {
			return cluster.TemporalCLI("workflow", "count", "--namespace="+temporalNamespace, "--query=TaskQueue='"+a.Name+"'")
		}).Should(ContainSubstring("Total: 3"))
		ended, cancel := context.WithCancel(ctx)
		cancel()
		Expect(stream.Stop(ended).Lost).To(HaveLen(3))
	}, specTimeout)

	DescribeTable("breaks the workflow tasks of an upgrading workflow",
		func(ctx SpecContext, setting string, cause enumspb.WorkflowTaskFailedCause) {
			createPod(ctx, a.podSpec("v1"))
			createPod(ctx, a.podSpec("v2", setting, "true"))
			a.promote(ctx, "v1")
			run := must(a.Start(ctx, localcluster.AutoUpgradeWorkflow))
			must(a.AwaitBuild(ctx, run))
			a.promote(ctx, "v2")
			Eventually(ctx, func() (string, error) {
				queue, err := temporal.DescribeTaskQueue(ctx, a.Name, enumspb.TASK_QUEUE_TYPE_WORKFLOW)
				return queue.GetVersioningInfo().GetCurrentDeploymentVersion().GetBuildId(), err
			}).Should(Equal("v2"))
			Expect(a.Signal(ctx, run)).To(Succeed())
			Eventually(ctx, taskFailures).WithArguments(run).Should(ContainElement(cause))
		},
		Entry("by a panic", localcluster.EnvPanics, enumspb.WORKFLOW_TASK_FAILED_CAUSE_WORKFLOW_WORKER_UNHANDLED_FAILURE, specTimeout),
		Entry("by nondeterminism", localcluster.EnvNondeterministic, enumspb.WORKFLOW_TASK_FAILED_CAUSE_NON_DETERMINISTIC_ERROR, specTimeout),
	)

	It("has its workflows run by an unversioned worker", func(ctx SpecContext) {
		DeferCleanup(must(a.StartUnversionedWorker()))
		Expect(a.RunQuick(ctx)).To(Equal(localcluster.UnversionedBuild))
	}, specTimeout)
})

func waitingFor(reason string) OmegaMatcher {
	return HaveField("ContainerStatuses", ConsistOf(HaveField("State.Waiting.Reason", reason)))
}

func taskFailures(ctx context.Context, run client.WorkflowRun) (causes []enumspb.WorkflowTaskFailedCause) {
	history := temporal.GetWorkflowHistory(ctx, run.GetID(), "", false, enumspb.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for history.HasNext() {
		if failed := must(history.Next()).GetWorkflowTaskFailedEventAttributes(); failed != nil {
			causes = append(causes, failed.GetCause())
		}
	}
	return causes
}
