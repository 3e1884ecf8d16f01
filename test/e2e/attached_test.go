package e2e

import (
	"context"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

const budget = `template: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {maxUnavailable: 1, selector: {matchLabels: {}}}}`

func hpas(w *Worker, buildID string) func() []autoscalingv2.HorizontalPodAutoscaler {
	return func() []autoscalingv2.HorizontalPodAutoscaler {
		var list autoscalingv2.HorizontalPodAutoscalerList
		w.List(buildID, &list)
		return list.Items
	}
}

func scaledObjects(w *Worker, buildID string) func() []unstructured.Unstructured {
	return func() []unstructured.Unstructured {
		list := unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObjectList"}}
		w.List(buildID, &list)
		return list.Items
	}
}

func withMinimum(least int) OmegaMatcher {
	return ConsistOf(HaveField("Object", HaveKeyWithValue("spec", HaveKeyWithValue("minReplicaCount", int64(least)))))
}

func templateReady(e *Env, name string) func() (metav1.Condition, error) {
	return func() (metav1.Condition, error) {
		var t v1alpha1.WorkerResourceTemplate
		err := e.Get(name, &t)
		if c := meta.FindStatusCondition(t.Status.Conditions, v1alpha1.ConditionReady); c != nil && c.ObservedGeneration == t.Generation {
			return *c, err
		}
		return metav1.Condition{}, err
	}
}

var _ = Describe("Rendered objects", func() {
	It("are mended when edited or deleted, and keep what others rightly own", func() {
		e := running()
		e.Apply(template("scaler", hpa(1, 5)))
		w := e.NewWorker("orders", Autoscaled)
		a := w.AwaitCurrent()
		deployment, scaler := w.Deployment(a).Name, hpas(w, a)()[0]
		Expect(scaler.Spec.ScaleTargetRef).To(Equal(autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: deployment}))
		Expect(metav1.GetControllerOf(&scaler)).To(HaveField("Name", "scaler"))

		e.Run("annotate", "hpa", scaler.Name, "autoscaling.keda.sh/paused=true")
		e.Run("patch", "hpa", scaler.Name, `--patch={"spec":{"maxReplicas":99,"behavior":{"scaleDown":{"selectPolicy":"Disabled"}}}}`)
		Eventually(hpas(w, a)).Should(ConsistOf(And(HaveField("Spec", scaler.Spec), HaveField("Annotations", HaveKey("autoscaling.keda.sh/paused")))))
		e.Run("label", "hpa", scaler.Name, v1alpha1.LabelDeploymentName+"-")
		Eventually(hpas(w, a)).Should(ConsistOf(HaveField("UID", scaler.UID)))
		e.Run("delete", "hpa", scaler.Name, "--wait=false")
		Eventually(hpas(w, a)).Should(ConsistOf(And(HaveField("Spec", scaler.Spec), HaveField("UID", Not(Equal(scaler.UID))))))

		e.Run("scale", "deployment", deployment, "--replicas=3")
		e.Run("rollout", "restart", "deployment", deployment)
		spec := w.Deployment(a).Spec
		Expect(spec.Template.Annotations).To(HaveKey("kubectl.kubernetes.io/restartedAt"))
		e.Run("set", "image", "deployment", deployment, "worker=other:1")
		e.Run("set", "env", "deployment", deployment, "DEBUG=1")
		Eventually(w.Deployments(a)).Should(ConsistOf(HaveField("Spec", spec)))
		Consistently(w.Deployments(a)).Should(ConsistOf(And(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(3))), HaveField("Generation", w.Deployment(a).Generation))))
		Expect(w.Events()).To(ContainElements(ContainSubstring(scaler.Name+" was deleted"), ContainSubstring(deployment+" was edited")))
	})

	It("lose their scaler before their Pods, and get both back on a rollback", func() {
		e := running()
		e.Apply(template("scaler", scaledObject("")))
		w := e.NewWorker("orders", Autoscaled, Sunset("0s", "1h"))
		a := w.AwaitCurrent()
		Expect(scaledObjects(w, a)()).To(withMinimum(1))
		name := scaledObjects(w, a)()[0].GetName()
		e.Run("patch", "scaledobject", name, "--type=merge", `--patch={"metadata":{"finalizers":["keda.sh/finalizer"]}}`)

		w.Roll(Build("v2"))
		Eventually(func() *metav1.Time { return scaledObjects(w, a)()[0].GetDeletionTimestamp() }).ShouldNot(BeNil())
		Consistently(w.Pods(a)).Should(HaveLen(1))
		before := w.Deployment(a).Generation
		e.Run("patch", "scaledobject", name, "--type=merge", `--patch={"metadata":{"finalizers":null}}`)
		Eventually(w.Pods(a)).Should(BeEmpty())
		Consistently(w.Deployments(a)).Should(ConsistOf(HaveField("Generation", before+1)))

		Expect(w.Roll(Build("v1"))).To(Equal(a))
		Expect(scaledObjects(w, a)()).To(withMinimum(1))
		Expect(w.Pods(a)()).To(HaveLen(1))
	})

	It("never include two scalers while a template changes kind, even across a restart", func() {
		e := connected()
		operator := e.RunOperator(localcluster.OperatorOptions{})
		e.Apply(template("scaler", hpa(1, 5)))
		w := e.NewWorker("orders", Autoscaled)
		a := w.AwaitCurrent()
		name := hpas(w, a)()[0].Name
		e.Run("patch", "hpa", name, `--patch={"metadata":{"finalizers":["example.com/slow"]}}`)

		operator.Kill()
		e.Apply(template("scaler", scaledObject("")))
		Expect(operator.Restart()).To(Succeed())
		Eventually(hpas(w, a)).Should(ConsistOf(HaveField("DeletionTimestamp", Not(BeNil()))))
		Consistently(scaledObjects(w, a)).Should(BeEmpty())
		e.Run("patch", "hpa", name, "--type=merge", `--patch={"metadata":{"finalizers":null}}`)
		Eventually(scaledObjects(w, a)).Should(HaveLen(1))
		Eventually(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonAllVersionsApplied))
	})

	It("do not flap when replicas is set beside a scaler, and the conflict shows", func() {
		e := running()
		e.Apply(template("scaler", hpa(1, 5)))
		w := e.NewWorker("orders")
		a := w.AwaitCurrent()
		e.Run("scale", "deployment", w.Deployment(a).Name, "--replicas=3")
		Consistently(w.Deployments(a)).Should(ConsistOf(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(3)))))
		Expect(w.Condition(v1alpha1.ConditionScalingConflict)()).To(Say(v1alpha1.ReasonReplicasIgnored))
	})

	It("follow a version's state through overrides", func() {
		e := running()
		e.Apply(template("scaler", hpa(3, 5)+`, overrides: {draining: {spec: {minReplicas: 1}}}`))
		w, a, _ := draining(e, Autoscaled)
		Eventually(hpas(w, a)).Should(ConsistOf(HaveField("Spec.MinReplicas", HaveValue(BeEquivalentTo(1)))))
		Expect(hpas(w, w.AwaitCurrent())()).To(ConsistOf(HaveField("Spec.MinReplicas", HaveValue(BeEquivalentTo(3)))))
	})

	It("may scale to zero only on request, and only once current", func() {
		e := running()
		e.Apply(template("scaler", scaledObject("minReplicaCount: 0,")))
		w := e.NewWorker("orders", Autoscaled, manual)
		w.Await(v1alpha1.ReasonWaitingForPromotion)
		a := w.Status().TargetVersion.BuildID
		Eventually(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonInvalidSpec, "minReplicaCount must not be 0"))
		Expect(scaledObjects(w, a)()).To(BeEmpty())

		e.Apply(template("scaler", scaledObject("minReplicaCount: 0,")+", allowScaleToZero: true"))
		Eventually(scaledObjects(w, a)).Should(withMinimum(1))
		w.Ask(v1alpha1.VerbPromote, a)
		Eventually(scaledObjects(w, a)).Should(withMinimum(0))
		e.Run("scale", "deployment", w.Deployment(a).Name, "--replicas=0")
		Eventually(w.Pods(a)).Should(BeEmpty())
		Consistently(w.Pods(a)).Should(BeEmpty())
		w.Await(v1alpha1.ReasonRolloutComplete)
	})

	It("stay as they are when their template turns bad, and show a misspelt field", func() {
		e := running()
		e.Apply(template("scaler", hpa(2, 5)))
		w := e.NewWorker("orders", Autoscaled)
		a := w.AwaitCurrent()
		scaler := hpas(w, a)()[0]
		e.Apply(template("scaler", hpa(0, 5)))
		Eventually(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonInvalidSpec, "minReplicas must not be 0"))
		e.Apply(template("scaler", strings.Replace(hpa(2, 5), "minReplicas", "minReplcas", 1)))
		Eventually(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonApplyFailed, "minReplcas"))
		Eventually(w.Condition(v1alpha1.ConditionDegraded)).Should(Say(v1alpha1.ReasonApplyFailed, "scaler"))
		Expect(hpas(w, a)()).To(ConsistOf(HaveField("ResourceVersion", scaler.ResourceVersion)))
		w.Roll(Build("v2"))
	})

	It("never take over, or delete, an object that is someone else's", func() {
		e := running()
		w := e.NewWorker("orders", Sunset("0s", "0s"))
		a := w.AwaitCurrent()
		taken := v1alpha1.ObjectName("orders", "budget", a, v1alpha1.DefaultGroup)
		e.Run("create", "pdb", taken, "--selector=app=other", "--min-available=2")
		e.Run("label", "pdb", taken, v1alpha1.LabelDeploymentName+"=orders", v1alpha1.LabelBuildID+"="+a)
		lookalike := w.Deployment(a)
		lookalike.ObjectMeta = metav1.ObjectMeta{Name: "debug-copy", Labels: lookalike.Labels, Annotations: lookalike.Annotations}
		lookalike.Spec.Replicas = new(int32(0))
		e.Create(lookalike)
		e.Apply(template("budget", budget))
		Eventually(templateReady(e, "budget")).Should(Say(v1alpha1.ReasonApplyFailed, "someone else's"))

		b := w.Roll(Build("v2"))
		Eventually(w.Revisions).Should(Equal([]string{b}))
		Expect(e.Run("get", "pdb", taken, "-o", "jsonpath={.spec.minAvailable}")).To(Equal("2"))
		Expect(e.Get("debug-copy", &appsv1.Deployment{})).To(Succeed())
		Eventually(templateReady(e, "budget")).Should(Say(v1alpha1.ReasonAllVersionsApplied))
	})

	It("of a kind that leaves the allow-list stop nothing, and go with their template", func() {
		e := connected()
		const hpaOnly = "allowedResources:\n- {apiGroups: [autoscaling], kinds: [HorizontalPodAutoscaler], resources: [horizontalpodautoscalers]}\n"
		config := WriteFile("config.yaml", "plugins: []\n")
		e.RunOperator(localcluster.OperatorOptions{Args: []string{"--config=" + config}})
		e.Apply(template("budget", budget) + "\n---\n" + template("scaler", hpa(1, 3)))
		w := e.NewWorker("orders", Autoscaled)
		w.AwaitCurrent()
		Expect(os.WriteFile(config, []byte(hpaOnly), 0o600)).To(Succeed())
		Eventually(templateReady(e, "budget")).Should(Say(v1alpha1.ReasonInvalidSpec, "PodDisruptionBudget"))
		Expect(hpas(w, w.Roll(Build("v2")))()).To(HaveLen(1))
		e.Run("delete", "wrt", "budget", "--timeout=30s")
		Eventually(func() string { return e.Run("get", "pdb", "-o", "name") }).Should(BeEmpty())
	})

	It("appear when KEDA is installed later, and stop nothing when it is removed", func(ctx context.Context) {
		e := NewEnv(startCluster(ctx, localcluster.Options{CRDs: []string{InRepo("config/crd/bases")}}).Handle, localcluster.DefaultNamespace)
		e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: e.TemporalAddress})
		e.RunOperator(localcluster.OperatorOptions{})
		e.Apply(template("scaler", scaledObject("")))
		w := e.NewWorker("orders", Autoscaled, Sunset("0s", "0s"))
		a := w.AwaitCurrent()
		Eventually(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonApplyFailed, "not installed"))

		Expect(e.InstallCRDs(scaledObjectCRD)).To(Succeed())
		Eventually(scaledObjects(w, a)).Should(HaveLen(1))
		e.Run("delete", "-f", scaledObjectCRD)
		b := w.Roll(Build("v2"))
		Eventually(templateReady(e, "scaler")).Should(Say(v1alpha1.ReasonApplyFailed, "not installed"))
		Eventually(w.Revisions).Should(Equal([]string{b}))
		e.Run("delete", "wrt", "scaler", "--timeout=30s")
	})
})
