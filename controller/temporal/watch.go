package temporal

import (
	"cmp"
	"context"
	"errors"
	"time"

	"go.temporal.io/api/workflowservice/v1"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

const (
	listAtRest  = 10 * time.Second
	fastestList = 500 * time.Millisecond
	// listPerWaiter spaces the Lists of a large crowd, which waits for the write budget anyway.
	listPerWaiter = 20 * time.Millisecond
	// listRetry follows a failed List while members are waiting for workers.
	listRetry    = 2 * time.Second
	longestPause = time.Second
	listPage     = 1000
	// headRoom is how many deployments a short List takes besides one for each member that is waiting.
	headRoom = 50
	// maxPages ends a List that the server never does.
	maxPages = 100
	// maxListers is how many credentials one round tries.
	maxListers = 3
)

// listing is one List's marks, by the deployments' names.
type listing struct {
	marks map[string]mark
	began time.Time
	// whole says that a deployment with no mark does not exist.
	whole bool
}

// watch lists the namespace's deployments, and hints the members whose own have changed.
func (f *Fleet) watch(ctx context.Context, s *space) {
	last, rest := time.Now(), time.Duration(0)
	for {
		var due <-chan time.Time
		if every := f.listInterval(s); every > 0 {
			due = time.After(time.Until(last.Add(max(every, rest))))
		}
		select {
		case <-ctx.Done():
			return
		case <-s.replan:
		case <-due:
			last = time.Now()
			pages := f.survey(ctx, s)
			f.expireClaims(s)
			// Lists take at most half of the visibility budget, and a slow one is followed by a pause.
			took := time.Since(last)
			rest = max(time.Duration(2*float64(pages)/s.lanes[visibility].rate()*float64(time.Second)), took+min(took, longestPause))
		}
	}
}

// listInterval is 0 while no List is needed.
func (f *Fleet) listInterval(s *space) time.Duration {
	f.mu.Lock()
	defer f.unlock()
	every, needed := listAtRest, len(s.members) > fewMembers
	if len(s.claims) > 0 {
		return fastestList
	}
	if s.blind && len(s.waiting) > 0 {
		return listRetry
	}
	fastest := min(max(time.Duration(len(s.waiting))*listPerWaiter, fastestList), listRetry)
	for _, w := range s.waiting {
		if w.onList {
			every, needed = min(every, max(w.every, fastest)), true
		}
	}
	if !needed {
		return 0
	}
	return every
}

// headSize is how many deployments the next List needs, or 0 for all. Temporal lists those that changed
// last first, so a crowd's Lists need not grow with the fleet. A server that does not is only seen later.
func (f *Fleet) headSize(s *space) int32 {
	f.mu.Lock()
	defer f.unlock()
	size := len(s.waiting) + headRoom
	if len(s.claims) > 0 || size >= listPage || time.Since(s.wholeAt) >= listAtRest-fastestList {
		return 0
	}
	return int32(size) //nolint:gosec // under listPage
}

// survey takes one List, with the first credentials that work, and returns how many pages that took.
func (f *Fleet) survey(ctx context.Context, s *space) (pages int) {
	began, head := time.Now(), f.headSize(s)
	var failure error
	for range maxListers {
		lister := f.pickLister(s, began)
		if lister == nil {
			break
		}
		listed, err := operate(ctx, lister, func(c caller) (listing, error) { return c.list(loop.Urgent(ctx), s, head, &pages) })
		if err == nil {
			f.compare(s, listed)
			return pages
		}
		if errors.Is(err, loop.ErrBusy) || ctx.Err() != nil {
			return pages
		}
		failure = err
		f.passOver(s, lister, err)
	}
	if failure != nil {
		f.goBlind(s, failure)
	}
	return pages
}

// pickLister chooses among the members whose own calls work, those whose Lists failed longest ago first.
func (f *Fleet) pickLister(s *space, round time.Time) (best *Member) {
	f.mu.Lock()
	defer f.unlock()
	for _, m := range s.members {
		works := m.client != nil && m.answered && m.failure == nil && m.client.outage() == nil
		if works && m.listFailedAt.Before(round) && (best == nil || m.listFailedAt.Before(best.listFailedAt)) {
			best = m
		}
	}
	return best
}

func (f *Fleet) passOver(s *space, lister *Member, err error) {
	f.mu.Lock()
	defer f.unlock()
	// Its own Describe tells a revoked key from one that only may not list.
	if errors.Is(err, ErrDenied) && !s.blind && lister.listFailedAt.IsZero() {
		lister.hint()
	}
	for _, m := range s.members {
		if m.client == lister.client {
			m.listFailedAt = time.Now()
		}
	}
}

// goBlind sends those who rely on the List back to their own Describes.
func (f *Fleet) goBlind(s *space, err error) {
	f.mu.Lock()
	defer f.unlock()
	if !s.blind {
		f.options.Log.Info("Deployments cannot be listed, so manual routing changes will be noticed late",
			"hostPort", s.key.hostPort, "temporalNamespace", s.key.namespace, "cause", err.Error())
	}
	s.blind = true
	for m, w := range s.waiting {
		if w.onList {
			s.waiting[m] = wait{every: w.every}
			m.hint()
		}
	}
}

func (f *Fleet) compare(s *space, listed listing) {
	f.mu.Lock()
	defer f.unlock()
	s.blind = false
	if listed.whole {
		s.wholeAt = listed.began
		s.checkClaims(listed)
	}
	for name, m := range s.members {
		if seen := listed.marks[name]; seen.exists || listed.whole {
			m.noteListed(seen, listed.began)
		}
	}
}

// list reads the first head deployments, or with 0 all of them.
func (c caller) list(ctx context.Context, s *space, head int32, pages *int) (listing, error) {
	if c.space != s {
		return listing{}, errLeft
	}
	listed := listing{marks: map[string]mark{}, began: time.Now()}
	request := &workflowservice.ListWorkerDeploymentsRequest{Namespace: c.namespace, PageSize: cmp.Or(head, listPage)}
	for range maxPages {
		var reply workflowservice.ListWorkerDeploymentsResponse
		*pages++
		if err := c.call(ctx, listDeployments, request, &reply); err != nil {
			return listing{}, err
		}
		for _, d := range reply.GetWorkerDeployments() {
			// A deployment that is between two runs of its workflow can be listed twice.
			if next, other := markOf(d.GetRoutingConfig(), d.GetLatestVersionSummary()), listed.marks[d.GetName()]; !other.exists || next.after(other) {
				listed.marks[d.GetName()] = next
			}
		}
		request.NextPageToken = reply.GetNextPageToken()
		if listed.whole = len(request.NextPageToken) == 0; listed.whole || head > 0 {
			return listed, nil
		}
	}
	return listing{}, errors.New("the list of deployments has too many pages")
}
