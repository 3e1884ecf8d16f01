package detectors

import (
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Question asks for one Reading to be taken again. The operator reads nothing
// else from Temporal, and answers in the background.
type Question struct {
	Topic Topic
	// BuildID is empty for TopicRouting.
	BuildID string
}

// Topic names a Reading of State or Version.
type Topic string

// The topics.
const (
	TopicRouting    Topic = "routing"
	TopicQueues     Topic = "queues"
	TopicPollers    Topic = "pollers"
	TopicPinned     Topic = "pinned"
	TopicGate       Topic = "gate"
	TopicOutcomes   Topic = "outcomes"
	TopicStuck      Topic = "stuck"
	TopicPodTrouble Topic = "pod-trouble"
)

// AskRouting is the question behind State.Routing.
var AskRouting = Question{Topic: TopicRouting}

// About returns a question about the version.
func (v *Version) About(topic Topic) Question {
	return Question{Topic: topic, BuildID: v.BuildID}
}

// QueueType is the kind of task that a queue carries.
type QueueType string

// The queue types.
const (
	WorkflowQueue QueueType = "workflow"
	ActivityQueue QueueType = "activity"
	NexusQueue    QueueType = "nexus"
)

// Queue is a task queue that a version has polled.
type Queue struct {
	Name string
	Type QueueType
}

func (q Queue) String() string { return q.Name + " (" + string(q.Type) + ")" }

// Poller is a live worker on one of a version's queues. It may be another version's.
type Poller struct {
	Queue Queue
	// BuildID is empty for a worker that is unversioned or of another deployment.
	BuildID  string
	Identity string
}

// GateRun is one gate workflow.
type GateRun struct {
	Queue, WorkflowID, RunID string
	// Status is GateRunning, GateCompleted, or how it ended otherwise.
	Status    string
	StartedAt time.Time
}

// The statuses of a gate that has not failed.
const (
	GateRunning   = "Running"
	GateCompleted = "Completed"
)

// StepOutcomes counts the workflows that started since the ramp was set to Percent.
type StepOutcomes struct {
	Percent         float32
	Since           time.Time
	Target, Current v1alpha1.Outcomes
}

// StuckCount counts the workflows on a version's queues whose tasks keep
// failing, less those pinned to the current version.
type StuckCount struct {
	Total int64 `json:"total"`
	// Recent counts the stuck workflows, of any version, that started within Window. It is read only before the ramp.
	Recent int64         `json:"recent"`
	Window time.Duration `json:"window"`
}
