package controller

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
)

// errandTimeout bounds all of an errand's calls together, waits for the budget included.
const errandTimeout = 2 * time.Minute

// reconciler runs the loop's passes on the controller's workers, and its errands beside them.
type reconciler struct {
	// loop lacks its Pipeline, which each pass takes from pipelines.
	loop      loop.Loop
	pipelines *pipelines
	fleet     *temporal.Fleet
	cache     client.Reader
	log       logr.Logger
	// observers are told of every pass.
	observers []func(types.NamespacedName, loop.Outcome)
	// lifetime ends errands, which outlive the pass that sent them.
	lifetime context.Context

	mu    sync.Mutex
	memos map[types.NamespacedName]*loop.Memo
	// queue is nil until this replica leads.
	queue workqueue.TypedRateLimitingInterface[reconcile.Request]
}

func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key, l := request.NamespacedName, r.loop
	l.Pipeline = r.pipelines.latest.Load()
	outcome, err := l.Pass(ctx, key, r.memo(key))
	if outcome.Gone || errors.Is(err, kube.ErrNotMine) {
		outcome.Gone = true
		r.forget(key)
	}
	for _, observe := range r.observers {
		observe(key, outcome)
	}
	for _, change := range outcome.Applied {
		r.log.Info(change.Sentence, "workerDeployment", key.String(), "detector", change.Detector, "change", loop.ChangeName(change.Change))
	}
	if outcome.Errand != nil {
		go r.runErrand(key, outcome.Errand)
	}
	switch {
	case err != nil && !errors.Is(err, kube.ErrNotMine):
		return reconcile.Result{}, err
	case outcome.LookAgain.IsZero():
		return reconcile.Result{}, nil
	}
	return reconcile.Result{RequeueAfter: max(time.Until(outcome.LookAgain), time.Nanosecond)}, nil
}

// logFor is called for every pass, and with nil for the controller itself.
func (r *reconciler) logFor(request *reconcile.Request) logr.Logger {
	if request == nil {
		return r.log
	}
	return r.log.WithValues("workerDeployment", request.String())
}

func (r *reconciler) runErrand(key types.NamespacedName, errand *loop.Errand) {
	ctx, cancel := context.WithTimeout(r.lifetime, errandTimeout)
	defer cancel()
	errand.Run(ctx)
	r.wake(key)
}

func (r *reconciler) memo(key types.NamespacedName) *loop.Memo {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.memos == nil {
		r.memos = map[types.NamespacedName]*loop.Memo{}
	}
	if r.memos[key] == nil {
		r.memos[key] = &loop.Memo{}
	}
	return r.memos[key]
}

func (r *reconciler) forget(key types.NamespacedName) {
	r.memo(key).Close()
	r.fleet.Leave(key)
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.memos, key)
}

func (r *reconciler) wake(key types.NamespacedName) {
	r.mu.Lock()
	queue := r.queue
	r.mu.Unlock()
	if queue != nil {
		queue.Add(reconcile.Request{NamespacedName: key})
	}
}

// wakeKnown ignores objects of WorkerDeployments that are gone, or another shard's.
func (r *reconciler) wakeKnown(key types.NamespacedName) {
	if r.knows(key) {
		r.wake(key)
	}
}

func (r *reconciler) knows(key types.NamespacedName) bool {
	return r.cache.Get(r.lifetime, key, &v1alpha1.WorkerDeployment{}, client.UnsafeDisableDeepCopy) == nil
}

// wakeAll follows a change to the pipeline.
func (r *reconciler) wakeAll() {
	for _, request := range r.running("") {
		r.wake(request.NamespacedName)
	}
}

// running lists the WorkerDeployments that have had a pass, in one namespace or all.
func (r *reconciler) running(namespace string) (requests []reconcile.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for key := range r.memos {
		if namespace == "" || key.Namespace == namespace {
			requests = append(requests, reconcile.Request{NamespacedName: key})
		}
	}
	return requests
}
