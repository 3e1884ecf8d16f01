package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Strategy says how new work moves to a new version.
//
// +kubebuilder:validation:Enum=Manual;AllAtOnce;Progressive
type Strategy string

// The strategies.
const (
	Manual      Strategy = "Manual"
	AllAtOnce   Strategy = "AllAtOnce"
	Progressive Strategy = "Progressive"
)

// Rollout is the policy for moving new work to a new version.
//
// +kubebuilder:validation:XValidation:rule="self.strategy != 'Progressive' || (has(self.steps) && size(self.steps) > 0)",message="steps are required for Progressive rollout; add one, or choose AllAtOnce"
type Rollout struct {
	// Manual leaves routing to a person. AllAtOnce promotes a version once its workers poll. Progressive ramps it through steps first.
	Strategy Strategy `json:"strategy"`
	// The shares of new work that a version takes before it becomes current.
	// +kubebuilder:validation:MaxItems=20
	// +kubebuilder:validation:XValidation:rule="self.map(s, s.rampPercentage).isSorted() && self.all(a, self.exists_one(b, b.rampPercentage == a.rampPercentage))",message="each step's rampPercentage must be higher than the one before; reorder or remove steps"
	Steps []Step `json:"steps,omitempty"`
	// A workflow that must complete on the new version, on each of its workflow queues, before it gets any traffic.
	Gate *Gate `json:"gate,omitempty"`
	// How a ramping version is compared with the current one. It is on by default.
	Analysis *Analysis `json:"analysis,omitempty"`
	// A version that was current this recently becomes current again without gates or steps. The default is 1h; 0s turns it off.
	RollbackWindow Duration `json:"rollbackWindow,omitempty"`
	// Task queues that a new version need not poll, though the current one does. A * matches any text.
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=1000
	IgnoredTaskQueues []string `json:"ignoredTaskQueues,omitempty"`
}

// Step is one share of new work in a Progressive rollout.
//
// +kubebuilder:validation:XValidation:rule="has(self.pauseDuration) || self.?requireApproval.orValue(false)",message="a step needs a pauseDuration, or requireApproval: true"
type Step struct {
	// The percentage of new work that goes to the new version.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=99
	RampPercentage int32 `json:"rampPercentage"`
	// How long the step lasts, at least 1s.
	// +kubebuilder:validation:XValidation:rule="!self.matches('^(0|([0-9]{1,6}([.][0-9]{1,9})?(ms|s|m|h))+)$') || duration(self) >= duration('1s')",message="pauseDuration must be at least 1s"
	PauseDuration Duration `json:"pauseDuration,omitempty"`
	// Stay at this step until someone promotes it.
	RequireApproval bool `json:"requireApproval,omitempty"`
	// A workflow that must complete on the new version during this step, before traffic rises further.
	Gate *Gate `json:"gate,omitempty"`
}

// GateEncoding is the payload encoding of a gate's input.
//
// +kubebuilder:validation:Enum=json/plain;json/protobuf;binary/plain;binary/protobuf
type GateEncoding string

// The encodings.
const (
	EncodingJSON           GateEncoding = "json/plain"
	EncodingJSONProtobuf   GateEncoding = "json/protobuf"
	EncodingBinary         GateEncoding = "binary/plain"
	EncodingBinaryProtobuf GateEncoding = "binary/protobuf"
)

// Gate is a workflow, pinned to the new version, that must complete.
//
// +kubebuilder:validation:XValidation:rule="self.?encoding.orValue('json/plain') != 'binary/protobuf' || has(self.messageType)",message="encoding binary/protobuf needs messageType"
// +kubebuilder:validation:XValidation:rule="!(self.?encoding.orValue('json/plain') in ['binary/plain', 'binary/protobuf']) || has(self.inputFrom)",message="binary input comes only from inputFrom; put it in a ConfigMap or Secret"
type Gate struct {
	// The workflow's type name.
	// +kubebuilder:validation:MinLength=1
	WorkflowType string `json:"workflowType"`
	// The workflow's one argument: any JSON value.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Input *runtime.RawExtension `json:"input,omitempty"`
	// Where to read the argument, in place of input.
	InputFrom *GateInputSource `json:"inputFrom,omitempty"`
	// The argument's encoding. The default is json/plain.
	Encoding GateEncoding `json:"encoding,omitempty"`
	// The argument's full protobuf message name.
	MessageType string `json:"messageType,omitempty"`
	// How long the workflow may take before the gate fails. The default is 10m.
	Timeout Duration `json:"timeout,omitempty"`
}

// GateInputSource is a key of a ConfigMap or a Secret.
//
// +kubebuilder:validation:XValidation:rule="has(self.configMapKeyRef) != has(self.secretKeyRef)",message="exactly one of configMapKeyRef or secretKeyRef must be set"
type GateInputSource struct {
	// A key of a ConfigMap in this namespace.
	ConfigMapKeyRef *corev1.ConfigMapKeySelector `json:"configMapKeyRef,omitempty"`
	// A key of a Secret in this namespace. Its value is sent only to Temporal.
	SecretKeyRef *corev1.SecretKeySelector `json:"secretKeyRef,omitempty"`
}

// Analysis sets when a ramping version counts as worse than the current one.
type Analysis struct {
	// Turns analysis off.
	Disabled bool `json:"disabled,omitempty"`
	// The highest chance, in percent, that a rollout of an equally good build is withdrawn. The default is 1.
	// +kubebuilder:validation:Minimum=0.0001
	// +kubebuilder:validation:Maximum=50
	FalseAlarmPercent *float64 `json:"falseAlarmPercent,omitempty"`
	// How many percentage points more of its workflows the new version may fail. The default is 1.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	TolerancePercent *float64 `json:"tolerancePercent,omitempty"`
	// The workflows that the new version must start in a step for the step to be conclusive. The default is 20.
	// +kubebuilder:validation:Minimum=1
	MinSamples *int32 `json:"minSamples,omitempty"`
	// What a step with too few samples does when its pause ends: Continue, the default, or Wait.
	// +kubebuilder:validation:Enum=Continue;Wait
	OnInconclusive string `json:"onInconclusive,omitempty"`
}

// The values of Analysis.OnInconclusive.
const (
	InconclusiveContinue = "Continue"
	InconclusiveWait     = "Wait"
)
