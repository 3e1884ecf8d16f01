package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// WorkerDeploymentStatus is what the operator last saw.
type WorkerDeploymentStatus struct {
	// The generation that this status describes, or -1 until the operator has seen the resource.
	// +kubebuilder:default=-1
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Ready and Progressing are always present; the others only while they hold.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// The version that gets new work.
	CurrentVersion *VersionStatus `json:"currentVersion,omitempty"`
	// The version that the spec asks for.
	// +optional
	TargetVersion TargetVersionStatus `json:"targetVersion,omitzero"`
	// Every other version, newest first.
	DeprecatedVersions []DeprecatedVersionStatus `json:"deprecatedVersions,omitempty"`
	// Who may change routing in Temporal.
	ManagerIdentity string `json:"managerIdentity,omitempty"`
	// Who last changed the deployment in Temporal.
	LastModifierIdentity string `json:"lastModifierIdentity,omitempty"`
	// Temporal's token for the routing shown here.
	VersionConflictToken []byte `json:"versionConflictToken,omitempty"`
	// How many versions Temporal holds for this deployment.
	// +kubebuilder:validation:Minimum=0
	VersionCount int32 `json:"versionCount,omitempty"`
}

// VersionState is a version's standing in Temporal.
type VersionState string

// The states of a version.
const (
	VersionNotRegistered VersionState = "NotRegistered"
	VersionInactive      VersionState = "Inactive"
	VersionRamping       VersionState = "Ramping"
	VersionCurrent       VersionState = "Current"
	VersionDraining      VersionState = "Draining"
	VersionDrained       VersionState = "Drained"
	// VersionUnknown is a version that Temporal listed before, and does not list now.
	VersionUnknown VersionState = "Unknown"
)

// VersionStatus describes one version.
type VersionStatus struct {
	// The version's Build ID.
	BuildID string `json:"buildID"`
	// NotRegistered, Inactive, Ramping, Current, Draining, Drained, or Unknown when Temporal has stopped listing it.
	Status VersionState `json:"status"`
	// Its Deployment; with worker groups, the first by name.
	Deployment *corev1.ObjectReference `json:"deployment,omitempty"`
	// Since when all of its Deployments have been available.
	HealthySince *metav1.Time `json:"healthySince,omitempty"`
	// The task queues that its workers have polled.
	TaskQueues []TaskQueue `json:"taskQueues,omitempty"`
	// Accepted for temporal-worker-controller's sake. See managerIdentity.
	ManagedBy string `json:"managedBy,omitempty"`
}

// TaskQueue names a task queue.
type TaskQueue struct {
	// The queue's name.
	Name string `json:"name"`
}

// TargetVersionStatus describes the version that the spec asks for.
type TargetVersionStatus struct {
	VersionStatus `json:",inline"`
	// Its percentage of new work, while it ramps.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	RampPercentage *float32 `json:"rampPercentage,omitempty"`
	// When it began to ramp.
	RampingSince *metav1.Time `json:"rampingSince,omitempty"`
	// When its percentage last changed.
	RampLastModifiedAt *metav1.Time `json:"rampLastModifiedAt,omitempty"`
	// The step that it is at, counted from 1.
	Step int32 `json:"step,omitempty"`
	// Why it will skip the steps, if it will.
	SkipsSteps string `json:"skipsSteps,omitempty"`
	// When that step's pause ends.
	StepEndsAt *metav1.Time `json:"stepEndsAt,omitempty"`
	// The runs of its latest gate.
	TestWorkflows []WorkflowRun `json:"testWorkflows,omitempty"`
	// Its latest comparison with the current version.
	Analysis *AnalysisStatus `json:"analysis,omitempty"`
}

// WorkflowRun is one run of a gate.
type WorkflowRun struct {
	// The workflow's ID.
	WorkflowID string `json:"workflowID"`
	// The run's ID.
	RunID string `json:"runID"`
	// Running, Completed, Failed, Canceled, Terminated or TimedOut.
	Status string `json:"status"`
	// The queue that it ran on.
	TaskQueue string `json:"taskQueue"`
}

// Verdict is the outcome of an analysis so far.
type Verdict string

// The verdicts.
const (
	VerdictInconclusive Verdict = "Inconclusive"
	VerdictHealthy      Verdict = "Healthy"
	VerdictFailing      Verdict = "Failing"
	VerdictStuck        Verdict = "Stuck"
)

// AnalysisStatus holds the figures behind a verdict.
type AnalysisStatus struct {
	// Inconclusive, Healthy, Failing (too many failed workflows) or Stuck (too many stuck on failing tasks).
	Verdict Verdict `json:"verdict"`
	// The new version's workflows in this step.
	Target Outcomes `json:"target"`
	// The current version's workflows in this step.
	Current Outcomes `json:"current"`
	// How many more workflows are stuck on failing tasks than before the ramp.
	NewlyStuck int64 `json:"newlyStuck,omitempty"`
}

// Outcomes counts workflows.
type Outcomes struct {
	// Workflows started.
	Started int64 `json:"started"`
	// Those of them that failed or timed out.
	Failed int64 `json:"failed"`
}

// DeprecatedVersionStatus describes a version that is neither current nor the target.
type DeprecatedVersionStatus struct {
	VersionStatus `json:",inline"`
	// Its percentage of new work, if someone ramps it by hand.
	RampPercentage *float32 `json:"rampPercentage,omitempty"`
	// When Temporal found it drained.
	DrainedSince *metav1.Time `json:"drainedSince,omitempty"`
	// Whether it is unused and scaled to zero.
	EligibleForDeletion bool `json:"eligibleForDeletion,omitempty"`
}
