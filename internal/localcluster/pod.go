package localcluster

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
)

const podRetryInterval = 500 * time.Millisecond

// podRunner keeps one Pod's status and workers in line with its spec and annotations.
type podRunner struct {
	core    corev1client.CoreV1Interface
	log     *slog.Logger
	cancel  context.CancelFunc
	updates chan *corev1.Pod
}

// update replaces any Pod that the runner has not read yet. It has one caller, so it never blocks.
func (r *podRunner) update(pod *corev1.Pod) {
	select {
	case <-r.updates:
	default:
	}
	r.updates <- pod
}

func (r *podRunner) run(ctx context.Context, pod *corev1.Pod) {
	containers, ok := r.admit(ctx, pod)
	if !ok {
		return
	}
	var reported podState
	var stopWorkers func()
	for {
		if state := (podState{running: true, ready: pod.Annotations[AnnotationUnready] != "true"}); state != reported {
			r.report(ctx, pod, state)
			reported = state
		}
		switch stop := pod.Annotations[AnnotationStopWorker] == "true"; {
		case stop && stopWorkers != nil:
			stopWorkers()
			stopWorkers = nil
		case !stop && stopWorkers == nil:
			stopWorkers = r.startWorkers(ctx, pod, containers)
		}
		select {
		case pod = <-r.updates:
		case <-ctx.Done():
			if stopWorkers != nil {
				stopWorkers()
			}
			return
		}
	}
}

// admit waits until the Pod's containers can start, and says in its status what holds them.
func (r *podRunner) admit(ctx context.Context, pod *corev1.Pod) ([]container, bool) {
	var reported podState
	for {
		containers, err := resolveContainers(ctx, r.core.Secrets(pod.Namespace), pod)
		state, held := heldState(containers, err)
		if !held {
			return containers, true
		}
		if state != reported {
			r.report(ctx, pod, state)
			reported = state
		}
		// Only a missing Secret can mend itself.
		if err == nil || !sleep(ctx, podRetryInterval) {
			return nil, false
		}
	}
}

// startWorkers returns a function that stops them and waits.
func (r *podRunner) startWorkers(ctx context.Context, pod *corev1.Pod, containers []container) func() {
	workerCtx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	for _, c := range containers {
		if c.env[envDeploymentName] == "" || c.behaviour.neverPolls {
			continue
		}
		w := podWorker{container: c, identity: "1@" + pod.Name + "@", log: r.log}
		workers.Go(func() {
			w.run(workerCtx, func(at time.Time) { r.annotateStart(workerCtx, pod, new(at.UTC().Format(time.RFC3339Nano))) })
			r.annotateStart(ctx, pod, nil)
		})
	}
	return func() {
		cancel()
		workers.Wait()
	}
}

// podPatch is a merge patch. Its UID keeps it off a later Pod of the same name.
type podPatch struct {
	Metadata struct {
		UID         types.UID          `json:"uid"`
		Annotations map[string]*string `json:"annotations,omitempty"`
	} `json:"metadata"`
	Status *corev1.PodStatus `json:"status,omitempty"`
}

func (r *podRunner) report(ctx context.Context, pod *corev1.Pod, state podState) {
	r.patch(ctx, pod, podPatch{Status: state.status(pod)}, "status")
}

func (r *podRunner) annotateStart(ctx context.Context, pod *corev1.Pod, value *string) {
	var patch podPatch
	patch.Metadata.Annotations = map[string]*string{AnnotationWorkerStarted: value}
	r.patch(ctx, pod, patch)
}

// patch keeps trying through an API server outage, until the Pod goes.
func (r *podRunner) patch(ctx context.Context, pod *corev1.Pod, patch podPatch, subresources ...string) {
	patch.Metadata.UID = pod.UID
	body, err := json.Marshal(patch)
	if err != nil {
		r.log.Error("encode Pod patch", "error", err)
		return
	}
	_ = retry(ctx, podRetryInterval, func(ctx context.Context) error {
		_, err := r.core.Pods(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, body, metav1.PatchOptions{}, subresources...)
		if err == nil || apierrors.IsNotFound(err) || ctx.Err() != nil {
			return nil
		}
		r.log.Warn("patch Pod", "error", err)
		return err
	})
}
