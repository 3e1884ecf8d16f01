package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	policyv1 "k8s.io/api/policy/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const pdbTemplate = `{"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "spec": {"maxUnavailable": %d, "selector": {"matchLabels": {}}}}`

// shape is the make-up of one WorkerDeployment.
type shape struct{ versions, templates int }

func (s shape) String() string {
	return fmt.Sprintf("%d versions, %d templates", s.versions, s.templates)
}

// shapes vary one number at a time. Versions never fall, since they cannot be taken away quickly.
func (s *settings) shapes() (all []shape) {
	for _, templates := range s.templates {
		all = append(all, shape{s.versions[0], templates})
	}
	for _, versions := range s.versions[1:] {
		all = append(all, shape{versions, s.templates[0]})
	}
	return all
}

// shaped is a WorkerDeployment whose every version keeps its Pods, and has a copy of every template.
type shaped struct {
	*worker
	templates []*v1alpha1.WorkerResourceTemplate
	// edition is the maxUnavailable that every template asks for.
	edition int
}

func (r *rig) measureShapes(ctx context.Context) error {
	if err := r.startOperator(ctx); err != nil {
		return err
	}
	w := &shaped{worker: r.newWorker(rowShapes), edition: 1}
	for _, want := range r.shapes() {
		out := r.at(want.String())
		took, spent, err := w.measure(ctx, want)
		if err != nil {
			if err := out.miss(err, shapeTime, shapeCPU, shapeMemory); err != nil {
				return err
			}
			continue
		}
		out.note(shapeTime, figure{Value: new(took.Seconds())})
		out.note(shapeCPU, figure{Value: new(spent.cpu / float64(r.trials))})
		out.note(shapeMemory, figure{Value: new(spent.memory)})
		out.detail("the edits", spent)
	}
	return nil
}

func (w *shaped) measure(ctx context.Context, want shape) (time.Duration, usage, error) {
	if err := w.become(ctx, want); err != nil {
		return 0, usage{}, err
	}
	// A fresh process holds no memory from the shape before.
	if err := w.rig.process.Restart(); err != nil {
		return 0, usage{}, err
	}
	if _, err := w.timeEdit(ctx); err != nil {
		return 0, usage{}, during("setup", err)
	}
	if err := sleep(ctx, w.rig.settle); err != nil {
		return 0, usage{}, err
	}
	times := make([]time.Duration, w.rig.trials)
	spent, err := w.rig.meter(func() error {
		return each(ctx, len(times), 1, func(ctx context.Context, i int) (err error) {
			times[i], err = w.timeEdit(ctx)
			return err
		})
	})
	return median(times), spent, err
}

func (w *shaped) become(ctx context.Context, want shape) error {
	for ; len(w.templates) > want.templates; w.templates = w.templates[1:] {
		if err := w.rig.kube.Delete(ctx, w.templates[0]); err != nil {
			return err
		}
	}
	for len(w.builds) < want.versions {
		if err := w.prepare(ctx); err != nil {
			return err
		}
	}
	for len(w.templates) < want.templates {
		template, err := w.attach(ctx, fmt.Sprintf(pdbTemplate, w.edition))
		if err != nil {
			return err
		}
		w.templates = append(w.templates, template)
	}
	return nil
}

// timeEdit changes every template, and times how long the last copy takes to follow.
func (w *shaped) timeEdit(ctx context.Context) (time.Duration, error) {
	w.edition++
	started := time.Now()
	for _, template := range w.templates {
		if err := w.rig.patch(ctx, template, template.Name, `{"spec":{"template":{"spec":{"maxUnavailable":%d}}}}`, w.edition); err != nil {
			return 0, err
		}
	}
	done, err := await(ctx, w.rig.patience, glance/5, func(ctx context.Context) bool {
		var copies policyv1.PodDisruptionBudgetList
		w.list(ctx, &copies)
		return len(copies.Items) == len(w.builds)*len(w.templates) &&
			!slices.ContainsFunc(copies.Items, func(pdb policyv1.PodDisruptionBudget) bool { return pdb.Spec.MaxUnavailable.IntValue() != w.edition })
	})
	return done.Sub(started), err
}
