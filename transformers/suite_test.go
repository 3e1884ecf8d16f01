package transformers_test

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

func TestTransformers(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Transformers")
}

const (
	buildID = "v1-0123456789ab"
	pod     = `{spec: {containers: [{name: worker, image: "orders:v1"}]}}`

	twoGroups = `workerGroups: [{name: b, deployment: {template: ` + pod + `}}, {name: a, deployment: {template: ` + pod + `}}]`

	// early and late are orders before and after every built-in.
	early = transformers.OrderDefault
	late  = 2000
)

var (
	version = transformers.Version{
		Namespace: "shop", Name: "orders", BuildID: buildID, TemporalNamespace: "prod",
		Role: v1alpha1.RoleCurrent, Labels: map[string]string{"team": "a"},
	}
	deploymentName = v1alpha1.ObjectName("orders", buildID, "default")
	selectorYAML   = `{temporal.io/deployment-name: orders, temporal.io/build-id: ` + buildID + `}`
	targetYAML     = `{apiVersion: apps/v1, kind: Deployment, name: ` + deploymentName + `}`

	allowed = append(transformers.DefaultKinds(), schema.GroupKind{Kind: "ConfigMap"}, schema.GroupKind{Group: "example.com", Kind: "Widget"})
)

func parse[T any](text string) T {
	var value T
	if err := yaml.UnmarshalStrict([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

func inputFor(spec string, templates ...*v1alpha1.WorkerResourceTemplate) transformers.Input {
	parsed := parse[v1alpha1.WorkerDeploymentSpec](spec)
	return transformers.Input{Version: version, Groups: parsed.Groups(), Requested: parsed.Transformers, Templates: templates}
}

func input(templates ...*v1alpha1.WorkerResourceTemplate) transformers.Input {
	return inputFor("template: "+pod, templates...)
}

// wrt makes a template from its body, and from further lines of its spec.
func wrt(name, body string, spec ...string) *v1alpha1.WorkerResourceTemplate {
	t := &v1alpha1.WorkerResourceTemplate{Spec: parse[v1alpha1.WorkerResourceTemplateSpec]("template: " + body + "\n" + strings.Join(spec, "\n"))}
	t.Name = name
	return t
}

func hpa(spec string) string {
	return `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 10, ` + spec + `}}`
}

func scaledObject(trigger, spec string) string {
	return `{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {triggers: [` + trigger + `], ` + spec + `}}`
}

func temporal(metadata string) string { return `{type: temporal, metadata: {` + metadata + `}}` }

const prometheus = `{type: prometheus, metadata: {threshold: "5"}}`

func widget(spec string) string {
	return `{apiVersion: example.com/v1, kind: Widget, spec: ` + spec + `}`
}

const budget = `{apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {selector: {matchLabels: {}}}}`

type configFunc func(*transformers.Call, *transformers.Config) error

func (f configFunc) TransformConfig(_ context.Context, call *transformers.Call, config *transformers.Config) error {
	return f(call, config)
}

type manifestsFunc func(*transformers.Call, *transformers.Manifests) error

func (f manifestsFunc) TransformManifests(_ context.Context, call *transformers.Call, manifests *transformers.Manifests) error {
	return f(call, manifests)
}

type edit func(*transformers.Manifests)

func plugin(name string, order int, edits ...edit) transformers.Registration {
	return transformers.Registration{Name: name, Order: order, Selector: labels.Everything(),
		Manifests: manifestsFunc(func(_ *transformers.Call, manifests *transformers.Manifests) error {
			for _, edit := range edits {
				edit(manifests)
			}
			return nil
		})}
}

func configPlugin(name string, edit func(*transformers.Config)) transformers.Registration {
	return transformers.Registration{Name: name, Selector: labels.Everything(),
		Config: configFunc(func(_ *transformers.Call, config *transformers.Config) error { edit(config); return nil })}
}

func add(object string) edit {
	return func(manifests *transformers.Manifests) {
		manifests.Items = append(manifests.Items, transformers.Manifest{Object: &unstructured.Unstructured{Object: parse[map[string]any](object)}})
	}
}

// set writes YAML at a dotted path in the manifest at index. A null removes the field.
func set(index int, path, value string) edit {
	return func(manifests *transformers.Manifests) {
		keys := strings.Split(path, ".")
		parent := dig(manifests.Items[index].Object.Object, keys[:len(keys)-1]).(map[string]any)
		if parent[keys[len(keys)-1]] = parse[any](value); value == "null" {
			delete(parent, keys[len(keys)-1])
		}
	}
}

func pipeline(plugins ...transformers.Registration) *transformers.Pipeline {
	return &transformers.Pipeline{Allowed: allowed, Sources: []transformers.Source{transformers.Static(plugins...)}}
}

// render expects every template to be accepted.
func render(in transformers.Input, plugins ...transformers.Registration) transformers.Output {
	GinkgoHelper()
	out, err := pipeline(plugins...).Render(context.Background(), in)
	Expect(err).NotTo(HaveOccurred())
	Expect(out.Refused).To(BeEmpty())
	return out
}

// copyOf renders one template.
func copyOf(body string) transformers.Manifest {
	GinkgoHelper()
	return render(input(wrt("t", body))).Manifests[1]
}

// failure renders, and returns the *Error that it expects.
func failure(in transformers.Input, plugins ...transformers.Registration) *transformers.Error {
	GinkgoHelper()
	out, err := pipeline(plugins...).Render(context.Background(), in)
	fault, ok := errors.AsType[*transformers.Error](err)
	Expect(ok).To(BeTrue(), "want an *Error, got %v", err)
	Expect(out).To(BeZero())
	return fault
}

func dig(node any, keys []string) any {
	for _, key := range keys {
		if list, isList := node.([]any); isList {
			index, _ := strconv.Atoi(key)
			node = list[index]
		} else {
			node = node.(map[string]any)[key]
		}
	}
	return node
}

// at returns the JSON at a dotted path, for MatchYAML.
func at(m transformers.Manifest, path string) string {
	GinkgoHelper()
	data, err := json.Marshal(dig(m.Object.Object, strings.Split(path, ".")))
	Expect(err).NotTo(HaveOccurred())
	return string(data)
}
