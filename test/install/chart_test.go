package install_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/internal/operatorconfig"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
	"github.com/shiftwork-operator/shiftwork/test/install/release"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

func objectsIn(text string) (objects []*unstructured.Unstructured) {
	GinkgoHelper()
	for document := range strings.SplitSeq("\n"+text, "\n---\n") {
		if data := Must(yaml.YAMLToJSONStrict([]byte(document))); string(data) != "null" {
			objects = append(objects, &unstructured.Unstructured{})
			Expect(objects[len(objects)-1].UnmarshalJSON(data)).To(Succeed())
		}
	}
	return objects
}

// render runs helm template, without the CRDs unless a flag asks for them.
func render(values string, flags ...string) (string, error) {
	return release.Tool("helm", append([]string{"template", "shiftwork", InRepo("config"), "-n", "shiftwork-system", "--set=crds.install=false", release.Values(values)}, flags...)...)
}

// rendered returns the objects by "Kind/name".
func rendered(values string) map[string]*unstructured.Unstructured {
	GinkgoHelper()
	objects := map[string]*unstructured.Unstructured{}
	for _, object := range objectsIn(Must(render(values))) {
		objects[object.GetKind()+"/"+object.GetName()] = object
	}
	return objects
}

func deploymentIn(objects map[string]*unstructured.Unstructured, name string) (d appsv1.Deployment) {
	GinkgoHelper()
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(objects["Deployment/"+name].Object, &d, true)).To(Succeed())
	return d
}

func configIn(objects map[string]*unstructured.Unstructured) *operatorconfig.Config {
	GinkgoHelper()
	return Must(operatorconfig.Load(WriteFile("config.yaml", objects["ConfigMap/shiftwork"].Object["data"].(map[string]any)["config.yaml"].(string))))
}

var _ = Describe("The chart", func() {
	sum := strings.Repeat("a", 64)

	It("passes helm lint", func() {
		Expect(release.Tool("helm", "lint", "--strict", InRepo("config"))).To(ContainSubstring("0 chart(s) failed"))
	})

	It("agrees with the kustomize base", func() {
		// Only what is there for Helm and Argo CD, and the namespace, may differ.
		sortedDocuments := func(text string) (documents []string) {
			for _, object := range objectsIn(text) {
				if object.GetKind() == "CustomResourceDefinition" {
					object.SetAnnotations(nil)
				}
				if object.GetKind() != "Namespace" {
					documents = append(documents, string(Must(object.MarshalJSON())))
				}
			}
			return slices.Sorted(slices.Values(documents))
		}
		Expect(sortedDocuments(Must(release.Tool("kustomize", "build", InRepo("config/default"))))).To(Equal(sortedDocuments(Must(render("{}", "--set=crds.install=true")))))
	})

	It("has the operator's own defaults", func() {
		objects, budget := rendered("{}"), temporal.DefaultBudget
		Expect(configIn(objects).Kinds()).To(Equal(transformers.DefaultKinds()))
		container := deploymentIn(objects, "shiftwork").Spec.Template.Spec.Containers[0]
		Expect(container.Args).To(ContainElements(fmt.Sprint("--temporal-read-budget=", budget.Reads),
			fmt.Sprint("--temporal-write-budget=", budget.Writes), fmt.Sprint("--temporal-visibility-budget=", budget.Visibility)))
		Expect(container.SecurityContext.ReadOnlyRootFilesystem).To(HaveValue(BeTrue()))
		Expect(container.VolumeMounts).To(ContainElement(HaveField("MountPath", "/tmp")))
	})

	It("allows no kind, and grants none, for an empty list", func() {
		const none = "workerResourceTemplate: {allowedResources: []}"
		Expect(configIn(rendered(none)).Kinds()).To(BeEmpty())
		Expect(render(none)).NotTo(ContainSubstring("horizontalpodautoscalers"))
	})

	It("makes nothing cluster-scoped when namespaced, and serves no metrics that it cannot protect", func() {
		objects := rendered("namespaced: true")
		for name, object := range objects {
			Expect(object.GetNamespace()).To(Equal("shiftwork-system"), name)
		}
		Expect(deploymentIn(objects, "shiftwork").Spec.Template.Spec.Containers[0].Args).To(And(
			ContainElements("--watch-namespaces=shiftwork-system", "--metrics-bind-address=0"), Not(ContainElement(HavePrefix("--webhook")))))
	})

	It("passes every other value on, and keeps text as text", func() {
		objects := rendered(`
		image: {repository: example.com/shiftwork, digest: "sha256:` + sum + `"}
		identity: "a: b # c"
		shards: [{name: "1", selector: "!tier"}]
		plugins: [{name: a, path: /own/a, sha256: ` + sum + `, order: 2000000, apply: All, parameters: {text: "x: {{ y }}\nz"}}]
		extraArgs: [--zap-encoder=console]
		extraEnv: [{name: HTTPS_PROXY, value: proxy}]
		extraVolumes: [{name: own, emptyDir: {}}]
		extraVolumeMounts: [{name: own, mountPath: /own}]
		extraInitContainers: [{name: fetch, image: fetch}]
		imagePullSecrets: [{name: pull}]
		podLabels: {team: a, app.kubernetes.io/name: other}
		podAnnotations: {a: "true"}
		priorityClassName: high
		nodeSelector: {pool: system}
		tolerations: [{key: system, operator: Exists}]
		affinity: {nodeAffinity: {}}
		metrics: {serviceMonitor: true, prometheusRule: true, dashboard: true, certificateSecret: tls, labels: {release: prometheus}}`)
		pod := deploymentIn(objects, "shiftwork-1").Spec.Template
		Expect(pod.Labels).To(And(HaveKeyWithValue("team", "a"), HaveKeyWithValue("app.kubernetes.io/name", "shiftwork")))
		Expect(pod.Annotations).To(HaveKeyWithValue("a", "true"))
		Expect(pod.Spec).To(And(HaveField("PriorityClassName", "high"), HaveField("NodeSelector", HaveLen(1)), HaveField("Tolerations", HaveLen(1)),
			HaveField("Affinity", Not(BeNil())), HaveField("ImagePullSecrets", HaveLen(1)), HaveField("InitContainers", HaveLen(1)),
			HaveField("Volumes", ContainElements(HaveField("Name", "own"), HaveField("Name", "metrics-certificate")))))
		Expect(pod.Spec.Containers[0]).To(And(HaveField("Image", "example.com/shiftwork@sha256:"+sum),
			HaveField("Args", ContainElements("--identity=a: b # c", "--shard-selector=!tier", "--zap-encoder=console", "--metrics-cert-dir=/etc/shiftwork/metrics")),
			HaveField("Env", ContainElement(HaveField("Value", "proxy"))), HaveField("VolumeMounts", ContainElement(HaveField("MountPath", "/own")))))
		Expect(configIn(objects).Plugins).To(ConsistOf(And(HaveField("Path", "/own/a"), HaveField("Order", 2000000), HaveField("Parameters", MatchJSON(`{"text": "x: {{ y }}\nz"}`)))))
		Expect(objects["ServiceMonitor/shiftwork"].GetLabels()).To(HaveKeyWithValue("release", "prometheus"))
		Expect(yaml.Marshal(objects["PrometheusRule/shiftwork"].Object["spec"])).To(MatchYAML(Must(os.ReadFile(InRepo("config/monitoring/alerts.yaml")))))
		Expect(objects["ConfigMap/shiftwork-dashboard"].Object["data"]).To(ConsistOf(MatchJSON(Must(os.ReadFile(InRepo("config/monitoring/dashboard.json"))))))
	})

	DescribeTable("refuses", func(values, mention string) {
		Expect(render(values)).Error().To(MatchError(ContainSubstring(mention)))
	},
		Entry("an unknown key", "webhook: {enable: false}", "enable"),
		Entry("a wildcard for RBAC", `workerResourceTemplate: {allowedResources: [{apiGroups: [a], kinds: [A], resources: ["*"]}]}`, "resources/0"),
		Entry("a kind with no resource", "workerResourceTemplate: {allowedResources: [{apiGroups: [a], kinds: [A]}]}", "resources"),
		Entry("a plugin with no checksum", "plugins: [{name: a, path: /a}]", "sha256"),
		Entry("two plugins of one name", fmt.Sprintf("plugins: [{name: a, path: /a, sha256: %[1]s}, {name: a, path: /b, sha256: %[1]s}]", sum), "used twice"),
		Entry("two shards with one selector", "shards: [{name: a, selector: x}, {name: b, selector: x}]", "repeats"),
		Entry("a shard of everything", `shards: [{name: a, selector: " "}]`, "selector"),
		Entry("a budget of nothing", "temporalBudget: {reads: 0}", "reads"),
		Entry("a CA with no certificate", "webhook: {caBundle: x}", "certificateSecret"),
		Entry("monitoring with no metrics", "{namespaced: true, metrics: {serviceMonitor: true}}", "metrics.secure=false"),
	)

	It("takes the values in the manual", func() {
		for _, page := range []string{"docs/install.md", "docs/operating.md"} {
			examples := regexp.MustCompile("(?s)```yaml\n# values.yaml\n(.*?)```").FindAllStringSubmatch(string(Must(os.ReadFile(InRepo(page)))), -1)
			Expect(examples).NotTo(BeEmpty())
			for _, example := range examples {
				Expect(configIn(rendered(example[1]))).NotTo(BeNil())
			}
		}
	})
})
