package transformers

import (
	"context"
	"slices"
)

// checkpoint is the state that a transformer other than a built-in received.
type checkpoint struct {
	stage int
	state Snapshot
}

// blame finds who caused a fault that a built-in or the guard noticed: the last
// transformer that received a sound state. A state is sound if the built-ins alone
// take it past the guard, so no plugin is called twice, and a fault that a later
// one mended counts against nobody. If no state was sound, the spec is at fault.
func (r *render) blame(ctx context.Context, checkpoints []checkpoint, fault *Error) *Error {
	for _, from := range slices.Backward(checkpoints) {
		earlier := r.replay(ctx, from)
		if earlier == nil {
			return &Error{r.stages[from.stage].Name, fault.Err}
		}
		fault = earlier
	}
	return fault
}

func (r *render) replay(ctx context.Context, from checkpoint) *Error {
	for _, stage := range r.stages[from.stage:] {
		if !IsBuiltIn(stage.Name) {
			continue
		}
		if err := r.call(ctx, stage, &from.state); err != nil {
			return &Error{stage.Name, err}
		}
	}
	if err := r.guard(from.state); err != nil {
		return &Error{NameGuard, err}
	}
	return nil
}
