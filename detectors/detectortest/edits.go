package detectortest

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

func newManifest() *v1alpha1.WorkerDeployment {
	return &v1alpha1.WorkerDeployment{
		APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.KindWorkerDeployment,
		Namespace: Namespace, Name: Name,
		Spec: v1alpha1.WorkerDeploymentSpec{
			Replicas:      new(int32(2)),
			Template:      new(PodTemplate("worker:v1")),
			Rollout:       v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce},
			Sunset:        v1alpha1.Sunset{ScaledownDelay: "1h", DeleteDelay: "24h"},
			WorkerOptions: v1alpha1.WorkerOptions{ConnectionRef: v1alpha1.ConnectionRef{Name: Connection}, TemporalNamespace: "default"},
		},
	}
}

// PodTemplate is a Pod with one container.
func PodTemplate(image string) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "worker", Image: image}}}}
}

// Progressive is a rollout that pauses equally long at each percentage.
func Progressive(pause time.Duration, percentages ...int32) v1alpha1.Rollout {
	rollout := v1alpha1.Rollout{Strategy: v1alpha1.Progressive}
	for _, percent := range percentages {
		rollout.Steps = append(rollout.Steps, v1alpha1.Step{RampPercentage: percent, PauseDuration: v1alpha1.Duration(pause.String())})
	}
	return rollout
}

// Deploy gives every group's first container the image, creates the WorkerDeployment
// if there is none, and returns the Build ID. Until it is edited, it is AllAtOnce with 2 replicas.
func (w *World) Deploy(image string) (buildID string) {
	w.t.Helper()
	w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
		for _, group := range spec.Groups() {
			group.Deployment.Template.Spec.Containers[0].Image = image
		}
	})
	return w.Create()
}

// Create creates the WorkerDeployment as it was last edited, unless it exists, and returns its Build ID.
func (w *World) Create() (buildID string) {
	w.t.Helper()
	if w.WorkerDeployment() == nil {
		wd := w.manifest.DeepCopy()
		wd.ResourceVersion, wd.Finalizers = "", nil
		w.Apply(wd)
	}
	identity, err := w.WorkerDeployment().Spec.Identify()
	w.must(err)
	return identity.BuildID
}

// Edit changes the WorkerDeployment or, while there is none, what Deploy and Create will make.
func (w *World) Edit(edit func(wd *v1alpha1.WorkerDeployment)) {
	w.t.Helper()
	live := w.WorkerDeployment()
	if live == nil {
		edit(w.manifest)
		return
	}
	w.manifest = live.DeepCopy()
	edit(w.manifest)
	w.Apply(w.manifest)
}

// EditSpec is Edit for the spec.
func (w *World) EditSpec(edit func(spec *v1alpha1.WorkerDeploymentSpec)) {
	w.t.Helper()
	w.Edit(func(wd *v1alpha1.WorkerDeployment) { edit(&wd.Spec) })
}

// SetRollout replaces spec.rollout.
func (w *World) SetRollout(rollout v1alpha1.Rollout) {
	w.t.Helper()
	w.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout = rollout })
}

// Annotate sets an annotation on the WorkerDeployment, or with an empty value removes it.
func (w *World) Annotate(key, value string) {
	w.t.Helper()
	w.Edit(func(wd *v1alpha1.WorkerDeployment) {
		if metav1.SetMetaDataAnnotation(&wd.ObjectMeta, key, value); value == "" {
			delete(wd.Annotations, key)
		}
	})
}

// Request asks something of a version's rollout. The value is its Build ID, or that, a slash and any text.
func (w *World) Request(verb v1alpha1.Verb, value string) {
	w.t.Helper()
	w.Annotate(verb.Annotation(), value)
}

// Delete deletes the WorkerDeployment.
func (w *World) Delete(cascade metav1.DeletionPropagation) {
	w.t.Helper()
	w.must(w.Cluster.Remove(&v1alpha1.WorkerDeployment{Namespace: Namespace, Name: Name}, cascade))
}

// DeleteNamespace starts the deletion of the whole namespace.
func (w *World) DeleteNamespace() {
	w.t.Helper()
	namespace := &corev1.Namespace{Name: Namespace}
	w.Apply(namespace)
	w.Remove(namespace)
}

// Attach creates or replaces a WorkerResourceTemplate. Spec is its spec in YAML, without the reference.
func (w *World) Attach(name, spec string) {
	w.t.Helper()
	t := &v1alpha1.WorkerResourceTemplate{Namespace: Namespace, Name: name}
	if err := yaml.UnmarshalStrict([]byte(spec), &t.Spec); err != nil {
		w.t.Fatalf("the spec of template %s: %v", name, err)
	}
	t.Spec.WorkerDeploymentRef = &v1alpha1.WorkerDeploymentRef{Name: Name}
	w.Apply(t)
}

// Detach deletes a WorkerResourceTemplate.
func (w *World) Detach(name string) {
	w.t.Helper()
	w.Remove(&v1alpha1.WorkerResourceTemplate{Namespace: Namespace, Name: name})
}

// Apply creates or replaces any object, as a person would.
func (w *World) Apply(object loop.Object) {
	w.t.Helper()
	w.must(w.Cluster.Apply(object))
}

// Remove deletes any object, as a person would.
func (w *World) Remove(object loop.Object) {
	w.t.Helper()
	w.must(w.Cluster.Remove(object, metav1.DeletePropagationBackground))
}

// JSON is a value for a field such as a gate's input.
func JSON(text string) *runtime.RawExtension { return &runtime.RawExtension{Raw: []byte(text)} }
