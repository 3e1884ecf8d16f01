package fake

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// CollectGarbage makes one round of the garbage collector and the namespace
// controller, and reports whether that changed anything.
func (c *Cluster) CollectGarbage() bool {
	before := c.version
	if c.collected == before {
		return false
	}
	objects := List[loop.Object](c)
	byUID := make(map[types.UID]loop.Object, len(objects))
	for _, object := range objects {
		byUID[object.GetUID()] = object
	}
	for _, object := range objects {
		if namespace := find(c.stored["Namespace"], "", object.GetNamespace()); namespace != nil && namespace.GetDeletionTimestamp() != nil {
			_ = c.delete(object, metav1.DeletePropagationBackground) // it was just listed
		} else {
			c.collect(object, byUID)
		}
	}
	for _, object := range objects {
		if live := c.live(object); live != nil && live.GetDeletionTimestamp() != nil {
			c.finalize(live)
		}
	}
	if c.version == before {
		c.collected = before
	}
	return c.version != before
}

// collect deletes an object whose owners are all gone or going. One that has an owner left only loses the others.
func (c *Cluster) collect(object loop.Object, byUID map[types.UID]loop.Object) {
	var kept []metav1.OwnerReference
	orphaned, refs := false, object.GetOwnerReferences()
	for _, ref := range refs {
		switch owner := byUID[ref.UID]; {
		case owner == nil, awaits(owner, metav1.FinalizerDeleteDependents):
		case awaits(owner, metav1.FinalizerOrphanDependents):
			orphaned = true
		default:
			kept = append(kept, ref)
		}
	}
	switch {
	case len(kept) == len(refs):
	case len(kept) == 0 && !orphaned:
		_ = c.delete(object, metav1.DeletePropagationBackground) // it was just listed
	default:
		next := clone(object)
		next.SetOwnerReferences(kept)
		c.replace(object, next)
	}
}

// finalize removes Kubernetes' own finalizers once they have nothing to wait for.
func (c *Cluster) finalize(object loop.Object) {
	waitsFor := func(match func(loop.Object) bool) bool { return slices.ContainsFunc(List[loop.Object](c), match) }
	owned := func(blocking bool) func(loop.Object) bool {
		return func(other loop.Object) bool {
			return slices.ContainsFunc(other.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
				return ref.UID == object.GetUID() && (!blocking || (ref.BlockOwnerDeletion != nil && *ref.BlockOwnerDeletion))
			})
		}
	}
	next := clone(object)
	next.SetFinalizers(slices.DeleteFunc(next.GetFinalizers(), func(finalizer string) bool {
		switch finalizer {
		case metav1.FinalizerDeleteDependents:
			return !waitsFor(owned(true))
		case metav1.FinalizerOrphanDependents:
			return !waitsFor(owned(false))
		case string(corev1.FinalizerKubernetes):
			return !waitsFor(func(other loop.Object) bool { return other.GetNamespace() == object.GetName() })
		}
		return false
	}))
	c.replace(object, next)
}

func awaits(owner loop.Object, finalizer string) bool {
	return owner.GetDeletionTimestamp() != nil && slices.Contains(owner.GetFinalizers(), finalizer)
}
