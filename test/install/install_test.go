package install_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
	"github.com/shiftwork-operator/shiftwork/test/install/release"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
)

const scaler = `{apiVersion: temporal.io/v1alpha1, kind: WorkerResourceTemplate, metadata: {name: scaler}, spec: {workerDeploymentRef: {name: orders},
	template: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {minReplicas: %d, maxReplicas: %d}}}}`

func fromYAML(fields string) Option {
	return func(spec *v1alpha1.WorkerDeploymentSpec) {
		Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), (*plainSpec)(spec))).To(Succeed())
	}
}

// plainSpec decodes over what is there.
type plainSpec v1alpha1.WorkerDeploymentSpec

// olderChart is a copy of the chart in which WorkerDeployment lacks a short name.
func olderChart() string {
	dir := filepath.Join(GinkgoT().TempDir(), "chart")
	Expect(os.CopyFS(dir, os.DirFS(InRepo("config")))).To(Succeed())
	path := filepath.Join(dir, "crd/bases/temporal.io_workerdeployments.yaml")
	Expect(os.WriteFile(path, []byte(strings.Replace(string(Must(os.ReadFile(path))), "    - wdeployment\n", "", 1)), 0o600)).To(Succeed())
	return dir
}

var _ = Describe("An installation", Ordered, func() {
	var (
		s                site
		chart            *release.Release
		leader, follower *release.Replica
		e                *Env
		orders           *Worker
		values           string
	)
	shortNames := func() string {
		return Must(s.Kubectl("get", "crd/workerdeployments.temporal.io", "-o=jsonpath={.spec.names.shortNames}"))
	}
	holder := func() (string, error) { return chart.Get("lease/shiftwork", "-o=jsonpath={.spec.holderIdentity}") }
	token := func(account string) string {
		return strings.TrimSpace(Must(s.Kubectl("create", "token", account, "-n", chart.Namespace)))
	}
	var reader string
	metricsOf := func(replica *release.Replica) func() (string, error) {
		return func() (string, error) {
			return release.Fetch("https://"+replica.Addresses["metrics"]+"/metrics", reader)
		}
	}
	series := func(name, labels string) string {
		return fmt.Sprintf(`(?m)^shiftwork_%s\{%s.*worker_namespace="%s"\}`, name, labels, e.Namespace)
	}
	health := func(kind, name string) func() string {
		return func() string {
			object := &unstructured.Unstructured{}
			object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
			Expect(e.Get(name, object)).To(Succeed())
			return argoHealth(object)
		}
	}
	workerHealth := func(name string) func() string { return health(v1alpha1.KindWorkerDeployment, name) }

	BeforeAll(func(ctx context.Context) {
		s = startSite(ctx)
		chart = release.New(s.Handle, "shiftwork", "shiftwork-system")
		values = release.Values(fmt.Sprintf(`
		metrics: {readers: [{name: prometheus, namespace: shiftwork-system}]}
		plugins:
		  - {name: sidecar, image: plugins, path: /sidecar, sha256: %q, parameters: {name: agent, image: "agent:1"}}
		  - {name: broken, image: plugins, path: /targetref, sha256: %[1]q}`, release.Checksum("sidecar")))
		chart.ApplyChart(olderChart(), values)
		Must(s.Kubectl("wait", "crd", "--all", "--for=condition=Established"))
		Must(s.Kubectl("create", "serviceaccount", "prometheus", "-n", chart.Namespace))
		reader = token("prometheus")
		leader = chart.Run("shiftwork")
		Eventually(holder).ShouldNot(BeEmpty())
		follower = chart.Run("shiftwork")
		chart.Service.RouteTo(follower)
		e = NewEnv(s.Handle, localcluster.DefaultNamespace)
	})

	It("has two Pods that the restricted Pod Security level admits", func() {
		Eventually(func() []string { return strings.Fields(Must(chart.Get("pods", "-o=name"))) }).Should(HaveLen(2))
	})

	It("upgrades its CRDs, keeps its certificate, and fits Helm's release Secret", func() {
		certificate := func() string { return Must(chart.Get("secret/shiftwork-webhook", "-o=jsonpath={.data}")) }
		before := certificate()
		Expect(shortNames()).NotTo(ContainSubstring("wdeployment"))
		chart.Apply(values)
		Expect(shortNames()).To(ContainSubstring("wdeployment"))
		Expect(certificate()).To(Equal(before))
		stored := Must(base64.StdEncoding.DecodeString(Must(chart.Get("secret/sh.helm.release.v1.shiftwork.v2", "-o=jsonpath={.data.release}"))))
		AddReportEntry("bytes in the release Secret", len(stored))
		Expect(len(stored)).To(BeNumerically("<", 1<<19), "half of a Secret's limit")
	})

	It("rolls a worker out as its ServiceAccount, and Argo CD's health check follows", func() {
		e.Apply(fmt.Sprintf(scaler, 1, 3))
		Eventually(health(v1alpha1.KindWorkerResourceTemplate, "scaler")).Should(HavePrefix("Progressing: WorkerDeployment orders does not exist"))
		orders = e.NewWorker("orders", Autoscaled, Sunset("0s", "0s"), fromYAML("transformers: [{name: sidecar}]"))
		Eventually(workerHealth("orders")).Should(MatchRegexp("^Progressing: .*Connection temporal"))
		e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: e.TemporalAddress})
		a := orders.AwaitCurrent()
		Expect(workerHealth("orders")()).To(Equal("Healthy: " + a + " is current."))
		Expect(orders.Deployment(a).Spec.Template.Spec.Containers).To(ContainElement(HaveField("Image", "agent:1")))
		uid := Must(s.Kubectl("get", "namespace", chart.Namespace, "-o=jsonpath={.metadata.uid}"))
		Expect(orders.Routing()).To(HaveField("Manager", "shiftwork/shiftwork-system/"+uid))

		// These have no workers, and are left for the specs that follow.
		e.NewWorker("stuck", Build("v1", localcluster.EnvWaitingReason, "ImagePullBackOff"), fromYAML("progressDeadlineSeconds: 1"))
		e.Apply(fmt.Sprintf(`{apiVersion: temporal.io/v1alpha1, kind: ClusterConnection, metadata: {name: down}, spec: {hostPort: "127.0.0.1:%d"}}`, Must(localcluster.FreePort())))
		e.NewWorker("cut-off", Build("v1", localcluster.EnvNeverPolls, "true"), fromYAML("workerOptions: {connectionRef: {kind: ClusterConnection, name: down}}"))
		e.NewWorker("held", fromYAML("transformers: [{name: broken}]"))

		e.Run("create", "configmap", "gate", "--from-literal=input=1")
		e.Run("create", "secret", "generic", "gate", "--from-literal=input=2")
		e.Apply(fmt.Sprintf(scaler, 1, 4))
		b := orders.Edit(Build("v2"), fromYAML(`rollout: {strategy: Progressive, gate: {workflowType: Gate, inputFrom: {configMapKeyRef: {name: gate, key: input}}},
			steps: [{rampPercentage: 20, requireApproval: true, gate: {workflowType: Gate, inputFrom: {secretKeyRef: {name: gate, key: input}}}}]}`))
		Expect(workerHealth("orders")()).NotTo(HavePrefix("Healthy"))
		Eventually(workerHealth("orders")).Should(HavePrefix("Suspended"))
		Eventually(metricsOf(leader)).Should(And(
			MatchRegexp(series("ramp_percent", `worker_deployment="orders"`)+" 20$"), MatchRegexp(series("versions", `state="Ramping"`)+" 1$"),
			MatchRegexp(series("hold", `.*reason="WaitingForPromotion"`)+" 1$"), MatchRegexp(series("rollout_start_timestamp_seconds", `worker_deployment="orders"`))))
		orders.Ask(v1alpha1.VerbPromote, b)
		e.Run("wait", "wd/orders", "--for=condition=Ready", "--timeout="+Patience.String())
		Expect(orders.AwaitCurrent()).To(Equal(b))
		Eventually(orders.Revisions).Should(ConsistOf(b))
		Expect(e.Run("get", "hpa", "-o=jsonpath={.items[*].spec.maxReplicas}")).To(Equal("4"))
		Eventually(health(v1alpha1.KindWorkerResourceTemplate, "scaler")).Should(HavePrefix("Healthy"))
	})

	It("fails neither probe for a bad plugin or an unreachable Temporal, and shows their workers as degraded", func() {
		Eventually(workerHealth("stuck")).Should(MatchRegexp("^Degraded: .*ImagePullBackOff"))
		Eventually(workerHealth("cut-off")).Should(MatchRegexp("^Degraded: .*connection refused"))
		Eventually(workerHealth("held")).Should(MatchRegexp(`^Degraded: .*"broken"`))
		Expect(metricsOf(leader)()).To(ContainSubstring(`shiftwork_plugin_up{plugin="broken"} 0`))
		Expect(leader.Probe()).To(Succeed())
		Expect(follower.Probe()).To(Succeed())
	})

	It("tells kubectl wait and kstatus how each rollout ended, as the manual says", func() {
		for name, want := range map[string]kstatus.Status{"orders": kstatus.CurrentStatus, "stuck": kstatus.FailedStatus, "cut-off": kstatus.InProgressStatus} {
			e.Run("wait", "wd/"+name, "--for=condition=Progressing=False", "--timeout="+Patience.String())
			_, err := e.Kubectl("wait", "wd/"+name, "-n", e.Namespace, "--for=condition=Ready", "--timeout=0")
			Expect(err == nil).To(Equal(name == "orders"), name)
			Expect(kstatus.Compute(toUnstructured(Must(e.Worker(name).Read())))).To(HaveField("Status", want), name)
		}
	})

	It("serves metrics only to a reader", func() {
		address := leader.Addresses["metrics"] + "/metrics"
		Expect(release.Fetch("https://"+address, "")).Error().To(MatchError(HavePrefix("401")))
		Expect(release.Fetch("https://"+address, "not-a-token")).Error().To(MatchError(HavePrefix("401")))
		Expect(release.Fetch("https://"+address, token("default"))).Error().To(MatchError(HavePrefix("403")))
		Expect(release.Fetch("http://"+address, "")).Error().To(MatchError(HavePrefix("400")))
	})

	It("exports all that the dashboard, the alerts and the reference name, and no Build ID", func() {
		led, followed := Must(metricsOf(leader)()), Must(metricsOf(follower)())
		Expect(led).To(And(
			ContainSubstring(`shiftwork_rollouts_total{result="Promoted"} 2`), ContainSubstring("shiftwork_rollout_duration_seconds_count 2"),
			ContainSubstring(`shiftwork_changes_total{change="Promote",detector="promotion"} 2`),
			MatchRegexp(series("condition", `reason="ProgressDeadlineExceeded",type="Stalled"`)+" 1$"),
			Not(ContainSubstring(orders.Status().TargetVersion.BuildID))))
		Expect(led).To(And(ContainSubstring(`leader_election_master_status{name="shiftwork"} 1`), MatchRegexp(`workqueue_depth\{.*name="workerdeployment"`)))
		Expect(followed).To(And(ContainSubstring(`leader_election_master_status{name="shiftwork"} 0`), Not(ContainSubstring("worker_deployment"))))
		exported := parseMetrics(led, followed)
		for _, query := range append(dashboardQueries(), alertQueries()...) {
			Expect(exported.unknownIn(query)).To(BeEmpty(), query)
		}
		Expect(exported.unknownIn(`sum by (nope) (rate(shiftwork_changes_total{nor="this"}[1m])) + absent_metric`)).To(HaveLen(3))
		Expect(exported.reference()).To(ConsistOf(documentedMetrics()))
	})

	It("drops the series of deleted workers, and is then silent", func() {
		e.Run("patch", "wd/cut-off", "--type=merge", `-p={"spec": {"deletionPolicy": "Orphan"}}`)
		e.Run("delete", "wd", "stuck", "cut-off", "held", "--timeout="+Patience.String())
		e.Run("delete", "clusterconnection/down", "--timeout="+Patience.String())
		Eventually(metricsOf(leader)).ShouldNot(MatchRegexp(`worker_deployment="(stuck|cut-off|held)"`))
		logs := func() string {
			Expect(leader.Probe()).To(Succeed())
			Must(metricsOf(leader)())
			return leader.Log() + follower.Log()
		}
		Consistently(logs, 3*time.Second).Should(Equal(logs()))
		for line := range strings.Lines(logs()) {
			Expect(line).To(MatchRegexp(`^\{"level":"\w+","ts":.*"msg":.*\}\n$`))
		}
	})

	It("does not hang the deletion of a namespace", func() {
		doomed := NewEnv(s.Handle, localcluster.DefaultNamespace)
		doomed.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: doomed.TemporalAddress})
		w := doomed.NewWorker("orders")
		w.Pin(w.AwaitCurrent())
		Must(s.Kubectl("delete", "namespace", doomed.Namespace, "--timeout="+Patience.String()))
	})

	It("hands over to its other replica", func() {
		first := Must(holder())
		Expect(leader.Stop()).To(Succeed())
		Eventually(holder).ShouldNot(BeElementOf(first, ""))
		e.Run("delete", "hpa", "--all")
		Eventually(func() string { return e.Run("get", "hpa", "-o=name") }).ShouldNot(BeEmpty())
	})

	It("was denied nothing, and may do little else", func() {
		Expect(s.denied(chart)).To(BeEmpty())
		Expect(may(chart, "update", "secret/shiftwork-webhook", "-n", chart.Namespace)).To(BeTrue())
		for _, request := range []string{
			"create secrets -n " + chart.Namespace, "update secret/other -n " + chart.Namespace, "update lease/other -n " + chart.Namespace,
			"create pods", "list configmaps", "create services", "delete workerdeployments", "update customresourcedefinitions",
			"list validatingwebhookconfigurations", "update validatingwebhookconfiguration/other",
		} {
			Expect(may(chart, strings.Fields(request)...)).To(BeFalse(), request)
		}
	})

	It("leaves its CRDs, and every worker, when it is removed", func() {
		follower.Kill()
		Must(chart.Helm("uninstall"))
		Expect(Must(s.Kubectl("get", "clusterroles,clusterrolebindings,validatingwebhookconfigurations", "-o=name"))).NotTo(ContainSubstring("shiftwork"))
		Expect(orders.Read()).To(HaveField("DeletionTimestamp", BeNil()))
		Expect(orders.Deployments("")()).To(HaveLen(1))
	})

	It("can be namespaced, with Roles alone", func() {
		mine := NewEnv(s.Handle, localcluster.DefaultNamespace)
		tenant := release.New(s.Handle, "shiftwork", "tenant")
		tenant.Apply(release.Values(fmt.Sprintf(`
		{namespaced: true, crds: {install: false}, watchNamespaces: [%s], identity: tenant, metrics: {secure: false},
		 plugins: [{name: sidecar, image: plugins, delivery: ImageVolume, path: /sidecar, sha256: %q, parameters: {name: agent, image: a}}]}`, mine.Namespace, release.Checksum("sidecar"))),
			"--set=replicas=0")
		Expect(Must(s.Kubectl("get", "clusterroles,clusterrolebindings,validatingwebhookconfigurations", "-o=name"))).NotTo(ContainSubstring("shiftwork"))
		replica := tenant.Run("shiftwork")
		mine.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: mine.TemporalAddress})
		mine.Apply(fmt.Sprintf(scaler, 1, 3))
		w := mine.NewWorker("orders", Autoscaled, fromYAML("transformers: [{name: sidecar}], deletionPolicy: Force"))
		w.AwaitCurrent()
		Expect(w.Routing()).To(HaveField("Manager", "tenant"))
		Expect(mine.Run("get", "hpa", "-o=name")).NotTo(BeEmpty())
		Expect(release.Fetch("http://"+replica.Addresses["metrics"]+"/metrics", "")).To(And(ContainSubstring(mine.Namespace), Not(ContainSubstring(e.Namespace))))
		Expect(s.denied(tenant)).To(ConsistOf(ContainSubstring("clusterconnections?limit=1")), "it asks once whether it may")
		Expect(may(tenant, "get", "namespace/"+mine.Namespace, "-n", mine.Namespace)).To(BeTrue())
		Expect(may(tenant, "get", "secrets", "-n", e.Namespace)).To(BeFalse())
		Expect(may(tenant, "get", "secrets", "-n", tenant.Namespace)).To(BeFalse())

		By("letting go of a deleted namespace, before its Role goes with it")
		held := mine.NewWorker("held")
		held.Pin(held.AwaitCurrent())
		Must(s.Kubectl("delete", "namespace", mine.Namespace, "--timeout="+Patience.String()))
	})

	It("can have shards and a certificate from outside, and take over CRDs that others installed", func() {
		mine := NewEnv(s.Handle, localcluster.DefaultNamespace)
		sharded := release.New(s.Handle, "big-shiftwork", "sharded")
		Must(s.Kubectl("apply", "--server-side", "--force-conflicts", "-f", filepath.Join(olderChart(), "crd/bases/temporal.io_workerdeployments.yaml")))
		Expect(sharded.Helm("install", InRepo("config"))).Error().To(MatchError(ContainSubstring("invalid ownership metadata")))

		ca := Must(localcluster.NewCA())
		pair := Must(ca.IssueServer("big-shiftwork-webhook.sharded.svc"))
		Must(s.Kubectl("create", "secret", "tls", "own", "-n", "sharded", "--cert", WriteFile("crt", string(pair.Cert)), "--key", WriteFile("key", string(pair.Key))))
		sharded.Apply("--take-ownership", "--force-conflicts", release.Values(fmt.Sprintf(`
		{replicas: 0, watchNamespaces: [%s], webhook: {certificateSecret: own, caBundle: %q},
		 shards: [{name: blue, selector: "tier in (blue)"}, {name: rest, selector: "tier notin (blue)"}]}`, mine.Namespace, ca.Cert)))
		for _, path := range Must(filepath.Glob(InRepo("config/crd/bases/*.yaml"))) {
			var want, live apiextensionsv1.CustomResourceDefinition
			Expect(yaml.Unmarshal(Must(os.ReadFile(path)), &want)).To(Succeed())
			Expect(yaml.Unmarshal([]byte(Must(s.Kubectl("get", "crd", want.Name, "-o=json"))), &live)).To(Succeed())
			Expect(live.Annotations).To(HaveKeyWithValue("meta.helm.sh/release-name", "big-shiftwork"))
			Expect([]any{live.Spec.Names, live.Spec.Versions}).To(BeComparableTo([]any{want.Spec.Names, want.Spec.Versions}))
		}

		sharded.Service.RouteTo(sharded.Run("big-shiftwork-blue"))
		Expect(mine.KubectlStdin(fmt.Sprintf(scaler, 0, 3), "apply", "-n", mine.Namespace, "-f", "-")).Error().To(MatchError(ContainSubstring("must not be 0")))
		Must(mine.KubectlStdin(fmt.Sprintf(scaler, 0, 3), "apply", "-n", e.Namespace, "--dry-run=server", "-f", "-"))
		blue, other := mine.NewWorker("blue"), mine.NewWorker("other")
		mine.Run("label", "wd/blue", "tier=blue")
		blue.Await(v1alpha1.ReasonConnectionNotFound)
		Expect(argoHealth(toUnstructured(Must(other.Read())))).To(Equal("Progressing: Waiting for the operator to see this spec."))
		sharded.Run("big-shiftwork-rest")
		other.Await(v1alpha1.ReasonConnectionNotFound)
		Expect(strings.Fields(Must(sharded.Get("leases", "-o=jsonpath={.items[*].metadata.name}")))).To(ConsistOf("big-shiftwork-blue", "big-shiftwork-rest"))
		Expect(s.denied(sharded)).To(HaveEach(ContainSubstring("clusterconnections?limit=1")))
	})

	It("can come from the kustomize base", func() {
		Must(s.Kubectl("apply", "--server-side", "--force-conflicts", "-k", InRepo("config/default")))
		base := &release.Release{Handle: s.Handle, Name: "shiftwork", Namespace: "shiftwork-system"}
		base.Run("shiftwork")
		Expect(s.Kubectl("get", "validatingwebhookconfiguration/shiftwork.shiftwork-system", "-o=jsonpath={.webhooks[0].clientConfig.caBundle}")).NotTo(BeEmpty())
	})
})
