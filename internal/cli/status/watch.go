package status

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
)

// settle lets a burst of events become one update.
const settle = 50 * time.Millisecond

// follow shows each change until the rollouts have ended.
func (o *options) follow(ctx context.Context, r *reader, out *display) (err error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	defer func() {
		if endErr := out.end(); err == nil {
			err = endErr
		}
	}()
	var w *watcher
	for reports := r.reports(); ; reports = r.reports() {
		if len(reports) == 0 {
			return kubectl.Exitf(kubectl.ExitFailed, "%s was deleted", strings.Join(names(out.shown), ", "))
		}
		if err := out.update(reports); err != nil {
			return err
		}
		if ended, outcome := verdict(reports); ended {
			return outcome
		}
		if w == nil {
			w, err = o.startWatcher(ctx, r)
		}
		if err == nil {
			err = w.next(ctx, r, func(trouble error) { out.warn(o.ErrOut, trouble) })
		}
		switch {
		case errors.Is(ctx.Err(), context.DeadlineExceeded):
			return kubectl.Exitf(kubectl.ExitTimedOut, "timed out after %s, waiting for %s", o.timeout, strings.Join(names(unfinished(reports)), ", "))
		case ctx.Err() != nil:
			return &kubectl.Exit{Code: kubectl.ExitInterrupted}
		case err != nil:
			return err
		}
	}
}

func unfinished(reports []Overview) []Overview {
	return slices.DeleteFunc(slices.Clone(reports), func(r Overview) bool { return r.Phase == Ready || r.Phase == Stalled || r.Phase == Deleting })
}

func names(reports []Overview) (names []string) {
	for _, r := range reports {
		names = append(names, r.Name)
	}
	return names
}

// verdict reports whether every rollout has ended, and if so whether one failed.
func verdict(reports []Overview) (ended bool, outcome error) {
	if len(unfinished(reports)) > 0 {
		return false, nil
	}
	var failures []string
	for _, r := range reports {
		switch r.Phase {
		case Stalled:
			failures = append(failures, fmt.Sprintf("the rollout of %s has stalled (%s)", r.Name, r.Reason))
		case Deleting:
			failures = append(failures, r.Name+" is being deleted")
		}
	}
	if len(failures) > 0 {
		return true, kubectl.Exitf(kubectl.ExitFailed, "%s", strings.Join(failures, "; "))
	}
	return true, nil
}

// watcher keeps a query's objects up to date, across lost connections.
type watcher struct {
	cache   cache.Cache
	changed chan struct{}
	trouble chan error
}

// startWatcher runs until ctx ends.
func (o *options) startWatcher(ctx context.Context, r *reader) (*watcher, error) {
	config, err := o.Config()
	if err != nil {
		return nil, err
	}
	w := &watcher{changed: make(chan struct{}, 1), trouble: make(chan error, 1)}
	options := cache.Options{
		Scheme: kube.NewScheme(), ByObject: map[client.Object]cache.ByObject{}, DefaultTransform: cache.TransformStripManagedFields(),
		DefaultWatchErrorHandler: func(_ context.Context, _ *toolscache.Reflector, err error) { offer(w.trouble, err) },
	}
	if r.namespace != "" {
		options.DefaultNamespaces = map[string]cache.Config{r.namespace: {}}
	}
	r.sources = slices.DeleteFunc(r.sources, func(s *source) bool { return s.denied })
	for _, s := range r.sources {
		options.ByObject[s.object] = cache.ByObject{Label: s.labels, Field: s.fields}
	}
	if w.cache, err = cache.New(config, options); err != nil {
		return nil, err
	}
	changed := func(any) { offer(w.changed, struct{}{}) }
	for _, s := range r.sources {
		informer, err := w.cache.GetInformer(ctx, s.object)
		if err != nil {
			return nil, err
		}
		if _, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: changed, DeleteFunc: changed, UpdateFunc: func(_, after any) { changed(after) }}); err != nil {
			return nil, err
		}
	}
	go func() {
		if err := w.cache.Start(ctx); err != nil {
			offer(w.trouble, err)
		}
	}()
	w.cache.WaitForCacheSync(ctx)
	return w, nil
}

func offer[T any](to chan T, value T) {
	select {
	case to <- value:
	default:
	}
}

// next brings the reader up to date after a change, or at the next second, when times on the screen move.
func (w *watcher) next(ctx context.Context, r *reader, warn func(error)) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-w.trouble:
		warn(err)
	case <-w.changed:
		time.Sleep(settle)
	case <-time.After(time.Until(time.Now().Truncate(time.Second).Add(time.Second))):
		return nil
	}
	for _, s := range r.sources {
		if err := w.cache.List(ctx, s.list); err != nil {
			return err
		}
	}
	return nil
}
