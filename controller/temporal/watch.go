package temporal

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/workflowservice/v1"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

const (
	listAtRest  = 10 * time.Second
	fastestList = 500 * time.Millisecond
	// listRetry follows a failed List while members are waiting for workers.
	listRetry = 2 * time.Second
	listPage  = 1000
	// maxPages ends a List that the server never does.
	maxPages = 100
	// maxListers is how many credentials one round tries.
	maxListers = 3
)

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
			// Lists take at most half of the visibility budget, and in haste half of the time.
			rest = max(time.Duration(2*float64(pages)/s.lanes[visibility].rate()*float64(time.Second)), min(2*time.Since(last), listAtRest))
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
	for _, w := range s.waiting {
		if w.onList {
			every, needed = min(every, max(w.every, fastestList)), true
		}
	}
	if !needed {
		return 0
	}
	return every
}

// survey takes one List, with the first credentials that work, and returns how many pages that took.
func (f *Fleet) survey(ctx context.Context, s *space) (pages int) {
	began := time.Now()
	var failure error
	for range maxListers {
		lister := f.pickLister(s, began)
		if lister == nil {
			break
		}
		listed, err := operate(ctx, lister, func(c caller) (map[string]mark, error) { return c.list(loop.Urgent(ctx), s, &pages) })
		if err == nil {
			f.compare(s, listed, began)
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

func (f *Fleet) compare(s *space, listed map[string]mark, began time.Time) {
	f.mu.Lock()
	defer f.unlock()
	s.blind = false
	s.checkClaims(listed, began)
	for name, m := range s.members {
		m.noteListed(listed[name], began)
	}
}

func (c caller) list(ctx context.Context, s *space, pages *int) (map[string]mark, error) {
	if c.space != s {
		return nil, errLeft
	}
	listed := map[string]mark{}
	request := &workflowservice.ListWorkerDeploymentsRequest{Namespace: c.namespace, PageSize: listPage}
	for range maxPages {
		var reply workflowservice.ListWorkerDeploymentsResponse
		*pages++
		if err := c.call(ctx, listDeployments, request, &reply); err != nil {
			return nil, err
		}
		for _, d := range reply.GetWorkerDeployments() {
			// A deployment that is between two runs of its workflow can be listed twice.
			if next := markOf(d.GetRoutingConfig(), d.GetLatestVersionSummary()); !listed[d.GetName()].exists || next.after(listed[d.GetName()]) {
				listed[d.GetName()] = next
			}
		}
		if request.NextPageToken = reply.GetNextPageToken(); len(request.NextPageToken) == 0 {
			return listed, nil
		}
	}
	return nil, errors.New("the list of deployments has too many pages")
}
