package connections

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	// settle gathers the news of many users into one look at their connection.
	settle = 100 * time.Millisecond
	// restPerUser spaces the looks at a connection, each of which goes through all of its users.
	restPerUser = 2 * time.Millisecond
	// recheckDeletion is for a deletion that waits for another shard's users, whose events do not come here.
	recheckDeletion = 30 * time.Second
)

// reconciler looks after one kind.
type reconciler struct {
	Options
	kind   string
	client client.Client
	live   client.Reader
	log    logr.Logger
	// life and queue are the controller's, and are set before the first Reconcile.
	life  context.Context
	queue queue

	mu       sync.Mutex
	memories map[types.NamespacedName]*memory
}

// memory is what is kept of a connection between passes, which never overlap.
type memory struct {
	uid types.UID
	// overwritten is the resourceVersion that the last write replaced. A cache that shows it lags.
	overwritten string
	restUntil   time.Time
	// reported is this shard's last verdict.
	reported *verdict
	// unjoinedSince is since when it has had users, none of which has joined the Fleet with its spec.
	unjoinedSince time.Time
	probe         *probe
}

// connection is a Connection or a ClusterConnection.
type connection struct {
	client.Object
	ref    string
	spec   *v1alpha1.ConnectionSpec
	status *v1alpha1.ConnectionStatus
}

func view(o client.Object) connection {
	c, ref := connection{Object: o}, v1alpha1.ConnectionRef{Name: o.GetName()}
	switch o := o.(type) {
	case *v1alpha1.Connection:
		c.spec, c.status, ref.Kind = &o.Spec, &o.Status, v1alpha1.KindConnection
	case *v1alpha1.ClusterConnection:
		c.spec, c.status, ref.Kind = &o.Spec, &o.Status, v1alpha1.KindClusterConnection
	}
	c.ref = ref.String()
	return c
}

func newReconciler(mgr manager.Manager, options Options, kind string) *reconciler {
	return &reconciler{
		Options:  options,
		kind:     kind,
		client:   mgr.GetClient(),
		live:     mgr.GetAPIReader(),
		log:      mgr.GetLogger().WithValues("kind", kind),
		memories: map[types.NamespacedName]*memory{},
	}
}

func (r *reconciler) newObject() client.Object {
	if r.kind == v1alpha1.KindClusterConnection {
		return &v1alpha1.ClusterConnection{}
	}
	return &v1alpha1.Connection{}
}

// Reconcile makes at most one write, whose event brings the next pass.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (result reconcile.Result, err error) {
	object := r.newObject()
	if err := r.client.Get(ctx, request.NamespacedName, object); err != nil {
		if apierrors.IsNotFound(err) {
			r.forget(request.NamespacedName)
		}
		return result, client.IgnoreNotFound(err)
	}
	c, m := view(object), r.recall(object)
	if m.overwritten == c.GetResourceVersion() || (r.Ending != nil && r.Ending(object)) {
		return result, nil
	}
	if rest := time.Until(m.restUntil); rest > 0 {
		return reconcile.Result{RequeueAfter: rest}, nil
	}
	users, err := r.cachedUsers(ctx, c)
	if err != nil {
		return result, err
	}
	m.restUntil = time.Now().Add(time.Duration(len(users)) * restPerUser)

	guarded, deleting := controllerutil.ContainsFinalizer(object, v1alpha1.Finalizer), c.GetDeletionTimestamp() != nil
	switch {
	case len(users) > 0 && !guarded && !deleting:
		return result, r.editFinalizers(ctx, c, m, controllerutil.AddFinalizer)
	case len(users) == 0 && guarded:
		m.reported = nil
		used, err := r.usedAnywhere(ctx, c)
		if err != nil {
			return result, err
		} else if !used {
			return result, r.editFinalizers(ctx, c, m, controllerutil.RemoveFinalizer)
		}
		// The status is left to the shards that use it.
		if deleting {
			result.RequeueAfter = recheckDeletion
		}
		return result, nil
	case len(users) == 0 && deleting:
		return result, nil
	}

	v, again := r.judge(ctx, c, m, users)
	if v != nil {
		if err := r.report(ctx, c, m, *v); err != nil {
			return result, err
		}
	}
	return reconcile.Result{RequeueAfter: again}, nil
}

func (r *reconciler) editFinalizers(ctx context.Context, c connection, m *memory, edit func(client.Object, string) bool) error {
	_, err := m.write(c, func(patch client.Patch) error {
		edit(c.Object, v1alpha1.Finalizer)
		return r.client.Patch(ctx, c.Object, patch)
	})
	return err
}

// write sends a patch that holds only for the version that was read. A conflict
// is no error: the change that caused it brings another pass.
func (m *memory) write(c connection, send func(client.Patch) error) (written bool, err error) {
	before, _ := c.DeepCopyObject().(client.Object)
	err = send(client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
	if err != nil && !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) {
		return false, fmt.Errorf("update %s: %w", c.ref, err)
	}
	if err != nil || c.GetResourceVersion() != before.GetResourceVersion() {
		m.overwritten = before.GetResourceVersion()
	}
	return err == nil, nil
}

func (r *reconciler) recall(o client.Object) *memory {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := client.ObjectKeyFromObject(o)
	if m := r.memories[key]; m == nil || m.uid != o.GetUID() {
		r.memories[key] = &memory{uid: o.GetUID()}
	}
	return r.memories[key]
}

func (r *reconciler) forget(key types.NamespacedName) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.memories, key)
}
