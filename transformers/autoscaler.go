package transformers

import (
	"fmt"
	"math"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	keyIdle = "idleReplicaCount"

	whyNotZero = "an idle queue with no pollers stops emitting its backlog metric, so nothing would wake the workers"
)

// scalerFields is how one kind of autoscaler spells its range.
type scalerFields struct {
	min, max string
	// defaultMax is 0 where a maximum is required.
	defaultMax int32
}

func fieldsOf(kind schema.GroupKind) scalerFields {
	if kind == kindScaledObject {
		return scalerFields{min: "minReplicaCount", max: "maxReplicaCount", defaultMax: 100}
	}
	return scalerFields{min: "minReplicas", max: "maxReplicas"}
}

func kindOf(m Manifest) schema.GroupKind {
	return m.Object.GroupVersionKind().GroupKind()
}

// scopeAutoscaler makes an HPA or a ScaledObject follow its own version's load, and keep at least one Pod.
func scopeAutoscaler(s scope, m Manifest) field.ErrorList {
	kind := kindOf(m)
	if !IsScaler(kind) {
		return nil
	}
	spec, fields := ensure(m.Object.Object, "spec"), fieldsOf(kind)
	if spec == nil {
		return invalid("spec", "must be an object")
	}
	if spec[fields.min] == nil {
		spec[fields.min] = int64(1) // KEDA would read it as 0
	}
	for _, key := range []string{fields.min, fields.max, keyIdle} {
		if count, ok := asCount(spec[key]); ok {
			spec[key] = int64(count)
		}
	}
	var faults field.ErrorList
	if kind == kindHPA {
		faults = scopeMetrics(s, spec)
	} else {
		faults = scopeScaledObject(s, spec)
	}
	// A version must register its queues before a backlog can wake it.
	if s.allowZero && !s.mayIdle() && kind == kindScaledObject {
		raiseMinimum(m, 1)
	}
	return append(faults, checkScaler(s, m)...)
}

func (s scope) mayIdle() bool {
	return s.Role == v1alpha1.RoleCurrent || s.Role == v1alpha1.RoleDraining
}

// asCount reads a replica count. YAML and JSON may spell a whole number as 2.0.
func asCount(value any) (int32, bool) {
	number, ok := value.(float64)
	if whole, isWhole := value.(int64); isWhole {
		number, ok = float64(whole), true
	}
	if !ok || number < 0 || number > math.MaxInt32 || number != math.Trunc(number) {
		return 0, false
	}
	return int32(number), true
}

func isZero(value any) bool {
	count, ok := asCount(value)
	return ok && count == 0 || value == "0"
}

// checkScaler finds what is wrong with an autoscaler's range, the scale-to-zero rule included.
func checkScaler(s scope, m Manifest) field.ErrorList {
	kind, spec := kindOf(m), dig(m.Object.Object, "spec")
	fields := fieldsOf(kind)
	mayBeZero := kind == kindScaledObject && s.allowZero && s.mayIdle() && seesOwnBacklog(s, spec)

	var faults field.ErrorList
	for _, key := range []string{fields.min, fields.max, keyIdle} {
		_, isCount := asCount(spec[key])
		switch {
		case key != fields.max && isZero(spec[key]) && !mayBeZero:
			faults = append(faults, forbidden("spec."+key, fmt.Sprintf(
				"%s must not be 0: %s; use 1 or more, or a ScaledObject with a temporal trigger and allowScaleToZero", key, whyNotZero))...)
		case spec[key] != nil && !isCount:
			faults = append(faults, invalid("spec."+key, "must be a whole number that is not negative, with no quotes")...)
		}
	}
	if kind == kindScaledObject {
		faults = append(faults, checkKEDAZeroes(m)...)
	}
	if spec[fields.max] == nil && fields.defaultMax == 0 {
		return append(faults, required("spec."+fields.max, "an autoscaler needs a maximum")...)
	}
	if len(faults) > 0 {
		return faults
	}
	minimum, maximum := replicaRange(m)
	if maximum < max(minimum, 1) {
		faults = invalid("spec."+fields.max, fmt.Sprintf("is %d, but must be at least 1 and at least %s, which is %d", maximum, fields.min, minimum))
	}
	if idle, ok := asCount(spec[keyIdle]); ok && idle >= minimum {
		faults = append(faults, invalid("spec."+keyIdle, "must be below "+fields.min+"; remove it, or raise the minimum")...)
	}
	return faults
}

func replicaRange(m Manifest) (minimum, maximum int32) {
	spec, fields := dig(m.Object.Object, "spec"), fieldsOf(kindOf(m))
	minimum, ok := asCount(spec[fields.min])
	if !ok {
		minimum = 1
	}
	if maximum, ok = asCount(spec[fields.max]); !ok {
		maximum = fields.defaultMax
	}
	return minimum, maximum
}

// describeScaler counts an idle count as the minimum, since KEDA takes the group down to it.
func describeScaler(m Manifest) Scaler {
	minimum, maximum := replicaRange(m)
	if idle, ok := asCount(dig(m.Object.Object, "spec")[keyIdle]); ok {
		minimum = idle
	}
	return Scaler{Kind: m.Object.GetKind(), Name: m.Object.GetName(), Min: minimum, Max: maximum}
}

// raiseMinimum keeps an autoscaler from going below floor, or below its maximum if that is less.
func raiseMinimum(m Manifest, floor int32) {
	spec := dig(m.Object.Object, "spec")
	minimum, maximum := replicaRange(m)
	if floor = min(floor, maximum); floor > minimum {
		spec[fieldsOf(kindOf(m)).min] = int64(floor)
	}
	delete(spec, keyIdle)
}
