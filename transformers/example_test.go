package transformers_test

import (
	"context"
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// owner annotates every object with the team that runs it.
type owner struct{}

func (owner) TransformManifests(_ context.Context, call *transformers.Call, manifests *transformers.Manifests) error {
	for _, m := range manifests.Items {
		m.Object.SetAnnotations(labels.Merge(m.Object.GetAnnotations(), labels.Set{"example.com/team": call.Version.Labels["team"]}))
	}
	return nil
}

func ExamplePipeline_Render() {
	spec := v1alpha1.WorkerDeploymentSpec{Template: &corev1.PodTemplateSpec{
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "worker", Image: "orders:v1"}}},
	}}
	scaler := &v1alpha1.WorkerResourceTemplate{
		Name: "hpa",
		Spec: v1alpha1.WorkerResourceTemplateSpec{Template: runtime.RawExtension{Raw: []byte(
			`{"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "spec": {"scaleTargetRef": {}, "maxReplicas": 5}}`)}},
	}
	pipeline := &transformers.Pipeline{Sources: []transformers.Source{
		transformers.Static(transformers.Registration{Name: "owner", Manifests: owner{}, Selector: labels.Everything()}),
	}}

	out, err := pipeline.Render(context.Background(), transformers.Input{
		Version: transformers.Version{
			Namespace: "shop", Name: "orders", Labels: map[string]string{"team": "checkout"},
			BuildID: "v1", TemporalNamespace: "prod", Role: v1alpha1.RoleCurrent,
		},
		Groups:    spec.Groups(),
		Templates: []*v1alpha1.WorkerResourceTemplate{scaler},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range out.Manifests {
		fmt.Println(m.Object.GetKind(), m.Object.GetName(), m.Object.GetAnnotations())
	}
	// Output:
	// Deployment orders-v1-1a79fde29b map[example.com/team:checkout]
	// HorizontalPodAutoscaler orders-hpa-v1-fe9d0e5e32 map[example.com/team:checkout]
}
