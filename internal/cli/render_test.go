package cli_test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/lint"
)

var _ = Describe("render", func() {
	It("prints the same objects as YAML and as JSON, with the spec's Build ID and the namespace given", func() {
		text := edit(clean, "          image: orders:v1\n", "          image: orders:v1\n          args: ['on', '1.10', '010', '2026-01-02', '', \"a\\nb\"]\n")
		var list unstructured.UnstructuredList
		Expect(list.UnmarshalJSON([]byte(succeed(text, "render", "-f", "-", "-n", "shop", "-o", "json")))).To(Succeed())
		var wd v1alpha1.WorkerDeployment
		Expect(yaml.Unmarshal([]byte(strings.Split(text, "---")[0]), &wd)).To(Succeed())
		identity, err := wd.Spec.Identify()
		Expect(err).NotTo(HaveOccurred())

		documents := strings.Split(succeed(text, "render", "-f", "-", "-n", "shop"), "---\n")[1:]
		Expect(documents).To(HaveLen(2))
		for i, item := range list.Items {
			Expect(item.GetNamespace()).To(Equal("shop"))
			Expect(item.GetLabels()).To(HaveKeyWithValue(v1alpha1.LabelBuildID, identity.BuildID))
			Expect(item.MarshalJSON()).To(MatchJSON(toJSON(documents[i])))
		}
	})

	It("uses the overrides of the role given", func() {
		text := clean + "  overrides: {draining: {spec: {maxReplicas: 2}}}\n"
		Expect(succeed(text, "render", "-f", "-")).To(ContainSubstring("maxReplicas: 5"))
		Expect(succeed(text, "render", "-f", "-", "--role", "draining")).To(ContainSubstring("maxReplicas: 2"))
	})

	It("warns, apart from the manifests, of what the files refer to and lack", func() {
		r := run(orders+"---\n"+edit(hpa, "name: orders", "name: other"), "render", "-f", "-")
		Expect(r.Code).To(BeZero())
		Expect(r.ErrOut).To(containing("Connection temporal is not among the files", "WorkerDeployment other is not among the files"))
		Expect(r.Out).To(And(ContainSubstring("kind: Deployment"), Not(ContainSubstring("warning"))))
	})
})

var _ = Describe("lint", func() {
	DescribeTable("finds what only the operator would refuse:",
		func(text, message string) {
			Expect(run(text, "lint", "-f", "-")).To(And(HaveField("Code", 1), HaveField("Out", ContainSubstring(message))))
		},
		Entry("a container with no image", edit(clean, "          image: orders:v1\n", ""), "STDIN:15: error: WorkerDeployment/orders: spec.template.spec.containers[0].image: Required value"),
		Entry("a filled scaleTargetRef", edit(hpa, "Ref: {}", "Ref: {name: mine}"), "STDIN:12: error: WorkerResourceTemplate/hpa: spec.template.spec.scaleTargetRef"),
		Entry("a misspelt field in a template", edit(clean, "maxReplicas: 5", "maxReplicas: 5\n      minReplica: 1"), "spec.template.spec.minReplica: unknown field of a HorizontalPodAutoscaler"),
		Entry("a kind that is not allowed", edit(hpa, "autoscaling/v2", "example.com/v1"), "give that file with --config"),
		Entry("two autoscalers", clean+"---\n"+edit(hpa, "name: hpa", "name: second"), `WorkerResourceTemplate/second: spec.template: Forbidden: worker group "default" already has an autoscaler`),
		Entry("an unknown group", clean+"  workerGroups: [batch]\n", `spec.workerGroups[0]: Unsupported value: "batch"`),
	)

	It("reports every fault of every file, as JSON too", func() {
		write("a.yaml", edit(orders, "AllAtOnce", "Canary")+"---\n[broken\n---\n"+edit(connection, ":7233", ""))
		write("b.yaml", edit(hpa, "  template:", "  templat: {}\n  template:")+"---\n{apiVersion: v1, kind: ConfigMap}")
		var found lint.Result
		Expect(json.Unmarshal([]byte(run("", "lint", "-f", ".", "-o", "json").Out), &found)).To(Succeed())
		Expect(found).To(And(HaveField("Checked", 3), HaveField("Skipped", 1)))
		Expect(found.Findings).To(HaveExactElements(
			HaveField("Field", "spec.rollout.strategy"), HaveField("Line", 18), HaveField("Field", "spec.hostPort"), HaveField("File", "b.yaml")))
	})

	It("takes the allowed kinds from the operator's config", func() {
		config := write("config.yaml", "allowedResources: [{apiGroups: [policy], kinds: [PodDisruptionBudget], resources: [poddisruptionbudgets]}]")
		Expect(run(clean, "lint", "-f", "-", "--config", config)).To(And(HaveField("Code", 1), HaveField("Out", ContainSubstring("HorizontalPodAutoscaler"))))
	})
})

var _ = Describe("With a real plugin", Ordered, func() {
	var sidecar string
	requesting := edit(clean, "  rollout:", "  transformers: [{name: sidecar, parameters: {name: proxy, image: 'proxy:1'}}]\n  rollout:")

	BeforeAll(func() {
		sidecar = filepath.Join(GinkgoT().TempDir(), "sidecar")
		output, err := exec.Command("go", "build", "-C", checkout, "-ldflags=-s -w", "-o", sidecar, "./plugins/examples/sidecar").CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s", output)
	})

	It("renders through --plugin, and explains its change", func() {
		Expect(succeed(requesting, "render", "-f", "-", "--plugin", sidecar)).To(ContainSubstring("image: proxy:1"))
		Expect(succeed(requesting, "render", "-f", "-", "--plugin", sidecar, "--explain")).To(MatchRegexp(`# sidecar \(manifests\): Deployment orders-v1-\w+\n@@[^#]*\n\+ +- image: proxy:1\n`))
		Expect(succeed(edit(requesting, "name: sidecar", "name: mesh"), "render", "-f", "-", "--plugin", "mesh="+sidecar)).To(ContainSubstring("image: proxy:1"))
	})

	It("renders through --config, whose checksum --plugin overrides", func() {
		entry, err := exec.Command(sidecar).Output()
		Expect(err).NotTo(HaveOccurred())
		Expect(succeed(requesting, "render", "-f", "-", "--config", write("good.yaml", string(entry)))).To(ContainSubstring("image: proxy:1"))

		stale := write("stale.yaml", "plugins: [{name: sidecar, path: "+sidecar+", sha256: "+strings.Repeat("a", 64)+"}]")
		Expect(run(requesting, "render", "-f", "-", "--config", stale)).To(And(HaveField("Code", 1), HaveField("Out", ""), HaveField("ErrOut", ContainSubstring("aaaaaaaa"))))
		Expect(succeed(requesting, "render", "-f", "-", "--config", stale, "--plugin", sidecar)).To(ContainSubstring("image: proxy:1"))
	})

	It("names the plugin that fails", func() {
		Expect(run(edit(requesting, "name: proxy", "name: worker"), "lint", "-f", "-", "--plugin", sidecar)).To(
			And(HaveField("Code", 1), HaveField("Out", containing(`transformer "sidecar"`, "the worker's own container"))))
	})

	It("never renders without a requested plugin, though lint only warns", func() {
		Expect(run(requesting, "render", "-f", "-")).To(And(HaveField("Code", 1), HaveField("Out", ""), HaveField("ErrOut", ContainSubstring("--plugin sidecar=PATH"))))
		Expect(succeed(requesting, "lint", "-f", "-")).To(ContainSubstring(`plugin "sidecar" was not run`))
		Expect(run(requesting, "lint", "-f", "-", "--strict").Code).To(Equal(1))
	})
})
