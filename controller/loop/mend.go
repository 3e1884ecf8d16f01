package loop

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/jsontree"
)

// mendsAMinute bounds a fight with another controller over one object.
const mendsAMinute = 30

// fight counts the writes to one object within a minute.
type fight struct {
	rounds int
	since  time.Time
}

func (f *fight) round(now time.Time) error {
	if now.Sub(f.since) > time.Minute {
		f.rounds, f.since = 0, now
	}
	if f.rounds++; f.rounds > mendsAMinute {
		return errors.New("something else keeps changing it")
	}
	return nil
}

// mend makes a version's fixes, each on its own, and reports whether any undid someone's edit.
func (p *pass) mend(ctx context.Context, v *version) (repaired bool) {
	for _, f := range v.fixes {
		key := f.key().String()
		if f.wanted != nil {
			key += f.wanted.stamp.Hash // a changed rendering is tried at once
		}
		err := p.attempt(key, func() error { return p.write(ctx, v, f) })
		repaired = repaired || (err == nil && f.tampered)
		switch {
		case !failed(err):
		case f.copy != nil:
			f.copy.err = err
		case f.wanted != nil && (v.id == p.state.Target || p.state.Routing.Value.Routes(v.id)):
			p.applyFailed(err, "%s of %s cannot be written", f.key(), v.id)
		default:
			p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonApplyFailed, "%s, and that cannot be mended: %v.", &f, err)
		}
	}
	return repaired
}

// applyFailed reports a write that the API server refused.
func (p *pass) applyFailed(err error, format string, args ...any) {
	hold := detectors.Hold{Severity: detectors.Failing, Reason: v1alpha1.ReasonApplyFailed, Message: fmt.Sprintf(format, args...) + ": " + err.Error() + "."}
	if apierrors.IsInvalid(err) || apierrors.IsRequestEntityTooLargeError(err) {
		hold.Severity, hold.Reason = detectors.Stalled, v1alpha1.ReasonInvalidSpec
	}
	p.trouble.Holds = append(p.trouble.Holds, hold)
}

func (p *pass) write(ctx context.Context, v *version, f fix) error {
	if f.wanted == nil {
		return p.delete(ctx, f.live)
	}
	if a := v.agreed[f.key()]; a != nil && a.wanted == f.wanted {
		if err := a.mends.round(p.now); err != nil {
			return err
		}
	}
	switch {
	case f.live == nil:
		return p.createObject(ctx, v, f.wanted)
	case f.stampOnly:
		return p.accept(ctx, v, f.wanted, f.live)
	}
	return p.updateObject(ctx, v, f.wanted, f.live)
}

func (p *pass) createObject(ctx context.Context, v *version, w *wanted) error {
	object, err := writable(w, nil)
	if err != nil {
		return err
	}
	if d, ok := object.(*appsv1.Deployment); ok {
		d.Spec.Replicas = new(p.firstReplicas(v, w.Group))
	}
	err = p.create(ctx, object)
	if err == nil {
		return p.accept(ctx, v, w, object)
	}
	if !apierrors.IsAlreadyExists(err) {
		return err
	}

	// The cache is behind, or someone removed the label that it selects by, or the name is taken.
	live := blank(w)
	switch err := p.Cluster.Get(ctx, live); {
	case apierrors.IsNotFound(err):
		return errRace
	case err != nil:
		return err
	case !p.owns(live):
		return errors.New("an object of that name exists, and is someone else's; delete or rename it")
	case live.GetDeletionTimestamp() != nil:
		return errors.New("it is still being deleted")
	}
	if err := p.updateObject(ctx, v, w, live); err != nil {
		return err
	}
	p.found(p.memo.written[keyOf(live)].object)
	return nil
}

// firstReplicas restores an autoscaled Deployment at the size that it had.
func (p *pass) firstReplicas(v *version, group string) int32 {
	seen := p.state.Version(v.id)
	g := seen.Group(group)
	replicas := p.state.Replicas(seen, g)
	if g.Autoscaled() && replicas > 0 {
		return max(replicas, v.group(group).replicas)
	}
	return replicas
}

func (p *pass) updateObject(ctx context.Context, v *version, w *wanted, live Object) error {
	object, err := writable(w, asUnstructured(live))
	if err != nil {
		return err
	}
	if err := p.update(ctx, object); err != nil {
		return err
	}
	if d, ok := object.(*appsv1.Deployment); ok && !equality.Semantic.DeepEqual(&d.Spec.Template, &live.(*appsv1.Deployment).Spec.Template) {
		v.group(w.Group).replacedAt = d.Generation
	}
	return p.accept(ctx, v, w, object)
}

// accept takes what the API server made of a write as right. If admission changed
// the Pod template, that goes into the stamp, or a restart would take it for an edit.
func (p *pass) accept(ctx context.Context, v *version, w *wanted, object Object) error {
	v.agree(w, object)
	d, ok := object.(*appsv1.Deployment)
	if !ok {
		return nil
	}
	v.replaceDeployment(d)
	pods := w.pods(asUnstructured(d))
	s, _ := stampOf(d)
	if jsontree.Covers(pods, w.pods(w.Object)) || s.Admitted == jsontree.Hash(pods) {
		return nil
	}
	d, s.Admitted = d.DeepCopy(), jsontree.Hash(pods)
	if err := s.put(d); err != nil {
		return err
	}
	v.agreed[keyOf(d)].unstamped = true
	if err := p.update(ctx, d); err != nil {
		return err
	}
	v.agree(w, d)
	v.replaceDeployment(d)
	return nil
}

func (v *version) replaceDeployment(next *appsv1.Deployment) {
	for i, d := range v.deployments {
		if d.Name == next.Name {
			v.deployments[i] = next
		}
	}
}

func (p *pass) scale(ctx context.Context, v *version, group string, replicas int32) error {
	if err := v.group(group).scales.round(p.now); err != nil {
		return err
	}
	d, wrote := v.deployment(group).DeepCopy(), p.wrote
	d.Spec.Replicas = new(replicas)
	if err := p.update(ctx, d); err != nil {
		return err
	}
	if stored := ptr.Deref(d.Spec.Replicas, 1); stored != replicas {
		p.wrote = wrote
		return fmt.Errorf("an admission policy turns %d replicas of Deployment %s into %d", replicas, d.Name, stored)
	}
	return nil
}

// writable is the object to send: typed for a Deployment, as the cache holds it.
func writable(w *wanted, live *unstructured.Unstructured) (Object, error) {
	object, err := w.over(live)
	if err != nil || !w.IsDeployment() {
		return object, err
	}
	d := &appsv1.Deployment{}
	return d, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, d)
}

// blank is an empty object of the wanted one's kind and name.
func blank(w *wanted) Object {
	if w.IsDeployment() {
		return &appsv1.Deployment{Namespace: w.Object.GetNamespace(), Name: w.Object.GetName()}
	}
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(w.Object.GroupVersionKind())
	object.SetNamespace(w.Object.GetNamespace())
	object.SetName(w.Object.GetName())
	return object
}
