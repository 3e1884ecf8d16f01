package sdk_test

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/plugins/sdk"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

// A plugin's main function would call sdk.Serve(priority). Here it runs in process.
func Example() {
	type parameters struct {
		Class string `json:"class" required:"true"`
	}
	priority := sdk.Transformer[parameters]{
		Name: "priority",
		Manifests: func(_ context.Context, _ *sdk.Call, p parameters, manifests *sdk.Manifests) error {
			return sdk.EditPods(manifests, func(_ string, pod *corev1.PodTemplateSpec) error {
				pod.Spec.PriorityClassName = p.Class
				return nil
			})
		},
	}

	for _, given := range []string{"class: workers", "tier: workers"} {
		result, err := transformertest.Run(context.Background(), priority.Registration(), transformertest.Case{Parameters: given})
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(result.Pod().Spec.PriorityClassName)
	}
	// Output:
	// workers
	// transformer "priority": unknown parameter "tier"; it takes class
}

// A struct of the fields that matter edits a kind whose Go types are not at hand.
func ExampleEdit() {
	type scaledObject struct {
		Spec struct {
			MaxReplicaCount int64 `json:"maxReplicaCount"`
		} `json:"spec"`
	}
	object := &unstructured.Unstructured{Object: map[string]any{
		"spec": map[string]any{"maxReplicaCount": int64(500), "cooldownPeriod": int64(60)},
	}}
	err := sdk.Edit(object, func(scaled *scaledObject) error {
		scaled.Spec.MaxReplicaCount = min(scaled.Spec.MaxReplicaCount, 50)
		return nil
	})
	fmt.Println(object.Object, err)
	// Output: map[spec:map[cooldownPeriod:60 maxReplicaCount:50]] <nil>
}
