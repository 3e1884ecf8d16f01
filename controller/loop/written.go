package loop

import (
	"context"
	"reflect"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// createdFor is how long an object that was just created counts as present while the cache
// lacks it, before the API server is asked. One that is deleted that quickly is restored late by as much.
const createdFor = 700 * time.Millisecond

// objectKey names an object within its namespace.
type objectKey struct {
	kind schema.GroupKind
	name string
}

func keyOf(object Object) objectKey {
	if u, ok := object.(*unstructured.Unstructured); ok {
		return objectKey{u.GroupVersionKind().GroupKind(), u.GetName()}
	}
	return objectKey{schema.GroupKind{Kind: reflect.TypeOf(object).Elem().Name()}, object.GetName()}
}

func (k objectKey) String() string { return k.kind.Kind + " " + k.name }

// written is one of the operator's writes, kept until the cache shows it.
type written struct {
	object  Object
	deleted bool
	// presentUntil is set for a creation.
	presentUntil time.Time
}

func (p *pass) note(w written) {
	if p.memo.written == nil {
		p.memo.written = map[objectKey]written{}
	}
	key := keyOf(w.object)
	if earlier := p.memo.written[key]; w.presentUntil.IsZero() {
		w.presentUntil = earlier.presentUntil
	}
	p.memo.written[key] = w
}

func (p *pass) create(ctx context.Context, object Object) error {
	err := p.Cluster.Create(ctx, object)
	if err == nil {
		p.wrote = true
		p.found(object)
	}
	return err
}

// found makes up for a cache that lacks an object.
func (p *pass) found(object Object) {
	p.note(written{object: object, presentUntil: p.Now().Add(createdFor)})
}

func (p *pass) update(ctx context.Context, object Object) error {
	return p.changed(object, p.Cluster.Update(ctx, object))
}

// changed takes in the reply to a change of an existing object.
func (p *pass) changed(object Object, err error) error {
	if apierrors.IsNotFound(err) {
		return errRace
	} else if err == nil {
		p.wrote = true
		p.note(written{object: object})
	}
	return err
}

func (p *pass) delete(ctx context.Context, object Object) error {
	if object.GetDeletionTimestamp() != nil {
		return nil
	}
	err := ignoreNotFound(p.Cluster.Delete(ctx, object))
	if err == nil {
		p.wrote = true
		p.note(written{object: object, deleted: true})
	}
	return err
}

// recent lays the operator's own writes over what a cache gave, so that no write is made twice.
func recent[T Object](ctx context.Context, p *pass, cached []T) []T {
	for key, w := range p.memo.written {
		mine, ok := w.object.(T)
		if !ok {
			continue
		}
		i := slices.IndexFunc(cached, func(o T) bool { return keyOf(o) == key })
		if i < 0 && !w.deleted && !w.presentUntil.IsZero() && !p.now.Before(w.presentUntil) && p.stillThere(ctx, mine) {
			p.found(mine)
			w = p.memo.written[key]
		}
		switch {
		case i < 0 && !w.deleted && p.now.Before(w.presentUntil):
			cached = append(slices.Clip(cached), mine)
			p.trouble.LookAgainAt(w.presentUntil)
		case i < 0:
			delete(p.memo.written, key)
		case w.deleted && cached[i].GetUID() == mine.GetUID() && cached[i].GetDeletionTimestamp() == nil:
			cached = withDeletion(slices.Clone(cached), i, p.now)
		case !w.deleted && older(cached[i], mine):
			cached = slices.Clone(cached)
			cached[i] = mine
		default:
			delete(p.memo.written, key)
		}
	}
	return cached
}

// stillThere tells a slow cache from a quick deletion, or from the loss of the label that the cache selects by.
func (p *pass) stillThere(ctx context.Context, created Object) bool {
	live := clone(created)
	live.SetLabels(nil) // decoding would add to them
	return p.Cluster.Get(ctx, live) == nil && live.GetUID() == created.GetUID() && live.GetDeletionTimestamp() == nil &&
		live.GetLabels()[v1alpha1.LabelDeploymentName] == p.key.Name
}

// withDeletion shows a deleted object as the cache soon will: gone, or waiting for its finalizers.
func withDeletion[T Object](objects []T, i int, now time.Time) []T {
	if len(objects[i].GetFinalizers()) == 0 {
		return slices.Delete(objects, i, i+1)
	}
	objects[i] = clone(objects[i])
	objects[i].SetDeletionTimestamp(statusTime(now))
	return objects
}

func older(a, b Object) bool {
	order, err := resourceversion.CompareResourceVersion(a.GetResourceVersion(), b.GetResourceVersion())
	return err == nil && order < 0
}

func clone[T Object](object T) T {
	return object.DeepCopyObject().(T)
}
