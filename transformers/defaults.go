package transformers

import "context"

const (
	defaultProgressDeadlineSeconds int32 = 600
	// A version's Pod template is frozen, so its old ReplicaSets are of little use.
	defaultRevisionHistoryLimit int32 = 2
)

// defaults fills in Deployment settings. It leaves Pod templates alone, so that
// a change here can never give a version other Pods.
type defaults struct{}

func (defaults) TransformConfig(_ context.Context, _ *Call, config *Config) error {
	for i := range config.Groups {
		deployment := &config.Groups[i].Deployment
		if deployment.ProgressDeadlineSeconds == nil {
			deadline := defaultProgressDeadlineSeconds
			if deployment.MinReadySeconds >= deadline { // Kubernetes demands a longer deadline
				deadline += deployment.MinReadySeconds
			}
			deployment.ProgressDeadlineSeconds = &deadline
		}
		if deployment.RevisionHistoryLimit == nil {
			deployment.RevisionHistoryLimit = new(defaultRevisionHistoryLimit)
		}
	}
	return nil
}
