package main

import (
	"context"
	"errors"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// workerQueues is how many queues a worker polls: one for workflows and one for activities.
const workerQueues = 2

// floorsOfReaction does the operator's job with no operator, which leaves the time that the servers take.
func (r *rig) floorsOfReaction(ctx context.Context) error {
	var err error
	if r.rows[rowReact] {
		err = r.floorOfReaction(ctx, rowReact, nil)
	}
	if r.rows[rowGate] && err == nil {
		err = r.floorOfReaction(ctx, rowGate, &v1alpha1.Gate{WorkflowType: localcluster.GateWorkflow})
	}
	return err
}

// floorOfBringUp is bringUp by hand, with the claim that a first version needs.
func (r *rig) floorOfBringUp(ctx context.Context, size int) error {
	started := time.Now()
	err := each(ctx, size, r.burst, func(ctx context.Context, i int) error {
		w := r.newWorker("fleet " + strconv.Itoa(i))
		if _, err := w.rollByHand(ctx, 0); err != nil {
			return err
		}
		return errors.Join(r.hand.setManager(ctx, w.temporalName(), person), w.stopWorkers(ctx, size <= r.live))
	})
	return r.noteTime(upTime, time.Since(started), err)
}

func (r *rig) floorOfReaction(ctx context.Context, row string, gate *v1alpha1.Gate) error {
	w := r.newWorker(row)
	w.rollout.Gate = gate
	// The first version also creates the deployment, and the operators' first is not timed either.
	if _, err := w.rollByHand(ctx, 0); err != nil {
		return err
	}
	var times []reaction
	for _, boot := range w.dice.spread(r.trials, r.minBoot, r.maxBoot) {
		took, err := w.rollByHand(ctx, boot)
		if err != nil {
			return err
		}
		times = append(times, took)
	}
	typical, always := medianReaction(times), func(int) bool { return true }
	if gate != nil {
		r.noteFloor(reactGate, typical.sinceRegistered, always)
	} else {
		r.noteFloor(reactRegistered, typical.sinceRegistered, always)
		r.noteFloor(reactStarted, typical.sinceStarted, always)
	}
	return w.stopWorkers(ctx, false)
}

func (r *rig) noteFloor(m *measure, took time.Duration, appliesTo func(size int) bool) {
	for _, size := range r.sizes {
		if appliesTo(size) {
			r.at(strconv.Itoa(size)).note(m, figure{Value: new(took.Seconds())})
		}
	}
}

// rollByHand creates a version's Deployment, waits for its worker, runs its gate if it has one, and makes the one routing call.
func (w *worker) rollByHand(ctx context.Context, boot time.Duration) (reaction, error) {
	pod := w.nextPod(boot)
	pod.Labels = v1alpha1.SelectorLabels(w.name, w.tag, v1alpha1.DefaultGroup)
	pod.Spec.Containers[0].Env = append(pod.Spec.Containers[0].Env,
		corev1.EnvVar{Name: v1alpha1.EnvNamespace, Value: localcluster.DefaultNamespace},
		corev1.EnvVar{Name: v1alpha1.EnvDeploymentName, Value: w.temporalName()},
		corev1.EnvVar{Name: v1alpha1.EnvBuildID, Value: w.tag})
	err := w.rig.kube.Create(ctx, &appsv1.Deployment{
		Namespace: namespace, Name: w.name + "-" + w.tag,
		Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: pod.Labels}, Template: pod},
	})
	if err != nil {
		return reaction{}, err
	}
	return w.timeReaction(ctx, func(ctx context.Context) (time.Time, error) {
		if gate := w.rollout.Gate; gate != nil {
			queue := localcluster.Queue{Client: w.rig.hand.client, Name: localcluster.DefaultTaskQueue(namespace, w.name)}
			if err := w.rig.hand.runGate(ctx, queue, w.temporalName(), w.tag, gate.WorkflowType); err != nil {
				return time.Time{}, err
			}
		}
		err := w.rig.hand.setCurrent(ctx, w.temporalName(), w.tag)
		return time.Now(), err
	})
}
