// Package detectors decides what a WorkerDeployment needs next.
//
// A [ChangeDetector] is a pure function from a [State] to a [Result]: changes
// that it proposes, holds that block changes, questions for Temporal, and a time
// to look again. No detector sees another's result; [Detect] combines them.
// Package detectortest builds States and plays whole rollouts.
package detectors

import (
	"fmt"
	"time"
)

// ChangeDetector compares desired with current state, for one concern.
// Detect must do no I/O, read no clock but State.Now, and not modify the State.
type ChangeDetector interface {
	Name() string
	Detect(s *State) Result
}

// Func makes a ChangeDetector of a function.
func Func(name string, detect func(s *State) Result) ChangeDetector {
	return funcDetector{name, detect}
}

type funcDetector struct {
	name   string
	detect func(*State) Result
}

func (d funcDetector) Name() string           { return d.name }
func (d funcDetector) Detect(s *State) Result { return d.detect(s) }

// The built-in detectors.
var (
	Prerequisites = Func("prerequisites", detectPrerequisites)
	Deletion      = Func("deletion", detectDeletion)
	NewVersion    = Func("new-version", detectNewVersion)
	Repair        = Func("repair", detectRepair)
	Replicas      = Func("replicas", detectReplicas)
	Requests      = Func("requests", detectRequests)
	Halts         = Func("halts", detectHalts)
	Ownership     = Func("ownership", detectOwnership)
	VersionLimit  = Func("version-limit", detectVersionLimit)
	Reservation   = Func("reservation", detectReservation)
	Deadline      = Func("deadline", detectDeadline)
	Capacity      = Func("capacity", detectCapacity)
	Pollers       = Func("pollers", detectPollers)
	Gates         = Func("gates", detectGates)
	Analysis      = Func("analysis", detectAnalysis)
	Withdrawal    = Func("withdrawal", detectWithdrawal)
	Promotion     = Func("promotion", detectPromotion)
	Health        = Func("health", detectHealth)
	Retirement    = Func("retirement", detectRetirement)
)

// Builtin lists the built-in detectors. Among holds of one severity, status
// shows the earliest detector's.
func Builtin() []ChangeDetector {
	return []ChangeDetector{
		Prerequisites, Deletion, NewVersion, Repair, Replicas, Requests, Halts, Ownership, VersionLimit,
		Reservation, Deadline, Capacity, Pollers, Gates, Analysis, Withdrawal, Promotion, Health, Retirement,
	}
}

// Result is what a detector found. The zero value says that all is well.
type Result struct {
	Changes []Proposal
	Holds   []Hold
	Notices []Notice
	// Questions are answered in the State of a later pass.
	Questions []Question
	// Checks are questions that are put only when a change is about to be made.
	Checks []Check
	// LookAgain is the latest time for the next pass. Zero waits for an event.
	LookAgain time.Time
	// ExpectWorkers is how often to look for a version that is about to register.
	// The operator may look for a whole fleet's with one call.
	ExpectWorkers time.Duration
}

// Proposal is a change, and why it is wanted.
type Proposal struct {
	Change Change
	// Sentence tells a person what happens and why. It becomes an event.
	Sentence string
	// Detector is filled in by Detect.
	Detector string
}

// Severity says how a hold shows in status.
type Severity int

// The severities.
const (
	// Waiting shows only while a rollout or a deletion is unfinished.
	Waiting Severity = iota
	// Failing makes Ready false even at rest. It may pass by itself.
	Failing
	// Stalled is Failing that needs a person. It ends Progressing.
	Stalled
)

// Hold blocks kinds of change, whichever detector proposes them.
type Hold struct {
	// Blocks is what may not happen. Repairs cannot be blocked.
	Blocks Action
	// Reason is one CamelCase word, for conditions.
	Reason string
	// Message says what is blocked and what the user can do. A change to it is
	// a write to status, so it should hold no clock time or count of attempts.
	Message  string
	Severity Severity
	// Detector is filled in by Detect.
	Detector string
}

// Notice is a condition of its own, true for as long as a detector reports it.
type Notice struct {
	Type, Reason, Message string
}

// Check postpones changes of some kinds until a question has a fresh answer.
type Check struct {
	Before   Action
	Question Question
}

// Propose adds a change with its sentence.
func (r *Result) Propose(change Change, format string, args ...any) {
	r.Changes = append(r.Changes, Proposal{Change: change, Sentence: fmt.Sprintf(format, args...)})
}

// Hold adds a hold of severity Waiting.
func (r *Result) Hold(blocks Action, reason, format string, args ...any) {
	r.hold(Waiting, blocks, reason, format, args...)
}

func (r *Result) hold(severity Severity, blocks Action, reason, format string, args ...any) {
	r.Holds = append(r.Holds, Hold{Blocks: blocks, Reason: reason, Message: fmt.Sprintf(format, args...), Severity: severity})
}

// Notice adds a condition.
func (r *Result) Notice(conditionType, reason, format string, args ...any) {
	r.Notices = append(r.Notices, Notice{Type: conditionType, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

// LookAgainAt asks for a pass no later than t.
func (r *Result) LookAgainAt(t time.Time) {
	if !t.IsZero() && (r.LookAgain.IsZero() || t.Before(r.LookAgain)) {
		r.LookAgain = t
	}
}

// reached reports whether t has come, and otherwise asks for a pass when it does.
func (r *Result) reached(s *State, t time.Time) bool {
	if s.Now.Before(t) {
		r.LookAgainAt(t)
		return false
	}
	return true
}
