package v1alpha1

// Condition types. Ready and Progressing are always present on a
// WorkerDeployment; the rest are present only while they are true.
const (
	ConditionReady       = "Ready"
	ConditionProgressing = "Progressing"
	ConditionReconciling = "Reconciling"
	ConditionStalled     = "Stalled"
	// ConditionRolloutComplete and ConditionConnectionHealthy are for pipelines written for temporal-worker-controller.
	ConditionRolloutComplete   = "RolloutComplete"
	ConditionConnectionHealthy = "ConnectionHealthy"
	// ConditionManagedElsewhere says that someone else holds the ManagerIdentity.
	ConditionManagedElsewhere = "ManagedElsewhere"
	// ConditionPipelineOutdated says that today's transformers would give the target other Pods.
	ConditionPipelineOutdated = "PipelineOutdated"
	// ConditionScalingConflict says that replicas is set beside an autoscaler.
	ConditionScalingConflict = "ScalingConflict"
	// ConditionDegraded says that something beside the rollout needs attention.
	ConditionDegraded = "Degraded"
)

// Reasons on a WorkerDeployment. docs/troubleshooting.md explains each.
const (
	ReasonRolloutComplete     = "RolloutComplete"
	ReasonWaitingForPollers   = "WaitingForPollers"
	ReasonWaitingForCapacity  = "WaitingForCapacity"
	ReasonWaitingForGate      = "WaitingForGate"
	ReasonWaitingForPromotion = "WaitingForPromotion"
	ReasonWaitingForSamples   = "WaitingForSamples"
	ReasonRamping             = "Ramping"
	ReasonPaused              = "Paused"
	ReasonDeleting            = "Deleting"

	ReasonGateFailed       = "GateFailed"
	ReasonAnalysisFailed   = "AnalysisFailed"
	ReasonAborted          = "Aborted"
	ReasonUnstable         = "Unstable"
	ReasonDeadlineExceeded = "ProgressDeadlineExceeded"

	ReasonInvalidSpec                  = "InvalidSpec"
	ReasonConnectionNotFound           = "ConnectionNotFound"
	ReasonAuthSecretInvalid            = "AuthSecretInvalid"
	ReasonTemporalClientCreationFailed = "TemporalClientCreationFailed"
	ReasonTemporalStateFetchFailed     = "TemporalStateFetchFailed"
	ReasonTransformerFailed            = "TransformerFailed"
	ReasonAnalysisUnavailable          = "AnalysisUnavailable"
	ReasonGateNotStarted               = "GateNotStarted"
	ReasonRoutingRefused               = "RoutingRefused"
	ReasonTaskQueuesMissing            = "TaskQueuesMissing"
	ReasonVersionLimitReached          = "VersionLimitReached"
	ReasonWorkersUnavailable           = "WorkersUnavailable"
	ReasonForeignManager               = "ForeignManager"
	ReasonCleanupFailed                = "CleanupFailed"
	ReasonRevisionUnreadable           = "RevisionUnreadable"
	ReasonConnectionDiffers            = "ConnectionDiffers"
	ReasonRenderDiffers                = "RenderDiffers"
	ReasonReplicasIgnored              = "ReplicasIgnored"
)

// Reasons on a WorkerResourceTemplate, beside InvalidSpec. ApplyFailed also appears on WorkerDeployments.
const (
	ReasonAllVersionsApplied       = "AllVersionsApplied"
	ReasonApplyFailed              = "ApplyFailed"
	ReasonWorkerDeploymentNotFound = "WorkerDeploymentNotFound"
)

// Reasons on a Connection, beside AuthSecretInvalid.
const (
	ReasonConnected   = "Connected"
	ReasonUnreachable = "Unreachable"
	ReasonNotInUse    = "NotInUse"
)
