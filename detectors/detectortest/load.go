package detectortest

import (
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// HPA is the spec, for Attach, of a template with a HorizontalPodAutoscaler.
func HPA(least, most int32) string {
	return fmt.Sprintf(`template:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec: {scaleTargetRef: {}, minReplicas: %d, maxReplicas: %d}
`, least, most)
}

// SetDemand makes a version's autoscalers want so many Pods. Until then they only keep the count within their range.
func (w *World) SetDemand(buildID string, pods int32) {
	w.demand[buildID], w.kubelet.restedAt = pods, 0
}

// autoscale stands in for the HPA controller and for KEDA. Only the latter acts on a Deployment at zero.
func (w *World) autoscale() {
	for _, scaler := range fake.List[*unstructured.Unstructured](w.Cluster) {
		target, _, _ := unstructured.NestedString(scaler.Object, "spec", "scaleTargetRef", "name")
		d := fake.Find[*appsv1.Deployment](w.Cluster, scaler.GetNamespace(), target)
		if d == nil || !transformers.IsScaler(scaler.GroupVersionKind().GroupKind()) {
			continue
		}
		least, most := bound(scaler, "minReplicas", 1), bound(scaler, "maxReplicas", 1)
		if scaler.GetKind() == "ScaledObject" {
			least, most = bound(scaler, "minReplicaCount", 0), bound(scaler, "maxReplicaCount", 100)
		} else if *d.Spec.Replicas == 0 {
			continue
		}
		want, set := w.demand[d.Labels[v1alpha1.LabelBuildID]]
		if !set {
			want = *d.Spec.Replicas
		}
		if want = min(max(want, least), most); want != *d.Spec.Replicas {
			d = d.DeepCopy()
			d.Spec.Replicas = &want
			w.Apply(d)
		}
	}
}

func bound(scaler *unstructured.Unstructured, field string, fallback int64) int32 {
	value, found, _ := unstructured.NestedInt64(scaler.Object, "spec", field)
	if !found {
		value = fallback
	}
	return int32(value)
}

type traffic struct {
	every time.Duration
	next  time.Time
}

// SetTraffic starts so many workflows a second, 100 at most, on Queue, until it is set to 0. Each ends at once, if it can.
func (w *World) SetTraffic(perSecond float64) {
	w.traffic = traffic{}
	if perSecond > 0 {
		every := max(time.Duration(float64(time.Second)/perSecond), 10*stepTakes)
		w.traffic = traffic{every: every, next: w.Clock.Now().Add(every)}
	}
}

func (w *World) runTraffic() {
	for ; w.reached(w.traffic.next); w.traffic.next = w.traffic.next.Add(w.traffic.every) {
		w.Temporal.Finish(w.StartWorkflow(""))
	}
}

// StartWorkflow starts a pinned workflow on Queue, which runs until Temporal.Finish, and returns
// its ID. It goes to the version that is named or, with none, where the routing sends it.
func (w *World) StartWorkflow(buildID string) string {
	w.t.Helper()
	id, err := w.Temporal.StartWorkflow(fake.WorkflowStart{Queue: Queue, PinTo: buildID})
	if err != nil {
		w.t.Fatalf("start a workflow: %v", err)
	}
	return id
}
