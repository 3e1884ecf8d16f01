package loop

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/jsontree"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// stampAnnotation marks an object as the operator's, and holds a stamp.
const stampAnnotation = "shiftwork.io/applied"

// restartAnnotation is what kubectl rollout restart sets on a Pod template.
const restartAnnotation = "kubectl.kubernetes.io/restartedAt"

var podAnnotationsPath = []string{"spec", "template", "metadata", "annotations"}

// stamp records what the operator last wrote to an object.
type stamp struct {
	// Name tells the object from a copy that someone has made of it.
	Name string `json:"name"`
	Hash string `json:"hash"`
	// Fingerprint lets a Deployment stand in for a lost revision.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Pods is the hash of the Pod template that was sent. Admitted is that of what
	// admission made of it, if it changed more than defaults.
	Pods     string `json:"pods,omitempty"`
	Admitted string `json:"admitted,omitempty"`
	// The keys that the operator set, so that it can remove them and leave others' alone.
	Labels         []string `json:"labels,omitempty"`
	Annotations    []string `json:"annotations,omitempty"`
	PodAnnotations []string `json:"podAnnotations,omitempty"`
}

func stampOf(object metav1.Object) (s stamp, ok bool) {
	text, ok := object.GetAnnotations()[stampAnnotation]
	return s, ok && json.Unmarshal([]byte(text), &s) == nil
}

func (s stamp) put(object metav1.Object) error {
	s.Name = object.GetName()
	text, err := json.Marshal(s)
	object.SetAnnotations(merged(object.GetAnnotations(), map[string]string{stampAnnotation: string(text)}))
	return err
}

// wanted is one object as it should be.
type wanted struct {
	transformers.Manifest
	stamp stamp
	// createOnly says that it may be out of date, so a live object is better.
	createOnly bool
}

func (w *wanted) isScaler() bool {
	return transformers.IsScaler(w.Object.GroupVersionKind().GroupKind())
}

// rank orders creation: what Pods may mount, the Deployments, then what scales them.
func (w *wanted) rank() int {
	switch {
	case w.IsDeployment():
		return 1
	case w.isScaler():
		return 2
	}
	return 0
}

func (p *pass) wantedObjects(v *version, r *rendering) (objects []*wanted) {
	for _, group := range v.frozen.Groups {
		object := &unstructured.Unstructured{Object: tree(p.deploymentOf(v.frozen, group, cmp.Or(v.wiring, &v.frozen.Wiring)))}
		delete(object.Object, "status")
		objects = append(objects, p.want(v, transformers.Manifest{Group: group.Name, Object: object}, v.wiring == nil))
	}
	attached, fromRevision := r.attached, r.err != nil && r.attached == nil
	if fromRevision {
		attached = v.frozen.Attached
	}
	for _, m := range attached {
		t := p.template(m.Template)
		outlived := m.Template != "" && (t == nil || fromRevision && t.Generation != v.frozen.Generations[t.Name])
		if !outlived && p.Pipeline.Kinds().Has(m.Object.GroupVersionKind().GroupKind()) {
			m.Object = m.Object.DeepCopy()
			objects = append(objects, p.want(v, m, fromRevision))
		}
	}
	slices.SortStableFunc(objects, func(a, b *wanted) int { return cmp.Compare(a.rank(), b.rank()) })
	return objects
}

func (p *pass) want(v *version, m transformers.Manifest, createOnly bool) *wanted {
	m.Object.SetNamespace(p.wd.Namespace)
	w := &wanted{Manifest: m, createOnly: createOnly, stamp: stamp{
		Hash:        jsontree.Hash(m.Object.Object),
		Labels:      slices.Sorted(maps.Keys(m.Object.GetLabels())),
		Annotations: slices.Sorted(maps.Keys(m.Object.GetAnnotations())),
	}}
	if m.IsDeployment() {
		w.stamp.Fingerprint = v.frozen.Fingerprint
		w.stamp.PodAnnotations = slices.Sorted(maps.Keys(podAnnotations(m.Object)))
		w.stamp.Pods = jsontree.Hash(w.pods(m.Object))
	}
	m.Object.SetOwnerReferences(p.ownersOf(v, m))
	return w
}

// ownersOf gives whatever is not a template's copy two owners. The garbage
// collector spares an object that has one left, so the revision keeps the
// workers through a foreground deletion of the WorkerDeployment.
func (p *pass) ownersOf(v *version, m transformers.Manifest) []metav1.OwnerReference {
	controller := func(kind string, owner metav1.Object) metav1.OwnerReference {
		return metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: kind, Name: owner.GetName(), UID: owner.GetUID(), Controller: new(true)}
	}
	if m.Template != "" {
		return []metav1.OwnerReference{controller(v1alpha1.KindWorkerResourceTemplate, p.template(m.Template))}
	}
	revision := metav1.OwnerReference{APIVersion: appsv1.SchemeGroupVersion.String(), Kind: "ControllerRevision", Name: v.object.Name, UID: v.object.UID}
	if p.state.Deleting != "" {
		return []metav1.OwnerReference{revision}
	}
	return []metav1.OwnerReference{controller(v1alpha1.KindWorkerDeployment, p.wd), revision}
}

func isOurKindOfOwner(ref metav1.OwnerReference) bool {
	return ref.Kind == "ControllerRevision" ||
		ref.APIVersion == v1alpha1.GroupVersion.String() && (ref.Kind == v1alpha1.KindWorkerDeployment || ref.Kind == v1alpha1.KindWorkerResourceTemplate)
}

// owns reports whether the operator, or temporal-worker-controller before it,
// made the object for this resource. A stamp is enough, since a restore from a
// backup drops owner references; but KEDA copies it onto the HPAs that it controls.
func (p *pass) owns(object metav1.Object) bool {
	controller := metav1.GetControllerOf(object)
	if controller != nil && !isOurKindOfOwner(*controller) {
		return false
	}
	if s, ok := stampOf(object); ok {
		return s.Name == object.GetName()
	}
	return controller != nil && (controller.UID == p.wd.UID || controller.Kind == v1alpha1.KindWorkerResourceTemplate && p.template(controller.Name) != nil)
}

// templateOf names the template that an object is a copy of.
func templateOf(object metav1.Object) string {
	if controller := metav1.GetControllerOf(object); controller != nil && controller.Kind == v1alpha1.KindWorkerResourceTemplate {
		return controller.Name
	}
	return ""
}

// over returns the live object made as wanted, with what others rightly own kept.
// For an object that does not exist, live is nil.
func (w *wanted) over(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	next, s := w.Object.DeepCopy(), w.stamp
	if live != nil {
		last, _ := stampOf(live)
		if admitted := w.admitted(live); admitted != w.Object {
			next, s.Admitted = admitted, last.Admitted
		}
		next.Object["metadata"] = live.DeepCopy().Object["metadata"]
		next.SetLabels(merged(without(live.GetLabels(), last.Labels), w.Object.GetLabels()))
		next.SetAnnotations(merged(without(live.GetAnnotations(), last.Annotations), w.Object.GetAnnotations()))
		next.SetOwnerReferences(append(w.Object.GetOwnerReferences(), slices.DeleteFunc(live.GetOwnerReferences(), isOurKindOfOwner)...))
		for key, value := range live.Object {
			if _, set := next.Object[key]; !set && key != "status" {
				next.Object[key] = value
			}
		}
		if w.IsDeployment() {
			if err := keepOthersFields(next, live, last); err != nil {
				return nil, err
			}
		}
	}
	return next, s.put(next)
}

// admitted is the wanted object with the live Pod template, if that is what
// admission made of the wanted one. Sending the original again could give other
// Pods, as when a tag is pinned to its digest.
func (w *wanted) admitted(live *unstructured.Unstructured) *unstructured.Unstructured {
	last, _ := stampOf(live)
	if last.Admitted == "" || last.Pods != w.stamp.Pods || last.Admitted != jsontree.Hash(w.pods(live)) {
		return w.Object
	}
	object := w.Object.DeepCopy()
	if spec, ok := object.Object["spec"].(map[string]any); ok {
		spec["template"] = w.pods(live)
	}
	return object
}

// pods is the operator's part of a Deployment's Pod template.
func (w *wanted) pods(deployment *unstructured.Unstructured) any {
	template, _, _ := unstructured.NestedFieldNoCopy(w.content(deployment), "spec", "template")
	return template
}

// keepOthersFields keeps a Deployment's replicas, and the annotations that restart its Pods.
func keepOthersFields(next, live *unstructured.Unstructured, last stamp) error {
	annotations := merged(without(podAnnotations(live), last.PodAnnotations), podAnnotations(next))
	if restartedAt, ok := podAnnotations(live)[restartAnnotation]; ok {
		annotations[restartAnnotation] = restartedAt
	}
	if len(annotations) > 0 {
		if err := unstructured.SetNestedStringMap(next.Object, annotations, podAnnotationsPath...); err != nil {
			return err
		}
	}
	replicas, _, _ := unstructured.NestedFieldNoCopy(live.Object, "spec", "replicas")
	return unstructured.SetNestedField(next.Object, replicas, "spec", "replicas")
}

// content is the part of an object, metadata aside, that is the operator's alone.
func (w *wanted) content(object *unstructured.Unstructured) map[string]any {
	content := map[string]any{}
	for key := range w.Object.Object {
		if key != "metadata" && key != "status" && key != "apiVersion" && key != "kind" {
			content[key] = object.Object[key]
		}
	}
	if !w.IsDeployment() {
		return content
	}
	content = (&unstructured.Unstructured{Object: content}).DeepCopy().Object
	unstructured.RemoveNestedField(content, "spec", "replicas")
	for key := range podAnnotations(object) {
		if key == restartAnnotation || !slices.Contains(w.stamp.PodAnnotations, key) {
			unstructured.RemoveNestedField(content, slices.Concat(podAnnotationsPath, []string{key})...)
		}
	}
	return content
}

func podAnnotations(deployment *unstructured.Unstructured) map[string]string {
	annotations, _, _ := unstructured.NestedStringMap(deployment.Object, podAnnotationsPath...)
	return annotations
}

func merged(base, over map[string]string) map[string]string {
	result := make(map[string]string, len(base)+len(over))
	maps.Copy(result, base)
	maps.Copy(result, over)
	return result
}

func without(entries map[string]string, keys []string) map[string]string {
	entries = maps.Clone(entries)
	for _, key := range keys {
		delete(entries, key)
	}
	return entries
}
