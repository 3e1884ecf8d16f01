package fake

import (
	"cmp"
	"slices"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// livePoll is how long after its last poll the operator still counts a worker as live.
const livePoll = 90 * time.Second

// Worker is a process that polls.
type Worker struct {
	// Identity tells it from the others. A real one contains its Pod's name.
	Identity string
	// BuildID is empty for an unversioned worker.
	BuildID string
	Queues  []detectors.Queue
}

// Queues returns a workflow queue and an activity queue for each name, as a usual worker polls.
func Queues(names ...string) []detectors.Queue {
	var queues []detectors.Queue
	for _, name := range names {
		queues = append(queues, detectors.Queue{Name: name, Type: detectors.ActivityQueue}, detectors.Queue{Name: name, Type: detectors.WorkflowQueue})
	}
	return queues
}

type workerState struct {
	Worker
	// registered is false while the cap on versions keeps it out.
	registered, stopped bool
	stoppedAt           time.Time
}

// StartWorker starts a worker, in place of any with the same identity. Its first poll
// registers its version. At the cap, it keeps trying until there is room.
func (t *Temporal) StartWorker(worker Worker) {
	defer t.enter()()
	worker.Queues = slices.Clone(worker.Queues)
	t.stopWorkers(func(w Worker) bool { return w.Identity == worker.Identity })
	t.workers = append(t.workers, &workerState{Worker: worker})
}

// StopWorker stops the worker with this identity. The server remembers it for PollerTTL.
func (t *Temporal) StopWorker(identity string) {
	defer t.enter()()
	t.stopWorkers(func(w Worker) bool { return w.Identity == identity })
}

// StopWorkers stops all of a version's workers, or with an empty Build ID the unversioned ones.
func (t *Temporal) StopWorkers(buildID string) {
	defer t.enter()()
	t.stopWorkers(func(w Worker) bool { return w.BuildID == buildID })
}

// Workers lists the running workers, in the order in which they started.
func (t *Temporal) Workers() (running []Worker) {
	defer t.enter()()
	for _, w := range t.workers {
		if !w.stopped {
			running = append(running, w.Worker)
		}
	}
	return running
}

func (t *Temporal) stopWorkers(match func(Worker) bool) {
	for _, w := range t.workers {
		if !w.stopped && match(w.Worker) {
			w.stopped, w.stoppedAt = true, t.now
		}
	}
}

func (t *Temporal) forgetWorkers() {
	t.workers = slices.DeleteFunc(t.workers, func(w *workerState) bool { return w.stopped && t.now.Sub(w.stoppedAt) >= t.PollerTTL })
}

func (t *Temporal) registerWorkers() {
	for _, w := range t.workers {
		if !w.registered && !w.stopped && len(w.Queues) > 0 {
			w.registered = w.BuildID == "" || t.register(w.Worker)
		}
	}
}

func (t *Temporal) register(w Worker) bool {
	t.routing.Exists = true
	v, err := t.addVersion(w.BuildID)
	if err != nil {
		return false
	}
	if v.State == v1alpha1.VersionNotRegistered {
		v.State = v1alpha1.VersionInactive
	}
	v.queues = append(v.queues, w.Queues...)
	slices.SortFunc(v.queues, compareQueues)
	v.queues = slices.Compact(v.queues)
	return true
}

// served reports whether a worker of the version takes tasks from the queue now.
func (t *Temporal) served(buildID string, queue detectors.Queue) bool {
	return slices.ContainsFunc(t.workers, func(w *workerState) bool {
		return w.BuildID == buildID && w.registered && !w.stopped && slices.Contains(w.Queues, queue)
	})
}

func (t *Temporal) hasPolled(buildID string, queue detectors.Queue) bool {
	v := t.version(buildID)
	return v != nil && slices.Contains(v.queues, queue)
}

func (t *Temporal) pollers(queues []detectors.Queue) (pollers []detectors.Poller) {
	for _, w := range t.workers {
		if !w.registered || (w.stopped && t.now.Sub(w.stoppedAt) > livePoll) {
			continue
		}
		for _, queue := range queues {
			if slices.Contains(w.Queues, queue) {
				pollers = append(pollers, detectors.Poller{Queue: queue, BuildID: w.BuildID, Identity: w.Identity})
			}
		}
	}
	slices.SortFunc(pollers, func(a, b detectors.Poller) int {
		return cmp.Or(compareQueues(a.Queue, b.Queue), cmp.Compare(a.BuildID, b.BuildID), cmp.Compare(a.Identity, b.Identity))
	})
	return slices.Compact(pollers)
}

func compareQueues(a, b detectors.Queue) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type))
}
