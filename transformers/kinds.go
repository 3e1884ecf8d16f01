package transformers

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

var (
	kindHPA          = schema.GroupKind{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}
	kindScaledObject = schema.GroupKind{Group: "keda.sh", Kind: "ScaledObject"}
	kindScaledJob    = schema.GroupKind{Group: "keda.sh", Kind: "ScaledJob"}
	kindPDB          = schema.GroupKind{Group: "policy", Kind: "PodDisruptionBudget"}
)

// Kinds lists what may be attached to a version.
type Kinds []schema.GroupKind

// DefaultKinds returns HorizontalPodAutoscaler, ScaledObject and PodDisruptionBudget.
func DefaultKinds() Kinds {
	return Kinds{kindHPA, kindScaledObject, kindPDB}
}

// Has reports whether kind is in the list.
func (k Kinds) Has(kind schema.GroupKind) bool {
	return slices.Contains(k, kind)
}

// IsScaler reports whether kind is an autoscaler that sets a Deployment's replicas.
func IsScaler(kind schema.GroupKind) bool {
	return kind == kindHPA || kind == kindScaledObject
}

func (k Kinds) check(kind schema.GroupKind) field.ErrorList {
	switch {
	case kind == kindScaledJob:
		return forbidden("kind", "a ScaledJob starts Jobs of its own and cannot scale a version's Deployment; use a ScaledObject")
	case !k.Has(kind):
		return forbidden("kind", fmt.Sprintf("%s is not an allowed kind (allowed: %v); an administrator can add it to allowedResources", kind, []schema.GroupKind(k)))
	}
	return nil
}
