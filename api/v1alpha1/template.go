package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// WorkerResourceTemplate attaches one copy of a resource, such as an
// autoscaler, to each running version of a WorkerDeployment.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=wrt
// +kubebuilder:selectablefield:JSONPath=`.spec.workerDeploymentRef.name`
// +kubebuilder:selectablefield:JSONPath=`.spec.temporalWorkerDeploymentRef.name`
// +kubebuilder:printcolumn:name="Worker",type=string,JSONPath=`.status.workerDeployment`
// +kubebuilder:printcolumn:name="Kind",type=string,JSONPath=`.spec.template.kind`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type WorkerResourceTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The resource, and the workers that get it.
	Spec WorkerResourceTemplateSpec `json:"spec"`
	// Which versions have their copy.
	// +kubebuilder:default={}
	// +optional
	Status WorkerResourceTemplateStatus `json:"status,omitzero"`
}

// WorkerResourceTemplateList is a list of WorkerResourceTemplates.
//
// +kubebuilder:object:root=true
type WorkerResourceTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []WorkerResourceTemplate `json:"items"`
}

// WorkerResourceTemplateSpec is a resource to copy, and the workers that get it.
//
// +kubebuilder:validation:XValidation:rule="has(self.workerDeploymentRef) != has(self.temporalWorkerDeploymentRef)",message="set exactly one of workerDeploymentRef and temporalWorkerDeploymentRef"
// +kubebuilder:validation:XValidation:rule="(has(self.workerDeploymentRef) ? self.workerDeploymentRef.name : has(self.temporalWorkerDeploymentRef) ? self.temporalWorkerDeploymentRef.name : '-') == (has(oldSelf.workerDeploymentRef) ? oldSelf.workerDeploymentRef.name : has(oldSelf.temporalWorkerDeploymentRef) ? oldSelf.temporalWorkerDeploymentRef.name : '-')",message="workerDeploymentRef is immutable; create another template for the other WorkerDeployment"
type WorkerResourceTemplateSpec struct {
	// The WorkerDeployment in this namespace whose versions get a copy. It cannot be changed.
	WorkerDeploymentRef *WorkerDeploymentRef `json:"workerDeploymentRef,omitempty"`
	// The older name of workerDeploymentRef.
	TemporalWorkerDeploymentRef *WorkerDeploymentRef `json:"temporalWorkerDeploymentRef,omitempty"`
	// The resource, with apiVersion and kind, and no name or namespace. An empty scaleTargetRef or
	// spec.selector.matchLabels is filled in for each version, and so are tokens such as __TEMPORAL_WORKER_BUILD_ID__.
	// +kubebuilder:pruning:PreserveUnknownFields
	Template runtime.RawExtension `json:"template"`
	// The worker groups that each get a copy. The default is all of them.
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=24
	WorkerGroups []string `json:"workerGroups,omitempty"`
	// JSON merge patches over the template, by the version's state.
	Overrides *TemplateOverrides `json:"overrides,omitempty"`
	// Allows minReplicaCount: 0 and idleReplicaCount: 0 on a ScaledObject with a temporal trigger (KEDA 2.20 or later).
	// A running activity shows no backlog, so cooldownPeriod must be longer than the longest activity.
	AllowScaleToZero bool `json:"allowScaleToZero,omitempty"`
}

// WorkerDeploymentRef names a WorkerDeployment in the same namespace.
type WorkerDeploymentRef struct {
	// The WorkerDeployment's name.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
}

// TemplateOverrides are JSON merge patches over a template.
type TemplateOverrides struct {
	// For a version that is being rolled out, from its first Pod until it is current.
	// +kubebuilder:pruning:PreserveUnknownFields
	Ramping *runtime.RawExtension `json:"ramping,omitempty"`
	// For the current version.
	// +kubebuilder:pruning:PreserveUnknownFields
	Current *runtime.RawExtension `json:"current,omitempty"`
	// For every other version that still has Pods.
	// +kubebuilder:pruning:PreserveUnknownFields
	Draining *runtime.RawExtension `json:"draining,omitempty"`
}

// Role is a version's part in the rollout. It chooses among TemplateOverrides.
type Role string

// The roles.
const (
	RoleRamping  Role = "ramping"
	RoleCurrent  Role = "current"
	RoleDraining Role = "draining"
)

// WorkerResourceTemplateStatus says which versions have their copy.
type WorkerResourceTemplateStatus struct {
	// The generation that this status describes, or -1 until the operator has seen the resource.
	// +kubebuilder:default=-1
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// The WorkerDeployment that the template refers to, by either field.
	WorkerDeployment string `json:"workerDeployment,omitempty"`
	// Ready says whether every running version has its copy.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// One entry for each copy.
	Versions []TemplateCopyStatus `json:"versions,omitempty"`
}

// TemplateCopyStatus describes one copy of a template.
type TemplateCopyStatus struct {
	// The version that the copy belongs to.
	BuildID string `json:"buildID"`
	// The copy's name.
	ResourceName string `json:"resourceName,omitempty"`
	// Why the copy could not be applied.
	ApplyError string `json:"applyError,omitempty"`
	// The template's generation when the copy was last in step with it.
	LastAppliedGeneration int64 `json:"lastAppliedGeneration,omitempty"`
	// Accepted for temporal-worker-controller's sake.
	LastAppliedHash string `json:"lastAppliedHash,omitempty"`
	// When this entry last changed.
	LastTransitionTime metav1.Time `json:"lastTransitionTime"`
}

// WorkerDeploymentName returns the name in whichever reference is set.
func (s WorkerResourceTemplateSpec) WorkerDeploymentName() string {
	switch {
	case s.WorkerDeploymentRef != nil:
		return s.WorkerDeploymentRef.Name
	case s.TemporalWorkerDeploymentRef != nil:
		return s.TemporalWorkerDeploymentRef.Name
	}
	return ""
}
