package transformers

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"slices"
	"time"
)

// Pipeline renders versions. The built-in transformers and the guard are always
// part of it. It is safe for concurrent use, once its fields are set.
type Pipeline struct {
	// Allowed lists the kinds that may be attached. Nil means DefaultKinds; an empty list allows none.
	Allowed Kinds
	Sources []Source
	// Observe, if set, is told how each call of a transformer went. It must be safe for concurrent calls.
	Observe func(transformer string, phase Phase, took time.Duration, err error)
}

// Render makes one version's manifests. Its error is always an *Error.
func (p *Pipeline) Render(ctx context.Context, in Input) (Output, error) {
	r, err := p.prepare(in)
	if err != nil {
		return Output{}, err
	}
	return r.run(ctx, in)
}

// Explain is Render that also returns each step, whether or not it changed
// anything. After a failure it returns the steps that were completed.
func (p *Pipeline) Explain(ctx context.Context, in Input) (Output, []Step, error) {
	r, err := p.prepare(in)
	if err != nil {
		return Output{}, nil, err
	}
	r.explaining = true
	out, err := r.run(ctx, in)
	return out, r.steps, err
}

// Generation changes when any source's does. While it stays the same, so does the output for an input.
func (p *Pipeline) Generation() uint64 {
	hash := fnv.New64a()
	for _, source := range p.Sources {
		_, generation := source.Registrations()
		_, _ = hash.Write(binary.BigEndian.AppendUint64(nil, generation)) // a hash's Write never fails
	}
	return hash.Sum64()
}

// Kinds returns the allowed kinds.
func (p *Pipeline) Kinds() Kinds {
	if p.Allowed == nil {
		return DefaultKinds()
	}
	return p.Allowed
}

// Static is a Source whose transformers never change.
func Static(registrations ...Registration) Source {
	return static(slices.Clone(registrations))
}

type static []Registration

func (s static) Registrations() ([]Registration, uint64) { return s, 0 }
