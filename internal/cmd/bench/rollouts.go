package main

import (
	"context"
	"log"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// reaction is how long a rollout took to end.
type reaction struct{ sinceStarted, sinceRegistered time.Duration }

func medianReaction(all []reaction) reaction {
	var started, registered []time.Duration
	for _, one := range all {
		started, registered = append(started, one.sinceStarted), append(registered, one.sinceRegistered)
	}
	return reaction{median(started), median(registered)}
}

// timeReaction follows the latest version's worker until it has registered, and then waits for the end.
func (w *worker) timeReaction(ctx context.Context, end func(context.Context) (time.Time, error)) (reaction, error) {
	buildID, started, err := w.awaitStart(ctx)
	if err != nil {
		return reaction{}, err
	}
	registered, err := w.rig.hand.awaitRegistered(ctx, w.temporalName(), buildID, w.queues)
	if err != nil {
		return reaction{}, err
	}
	ended, err := end(ctx)
	return reaction{ended.Sub(started), ended.Sub(registered)}, err
}

// timeRollouts rolls out one version after another, each with another boot time.
func (f *fleet) timeRollouts(ctx context.Context, row string, gate *v1alpha1.Gate) (reaction, error) {
	w := f.newWorker(row)
	if err := w.prepare(ctx); err != nil {
		return reaction{}, err
	}
	w.rollout.Gate = gate
	var times []reaction
	for _, boot := range w.dice.spread(f.trials, f.minBoot, f.maxBoot) {
		if err := w.apply(ctx, boot); err != nil {
			return reaction{}, err
		}
		took, err := w.timeReaction(ctx, func(ctx context.Context) (time.Time, error) { return w.awaitReady(ctx, f.patience) })
		if err != nil {
			return reaction{}, err
		}
		if f.verbose {
			log.Printf("    %s: boot %.2f s, started to Ready %.2f s, registered to Ready %.2f s", row, boot.Seconds(), took.sinceStarted.Seconds(), took.sinceRegistered.Seconds())
		}
		times = append(times, took)
	}
	return medianReaction(times), w.stopWorkers(ctx, true)
}

func (f *fleet) measureReaction(ctx context.Context) error {
	took, err := f.timeRollouts(ctx, rowReact, nil)
	if err != nil {
		return f.miss(err, reactRegistered, reactStarted)
	}
	f.note(reactRegistered, figure{Value: new(took.sinceRegistered.Seconds())})
	f.note(reactStarted, figure{Value: new(took.sinceStarted.Seconds())})
	return nil
}

func (f *fleet) measureGate(ctx context.Context) error {
	took, err := f.timeRollouts(ctx, rowGate, &v1alpha1.Gate{WorkflowType: localcluster.GateWorkflow})
	return f.noteTime(reactGate, took.sinceRegistered, err)
}

func (f *fleet) measureSteps(ctx context.Context) error {
	took, err := f.timeSteps(ctx)
	return f.noteTime(stepsLateness, took-2*f.step, err)
}

// timeSteps returns the time from the first ramp to the promotion, by Temporal's own clock.
func (f *fleet) timeSteps(ctx context.Context) (time.Duration, error) {
	w := f.newWorker(rowSteps)
	if err := w.prepare(ctx); err != nil {
		return 0, err
	}
	pause := v1alpha1.Duration(f.step.String())
	w.rollout = v1alpha1.Rollout{Strategy: v1alpha1.Progressive, Steps: []v1alpha1.Step{
		{RampPercentage: 5 + w.dice.Int32N(30), PauseDuration: pause}, {RampPercentage: 40 + w.dice.Int32N(50), PauseDuration: pause},
	}}
	if err := w.apply(ctx, 0); err != nil {
		return 0, err
	}
	_, err := await(ctx, f.patience, glance, func(ctx context.Context) bool {
		target := w.read(ctx).Status.TargetVersion
		return strings.HasPrefix(target.BuildID, w.tag) && target.Status == v1alpha1.VersionRamping
	})
	if err != nil {
		return 0, during("the first step", err)
	}
	ramping, err := f.hand.routing(ctx, w.temporalName())
	if err != nil {
		return 0, err
	}
	if _, err := w.awaitReady(ctx, 2*f.step+f.patience); err != nil {
		return 0, err
	}
	promoted, err := f.hand.routing(ctx, w.temporalName())
	return promoted.GetCurrentVersionChangedTime().AsTime().Sub(ramping.GetRampingVersionChangedTime().AsTime()), err
}

func (f *fleet) measureOutage(ctx context.Context, through *link) error {
	took, err := f.timeRecovery(ctx, through)
	return f.noteTime(outageTime, took, err)
}

// timeRecovery asks for a new version as the operator loses Temporal, and times the rollout from Temporal's return.
func (f *fleet) timeRecovery(ctx context.Context, through *link) (time.Duration, error) {
	w := f.newWorker(rowOutage)
	w.link = through
	if err := w.prepare(ctx); err != nil {
		return 0, err
	}
	through.Cut()
	defer through.Restore()
	if err := w.apply(ctx, 0); err != nil {
		return 0, err
	}
	if err := sleep(ctx, f.outage); err != nil {
		return 0, err
	}
	through.Restore()
	restored := time.Now()
	ready, err := w.awaitReady(ctx, f.patience)
	return ready.Sub(restored), err
}
