package main

import (
	"context"
	"errors"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

const (
	hpaMaximum  = 4
	hpaTemplate = `{"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "spec": {"scaleTargetRef": {}, "minReplicas": 1, "maxReplicas": 4}}`
)

type hpa = autoscalingv2.HorizontalPodAutoscaler

// measureRepair damages a version's HPA, first by an edit and then by deleting it.
func (f *fleet) measureRepair(ctx context.Context) error {
	w := f.newWorker(rowHPA)
	w.replicas = nil
	if _, err := w.attach(ctx, hpaTemplate); err != nil {
		return err
	}
	if err := w.prepare(ctx); err != nil {
		return f.miss(err, hpaEdited, hpaDeleted)
	}
	original, _, err := w.awaitHPA(ctx, f.patience, func(*hpa) bool { return true })
	if err != nil {
		return f.miss(during("setup", err), hpaEdited, hpaDeleted)
	}

	took, err := w.timeRepair(ctx, func() (func(*hpa) bool, error) {
		edited := &hpa{}
		err := f.patch(ctx, edited, original.Name, `{"spec":{"maxReplicas":%d}}`, hpaMaximum+1+w.dice.IntN(50))
		// The cache may still hold the HPA from before the edit.
		return func(h *hpa) bool {
			order, err := resourceversion.CompareResourceVersion(h.ResourceVersion, edited.ResourceVersion)
			return err == nil && order > 0
		}, err
	})
	failure := f.noteTime(hpaEdited, took, err)
	took, err = w.timeRepair(ctx, func() (func(*hpa) bool, error) {
		return func(h *hpa) bool { return h.UID != original.UID }, f.kube.Delete(ctx, original)
	})
	return errors.Join(failure, f.noteTime(hpaDeleted, took, err))
}

// timeRepair lets the resource come to rest first, so that no pass that was due anyway does the mending.
func (w *worker) timeRepair(ctx context.Context, damage func() (isNew func(*hpa) bool, err error)) (time.Duration, error) {
	if err := sleep(ctx, w.dice.spread(1, w.rig.settle, 2*w.rig.settle)[0]); err != nil {
		return 0, err
	}
	started := time.Now()
	isNew, err := damage()
	if err != nil {
		return 0, err
	}
	_, mended, err := w.awaitHPA(ctx, w.rig.mendPatience, isNew)
	return mended.Sub(started), err
}

// awaitHPA waits for an HPA that follows the template and passes the check.
func (w *worker) awaitHPA(ctx context.Context, patience time.Duration, check func(*hpa) bool) (found *hpa, at time.Time, err error) {
	at, err = await(ctx, patience, glance, func(ctx context.Context) bool {
		var list autoscalingv2.HorizontalPodAutoscalerList
		if w.list(ctx, &list); len(list.Items) != 1 {
			return false
		}
		found = list.Items[0].DeepCopy()
		return found.Spec.MaxReplicas == hpaMaximum && check(found)
	})
	return found, at, err
}
