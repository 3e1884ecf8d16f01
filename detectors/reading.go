package detectors

import (
	"slices"
	"time"
)

// Reading is the last answer to a Question.
type Reading[T any] struct {
	// Value is the last good answer, if Known.
	Value T
	Known bool
	Attempt
}

// Attempt is the last time that a Question was put.
type Attempt struct {
	// At is zero if it has not been, or if the answer no longer counts.
	At time.Time
	// Problem says why it failed, and FailingSince for how long it has.
	Problem      string
	FailingSince time.Time
}

// Read makes a Reading that succeeded at the given time.
func Read[T any](value T, at time.Time) Reading[T] {
	return Reading[T]{Value: value, Known: true, At: at}
}

// FreshFor is how long before State.Inquiry an answer may have come and still be acted on.
const FreshFor = time.Second

// Fresh reports whether an answer is recent enough to remove Pods or move traffic on.
func (s *State) Fresh(a Attempt) bool {
	return a.Problem == "" && a.At.After(s.Inquiry.Add(-FreshFor))
}

// removalWithin bounds the age of the readings that Pods are removed on. A rise may
// rest on older ones: it needs many, which a slow server cannot give that quickly.
const removalWithin = 15 * time.Second

// forRemoval is the State with that stricter idea of what is fresh.
func (s *State) forRemoval() *State {
	strict := *s
	strict.Inquiry = latest(s.Inquiry, s.Now.Add(-removalWithin))
	return &strict
}

// Poll asks a question whenever its last answer is older than every. A failed
// one is asked again on a back-off instead.
func (r *Result) Poll(s *State, question Question, last Attempt, every time.Duration) {
	if last.Problem != "" {
		every = backoff(s.Now.Sub(last.FailingSince), time.Second, min(max(every, 5*time.Second), time.Minute))
	}
	due := last.At.Add(every)
	if last.At.Before(s.Inquiry) && !s.Now.Before(due) {
		r.ask(question)
		return
	}
	r.LookAgainAt(due)
}

// Need reports whether the last answer is fresh, and otherwise asks again.
func (r *Result) Need(s *State, question Question, last Attempt) bool {
	if s.Fresh(last) {
		return true
	}
	r.Poll(s, question, last, 0)
	return false
}

// Check makes changes of some kinds wait for a fresh answer. Unlike Need, it
// costs nothing while no such change is proposed, or a hold blocks it.
func (r *Result) Check(s *State, before Action, question Question, last Attempt) {
	if !s.Fresh(last) {
		r.Checks = append(r.Checks, Check{Before: before, Question: question})
	}
}

func (r *Result) ask(question Question) {
	if !slices.Contains(r.Questions, question) {
		r.Questions = append(r.Questions, question)
	}
}

// backoff is the interval for something that has been awaited for so long.
// It needs no count of attempts, so it is the same after a restart.
func backoff(waited, least, most time.Duration) time.Duration {
	return min(max(waited/4, least), most)
}
