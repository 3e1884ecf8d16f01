package e2e

import (
	"encoding/json"
	"os"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/workflowservice/v1"
	temporalclient "go.temporal.io/sdk/client"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// The versions that temporal-worker-controller is found with.
const (
	foundDrained  = "v1-7b4c"
	foundDraining = "v2-dd78"
	foundCurrent  = "v3-54cc"
	foundRamping  = "v4-8f6d"
)

// upstreamHashes holds its hash of each version's PodTemplate.
var upstreamHashes = map[string]string{
	foundDrained:  "69a6835a2770a45b71ba286b3011ba5bf1d529e6dba3c28e026ed438d5280f80",
	foundDraining: "34b20d8afdaa009e0ffa6fe60c32627d13e448562696d7695cd01d15259bffb9",
	foundCurrent:  "1de0ec18e817beb5590371d6a4a86de8b5e1e694ab287b21497ae7016277294e",
	foundRamping:  "db1d22144d8f499913b156ecc152a6a306f685904ba7d804ac7cf7e4ccf758ef",
}

// predecessor leaves behind what temporal-worker-controller does, in Kubernetes and in Temporal.
type predecessor struct {
	*Worker
	identity string
}

func (p predecessor) deploy(buildID string) {
	GinkgoHelper()
	var scaler v1alpha1.WorkerResourceTemplate
	Expect(p.Get("scaler", &scaler)).To(Succeed())
	tag, _, _ := strings.Cut(buildID, "-")
	values := map[string]string{
		"BUILD_ID": buildID, "TAG": tag, "TEMPLATE_HASH": upstreamHashes[buildID],
		"WORKER_UID": string(Must(p.Read()).UID), "TEMPLATE_UID": string(scaler.UID),
		"ADDRESS": p.TemporalAddress, "TEMPORAL_NAMESPACE": p.TemporalNamespace, "TEMPORAL_NAME": p.TemporalName(),
	}
	manifest := os.Expand(string(Must(os.ReadFile("testdata/takeover-version.yaml"))), func(key string) string { return values[key] })
	Must(p.KubectlStdin(manifest, "-n", p.Namespace, "create", "-f", "-"))
	Eventually(p.Routing).Should(HaveField("States", HaveKey(buildID)))
}

func (p predecessor) promote(buildID string) {
	GinkgoHelper()
	Eventually(p.Temporal.WorkflowService().SetWorkerDeploymentCurrentVersion).WithArguments(p.Ctx, &workflowservice.SetWorkerDeploymentCurrentVersionRequest{
		Namespace: p.TemporalNamespace, DeploymentName: p.TemporalName(), Identity: p.identity, BuildId: buildID,
	}).ShouldNot(BeNil())
}

// stopInMidRamp returns the workflow that keeps foundDraining draining.
func (p predecessor) stopInMidRamp() temporalclient.WorkflowRun {
	GinkgoHelper()
	service := p.Temporal.WorkflowService()
	for _, buildID := range []string{foundDrained, foundDraining, foundCurrent, foundRamping} {
		p.deploy(buildID)
	}
	Eventually(service.SetWorkerDeploymentManager).WithArguments(p.Ctx, &workflowservice.SetWorkerDeploymentManagerRequest{
		Namespace: p.TemporalNamespace, DeploymentName: p.TemporalName(), Identity: p.identity,
		NewManagerIdentity: &workflowservice.SetWorkerDeploymentManagerRequest_Self{Self: true},
	}).ShouldNot(BeNil())
	p.promote(foundDrained)
	p.promote(foundDraining)
	// Temporal can lose this news if another routing change meets it.
	Eventually(p.Routing).Should(HaveField("States", HaveKeyWithValue(foundDrained, "Drained")))
	run := p.Pin(foundDraining)
	p.promote(foundCurrent)
	Eventually(service.SetWorkerDeploymentRampingVersion).WithArguments(p.Ctx, &workflowservice.SetWorkerDeploymentRampingVersionRequest{
		Namespace: p.TemporalNamespace, DeploymentName: p.TemporalName(), Identity: p.identity, BuildId: foundRamping, Percentage: 25,
	}).ShouldNot(BeNil())

	p.Run("scale", "deployment", "orders-"+foundDrained, "--replicas=0")
	Eventually(p.Pods(foundDrained)).Should(BeEmpty())
	status := Must(json.Marshal(v1alpha1.WorkerDeploymentStatus{
		ManagerIdentity: p.identity,
		CurrentVersion:  &v1alpha1.VersionStatus{BuildID: foundCurrent, Status: v1alpha1.VersionCurrent},
		TargetVersion: v1alpha1.TargetVersionStatus{
			VersionStatus: v1alpha1.VersionStatus{BuildID: foundRamping, Status: v1alpha1.VersionRamping}, RampPercentage: new(float32(25)),
		},
		DeprecatedVersions: []v1alpha1.DeprecatedVersionStatus{
			{BuildID: foundDrained, Status: v1alpha1.VersionDrained, DrainedSince: new(metav1.Now())},
			{BuildID: foundDraining, Status: v1alpha1.VersionDraining},
		},
	}))
	p.Run("patch", "wd", p.Name, "--subresource=status", "--type=merge", `--patch={"status":`+string(status)+`}`)
	return run
}

var _ = Describe("Taking over from temporal-worker-controller", func() {
	It("disturbs nothing in mid-ramp, and then looks after the adopted versions like any other", func() {
		e := connected()
		var namespace corev1.Namespace
		Expect(e.Client.Get(e.Ctx, client.ObjectKey{Name: e.Namespace}, &namespace)).To(Succeed())
		identity := "release/system/" + string(namespace.UID)
		e.Apply(template("scaler", hpa(1, 5)))
		w := e.NewWorker("orders", Build("v4"), Autoscaled, Sunset("0s", "1h"), Progressive(Step(10, "1h"), Step(25, "1h"), Step(60, "1h")))
		run := predecessor{w, identity}.stopInMidRamp()
		pods, routing, rampSetBy := w.Pods("")(), Must(w.Routing()), time.Now()
		scaler := hpas(w, foundCurrent)()[0]

		By("adopting every version as it runs")
		e.RunOperator(localcluster.OperatorOptions{Env: []string{"CONTROLLER_IDENTITY=release/system", "POD_NAMESPACE=" + e.Namespace}})
		w.Await(v1alpha1.ReasonRamping, foundRamping, "step 2 of 3")
		Expect(w.Status().TargetVersion.StepEndsAt.Time).To(BeTemporally("<=", rampSetBy.Add(time.Hour)))
		Consistently(w.Pods(""), "2s").Should(Equal(pods))
		Expect(w.Revisions()).To(ConsistOf(foundDrained, foundDraining, foundCurrent, foundRamping))
		Expect(w.Routing()).To(Equal(routing))
		Expect(w.Events()).To(HaveEach(HavePrefix("Adopt: ")))
		Expect(hpas(w, foundCurrent)()).To(ConsistOf(HaveField("UID", scaler.UID)))
		Eventually(hpas(w, "")).Should(HaveLen(3), "the version at zero loses its own")

		By("going on from the step")
		w.Edit(Progressive(Step(10, "1h"), Step(25, "1s"), Step(60, "1h")))
		Eventually(w.Routing).Should(And(HaveField("Ramping", foundRamping), HaveField("Percent", BeEquivalentTo(60)), HaveField("Manager", identity)))

		By("mending adopted objects")
		e.Run("patch", "hpa", scaler.Name, `--patch={"spec":{"maxReplicas":99}}`)
		Eventually(hpas(w, foundCurrent)).Should(ConsistOf(And(HaveField("UID", scaler.UID), HaveField("Spec", scaler.Spec))))
		deployment := w.Deployment(foundDraining)
		e.Run("delete", "deployment", deployment.Name)
		Expect(w.Deployment(foundDraining)).To(And(HaveField("Name", deployment.Name), HaveField("Spec", deployment.Spec)))

		By("passing on an edit to the Connection")
		proxy := e.Proxy(localcluster.TemporalProxyOptions{})
		Edit(e, ConnectionName, &v1alpha1.Connection{}, func(c *v1alpha1.Connection) { c.Spec.HostPort = proxy.Address })
		for buildID := range upstreamHashes {
			Eventually(func() []corev1.EnvVar { return w.Deployment(buildID).Spec.Template.Spec.Containers[0].Env }).Should(
				And(HaveLen(4), ContainElement(corev1.EnvVar{Name: "TEMPORAL_ADDRESS", Value: proxy.Address})))
		}

		By("finding an adopted version by its template")
		Expect(w.Roll(Build("v1"))).To(Equal(foundDrained))
		Expect(hpas(w, foundDrained)()).To(HaveLen(1))

		By("rolling out as usual, and retiring what has drained")
		Expect(w.Queue.Finish(e.Ctx, run)).To(Equal(foundDraining))
		next := w.Edit(Build("v5"), Progressive(Step(50, "1s")), Sunset("0s", "0s"))
		Expect(w.AwaitCurrent()).To(Equal(next))
		Eventually(w.Deployments("")).Should(ConsistOf(HaveField("Labels", HaveKeyWithValue(v1alpha1.LabelBuildID, next))))
		Expect(hpas(w, "")()).To(HaveLen(1))
	})
})
