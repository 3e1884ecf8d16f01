package e2e

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

func gated(gate v1alpha1.Gate) Option {
	gate.WorkflowType = localcluster.GateWorkflow
	return func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout.Gate = &gate }
}

func deadline(seconds int32) Option {
	return func(spec *v1alpha1.WorkerDeploymentSpec) { spec.ProgressDeadlineSeconds = &seconds }
}

// health is what a GitOps tool makes of the resource.
func health(w *Worker) kstatus.Status {
	GinkgoHelper()
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindWorkerDeployment))
	Expect(w.Get(w.Name, object)).To(Succeed())
	return Must(kstatus.Compute(object)).Status
}

func awaitStalled(w *Worker, reason string, parts ...string) {
	GinkgoHelper()
	Eventually(w.Condition(v1alpha1.ConditionStalled)).Should(Say(reason, parts...))
	Expect(w.Condition(v1alpha1.ConditionProgressing)()).To(HaveField("Status", metav1.ConditionFalse))
	Expect(health(w)).To(Equal(kstatus.FailedStatus))
}

func gateResults(w *Worker) (results []localcluster.GateResult) {
	GinkgoHelper()
	for _, run := range w.Status().TargetVersion.TestWorkflows {
		var result localcluster.GateResult
		Expect(w.Temporal.GetWorkflow(w.Ctx, run.WorkflowID, run.RunID).Get(w.Ctx, &result)).To(Succeed())
		results = append(results, result)
	}
	return results
}

// stream runs workflows until the spec ends. Some may never close, by design.
func stream(w *Worker) {
	s := w.Queue.Stream(localcluster.StreamOptions{})
	DeferCleanup(func() {
		ctx, cancel := context.WithTimeout(w.Ctx, time.Second)
		defer cancel()
		s.Stop(ctx)
	})
}

var _ = Describe("A gate", func() {
	It("runs on each workflow queue of a first version, which then needs no steps", func() {
		e := running()
		w := e.NewWorker("orders", Build("v1", localcluster.EnvTaskQueues, e.Namespace+"-a,"+e.Namespace+"-b"), Progressive(Step(10, "1h")),
			gated(v1alpha1.Gate{Input: &runtime.RawExtension{Raw: []byte(`{"id":9007199254740993}`)}}),
			// Nothing tells the operator how many queues a first version will register, except that its Pods are available.
			func(spec *v1alpha1.WorkerDeploymentSpec) { spec.MinReadySeconds = 10 })
		a := w.AwaitCurrent()
		Expect(gateResults(w)).To(And(HaveLen(2), HaveEach(And(
			HaveField("BuildID", a), HaveField("Data", BeEquivalentTo(`{"id":9007199254740993}`)), HaveField("Metadata", HaveKeyWithValue("encoding", "json/plain"))))))
	})

	It("takes a Secret as input, and shows it nowhere", func() {
		const secret = "\x08s3cr3t-input"
		e := connected()
		operator := e.RunOperator(localcluster.OperatorOptions{})
		w := e.NewWorker("orders", gated(v1alpha1.Gate{
			Encoding: v1alpha1.EncodingBinaryProtobuf, MessageType: "shop.Probe",
			InputFrom: &v1alpha1.GateInputSource{SecretKeyRef: &corev1.SecretKeySelector{Name: "probe", Key: "input"}},
		}))
		w.Await(v1alpha1.ReasonGateNotStarted, "Secret probe")
		e.Create(&corev1.Secret{Name: "probe", Data: map[string][]byte{"input": []byte(secret)}})
		w.AwaitCurrent()
		Expect(gateResults(w)).To(ConsistOf(And(HaveField("Data", BeEquivalentTo(secret)),
			HaveField("Metadata", map[string]string{"encoding": "binary/protobuf", "messageType": "shop.Probe"}))))
		Expect(operator.Log() + e.Run("get", "wd,events,controllerrevisions,deployments", "-o", "yaml")).NotTo(ContainSubstring("s3cr3t"))
	})

	It("stalls a build that fails it, through a restart with no status, until it is retried or replaced", func() {
		e := connected()
		operator := e.RunOperator(localcluster.OperatorOptions{})
		w := e.NewWorker("orders", gated(v1alpha1.Gate{}))
		a := w.AwaitCurrent()
		Expect(health(w)).To(Equal(kstatus.CurrentStatus))
		b := w.Edit(Build("v2", localcluster.EnvGateFails, "true"))
		Expect(health(w)).NotTo(Equal(kstatus.CurrentStatus))
		awaitStalled(w, v1alpha1.ReasonGateFailed, "Failed", "retry="+b)
		first := w.Status().TargetVersion.TestWorkflows[0].WorkflowID

		operator.Kill()
		e.Run("patch", "wd", "orders", "--subresource=status", "--type=json", `--patch=[{"op":"remove","path":"/status"}]`)
		Expect(health(w)).To(Equal(kstatus.InProgressStatus))
		Expect(operator.Restart()).To(Succeed())
		awaitStalled(w, v1alpha1.ReasonGateFailed, first)

		w.Ask(v1alpha1.VerbRetry, b)
		Eventually(w.Condition(v1alpha1.ConditionStalled)).Should(And(Say(v1alpha1.ReasonGateFailed), Not(Say(v1alpha1.ReasonGateFailed, first))))
		Expect(w.Routing()).To(HaveField("Current", a))
		w.Roll(Build("v3"))
		Eventually(w.Deployments(b)).Should(BeEmpty())
	})

	It("of a step times out, and withdraws the ramp", func() {
		step := Step(25, "1s")
		step.Gate = &v1alpha1.Gate{WorkflowType: "NotRegistered", Timeout: "3s"}
		w := running().NewWorker("orders", Progressive(step))
		a := w.AwaitCurrent()
		b := w.Edit(Build("v2"))
		awaitStalled(w, v1alpha1.ReasonGateFailed, "TimedOut")
		Eventually(w.Routing).Should(And(HaveField("Current", a), ramping("", 0)))
		Expect(w.Events()).To(ContainElement(ContainSubstring("Ramped " + b + " to 25%")))
	})
})

var _ = Describe("Analysis", func() {
	It("withdraws a build that fails its workflows, keeps its Pods, and does not try it again", func() {
		w := running().NewWorker("orders", Progressive(Step(20, "1h")))
		a := w.AwaitCurrent()
		stream(w)
		b := w.Edit(Build("v2", localcluster.EnvFailPercent, "100"))
		awaitStalled(w, v1alpha1.ReasonAnalysisFailed, "At 20%", b)
		Eventually(w.Routing).Should(ramping("", 0))
		Expect(w.Status().TargetVersion.Analysis).To(And(HaveField("Verdict", v1alpha1.VerdictFailing),
			HaveField("Target.Failed", BeNumerically(">", 0)), HaveField("Current", And(HaveField("Started", BeNumerically(">", 0)), HaveField("Failed", BeZero())))))
		Consistently(w.Routing).Should(And(HaveField("Current", a), ramping("", 0)))
		Expect(w.Pods(b)()).To(HaveLen(1))
	})

	It("withdraws a build whose workflows stay Running on a panic", slow, func() {
		w := running().NewWorker("orders", Progressive(Step(50, "1h")))
		w.AwaitCurrent()
		b := w.Edit(Build("v2", localcluster.EnvPanics, "true"))
		Eventually(w.Routing).Should(ramping(b, 50))
		Eventually(func() (*workflowservice.DescribeTaskQueueResponse, error) {
			return w.Temporal.DescribeTaskQueue(w.Ctx, w.Queue.Name, enums.TASK_QUEUE_TYPE_WORKFLOW)
		}).Should(HaveField("VersioningInfo.RampingVersionPercentage", float32(50)))
		for range 80 {
			Must(w.Queue.Start(w.Ctx, localcluster.QuickWorkflow))
		}
		Eventually(w.Condition(v1alpha1.ConditionStalled), 2*Patience).Should(Say(v1alpha1.ReasonAnalysisFailed, "stuck"))
		Eventually(w.Routing).Should(ramping("", 0))
	})

	It("holds while it cannot count, and waits for samples if asked to", func() {
		e, proxy := proxied()
		w := e.NewWorker("orders", Progressive(Step(50, "1s")), func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Rollout.Analysis = &v1alpha1.Analysis{OnInconclusive: v1alpha1.InconclusiveWait, MinSamples: new(int32(5))}
		})
		w.AwaitCurrent()
		mend := proxy.Intercept("CountWorkflowExecutions", localcluster.Fail(serviceerror.NewInternal("visibility is down")))
		b := w.Edit(Build("v2"))
		w.Await(v1alpha1.ReasonAnalysisUnavailable, "visibility is down")
		Expect(w.Routing()).To(ramping("", 0))
		mend()
		w.Await(v1alpha1.ReasonWaitingForSamples, "5 workflows")
		stream(w)
		Expect(w.AwaitCurrent()).To(Equal(b))
	})
})

var _ = Describe("Capacity", func() {
	It("comes before traffic when an autoscaler has grown the current version", func() {
		e, proxy := proxied()
		e.Apply(template("scaler", hpa(1, 10)))
		w := e.NewWorker("orders", Autoscaled, Progressive(Step(25, "1s")))
		a := w.AwaitCurrent()
		e.Run("scale", "deployment", w.Deployment(a).Name, "--replicas=8")
		Eventually(w.Pods(a)).Should(HaveLen(8))

		// What the new version has, and what its scaler must keep, as each routing write goes by.
		type size struct{ ready, floor int32 }
		sizes := make(chan size, 10)
		spec := Must(w.Read()).Spec
		Build("v2")(&spec)
		b := Must(spec.Identify()).BuildID
		for _, method := range []string{"SetWorkerDeploymentRampingVersion", "SetWorkerDeploymentCurrentVersion"} {
			proxy.Intercept(method, func(_ context.Context, _ localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
				defer GinkgoRecover()
				now := size{w.Deployment(b).Status.AvailableReplicas, *hpas(w, b)()[0].Spec.MinReplicas}
				reply, err := forward()
				if err == nil {
					sizes <- now
				}
				return reply, err
			})
		}
		w.Roll(Build("v2"))
		Expect(sizes).To(Receive(Equal(size{2, 2})))
		Expect(sizes).To(Receive(Equal(size{8, 8})))
		Eventually(hpas(w, b)).Should(ConsistOf(HaveField("Spec.MinReplicas", HaveValue(BeEquivalentTo(1)))))
	})

	It("is watched during the ramp: a version that loses its Pods loses its traffic", func() {
		w := running().NewWorker("orders", Progressive(Step(20, "1h")))
		w.AwaitCurrent()
		b := w.Edit(Build("v2"))
		Eventually(w.Routing).Should(ramping(b, 20))
		pod := w.Pods(b)()[0]
		w.Run("annotate", "pod", pod, localcluster.AnnotationUnready+"=true")
		Eventually(w.Routing).Should(ramping("", 0))
		w.Run("annotate", "pod", pod, localcluster.AnnotationUnready+"-")
		Eventually(w.Routing).Should(ramping(b, 20))
	})

	It("is part of Ready for the current version", func() {
		w := running().NewWorker("orders")
		pod := w.Pods(w.AwaitCurrent())()[0]
		w.Run("annotate", "pod", pod, localcluster.AnnotationUnready+"=true")
		w.Await(v1alpha1.ReasonWorkersUnavailable)
		w.Run("annotate", "pod", pod, localcluster.AnnotationUnready+"-")
		w.AwaitCurrent()
	})
})

var _ = Describe("A deadline", func() {
	It("gives the cause, keeps the current version, and lets the next build through", func() {
		e := running()
		w := e.NewWorker("orders", deadline(2))
		a := w.AwaitCurrent()
		for cause, env := range map[string][]string{
			"cannot pull image":   {localcluster.EnvWaitingReason, "ImagePullBackOff"},
			"keeps crashing":      {localcluster.EnvWaitingReason, "CrashLoopBackOff"},
			"cannot be scheduled": {localcluster.EnvUnschedulable, "true"},
			"has polled":          {localcluster.EnvNeverPolls, "true"},
		} {
			w.Edit(Build("bad", env...))
			awaitStalled(w, v1alpha1.ReasonDeadlineExceeded, cause)
		}
		e.Run("create", "quota", "pods", "--hard=pods=1")
		Eventually(func() string { return e.Run("get", "quota", "pods", "-o", "jsonpath={.status.used.pods}") }).ShouldNot(BeEmpty())
		w.Edit(Build("v2"))
		awaitStalled(w, v1alpha1.ReasonDeadlineExceeded, "exceeded quota")
		Expect(w.Routing()).To(HaveField("Current", a))

		e.Run("delete", "quota", "pods")
		w.Roll(Build("v3"))
		Eventually(w.Deployments("")).Should(HaveLen(2))
	})
})

var _ = Describe("A request", func() {
	It("pauses, resumes, approves, aborts, retries and promotes one Build ID, and outlasts its annotation", func() {
		w := running().NewWorker("orders", Progressive(v1alpha1.Step{RampPercentage: 10, RequireApproval: true}, Step(30, "1h"), Step(60, "1h")))
		a := w.AwaitCurrent()
		b := w.Edit(Build("v2"))
		w.Await(v1alpha1.ReasonWaitingForPromotion, "approves step 1")
		w.Ask(v1alpha1.VerbPromote, b)
		Eventually(w.Routing).Should(ramping(b, 30))

		w.Ask(v1alpha1.VerbPause, b+"/from-git")
		w.Await(v1alpha1.ReasonPaused)
		w.Run("annotate", "wd", w.Name, v1alpha1.VerbPause.Annotation()+"-")
		w.Edit(Progressive(Step(30, "1s"), Step(60, "1h")))
		Consistently(w.Routing).Should(ramping(b, 30))
		w.Ask(v1alpha1.VerbResume, b)
		Eventually(w.Routing).Should(ramping(b, 60))

		w.Ask(v1alpha1.VerbAbort, b)
		awaitStalled(w, v1alpha1.ReasonAborted)
		Eventually(w.Routing).Should(And(HaveField("Current", a), ramping("", 0)))
		w.Ask(v1alpha1.VerbRetry, b)
		Eventually(w.Routing).Should(ramping(b, 60))
		w.Ask(v1alpha1.VerbPromoteFull, b+"/from-git")
		Expect(w.AwaitCurrent()).To(Equal(b))

		c := w.Edit(Build("v3"))
		Eventually(w.Routing).Should(ramping(c, 60))
		Consistently(w.Routing).Should(HaveField("Current", b))
	})
})
