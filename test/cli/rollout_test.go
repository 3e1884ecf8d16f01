package cli_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/diff"
	"github.com/shiftwork-operator/shiftwork/internal/cli/status"
	"github.com/shiftwork-operator/shiftwork/internal/cli/steer"
	"github.com/shiftwork-operator/shiftwork/internal/jsontree"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

type items[T any] struct{ Items []T }

var _ = Describe("With an operator", Ordered, func() {
	const steps = "rollout: {strategy: Progressive, steps: [{rampPercentage: 10, pauseDuration: 1h}, {rampPercentage: 50, requireApproval: true}, {rampPercentage: 80, pauseDuration: 1h}]}"
	var (
		u, reader      user
		orders, mixed  *Worker
		v1, v2, groups string
	)
	written := strings.Replace(worker("custom", allAtOnce, "replicas: 1", pods("v1")), "temporalNamespace", "unsafeCustomBuildID: fixed, temporalNamespace", 1)
	ordersAt := func(tag string) string { return worker("orders", steps, pods(tag)) }
	rendered := func(documents ...string) []unstructured.Unstructured {
		GinkgoHelper()
		return asJSON[items[unstructured.Unstructured]](u, 0, "render", "-f", file(documents...)).Items
	}

	BeforeAll(func() {
		u = newUser()
		u.RunOperator(localcluster.OperatorOptions{})
		reader = u.allowedTo("get,list", "workerdeployments,workerresourcetemplates,connections,deployments,controllerrevisions,horizontalpodautoscalers")
		orders, mixed = u.Worker("orders"), u.Worker("mixed")
		groups = "workerGroups: [{name: b, deployment: {replicas: 1, " + pods("b1") + "}}, {name: a, deployment: {replicas: 1, " + pods("a1") + "}}]"
		u.Apply(worker("mixed", allAtOnce, groups))
		u.Run("create", "-f", file(written)) // with no record of a last apply
	})

	It("previews a first version, which then gets the Build ID and the objects that render gave", func() {
		manifests := []string{ordersAt("v1"), hpa("hpa", 4), connection(cluster.TemporalAddress)}
		objects := rendered(manifests...)
		v1 = objects[0].GetLabels()[v1alpha1.LabelBuildID]
		Expect(reader.run(1, "diff", "-f", file(manifests...))).To(containing("/orders is new", "Starts a new version, "+v1+".", "Cut version "+v1))

		u.Run("apply", "-f", file(manifests...))
		Expect(u.run(0, "status", "wd/orders", "--watch")).To(ContainSubstring(v1 + " is current."))
		Expect(orders.Routing()).To(HaveField("Current", v1))
		Expect(reader.run(0, "status", "orders")).To(And(ContainSubstring("✔ Ready"), Not(ContainSubstring("!"))))
		Expect(objects).To(HaveLen(2))
		for _, object := range objects {
			live := &unstructured.Unstructured{}
			live.SetGroupVersionKind(object.GroupVersionKind())
			Expect(u.Get(object.GetName(), live)).To(Succeed())
			Expect(jsontree.Covers(live.Object, object.Object)).To(BeTrue(), "rendered %v, live %v", object, live)
		}
		Expect(reader.run(0, "diff", "-f", file(manifests...))).To(BeEmpty())
	})

	It("reads the output of kubectl get as it reads the files", func() {
		exported := u.Run("get", "wd/orders", "wrt/hpa", "connection/temporal", "-o", "yaml", "--show-managed-fields")
		Expect(rendered(exported)).To(Equal(rendered(ordersAt("v1"), hpa("hpa", 4), connection(cluster.TemporalAddress))))
		Expect(reader.run(0, "diff", "-f", file(exported))).To(BeEmpty())
	})

	It("tells which fields start a version, and what else the operator would do, with no write", func() {
		watched, proxy := reader.counted()
		changed := asJSON[items[diff.Item]](watched, 1, "diff", "-f", file(worker("orders", steps, pods("v2"), "minReadySeconds: 1"))).Items
		Expect(changed).To(HaveLen(1))
		rollout := changed[0].Rollout
		v2 = rollout.To
		Expect(*rollout).To(And(HaveField("Effect", diff.NewVersion), HaveField("From", v1)))
		Expect(rollout.Causes).To(ConsistOf(And(HaveField("Path", "spec.template.spec.containers[0].image"), HaveField("From", "worker:v1"), HaveField("To", "worker:v2"))))
		Expect(changed[0].Fields).To(ConsistOf(HaveField("Path", "spec.minReadySeconds")))
		Expect(rollout.Changes).To(ContainElement(HaveField("Type", "Cut")))

		Expect(watched.run(1, "diff", "-f", file(strings.Replace(ordersAt("v1"), "spec: {containers: [{", "metadata: {labels: {a: b}}, spec: {containers: [{args: [c], ", 1)))).To(
			And(containing("spec.template.metadata.labels", "containers[0].args"), Not(ContainSubstring("also changes"))))
		Expect(watched.run(1, "diff", "-f", file(hpa("hpa", 9)))).To(containing("maxReplicas: 4 → 9", "Starts no new version.", "HorizontalPodAutoscaler", "is out of date"))
		Expect(watched.run(1, "diff", "-f", file(connection("elsewhere:7233")))).To(containing(`→ "elsewhere:7233"`, "/orders\n", "Deployment orders-v1"))
		Expect(watched.run(2, "diff", "-f", file(hpa("second", 9)))).To(ContainSubstring(`already has an autoscaler, from template "hpa"`))
		Expect(watched.run(2, "diff", "-f", file(strings.Replace(ordersAt("v1"), "temporalNamespace: default", "temporalNamespace: other", 1)))).To(ContainSubstring("temporalNamespace cannot be changed"))
		Expect(proxy.Requests().Total()).To(BeNumerically(">", 0))
		Expect(proxy.Writes()).To(BeEmpty())
	})

	It("refuses at once a request that could have no effect", func() {
		Expect(u.run(1, "abort", "orders")).To(containing("no effect", "already current", "kubectl shiftwork undo orders"))
		Expect(u.run(1, "undo", "orders")).To(ContainSubstring("no earlier version"))
		Expect(Must(orders.Read()).Annotations).NotTo(HaveKey(v1alpha1.VerbAbort.Annotation()))
	})

	It("pauses a version before it is cut, and then steers it step by step", func() {
		Expect(u.run(0, "pause", "orders", "--build-id", v2)).To(ContainSubstring("the request waits for it"))
		u.Apply(ordersAt("v2"))
		watch := u.start("status", "orders", "--watch")
		orders.Await(v1alpha1.ReasonPaused)
		Eventually(watch).Should(gbytes.Say("kubectl shiftwork resume orders -n " + u.Namespace))

		Expect(u.run(0, "resume", "orders")).To(ContainSubstring("Resumed the rollout of " + v2))
		orders.Await(v1alpha1.ReasonRamping, "10%")
		report := asJSON[status.Overview](reader, 0, "status", "orders")
		Expect(report.Versions).To(HaveExactElements(
			And(HaveField("BuildID", v2), HaveField("Percent", BeEquivalentTo(10)), HaveField("Attached", ConsistOf(HaveField("Kind", "HorizontalPodAutoscaler")))),
			And(HaveField("BuildID", v1), HaveField("Percent", BeEquivalentTo(90)), HaveField("Groups", ConsistOf(HaveField("Ready", BeEquivalentTo(1)))))))
		Expect(report.Notices).To(BeEmpty())
		Expect(report.Steps[0]).To(And(HaveField("State", status.StepActive), HaveField("EndsAt", Not(BeNil()))))

		Expect(u.run(0, "promote", "orders")).To(ContainSubstring("Moving " + v2 + " on by one step"))
		Eventually(orders.Routing).Should(HaveField("Percent", BeEquivalentTo(50)))
		Eventually(watch).Should(gbytes.Say(v2 + ": Ramping, 50% of new work"))

		Expect(u.run(0, "abort", "orders")).To(ContainSubstring("Aborted the rollout of " + v2))
		output := finish(watch, 2)
		Expect(output).To(containing("kubectl shiftwork retry orders", "has stalled (Aborted)"))
		Expect(output).NotTo(ContainSubstring("\x1b"))
		Expect(strings.Count(output, "NEW WORK")).To(BeNumerically("<=", 1))
		Eventually(orders.Routing).Should(HaveField("Ramping", ""))
	})

	It("retries, and a watch that follows does not end on the old failure", func() {
		Expect(u.run(1, "promote", "orders")).To(containing("no effect", "kubectl shiftwork retry orders"))
		u.run(0, "retry", "orders")
		watch := u.start("status", "orders", "--watch")
		u.run(0, "promote", "orders", "--full")
		finish(watch, 0)
		Expect(orders.Routing()).To(HaveField("Current", v2))
	})

	It("lists the history, and returns to the version before", func() {
		Expect(asJSON[items[steer.Record]](reader, 0, "history", "orders").Items).To(HaveExactElements(
			And(HaveField("BuildID", v2), HaveField("Target", true), HaveField("Changes", ConsistOf(HaveField("To", "worker:v2")))),
			HaveField("BuildID", v1)))
		Expect(reader.run(1, "diff", "-f", file(ordersAt("v1")))).To(And(ContainSubstring("Returns to version "+v1), Not(ContainSubstring("Ramped"))))
		Expect(u.run(1, "undo", "orders", "--to", "v0")).To(ContainSubstring(`no stored version "v0"`))

		u.Run("annotate", "wd", "orders", "argocd.argoproj.io/tracking-id=shop")
		Expect(u.run(0, "undo", "orders")).To(containing("to version "+v1, "Argo CD manages orders"))
		u.run(0, "status", "orders", "--watch")
		Expect(orders.Routing()).To(HaveField("Current", v1))
	})

	It("restarts every group as a new version, and leaves the rest of the spec as it was written", func() {
		first := mixed.AwaitCurrent()
		Expect(rendered(worker("mixed", allAtOnce, groups))[0].GetLabels()).To(HaveKeyWithValue(v1alpha1.LabelBuildID, first))
		Expect(u.run(0, "restart", "mixed", "--dry-run")).To(ContainSubstring("(dry run)"))
		Expect(Must(mixed.Read()).Generation).To(BeEquivalentTo(1))

		output := u.run(0, "restart", "mixed")
		second := Must(Must(mixed.Read()).Spec.Identify()).BuildID
		Expect(second).NotTo(Equal(first))
		Expect(output).To(ContainSubstring("as version " + second))
		Eventually(mixed.Deployments(second)).Should(And(HaveLen(2), HaveEach(HaveField("Spec.Template.Annotations", HaveKey("shiftwork.io/restartedAt")))))
		Expect(u.Run("get", "wd", "mixed", "-o", "jsonpath={.spec..requests.cpu}")).To(Equal("0.5 0.5"))

		By("showing that kubectl apply would replace the groups, and so undo the restart")
		Expect(reader.run(1, "diff", "-f", file(worker("mixed", allAtOnce, groups)))).To(containing("Returns to version "+first, "restartedAt"))

		u.run(0, "undo", "mixed", "--to", first)
		Expect(Must(mixed.Read()).Spec.Identify()).To(HaveField("BuildID", first))
	})

	It("says that a custom Build ID is updated in place", func() {
		custom := u.Worker("custom")
		custom.AwaitCurrent()
		Expect(reader.run(1, "diff", "-f", file(strings.Replace(written, "worker:v1", "worker:v2", 1)))).To(ContainSubstring("Replaces the Pods of fixed in place"))
		Expect(u.run(0, "restart", "custom")).To(ContainSubstring("in place"))
		Eventually(custom.Deployments("fixed")).Should(ConsistOf(HaveField("Spec.Template.Annotations", HaveKey("shiftwork.io/restartedAt"))))
		By("keeping the restart, as an apply would")
		Expect(reader.run(0, "diff", "-f", file(written))).To(BeEmpty())
	})

	It("completes verbs, names and Build IDs for kubectl", func() {
		complete := func(words ...string) string {
			return finish(u.kubectl(append([]string{"__complete", "shiftwork"}, words...)...), 0)
		}
		Expect(complete("pro")).To(HavePrefix("promote\t"))
		Expect(complete("status", "-n", u.Namespace, "or")).To(HavePrefix("orders\n:4"))
		Expect(complete("undo", "orders", "-n", u.Namespace, "--to", "v2")).To(HavePrefix(v2 + "\t"))
	})
})
