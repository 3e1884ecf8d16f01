package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// sidecarConfig registers the example plugin. With good false, its checksum is wrong.
func sidecarConfig(image string, good bool) []byte {
	GinkgoHelper()
	path := InRepo("bin/plugins/sidecar")
	sum := sha256.Sum256(Must(os.ReadFile(path)))
	if !good {
		sum[0]++
	}
	return fmt.Appendf(nil, "plugins:\n- {name: sidecar, path: %q, sha256: %q, parameters: {name: agent, image: %q}}\n", path, fmt.Sprintf("%x", sum), image)
}

func withSidecar(spec *v1alpha1.WorkerDeploymentSpec) {
	spec.Transformers = []v1alpha1.TransformerRef{{Name: "sidecar"}}
}

var _ = Describe("A plugin", func() {
	var (
		e        *Env
		config   string
		operator *localcluster.Process
		w        *Worker
		a        string
	)
	configure := func(text []byte) { Expect(os.WriteFile(config, text, 0o600)).To(Succeed()) }
	containers := func(buildID string) []corev1.Container { return w.Deployment(buildID).Spec.Template.Spec.Containers }

	BeforeEach(func() {
		e, config = connected(), WriteFile("config.yaml", string(sidecarConfig("agent:1", true)))
		operator = e.RunOperator(localcluster.OperatorOptions{Args: []string{"--config=" + config}})
		e.Apply(template("scaler", hpa(1, 3)))
		w = e.NewWorker("orders", withSidecar, Autoscaled, Sunset("0s", "0s"))
		a = w.AwaitCurrent()
		Expect(containers(a)).To(HaveExactElements(HaveField("Name", "worker"), And(HaveField("Image", "agent:1"), HaveField("Env", BeEmpty()))))
	})

	It("that changes restarts no Pod, shows where it would differ, and shapes the next version", func() {
		pods := w.Pods(a)()
		configure([]byte("plugins: [broken"))
		Eventually(operator.Log).Should(ContainSubstring("the last good one stays"))
		configure(sidecarConfig("agent:2", true))
		Eventually(w.Condition(v1alpha1.ConditionPipelineOutdated)).Should(Say(v1alpha1.ReasonRenderDiffers, "containers[1].image"))
		Expect(operator.Restart()).To(Succeed())
		Consistently(w.Pods("")).Should(Equal(pods))

		Expect(containers(w.Roll(Build("v2")))[1].Image).To(Equal("agent:2"))
		Expect(w.Condition(v1alpha1.ConditionPipelineOutdated)()).To(BeZero())
	})

	It("that is broken holds only new versions that need it, while running ones are repaired, promoted and drained", func() {
		b := w.Edit(Build("v2"), Progressive(Step(20, "1h")))
		Eventually(w.Routing).Should(ramping(b, 20))
		operator.Kill()
		configure(sidecarConfig("agent:1", false))
		Expect(operator.Restart()).To(Succeed())
		Eventually(w.Condition(v1alpha1.ConditionDegraded)).Should(Say(v1alpha1.ReasonTransformerFailed, "sidecar"))

		e.Run("delete", "deployment,hpa", "-l", v1alpha1.LabelBuildID+"="+a, "--wait=false")
		Expect(containers(a)).To(HaveLen(2))
		Eventually(hpas(w, a)).Should(HaveLen(1))
		w.Ask(v1alpha1.VerbPromoteFull, b)
		Expect(w.AwaitCurrent()).To(Equal(b))
		Eventually(w.Deployments(a)).Should(BeEmpty())

		c := w.Edit(Build("v3"), Progressive(Step(20, "1s")))
		w.Await(v1alpha1.ReasonTransformerFailed, `transformer "sidecar"`, `file "sidecar"`, "checksum")
		e.NewWorker("plain").AwaitCurrent()
		Expect(w.Revisions()).NotTo(ContainElement(c))
		configure(sidecarConfig("agent:1", true))
		Expect(w.AwaitCurrent()).To(Equal(c))
	})
})
