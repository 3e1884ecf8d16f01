package transformers

import (
	"errors"
	"fmt"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Input is all that one render depends on. Render does not modify it.
type Input struct {
	Version Version
	// Groups is the spec's normal form, from WorkerDeploymentSpec.Groups.
	Groups []v1alpha1.WorkerGroup
	// Requested is spec.transformers.
	Requested []v1alpha1.TransformerRef
	Templates []*v1alpha1.WorkerResourceTemplate
	// Floors raises the minimum of a group's autoscaler, up to its maximum, while a rollout needs the Pods.
	Floors map[string]int32
}

// Output is one version's manifests. They have names, a namespace and labels,
// but no owner references and no connection wiring; the controller adds those.
type Output struct {
	// Manifests holds each group's Deployment, by group name, then the attached objects in a stable order.
	Manifests []Manifest
	// Scalers describes the autoscaler of each group that has one, before Floors were applied.
	Scalers map[string]Scaler
	// Refused says, by template name, why a template has no copy among Manifests.
	// A bad template never fails the render.
	Refused map[string]error
	// Warnings each start with the name of the transformer that gave it.
	Warnings []string
}

// Scaler is the range within which an autoscaler keeps a group.
type Scaler struct {
	Kind, Name string
	// Min and Max have their kind's defaults filled in.
	Min, Max int32
}

// Error is a failed render, and the transformer at fault.
type Error struct {
	Transformer string
	Err         error
}

func (e *Error) Error() string { return fmt.Sprintf("transformer %q: %v", e.Transformer, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

type retryable struct{ error }

func (r retryable) Unwrap() error { return r.error }

// Retryable marks an error that may pass with no change to the input. Any
// other error is tried again only when the input or the transformers change.
func Retryable(err error) error {
	if err == nil {
		return nil
	}
	return retryable{err}
}

// IsRetryable reports whether err was marked by Retryable.
func IsRetryable(err error) bool {
	return errors.As(err, new(retryable))
}
