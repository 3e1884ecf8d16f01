package fake

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

var _ loop.Cluster = (*Cluster)(nil)

// WriteHook is called twice for each write, and may itself use the Cluster. An error from the
// first time fails the write before it takes effect. An error from the second, when
// Done is set, replaces the reply, as when that is lost.
type WriteHook func(write *Write) error

// Write is one of the operator's writes.
type Write struct {
	At time.Time
	// Method is Create, Update, Delete, PatchMetadata or SetStatus.
	Method, Kind, Name string
	// Object is what was sent and, once Done, what the server stored.
	Object loop.Object
	// Done is set once the server has answered, and Err is then its refusal, if any.
	Done bool
	Err  error
}

func (w Write) String() string { return fmt.Sprintf("%s %s %s", w.Method, w.Kind, w.Name) }

// GomegaString keeps the object out of a failure's message.
func (w Write) GomegaString() string { return w.String() }

// Snapshot reads from the cache.
func (c *Cluster) Snapshot(ctx context.Context, key types.NamespacedName) (*loop.Snapshot, error) {
	snapshot := &loop.Snapshot{
		Revisions:   labelled[*appsv1.ControllerRevision](c.cached("ControllerRevision"), key),
		Deployments: labelled[*appsv1.Deployment](c.cached("Deployment"), key),
	}
	snapshot.WorkerDeployment, _ = find(c.cached(v1alpha1.KindWorkerDeployment), key.Namespace, key.Name).(*v1alpha1.WorkerDeployment)
	for _, object := range c.cached(v1alpha1.KindWorkerResourceTemplate) {
		if t := object.(*v1alpha1.WorkerResourceTemplate); t.Namespace == key.Namespace && t.Spec.WorkerDeploymentName() == key.Name {
			snapshot.Templates = append(snapshot.Templates, t)
		}
	}
	return snapshot, ctx.Err()
}

// Attached reads from the cache.
func (c *Cluster) Attached(_ context.Context, key types.NamespacedName, wanted []schema.GroupVersionKind) (objects []*unstructured.Unstructured, unusable map[schema.GroupVersionKind]error) {
	for _, kind := range c.Allowed {
		objects = append(objects, labelled[*unstructured.Unstructured](c.cached(kind.Kind), key)...)
	}
	unusable = map[schema.GroupVersionKind]error{}
	for _, kind := range wanted {
		if c.uninstalled[kind.Kind] {
			unusable[kind] = &meta.NoKindMatchError{GroupKind: kind.GroupKind(), SearchedVersions: []string{kind.Version}}
		}
	}
	return objects, unusable
}

func labelled[T loop.Object](objects []loop.Object, key types.NamespacedName) (mine []T) {
	for _, object := range objects {
		if typed, ok := object.(T); ok && object.GetNamespace() == key.Namespace && object.GetLabels()[v1alpha1.LabelDeploymentName] == key.Name {
			mine = append(mine, typed)
		}
	}
	return mine
}

// Connection reads from the cache.
func (c *Cluster) Connection(ctx context.Context, namespace string, ref v1alpha1.ConnectionRef) (*v1alpha1.ConnectionSpec, error) {
	kind := ref.Normal().Kind
	if kind != v1alpha1.KindConnection {
		namespace = ""
	}
	switch connection := find(c.cached(kind), namespace, ref.Name).(type) {
	case *v1alpha1.Connection:
		return &connection.Spec, ctx.Err()
	case *v1alpha1.ClusterConnection:
		return &connection.Spec, ctx.Err()
	}
	return nil, ctx.Err()
}

// Get reads from the server.
func (c *Cluster) Get(ctx context.Context, object loop.Object) error {
	if live := c.live(object); live != nil {
		copyInto(object, live)
	} else if KindOf(object) != "Namespace" {
		return notFound(object)
	}
	return ctx.Err()
}

// Pods reads from the server.
func (c *Cluster) Pods(ctx context.Context, namespace string, selector map[string]string) (pods []corev1.Pod, _ error) {
	for _, pod := range List[*corev1.Pod](c) {
		if pod.Namespace == namespace && labels.SelectorFromValidatedSet(selector).Matches(labels.Set(pod.Labels)) {
			pods = append(pods, *pod)
		}
	}
	return pods, ctx.Err()
}

// Create implements loop.Cluster.
func (c *Cluster) Create(ctx context.Context, object loop.Object) error {
	return c.write(ctx, "Create", object, c.create)
}

// Update implements loop.Cluster.
func (c *Cluster) Update(ctx context.Context, object loop.Object) error {
	return c.write(ctx, "Update", object, c.update)
}

// Delete implements loop.Cluster.
func (c *Cluster) Delete(ctx context.Context, object loop.Object) error {
	return c.write(ctx, "Delete", object, func(object loop.Object) error { return c.delete(object, metav1.DeletePropagationBackground) })
}

// PatchMetadata implements loop.Cluster.
func (c *Cluster) PatchMetadata(ctx context.Context, before, after *v1alpha1.WorkerDeployment) error {
	patched := before.DeepCopy()
	patched.Finalizers, patched.Annotations = after.Finalizers, after.Annotations
	err := c.write(ctx, "PatchMetadata", patched, c.update)
	if err == nil {
		*after = *patched
	}
	return err
}

// SetStatus implements loop.Cluster.
func (c *Cluster) SetStatus(ctx context.Context, object loop.Object) error {
	return c.write(ctx, "SetStatus", object, c.setStatus)
}

// Event implements loop.Cluster.
func (c *Cluster) Event(_ loop.Object, eventType, reason, message string) {
	c.Events = append(c.Events, Event{At: c.now(), Type: eventType, Reason: reason, Message: message})
}

// write works on a copy, so that a lost reply tells the caller nothing.
func (c *Cluster) write(ctx context.Context, method string, object loop.Object, change func(loop.Object) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	write, hook := Write{At: c.now(), Method: method, Kind: KindOf(object), Name: object.GetName(), Object: clone(object)}, c.Hook
	if hook != nil {
		if err := hook(&write); err != nil {
			return err
		}
	}
	write.Done, write.Err = true, change(write.Object)
	c.Writes = append(c.Writes, write)
	if hook != nil {
		if lost := hook(&write); lost != nil {
			return lost
		}
	}
	if write.Err == nil && method != "Delete" {
		copyInto(object, write.Object)
	}
	return write.Err
}
