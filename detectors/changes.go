package detectors

import (
	"cmp"
	"strings"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Action is a set of kinds of change. Changes are made in the order of their actions.
type Action uint

// The actions.
const (
	// ActionCut stores a new version.
	ActionCut Action = 1 << iota
	// ActionRepair keeps workers running and records what must be remembered. It cannot be held.
	ActionRepair
	// ActionRetire takes Pods and objects away from an unused version.
	ActionRetire
	// ActionGate starts a gate workflow.
	ActionGate
	// ActionWithdraw takes new work away from a version.
	ActionWithdraw
	// ActionRamp raises the target's share of new work.
	ActionRamp
	// ActionPromote makes the target current.
	ActionPromote
	// ActionClaim takes an empty ManagerIdentity.
	ActionClaim
	// ActionCleanup makes and deletes Temporal's records.
	ActionCleanup
	// ActionRelease lets a deleted WorkerDeployment go.
	ActionRelease

	// ActionRise is any rise in the target's traffic.
	ActionRise = ActionRamp | ActionPromote
	// ActionRouting is any write that needs Temporal's conflict token.
	ActionRouting = ActionWithdraw | ActionRise | ActionClaim
	// ActionInformed is any change that is made only while Temporal answers.
	ActionInformed = ActionCut | ActionRetire | ActionGate | ActionRouting | ActionCleanup
)

var actionNames = [...]string{"Cut", "Repair", "Retire", "Gate", "Withdraw", "Ramp", "Promote", "Claim", "Cleanup", "Release"}

func (a Action) String() string {
	var names []string
	for i, name := range actionNames {
		if a&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, "|"), "nothing")
}

// Change is one of this package's change types.
type Change interface {
	Action() Action
	// Version is the Build ID that the change is about, if any.
	Version() string
}

// Cut renders the spec and stores it as a revision. For a custom Build ID that exists, it replaces the revision.
type Cut struct{ BuildID string }

// Adopt stores a revision for Deployments that have none.
type Adopt struct{ BuildID string }

// Render makes a version's live objects match their rendering.
type Render struct{ BuildID string }

// Scale sets the replicas of a version that is in use.
type Scale struct {
	BuildID, Group string
	Replicas       int32
}

// ScaleToZero removes the Pods of a version that is asleep.
type ScaleToZero struct{ BuildID, Group string }

// Forget deletes a retired version's revision.
type Forget struct{ BuildID string }

// StartGate starts one gate workflow, unless it has been started.
type StartGate struct {
	BuildID, Queue, WorkflowID string
	Gate                       *v1alpha1.Gate
}

// SetRamp gives the target a share of new work.
type SetRamp struct {
	BuildID string
	Percent float32
}

// ClearRamp returns the ramping version's share to the current one.
type ClearRamp struct{ BuildID string }

// Promote makes the target current.
type Promote struct{ BuildID string }

// Unroute leaves the deployment with no current version.
type Unroute struct{ BuildID string }

// Claim takes an empty ManagerIdentity. Other routing changes claim it as they need.
type Claim struct{}

// CreateRecord lists a version in Temporal before its workers do.
type CreateRecord struct{ BuildID string }

// DeleteRecord deletes a retired version from Temporal.
type DeleteRecord struct {
	BuildID string
	// EvenIfDraining is for one whose drainage Temporal has stopped checking.
	EvenIfDraining bool
}

// DeleteDeployment deletes the emptied Worker Deployment from Temporal.
type DeleteDeployment struct{}

// Release ends a deletion. It deletes whatever objects remain, unless Orphan.
type Release struct{ Orphan bool }

func (Cut) Action() Action              { return ActionCut }
func (Adopt) Action() Action            { return ActionRepair }
func (Render) Action() Action           { return ActionRepair }
func (Scale) Action() Action            { return ActionRepair }
func (ScaleToZero) Action() Action      { return ActionRetire }
func (Forget) Action() Action           { return ActionRetire }
func (StartGate) Action() Action        { return ActionGate }
func (SetRamp) Action() Action          { return ActionRamp }
func (ClearRamp) Action() Action        { return ActionWithdraw }
func (Promote) Action() Action          { return ActionPromote }
func (Unroute) Action() Action          { return ActionWithdraw }
func (Claim) Action() Action            { return ActionClaim }
func (CreateRecord) Action() Action     { return ActionCleanup }
func (DeleteRecord) Action() Action     { return ActionCleanup }
func (DeleteDeployment) Action() Action { return ActionCleanup }
func (Release) Action() Action          { return ActionRelease }

func (c Cut) Version() string            { return c.BuildID }
func (c Adopt) Version() string          { return c.BuildID }
func (c Render) Version() string         { return c.BuildID }
func (c Scale) Version() string          { return c.BuildID }
func (c ScaleToZero) Version() string    { return c.BuildID }
func (c Forget) Version() string         { return c.BuildID }
func (c StartGate) Version() string      { return c.BuildID }
func (c SetRamp) Version() string        { return c.BuildID }
func (c ClearRamp) Version() string      { return c.BuildID }
func (c Promote) Version() string        { return c.BuildID }
func (c Unroute) Version() string        { return c.BuildID }
func (Claim) Version() string            { return "" }
func (c CreateRecord) Version() string   { return c.BuildID }
func (c DeleteRecord) Version() string   { return c.BuildID }
func (DeleteDeployment) Version() string { return "" }
func (Release) Version() string          { return "" }
