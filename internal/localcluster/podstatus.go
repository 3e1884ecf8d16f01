package localcluster

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// podState is what the stand-in kubelet reports of a Pod. It is one of
// unschedulable, waiting and running.
type podState struct {
	unschedulable          bool
	waitingReason, message string
	running, ready         bool
}

// heldState says what keeps the containers from running, if anything does.
func heldState(containers []container, configErr error) (podState, bool) {
	if configErr != nil {
		return podState{waitingReason: "CreateContainerConfigError", message: configErr.Error()}, true
	}
	for _, c := range containers {
		if c.env[EnvUnschedulable] == "true" {
			return podState{unschedulable: true, message: "0/1 nodes are available: 1 Insufficient cpu."}, true
		}
		if reason := c.env[EnvWaitingReason]; reason != "" {
			return podState{waitingReason: reason, message: "held by " + EnvWaitingReason}, true
		}
	}
	return podState{}, false
}

func (s podState) status(pod *corev1.Pod) *corev1.PodStatus {
	now := metav1.Now()
	condition := func(kind corev1.PodConditionType, holds bool, reasonIfNot string) corev1.PodCondition {
		if holds {
			return corev1.PodCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: now}
		}
		return corev1.PodCondition{Type: kind, Status: corev1.ConditionFalse, LastTransitionTime: now, Reason: reasonIfNot, Message: s.message}
	}
	status := &corev1.PodStatus{
		Phase:      corev1.PodPending,
		Conditions: []corev1.PodCondition{condition(corev1.PodScheduled, !s.unschedulable, corev1.PodReasonUnschedulable)},
	}
	if s.unschedulable {
		return status
	}
	status.StartTime = &pod.CreationTimestamp
	status.Conditions = append(status.Conditions,
		condition(corev1.PodInitialized, true, ""),
		condition(corev1.ContainersReady, s.ready, "ContainersNotReady"),
		condition(corev1.PodReady, s.ready, "ContainersNotReady"),
	)
	// A container in a crash loop has run, so a real kubelet calls its Pod Running.
	crashing := s.waitingReason == "CrashLoopBackOff"
	if s.running || crashing {
		status.Phase = corev1.PodRunning
	}
	for _, spec := range pod.Spec.Containers {
		c := corev1.ContainerStatus{Name: spec.Name, Image: spec.Image, Ready: s.ready, Started: &s.running}
		if s.running {
			c.State.Running = &corev1.ContainerStateRunning{StartedAt: pod.CreationTimestamp}
		} else {
			c.State.Waiting = &corev1.ContainerStateWaiting{Reason: s.waitingReason, Message: s.message}
		}
		if crashing {
			c.RestartCount = 3
			c.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error"}
		}
		status.ContainerStatuses = append(status.ContainerStatuses, c)
	}
	return status
}
