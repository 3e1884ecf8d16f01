package controller

import (
	"context"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcontroller "sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
)

const (
	// workers only ever wait for the API server or a plugin, never for Temporal.
	workers     = 32
	passTimeout = time.Minute
)

// watch says which events start a pass. Secrets and attached objects do so through the fleet and kube.Kinds.
func (r *reconciler) watch(mgr ctrl.Manager, clusterConnections bool) error {
	notStatus := builder.WithPredicates(predicate.Funcs{UpdateFunc: changedBesidesStatus})
	owner := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []reconcile.Request {
		_, isTemplate := object.(*v1alpha1.WorkerResourceTemplate)
		if key := kube.OwnerOf(object); isTemplate || r.knows(key) {
			return []reconcile.Request{{NamespacedName: key}}
		}
		return nil
	})
	// Any version of any resource in the namespace may use a connection, and a pass that finds no change is cheap.
	neighbours := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []reconcile.Request {
		return r.running(object.GetNamespace())
	})

	b := ctrl.NewControllerManagedBy(mgr).Named("workerdeployment").
		For(&v1alpha1.WorkerDeployment{}, notStatus).
		Watches(&v1alpha1.WorkerResourceTemplate{}, owner, notStatus).
		Watches(&appsv1.Deployment{}, owner).
		Watches(&appsv1.ControllerRevision{}, owner).
		Watches(&v1alpha1.Connection{}, neighbours, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		WatchesRawSource(source.Func(r.lead)).
		WithOptions(crcontroller.Options{
			MaxConcurrentReconciles: workers,
			ReconciliationTimeout:   passTimeout,
			LogConstructor:          r.logFor,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](50*time.Millisecond, 5*time.Second),
		})
	if clusterConnections {
		b = b.Watches(&v1alpha1.ClusterConnection{}, neighbours, builder.WithPredicates(predicate.GenerationChangedPredicate{}))
	}
	return b.Complete(r)
}

// lead receives the controller's queue when it starts.
func (r *reconciler) lead(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = queue
	return nil
}

// changedBesidesStatus keeps the operator's own reports from waking it.
func changedBesidesStatus(e event.UpdateEvent) bool {
	before, after := e.ObjectOld, e.ObjectNew
	return before.GetUID() != after.GetUID() || before.GetGeneration() != after.GetGeneration() ||
		!maps.Equal(before.GetAnnotations(), after.GetAnnotations()) || !maps.Equal(before.GetLabels(), after.GetLabels()) ||
		!slices.Equal(before.GetFinalizers(), after.GetFinalizers()) || !before.GetDeletionTimestamp().Equal(after.GetDeletionTimestamp())
}
