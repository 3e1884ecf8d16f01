package detectors

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	// justRegistered is how long registering, which takes a poll, stands in for a look at the pollers.
	justRegistered = 5 * time.Second
	// queuesSettle is how long a first version has to register all of its queues. No
	// earlier version says which they are, and they decide its gates and whether it skips the steps.
	queuesSettle = 600 * time.Millisecond
)

// detectPollers lets traffic rise only when the target's workers poll every
// queue that they should. Temporal itself would route to a version with none.
func detectPollers(s *State) (r Result) {
	v := s.Candidate()
	if v == nil || v.Memory.Halt != nil || !s.Routing.Known {
		return r
	}
	since := latest(v.rolloutSince(), v.readySince())
	record := s.Routing.Value.Record(v.BuildID)
	if !v.Registered() || record == nil {
		if current := s.Version(s.Routing.Value.Current); current != nil {
			r.learn(s, v, current.About(TopicQueues), current.Queues.Attempt) // while there is time
		}
		if !v.readySince().IsZero() {
			r.ExpectWorkers = min(max(s.Now.Sub(since)/100, 100*time.Millisecond), max(s.Pace, 5*time.Second))
		}
		r.holdForPollers(s, v, since, ActionRise|ActionGate)
		return r
	}

	needPollers := s.Inquiry.Sub(record.CreatedAt) > justRegistered || len(v.Groups) > 1 || (s.strangerIsCurrent() && len(s.Spec.Steps) > 0)
	if problem, known := r.learnQueues(s, v, needPollers); problem != "" {
		r.hold(Failing, ActionRise, v1alpha1.ReasonTemporalStateFetchFailed, "The task queues of %s cannot be read, so its traffic does not rise: %s.", v.BuildID, problem)
		return r
	} else if !known {
		r.Holds = append(r.Holds, startingUp(v, ActionRise|ActionGate))
		return r
	}
	if s.pollerTrouble(v) != "" {
		since = latest(since, record.CreatedAt)
		every := backoff(s.Now.Sub(since), 50*time.Millisecond, max(s.Pace, 5*time.Second))
		r.Poll(s, v.About(TopicQueues), v.Queues.Attempt, every)
		if v.Pollers.Known {
			r.Poll(s, v.About(TopicPollers), v.Pollers.Attempt, every)
		}
		r.holdForPollers(s, v, since, ActionRise|ActionGate)
		return r
	}
	if early := record.CreatedAt.Add(queuesSettle).Sub(v.Queues.At); early > 0 && s.strangerIsCurrent() && (s.Spec.Gate != nil || len(s.Spec.Steps) > 0) {
		r.Poll(s, v.About(TopicQueues), v.Queues.Attempt, early)
		r.Holds = append(r.Holds, startingUp(v, ActionRise))
	}
	r.Check(s, ActionRise, v.About(TopicQueues), v.Queues.Attempt)
	if needPollers {
		r.Check(s, ActionRise, v.About(TopicPollers), v.Pollers.Attempt)
	}
	return r
}

// learnQueues asks, once a rollout, for the readings that pollerTrouble judges by.
func (r *Result) learnQueues(s *State, v *Version, needPollers bool) (problem string, known bool) {
	known = true
	learn := func(question Question, last Attempt) {
		if !r.learn(s, v, question, last) {
			problem, known = cmp.Or(problem, last.Problem), false
		}
	}
	if current := s.Version(s.Routing.Value.Current); current != nil {
		learn(current.About(TopicQueues), current.Queues.Attempt)
	}
	learn(v.About(TopicQueues), v.Queues.Attempt)
	// Pollers cost a call for each queue, and say nothing until the version has all of its queues.
	if needPollers && known && len(v.Queues.Value) > 0 && len(s.missingQueues(v)) == 0 {
		learn(v.About(TopicPollers), v.Pollers.Attempt)
	}
	return problem, known
}

// learn reports whether a question has been answered during the version's rollout, and otherwise asks it.
func (r *Result) learn(s *State, v *Version, question Question, last Attempt) bool {
	if last.Problem == "" && !last.At.Before(v.rolloutSince()) {
		return true
	}
	r.Poll(s, question, last, 50*time.Millisecond)
	return false
}

func (r *Result) holdForPollers(s *State, v *Version, since time.Time, blocks Action) {
	switch {
	case !r.reached(s, s.explainAt(since)) && len(s.silentQueues(v)) == 0:
		r.Holds = append(r.Holds, startingUp(v, blocks))
	case len(s.missingQueues(v)) > 0 && len(v.Queues.Value) > 0:
		r.Hold(blocks, v1alpha1.ReasonTaskQueuesMissing, "%s gets no traffic: %s. If that is meant, list them in spec.rollout.ignoredTaskQueues.", v.BuildID, s.pollerTrouble(v))
	default:
		r.Hold(blocks, v1alpha1.ReasonWaitingForPollers, "%s gets no traffic: %s. Check its workers' logs, and that they use worker versioning with %s and %s.",
			v.BuildID, s.pollerTrouble(v), v1alpha1.EnvDeploymentName, v1alpha1.EnvBuildID)
	}
}

// pollerTrouble says what is wrong with the version's polling, by the last readings.
func (s *State) pollerTrouble(v *Version) string {
	if !v.Registered() || (v.Queues.Known && len(v.Queues.Value) == 0) {
		if current := s.Version(s.Routing.Value.Current); current != nil && len(current.Queues.Value) > 0 {
			return "none of its workers has polled " + list(queueNames(current.Queues.Value))
		}
		return "none of its workers has polled Temporal"
	}
	if silent := s.silentQueues(v); len(silent) > 0 {
		return "none of its workers polls " + list(silent)
	}
	if missing := s.missingQueues(v); len(missing) > 0 {
		return "it does not poll " + list(missing) + ", which " + s.Routing.Value.Current + " serves"
	}
	if groups := silentGroups(v); len(groups) > 0 {
		return "no worker of group " + list(groups) + " polls"
	}
	return ""
}

// missingQueues names the current version's queues that v has never polled.
// A rollback is not held for the queues that came with the version it undoes.
func (s *State) missingQueues(v *Version) []string {
	current := s.Version(s.Routing.Value.Current)
	if current == nil || !v.Queues.Known || s.recentlyCurrent(v) {
		return nil
	}
	return s.queuesWithout(current.Queues.Value, func(q Queue) bool { return slices.Contains(v.Queues.Value, q) })
}

// silentQueues names the version's own queues that none of its workers polls now.
func (s *State) silentQueues(v *Version) []string {
	if !v.Pollers.Known {
		return nil
	}
	return s.queuesWithout(v.Queues.Value, v.polls)
}

func (v *Version) polls(q Queue) bool {
	return slices.ContainsFunc(v.Pollers.Value, func(p Poller) bool { return p.Queue == q && p.BuildID == v.BuildID })
}

func (s *State) queuesWithout(queues []Queue, served func(Queue) bool) []string {
	return queueNames(slices.DeleteFunc(slices.Clone(queues), func(q Queue) bool { return served(q) || s.ignored(q) }))
}

func (s *State) ignored(q Queue) bool {
	return slices.ContainsFunc(s.Spec.IgnoredTaskQueues, func(pattern string) bool { return matches(pattern, q.Name) })
}

// silentGroups names the groups with no poller. SDKs put the Pod's name in a
// worker's identity; where the user has replaced that, groups cannot be told apart.
func silentGroups(v *Version) (silent []string) {
	recognised := false
	for i := range v.Groups {
		g := &v.Groups[i]
		polls := g.Deployment != nil && slices.ContainsFunc(v.Pollers.Value, func(p Poller) bool {
			return p.BuildID == v.BuildID && strings.Contains(p.Identity, g.Deployment.Name+"-")
		})
		recognised = recognised || polls
		if !polls && !g.switchedOff() {
			silent = append(silent, g.Name)
		}
	}
	if !recognised {
		return nil
	}
	return silent
}

func queueNames(queues []Queue) []string {
	names := make([]string, len(queues))
	for i, q := range queues {
		names[i] = q.String()
	}
	slices.Sort(names)
	return names
}

// matches reports whether name fits a pattern in which only * is special.
func matches(pattern, name string) bool {
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return pattern == name
	}
	rest, ok := strings.CutPrefix(name, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
