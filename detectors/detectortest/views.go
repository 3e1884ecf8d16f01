package detectortest

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

// WorkerDeployment returns the stored resource, or nil. Like every object that
// a World returns, it must be copied before it is modified.
func (w *World) WorkerDeployment() *v1alpha1.WorkerDeployment {
	return fake.Find[*v1alpha1.WorkerDeployment](w.Cluster, Namespace, Name)
}

// Status returns the resource's status, which is empty while there is no resource.
func (w *World) Status() (status v1alpha1.WorkerDeploymentStatus) {
	if wd := w.WorkerDeployment(); wd != nil {
		return wd.Status
	}
	return status
}

// Condition returns a condition, which is empty while it is absent.
func (w *World) Condition(conditionType string) (condition metav1.Condition) {
	if found := meta.FindStatusCondition(w.Status().Conditions, conditionType); found != nil {
		return *found
	}
	return condition
}

// Reason is the Ready condition's reason, as kubectl get shows it.
func (w *World) Reason() string { return w.Condition(v1alpha1.ConditionReady).Reason }

// Routing is the true routing in Temporal.
func (w *World) Routing() detectors.Routing { return w.Temporal.Routing() }

// Current is the Build ID that Temporal routes new work to.
func (w *World) Current() string { return w.Routing().Current }

// Share is the percentage of new work that Temporal gives a version.
func (w *World) Share(buildID string) float32 {
	routing := w.Routing()
	switch {
	case routing.Ramping(buildID):
		return routing.Ramp.Percent
	case routing.Current != buildID:
		return 0
	case routing.Ramp != nil:
		return 100 - routing.Ramp.Percent
	}
	return 100
}

// Deployments returns a version's Deployments, sorted by name.
func (w *World) Deployments(buildID string) (deployments []*appsv1.Deployment) {
	for _, d := range fake.List[*appsv1.Deployment](w.Cluster) {
		if d.Labels[v1alpha1.LabelBuildID] == buildID {
			deployments = append(deployments, d)
		}
	}
	return deployments
}

// Replicas is how many Pods a version's Deployments ask for, together.
func (w *World) Replicas(buildID string) (replicas int32) {
	for _, d := range w.Deployments(buildID) {
		replicas += *d.Spec.Replicas
	}
	return replicas
}

// ReadyPods is how many available Pods a version's Deployments have, together.
func (w *World) ReadyPods(buildID string) (ready int32) {
	for _, d := range w.Deployments(buildID) {
		ready += d.Status.AvailableReplicas
	}
	return ready
}

// Attached returns a version's attached resources, sorted by kind and name.
func (w *World) Attached(buildID string) (objects []*unstructured.Unstructured) {
	for _, object := range fake.List[*unstructured.Unstructured](w.Cluster) {
		if object.GetLabels()[v1alpha1.LabelBuildID] == buildID {
			objects = append(objects, object)
		}
	}
	return objects
}

// Events returns the operator's events as "Reason: message", oldest first.
func (w *World) Events() (events []string) {
	for _, event := range w.Cluster.Events {
		events = append(events, event.Reason+": "+event.Message)
	}
	return events
}
