package manifest

import (
	"context"
	"runtime"

	"k8s.io/client-go/util/workqueue"
)

// Map calls work for each item, on every core, and returns the results in order.
func Map[T, R any](ctx context.Context, items []T, work func(T) R) []R {
	results := make([]R, len(items))
	workqueue.ParallelizeUntil(context.WithoutCancel(ctx), runtime.GOMAXPROCS(0), len(items), func(i int) { results[i] = work(items[i]) })
	return results
}

// TryMap is Map for work that can fail. It returns the error of the earliest item that did.
func TryMap[T, R any](ctx context.Context, items []T, work func(T) (R, error)) ([]R, error) {
	type attempt struct {
		result R
		err    error
	}
	results := make([]R, len(items))
	for i, a := range Map(ctx, items, func(item T) (a attempt) {
		a.result, a.err = work(item)
		return a
	}) {
		if results[i] = a.result; a.err != nil {
			return nil, a.err
		}
	}
	return results, nil
}
