package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

const (
	// retryKindAfter is how often a kind that a template wants, and the cluster lacks, is looked for.
	retryKindAfter = 3 * time.Second
	// syncWait is how long passes wait for a new watch's first list.
	syncWait = 10 * time.Second
)

// Kinds watches the attached objects of each allowed kind that is installed.
// A watch starts on first use and ends when its kind is removed, so CRDs can
// come and go while the operator runs.
type Kinds struct {
	Client dynamic.Interface
	Mapper meta.RESTMapper
	// Namespaces is empty for all.
	Namespaces []string
	// Changed is called with the WorkerDeployment of each object that changes.
	Changed func(types.NamespacedName)

	mu      sync.Mutex
	allowed transformers.Kinds
	// preferred is each allowed kind's preferred version, or empty for one that is not installed.
	preferred map[schema.GroupKind]string
	watches   map[schema.GroupVersionKind]*watch
}

// watch is the informers of one kind, one for each watched namespace.
type watch struct {
	informers map[string]cache.SharedIndexInformer
	started   time.Time
	stop      context.CancelFunc

	mu sync.Mutex
	// err is the last failure; dead says that the informers have stopped, or never started.
	err  error
	dead bool
}

// Allow sets the kinds to watch. With none, every watch stops.
func (k *Kinds) Allow(allowed transformers.Kinds) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.allowed, k.preferred = allowed, map[schema.GroupKind]string{}
	for kind, w := range k.watches {
		if !allowed.Has(kind.GroupKind()) {
			w.stop()
			delete(k.watches, kind)
		}
	}
}

// List implements loop.Cluster's Attached.
func (k *Kinds) List(ctx context.Context, key types.NamespacedName, wanted []schema.GroupVersionKind) (objects []*unstructured.Unstructured, unusable map[schema.GroupVersionKind]error) {
	for kind, w := range k.watchesFor(wanted) {
		found, err := w.list(ctx, key)
		objects = append(objects, found...)
		if err != nil && slices.Contains(wanted, kind) {
			if unusable == nil {
				unusable = map[schema.GroupVersionKind]error{}
			}
			unusable[kind] = err
		}
	}
	slices.SortFunc(objects, func(a, b *unstructured.Unstructured) int {
		return slices.Compare([]string{a.GetKind(), a.GetName()}, []string{b.GetKind(), b.GetName()})
	})
	return objects, unusable
}

func (k *Kinds) watchesFor(wanted []schema.GroupVersionKind) map[schema.GroupVersionKind]*watch {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.watches == nil {
		k.watches = map[schema.GroupVersionKind]*watch{}
	}
	chosen := map[schema.GroupVersionKind]*watch{}
	for _, groupKind := range k.allowed {
		served := false
		for _, kind := range wanted {
			if kind.GroupKind() != groupKind {
				continue
			}
			if w := k.watches[kind]; w == nil || w.isDead() && time.Since(w.started) > retryKindAfter {
				k.watches[kind] = k.start(kind)
			}
			if chosen[kind] = k.watches[kind]; !chosen[kind].isDead() {
				served, k.preferred[groupKind] = true, cmp.Or(k.preferred[groupKind], kind.Version)
			}
		}
		// A kind that nothing wants is listed too, for what there is to prune.
		if kind := groupKind.WithVersion(k.preferredVersion(groupKind)); !served && kind.Version != "" {
			if k.watches[kind] == nil {
				k.watches[kind] = k.start(kind)
			}
			chosen[kind] = k.watches[kind]
		}
	}
	return chosen
}

// preferredVersion asks once about a kind that is not installed, so that it costs nothing at rest.
func (k *Kinds) preferredVersion(kind schema.GroupKind) string {
	if _, asked := k.preferred[kind]; !asked {
		if mapping, err := k.Mapper.RESTMapping(kind); err == nil {
			k.preferred[kind] = mapping.GroupVersionKind.Version
		} else if meta.IsNoMatchError(err) {
			k.preferred[kind] = ""
		}
	}
	return k.preferred[kind]
}

// Resolve finds the resource of a kind that can be attached, or says why it cannot.
func Resolve(mapper meta.RESTMapper, kind schema.GroupVersionKind) (schema.GroupVersionResource, error) {
	mapping, err := mapper.RESTMapping(kind.GroupKind(), kind.Version)
	switch {
	case meta.IsNoMatchError(err):
		return schema.GroupVersionResource{}, notInstalled(kind)
	case err != nil:
		return schema.GroupVersionResource{}, fmt.Errorf("look up kind %s: %w", kind.Kind, err)
	case mapping.Scope.Name() != meta.RESTScopeNameNamespace:
		return schema.GroupVersionResource{}, fmt.Errorf("kind %s is cluster-scoped; only namespaced kinds can be attached", kind.Kind)
	}
	return mapping.Resource, nil
}

func notInstalled(kind schema.GroupVersionKind) error {
	return fmt.Errorf("kind %s of %s is not installed in this cluster", kind.Kind, kind.GroupVersion())
}

func (k *Kinds) start(kind schema.GroupVersionKind) *watch {
	ctx, stop := context.WithCancel(context.Background())
	w := &watch{informers: map[string]cache.SharedIndexInformer{}, started: time.Now(), stop: stop}
	resource, err := Resolve(k.Mapper, kind)
	namespaces := k.Namespaces
	if len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	for _, namespace := range namespaces {
		if err == nil {
			w.informers[namespace], err = k.informer(w, kind, resource, namespace)
		}
	}
	if err != nil {
		w.fail(err, true)
		return w
	}
	for _, informer := range w.informers {
		go informer.RunWithContext(ctx)
	}
	return w
}

func (k *Kinds) informer(w *watch, kind schema.GroupVersionKind, resource schema.GroupVersionResource, namespace string) (cache.SharedIndexInformer, error) {
	indexers := cache.Indexers{byName: func(object any) ([]string, error) {
		return []string{OwnerOf(object.(*unstructured.Unstructured)).String()}, nil
	}}
	informer := dynamicinformer.NewFilteredDynamicInformer(k.Client, resource, namespace, 0, indexers, func(options *metav1.ListOptions) {
		options.LabelSelector = v1alpha1.LabelDeploymentName
	}).Informer()
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    k.changed,
		DeleteFunc: k.changed,
		UpdateFunc: func(before, after any) {
			if !sameButForVersion(before.(*unstructured.Unstructured), after.(*unstructured.Unstructured)) {
				k.changed(before)
				k.changed(after)
			}
		},
	})
	return informer, errors.Join(err, informer.SetTransform(trim), informer.SetWatchErrorHandler(func(_ *cache.Reflector, err error) {
		switch {
		case apierrors.IsNotFound(err):
			w.fail(notInstalled(kind), true)
		case apierrors.IsForbidden(err):
			w.fail(fmt.Errorf("the operator may not list %s; add the kind to the chart's workerResourceTemplate.allowedResources", resource.GroupResource()), false)
		}
	}))
}

func (k *Kinds) changed(object any) {
	if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
		object = tombstone.Obj
	}
	if u, ok := object.(*unstructured.Unstructured); ok {
		k.Changed(OwnerOf(u))
	}
}

// trim drops what the loop never reads. An autoscaler's status changes every few seconds.
func trim(object any) (any, error) {
	if u, ok := object.(*unstructured.Unstructured); ok {
		delete(u.Object, "status")
		u.SetManagedFields(nil)
	}
	return object, nil
}

func sameButForVersion(before, after *unstructured.Unstructured) bool {
	before = before.DeepCopy()
	before.SetResourceVersion(after.GetResourceVersion())
	return reflect.DeepEqual(before.Object, after.Object)
}

func (w *watch) fail(err error, dead bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err, w.dead = err, w.dead || dead; dead {
		w.stop()
	}
}

func (w *watch) failure() (dead bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.dead, w.err
}

func (w *watch) isDead() bool {
	dead, _ := w.failure()
	return dead
}

func (w *watch) list(ctx context.Context, key types.NamespacedName) ([]*unstructured.Unstructured, error) {
	if dead, err := w.failure(); dead {
		return nil, err
	}
	informer := cmp.Or(w.informers[key.Namespace], w.informers[metav1.NamespaceAll])
	if !informer.HasSynced() {
		ctx, cancel := context.WithDeadline(ctx, w.started.Add(syncWait))
		defer cancel()
		err := wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(context.Context) (bool, error) {
			_, err := w.failure()
			return informer.HasSynced(), err
		})
		if wait.Interrupted(err) {
			return nil, errors.New("its kind cannot be listed yet")
		} else if err != nil {
			return nil, err
		}
	}
	items, err := informer.GetIndexer().ByIndex(byName, key.String())
	objects := make([]*unstructured.Unstructured, len(items))
	for i, item := range items {
		objects[i] = item.(*unstructured.Unstructured)
	}
	return objects, err
}
