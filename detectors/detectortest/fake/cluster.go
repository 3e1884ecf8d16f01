package fake

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Cluster is an API server and the operator's cache of it, in memory.
//
// The methods of loop.Cluster are the operator's: they pass the Hook and are
// logged. Apply, ApplyStatus and Remove are everyone else's. Kinds go by their
// name alone, such as "Deployment". Attached resources are unstructured, and all else
// is typed. It checks no schema, and is not safe for concurrent use.
type Cluster struct {
	// Hook, if set, sees each of the operator's writes, before and after it takes effect.
	Hook WriteHook
	// Allowed lists the kinds that Attached returns.
	Allowed transformers.Kinds
	// Writes and Events are the operator's, oldest first. A test may empty them.
	Writes []Write
	Events []Event

	now func() time.Time
	// Lists are sorted by namespace and name. Neither a list nor its objects are ever modified.
	stored, frozen map[string][]loop.Object
	uninstalled    map[string]bool
	version        int
	changes        int
	// collected is the version at which the garbage collector last had nothing to do.
	collected int
}

// Event is an event that the operator recorded.
type Event struct {
	At                    time.Time
	Type, Reason, Message string
}

// NewCluster returns an empty cluster. A namespace exists as soon as it is used.
func NewCluster(now func() time.Time) *Cluster {
	return &Cluster{
		Allowed: transformers.DefaultKinds(), now: now,
		stored: map[string][]loop.Object{}, frozen: map[string][]loop.Object{}, uninstalled: map[string]bool{},
	}
}

// KindOf names an object's kind.
func KindOf(object loop.Object) string {
	if u, ok := object.(*unstructured.Unstructured); ok {
		return u.GetKind()
	}
	return reflect.TypeOf(object).Elem().Name()
}

// List returns the stored objects of a type, sorted. They must not be modified.
func List[T loop.Object](c *Cluster) (objects []T) {
	for _, kind := range kindsOf[T](c) {
		for _, object := range c.stored[kind] {
			if typed, ok := object.(T); ok {
				objects = append(objects, typed)
			}
		}
	}
	return objects
}

// Find returns the stored object of a type and name, or nil. It must not be modified.
func Find[T loop.Object](c *Cluster, namespace, name string) (object T) {
	for _, kind := range kindsOf[T](c) {
		if typed, ok := find(c.stored[kind], namespace, name).(T); ok {
			return typed
		}
	}
	return object
}

func kindsOf[T loop.Object](c *Cluster) []string {
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Pointer && t != reflect.TypeFor[*unstructured.Unstructured]() {
		return []string{t.Elem().Name()}
	}
	return slices.Sorted(maps.Keys(c.stored))
}

// Apply creates an object, or replaces all of it but its status. With no resourceVersion it cannot conflict.
func (c *Cluster) Apply(object loop.Object) error {
	if c.live(object) == nil {
		return c.create(object)
	}
	return c.update(object)
}

// ApplyStatus replaces an object's status.
func (c *Cluster) ApplyStatus(object loop.Object) error { return c.setStatus(object) }

// Remove deletes an object. Its dependents, or a namespace's contents, are left to CollectGarbage.
func (c *Cluster) Remove(object loop.Object, cascade metav1.DeletionPropagation) error {
	return c.delete(object, cascade)
}

// Freeze makes the cache show these kinds as they are now, until they are frozen again or thawed.
func (c *Cluster) Freeze(kinds ...string) {
	c.Thaw(kinds...)
	for _, kind := range kinds {
		c.frozen[kind] = c.stored[kind]
	}
}

// Thaw lets the cache follow these kinds again.
func (c *Cluster) Thaw(kinds ...string) {
	for _, kind := range kinds {
		if !slices.Equal(c.cached(kind), c.stored[kind]) {
			c.changes++
		}
		delete(c.frozen, kind)
	}
}

// ThawAll lets the cache follow every kind.
func (c *Cluster) ThawAll() { c.Thaw(slices.Collect(maps.Keys(c.frozen))...) }

// Uninstall removes a kind and its objects, as deleting its CRD does.
func (c *Cluster) Uninstall(kind string) {
	for _, object := range c.stored[kind] {
		c.drop(object)
	}
	c.uninstalled[kind] = true
}

// Install undoes Uninstall. No watch tells the operator.
func (c *Cluster) Install(kind string) { delete(c.uninstalled, kind) }

// Changes counts the changes that have reached the cache.
func (c *Cluster) Changes() int { return c.changes }

// Version counts the changes to what is stored.
func (c *Cluster) Version() int { return c.version }

func (c *Cluster) cached(kind string) []loop.Object {
	if objects, ok := c.frozen[kind]; ok {
		return objects
	}
	return c.stored[kind]
}

func (c *Cluster) live(object loop.Object) loop.Object {
	return find(c.stored[KindOf(object)], object.GetNamespace(), object.GetName())
}

func search(objects []loop.Object, namespace, name string) (int, bool) {
	return slices.BinarySearchFunc(objects, name, func(o loop.Object, name string) int {
		return cmp.Or(cmp.Compare(o.GetNamespace(), namespace), cmp.Compare(o.GetName(), name))
	})
}

func find(objects []loop.Object, namespace, name string) loop.Object {
	if i, ok := search(objects, namespace, name); ok {
		return objects[i]
	}
	return nil
}
