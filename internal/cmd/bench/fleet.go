package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// fleet is the WorkerDeployments that all rows of one size share.
type fleet struct {
	*rig
	workers []*worker
	// restingRate is the operator's calls a second, to both servers.
	restingRate float64
}

// measureFleet runs the chosen rows in stages. The rows of one stage mostly wait, each on a WorkerDeployment of its own.
func (r *rig) measureFleet(ctx context.Context, size int) error {
	f := &fleet{rig: r}
	if r.rows[rowRest] {
		if err := r.addSecrets(ctx); err != nil {
			return err
		}
	}
	if err := r.startOperator(ctx); err != nil {
		return err
	}

	type stage map[string]func(context.Context) error
	waiting, fleetOutage := stage{rowReact: f.measureReaction, rowGate: f.measureGate, rowSteps: f.measureSteps, rowHPA: f.measureRepair}, stage{}
	if r.fleetOutage && size > 1 {
		fleetOutage[rowOutage] = func(ctx context.Context) error { return f.measureOutage(ctx, r.link) }
	} else {
		apart, err := r.connect(ctx, "apart")
		if err != nil {
			return err
		}
		waiting[rowOutage] = func(ctx context.Context) error { return f.measureOutage(ctx, apart) }
	}
	if up, err := f.bringUp(ctx, size); !up {
		return err
	}
	var failures []error
	for _, rows := range []stage{
		{rowRest: f.measureRest}, {rowRestart: f.measureRestart}, {rowBurst: f.measureBurst}, waiting, {rowManual: f.measureManual}, fleetOutage,
	} {
		failures = append(failures, f.runTogether(ctx, rows))
	}
	return errors.Join(failures...)
}

func (f *fleet) runTogether(ctx context.Context, rows map[string]func(context.Context) error) error {
	var running sync.WaitGroup
	failures := make(chan error, len(rows))
	for name, measure := range rows {
		if f.rows[name] && ctx.Err() == nil {
			running.Go(func() { failures <- during(name, measure(ctx)) })
		}
	}
	running.Wait()
	close(failures)
	var all error
	for err := range failures {
		all = errors.Join(all, err)
	}
	return all
}

func (f *fleet) keepsWorkers() bool { return len(f.workers) <= f.live }

// bringUp has as many first rollouts in flight as a burst has.
func (f *fleet) bringUp(ctx context.Context, size int) (bool, error) {
	for i := range size {
		w := f.newWorker("fleet " + strconv.Itoa(i))
		// Many of these wait at once, and their looks take CPU from the servers.
		w.glance = min(time.Duration(size), 10) * glance
		f.workers = append(f.workers, w)
	}
	var ready atomic.Int32
	started := time.Now()
	spent, err := f.meter(func() error {
		return each(ctx, size, f.burst, func(ctx context.Context, i int) error {
			if err := f.workers[i].roll(ctx); err != nil {
				return err
			}
			ready.Add(1)
			return f.workers[i].stopWorkers(ctx, f.keepsWorkers())
		})
	})
	if err != nil {
		return false, f.miss(fmt.Errorf("after %d, the next: %w", ready.Load(), err), upTime, upCPU)
	}
	f.note(upTime, figure{Value: new(time.Since(started).Seconds())})
	f.note(upCPU, figure{Value: new(spent.cpu)})
	f.detail("bringing the fleet up", spent)
	return true, f.awaitQuiet(ctx)
}

// stillReady keeps an operator that has given up from passing as a frugal one.
func (f *fleet) stillReady(ctx context.Context) error {
	_, err := await(ctx, f.patience, 10*glance, func(ctx context.Context) bool {
		return !slices.ContainsFunc(f.workers, func(w *worker) bool { return !w.isReady(ctx) })
	})
	return during("all Ready again", err)
}

func (f *fleet) measureRest(ctx context.Context) error {
	spent, err := f.meter(func() error { return sleep(ctx, f.rest) })
	if err != nil {
		return err
	}
	f.restingRate = float64(spent.calls()) / f.rest.Seconds()
	eachMinute := f.rest.Minutes() * float64(len(f.workers))
	f.note(restTemporal, counted(spent.temporal, eachMinute))
	f.note(restTemporalRate, figure{Value: new(float64(spent.temporal.Total()) / f.rest.Seconds())})
	f.note(restKubernetes, counted(spent.kubernetes, eachMinute))
	f.note(restCPU, figure{Value: new(spent.cpu / f.rest.Minutes())})
	f.note(restMemory, figure{Value: new(spent.memory)})
	return nil
}

func counted(calls localcluster.Counts, per float64) figure {
	return figure{Value: new(float64(calls.Total()) / per), Calls: calls}
}

func (f *fleet) measureRestart(ctx context.Context) error {
	took, err := f.restart(ctx, f.restingRate)
	if err == nil {
		err = f.stillReady(ctx)
	}
	f.detail("the restart", usage{temporal: f.link.Calls(), kubernetes: f.api.Requests()})
	return f.noteTime(restartTime, took, err)
}

// measureManual takes over a few resting WorkerDeployments, each at a moment of its own.
func (f *fleet) measureManual(ctx context.Context) error {
	chosen := f.workers[:min(len(f.workers), 3)]
	for _, w := range chosen {
		if len(w.builds) < 2 {
			if err := w.prepare(ctx); err != nil {
				return f.miss(err, manualTime)
			}
		}
	}
	delays := f.dice(rowManual).spread(len(chosen), f.settle, 2*f.settle)
	times := make([]time.Duration, len(chosen))
	err := each(ctx, len(chosen), len(chosen), func(ctx context.Context, i int) (err error) {
		if err = sleep(ctx, delays[i]); err == nil {
			times[i], err = chosen[i].timeTakeover(ctx)
		}
		return err
	})
	// An operator may look more often while a person is in charge, so nothing is handed back before all are timed.
	failure := f.noteTime(manualTime, slices.Max(times), err)
	for _, w := range chosen {
		if err == nil {
			failure = errors.Join(failure, f.hand.setCurrent(ctx, w.temporalName(), w.builds[len(w.builds)-1]), f.hand.setManager(ctx, w.temporalName(), ""))
		}
	}
	return failure
}

// timeTakeover routes back to the first version, and times how long status takes to say so.
func (w *worker) timeTakeover(ctx context.Context) (time.Duration, error) {
	if err := w.rig.hand.setManager(ctx, w.temporalName(), person); err != nil {
		return 0, err
	}
	if err := w.rig.hand.setCurrent(ctx, w.temporalName(), w.builds[0]); err != nil {
		return 0, err
	}
	routed := time.Now()
	shown, err := await(ctx, w.rig.patience, glance, func(ctx context.Context) bool { return w.current(ctx) == w.builds[0] })
	return shown.Sub(routed), err
}
