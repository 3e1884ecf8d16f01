// Package kube gives the loop its view of a real cluster.
package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// NewScheme returns the kinds that Cluster reads as Go types.
func NewScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(errors.Join(corev1.AddToScheme(scheme), appsv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)))
	return scheme
}

// ErrNotMine is a Snapshot of a WorkerDeployment that another shard looks after, or that Endings has let go.
var ErrNotMine = errors.New("this operator does not look after it")

// byName indexes cached objects by the WorkerDeployment that they belong to.
const byName = "kube.workerDeployment"

// Cluster implements loop.Cluster on a manager's cache.
type Cluster struct {
	// Cache must have been prepared by Index.
	Cache client.Reader
	// Live reads from the API server, and Writer writes to it.
	Live     client.Reader
	Writer   client.Client
	Kinds    *Kinds
	Endings  *Endings
	Recorder record.EventRecorder
	// Sharded says that the cache holds only some WorkerDeployments.
	Sharded bool
	// ClusterConnections says that the operator may read that kind.
	ClusterConnections bool
}

// Index adds the indexes that keep a Snapshot's cost apart from the size of its namespace.
func Index(ctx context.Context, indexer client.FieldIndexer) error {
	index := func(object client.Object) error {
		return indexer.IndexField(ctx, object, byName, func(o client.Object) []string { return []string{OwnerOf(o).Name} })
	}
	return errors.Join(index(&appsv1.Deployment{}), index(&appsv1.ControllerRevision{}), index(&v1alpha1.WorkerResourceTemplate{}))
}

// OwnerOf names the WorkerDeployment that a template, or a labelled object, belongs to.
func OwnerOf(object client.Object) types.NamespacedName {
	if t, ok := object.(*v1alpha1.WorkerResourceTemplate); ok {
		return types.NamespacedName{Namespace: t.Namespace, Name: t.Spec.WorkerDeploymentName()}
	}
	return types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetLabels()[v1alpha1.LabelDeploymentName]}
}

// Snapshot reads from the cache without copying.
func (c *Cluster) Snapshot(ctx context.Context, key types.NamespacedName) (*loop.Snapshot, error) {
	var templates v1alpha1.WorkerResourceTemplateList
	var revisions appsv1.ControllerRevisionList
	var deployments appsv1.DeploymentList
	for _, list := range []client.ObjectList{&templates, &revisions, &deployments} {
		if err := c.Cache.List(ctx, list, client.InNamespace(key.Namespace), client.MatchingFields{byName: key.Name}, client.UnsafeDisableDeepCopy); err != nil {
			return nil, fmt.Errorf("list the objects of %s: %w", key, err)
		}
	}
	snapshot := &loop.Snapshot{Templates: Pointers(templates.Items), Revisions: Pointers(revisions.Items), Deployments: Pointers(deployments.Items)}
	wd := &v1alpha1.WorkerDeployment{}
	switch err := c.Cache.Get(ctx, key, wd, client.UnsafeDisableDeepCopy); {
	case err == nil && c.Endings.Has(wd):
		return nil, ErrNotMine
	case err == nil:
		snapshot.WorkerDeployment = wd
	case !apierrors.IsNotFound(err):
		return nil, fmt.Errorf("read %s: %w", key, err)
	case c.Sharded && len(templates.Items) > 0:
		if err := c.Live.Get(ctx, key, wd); err == nil {
			return nil, ErrNotMine
		} else if !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("read %s: %w", key, err)
		}
	}
	return snapshot, nil
}

// Pointers returns the address of each item.
func Pointers[T any](items []T) []*T {
	pointers := make([]*T, len(items))
	for i := range items {
		pointers[i] = &items[i]
	}
	return pointers
}

// Attached reads from the watches of Kinds.
func (c *Cluster) Attached(ctx context.Context, key types.NamespacedName, wanted []schema.GroupVersionKind) ([]*unstructured.Unstructured, map[schema.GroupVersionKind]error) {
	return c.Kinds.List(ctx, key, wanted)
}

// Connection reads from the cache.
func (c *Cluster) Connection(ctx context.Context, namespace string, ref v1alpha1.ConnectionRef) (*v1alpha1.ConnectionSpec, error) {
	if ref.Kind == v1alpha1.KindClusterConnection && !c.ClusterConnections {
		return nil, nil
	}
	return ReadConnection(ctx, c.Cache, namespace, ref)
}

// ReadConnection reads a connection of either kind, and returns nil when there is none.
func ReadConnection(ctx context.Context, reader client.Reader, namespace string, ref v1alpha1.ConnectionRef) (*v1alpha1.ConnectionSpec, error) {
	var spec *v1alpha1.ConnectionSpec
	var err error
	if ref.Kind == v1alpha1.KindClusterConnection {
		connection := &v1alpha1.ClusterConnection{}
		spec, err = &connection.Spec, reader.Get(ctx, types.NamespacedName{Name: ref.Name}, connection)
	} else {
		connection := &v1alpha1.Connection{}
		spec, err = &connection.Spec, reader.Get(ctx, types.NamespacedName{Namespace: namespace, Name: ref.Name}, connection)
	}
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return spec, nil
}

// Get reads from the API server.
func (c *Cluster) Get(ctx context.Context, object loop.Object) error {
	return c.Live.Get(ctx, client.ObjectKeyFromObject(object), object)
}

// Pods reads a sample from the API server: it is only for finding a cause.
func (c *Cluster) Pods(ctx context.Context, namespace string, labels map[string]string) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := c.Live.List(ctx, &pods, client.InNamespace(namespace), client.MatchingLabels(labels), client.Limit(200))
	return pods.Items, err
}

// Create refuses unknown fields, so that a misspelt one in a template is reported and not dropped.
func (c *Cluster) Create(ctx context.Context, object loop.Object) error {
	return c.Writer.Create(ctx, object, client.FieldValidation(metav1.FieldValidationStrict))
}

// Update refuses unknown fields too.
func (c *Cluster) Update(ctx context.Context, object loop.Object) error {
	return c.Writer.Update(ctx, object, client.FieldValidation(metav1.FieldValidationStrict))
}

// Delete spares a later object of the same name.
func (c *Cluster) Delete(ctx context.Context, object loop.Object) error {
	uid := object.GetUID()
	// The client decodes the reply into its argument, which may be the cache's own object.
	object = object.DeepCopyObject().(loop.Object)
	return c.Writer.Delete(ctx, object, client.Preconditions{UID: &uid}, client.PropagationPolicy(metav1.DeletePropagationBackground))
}

// PatchMetadata leaves the spec as the user wrote it.
func (c *Cluster) PatchMetadata(ctx context.Context, before, after *v1alpha1.WorkerDeployment) error {
	return c.Writer.Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// SetStatus cannot conflict with a user's edit, and cannot reach a later object of the same name.
func (c *Cluster) SetStatus(ctx context.Context, object loop.Object) error {
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	set := operation{Op: "add", Path: "/status"}
	switch object := object.(type) {
	case *v1alpha1.WorkerDeployment:
		set.Value = object.Status
	case *v1alpha1.WorkerResourceTemplate:
		set.Value = object.Status
	}
	patch, err := json.Marshal([]operation{{"test", "/metadata/uid", object.GetUID()}, set})
	if err != nil {
		return err
	}
	return c.Writer.Status().Patch(ctx, object, client.RawPatch(types.JSONPatchType, patch))
}

// Event is sent in the background.
func (c *Cluster) Event(regarding loop.Object, eventType, reason, message string) {
	c.Recorder.Event(regarding, eventType, reason, message)
}
