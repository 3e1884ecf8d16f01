package plugins_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/operatorconfig"
	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/plugins/plugintest"
	"github.com/shiftwork-operator/shiftwork/transformers"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

func example(name string) transformers.Registration {
	return plugintest.Start(GinkgoTB(), filepath.Join(examples, name))
}

// conforming renders a case, and checks that the plugin conforms on it.
func conforming(name string, c transformertest.Case) transformertest.Result {
	GinkgoHelper()
	plugin := example(name)
	transformertest.Conform(GinkgoTB(), plugin, c)
	return transformertest.Render(GinkgoTB(), plugin, c)
}

const twoGroups = `
kind: WorkerDeployment
metadata: {name: orders}
spec:
  workerGroups:
    - {name: cpu, deployment: {template: {spec: {containers: [{name: worker, image: orders}]}}}}
    - {name: gpu, deployment: {template: {spec: {initContainers: [{name: fetch, image: fetch}], containers: [{name: worker, image: orders}]}}}}
---
`

var _ = Describe("The sidecar example", func() {
	It("adds its container to every group, in under 40 lines", func() {
		result := conforming("sidecar", transformertest.Case{YAML: twoGroups, Parameters: "{name: proxy, image: proxy:1, args: [-v]}"})
		Expect(result.Deployments).To(And(HaveLen(2), HaveEach(HaveField("Spec.Template.Spec.Containers", HaveExactElements(
			HaveField("Name", "worker"), And(HaveField("Name", "proxy"), HaveField("Image", "proxy:1"), HaveField("Args", ConsistOf("-v"))))))))
		Expect(strings.Count(read(checkout, "plugins/examples/sidecar/main.go"), "\n")).To(BeNumerically("<", 40))
	})

	It("says what it is when started by hand, as a config file that works", func() {
		output := run(examples, "./sidecar")
		Expect(output).To(And(HavePrefix("# sidecar is a Shiftwork transformer plugin"), ContainSubstring("# Parameter image: string, required\n")))
		config, err := operatorconfig.Load(write(GinkgoT().TempDir(), "config.yaml", output))
		Expect(err).NotTo(HaveOccurred())
		plugins := host.New(host.Options{})
		defer plugins.Close()
		Expect(plugins.Load(context.Background(), config.Plugins[0])).To(HaveField("Name", "sidecar"))
	})
})

var _ = Describe("The registry-mirror example", func() {
	const mirrors = "mirrors: {docker.io: example.com/hub/, example.com: mirror.example.com:5000}"
	digest := "@sha256:" + strings.Repeat("a", 64)

	It("covers init containers and every group", func() {
		result := conforming("registry-mirror", transformertest.Case{YAML: twoGroups, Parameters: mirrors})
		Expect(result.Deployments[1].Spec.Template.Spec.InitContainers[0].Image).To(Equal("example.com/hub/library/fetch"))
		Expect(result.Pod().Spec.Containers[0].Image).To(Equal("example.com/hub/library/orders"))
	})

	DescribeTable("rewrites an image", func(image, want string, warnings int) {
		worker := strings.Replace(transformertest.Sample, "example.com/shop/orders:1.4.2", image, 1)
		result := transformertest.Render(GinkgoTB(), example("registry-mirror"), transformertest.Case{YAML: worker, Parameters: mirrors})
		Expect(result.Pod().Spec.Containers[0].Image).To(Equal(want))
		Expect(result.Warnings).To(HaveLen(warnings))
	},
		Entry("with a tag and a digest", "example.com/a/b:1"+digest, "mirror.example.com:5000/a/b:1"+digest, 0),
		Entry("not of another registry", "example.com.test/a:1", "example.com.test/a:1", 0),
		Entry("not if it cannot be parsed", "example.com/UPPER:1", "example.com/UPPER:1", 1),
	)
})

var _ = Describe("The targetref example", func() {
	autoscaler := func(spec, parameters string) transformertest.Case {
		return transformertest.Case{
			YAML:    twoGroups + "kind: WorkerResourceTemplate\nmetadata: {name: vpa}\nspec: {template: {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, spec: " + spec + "}}",
			Allowed: transformers.Kinds{{Group: "autoscaling.k8s.io", Kind: "VerticalPodAutoscaler"}}, Parameters: parameters,
		}
	}

	DescribeTable("points each group's copy at that group's Deployment", func(field, parameters string) {
		result := conforming("targetref", autoscaler(fmt.Sprintf("{%s: {}}", field), parameters))
		copies := result.Objects("VerticalPodAutoscaler")
		Expect(copies).To(HaveLen(2))
		for i, object := range copies {
			Expect(object.Object["spec"]).To(HaveKeyWithValue(field, map[string]any{"apiVersion": "apps/v1", "kind": "Deployment", "name": result.Deployments[i].Name}))
		}
		Expect(result.Warnings).To(BeEmpty())
	},
		Entry("in targetRef", "targetRef", ""),
		Entry("in another field", "workloadRef", "field: spec.workloadRef"),
	)

	It("warns of a reference that is filled in, and keeps it", func() {
		result := transformertest.Render(GinkgoTB(), example("targetref"), autoscaler("{targetRef: {name: other}}", ""))
		Expect(result.Objects("VerticalPodAutoscaler")[0].Object["spec"]).To(HaveKeyWithValue("targetRef", map[string]any{"name": "other"}))
		Expect(result.Warnings).To(ContainElement(ContainSubstring("write {}")))
	})
})

var _ = DescribeTable("An example refuses bad parameters", func(ctx context.Context, name, parameters, cause string) {
	Expect(transformertest.Run(ctx, example(name), transformertest.Case{Parameters: parameters})).Error().To(MatchError(ContainSubstring(cause)))
},
	Entry(nil, "sidecar", "name: proxy", `parameter "image" is required`),
	Entry(nil, "sidecar", "{name: worker, image: proxy}", "the worker's own container"),
	Entry(nil, "registry-mirror", "mirrors: {docker.io: 'https://example.com'}", "must be a host and an optional path"),
	Entry(nil, "targetref", "feld: a", `unknown parameter "feld"`),
)

var _ = It("The config file and the request in run-plugins.md work together", func(ctx context.Context) {
	documents := blocks("run-plugins.md", "yaml")
	text := strings.ReplaceAll(documents[0], "/plugins/", examples+"/")
	for _, name := range []string{"sidecar", "registry-mirror"} {
		_, sum, _ := strings.Cut(run(examples, "./"+name), "sha256: ")
		text = strings.Replace(text, strings.Repeat("0", 64)+"\n", sum, 1)
	}
	config, err := operatorconfig.Load(write(GinkgoT().TempDir(), "config.yaml", text))
	Expect(err).NotTo(HaveOccurred())
	plugins := host.New(host.Options{})
	defer plugins.Close()
	plugins.Configure(config.Plugins)

	var worker v1alpha1.WorkerDeployment
	Expect(yaml.Unmarshal([]byte(transformertest.Sample+strings.TrimPrefix(documents[1], "spec:\n")), &worker)).To(Succeed())
	pipeline := transformers.Pipeline{Allowed: config.Kinds(), Sources: []transformers.Source{plugins}}
	out, err := pipeline.Render(ctx, transformers.Input{
		Version: transformers.Version{Namespace: "shop", Name: "orders", Labels: worker.Labels, BuildID: "1", TemporalNamespace: "orders"},
		Groups:  worker.Spec.Groups(), Requested: worker.Spec.Transformers,
	})
	Expect(err).NotTo(HaveOccurred())
	Expect(yaml.Marshal(out.Manifests)).To(And(
		ContainSubstring("image: mirror.example.com/main/shop/orders:1.4.2"), MatchRegexp(`image: example.com/proxy:1.3\s+name: proxy`)))
})
