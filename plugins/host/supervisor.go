package host

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

const (
	minBackoff = 100 * time.Millisecond
	maxBackoff = 30 * time.Second
	// Only a long life resets the back-off. A successful start or call does not,
	// since each recovery brings back the input that may have caused the crash.
	stableAfter = time.Minute
	// fileCheckInterval is how often a plugin that is down looks for a new file.
	fileCheckInterval = 500 * time.Millisecond
)

var errStarting = errors.New("has not finished starting")

// supervisor keeps one program running.
type supervisor struct {
	spec          Spec
	needsChecksum bool
	log           logr.Logger
	metrics       *metrics
	onRecovery    func()
	life          context.Context
	end           context.CancelCauseFunc

	// settled is closed once process or failure is set.
	settled chan struct{}
	calls   sync.WaitGroup

	mu      sync.Mutex
	process *process
	failure error
	retired bool
}

func (s *supervisor) registration(spec Spec) transformers.Registration {
	remote := &remote{supervisor: s, timeout: spec.timeout()}
	return transformers.Registration{
		Name: spec.Name, Order: spec.Order, Selector: spec.Selector, Defaults: spec.Parameters,
		Config: remote, Manifests: remote,
	}
}

func (s *supervisor) run() {
	var startFailure error
	backoff := minBackoff
	for {
		file := stat(s.spec.Path)
		process, err := start(s.life, s.spec, s.needsChecksum, s.log)
		switch {
		case err == nil:
			startFailure = nil
			if s.serve(process) > stableAfter {
				backoff = minBackoff
			}
			if s.life.Err() == nil {
				s.log.Error(context.Cause(process.life), "Plugin failed and will be restarted", "backoff", backoff.String())
			}
		case startFailure == nil && s.life.Err() == nil:
			// The first failure stands while the file stays the same, so that conditions keep still.
			startFailure = err
			s.log.Error(err, "Plugin cannot start", "path", s.spec.Path)
			s.publish(nil, err)
		}
		replaced := s.pause(backoff, file)
		if s.life.Err() != nil {
			return
		}
		backoff = min(2*backoff, maxBackoff)
		if replaced {
			startFailure, backoff = nil, minBackoff
		}
		s.metrics.restarts.WithLabelValues(s.spec.Name).Inc()
	}
}

// serve offers the process to callers, and returns its age once it is gone.
func (s *supervisor) serve(process *process) time.Duration {
	began := time.Now()
	s.log.Info("Plugin started", "path", s.spec.Path, "pid", process.child.cmd.Process.Pid)
	if wasFailing := s.publish(process, nil); wasFailing {
		s.onRecovery()
	}
	process.wait()
	s.publish(nil, context.Cause(process.life))
	return time.Since(began)
}

// pause waits out the back-off, unless the program's file changes first.
func (s *supervisor) pause(backoff time.Duration, file fileState) (replaced bool) {
	for ; backoff > 0; backoff -= fileCheckInterval {
		select {
		case <-s.life.Done():
			return false
		case <-time.After(min(backoff, fileCheckInterval)):
		}
		if !file.same(stat(s.spec.Path)) {
			return true
		}
	}
	return false
}

func (s *supervisor) publish(process *process, failure error) (wasFailing bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process == nil && s.failure == nil {
		close(s.settled)
	}
	wasFailing = s.failure != nil
	s.process, s.failure = process, failure
	return wasFailing
}

// await returns the running process, or why there is none. It waits only for
// the very first start, and only one round of callers does.
func (s *supervisor) await(ctx context.Context, patience time.Duration) (*process, error) {
	select {
	case <-s.settled:
	case <-s.life.Done():
	case <-ctx.Done():
		return nil, errStarting
	case <-time.After(patience):
		s.mu.Lock()
		if s.process == nil && s.failure == nil {
			s.failure = errStarting
			close(s.settled)
		}
		s.mu.Unlock()
	}
	return s.current()
}

func (s *supervisor) current() (*process, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.life.Err() != nil:
		return nil, errStopped
	case s.process == nil:
		return nil, cmp.Or(s.failure, errStarting)
	}
	return s.process, context.Cause(s.process.life)
}

// admit counts a call in, unless the plugin is retired. The caller ends it with s.calls.Done.
func (s *supervisor) admit() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.retired {
		s.calls.Add(1)
	}
	return !s.retired
}

// retire stops the process once its calls have ended.
func (s *supervisor) retire() {
	s.mu.Lock()
	s.retired = true
	s.mu.Unlock()
	s.calls.Wait()
	s.end(errStopped)
}
