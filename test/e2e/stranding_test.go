package e2e

import (
	"context"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	deploymentpb "go.temporal.io/api/deployment/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	temporalclient "go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

const describe = "DescribeWorkerDeployment"

// draining rolls out v2 while a workflow keeps v1 draining. With no sunset delays, any mistake shows at once.
func draining(e *Env, options ...Option) (w *Worker, a string, run temporalclient.WorkflowRun) {
	GinkgoHelper()
	w = e.NewWorker("orders", append([]Option{Sunset("0s", "0s")}, options...)...)
	a = w.AwaitCurrent()
	run = w.Pin(a)
	w.Roll(Build("v2"))
	return w, a, run
}

type summary = deploymentpb.WorkerDeploymentInfo_WorkerDeploymentVersionSummary

func rewriteVersions(edit func([]*summary) []*summary) localcluster.Interceptor {
	return localcluster.Rewrite(func(reply *workflowservice.DescribeWorkerDeploymentResponse) {
		reply.WorkerDeploymentInfo.VersionSummaries = edit(reply.GetWorkerDeploymentInfo().GetVersionSummaries())
	})
}

var _ = Describe("A version that may hold pinned work", func() {
	// No workflow is open in these, so only the operator's doubt keeps the Pods.
	DescribeTable("keeps its Pods while Temporal", func(lie func(a string) localcluster.Interceptor) {
		e, proxy := proxied()
		w := e.NewWorker("orders", Sunset("0s", "0s"))
		a := w.AwaitCurrent()
		pods := w.Pods(a)()
		var stop func()
		promoted := make(chan struct{})
		proxy.Intercept("SetWorkerDeploymentCurrentVersion", func(_ context.Context, _ localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			reply, err := forward()
			if err == nil {
				stop = proxy.Intercept(describe, lie(a))
				close(promoted)
			}
			return reply, err
		})
		b := w.Edit(Build("v2"))
		Eventually(promoted).Should(BeClosed())
		Consistently(w.Pods(a), "30s").Should(Equal(pods))
		Expect(w.Pods(b)()).To(HaveLen(1))
		stop()
		Eventually(w.Deployments(a)).Should(BeEmpty())
	},
		Entry("shows it as neither current nor draining", func(a string) localcluster.Interceptor {
			return rewriteVersions(func(versions []*summary) []*summary {
				for i, v := range versions {
					if v.GetDeploymentVersion().GetBuildId() == a {
						versions[i] = &summary{DeploymentVersion: v.GetDeploymentVersion(), Status: enums.WORKER_DEPLOYMENT_VERSION_STATUS_INACTIVE}
					}
				}
				return versions
			})
		}),
		Entry("leaves it out of the listing", func(a string) localcluster.Interceptor {
			return rewriteVersions(func(versions []*summary) []*summary {
				return slices.DeleteFunc(versions, func(v *summary) bool { return v.GetDeploymentVersion().GetBuildId() == a })
			})
		}),
		Entry("answers NotFound for the whole deployment", func(string) localcluster.Interceptor {
			return localcluster.Fail(serviceerror.NewNotFound("no Worker Deployment found with name orders"))
		}),
	)

	It("keeps its Pods for its workflows, and no longer, when Temporal calls it Draining for good", func() {
		e, proxy := proxied()
		w, a, run := draining(e)
		lastChecked := timestamppb.New(time.Now().Add(-time.Hour))
		proxy.Intercept(describe, rewriteVersions(func(versions []*summary) []*summary {
			for _, v := range versions {
				if v.GetDeploymentVersion().GetBuildId() == a {
					v.Status, v.LastDeactivationTime = enums.WORKER_DEPLOYMENT_VERSION_STATUS_DRAINING, lastChecked
					v.DrainageInfo = &deploymentpb.VersionDrainageInfo{Status: enums.VERSION_DRAINAGE_STATUS_DRAINING, LastCheckedTime: lastChecked}
				}
			}
			return versions
		}))
		Eventually(w.Events).Should(ContainElement(HavePrefix("Wake")))
		Expect(w.Queue.Finish(w.Ctx, run)).To(Equal(a))
		Eventually(w.Revisions).Should(ConsistOf(w.AwaitCurrent()))
	})

	It("gets its Pods back, whatever is scaled or deleted", func() {
		w, a, run := draining(running())
		for _, damage := range [][]string{
			{"scale", "deployment", "--replicas=0"},
			{"delete", "deployment"},
			{"delete", "controllerrevision,deployment"},
		} {
			before := w.Pods(a)()
			w.Run(append(damage, "-l", v1alpha1.LabelBuildID+"="+a)...)
			if damage[0] == "scale" { // it may be scaled up again before its Pod has gone
				Eventually(func(g Gomega) {
					d := w.Deployment(a)
					g.Expect(d.Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
					g.Expect(d.Status).To(And(HaveField("ObservedGeneration", d.Generation), HaveField("AvailableReplicas", int32(1))))
				}).Should(Succeed())
				continue
			}
			Eventually(w.Pods(a)).Should(And(HaveLen(1), Not(Equal(before))))
		}
		Expect(w.Queue.Finish(w.Ctx, run)).To(Equal(a))
	})

	It("is rebuilt from its Deployment when its revision is lost while the operator is down", func() {
		e := connected()
		operator := e.RunOperator(localcluster.OperatorOptions{})
		w, a, run := draining(e)
		pods := w.Pods("")()
		operator.Kill()
		e.Run("delete", "controllerrevisions", "--all")
		Expect(operator.Restart()).To(Succeed())
		Eventually(w.Revisions).Should(HaveLen(2))
		Consistently(w.Pods("")).Should(Equal(pods))
		Expect(w.Queue.Finish(w.Ctx, run)).To(Equal(a))
		Eventually(w.Revisions).Should(HaveLen(1))
	})

	It("wakes when a workflow is pinned to it at zero Pods, and its deletion clock restarts", func() {
		w := running().NewWorker("orders", Sunset("0s", "20s"))
		a := w.AwaitCurrent()
		w.Roll(Build("v2"))
		Eventually(w.Pods(a)).Should(BeEmpty())
		run := Must(w.Queue.StartOn(w.Ctx, w.TemporalName(), a, localcluster.PinnedWorkflow))
		Eventually(w.Pods(a)).Should(HaveLen(1))
		Consistently(w.Pods(a), "20s").Should(HaveLen(1))
		Expect(w.Queue.Finish(w.Ctx, run)).To(Equal(a))
		Eventually(w.Pods(a)).Should(BeEmpty())
		Consistently(w.Deployments(a), "5s").Should(HaveLen(1))
		Eventually(w.Deployments(a)).Should(BeEmpty())
	})

	It("drains with drainingDeployment.replicas, and never with none", func() {
		replicas := func(draining int32) Option {
			return func(spec *v1alpha1.WorkerDeploymentSpec) {
				spec.Replicas, spec.DrainingDeployment = new(int32(3)), &v1alpha1.DrainingDeployment{Replicas: &draining}
			}
		}
		w, a, run := draining(running(), replicas(2))
		Eventually(w.Pods(a)).Should(HaveLen(2))
		b := w.Edit(replicas(0))
		Eventually(w.Pods(a)).Should(HaveLen(1))
		Expect(w.Pods(b)()).To(HaveLen(3))
		Expect(w.Queue.Finish(w.Ctx, run)).To(Equal(a))
	})

	It("loses no Pod in a 90 s outage, after which the rollout resumes", slow, func() {
		e, proxy := proxied()
		w, a, run := draining(e)
		c := w.Edit(Build("v3"), Progressive(Step(50, "10s")))
		Eventually(w.Routing).Should(ramping(c, 50))
		pods := w.Pods("")()
		proxy.Cut()
		w.Await(v1alpha1.ReasonTemporalStateFetchFailed)
		Consistently(w.Pods(""), 90*time.Second, time.Second).Should(ContainElements(pods))
		proxy.Restore()
		Expect(w.AwaitCurrent()).To(Equal(c))
		Expect(w.Queue.Finish(w.Ctx, run)).To(Equal(a))
	})

	It("does not hold up others when its record can never be deleted", func() {
		e, proxy := proxied()
		w := e.NewWorker("orders", Sunset("0s", "0s"))
		a := w.AwaitCurrent()
		proxy.Intercept("DeleteWorkerDeploymentVersion", func(_ context.Context, call localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			var request workflowservice.DeleteWorkerDeploymentVersionRequest
			if err := call.Decode(&request); err != nil || request.GetDeploymentVersion().GetBuildId() == a {
				return nil, serviceerror.NewInternal("this record is corrupt")
			}
			return forward()
		})
		w.Roll(Build("v2"))
		c := w.Roll(Build("v3"))
		Eventually(w.Revisions).Should(ConsistOf(a, c))
		Eventually(w.Condition(v1alpha1.ConditionDegraded)).Should(Say(v1alpha1.ReasonCleanupFailed, a, "corrupt"))
		w.Await(v1alpha1.ReasonRolloutComplete)
	})
})
