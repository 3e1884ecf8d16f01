package transformers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// render is one call of Render.
type render struct {
	version Version
	allowed Kinds
	// groups has the worker groups' names, sorted.
	groups []string
	scopes map[string]scope
	// templates has those that were not refused, by name.
	templates map[string]*template
	stages    []stage
	out       Output
	observe   func(string, Phase, time.Duration, error)

	explaining bool
	steps      []Step
}

func (p *Pipeline) prepare(in Input) (*render, error) {
	r := &render{
		version: in.Version, allowed: p.Kinds(), groups: groupNames(in.Groups), observe: p.Observe,
		scopes: map[string]scope{}, templates: map[string]*template{},
	}
	slices.Sort(r.groups)
	for _, group := range r.groups {
		r.scopes[group] = newScope(in.Version, group)
	}
	if len(r.groups) == 0 || len(r.groups) > MaxObjects || len(r.groups) != len(r.scopes) {
		return nil, &Error{NameGenerate, fmt.Errorf("a version needs from 1 to %d worker groups, each with its own name", MaxObjects)}
	}
	registered := r.builtIns()
	for _, source := range p.Sources {
		registrations, _ := source.Registrations()
		registered = append(registered, registrations...)
	}
	var err error
	if r.stages, err = plan(registered, in); err != nil {
		return nil, err
	}
	r.admit(parseTemplates(in.Templates))
	return r, nil
}

// admit sets bad templates aside before any transformer runs, so that a later fault is never a template's own.
func (r *render) admit(templates []*template) {
	r.out.Refused = checkSet(r.groups, templates)
	for _, t := range templates {
		faults := t.check(r.allowed, standIn)
		if len(faults) == 0 {
			faults = t.check(r.allowed, r.scopes[r.groups[0]])
		}
		if len(faults) > 0 {
			r.out.Refused[t.Name] = faults.ToAggregate()
		}
		if r.out.Refused[t.Name] != nil {
			continue
		}
		r.templates[t.Name] = t
		for _, warning := range t.warnings() {
			r.out.Warnings = append(r.out.Warnings, fmt.Sprintf("%s: template %q: %s", NameAutoscaler, t.Name, warning))
		}
	}
	slices.Sort(r.out.Warnings)
}

func (r *render) scopeOf(m Manifest) scope {
	s := r.scopes[m.Group]
	if t := r.templates[m.Template]; t != nil {
		s.allowZero = t.Spec.AllowScaleToZero
	}
	return s
}

func (r *render) run(ctx context.Context, in Input) (Output, error) {
	state := Snapshot{Groups: sortedCopy(in.Groups)}
	var checkpoints []checkpoint
	for i, stage := range r.stages {
		builtIn := IsBuiltIn(stage.Name)
		if !builtIn {
			checkpoints = append(checkpoints, checkpoint{i, state.clone()})
		}
		began := time.Now()
		err := r.record(stage.Name, stage.phase, &state, func() error { return r.call(ctx, stage, &state) })
		if r.observe != nil {
			r.observe(stage.Name, stage.phase, time.Since(began), err)
		}
		if err != nil && builtIn {
			return Output{}, r.blame(ctx, checkpoints, &Error{stage.Name, err})
		}
		if err != nil {
			return Output{}, &Error{stage.Name, err}
		}
	}
	if err := r.guard(state); err != nil {
		return Output{}, r.blame(ctx, checkpoints, &Error{NameGuard, err})
	}
	r.finish(&state, in.Floors)
	return r.out, nil
}

// finish applies the floors. They come last, so that no transformer can undo them.
func (r *render) finish(state *Snapshot, floors map[string]int32) {
	r.out.Manifests, r.out.Scalers = state.Manifests, map[string]Scaler{}
	for _, m := range state.Manifests {
		if !IsScaler(kindOf(m)) {
			continue
		}
		r.out.Scalers[m.Group] = describeScaler(m)
		if floor := floors[m.Group]; floor > 0 {
			_ = r.record(NameFloors, PhaseManifests, state, func() error { raiseMinimum(m, floor); return nil })
		}
	}
}

// record makes a change, and keeps it as a Step when explaining.
func (r *render) record(name string, phase Phase, state *Snapshot, change func() error) error {
	if !r.explaining {
		return change()
	}
	before := state.view(phase)
	if err := change(); err != nil {
		return err
	}
	r.steps = append(r.steps, Step{Transformer: name, Phase: phase, Before: before, After: state.view(phase)})
	return nil
}

// call runs one stage on the state.
func (r *render) call(ctx context.Context, stage stage, state *Snapshot) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	call, foreign := &Call{Version: r.version, Parameters: slices.Clone(stage.parameters)}, !IsBuiltIn(stage.Name)
	if foreign {
		if err := ctx.Err(); err != nil {
			return Retryable(err)
		}
		call.Version.Labels = maps.Clone(r.version.Labels)
	}
	switch stage.phase {
	case PhaseConfig:
		config := Config{Groups: state.Groups}
		if err = stage.Config.TransformConfig(ctx, call, &config); err == nil && foreign {
			state.Groups, err = r.adoptGroups(config.Groups)
		}
	case PhaseGenerate:
		state.Manifests, err = r.generate(state.Groups)
	case PhaseManifests:
		manifests := Manifests{Items: state.Manifests}
		if err = stage.Manifests.TransformManifests(ctx, call, &manifests); err == nil && foreign {
			state.Manifests, err = r.adoptManifests(manifests.Items)
		}
	}
	for _, warning := range call.Warnings {
		r.out.Warnings = append(r.out.Warnings, stage.Name+": "+warning)
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return Retryable(err)
	}
	return err
}
