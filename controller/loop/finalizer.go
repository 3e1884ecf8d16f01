package loop

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// protect adds the finalizer before anything is made, and reports whether the resource is the operator's to look after.
func (p *pass) protect(ctx context.Context) (bool, error) {
	switch {
	case slices.Contains(p.wd.Finalizers, v1alpha1.Finalizer):
		return true, nil
	case p.wd.DeletionTimestamp != nil:
		return false, nil
	}
	err := p.attempt("finalizer", func() error {
		return p.patchMetadata(ctx, func(wd *v1alpha1.WorkerDeployment) { wd.Finalizers = append(wd.Finalizers, v1alpha1.Finalizer) })
	})
	if failed(err) {
		return false, fmt.Errorf("add the finalizer: %w", err)
	}
	p.wrote = false // nothing has been observed yet
	return err == nil, nil
}

func (p *pass) patchMetadata(ctx context.Context, edit func(*v1alpha1.WorkerDeployment)) error {
	after := p.wd.DeepCopy()
	edit(after)
	if err := p.changed(after, p.Cluster.PatchMetadata(ctx, p.wd, after)); err != nil {
		return err
	}
	p.wd = after
	return nil
}

// release lets a deleted resource go, having deleted its objects or cut them loose.
func (p *pass) release(ctx context.Context, orphan bool) error {
	for _, seen := range p.state.Versions {
		v := p.versions[seen.BuildID]
		var err error
		if orphan {
			err = p.disown(ctx, v)
		} else if err = p.deleteObjects(ctx, v); err == nil {
			err = p.forget(ctx, v)
		}
		if err != nil {
			return err
		}
	}
	for _, stray := range p.strays {
		if err := p.delete(ctx, stray); err != nil {
			return err
		}
	}
	return p.patchMetadata(ctx, func(wd *v1alpha1.WorkerDeployment) {
		wd.Finalizers = slices.DeleteFunc(wd.Finalizers, func(f string) bool { return f == v1alpha1.Finalizer })
	})
}

// disown drops the WorkerDeployment from its objects' owners.
func (p *pass) disown(ctx context.Context, v *version) (err error) {
	for _, object := range v.objects() {
		owners := slices.DeleteFunc(slices.Clone(object.GetOwnerReferences()), func(ref metav1.OwnerReference) bool { return ref.UID == p.wd.UID })
		if len(owners) < len(object.GetOwnerReferences()) {
			object = clone(object)
			object.SetOwnerReferences(owners)
			err = errors.Join(err, p.update(ctx, object))
		}
	}
	return err
}
