package fake

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

func (c *Cluster) create(object loop.Object) error {
	namespace := find(c.stored["Namespace"], "", object.GetNamespace())
	switch {
	case c.uninstalled[KindOf(object)]:
		return notFound(object)
	case namespace != nil && namespace.GetDeletionTimestamp() != nil:
		return apierrors.NewForbidden(resourceOf(object), object.GetName(), errors.New("its namespace is being terminated"))
	case c.live(object) != nil:
		return apierrors.NewAlreadyExists(resourceOf(object), object.GetName())
	}
	next := clone(object)
	next.SetUID(types.UID("uid-" + strconv.Itoa(c.version+1)))
	next.SetGeneration(1)
	next.SetCreationTimestamp(c.timestamp())
	next.SetDeletionTimestamp(nil)
	switch next := next.(type) {
	case *v1alpha1.WorkerDeployment:
		next.Status = v1alpha1.WorkerDeploymentStatus{ObservedGeneration: -1}
	case *v1alpha1.WorkerResourceTemplate:
		next.Status = v1alpha1.WorkerResourceTemplateStatus{ObservedGeneration: -1}
	case *appsv1.Deployment:
		next.Status = appsv1.DeploymentStatus{}
		defaultDeployment(next)
	}
	c.put(next)
	copyInto(object, next)
	return nil
}

func (c *Cluster) update(object loop.Object) error {
	live, err := c.latest(object)
	if err != nil {
		return err
	}
	next := clone(object)
	next.SetUID(live.GetUID())
	next.SetResourceVersion(live.GetResourceVersion())
	next.SetGeneration(live.GetGeneration())
	next.SetCreationTimestamp(live.GetCreationTimestamp())
	next.SetDeletionTimestamp(live.GetDeletionTimestamp())
	copyStatus(next, live)
	changed := false
	if d, ok := next.(*appsv1.Deployment); ok {
		defaultDeployment(d)
		changed = !maps.Equal(d.Annotations, live.GetAnnotations()) // a Deployment's generation counts these too
	}
	if path := immutableChange(next, live); path != "" {
		return apierrors.NewInvalid(schema.GroupKind{Kind: KindOf(next)}, next.GetName(), field.ErrorList{field.Forbidden(field.NewPath(path), "field is immutable")})
	}
	if changed || !reflect.DeepEqual(specOf(next), specOf(live)) {
		next.SetGeneration(live.GetGeneration() + 1)
	}
	c.replace(live, next)
	copyInto(object, next)
	return nil
}

func (c *Cluster) setStatus(object loop.Object) error {
	live := c.live(object)
	if live == nil {
		return notFound(object)
	}
	next := clone(live)
	copyStatus(next, clone(object))
	c.replace(live, next)
	copyInto(object, next)
	return nil
}

func (c *Cluster) delete(object loop.Object, cascade metav1.DeletionPropagation) error {
	live := c.live(object)
	if live == nil {
		return notFound(object)
	}
	if uid := object.GetUID(); uid != "" && uid != live.GetUID() {
		return apierrors.NewConflict(resourceOf(object), object.GetName(), errors.New("the UID in the precondition does not match"))
	}
	next := clone(live)
	if live.GetDeletionTimestamp() == nil {
		next.SetDeletionTimestamp(new(c.timestamp()))
		next.SetGeneration(live.GetGeneration() + 1)
	}
	finalizer := map[metav1.DeletionPropagation]string{
		metav1.DeletePropagationForeground: metav1.FinalizerDeleteDependents,
		metav1.DeletePropagationOrphan:     metav1.FinalizerOrphanDependents,
	}[cascade]
	if KindOf(live) == "Namespace" {
		finalizer = string(corev1.FinalizerKubernetes)
	}
	if finalizer != "" && !slices.Contains(live.GetFinalizers(), finalizer) {
		next.SetFinalizers(append(next.GetFinalizers(), finalizer))
	}
	c.replace(live, next)
	return nil
}

// latest returns the stored object, unless the caller's copy is out of date.
func (c *Cluster) latest(object loop.Object) (loop.Object, error) {
	live := c.live(object)
	if live == nil {
		return nil, notFound(object)
	}
	if version := object.GetResourceVersion(); version != "" && version != live.GetResourceVersion() {
		return nil, apierrors.NewConflict(resourceOf(object), object.GetName(), errors.New("the object has been modified"))
	}
	return live, nil
}

// replace stores next, unless it changes nothing, or ends a deletion.
func (c *Cluster) replace(live, next loop.Object) {
	switch {
	case next.GetDeletionTimestamp() != nil && len(next.GetFinalizers()) == 0:
		c.drop(live)
	case !reflect.DeepEqual(live, next):
		c.put(next)
	}
}

func (c *Cluster) put(object loop.Object) {
	object.SetResourceVersion(strconv.Itoa(c.version + 1))
	c.splice(object, object)
}

func (c *Cluster) drop(object loop.Object) { c.splice(object) }

// splice makes a new list, with others where the object is or would be.
func (c *Cluster) splice(object loop.Object, others ...loop.Object) {
	kind := KindOf(object)
	objects := c.stored[kind]
	i, found := search(objects, object.GetNamespace(), object.GetName())
	rest := objects[i:]
	if found {
		rest = rest[1:]
	}
	c.stored[kind] = slices.Concat(objects[:i], others, rest)
	c.version++
	if _, frozen := c.frozen[kind]; !frozen {
		c.changes++
	}
}

func (c *Cluster) timestamp() metav1.Time { return metav1.NewTime(c.now().Truncate(time.Second)) }

func immutableChange(next, live loop.Object) (path string) {
	switch next := next.(type) {
	case *appsv1.Deployment:
		if !reflect.DeepEqual(next.Spec.Selector, live.(*appsv1.Deployment).Spec.Selector) {
			return "spec.selector"
		}
	case *appsv1.ControllerRevision:
		if !reflect.DeepEqual(next.Data, live.(*appsv1.ControllerRevision).Data) {
			return "data"
		}
	}
	return ""
}

// defaultDeployment fills in enough of the server's defaults that code which fights them shows.
func defaultDeployment(d *appsv1.Deployment) {
	spec, pod := &d.Spec, &d.Spec.Template.Spec
	spec.Replicas = cmp.Or(spec.Replicas, new(int32(1)))
	spec.RevisionHistoryLimit = cmp.Or(spec.RevisionHistoryLimit, new(int32(10)))
	spec.ProgressDeadlineSeconds = cmp.Or(spec.ProgressDeadlineSeconds, new(int32(600)))
	if spec.Strategy.Type = cmp.Or(spec.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType); spec.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
		spec.Strategy.RollingUpdate = cmp.Or(spec.Strategy.RollingUpdate,
			&appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromString("25%")), MaxSurge: new(intstr.FromString("25%"))})
	}
	pod.RestartPolicy = cmp.Or(pod.RestartPolicy, corev1.RestartPolicyAlways)
	pod.DNSPolicy = cmp.Or(pod.DNSPolicy, corev1.DNSClusterFirst)
	pod.SecurityContext = cmp.Or(pod.SecurityContext, &corev1.PodSecurityContext{})
	for i := range pod.Containers {
		container := &pod.Containers[i]
		container.ImagePullPolicy = cmp.Or(container.ImagePullPolicy, corev1.PullIfNotPresent)
		container.TerminationMessagePath = cmp.Or(container.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	}
}

// specOf returns an object's Spec, or nil if it has none.
func specOf(object loop.Object) any {
	if u, ok := object.(*unstructured.Unstructured); ok {
		return u.Object["spec"]
	}
	if value := reflect.ValueOf(object).Elem().FieldByName("Spec"); value.IsValid() {
		return value.Addr().Interface()
	}
	return nil
}

func copyStatus(to, from loop.Object) {
	if u, ok := to.(*unstructured.Unstructured); ok {
		delete(u.Object, "status")
		if status, ok := from.(*unstructured.Unstructured).Object["status"]; ok {
			u.Object["status"] = status
		}
	} else if status := reflect.ValueOf(to).Elem().FieldByName("Status"); status.IsValid() {
		status.Set(reflect.ValueOf(from).Elem().FieldByName("Status"))
	}
}

func clone(object loop.Object) loop.Object { return object.DeepCopyObject().(loop.Object) }

func copyInto(to, from loop.Object) {
	reflect.ValueOf(to).Elem().Set(reflect.ValueOf(clone(from)).Elem())
}

func resourceOf(object loop.Object) schema.GroupResource {
	return schema.GroupResource{Resource: KindOf(object)}
}

func notFound(object loop.Object) error {
	return apierrors.NewNotFound(resourceOf(object), object.GetName())
}
