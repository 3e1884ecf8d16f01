package localcluster

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
)

const streamRetryInterval = 250 * time.Millisecond

// StreamOptions shape a stream of workflows.
type StreamOptions struct {
	// Workflow is the type to start. The default is [QuickWorkflow].
	Workflow string
	// Interval is the time between starts. The default is 200 ms.
	Interval time.Duration
	// Hold is how long a workflow that waits stays open before it is signalled.
	Hold time.Duration
	// MaxOpen pauses the stream while this many workflows are open. The default is 100.
	MaxOpen int
}

// StreamReport accounts for every workflow: Started is the sum of the other fields.
type StreamReport struct {
	Started int
	// Completed counts successes by Build ID.
	Completed map[string]int
	// Failed counts workflows that closed in any other way.
	Failed int
	// Lost holds, for each workflow that was not seen to close, its ID and the last error.
	Lost []string
}

// Stream starts workflows steadily and follows each to its end, through outages too.
type Stream struct {
	queue   Queue
	options StreamOptions

	stopStarting, abandon context.CancelFunc
	running               sync.WaitGroup

	mu     sync.Mutex
	report StreamReport
}

// Stream begins a stream, which the caller must stop.
func (q Queue) Stream(options StreamOptions) *Stream {
	options.Workflow = cmp.Or(options.Workflow, QuickWorkflow)
	following, abandon := context.WithCancel(context.Background())
	starting, stopStarting := context.WithCancel(following)
	s := &Stream{queue: q, options: options, stopStarting: stopStarting, abandon: abandon}
	s.report.Completed = map[string]int{}

	open := make(chan struct{}, cmp.Or(options.MaxOpen, 100))
	s.running.Go(func() {
		for sleep(starting, cmp.Or(options.Interval, 200*time.Millisecond)) {
			select {
			case open <- struct{}{}:
				s.running.Go(func() {
					s.follow(following)
					<-open
				})
			default:
			}
		}
	})
	return s
}

// Closed is how many workflows have been seen to close so far.
func (s *Stream) Closed() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.report.Started - len(s.report.Lost)
}

// Stop starts no more workflows and waits for the open ones. Those still open when the context ends are lost.
func (s *Stream) Stop(ctx context.Context) StreamReport {
	s.stopStarting()
	defer context.AfterFunc(ctx, s.abandon)()
	s.running.Wait()
	s.abandon()
	return s.report
}

func (s *Stream) follow(ctx context.Context) {
	options := s.queue.startOptions(s.options.Workflow)
	var buildID string
	var failed bool
	err := retry(ctx, streamRetryInterval, func(ctx context.Context) (err error) {
		buildID, err = s.attempt(ctx, options)
		if _, failed = errors.AsType[*temporal.WorkflowExecutionError](err); failed {
			return nil
		}
		return err
	})

	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Started++
	switch {
	case err != nil:
		s.report.Lost = append(s.report.Lost, options.ID+": "+err.Error())
	case failed:
		s.report.Failed++
	default:
		s.report.Completed[buildID]++
	}
}

// attempt is safe to repeat from any point.
func (s *Stream) attempt(ctx context.Context, options client.StartWorkflowOptions) (string, error) {
	run, err := s.queue.Client.ExecuteWorkflow(ctx, options, s.options.Workflow)
	if err != nil {
		return "", err
	}
	if s.options.Workflow != QuickWorkflow && sleep(ctx, s.options.Hold) {
		err := s.queue.Signal(ctx, run)
		if _, closed := errors.AsType[*serviceerror.NotFound](err); err != nil && !closed {
			return "", err
		}
	}
	return Result(ctx, run)
}
