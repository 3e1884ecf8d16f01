package main

import (
	"cmp"
	"context"
	"errors"
	"log"
	"slices"
	"strconv"
	"time"
)

// measureBurst gives the median time of several bursts, and the counts of the dearest.
func (f *fleet) measureBurst(ctx context.Context) error {
	chosen := f.workers[:min(len(f.workers), f.burst)]
	var spending []usage
	took, err := f.timeBursts(ctx, chosen, f.keepsWorkers(), func() (took time.Duration, err error) {
		spent, err := f.meter(func() error {
			if took, err = timeAll(ctx, chosen, (*worker).roll); err != nil {
				return err
			}
			// Events are sent a moment after the status that they explain.
			return sleep(ctx, 250*time.Millisecond)
		})
		spending = append(spending, spent)
		return took, err
	})
	if err != nil {
		return f.miss(err, burstTime, burstTemporal, burstKubernetes)
	}
	mostTemporal := slices.MaxFunc(spending, func(a, b usage) int { return cmp.Compare(a.temporal.Total(), b.temporal.Total()) })
	mostKubernetes := slices.MaxFunc(spending, func(a, b usage) int { return cmp.Compare(a.kubernetes.Total(), b.kubernetes.Total()) })
	f.note(burstTime, figure{Value: new(took.Seconds())})
	f.note(burstTemporal, counted(mostTemporal.temporal, float64(len(chosen))))
	f.note(burstKubernetes, counted(mostKubernetes.kubernetes, float64(len(chosen))))
	return f.awaitQuiet(ctx)
}

// floorOfBursts is measureBurst by hand, once for each number of rollouts that the sizes give.
func (r *rig) floorOfBursts(ctx context.Context, m *measure, queues int) error {
	roll := func(w *worker, ctx context.Context) error {
		w.queues = queues
		_, err := w.rollByHand(ctx, 0)
		return err
	}
	var workers []*worker
	for _, size := range r.sizes {
		known, n := len(workers), min(size, r.burst)
		if n == known {
			continue
		}
		for i := known; i < n; i++ {
			workers = append(workers, r.newWorker("fleet "+strconv.Itoa(i)))
		}
		if _, err := timeAll(ctx, workers[known:], roll); err != nil {
			return err
		}
		if err := sleep(ctx, r.settle); err != nil {
			return err
		}
		took, err := r.timeBursts(ctx, workers, true, func() (time.Duration, error) { return timeAll(ctx, workers, roll) })
		if err != nil {
			return err
		}
		r.noteFloor(m, took, func(size int) bool { return min(size, r.burst) == n })
	}
	return nil
}

// timeBursts returns the median time. After each burst the old workers stop, and Temporal gets time to drain their versions.
func (r *rig) timeBursts(ctx context.Context, workers []*worker, keepLatest bool, burst func() (time.Duration, error)) (time.Duration, error) {
	var times []time.Duration
	for range r.bursts {
		took, err := burst()
		if err != nil {
			return 0, err
		}
		if times = append(times, took); r.verbose {
			log.Printf("    %d at once: %.1f s", len(workers), took.Seconds())
		}
		err = each(ctx, len(workers), 4, func(ctx context.Context, i int) error { return workers[i].stopWorkers(ctx, keepLatest) })
		if err := errors.Join(err, sleep(ctx, 2*r.settle)); err != nil {
			return 0, err
		}
	}
	return median(times), nil
}

func timeAll(ctx context.Context, workers []*worker, roll func(*worker, context.Context) error) (time.Duration, error) {
	started := time.Now()
	err := each(ctx, len(workers), len(workers), func(ctx context.Context, i int) error { return roll(workers[i], ctx) })
	return time.Since(started), err
}
