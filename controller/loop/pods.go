package loop

import (
	"fmt"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// podName is in a refusal to create a Pod, and is different each time.
var podName = regexp.MustCompile(`^pods "[^"]*" is forbidden: `)

// podTrouble says why Pods are not ready, in words that stay the same while the cause does.
func podTrouble(pods []corev1.Pod) string {
	var causes []string
	for i := range pods {
		if cause := troubleOf(&pods[i]); cause != "" && pods[i].DeletionTimestamp == nil {
			causes = append(causes, cause)
		}
	}
	if len(causes) == 0 {
		return ""
	}
	return slices.Min(causes)
}

func troubleOf(pod *corev1.Pod) string {
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
			return fmt.Sprintf("a Pod cannot be scheduled (%s: %s)", c.Reason, c.Message)
		}
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		var waiting corev1.ContainerStateWaiting
		if c.State.Waiting != nil {
			waiting = *c.State.Waiting
		}
		switch {
		case c.Ready:
		case slices.Contains([]string{"ErrImagePull", "ImagePullBackOff"}, waiting.Reason):
			return fmt.Sprintf("container %s cannot pull image %s (ImagePullBackOff)", c.Name, c.Image)
		case waiting.Reason == "CrashLoopBackOff" || c.RestartCount > 0:
			return fmt.Sprintf("container %s keeps crashing (CrashLoopBackOff); see its logs", c.Name)
		case waiting.Reason != "" && waiting.Reason != "ContainerCreating" && waiting.Reason != "PodInitializing":
			return fmt.Sprintf("container %s cannot start (%s: %s)", c.Name, waiting.Reason, waiting.Message)
		case c.State.Running != nil:
			return fmt.Sprintf("container %s runs, and does not pass its probes", c.Name)
		}
	}
	return ""
}
