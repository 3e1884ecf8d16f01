package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

func object(text string) map[string]any {
	GinkgoHelper()
	data, err := yaml.YAMLToJSON([]byte(text))
	Expect(err).NotTo(HaveOccurred())
	decoded, err := wire.DecodeObject(data)
	Expect(err).NotTo(HaveOccurred())
	return decoded
}

// editBothWays edits a Pod spec through each phase, as the plugin's process does, and returns what both gave.
func editBothWays(pod map[string]any, edit func(*corev1.PodSpec)) map[string]any {
	GinkgoHelper()
	server := &service{registration: Transformer[NoParameters]{
		Config: func(_ context.Context, _ *Call, _ NoParameters, config *Config) error {
			edit(&config.Groups[0].Deployment.Template.Spec)
			return nil
		},
		Manifests: func(_ context.Context, _ *Call, _ NoParameters, manifests *Manifests) error {
			return EditPods(manifests, func(_ string, pod *corev1.PodTemplateSpec) error { edit(&pod.Spec); return nil })
		},
	}.Registration()}
	spec, err := json.Marshal(map[string]any{"template": map[string]any{"spec": pod}})
	Expect(err).NotTo(HaveOccurred())

	config, err := server.TransformConfig(context.Background(), &pluginv1.TransformConfigRequest{
		Groups: [][]byte{fmt.Appendf(nil, `{"name":"default","future":1,"deployment":%s}`, spec)},
	})
	Expect(config.GetOutcome().GetFailure(), err).To(BeNil())
	manifests, err := server.TransformManifests(context.Background(), &pluginv1.TransformManifestsRequest{
		Manifests: []*pluginv1.Manifest{{Object: fmt.Appendf(nil, `{"apiVersion":"apps/v1","kind":"Deployment","spec":%s}`, spec)}},
	})
	Expect(manifests.GetOutcome().GetFailure(), err).To(BeNil())

	group, deployment := object(string(config.GetGroups()[0])), object(string(manifests.GetManifests()[0].GetObject()))
	Expect(group).To(Equal(map[string]any{"name": "default", "future": int64(1), "deployment": deployment["spec"]}))
	Expect(deployment).To(HaveLen(3))
	edited, _, err := unstructured.NestedMap(deployment, "spec", "template", "spec")
	Expect(err).NotTo(HaveOccurred())
	return edited
}

var _ = Describe("Fields that the plugin's types lack", func() {
	const two = `containers: [{name: a, image: i, x: 1}, {name: b, image: i, x: 2}]`
	DescribeTable("survive in both phases", func(before string, edit func(*corev1.PodSpec), after string) {
		Expect(editBothWays(object(before), edit)).To(Equal(object(after)))
	},
		Entry("with no edit, as do explicit zeros and spellings",
			`{x: {z: [1]}, hostPID: false, overhead: {cpu: 1000m}}`, func(*corev1.PodSpec) {}, `{x: {z: [1]}, hostPID: false, overhead: {cpu: 1000m}}`),
		Entry("as 64-bit integers", `{x: 9223372036854775807, activeDeadlineSeconds: 9007199254740992}`,
			func(p *corev1.PodSpec) { *p.ActiveDeadlineSeconds++ }, `{x: 9223372036854775807, activeDeadlineSeconds: 9007199254740993}`),
		Entry("in an edited item", two, func(p *corev1.PodSpec) { p.Containers[1].Image = "j" },
			`containers: [{name: a, image: i, x: 1}, {name: b, image: j, x: 2}]`),
		Entry("in items that are reordered and edited", two, func(p *corev1.PodSpec) {
			slices.Reverse(p.Containers)
			p.Containers[0].Image, p.Containers[1].Image = "j", "k"
		}, `containers: [{name: b, image: j, x: 2}, {name: a, image: k, x: 1}]`),
		Entry("when an item is put in front", two, func(p *corev1.PodSpec) {
			p.Containers = slices.Insert(p.Containers, 0, corev1.Container{Name: "c", Image: "i"})
		}, `containers: [{name: c, image: i, resources: {}}, {name: a, image: i, x: 1}, {name: b, image: i, x: 2}]`),
		Entry("when an item is removed", two, func(p *corev1.PodSpec) { p.Containers = p.Containers[1:] }, `containers: [{name: b, image: i, x: 2}]`),
		Entry("in a renamed item", two, func(p *corev1.PodSpec) { p.Containers[0].Name = "c" },
			`containers: [{name: c, image: i, x: 1}, {name: b, image: i, x: 2}]`),
		Entry("and do not pass to another item in the same place", two, func(p *corev1.PodSpec) { p.Containers[0] = corev1.Container{Name: "c", Image: "j"} },
			`containers: [{name: c, image: j, resources: {}}, {name: b, image: i, x: 2}]`),
		Entry("in a list inside a list", `containers: [{name: a, env: [{name: A, valueFrom: {futureRef: {k: v}}}, {name: B, value: b, x: 2}]}]`,
			func(p *corev1.PodSpec) {
				SetEnv(&p.Containers[0], "B", "c")
				SetEnv(&p.Containers[0], "C", "d")
				slices.Reverse(p.Containers[0].Env)
			}, `containers: [{name: a, env: [{name: C, value: d}, {name: B, value: c, x: 2}, {name: A, valueFrom: {futureRef: {k: v}}}]}]`),
		Entry("in two mounts of one volume", `containers: [{name: a, volumeMounts: [{name: v, mountPath: /a, x: 1}, {name: v, mountPath: /b, x: 2}]}]`,
			func(p *corev1.PodSpec) {
				mounts := p.Containers[0].VolumeMounts
				mounts[0].ReadOnly, mounts[1].MountPath = true, "/c"
				slices.Reverse(mounts)
			}, `containers: [{name: a, volumeMounts: [{name: v, mountPath: /c, x: 2}, {name: v, mountPath: /a, readOnly: true, x: 1}]}]`),
		Entry("in a renamed volume of an unknown type", `volumes: [{name: v, future: {size: 1}}]`,
			func(p *corev1.PodSpec) { p.Volumes[0].Name = "w" }, `volumes: [{name: w, future: {size: 1}}]`),
		Entry("in items with no name, some of them wholly unknown", `volumes: [{name: v, projected: {sources: [{x: 1}, {secret: {name: s, x: 3}}, {x: 2}]}}]`,
			func(p *corev1.PodSpec) { p.Volumes[0].Projected.Sources[1].Secret.Name = "t" },
			`volumes: [{name: v, projected: {sources: [{x: 1}, {secret: {name: t, x: 3}}, {x: 2}]}}]`),
		Entry("in their order, when wholly unknown items move down", `containers: [{name: a, envFrom: [{x: 1}, {x: 2}]}]`,
			func(p *corev1.PodSpec) {
				p.Containers[0].EnvFrom = slices.Insert(p.Containers[0].EnvFrom, 0, corev1.EnvFromSource{Prefix: "P"})
			}, `containers: [{name: a, envFrom: [{prefix: P}, {x: 1}, {x: 2}]}]`),
		Entry("beside a cleared field, but not inside one", `{x: 1, hostPID: true, securityContext: {x: 2}}`,
			func(p *corev1.PodSpec) { p.HostPID, p.SecurityContext = false, nil }, `{x: 1}`),
	)

	It("stay with their containers through random edits", func() {
		random := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			var containers []any
			for i := range 1 + random.IntN(6) {
				name := fmt.Sprint("old", i)
				containers = append(containers, map[string]any{"name": name, "image": fmt.Sprint("i", random.IntN(2)), "owner": name})
			}
			seed := random.Uint64()
			var want []corev1.Container
			edited := editBothWays(map[string]any{"containers": containers}, func(p *corev1.PodSpec) {
				random := rand.New(rand.NewPCG(seed, 0))
				p.Containers = slices.DeleteFunc(p.Containers, func(corev1.Container) bool { return random.IntN(4) == 0 })
				for i := range p.Containers {
					p.Containers[i].Image = fmt.Sprint("i", random.IntN(3))
				}
				p.Containers = append(p.Containers, corev1.Container{Name: "new", Image: "fresh"})
				random.Shuffle(len(p.Containers), func(i, j int) { p.Containers[i], p.Containers[j] = p.Containers[j], p.Containers[i] })
				want = p.Containers
			})
			Expect(edited["containers"]).To(HaveLen(len(want)))
			for i, container := range want {
				expected := map[string]any{"name": container.Name, "image": container.Image, "owner": container.Name}
				if container.Name == "new" {
					expected = object(`{name: new, image: fresh, resources: {}}`)
				}
				Expect(edited["containers"].([]any)[i]).To(Equal(expected))
			}
		}
	})
})

var _ = Describe("Edit", func() {
	type partial struct {
		Spec map[string]any `json:"spec"`
	}
	It("takes a struct of only some fields, untyped ones too", func() {
		target := &unstructured.Unstructured{Object: object(`{kind: K, spec: {inner: {a: 1}}}`)}
		Expect(Edit(target, func(p *partial) error { p.Spec["inner"].(map[string]any)["a"] = "b"; return nil })).To(Succeed())
		Expect(target.Object).To(Equal(object(`{kind: K, spec: {inner: {a: b}}}`)))
	})

	It("changes nothing when the edit fails", func() {
		target := &unstructured.Unstructured{Object: object(`{spec: {inner: {a: 1}}}`)}
		Expect(Edit(target, func(p *partial) error { clear(p.Spec["inner"].(map[string]any)); return errors.New("no") })).To(MatchError("no"))
		Expect(target.Object).To(Equal(object(`{spec: {inner: {a: 1}}}`)))
	})

	It("names an object that does not fit the type", func() {
		target := &unstructured.Unstructured{Object: object(`{kind: K, metadata: {name: odd}, spec: 3}`)}
		Expect(Edit(target, func(*partial) error { return nil })).To(MatchError(HavePrefix("read K odd: ")))
	})
})

var _ = Describe("Add", func() {
	It("returns the name that the object has in the output, and conforms", func() {
		adder := Transformer[NoParameters]{Manifests: func(_ context.Context, call *Call, _ NoParameters, manifests *Manifests) error {
			name, err := Add(call, manifests, "", "budget", &policyv1.PodDisruptionBudget{APIVersion: "policy/v1", Kind: "PodDisruptionBudget"})
			Warnf(call, "%s", name)
			return err
		}}.Registration()
		result := transformertest.Render(GinkgoTB(), adder, transformertest.Case{})
		name := result.Version.ObjectName("budget", "")
		Expect(result.Objects("PodDisruptionBudget")).To(ConsistOf(HaveField("GetName()", name)))
		Expect(result.Warnings).To(ConsistOf(HaveSuffix(name)))
		transformertest.Conform(GinkgoTB(), adder)
	})

	It("asks for the kind", func() {
		Expect(Add(&Call{}, &Manifests{}, "", "a", &corev1.ConfigMap{})).Error().To(MatchError(ContainSubstring("set its TypeMeta")))
	})
})
