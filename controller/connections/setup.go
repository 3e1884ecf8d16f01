// Package connections looks after Connections and ClusterConnections: it keeps
// one in use from being deleted, says in its status whether it works, and reads
// the Secrets that it names.
package connections

import (
	"context"
	"errors"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
)

// The field indexes. indexRef is on WorkerDeployments and ControllerRevisions.
const (
	indexRef    = "connections.ref"
	indexSecret = "connections.secret"
	indexOwner  = "connections.workerDeployment"
)

// Options configure the reconcilers.
type Options struct {
	Fleet   *temporal.Fleet
	Secrets *Secrets
	// Ending, if set, reports whether a connection has been let go, since its namespace is being deleted.
	Ending func(client.Object) bool
	// ClusterConnections needs cluster-wide access to them, to WorkerDeployments and to ControllerRevisions.
	ClusterConnections bool
}

// Setup adds the reconcilers to the manager. From then on, a change to a Secret
// makes the Fleet wake the WorkerDeployments that refer to it.
func Setup(mgr manager.Manager, options Options) error {
	ctx, indexer := context.Background(), mgr.GetFieldIndexer()
	options.Secrets.keepWhile(options.Fleet.UsesSecret)
	err := errors.Join(
		indexer.IndexField(ctx, &v1alpha1.WorkerDeployment{}, indexRef, func(o client.Object) []string { return []string{refOf(o)} }),
		indexer.IndexField(ctx, &appsv1.ControllerRevision{}, indexRef, func(o client.Object) []string { return []string{refOf(o)} }),
		indexer.IndexField(ctx, &appsv1.ControllerRevision{}, indexOwner, func(o client.Object) []string { return []string{ownerOf(o).Name} }),
		indexer.IndexField(ctx, &v1alpha1.Connection{}, indexSecret, func(o client.Object) []string { return view(o).spec.SecretNames() }),
		newReconciler(mgr, options, v1alpha1.KindConnection).register(mgr),
	)
	if err == nil && options.ClusterConnections {
		err = newReconciler(mgr, options, v1alpha1.KindClusterConnection).register(mgr)
	}
	if err != nil {
		return fmt.Errorf("set up the reconcilers of connections: %w", err)
	}
	return nil
}

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

func (r *reconciler) register(mgr manager.Manager) error {
	refChanged := builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return refOf(e.ObjectOld) != refOf(e.ObjectNew) || e.ObjectOld.GetUID() != e.ObjectNew.GetUID()
	}})
	b := builder.ControllerManagedBy(mgr).
		For(r.newObject()).
		WithOptions(controller.Options{MaxConcurrentReconciles: 4}).
		Watches(&v1alpha1.WorkerDeployment{}, handler.EnqueueRequestsFromMapFunc(r.usedBy), refChanged).
		Watches(&appsv1.ControllerRevision{}, handler.EnqueueRequestsFromMapFunc(r.namedBy), refChanged).
		WatchesRawSource(source.Func(r.followFleet))
	if r.kind == v1alpha1.KindConnection {
		b = b.Watches(secretMetadata(), handler.EnqueueRequestsFromMapFunc(r.secretChanged), builder.WithPredicates(predicate.ResourceVersionChangedPredicate{}))
	}
	return b.Complete(r)
}

// followFleet looks at a connection again when the calls of one of its users begin or cease to work.
func (r *reconciler) followFleet(ctx context.Context, q queue) error {
	r.life, r.queue = ctx, q
	r.Fleet.OnHealthChange(func(key types.NamespacedName) {
		var wd v1alpha1.WorkerDeployment
		// One that is gone has caused an event of its own.
		if r.client.Get(ctx, key, &wd, client.UnsafeDisableDeepCopy) == nil {
			for _, request := range r.namedBy(ctx, &wd) {
				q.AddAfter(request, settle)
			}
		}
	})
	return nil
}

// namedBy maps a WorkerDeployment or a revision to its connection, if that is of the reconciler's kind.
func (r *reconciler) namedBy(_ context.Context, o client.Object) []reconcile.Request {
	name, ours := strings.CutPrefix(refOf(o), r.kind+" ")
	if !ours {
		return nil
	}
	key := types.NamespacedName{Name: name}
	if r.kind == v1alpha1.KindConnection {
		key.Namespace = o.GetNamespace()
	}
	return []reconcile.Request{{NamespacedName: key}}
}

// usedBy adds the connections of a WorkerDeployment's revisions, which count only while it exists.
func (r *reconciler) usedBy(ctx context.Context, wd client.Object) []reconcile.Request {
	requests := r.namedBy(ctx, wd)
	var revisions appsv1.ControllerRevisionList
	r.listCached(ctx, &revisions, wd.GetNamespace(), indexOwner, wd.GetName())
	for i := range revisions.Items {
		requests = append(requests, r.namedBy(ctx, &revisions.Items[i])...)
	}
	return requests
}

func (r *reconciler) secretChanged(ctx context.Context, secret client.Object) (requests []reconcile.Request) {
	r.Fleet.SecretChanged(client.ObjectKeyFromObject(secret))
	var connections v1alpha1.ConnectionList
	r.listCached(ctx, &connections, secret.GetNamespace(), indexSecret, secret.GetName())
	for i := range connections.Items {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&connections.Items[i])})
	}
	return requests
}

// listCached is for event handlers, which cannot return an error.
func (r *reconciler) listCached(ctx context.Context, list client.ObjectList, namespace, index, value string) {
	if err := r.client.List(ctx, list, matching(namespace, index, value)...); err != nil && ctx.Err() == nil {
		r.log.Error(err, "Cannot look up what an event concerns", "index", index, "namespace", namespace, "name", value)
	}
}

func matching(namespace, index, value string) []client.ListOption {
	return []client.ListOption{client.InNamespace(namespace), client.MatchingFields{index: value}, client.UnsafeDisableDeepCopy}
}
