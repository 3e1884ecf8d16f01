package loop

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Object is a Kubernetes object.
type Object interface {
	metav1.Object
	runtime.Object
}

// Snapshot is one WorkerDeployment, the templates that refer to it, and the
// revisions and Deployments that carry its name as a label. It may lag behind the cluster.
type Snapshot struct {
	// WorkerDeployment is nil when there is none.
	WorkerDeployment *v1alpha1.WorkerDeployment
	Templates        []*v1alpha1.WorkerResourceTemplate
	Revisions        []*appsv1.ControllerRevision
	Deployments      []*appsv1.Deployment
}

// Cluster is the loop's view of Kubernetes. Errors are Kubernetes API errors.
// The loop never modifies an object that it has read.
type Cluster interface {
	// These three are read on every pass, so they should come from a cache.

	Snapshot(ctx context.Context, key types.NamespacedName) (*Snapshot, error)
	// Attached lists the objects of the allowed kinds that carry the
	// WorkerDeployment's name as a label, those of the wanted kinds in the wanted
	// API version. Unusable says why a wanted kind cannot be listed.
	Attached(ctx context.Context, key types.NamespacedName, wanted []schema.GroupVersionKind) (objects []*unstructured.Unstructured, unusable map[schema.GroupVersionKind]error)
	// Connection returns nil when there is no such connection.
	Connection(ctx context.Context, namespace string, ref v1alpha1.ConnectionRef) (*v1alpha1.ConnectionSpec, error)

	// These are read seldom, from the API server.

	// Get fills in an object of which the kind, namespace and name are set.
	Get(ctx context.Context, object Object) error
	Pods(ctx context.Context, namespace string, labels map[string]string) ([]corev1.Pod, error)

	// Writes replace the object with what the server stored.

	Create(ctx context.Context, object Object) error
	// Update fails with a conflict unless the object's resourceVersion is the latest.
	Update(ctx context.Context, object Object) error
	// Delete deletes that very object, by UID, and its dependents in the background.
	Delete(ctx context.Context, object Object) error
	// PatchMetadata writes the difference in finalizers and annotations, and conflicts as Update does.
	PatchMetadata(ctx context.Context, before, after *v1alpha1.WorkerDeployment) error
	// SetStatus replaces the status of a WorkerDeployment or a template, whatever its resourceVersion.
	SetStatus(ctx context.Context, object Object) error

	Event(regarding Object, eventType, reason, message string)
}
