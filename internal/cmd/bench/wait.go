package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// glance is the time between looks at the benchmark's own cache, and so the precision of its times.
const glance = 10 * time.Millisecond

// timeout is a wait that ran out. It is a finding about the operator, and no failure of the benchmark.
type timeout struct{ after time.Duration }

func (t timeout) Error() string { return fmt.Sprintf("not in %g s", t.after.Seconds()) }

func isTimeout(err error) bool {
	_, is := errors.AsType[timeout](err)
	return is
}

// during says that an error came from a step beside the one that is timed.
func during(step string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", step, err)
}

// await returns when the check that first held began.
func await(ctx context.Context, patience, every time.Duration, holds func(context.Context) bool) (time.Time, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, timeout{patience})
	defer cancel()
	for {
		if now := time.Now(); holds(ctx) {
			return now, nil
		}
		if err := sleep(ctx, every); err != nil {
			return time.Time{}, err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
	return context.Cause(ctx)
}

// each runs n jobs, so many at a time, and stops at the first error.
func each(ctx context.Context, n, atOnce int, job func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := range n {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return job(ctx, i)
		})
	}
	return group.Wait()
}

func median(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
