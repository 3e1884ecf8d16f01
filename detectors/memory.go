package detectors

import (
	"maps"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Memory is what the operator remembers about a version. It is stored as JSON
// on the version's revision, so fields may be added but not changed.
type Memory struct {
	Rollout RolloutMemory `json:"rollout,omitzero"`
	// Halt keeps the version from getting traffic until someone retries it.
	Halt *HaltMemory `json:"halt,omitempty"`
	// Attempt counts rollouts of this version after the first. It keeps gate workflow IDs apart.
	Attempt int `json:"attempt,omitempty"`
	// Handled holds the requests that were obeyed and stay on the resource.
	Handled map[v1alpha1.Verb]string `json:"handled,omitempty"`

	// InUse says that workflows were found pinned to it after Temporal called it
	// unused. IdleSince is when the last of them was found gone.
	InUse       bool      `json:"inUse,omitempty"`
	IdleSince   time.Time `json:"idleSince,omitzero"`
	AsleepSince time.Time `json:"asleepSince,omitzero"`
	RetiredAt   time.Time `json:"retiredAt,omitzero"`
}

// RolloutMemory lasts for one attempt to roll a version out.
type RolloutMemory struct {
	// Since is when the attempt began, if later than the cut.
	Since time.Time `json:"since,omitzero"`
	// MovedAt is when a person last let it go on, or it last came to need more Pods. The deadline runs from then.
	MovedAt time.Time `json:"movedAt,omitzero"`
	Paused  bool      `json:"paused,omitempty"`
	// Approved is the highest percentage whose step a person has ended.
	Approved float32 `json:"approved,omitempty"`
	// Full says that a person has asked to skip the steps.
	Full bool `json:"full,omitempty"`
	// PassedGates holds workflow IDs.
	PassedGates []string `json:"passedGates,omitempty"`
	// Peak is the most Pods that each group of the current version has run.
	Peak map[string]int32 `json:"peak,omitempty"`
	// Stuck is the count at StuckAt, before the ramp.
	Stuck   StuckCount `json:"stuck,omitzero"`
	StuckAt time.Time  `json:"stuckAt,omitzero"`
	// Setbacks counts ramps withdrawn for want of workers, the last at SetbackAt.
	Setbacks  int       `json:"setbacks,omitempty"`
	SetbackAt time.Time `json:"setbackAt,omitzero"`
}

// HaltMemory says why a rollout was stopped.
type HaltMemory struct {
	Reason   string                   `json:"reason"`
	Message  string                   `json:"message"`
	Analysis *v1alpha1.AnalysisStatus `json:"analysis,omitempty"`
	At       time.Time                `json:"at,omitzero"`
}

func (m Memory) steered() bool {
	return m.Halt != nil || m.Rollout.Paused || m.Rollout.Approved > 0 || m.Rollout.Full
}

// MemoryChange is a Change to a version's Memory.
type MemoryChange interface {
	Change
	// Edit replaces maps and slices rather than writing into them.
	Edit(m *Memory, now time.Time)
}

// Revisit makes an older version the most recent target, and begins its rollout afresh.
type Revisit struct{ BuildID string }

// Obey acts on a request, or with Ignore only marks it as seen.
type Obey struct {
	Request v1alpha1.Request
	Ignore  bool
	// Share is the version's percentage of new work.
	Share float32
	// Direct makes a request for one step promote fully, as there are no steps.
	Direct bool
}

// Halt stops a version's rollout until someone retries it.
type Halt struct {
	BuildID string
	HaltMemory
}

// Conclude forgets a halt, and what people asked of a rollout, once its version is
// current. A request to promote must not undo a person's later rollback.
type Conclude struct{ BuildID string }

// PassGate records that a gate workflow completed, since Temporal forgets closed runs.
type PassGate struct{ BuildID, WorkflowID string }

// NotePeak records how many Pods the current version ran, since it shrinks as traffic leaves it.
type NotePeak struct {
	BuildID, Group string
	Replicas       int32
}

// NoteStuck records how many workflows were stuck before the version had traffic.
type NoteStuck struct {
	BuildID string
	Count   StuckCount
}

// NoteSetback records that a ramp is withdrawn for want of workers.
type NoteSetback struct{ BuildID string }

// Sleep marks a version unused. Its attached resources go, and then its Pods.
type Sleep struct{ BuildID string }

// Wake undoes Sleep and Retire. InUse says that pinned workflows are the cause.
type Wake struct {
	BuildID string
	InUse   bool
}

// NoteIdle restarts the sunset of a version whose late workflows have finished.
type NoteIdle struct{ BuildID string }

// Retire deletes a sleeping version's Deployments and attached resources.
type Retire struct{ BuildID string }

func (Revisit) Edit(m *Memory, now time.Time) {
	*m = Memory{Rollout: RolloutMemory{Since: now}, Halt: m.Halt, Attempt: m.Attempt + 1, Handled: m.Handled}
}

func (c Obey) Edit(m *Memory, now time.Time) {
	if c.Request.Stays() {
		m.Handled = with(m.Handled, c.Request.Verb, c.Request.Value)
	}
	if c.Ignore {
		return
	}
	switch c.Request.Verb {
	case v1alpha1.VerbRetry:
		if m.Halt == nil {
			m.Rollout.MovedAt = now // only its deadline can have passed
		} else {
			*m = Memory{Rollout: RolloutMemory{Since: now}, Attempt: m.Attempt + 1, Handled: m.Handled}
		}
	case v1alpha1.VerbResume:
		m.Rollout.Paused, m.Rollout.MovedAt = false, now
	case v1alpha1.VerbPromote:
		m.Rollout.Paused, m.Rollout.MovedAt, m.Rollout.Approved = false, now, c.Share
		m.Rollout.Full = m.Rollout.Full || c.Direct
	case v1alpha1.VerbPromoteFull:
		m.Rollout.Paused, m.Rollout.MovedAt, m.Rollout.Full = false, now, true
	case v1alpha1.VerbPause:
		m.Rollout.Paused = true
	case v1alpha1.VerbAbort:
		m.Halt = &HaltMemory{Reason: v1alpha1.ReasonAborted, Message: "The rollout of " + c.Request.BuildID + " was aborted.", At: now}
	}
}

func (c Halt) Edit(m *Memory, now time.Time) {
	c.At, m.Halt = now, &c.HaltMemory
}

func (Conclude) Edit(m *Memory, _ time.Time) {
	m.Halt, m.Rollout.Paused, m.Rollout.Approved, m.Rollout.Full = nil, false, 0, false
}

func (c PassGate) Edit(m *Memory, _ time.Time) {
	m.Rollout.PassedGates = append([]string{c.WorkflowID}, m.Rollout.PassedGates...)
}

func (c NotePeak) Edit(m *Memory, now time.Time) {
	m.Rollout.Peak, m.Rollout.MovedAt = with(m.Rollout.Peak, c.Group, c.Replicas), now
}

func (c NoteStuck) Edit(m *Memory, now time.Time) { m.Rollout.Stuck, m.Rollout.StuckAt = c.Count, now }

func (NoteSetback) Edit(m *Memory, now time.Time) {
	m.Rollout.Setbacks, m.Rollout.SetbackAt, m.Rollout.Approved = m.Rollout.Setbacks+1, now, 0
}

func (Sleep) Edit(m *Memory, now time.Time) { m.AsleepSince, m.RetiredAt = now, time.Time{} }

func (c Wake) Edit(m *Memory, now time.Time) {
	m.InUse, m.IdleSince, m.AsleepSince, m.RetiredAt = c.InUse, now, time.Time{}, time.Time{}
}

func (NoteIdle) Edit(m *Memory, now time.Time) { m.InUse, m.IdleSince = false, now }

func (Retire) Edit(m *Memory, now time.Time) {
	if m.RetiredAt.IsZero() {
		m.RetiredAt = now
	}
}

func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	next := make(map[K]V, len(m)+1)
	maps.Copy(next, m)
	next[key] = value
	return next
}

func (Revisit) Action() Action     { return ActionRepair }
func (Obey) Action() Action        { return ActionRepair }
func (Halt) Action() Action        { return ActionRepair }
func (Conclude) Action() Action    { return ActionRepair }
func (PassGate) Action() Action    { return ActionRepair }
func (NotePeak) Action() Action    { return ActionRepair }
func (NoteStuck) Action() Action   { return ActionRepair }
func (NoteSetback) Action() Action { return ActionRepair }
func (Sleep) Action() Action       { return ActionRetire }
func (Wake) Action() Action        { return ActionRepair }
func (NoteIdle) Action() Action    { return ActionRepair }
func (Retire) Action() Action      { return ActionRetire }

func (c Revisit) Version() string     { return c.BuildID }
func (c Obey) Version() string        { return c.Request.BuildID }
func (c Halt) Version() string        { return c.BuildID }
func (c Conclude) Version() string    { return c.BuildID }
func (c PassGate) Version() string    { return c.BuildID }
func (c NotePeak) Version() string    { return c.BuildID }
func (c NoteStuck) Version() string   { return c.BuildID }
func (c NoteSetback) Version() string { return c.BuildID }
func (c Sleep) Version() string       { return c.BuildID }
func (c Wake) Version() string        { return c.BuildID }
func (c NoteIdle) Version() string    { return c.BuildID }
func (c Retire) Version() string      { return c.BuildID }
