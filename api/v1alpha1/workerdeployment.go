package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// WorkerDeployment runs one Temporal Worker Deployment. Each change to its Pods
// becomes a new version, which runs beside the older ones until they drain.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=wd;wdeployment
// +kubebuilder:printcolumn:name="Current",type=string,JSONPath=`.status.currentVersion.buildID`,description="The Build ID that gets new work"
// +kubebuilder:printcolumn:name="Target",type=string,JSONPath=`.status.targetVersion.buildID`,description="The Build ID that the spec asks for"
// +kubebuilder:printcolumn:name="Ramp %",type=number,JSONPath=`.status.targetVersion.rampPercentage`,description="The target's share of new work"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Manager",type=string,JSONPath=`.status.managerIdentity`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="oldSelf.hasValue() || size(self.metadata.name) <= 63",optionalOldSelf=true,message="metadata.name cannot be more than 63 characters; shorten it"
// +kubebuilder:validation:XValidation:rule="oldSelf.hasValue() || !self.metadata.name.contains('.')",optionalOldSelf=true,message="metadata.name cannot contain '.', which Temporal forbids in a deployment name; use '-' instead"
type WorkerDeployment struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The workers to run, and how to roll them out.
	Spec WorkerDeploymentSpec `json:"spec"`
	// What the operator last saw.
	// +kubebuilder:default={}
	// +optional
	Status WorkerDeploymentStatus `json:"status,omitzero"`
}

// WorkerDeploymentList is a list of WorkerDeployments.
//
// +kubebuilder:object:root=true
type WorkerDeploymentList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []WorkerDeployment `json:"items"`
}

// WorkerDeploymentSpec describes its Pods in one of three shapes: template,
// deployment or workerGroups.
//
// +kubebuilder:validation:XValidation:rule="(has(self.template) ? 1 : 0) + (has(self.deployment) ? 1 : 0) + (has(self.workerGroups) ? 1 : 0) == 1",message="set exactly one of template, deployment and workerGroups"
// +kubebuilder:validation:XValidation:rule="has(self.template) || (!has(self.replicas) && self.?minReadySeconds.orValue(0) == 0 && self.?progressDeadlineSeconds.orValue(600) == 600)",message="replicas, minReadySeconds and progressDeadlineSeconds go with template; move them into deployment"
type WorkerDeploymentSpec struct {
	// Pods for each version that is in use. Leave it out when an autoscaler owns the count.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`
	// The worker's Pods, as in a Deployment (kubectl explain deployment.spec.template). Any change starts a new version.
	Template *corev1.PodTemplateSpec `json:"template,omitempty"`
	// Seconds that a Pod must be ready before it counts as available.
	// +kubebuilder:validation:Minimum=0
	MinReadySeconds int32 `json:"minReadySeconds,omitempty"`
	// Seconds that a rollout may wait for workers before it reports Stalled. The default is 600.
	// +kubebuilder:validation:Minimum=1
	ProgressDeadlineSeconds *int32 `json:"progressDeadlineSeconds,omitempty"`
	// The worker's Deployment, in place of template, replicas, minReadySeconds and progressDeadlineSeconds.
	Deployment *DeploymentSpec `json:"deployment,omitempty"`
	// Several Pod shapes that share one version, in place of template or deployment. Their order does not matter.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	WorkerGroups []WorkerGroup `json:"workerGroups,omitempty"`
	// Settings for versions that only finish their pinned workflows. A group's own value wins.
	DrainingDeployment *DrainingDeployment `json:"drainingDeployment,omitempty"`
	// Labels for each version's Deployments. A group's own value wins.
	DeploymentLabels map[string]string `json:"deploymentLabels,omitempty"`
	// How new work moves to a new version.
	Rollout Rollout `json:"rollout"`
	// When a drained version loses its Pods, and when it is deleted.
	// +kubebuilder:default={}
	// +optional
	Sunset Sunset `json:"sunset"`
	// Where the workers connect.
	WorkerOptions WorkerOptions `json:"workerOptions"`
	// Transformer plugins to run, chosen from those that the administrator registered. Any change starts a new version.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	Transformers []TransformerRef `json:"transformers,omitempty"`
	// What deleting this resource does. Drain, the default, stops new routing and keeps workers until pinned workflows finish.
	// Orphan leaves workers and routing for a new resource of this name. Force removes the workers at once.
	// It can be changed while a deletion waits.
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`

	// Undecodable says why the stored Pod shapes could not be read. They are then left empty.
	Undecodable string `json:"-"`
}

// DeletionPolicy says what happens to workers when their WorkerDeployment is deleted.
//
// +kubebuilder:validation:Enum=Drain;Orphan;Force
type DeletionPolicy string

// The deletion policies.
const (
	DeletionDrain  DeletionPolicy = "Drain"
	DeletionOrphan DeletionPolicy = "Orphan"
	DeletionForce  DeletionPolicy = "Force"
)

// DeploymentSpec is a Kubernetes DeploymentSpec with no selector.
type DeploymentSpec struct {
	// Pods for each version that is in use. Leave it out when an autoscaler owns the count.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`
	// The worker's Pods, as in a Deployment (kubectl explain deployment.spec.template). Any change starts a new version.
	Template corev1.PodTemplateSpec `json:"template"`
	// How one version's Pods are replaced, for example after its Connection is edited.
	// +optional
	Strategy appsv1.DeploymentStrategy `json:"strategy,omitzero"`
	// Seconds that a Pod must be ready before it counts as available.
	// +kubebuilder:validation:Minimum=0
	MinReadySeconds int32 `json:"minReadySeconds,omitempty"`
	// Old ReplicaSets to keep for each version.
	// +kubebuilder:validation:Minimum=0
	RevisionHistoryLimit *int32 `json:"revisionHistoryLimit,omitempty"`
	// Pauses the Deployments, as in Kubernetes. It does not pause a rollout.
	Paused bool `json:"paused,omitempty"`
	// Seconds that a rollout may wait for workers before it reports Stalled. The default is 600.
	// +kubebuilder:validation:Minimum=1
	ProgressDeadlineSeconds *int32 `json:"progressDeadlineSeconds,omitempty"`
}

// WorkerGroup is one Pod shape of a version.
type WorkerGroup struct {
	// The group's name, which its Pods carry as the label temporal.io/worker-group.
	// +kubebuilder:validation:MaxLength=24
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +kubebuilder:validation:XValidation:rule="self != 'default'",message="the name default is reserved; choose another"
	Name string `json:"name"`
	// The group's Deployment.
	Deployment DeploymentSpec `json:"deployment"`
	// Settings for versions that only finish their pinned workflows.
	DrainingDeployment *DrainingDeployment `json:"drainingDeployment,omitempty"`
	// Labels for the group's Deployments.
	DeploymentLabels map[string]string `json:"deploymentLabels,omitempty"`
}

// DrainingDeployment holds settings for draining versions.
type DrainingDeployment struct {
	// Pods for a draining version that has no autoscaler. One is kept even at 0, since pinned workflows need it.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`
}

// Sunset times the retirement of drained versions.
type Sunset struct {
	// How long a drained version keeps its Pods, to answer queries on closed workflows.
	// +kubebuilder:default="1h"
	ScaledownDelay Duration `json:"scaledownDelay,omitempty"`
	// How long a version stays at zero Pods before it is deleted.
	// +kubebuilder:default="24h"
	DeleteDelay Duration `json:"deleteDelay,omitempty"`
}

// WorkerOptions says where workers connect, and as which version.
type WorkerOptions struct {
	// The Connection for the operator and for new versions. A running version stays with the one that it was cut with.
	ConnectionRef ConnectionRef `json:"connectionRef"`
	// The Temporal namespace. It cannot be changed.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1000
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="temporalNamespace cannot be changed, since workflows in the old namespace would lose their workers; create a second WorkerDeployment for the new namespace, then delete this one, which drains first"
	TemporalNamespace string `json:"temporalNamespace"`
	// A Build ID to use in place of the computed one. While it stays the same, an edit to the Pods changes the running
	// version in place, under the workflows that are pinned to it.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9]([a-zA-Z0-9._-]*[a-zA-Z0-9])?$`
	UnsafeCustomBuildID string `json:"unsafeCustomBuildID,omitempty"`
}

// ConnectionRef names a Connection or a ClusterConnection.
type ConnectionRef struct {
	// The connection's name.
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// Connection, the default, or ClusterConnection.
	// +kubebuilder:validation:Enum=Connection;ClusterConnection
	Kind string `json:"kind,omitempty"`
}

// TransformerRef chooses a registered transformer.
type TransformerRef struct {
	// The name under which the administrator registered it.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// Its parameters, merged over the administrator's defaults.
	// +kubebuilder:pruning:PreserveUnknownFields
	Parameters *runtime.RawExtension `json:"parameters,omitempty"`
}
