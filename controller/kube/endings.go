package kube

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	// emptiedAfter is how long Kubernetes waits before it deletes what a deleted namespace holds.
	emptiedAfter = 5 * time.Second
	// releasesAtOnce frees several hundred resources within that time.
	releasesAtOnce = 16
)

// Endings removes the operator's finalizers from a namespace the moment that it is
// deleted. It is for namespaces whose deletion takes the operator, or its Role,
// with it: afterwards nobody could, and the deletion would hang.
type Endings struct {
	Namespaces []string
	// Core is a client of the core API group.
	Core rest.Interface
	// Client reads from the cache.
	Client client.Client
	Log    logr.Logger

	mu        sync.Mutex
	deletedAt map[string]time.Time
}

// Has reports whether the object goes with its namespace, and so may get no finalizer.
// Its age tells it from one in a later namespace of that name.
func (e *Endings) Has(object client.Object) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	deletedAt, deleted := e.deletedAt[object.GetNamespace()]
	return deleted && object.GetCreationTimestamp().Sub(deletedAt) < emptiedAfter/2
}

// note reports whether the namespace's deletion is news.
func (e *Endings) note(namespace *corev1.Namespace) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if namespace.DeletionTimestamp == nil || namespace.DeletionTimestamp.Time.Equal(e.deletedAt[namespace.Name]) {
		return false
	}
	if e.deletedAt == nil {
		e.deletedAt = map[string]time.Time{}
	}
	e.deletedAt[namespace.Name] = namespace.DeletionTimestamp.Time
	return true
}

// Start watches until the context ends.
func (e *Endings) Start(ctx context.Context) error {
	var watches sync.WaitGroup
	for _, namespace := range e.Namespaces {
		watches.Go(func() {
			again := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.2, Steps: 10, Cap: time.Minute}
			_ = again.DelayWithReset(clock.RealClock{}, 2*time.Minute).Until(ctx, true, true, func(ctx context.Context) (bool, error) { // it ends only with the context
				if err := e.follow(ctx, namespace); err != nil && ctx.Err() == nil {
					e.Log.Error(err, "A namespace cannot be watched, so its deletion may hang", "namespace", namespace)
				}
				return false, nil
			})
		})
	}
	watches.Wait()
	return nil
}

func (e *Endings) follow(ctx context.Context, name string) error {
	// Only this path counts as within the namespace, which is all that a Role can allow.
	events, err := e.Core.Get().Prefix("watch").Resource("namespaces").Name(name).Watch(ctx)
	if err != nil {
		return err
	}
	defer events.Stop()
	for event := range events.ResultChan() {
		if namespace, ok := event.Object.(*corev1.Namespace); ok && e.note(namespace) {
			e.keepReleased(ctx, name)
		}
	}
	return nil
}

// keepReleased looks again and again, since a pass that was under way may yet add a finalizer.
func (e *Endings) keepReleased(ctx context.Context, namespace string) {
	e.Log.Info("Removing finalizers, since their namespace is being deleted", "namespace", namespace)
	var err error
	_ = wait.PollUntilContextTimeout(ctx, emptiedAfter/10, 2*emptiedAfter, true, func(context.Context) (bool, error) { // it always times out
		err = e.release(ctx, namespace)
		return false, nil
	})
	if err != nil && ctx.Err() == nil {
		e.Log.Error(err, "Finalizers are left that will hold up the namespace's deletion", "namespace", namespace, "finalizer", v1alpha1.Finalizer)
	}
}

func (e *Endings) release(ctx context.Context, namespace string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*emptiedAfter)
	defer cancel()
	var patches errgroup.Group
	patches.SetLimit(releasesAtOnce)
	for _, list := range []client.ObjectList{&v1alpha1.ConnectionList{}, &v1alpha1.WorkerDeploymentList{}} {
		err = errors.Join(err, e.Client.List(ctx, list, client.InNamespace(namespace)), meta.EachListItem(list, func(item runtime.Object) error {
			patches.Go(func() error { return e.removeFinalizer(ctx, item.(client.Object)) })
			return nil
		}))
	}
	return errors.Join(err, patches.Wait())
}

func (e *Endings) removeFinalizer(ctx context.Context, object client.Object) error {
	i := slices.Index(object.GetFinalizers(), v1alpha1.Finalizer)
	if i < 0 || !e.Has(object) {
		return nil
	}
	patch := fmt.Appendf(nil, `[{"op":"test","path":"/metadata/finalizers/%d","value":%q},{"op":"remove","path":"/metadata/finalizers/%[1]d"}]`, i, v1alpha1.Finalizer)
	if err := e.Client.Patch(ctx, object, client.RawPatch(types.JSONPatchType, patch)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("release %s: %w", object.GetName(), err)
	}
	return nil
}
