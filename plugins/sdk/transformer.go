// Package sdk is for writing Shiftwork transformer plugins.
//
// Fill in a [Transformer] and pass it to [Serve]. The same value runs in process,
// through [Transformer.Registration]. A transformer must be deterministic, safe
// to run on its own output, and safe for concurrent calls; package plugintest
// checks that.
//
// An error fails the render, and is shown to the WorkerDeployment's owner. Mark
// it with [Retryable] if it may pass with no change to the input.
package sdk

import (
	"context"
	"fmt"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

type (
	// Call says which version is being rendered.
	Call = transformers.Call
	// Config is a version's worker groups, before manifests exist.
	Config = transformers.Config
	// Manifests is every object of one version.
	Manifests = transformers.Manifests
	// Manifest is one object, and where it came from.
	Manifest = transformers.Manifest
)

// NoParameters is the parameter type of a transformer that takes none.
type NoParameters struct{}

// Transformer edits versions in either phase, or both.
//
// P is its parameters, a struct with JSON tags. A parameter that is unknown or
// of the wrong type fails the call, and so does a field tagged required:"true"
// that is left empty.
type Transformer[P any] struct {
	// Name is the name that it suggests for itself.
	Name string
	// Description is one sentence, printed when the plugin is started by hand.
	Description string
	// Config, if set, edits the version's configuration before manifests exist.
	Config func(ctx context.Context, call *Call, parameters P, config *Config) error
	// Manifests, if set, edits the version's manifests, and may add and drop attached ones.
	Manifests func(ctx context.Context, call *Call, parameters P, manifests *Manifests) error
}

// TransformConfig implements [transformers.ConfigTransformer].
func (t Transformer[P]) TransformConfig(ctx context.Context, call *Call, config *Config) error {
	return run(ctx, call, config, t.Config)
}

// TransformManifests implements [transformers.ManifestTransformer].
func (t Transformer[P]) TransformManifests(ctx context.Context, call *Call, manifests *Manifests) error {
	return run(ctx, call, manifests, t.Manifests)
}

func run[P, T any](ctx context.Context, call *Call, subject T, phase func(context.Context, *Call, P, T) error) error {
	if phase == nil {
		return nil
	}
	parameters, err := decodeParameters[P](call.Parameters)
	if err != nil {
		return err
	}
	return phase(ctx, call, parameters, subject)
}

// Registration makes it an in-process transformer that runs on request.
func (t Transformer[P]) Registration() transformers.Registration {
	registration := transformers.Registration{Name: t.Name}
	if t.Config != nil {
		registration.Config = t
	}
	if t.Manifests != nil {
		registration.Manifests = t
	}
	return registration
}

// Warnf tells the WorkerDeployment's owner something, and stops nothing.
func Warnf(call *Call, format string, args ...any) {
	call.Warnings = append(call.Warnings, fmt.Sprintf(format, args...))
}

// Retryable marks an error that may pass with no change to the input. Any
// other error is tried again only when the input or the plugins change.
func Retryable(err error) error { return transformers.Retryable(err) }
